"""The shapes of stairs. A flight starts from its origin, where a player stands, and first climbs east."""

from functools import cache
from itertools import product
from typing import NamedTuple

from hearth.geometry import Box, Pos, Region, shifted, turned

STAIRS = ("straight", "turning", "spiral")
HEADROOM = 3


class Step(NamedTuple):
    """The block that is stood on. A landing faces nowhere."""

    at: Pos
    facing: str | None


class Flight(NamedTuple):
    form: str
    steps: tuple[Step, ...]
    #: Where the player stands at the top.
    arrival: Pos
    #: The cells that must be empty, and the post that a spiral winds round.
    headroom: tuple[Pos, ...]
    newel: tuple[Pos, ...] = ()

    @property
    def well(self) -> list[Pos]:
        """The cells that it takes from the upper floor."""
        level = self.arrival[1] - 1
        return sorted(
            {pos for pos in (*self.headroom, *self.newel, *(step.at for step in self.steps)) if pos[1] == level}
        )


@cache
def flight(form: str, rise: int, turn_after: int = 0) -> Flight:
    if form == "ladder":
        rungs = tuple(Step((1, y, 0), "west") for y in range(rise))
        return Flight(form, rungs, (0, rise, 0), ((0, 0, 0), (0, 1, 0), *product((0, 1), (rise, rise + 1), (0,))))
    turns = {"straight": (), "turning": (turn_after or rise // 2,), "spiral": range(1, rise)}[form]
    steps, facing, at = [], "east", (0, -1, 0)
    for tread in range(1, rise + 1):
        steps.append(Step(at := shifted(shifted(at, facing), "up"), facing))
        if tread in turns:
            steps.append(Step(at := shifted(at, facing), None))
            facing = turned(facing, 1)
    arrival = shifted(shifted(at, facing), "up")
    standing = [(0, 0, 0), *(shifted(step.at, "up") for step in steps), arrival]
    headroom = tuple(shifted(pos, "up", height) for pos in standing for height in range(HEADROOM))
    return Flight(
        form, tuple(steps), arrival, headroom, tuple((1, y, 1) for y in range(rise + 1)) if form == "spiral" else ()
    )


class OutsideFlight(NamedTuple):
    """Two wide along a wall, down from a balcony whose door is at the origin."""

    #: The treads next to the wall, from the top, and the cell stood in at the bottom.
    treads: tuple[Pos, ...]
    foot: Pos
    #: Its masonry and its headroom.
    space: Region


@cache
def outside_flight(drop: int, way: int) -> OutsideFlight:
    treads = tuple((way * (2 + n), -n, 1) for n in range(1, drop + 1))
    foot = (way * (3 + drop), -drop, 1)
    columns = (Box(x, -drop, 1, x, y + HEADROOM, 2) for x, y, _ in (*treads, foot))
    return OutsideFlight(treads, foot, Region.of(*columns, Box(2 * way, 1, 1, 2 * way, 2, 1)))
