"""Finding the trees of a saved world, each with all the blocks that felling it removes."""

from itertools import product
from typing import NamedTuple

import numpy as np

from hearth.blocks import tables
from hearth.components.common.groups import Labels, counts, grouped, meeting
from hearth.components.common.masks import moved, raised, swollen
from hearth.components.land.saved.area_blocks import AreaBlocks
from hearth.components.land.saved.kinds import BUILT, GIANT_MUSHROOM, LEAVES, LOG
from hearth.components.land.saved.patterns import Pattern, matches
from hearth.geometry import Box, Region
from hearth.geometry.keys import Mask

#: Plants that hang from a tree or lie on it. Which of two touching trees holds one cannot be told.
ATTACHED_PLANTS = ("vine", "cocoa", "snow", "mangrove_propagule", "moss_carpet", "red_mushroom", "brown_mushroom")
_ON_TREES = (*ATTACHED_PLANTS, "bee_nest", "mangrove_roots")
#: In steps from a log: leaves further off decay.
_LEAF_REACH = 6
#: In steps from a log or leaf.
_HANGING_REACH = 24
#: The data version of 1.21.5, from which the game lays fallen trees.
_FALLEN_SINCE = 4325
_FALLEN_WOODS = ("oak_log", "birch_log", "spruce_log", "jungle_log")
#: In blocks, from a stump to the near end of its log: along it, and upward.
_FALLEN_GAPS = (-3, -2, 2, 3)
_FALLEN_DROPS = range(-5, 2)
_LOG_WALL = Pattern(Box(-1, 0, 0, 1, 0, 0), Region.of([(0, 0, -1), (0, 0, 1)]))


class SavedTrees(NamedTuple):
    """The trees of a saved area. Arrays are indexed `[x, y, z]`."""

    #: The number of each block's tree, from 1. Giant mushrooms and fallen trees count too.
    trees: Labels
    #: The logs that belong to no tree.
    timber: Mask


def find_trees(blocks: AreaBlocks) -> SavedTrees:
    """Label each tree with its leaves and attached plants, and find the logs that belong to none."""
    logs, leaves = blocks.kinds == LOG, blocks.kinds == LEAVES
    groups = grouped(logs, diagonally=True)
    living = meeting(groups, swollen(leaves)) & ~meeting(groups, _log_walls(blocks, logs))
    natural = living | _fallen(blocks, groups, logs & ~living)
    trunks = np.where(natural, groups, 0)
    if (mushroom_blocks := blocks.named(*GIANT_MUSHROOM)).any():
        mushrooms = grouped(mushroom_blocks, diagonally=True)
        stems = blocks.named("mushroom_stem")
        whole = meeting(mushrooms, stems & raised(blocks.ground)) & meeting(mushrooms, mushroom_blocks & ~stems)
        trunks[whole] = mushrooms[whole] + groups.max()
    lying = raised(blocks.ground) & ~blocks.named("vine", "cocoa", "bee_nest", "mangrove_roots")
    crowned = _extend_labels(trunks, leaves, _LEAF_REACH)
    return SavedTrees(_extend_labels(crowned, blocks.named(*_ON_TREES) & ~lying, _HANGING_REACH), logs & ~natural)


def _log_walls(blocks: AreaBlocks, logs: Mask) -> Mask:
    """The foot of each wall of logs that is two high and three long, with no log or leaf against its middle."""
    feet = logs & raised(blocks.ground | (blocks.kinds == BUILT)) & moved(logs, 0, -1, 0)
    return matches([_LOG_WALL], feet, ~logs & (blocks.kinds != LEAVES))


def _fallen(blocks: AreaBlocks, groups: Labels, leafless: Mask) -> Mask:
    """Each straight log that lies in line with a stump of one block, and the stump."""
    if max(blocks.area.versions, default=0) < _FALLEN_SINCE or not leafless.any():
        return np.zeros_like(leafless)
    leafless = leafless & blocks.named(*_FALLEN_WOODS)
    axes = {axis: leafless & blocks.among(tables.having("axis", axis)) for axis in "xyz"}
    stumps = axes["y"] & raised(blocks.among(tables.soil())) & (counts(groups) == 1)[groups]
    fallen = np.zeros_like(stumps)
    for axis, x, z in (("x", 1, 0), ("z", 0, 1)):
        first = axes[axis] & ~moved(axes[axis], x, 0, z)
        straight = ((counts(groups, first) == 1) & (counts(groups, axes[axis]) == counts(groups)))[groups]
        if not straight.any():
            continue
        for gap, drop in product(_FALLEN_GAPS, _FALLEN_DROPS):
            fallen |= straight & moved(stumps, x * gap, drop, z * gap)
            fallen |= stumps & moved(straight, -x * gap, -drop, -z * gap)
    return meeting(groups, fallen)


def _extend_labels(trees: Labels, members: Mask, reach: int) -> Labels:
    """Give each of `members` the label of the nearest tree, so that felling one leaves no other's leaves to decay."""
    labels = np.pad(trees, 1)
    _, height, depth = labels.shape
    cells = np.flatnonzero(np.pad(members, 1))
    for _ in range(reach):
        sides = [labels.take(cells + side * step) for step in (1, depth, height * depth) for side in (1, -1)]
        nearest = np.max(sides, axis=0)
        labels.put(cells, nearest)
        cells = cells[nearest == 0]
    return labels[1:-1, 1:-1, 1:-1]
