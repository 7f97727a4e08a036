"""Stances, which are the places in a box where a player can stand, and the steps between them.

Places are sampled each half block in x and z. The player is wider than that, so the footprints at two neighbouring
samples cover all the ground between them.
"""

from functools import cache
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from hearth.blocks import StateIds
from hearth.geometry.keys import Mask
from hearth.physics.graph import Indices, Links
from hearth.physics.obstacles import BLOCK, Heights, extents

#: In 32nds of a block: 1.8 blocks, rounded up.
PLAYER_HEIGHT = 58
#: In 32nds of a block: 0.6 blocks, rounded down.
STEP_HEIGHT = 19

#: The layers needed below the feet, since a fence reaches into the cell above it.
BELOW = 2
#: The layers needed above the feet, since the head rises during a step.
ABOVE = 3
#: A large box is worked on in slabs of about so many cells, which stay in the processor's cache.
_SLAB = 1 << 17

_Pairs = NDArray[np.uint16]


class Stances(NamedTuple):
    """One entry for each stance, ordered by column and then by height."""

    #: The sample `i * row + k`, which lies `i` and `k` half blocks from the middle of the first cell.
    column: Indices
    #: The heights of the feet and of whatever is overhead, from the bottom of the lowest layer.
    feet: Indices
    ceiling: Indices
    row: int


def find_stances(states: StateIds, climbable: Mask) -> Stances:
    """The stances with feet in all but the `BELOW` lowest and `ABOVE` highest layers."""
    width, height, depth = states.shape
    thickness = max(4, _SLAB // (height * depth))
    row = 2 * depth - 1
    parts = []
    if width <= thickness + 1:
        return _in_slab(states, climbable)
    for west in range(0, width - 1, thickness):
        slab = np.s_[west : west + thickness + 1]
        # Nothing stands on the empty sky.
        top = min(height, int(np.flatnonzero(states[slab].any(axis=(0, 2))).max(initial=0)) + ABOVE + 3)
        column, feet, ceiling, _ = _in_slab(states[slab, :top], climbable[slab, :top])
        own = column >= (row if west else 0)  # its first samples were the last of the slab before
        parts.append((column[own] + 2 * west * row, feet[own], ceiling[own]))
    column, feet, ceiling = map(np.concatenate, zip(*parts, strict=True))
    return Stances(column, feet, ceiling, row)


def _in_slab(states: StateIds, climbable: Mask) -> Stances:
    """Like `find_stances`, for an array that is small enough to handle at once."""
    undersides, tops = _sampled(states)
    layers, _, row = tops.shape
    columns = tops[0].size

    # Most tops are buried. The rest, and the top of each rung, are few enough to measure one by one.
    bare = np.flatnonzero((tops[:-ABOVE] > 0) & (undersides[1 : 1 - ABOVE] > 0))
    top = tops.take(bare).astype(np.intp)
    x, y, z = np.unravel_index(np.flatnonzero(climbable), climbable.shape)
    rungs = (y * columns + 2 * x * row + 2 * z)[y < layers - ABOVE]
    samples = np.concatenate([bare, rungs])
    top = np.concatenate([top, np.maximum(tops.take(rungs), 2 * BLOCK)])

    layer, column = np.divmod(samples, columns)
    overhead = np.minimum.reduce([undersides.take(samples + up * columns) + np.uint8(up * BLOCK) for up in (1, 2, 3)])
    feet = layer * BLOCK + (top >> 1)
    ceiling = layer * BLOCK + overhead
    fits = (top & 1 == 0) & (ceiling - feet >= PLAYER_HEIGHT)
    kept = np.flatnonzero(fits & (feet >= BELOW * BLOCK - STEP_HEIGHT) & (feet < (layers - ABOVE) * BLOCK))
    kept = kept[np.argsort(column[kept], kind="stable")]
    if len(rungs):
        kept = kept[np.argsort(_places(column[kept], feet[kept]), kind="stable")]
    return Stances(column[kept], feet[kept], ceiling[kept], row)


def find_steps(stances: Stances, climbable: Mask) -> list[Links]:
    """The pairs of stances between which the player can move both ways."""
    column, feet, ceiling, row = stances
    places = _places(column, feet)
    links = []
    for stride, movers in ((row, np.arange(len(places), dtype=np.intp)), (1, np.flatnonzero(column % row < row - 1))):
        lowest = places[movers] + _places(np.intp(stride), np.intp(-STEP_HEIGHT))
        others = places.searchsorted(lowest)
        while len(movers):  # only a ladder puts a second stance within a step
            near = (others < len(places)) & (places.take(others, mode="clip") <= lowest + 2 * STEP_HEIGHT)
            movers, others = movers[near], others[near]
            lowest = lowest[near]
            headroom = np.minimum(ceiling[movers], ceiling[others]) - np.maximum(feet[movers], feet[others])
            links.append((movers[headroom >= PLAYER_HEIGHT], others[headroom >= PLAYER_HEIGHT]))
            others = others + 1

    # Stances closer together than the player is tall are on a ladder; climbing needs the feet to be in its cell.
    lower = np.flatnonzero(np.diff(places) <= BLOCK)
    i, k = np.divmod(column[lower], row)
    lower = lower[climbable[i // 2, feet[lower] // BLOCK, k // 2]]
    return [*links, (lower, lower + 1)]


def _places(column: Indices | np.intp, feet: Indices | np.intp) -> NDArray[np.int64]:
    """Column and height as one sortable number."""
    return (np.asarray(column, np.int64) << 32) + feet


def _sampled(states: StateIds) -> tuple[Heights, Heights]:
    """The lowest underside and the highest top under each footprint, indexed `[y, i, k]`."""
    cells = states.transpose(2, 1, 0).astype(np.intp, order="C")
    # Each pass takes its axis first, so that numpy works on long runs. No id needs clipping, but under WebAssembly
    # that mode is twice as quick.
    met = _paired_extents().take(cells, axis=2, mode="clip")
    along_z = _half_steps(met.transpose(1, 2, 0, 3, 4))  # [k, footprint, y, x]
    along_x = _half_steps(np.ascontiguousarray(along_z.transpose(1, 3, 2, 0)))  # [i, y, k]
    both = along_x.view(np.uint8).transpose(1, 0, 2)
    undersides = np.invert(both[..., ::2], order="C")
    tops = np.ascontiguousarray(both[..., 1::2])

    # Hand the part of a fence or wall that is taller than a block to the cell above.
    tall = np.flatnonzero(tops[:-1] > 2 * BLOCK + 1)
    above = tall + tops[0].size
    undersides.put(above, 0)
    tops.put(above, np.maximum(tops.take(above), tops.take(tall) - 2 * BLOCK))
    return undersides, tops


@cache
def _paired_extents() -> _Pairs:
    """Two bytes for each state and footprint: the underside, inverted so that the lowest is largest, and the top."""
    undersides, tops = extents()
    return np.stack([~undersides, tops], axis=-1).view(np.uint16)[..., 0]


def _half_steps(met: _Pairs) -> _Pairs:
    """From the three footprints of each cell in a line, take a sample in its middle and one where it meets the next."""
    near, middle, far = met
    samples = np.empty((2 * len(middle) - 1, *middle.shape[1:]), np.uint16)
    samples[::2] = middle
    np.maximum(far[:-1].view(np.uint8), near[1:].view(np.uint8), out=samples[1::2].view(np.uint8))
    return samples
