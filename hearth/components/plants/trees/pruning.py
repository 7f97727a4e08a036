"""Cutting a tree back to the room that it has, so that every piece left is joined to the trunk and fed by it."""

from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from hearth.blocks import tables
from hearth.components.common.shapes import raised, swollen
from hearth.components.plants.growing_space import GrowingSpace
from hearth.components.plants.trees.tree_shape import Form
from hearth.geometry import Box, Pos
from hearth.geometry.keys import Mask
from hearth.rules.lighting import roofing

#: Leaves further than this from wood decay.
FEEDING_REACH = 6
#: The distance of the ends of long strands, which have to be persistent.
UNFED = FEEDING_REACH + 1
#: How far a root goes down to find the ground.
_ROOT_DEPTH = 3
#: How far beyond its crown a tree looks for roofs.
_SIDE = 1
_MARGINS = ((_SIDE, _SIDE), (_ROOT_DEPTH + 1, 0), (_SIDE, _SIDE))


class Pruned(NamedTuple):
    """Arrays are indexed `[x, y, z]` over the room."""

    wood: Mask
    #: Each leaf's steps from the wood, or `UNFED`; 0 where there is no leaf.
    distance: NDArray[np.uint8]
    #: The share of the crown that is left. Where it meets other foliage, nothing counts as lost.
    kept: float


def surroundings(form: Form) -> Box:
    return form.box.grown(_SIDE, up=0, down=_ROOT_DEPTH + 1)


def prune(form: Form, room: GrowingSpace) -> Pruned:
    """The room covers `surroundings(form)`, and the bole must be open in it."""
    foliage, strands = (np.pad(cells, _MARGINS) for cells in (form.foliage, form.strands))
    others = tables.leaves()[room.states]
    spared = _spared(room)
    wood = _wood(form, room, room.open & ~spared)
    foliage &= ~wood
    distance = _distances(wood, foliage & room.empty & ~spared)
    _hang(distance, strands & room.empty & ~spared & ~wood)
    kept = np.count_nonzero(distance[foliage]) + np.count_nonzero(foliage & others)
    return Pruned(wood, distance, int(kept) / max(1, int(foliage.sum())))


def _spared(room: GrowingSpace) -> Mask:
    """A gap is left over whatever is walked on, and roofs and crops keep their sky."""
    floors = roofing()[room.states]
    spared: Mask = raised(floors | room.sample.claimed("clear")) | room.needs_sky
    return spared


def _wood(form: Form, room: GrowingSpace, passable: Mask) -> Mask:
    grown: dict[Pos, None] = dict.fromkeys(form.bole)
    for root in form.roots:
        column = _down_to_ground(root, room)
        if any((x + dx, y, z + dz) in grown for x, y, z in column for dx, dz in ((1, 0), (-1, 0), (0, 1), (0, -1))):
            grown.update(dict.fromkeys(column))
    for source, cells in form.limbs:
        if source in grown:
            blocked = next((n for n, cell in enumerate(cells) if not passable[room.index(cell)]), None)
            grown.update(dict.fromkeys(cells if blocked is None else cells[: max(0, blocked - 1)]))
    wood = np.zeros(room.box.size, np.bool_)
    wood[tuple((np.array(list(grown), np.int64) - room.box.low).T)] = True
    return wood


def _down_to_ground(root: Pos, room: GrowingSpace) -> list[Pos]:
    """The cells from a root down to soil or rock; none if it would hang in the air or stand on anything else."""
    x, top, z = root
    for y in range(top, -_ROOT_DEPTH - 2, -1):
        if not room.open[cell := room.index((x, y, z))]:
            return [(x, above, z) for above in range(y + 1, top + 1)] if room.ground[cell] else []
    return []


def _hang(distance: NDArray[np.uint8], strands: Mask) -> None:
    """Each strand goes down from a leaf until it meets something."""
    for y in np.flatnonzero(strands.any(axis=(0, 2)))[::-1].tolist():
        hung = strands[:, y] & (distance[:, y + 1] > 0)
        distance[:, y][hung] = np.minimum(distance[:, y + 1][hung] + 1, UNFED)


def _distances(wood: Mask, foliage: Mask) -> NDArray[np.uint8]:
    distance, fed = np.zeros(wood.shape, np.uint8), wood
    for steps in range(1, FEEDING_REACH + 1):
        reached = swollen(fed) & foliage & ~fed
        distance[reached] = steps
        fed = fed | reached
    return distance
