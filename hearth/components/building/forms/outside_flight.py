"""The shape of the outdoor stair that leads down from a balcony."""

from functools import cache
from typing import NamedTuple

from hearth.geometry import Box, Pos, Region

#: In blocks: the clear height over each step.
HEADROOM = 3


class OutsideFlight(NamedTuple):
    """An outdoor stair, two wide, that runs down along a wall from a balcony whose door is at the origin."""

    #: The treads next to the wall, from the top, and the cell stood in at the bottom.
    treads: tuple[Pos, ...]
    foot: Pos
    #: Its masonry and its headroom.
    space: Region


@cache
def outside_flight(drop: int, way: int) -> OutsideFlight:
    """The flight that descends `drop` blocks, east if `way` is 1 and west if it is -1."""
    treads = tuple((way * (2 + n), -n, 1) for n in range(1, drop + 1))
    foot = (way * (3 + drop), -drop, 1)
    columns = (Box(x, -drop, 1, x, y + HEADROOM, 2) for x, y, _ in (*treads, foot))
    return OutsideFlight(treads, foot, Region.of(*columns, Box(2 * way, 1, 1, 2 * way, 2, 1)))
