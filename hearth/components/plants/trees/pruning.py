"""Cutting a tree back to the space that it has, so that all that is left is joined to the trunk."""

from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from hearth.blocks import tables
from hearth.components.common.masks import raised, swollen
from hearth.components.plants.growing_space import GrowingSpace
from hearth.components.plants.trees.tree_shape import TreeShape
from hearth.geometry import Box, Pos
from hearth.geometry.keys import Mask
from hearth.rules.lighting import roofing

#: In steps: leaves further than this from wood decay.
_LEAF_REACH = 6
#: The `distance` of the ends of long strands, which have to be persistent.
UNFED = _LEAF_REACH + 1
#: In blocks: how far a root goes down to find the ground.
_ROOT_DEPTH = 3
#: In blocks: how far beyond its crown a tree looks for roofs.
_SIDE = 1
_MARGINS = ((_SIDE, _SIDE), (_ROOT_DEPTH + 1, 0), (_SIDE, _SIDE))


class Pruned(NamedTuple):
    """What is left of a tree. Arrays are indexed `[x, y, z]` over its growing space."""

    wood: Mask
    #: Each leaf's steps from the wood, or `UNFED`; 0 where there is no leaf.
    distance: NDArray[np.uint8]
    #: The share of the crown that is left. Where it meets other foliage, nothing counts as lost.
    kept: float


def surroundings(shape: TreeShape) -> Box:
    """The box that has to be read in order to prune a tree."""
    return shape.box.grown(_SIDE, up=0, down=_ROOT_DEPTH + 1)


def prune(shape: TreeShape, space: GrowingSpace) -> Pruned:
    """Cut a tree back to fit. `space` must cover `surroundings(shape)`, and be open for the lower trunk."""
    foliage, strands = (np.pad(cells, _MARGINS) for cells in (shape.foliage, shape.strands))
    others = tables.leaves()[space.states]
    kept_free = _kept_free(space)
    wood = _wood(shape, space, space.open & ~kept_free)
    foliage &= ~wood
    distance = _distances(wood, foliage & space.empty & ~kept_free)
    _hang(distance, strands & space.empty & ~kept_free & ~wood)
    kept = np.count_nonzero(distance[foliage]) + np.count_nonzero(foliage & others)
    return Pruned(wood, distance, int(kept) / max(1, int(foliage.sum())))


def _kept_free(space: GrowingSpace) -> Mask:
    """The cells that a tree stays out of: directly over floors and walkways, and columns that need the sky."""
    floors = roofing()[space.states]
    kept_free: Mask = raised(floors | space.sample.claimed("clear")) | space.needs_sky
    return kept_free


def _wood(shape: TreeShape, space: GrowingSpace, passable: Mask) -> Mask:
    """The trunk, the roots that reach the ground, and each limb up to just before what blocks it."""
    grown: dict[Pos, None] = dict.fromkeys(shape.lower_trunk)
    for root in shape.roots:
        column = _down_to_ground(root, space)
        if any((x + dx, y, z + dz) in grown for x, y, z in column for dx, dz in ((1, 0), (-1, 0), (0, 1), (0, -1))):
            grown.update(dict.fromkeys(column))
    for source, cells in shape.limbs:
        if source in grown:
            blocked = next((n for n, cell in enumerate(cells) if not passable[space.index(cell)]), None)
            grown.update(dict.fromkeys(cells if blocked is None else cells[: max(0, blocked - 1)]))
    wood = np.zeros(space.box.size, np.bool_)
    wood[tuple((np.array(list(grown), np.int64) - space.box.low).T)] = True
    return wood


def _down_to_ground(root: Pos, space: GrowingSpace) -> list[Pos]:
    """The cells from a root down to soil or rock; none if it would hang in the air or stand on anything else."""
    x, top, z = root
    for y in range(top, -_ROOT_DEPTH - 2, -1):
        if not space.open[cell := space.index((x, y, z))]:
            return [(x, above, z) for above in range(y + 1, top + 1)] if space.ground[cell] else []
    return []


def _hang(distance: NDArray[np.uint8], strands: Mask) -> None:
    """Add the strands to `distance`, in place. Each goes down from a leaf until it meets something."""
    for y in np.flatnonzero(strands.any(axis=(0, 2)))[::-1].tolist():
        hung = strands[:, y] & (distance[:, y + 1] > 0)
        distance[:, y][hung] = np.minimum(distance[:, y + 1][hung] + 1, UNFED)


def _distances(wood: Mask, foliage: Mask) -> NDArray[np.uint8]:
    """The steps from the wood to each leaf, through leaves; 0 for those that are too far and would decay."""
    distance, covered = np.zeros(wood.shape, np.uint8), wood
    for steps in range(1, _LEAF_REACH + 1):
        reached = swollen(covered) & foliage & ~covered
        distance[reached] = steps
        covered = covered | reached
    return distance
