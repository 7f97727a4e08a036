"""Finding schematics that would erase far more than they build.

A cell is empty if nothing in it collides, as with air, water or grass. Empty cells are out of proportion at over 50 for
each block (120, up to 131,072 cells), or at over 20 for each block more than 4 cells outside the box round the blocks.

Anyone can mark a file as Hearth's changes to land, or as an undo. Then only the cells that it lists count, and only by
the first measure.
"""

import numpy as np

from hearth.blocks import UNKNOWN, tables
from hearth.formats import RawSchematic
from hearth.formats.palette import nearest_state

#: The empty cells that a build may have for each of its blocks.
_EMPTY_FOR_A_BLOCK = 50
#: A tall farm or a parkour course has more, but is not large.
_EMPTY_FOR_A_BLOCK_IF_SMALL = 120
_SMALL = 1 << 17  # empty cells
#: The same for the cells outside the build's own box, which a careless selection takes in.
_OUTSIDE_FOR_A_BLOCK = 20
_MARGIN = 4  # cells round the blocks that belong to their box


def erased_cells(content: RawSchematic) -> int:
    """Return how many cells a schematic empties, if that is out of proportion to what it builds; otherwise 0.

    An omitted cell counts as empty, since some ways of pasting clear it. The exception is a file of changes, which is
    mostly gaps and is pasted so that they are left alone.
    """
    states = np.array([nearest_state(entry)[0] for entry in content.modern_palette()])
    is_block = tables.collides()[states] | (states == UNKNOWN)
    counts = content.counts()
    blocks = int(counts[is_block].sum())
    empty = int(counts[~is_block & ~content.voids() if content.only_changes else ~is_block].sum())
    if empty > max(_EMPTY_FOR_A_BLOCK * blocks, min(_EMPTY_FOR_A_BLOCK_IF_SMALL * blocks, _SMALL)):
        return empty
    if content.only_changes or not blocks:  # an undo's air is where a build stood, above the ground that it puts back
        return 0
    filled = is_block[content.cells]
    extent = 1
    for across in ((1, 2), (0, 2), (0, 1)):
        layers = filled.any(axis=across)
        first, last = np.flatnonzero(layers)[[0, -1]].tolist()
        extent *= min(last + _MARGIN + 1, len(layers)) - max(first - _MARGIN, 0)
    outside = filled.size - extent
    return outside if outside > _OUTSIDE_FOR_A_BLOCK * blocks else 0
