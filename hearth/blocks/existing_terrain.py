"""What must be known of leaves, soil and roofs in order to build on land from a saved world.

The kernel keeps track of which blocks existed already, and asks here what they are.
"""

from functools import cache

import numpy as np

from hearth.blocks import tables
from hearth.blocks.registry import StateIds
from hearth.blocks.state import block
from hearth.blocks.volume import BlockVolume
from hearth.geometry import STEP, Box, Pos, shifted
from hearth.geometry.keys import Mask

#: The id of a rule, and where it does not hold.
Breach = tuple[str, Pos | None]

#: In blocks: how far away something can decide whether a block stays, as a log does for leaves.
SUPPORT_REACH = 8


@cache
def may_be_held_from_outside() -> Mask:
    """The states that existing blocks are not updated to: decaying leaves, whose tree may stand beyond the land.

    Leaves that a felling really starves are still faults, whatever distance they state.
    """
    return tables.having("distance", "7") & tables.having("persistent", "false")


@cache
def firm_ground() -> Mask:
    """The states that count as a column's ground when the depth to read is chosen: full blocks, but no tree or ice."""
    return tables.full_cube() & ~tables.leaves() & ~tables.logs() & ~tables.named("*ice")


def footing_changes(before: StateIds, after: StateIds) -> Mask:
    """Where a full block changes so that a plant on it might break. Leaves bear none, and any soil will do."""
    bearing = tables.full_cube().take(before) & ~tables.leaves().take(before)
    still_soil = tables.soil().take(before) & tables.soil().take(after)
    return np.asarray(bearing & (before != after) & ~still_soil)


def is_of_later_version(states: StateIds) -> Mask:
    """Which existing blocks are placeholders for those that 1.21.1 does not have."""
    return np.asarray(states == block("structure_void").id)


def column_unchanged(original: BlockVolume, blocks: BlockVolume, at: Pos) -> bool:
    """Whether a column is as it was, from the floor of a cell up to its original roof, or else to the sky."""
    column = _column(blocks.box, at).layers(at[1] - 1, blocks.box.y1)
    before = original.dense(column).ravel()
    now = blocks.dense(column).ravel()
    head = 2  # the floor and the cell itself come first
    roofs = np.flatnonzero(_ground_or_roof()[before[head:]]) + head
    end = int(roofs[0]) + 1 if len(roofs) else len(before)
    return bool((before[:end] == now[:end]).all())


def surface_at(blocks: BlockVolume, at: Pos) -> Pos:
    """The cell above the highest solid block in the column of a position. Leaves do not count."""
    column = _column(blocks.box, at)
    ground = np.flatnonzero(_ground_or_roof()[blocks.dense(column)])
    return at[0], column.y0 + int(ground.max(initial=0)) + 1, at[2]


def spread_breaches(blocks: BlockVolume, old: set[Breach], present: set[Breach]) -> set[Breach]:
    """The new breaches that only continue an old one: those of leaves that are joined to it, under the same rule.

    The game leaves wrong distances in some crowns. They spread to a hedge beside them, or when a tree is felled.
    """
    in_leaves = {(rule, at) for rule, at in present - old if at and tables.leaves()[blocks.state(at).id]}
    reached = old & present
    while True:
        touching = {
            (rule, at) for rule, at in in_leaves - reached if any((rule, shifted(at, side)) in reached for side in STEP)
        }
        if not touching:
            return reached - old
        reached |= touching


def _column(box: Box, at: Pos) -> Box:
    return box._replace(x0=at[0], x1=at[0], z0=at[2], z1=at[2])


def _ground_or_roof() -> Mask:
    return tables.solid() & ~tables.leaves()
