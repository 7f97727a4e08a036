"""Where a player might get to by any ordinary means. The model is generous, so what it cannot reach is unreachable.

Heights are counted in half blocks.

- The player starts from every side of the volume, and from its Nether portals and End gateways.
- The body is one column wide and 1.5 blocks high, or half a block in water or at a trapdoor.
- A half block is in the way if it covers the middle of its cell and is at least 0.8 wide. Doors, gates and trapdoors
  (iron ones too), scaffolding, barriers, `UNKNOWN` and all within 3 of a sticky piston never are.
- The player moves any distance down or sideways, and up to 1.5 blocks above any shape, ladder, vine or water.
- A block can be used if at most 3 unfilled cells lead from the body to one of its faces.

So it misses a gap that is too wide to leap, a deadly drop, an iron door without a button, and a place that can be
entered but not left. It knows no ender pearls, elytra or flying machines.
"""

from functools import cache
from itertools import product
from typing import NamedTuple

import numpy as np

from hearth.blocks import UNKNOWN, BlockVolume, StateIds, tables
from hearth.blocks.registry import Shape
from hearth.geometry import Box, Pos
from hearth.geometry.box import slices
from hearth.geometry.keys import Mask
from hearth.physics.graph import Indices

#: The height of a sneaking player, in half blocks.
_BODY = 3
#: The height of a jump, in half blocks, rounded up.
_JUMP = 3
#: How many empty cells an arm reaches through, round corners too.
_ARM = 3
#: How many cells away a piston may take a block out of the way.
_PISTON_RANGE = 3
#: A shape that is narrower than this share of a cell, both ways, can be squeezed past.
_NARROW = 0.8
#: The unknown cells kept round the blocks.
_MARGIN = 3

#: What a player opens or passes through, and the barriers with which a map's maker shuts off scenery on purpose.
_PASSED = ("*_door", "*_trapdoor", "*_fence_gate", "scaffolding", "big_dripleaf", "barrier")
_PORTALS = ("nether_portal", "end_gateway")


class Entered(NamedTuple):
    """What a player gains by being put in a place."""

    #: A box around all that is newly in reach.
    box: Box
    #: About how many cells the player can newly be in.
    cells: int


class Roam:
    """The places that a player can reach from any side of a volume, or from a portal in it."""

    def __init__(self, volume: BlockVolume) -> None:
        self._box = volume.box.grown(_MARGIN)
        states = np.pad(volume.states, _MARGIN, constant_values=UNKNOWN)
        states[_spread(tables.named("sticky_piston")[states], _PISTON_RANGE)] = UNKNOWN
        self._states = states
        self._fits = _space_for_body(states)
        self._lifted = _within_jump(states)

        # Starting from all that lies open to the sky leaves little for the search to do.
        reached = np.logical_and.accumulate(self._fits[:, ::-1], axis=1)[:, ::-1]
        margin = np.pad(np.zeros(volume.box.size, np.bool_), _MARGIN, constant_values=True)
        self._reached = reached | (self._fits & (margin | tables.named(*_PORTALS)[states]).repeat(2, axis=1))
        self._search(self._first_steps())

    def cells(self, box: Box) -> Mask:
        """The cells of a box in which the player's feet can be."""
        x, y, z = slices(box, self._box)
        halves = self._reached[x, 2 * y.start : 2 * y.stop, z]
        return halves[:, ::2] | halves[:, 1::2]

    def body_fits(self, pos: Pos) -> bool:
        """Whether the player would fit with the feet in a cell, reached or not."""
        return bool(self._fits.ravel()[self._halves(pos)].any())

    def enter(self, pos: Pos) -> Entered:
        """Continue the search as if the player had reached a cell."""
        halves = self._halves(pos)
        fresh = np.concatenate([*self._search(halves[self._fits.ravel()[halves]]), halves])
        x, y, z = np.unravel_index(fresh, self._fits.shape)
        low, high = ((int(pick(x)), int(pick(y)) // 2, int(pick(z))) for pick in (np.min, np.max))
        return Entered(Box(*low, *high).moved(*self._box.low).grown(_ARM + 2), len(fresh) // 2)

    def within_reach(self, box: Box) -> Mask:
        """The cells of a box that the player can touch, through at most `_ARM` cells that are not filled."""
        near = box.grown(_ARM + 1).clipped(self._box.grown(0, down=-1))
        clear = ~np.logical_and(*_blocked().T)[self._states[slices(near, self._box)]]
        arm = (self.cells(near) | self.cells(near.moved(0, -1, 0))) & clear
        for _ in range(_ARM):
            arm = _with_neighbours(arm) & clear
        return _with_neighbours(arm)[slices(box, near)]

    def _halves(self, pos: Pos) -> Indices:
        """The indices of a cell's two halves in the flat arrays."""
        x, y, z = np.subtract(pos, self._box.low)
        return np.asarray(np.ravel_multi_index(([x, x], [2 * y, 2 * y + 1], [z, z]), self._fits.shape), np.intp)

    def _first_steps(self) -> Indices:
        """The flat indices of the places that are one step from those already reached."""
        reached, beside = self._reached, np.zeros_like(self._reached)
        beside[:, 1:] = reached[:, :-1] & self._lifted[:, 1:]
        beside[:, :-1] |= reached[:, 1:]
        for axis in (0, 2):
            beside.swapaxes(0, axis)[1:] |= reached.swapaxes(0, axis)[:-1]
            beside.swapaxes(0, axis)[:-1] |= reached.swapaxes(0, axis)[1:]
        return np.flatnonzero(beside & self._fits & ~reached)

    def _search(self, front: Indices) -> list[Indices]:
        """Mark and return all places reachable from `front`. The margin is marked, so no step leaves the arrays."""
        _, height, depth = self._fits.shape
        fits = self._fits.ravel()
        lifted = self._lifted.ravel()
        reached = self._reached.ravel()
        front = front[~reached[front]]
        reached[front] = True
        visited = []
        while len(front):
            visited.append(front)
            above = front + depth
            others = (front + step for step in (1, -1, height * depth, -height * depth, -depth))
            fresh = []
            for targets in (above[lifted[above]], *others):
                entered = targets[fits[targets] & ~reached[targets]]
                fresh.append(entered)
                reached[entered] = True
            front = np.concatenate(fresh)
        return visited


def _spread(cells: Mask, steps: int) -> Mask:
    """The cells that lie at most so many cells from one of these along every axis."""
    if not cells.any():
        return cells
    cells = cells.copy()
    for axis, _ in product(range(3), range(steps)):
        rows = cells.swapaxes(0, axis)
        rows[1:] |= rows[:-1]
        rows[:-1] |= rows[1:]
    return cells


def _with_neighbours(cells: Mask) -> Mask:
    grown = cells.copy()
    for axis in range(3):
        grown.swapaxes(0, axis)[1:] |= cells.swapaxes(0, axis)[:-1]
        grown.swapaxes(0, axis)[:-1] |= cells.swapaxes(0, axis)[1:]
    return grown


def _in_halves(table: Mask, states: StateIds) -> Mask:
    """Look states up in a table that has a lower and an upper half for each, giving an array twice as high."""
    width, height, depth = states.shape
    halves = np.empty((width, 2 * height, depth), np.bool_)
    halves[:, ::2] = table[:, 0][states]
    halves[:, 1::2] = table[:, 1][states]
    return halves


def _space_for_body(states: StateIds) -> Mask:
    """The half blocks in which the player's feet can be without the body being obstructed."""
    free = ~_in_halves(_blocked(), states)
    fits = free.copy()
    for up in range(1, _BODY):
        fits[:, :-up] &= free[:, up:]
    # A player lies flat in water and under a trapdoor.
    flat = (tables.wet() | tables.named("*_trapdoor"))[states]
    return fits | (free & flat.repeat(2, axis=1))


def _within_jump(states: StateIds) -> Mask:
    """The half blocks that are at most a jump above something to stand on, climb or swim in."""
    holds = _in_halves(_holds(), states)
    lifted = holds.copy()
    for up in range(1, _JUMP + 2):
        lifted[:, up:] |= holds[:, :-up]
    return lifted


@cache
def _blocked() -> Mask:
    """For each state, whether its lower and its upper half are in the way."""
    by_shape = np.array([[_obstructs(shape, height) for height in (0.3, 0.7)] for shape in tables.shapes()], np.bool_)
    blocked: Mask = by_shape[tables.shape_ids()] & ~tables.named(*_PASSED)[:, None]
    return blocked


def _obstructs(shape: Shape, height: float) -> bool:
    """Whether at some height a shape is wide, and covers the middle of its cell."""
    cut = [(x0, z0, x1, z1) for x0, y0, z0, x1, y1, z1 in shape if y0 <= height <= y1]
    middle = product((0.47, 0.53), repeat=2)
    if not all(any(x0 <= x <= x1 and z0 <= z <= z1 for x0, z0, x1, z1 in cut) for x, z in middle):
        return False
    west, north, east, south = zip(*cut, strict=True)
    return bool(max(max(east) - min(west), max(south) - min(north)) >= _NARROW)


@cache
def _holds() -> Mask:
    """For each state, whether its lower and its upper half offer something to stand on, climb or swim in."""
    by_shape = np.array(
        [[any(box[1] < 0.5 for box in shape), any(box[4] > 0.5 for box in shape)] for shape in tables.shapes()]
    )
    climbed = tables.climbable() | tables.wet() | tables.named("powder_snow", "cobweb", "*_trapdoor")
    holds: Mask = by_shape[tables.shape_ids()] | climbed[:, None]
    holds[UNKNOWN] = True
    return holds
