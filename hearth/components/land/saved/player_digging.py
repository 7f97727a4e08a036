"""Finding the space that a player dug: rooms, tunnels, stairs, shafts and pits."""

from functools import cache
from itertools import product

import numpy as np

from hearth.blocks import UNKNOWN, tables
from hearth.components.common.groups import grouped, meeting
from hearth.components.common.masks import alongside, moved, raised, reached, swollen
from hearth.components.land.saved.area_blocks import AreaBlocks
from hearth.components.land.saved.kinds import BUILT, WATER, WILD, kinds_of_states
from hearth.components.land.saved.patterns import Pattern, framed, matches, sized
from hearth.geometry import Box, Region
from hearth.geometry.keys import Mask

#: In steps: how much of a cave belongs to something that was put in it.
_FURNISHED_REACH = 16
#: In steps: how much space belongs to a straight cut, for its niches and its way in.
_STRAIGHT_REACH = 3
#: In blocks.
_TALLEST_ROOM = 24
_AROUND = ("west", "east", "north", "south")


def dug_space(blocks: AreaBlocks, belongings: Mask) -> Mask:
    """The caves that hold `belongings`, and all hollows that are too straight for the game to have cut."""
    solid = blocks.ground | blocks.among(tables.full_cube() & (kinds_of_states() == BUILT))
    space = ~solid & (blocks.states != UNKNOWN) & (blocks.kinds != WATER) & (blocks.kinds != WILD)
    roofed = space & blocks.covered
    straight = straight_cuts(space, solid)
    rooms = reached(swollen(belongings & blocks.covered) & roofed, roofed, _FURNISHED_REACH)
    rooms |= reached(straight, space, _STRAIGHT_REACH)
    # A large hall reaches further than those steps, so all that lies under the same ceiling is included.
    ceilings = roofed & moved(solid, 0, -1, 0)
    under = meeting(grouped(ceilings), _along_columns(straight, roofed, 1))
    return rooms | _along_columns(under, roofed, -1) | belongings & blocks.covered


def straight_cuts(space: Mask, solid: Mask) -> Mask:
    """The cells of `space` that match the pattern of a room, pit, tunnel, trench, stair or shaft."""
    walled = alongside(solid)
    floor_origins = walled & raised(solid)
    shaft_origins = walled & (moved(solid, 0, 0, 1) | moved(solid, 0, 0, -1))
    return matches(_on_a_floor(), space, solid, floor_origins) | matches(_shafts(), space, solid, shaft_origins)


def _along_columns(start: Mask, within: Mask, step: int) -> Mask:
    """Some cells, and those of a mask that follow them without a gap upward (1) or downward (-1)."""
    cells = start.copy()
    x, y, z = np.nonzero(start)
    for _ in range(_TALLEST_ROOM):
        y = (y + step).clip(0, start.shape[1] - 1)
        going = within[x, y, z]
        x, y, z = x[going], y[going], z[going]
        cells[x, y, z] = True
    return cells


@cache
def _on_a_floor() -> list[Pattern]:
    """Patterns of dug space, each with its origin on the floor against a wall.

    The sizes are the smallest that natural caves hardly ever have.
    """
    corner = ("down", "west", "north")
    sides = ("down", "north", "south")
    corners = [framed(sized(side, height, side), *corner, "up") for side, height in ((4, 1), (3, 2), (3, 3))]
    pits = [framed(sized(side, height, side), *corner) for side, height in ((4, 2), (3, 4))]
    walls = [framed(sized(7, height, 3), "down", "up", "north") for height in (2, 3, 4)]
    tunnels = [framed(sized(4, height, width), *sides, "up") for height, width in product((2, 3, 4, 5), (1, 2))]
    closets = [framed(sized(*size), "down", "up", *_AROUND) for size in product((2, 3), (2, 3), (1, 2))]
    trenches = [framed(sized(*size), *sides) for size in ((8, 1, 1), (6, 2, 1), (8, 2, 2), (10, 2, 3))]
    return [*corners, *pits, *walls, *tunnels, *closets, *trenches, *map(_stair, (1, 2, 3))]


def _stair(width: int) -> Pattern:
    steps = [framed(Box(n, n, 0, n, n + 1, width - 1), "down", "north", "south") for n in range(4)]
    return Pattern(Region.of(*(step.inside for step in steps)), Region.of(*(step.outside for step in steps)))


@cache
def _shafts() -> list[Pattern]:
    """Patterns of vertical shafts, each with its origin in a corner."""
    return [framed(sized(length, 3, width), *_AROUND) for length, width in ((1, 1), (2, 1), (2, 2), (3, 2), (3, 3))]
