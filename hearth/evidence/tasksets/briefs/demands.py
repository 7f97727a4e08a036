"""What a brief may ask. Each demand has its words for the prompt and its test of the blocks in one place."""

from collections.abc import Callable, Iterator
from functools import partial
from typing import NamedTuple

from pydantic import BaseModel, ConfigDict

from hearth.evidence.tasksets.briefs.survey import RISE, ROOM, STOREY, Survey
from hearth.geometry import Box, Region

TERMS = f"""\
A room is an airtight space, shut off by doors, with at least {ROOM} cells to stand in, to which a player walks from \
open ground without jumping. Spaces that only an arch or a stair parts are one room. A house is all the rooms that are \
joined indoors. A storey is a level of a house with at least {STOREY} such cells, {RISE} or more above the last."""

_MEASURES: dict[str, tuple[str, Callable[[Survey], int]]] = {
    "rooms": ("rooms", lambda survey: len(survey.rooms)),
    "houses": ("houses", lambda survey: len(survey.houses)),
    "bedrooms": ("rooms with a usable bed", lambda survey: survey.rooms_with("*_bed")),
    "storeys": ("storeys in the tallest house", lambda survey: max(map(survey.storeys, survey.houses), default=0)),
    "floor": ("cells to stand in indoors", lambda survey: len(survey.indoors)),
    "largest_room": ("cells to stand in, in the largest room", lambda survey: max(map(len, survey.rooms), default=0)),
    "height": ("blocks from the lowest floor indoors to the highest top over a room", lambda survey: survey.height),
    "over_water": ("cells to stand in indoors with water still beneath", lambda survey: survey.floor_over_water),
    "underground": ("cells to stand in indoors, two deep in the land", lambda survey: survey.floor_underground),
    "cut": ("blocks of the land dug away", lambda survey: len(survey.cut)),
    "displaced_water": ("blocks of water displaced", lambda survey: len(survey.displaced_water)),
    "villagers": ("villagers", lambda survey: survey.entities("villager")),
}
_Columns = tuple[int, int, int, int]
_Cell = tuple[int, int, int]


class Demand(NamedTuple):
    words: str
    #: What was found, if that falls short.
    shortfall: Callable[[Survey], str | None]


class Demands(BaseModel):
    model_config = ConfigDict(extra="forbid")

    at_least: dict[str, int] = {}
    at_most: dict[str, int] = {}
    #: For each kind of block, how many rooms must have one that can be used; and how many there must be anywhere.
    indoors: dict[str, int] = {}
    anywhere: dict[str, int] = {}
    #: Each is x0, z0, x1, z1.
    within: _Columns | None = None
    spare: list[_Columns] = []
    walk: tuple[_Cell, _Cell] | None = None
    sign: str | None = None

    def each(self) -> Iterator[Demand]:
        for bound, limits in (("at least", self.at_least), ("at most", self.at_most)):
            for name, limit in limits.items():
                yield _counted(*_MEASURES[name], bound, limit)
        for name, limit in self.indoors.items():
            yield _counted(f"rooms with a usable {name}", partial(Survey.rooms_with, pattern=name), "at least", limit)
        for name, limit in self.anywhere.items():
            yield _counted(f"blocks of {name}", partial(_count, name), "at least", limit)
        if self.within:
            yield Demand(f"every room lies within {_named(self.within)}", partial(_stray_room, self.within))
        for columns in self.spare:
            yield Demand(f"no block changes within {_named(columns)}", partial(_trespass, columns))
        if walk := self.walk:
            words = f"a player walks from {walk[0]} to {walk[1]} without jumping or getting wet"
            yield Demand(words, lambda survey: None if survey.walks(*walk) else "there is no such way")
        if text := self.sign:
            yield Demand(f'a sign reads "{text}"', lambda survey: None if text in survey.signs() else "none does")


def _counted(what: str, measure: Callable[[Survey], int], bound: str, limit: int) -> Demand:
    def shortfall(survey: Survey) -> str | None:
        found = measure(survey)
        return None if (found >= limit if bound == "at least" else found <= limit) else f"found {found}"

    return Demand(f"{what}: {bound} {limit}", shortfall)


def _count(pattern: str, survey: Survey) -> int:
    return len(survey.blocks(pattern))


def _named(columns: _Columns) -> str:
    return "x {0} to {2}, z {1} to {3}".format(*columns)


def _in(columns: _Columns, cells: Region) -> Region:
    x0, z0, x1, z1 = columns
    return cells & Region.of(Box(x0, cells.bounds.y0, z0, x1, cells.bounds.y1, z1)) if cells else cells


def _stray_room(columns: _Columns, survey: Survey) -> str | None:
    return next((f"one reaches {at}" for at in survey.indoors - _in(columns, survey.indoors)), None)


def _trespass(columns: _Columns, survey: Survey) -> str | None:
    return next((f"{at} has changed" for at in _in(columns, survey.changed)), None)
