"""Finds the doorways that have no door: gaps in a wall, under a lintel, that lead from outside into a room."""

from collections.abc import Iterator

import numpy as np

from hearth.blocks import tables
from hearth.components.common.groups import at_least, grouped
from hearth.components.common.masks import lowered, raised
from hearth.components.prefab.saved_ground import MARGIN
from hearth.components.prefab.spaces import FAR, Spaces
from hearth.geometry import SIDES, STEP, Pos
from hearth.geometry.keys import Mask

_SMALLEST_ROOM = 6  # cells of floor
_HIGHEST_OPENING = 4  # blocks
#: How far the jambs are to the left and to the right of the middle of an opening that is 1, 2 or 3 wide.
_JAMBS = ((1, 1), (1, 2), (2, 2))


def openings(spaces: Spaces) -> Iterator[tuple[Pos, str]]:
    """The lowest cell in the middle of each opening, with the direction to the outside."""
    steps = spaces.from_outside
    has_floor = raised(tables.collides()[spaces.states])
    has_floor[:, MARGIN] = True  # a build may be saved without its floor
    floor = spaces.roomy & has_floor & (steps < FAR)
    has_lintel = np.logical_or.reduce([lowered(spaces.walls, up) for up in range(2, _HIGHEST_OPENING + 1)])
    jambs = spaces.walls & lowered(spaces.walls)
    in_room = at_least(grouped(floor & spaces.indoors), _SMALLEST_ROOM)
    for facing in SIDES:
        across = 0 if facing in ("north", "south") else 2
        between_jambs = [np.roll(jambs, left, across) & np.roll(jambs, -right, across) for left, right in _JAMBS]
        framed = np.logical_or.reduce(between_jambs) & has_lintel
        # The cells in line with the opening see out through it, so only those beside them count as indoors.
        beside_room = np.logical_or.reduce([np.roll(in_room, aside, across) for aside in (-2, -1, 0, 1, 2)])
        leads_in = _ahead(floor, facing, -1) & (_ahead(beside_room, facing, -1) | _ahead(beside_room, facing, -2))
        leads_out = np.roll(steps, np.negative(STEP[facing]), (0, 1, 2)) < steps
        is_outermost = ~_ahead(framed, facing, 1)
        for x, y, z in np.argwhere(floor & framed & leads_in & leads_out & is_outermost).tolist():
            yield (x, y, z), facing


def _ahead(cells: Mask, direction: str, distance: int) -> Mask:
    """The cells that have one of some cells so far away in a direction."""
    return np.roll(cells, [-distance * step for step in STEP[direction]], (0, 1, 2))
