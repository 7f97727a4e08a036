"""Finding where air leaves a space that should be enclosed.

Each cell is split into eight octants, held as the bits of one byte: bit `4x + 2y + z`, where each of x, y and z is 0 or
1. Air moves between open octants that share a face.

- An octant is closed if collision boxes fill at least three quarters of it, so a slab closes a ceiling but not a wall.
- Doors and trapdoors close their whole cell, open or shut, so a slit beside one is not found.
- Panes, bars and the tall arms of walls close the upright plane of each arm, so a hole needs both arms.
- Leaves, fences, gates, low walls, carpets, flowers, water and `UNKNOWN` close nothing.

Blocks that meet only along an edge seal it. A hole into a closed cavity that lies wholly within the `depth` of `gaps`
is not a gap, but a hole into a larger room next door is.
"""

from functools import cache
from itertools import product

import numpy as np
from numpy.typing import NDArray

from hearth.blocks import BlockSource, tables
from hearth.blocks.registry import Shape
from hearth.geometry import Box, Pos, Region, Space
from hearth.geometry.keys import Mask

_Octants = NDArray[np.uint8]

_ALL = np.uint8(0xFF)

#: For each axis, the octants in a cell's lower half, and the shift and the factor that move them to its upper half.
#: Bytes are multiplied much faster than they are shifted left.
_HALVES = [
    [np.array(number, np.uint8) for number in (lower, shift, 1 << shift)]
    for lower, shift in ((0x0F, 4), (0x33, 2), (0x55, 1))
]

#: A pane's arm lies between octants: the axis that it blocks, and the lower-half octants that it cuts off.
_ARMS = {"north": (0, 0x05), "south": (0, 0x0A), "west": (2, 0x05), "east": (2, 0x50)}

#: The share of an octant that a shape must fill to close it. A dirt path is a floor; a wall post is not a wall.
_FILLED = 0.75

_NO_OPENINGS = Region()


def gaps(blocks: BlockSource, interior: Space, openings: Space = _NO_OPENINGS, depth: int = 2) -> list[Pos]:
    """The shell cells through which air leaves the interior, in key order; a sealed space has none.

    The shell is the cells that share a face with the interior. Air has left once it is more than `depth` cells beyond
    the shell, that is, more than `depth + 1` cells along some axis from every interior cell. The interior counts as
    empty, so furniture hides no hole, and `openings` count as solid.
    """
    if depth < 0:
        raise ValueError(f"depth must be 0 or more, not {depth}")
    box = interior.bounds.grown(depth + 2)
    if box.empty:
        return []
    _, height, length = box.size
    strides = (height * length, length, 1)
    inside = Region.of(interior).mask(box).ravel()
    closed = Region.of(openings).mask(box).ravel()

    # The box's outermost cells are all far from the interior, so steps that wrap round the flat array change nothing.
    air, *passages = _air_table().take(blocks.dense(box).ravel(), axis=1) * ~(inside | closed)
    outside = _flood(air * ~_widened(inside, strides, depth + 1), air, passages, strides)
    leaks = outside & _across_faces((inside & ~closed) * _ALL, strides)
    return list(Region.from_mask(leaks.reshape(box.size) != 0, box.low))


def air_from(blocks: BlockSource, box: Box, start: Pos) -> Mask:
    """The cells of a box into which air spreads from `start`.

    Steps wrap round the box, so the result is exact only if it has none of the box's outermost cells, or all of them.
    """
    _, height, length = box.size
    air, *passages = _air_table().take(blocks.dense(box).ravel(), axis=1)
    reached = _flood(air * Region.of(start).mask(box).ravel(), air, passages, (height * length, length, 1))
    cells: Mask = reached.reshape(box.size) != 0
    return cells


def _widened(cells: Mask, strides: Pos, distance: int) -> Mask:
    """The cells within `distance` of these along every axis, in a flat array."""
    wide = cells.copy()
    for _, stride in product(range(distance), strides):
        wide[stride:] |= wide[:-stride]
        wide[:-stride] |= wide[stride:]
    return wide


def _flood(reached: _Octants, air: _Octants, passages: list[_Octants], strides: Pos) -> _Octants:
    """Spread air from the `reached` octants until it goes no further."""
    while True:
        grown = reached | _across_faces(reached, strides) & air
        for (_, shift, factor), passage in zip(_HALVES, passages, strict=True):
            grown |= (grown & passage) * factor | grown >> shift & passage
        if grown.tobytes() == reached.tobytes():
            return reached
        reached = grown


def _across_faces(octants: _Octants, strides: Pos) -> _Octants:
    """The octants of neighbouring cells that touch the given ones."""
    touched = np.zeros(len(octants), np.uint8)
    for (lower, shift, factor), stride in zip(_HALVES, strides, strict=True):
        touched[stride:] |= octants[:-stride] >> shift & lower
        touched[:-stride] |= (octants[stride:] & lower) * factor
    return touched


@cache
def _air_table() -> _Octants:
    """Four rows by state: the empty octants, then for each axis those from which air passes to the upper half."""
    air = np.array([_empty_octants(boxes) for boxes in tables.shapes()], np.uint8).take(tables.shape_ids())
    air[tables.leaves()] = _ALL
    air[tables.named("*_door", "*_trapdoor")] = 0
    passages = np.array([air & air >> shift & lower for lower, shift, _ in _HALVES], np.uint8)
    screens = tables.named("*_pane", "iron_bars", "*_wall")
    for side, (axis, cut_off) in _ARMS.items():
        passages[axis, screens & tables.having(side, "true", "tall")] &= ~np.uint8(cut_off)
    return np.vstack([air, passages])


def _empty_octants(boxes: Shape) -> int:
    corners = np.array(list(product((0.0, 0.5), repeat=3)), np.float64)[:, None]
    solid = np.array(boxes, np.float64).reshape(-1, 6)
    overlap = (np.minimum(solid[:, 3:], corners + 0.5) - np.maximum(solid[:, :3], corners)).clip(min=0)
    filled = 8 * overlap.prod(axis=2).sum(axis=1)
    return int(np.packbits(filled < _FILLED, bitorder="little")[0])
