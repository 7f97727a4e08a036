"""Block light and daylight, spread as the game spreads them, in levels from 0 to 15.

Light spreads through faces. Entering a cell costs its opacity, and at least 1. Slabs, stairs, snow and the other blocks
in `tables.light_faces` also shade by shape: no light passes where two faces together cover the square between their
cells. A source gives the light of its state, so an unlit furnace gives none.

Nothing outside the box gives, carries or stops light. For the game's values in a space, grow the box by 14 on every
side, and for sky light take it above the highest block. `UNKNOWN` is clear. There is no night or weather.
"""

from functools import cache

import numpy as np
from numpy.typing import NDArray

from hearth.blocks import BlockSource, StateIds, tables
from hearth.geometry import OPPOSITE, STEP, Box
from hearth.geometry.keys import Mask
from hearth.physics.graph import Indices

Levels = NDArray[np.uint8]
_Signed = NDArray[np.int8]

BRIGHTEST = 15
#: In cells: from this size on, `_advance` is quicker than `_sweep`.
_LARGE = 100_000

#: The direction in which each array axis counts up.
_FORWARD = ("east", "up", "south")


def block_light(blocks: BlockSource, box: Box) -> Levels:
    """The light from the sources inside a box, indexed `[x, y, z]`. No light enters or detours outside the box."""
    states = blocks.dense(box)
    return _spread(tables.emission().take(states).astype(np.int8), states)


def sky_light(blocks: BlockSource, box: Box) -> Levels:
    """The light at noon, indexed `[x, y, z]`, with open sky directly above the box and darkness on its other sides."""
    states = blocks.dense(box)
    opacity = tables.opacity().take(states).astype(np.int8)
    shaded = np.zeros(states.shape, np.bool_)
    shaded[:, :-1] = _shaded_towards("up", states, _shaped(states)).reshape(states.shape)[:, :-1]
    shaded[:, -1:] = tables.light_faces("up").take(states[:, -1:]) == tables.FULL_FACE

    # Daylight falls undimmed until something filters or shades it.
    direct = np.logical_and.accumulate((~shaded & (opacity == 0))[:, ::-1], axis=1)[:, ::-1]
    levels = direct.astype(np.int8) * np.int8(BRIGHTEST)
    levels[:, -1:] = np.where(shaded[:, -1:], 0, BRIGHTEST - opacity[:, -1:])
    return _spread(levels, states)


def _spread(levels: _Signed, states: StateIds) -> Levels:
    """Let every cell light its neighbours until none can grow brighter."""
    flat = levels.ravel()
    if not flat.any():
        return np.zeros(states.shape, np.uint8)
    loss = np.maximum(tables.opacity().take(states), 1).astype(np.int8).ravel()
    shaped = _shaped(states)
    passes = []
    for axis, direction in enumerate(_FORWARD):
        stride = _stride(direction, states)
        closed = _shaded_towards(direction, states, shaped)
        closed.reshape(states.shape).swapaxes(0, axis)[-1] = True  # in the flat array, a step from here wraps round
        passes.append((stride, closed))
    if flat.size < _LARGE:
        _sweep(flat, loss, passes)
    else:
        _advance(flat, loss, passes)
    return flat.view(np.uint8).reshape(states.shape)


def _sweep(levels: _Signed, loss: _Signed, axes: list[tuple[int, Mask]]) -> None:
    """Spread light in place by updating all cells in each round, which takes the fewest numpy calls."""
    passes = []
    for stride, closed in axes:
        barrier = closed[:-stride].astype(np.int8) * np.int8(BRIGHTEST)
        behind, ahead = levels[:-stride], levels[stride:]
        passes += [(behind, ahead, loss[stride:] + barrier), (ahead, behind, loss[:-stride] + barrier)]
    for _ in range(int(levels.max()) - 1):
        before = levels.tobytes()
        for source, target, cost in passes:
            np.maximum(target, source - cost, out=target)
        if levels.tobytes() == before:
            break


def _advance(levels: _Signed, loss: _Signed, axes: list[tuple[int, Mask]]) -> None:
    """Spread light in place from only the cells that have just grown brighter, which in a large box are few."""
    gain = levels + loss
    edge = np.zeros(len(levels), np.bool_)
    for stride, _ in axes:
        edge[:-stride] |= levels[:-stride] > gain[stride:]
        edge[stride:] |= levels[stride:] > gain[:-stride]
    front = np.flatnonzero(edge)
    while len(front):
        brightened = []
        for stride, closed in axes:
            # The last cells along each axis are closed, so a step back from the first meets one of those.
            for step in (stride, -stride):
                sources = front[~closed[front + min(step, 0)]]
                targets = sources + step
                offered = levels[sources] - loss[targets]
                brighter = offered > levels[targets]
                levels[targets[brighter]] = offered[brighter]
                brightened.append(targets[brighter])
        front = np.unique(np.concatenate(brightened))


def _shaded_towards(direction: str, states: StateIds, shaped: Indices) -> Mask:
    """For each cell of the flat array, whether its face and that of the next cell together leave no opening."""
    flat, stride = states.ravel(), _stride(direction, states)
    cells = np.concatenate([shaped[shaped < len(flat) - stride], shaped[shaped >= stride] - stride])
    near = tables.light_faces(direction).take(flat[cells])
    far = tables.light_faces(OPPOSITE[direction]).take(flat[cells + stride])
    shaded = np.zeros(len(flat), np.bool_)
    shaded[cells] = near | far == tables.FULL_FACE
    return shaded


def _stride(direction: str, states: StateIds) -> int:
    dx, dy, dz = STEP[direction]
    _, height, depth = states.shape
    return int((dx * height + dy) * depth + dz)


def _shaped(states: StateIds) -> Indices:
    """The flat indices of the cells, such as slabs and stairs, that shade by their shape."""
    return np.flatnonzero(_shades()[states])


@cache
def _shades() -> Mask:
    shades: Mask = np.logical_or.reduce([tables.light_faces(direction) != 0 for direction in STEP])
    return shades
