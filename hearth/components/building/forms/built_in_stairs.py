"""The built-in kinds of stair, and the steps of each. To add one, put a `StairKind` in `STAIRS`.

A flight starts from its origin, where a player stands, and first climbs east.
"""

from collections.abc import Callable, Collection
from functools import cache
from itertools import product
from typing import NamedTuple

from hearth.geometry import Box, Pos, Region, shifted, turned

#: In blocks: the clear height over each step.
HEADROOM = 3


class StairKind(NamedTuple):
    """How a kind of indoor stair turns, and how often the planner tries it first."""

    #: For a rise in blocks, the shapes to try. Each lists the treads, from 1, after which a landing turns right.
    turns: Callable[[int], list[Collection[int]]]
    weight_in_house: float
    weight_in_tower: float
    #: Whether it winds round a post.
    newel: bool = False


STAIRS = {
    "straight": StairKind(lambda rise: [()], weight_in_house=5.0, weight_in_tower=1.0),
    "turning": StairKind(lambda rise: [(1,), (2,), (3,)], weight_in_house=4.0, weight_in_tower=3.0),
    "spiral": StairKind(lambda rise: [range(1, rise)], weight_in_house=0.6, weight_in_tower=3.0, newel=True),
}


class Step(NamedTuple):
    """A block that is stood on. `facing` is the way that it climbs, or None for a landing."""

    at: Pos
    facing: str | None


class Flight(NamedTuple):
    """The cells of a stair or ladder from one floor to the next."""

    form: str
    steps: tuple[Step, ...]
    #: Where the player stands at the top.
    arrival: Pos
    #: The cells that must be empty, and the post that a spiral winds round.
    headroom: tuple[Pos, ...]
    newel: tuple[Pos, ...] = ()

    @property
    def turns(self) -> bool:
        """Whether it has a landing, and so differs from its mirror image."""
        return any(step.facing is None for step in self.steps)

    @property
    def well(self) -> list[Pos]:
        """The cells that it takes from the upper floor."""
        level = self.arrival[1] - 1
        return sorted(
            {pos for pos in (*self.headroom, *self.newel, *(step.at for step in self.steps)) if pos[1] == level}
        )


@cache
def flights(form: str, rise: int) -> tuple[Flight, ...]:
    """The shapes that one of `STAIRS`, or a `ladder`, can take to climb `rise` blocks."""
    if form == "ladder":
        rungs = tuple(Step((1, y, 0), "west") for y in range(rise))
        headroom = ((0, 0, 0), (0, 1, 0), *product((0, 1), (rise, rise + 1), (0,)))
        return (Flight(form, rungs, (0, rise, 0), headroom),)
    return tuple(_flight(form, rise, turns) for turns in STAIRS[form].turns(rise))


def _flight(form: str, rise: int, turns: Collection[int]) -> Flight:
    steps = []
    facing = "east"
    at = (0, -1, 0)
    for tread in range(1, rise + 1):
        at = shifted(shifted(at, facing), "up")
        steps.append(Step(at, facing))
        if tread in turns:
            at = shifted(at, facing)
            steps.append(Step(at, None))
            facing = turned(facing, 1)
    arrival = shifted(shifted(at, facing), "up")
    standing = [(0, 0, 0), *(shifted(step.at, "up") for step in steps), arrival]
    headroom = tuple(shifted(pos, "up", height) for pos in standing for height in range(HEADROOM))
    newel = tuple((1, y, 1) for y in range(rise + 1)) if STAIRS[form].newel else ()
    return Flight(form, tuple(steps), arrival, headroom, newel)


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
