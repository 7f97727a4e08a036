"""The ways to organise a village: round a green, along a street, on a waterfront or up a hillside.

Each is a function that drafts the village's core at one place, or returns None if the land there does not suit it.
"""

from collections.abc import Callable, Sequence
from typing import NamedTuple

from hearth.components.survey.ground_maps import Column, GroundMaps, Point
from hearth.kernel import Stream

#: The organisation that has no street: only a small square, and a lane to each house.
HAMLET = "hamlet"
AXES = ((1, 0), (0, 1), (-1, 0), (0, -1))

_STREET_TO_HOUSE = 14  # columns between their middles
_STREET_TO_WATER = 5  # columns
_POINTS_APART = 4  # columns along a street's line
_HOUSES_APART = 8  # columns along a street
#: In columns to the right of a waterfront's axis: where the bank is looked for.
_BANK_SEARCH = range(-8, 18)


class VillageCore(NamedTuple):
    """The main street, square and green round which the rest of a village is planned."""

    organisation: str
    #: The middle line of the main street.
    line: list[Point]
    #: The columns from which roads leave it.
    ends: list[Column]
    #: The middle of the square.
    square: Column
    #: The unit vector along which the street runs through the square.
    axis: Point
    #: The point that houses keep near.
    centre: Column
    #: Half the side of the green round that point, or 0 if there is none.
    green: int = 0


class CoreDraft(NamedTuple):
    core: VillageCore
    #: About where its houses would stand. It is scored by the ground there.
    house_sites: Sequence[Point]


def _at(centre: Column, axis: Point, along: float, aside: float = 0) -> Column:
    """Return the column so far along an axis and so far to its right."""
    return round(centre[0] + axis[0] * along - axis[1] * aside), round(centre[1] + axis[1] * along + axis[0] * aside)


def _offsets(length: int, step: int) -> range:
    """Return the multiples of `step` within half of `length` either side of 0."""
    return range(-(length // 2 // step) * step, length // 2 + 1, step)


def _heights(land: GroundMaps, line: Sequence[Point]) -> list[float]:
    return [float(land.smooth[int(x) % land.shape[0], int(z) % land.shape[1]]) for x, z in line]


def _curved_street(organisation: str, centre: Column, axis: Point, length: int, stream: Stream) -> CoreDraft:
    """Draft a street with a slight S-bend, a square in its middle, and houses on both sides."""
    bend = 4 * stream.fraction() - 2
    line = [_at(centre, axis, t, bend * t * abs(t) * 4 / (length * length)) for t in _offsets(length, _POINTS_APART)]
    houses = [
        _at(centre, axis, t, side * _STREET_TO_HOUSE) for t in _offsets(length, _HOUSES_APART) for side in (1, -1)
    ]
    core = VillageCore(organisation, line=list(line), ends=[line[0], line[-1]], square=centre, axis=axis, centre=centre)
    return CoreDraft(core, houses)


def _street(land: GroundMaps, centre: Column, axis: Point, length: int, stream: Stream) -> CoreDraft | None:
    """Draft a street that is level to 1 in 10."""
    draft = _curved_street("street", centre, axis, length, stream)
    heights = _heights(land, draft.core.line)
    return draft if max(heights) - min(heights) < 0.1 * length else None


def _hillside(land: GroundMaps, centre: Column, axis: Point, length: int, stream: Stream) -> CoreDraft | None:
    """Draft a street that climbs by about 1 in 8 to 1 in 3, with its square a third of the way up."""
    core, houses = _curved_street("hillside", centre, axis, length, stream)
    heights = _heights(land, core.line)
    if not 0.12 * length <= heights[-1] - heights[0] <= 0.38 * length:
        return None
    x, z = core.line[len(core.line) // 3]
    return CoreDraft(core._replace(square=(int(x), int(z))), houses)


def _green(land: GroundMaps, centre: Column, axis: Point, length: int, stream: Stream) -> CoreDraft | None:
    """Draft an eight-sided ring of street round level grass, with roads from two opposite corners."""
    green = 4 + length // 11
    ring = green + 2
    corners = [(ring, ring - 3), (ring - 3, ring)]
    line = [_at(centre, turn, along, aside) for turn in AXES for along, aside in corners]
    heights = _heights(land, [*line, centre])
    if max(heights) - min(heights) > 4:
        return None
    core = VillageCore(
        "green",
        line=[*line, line[0]],
        ends=[_at(centre, axis, ring - 1, ring - 1), _at(centre, axis, 1 - ring, 1 - ring)],
        square=_at(centre, axis, 0, ring - 4),
        axis=axis,
        centre=centre,
        green=green,
    )
    houses = [_at(centre, turn, ring + _STREET_TO_HOUSE - 2, aside) for turn in AXES for aside in (-7, 7)]
    return CoreDraft(core, houses)


def _waterfront(land: GroundMaps, centre: Column, axis: Point, length: int, stream: Stream) -> CoreDraft | None:
    """Draft a street along a low, fairly straight bank, with the water on its right and the houses on its left."""

    def to_water(along: int) -> int | None:
        for aside in _BANK_SEARCH:
            x, z = _at(centre, axis, along, aside)
            if 0 <= x < land.shape[0] and 0 <= z < land.shape[1] and land.wet[x, z]:
                return aside
        return None

    middle_bank = to_water(0)
    if middle_bank is None or middle_bank < 0:
        return None
    offsets = _offsets(length, _POINTS_APART)
    measured = [to_water(along) for along in offsets]
    if measured.count(None) > len(measured) // 5:
        return None
    banks = [middle_bank if bank is None else bank for bank in measured]
    if min(banks) == _BANK_SEARCH.start or max(banks) - min(banks) > 0.35 * length:
        return None
    # Each point keeps its distance from the bank at its two neighbours as well.
    asides = [min(banks[max(0, n - 1) : n + 2]) - _STREET_TO_WATER for n in range(len(banks))]
    line = [_at(centre, axis, along, aside) for along, aside in zip(offsets, asides, strict=True)]
    if max(_heights(land, line)) - land.top[_at(centre, axis, 0, middle_bank)] > 4:
        return None
    houses = [_at(centre, axis, along, aside - _STREET_TO_HOUSE) for along, aside in zip(offsets, asides, strict=True)]
    middle = len(asides) // 2
    square = _at(centre, axis, 0, min(asides[middle - 1 : middle + 2]) - 3)
    core = VillageCore("waterfront", line=list(line), ends=[line[0], line[-1]], square=square, axis=axis, centre=square)
    return CoreDraft(core, houses)


class Organisation(NamedTuple):
    #: Takes the land, a centre, an axis, the length of the main street and a stream.
    draft: Callable[[GroundMaps, Column, Point, int, Stream], CoreDraft | None]
    #: Its weight in the draw that decides which organisation is tried first.
    weight: float


ORGANISATIONS = {
    "green": Organisation(_green, weight=2.3),
    "street": Organisation(_street, weight=2.0),
    "waterfront": Organisation(_waterfront, weight=5.5),
    "hillside": Organisation(_hillside, weight=2.0),
}
