"""The shared space that a village gathers round. The land allows some kinds, and the seed picks among them."""

from collections.abc import Callable, Iterator
from math import sqrt
from typing import NamedTuple

import numpy as np

from hearth.components.survey.ground_maps import Column, GroundMaps, Point
from hearth.environment.ground import Heights
from hearth.environment.masks import distance_to
from hearth.geometry.keys import Mask
from hearth.kernel import Stream

_SAMPLES, _OFFERED = 200, 2
_AXES = ((1, 0), (0, 1), (-1, 0), (0, -1))
_DIAGONALS = tuple((x * sqrt(0.5), z * sqrt(0.5)) for x in (1, -1) for z in (1, -1))
#: From the middle of a street to the middle of a house on it, and to the water's edge.
_FRONTAGE, _QUAY = 14, 5
_EDGE, _CLEAR_OF_SQUARE, _BY_THE_WATER = 9, 9, 16
#: The organisation that has no street: only a small square, and a lane to each house.
HAMLET = "hamlet"


class Heart(NamedTuple):
    organisation: str
    #: The middle line of its street. Roads leave from the `ends`.
    line: list[Point]
    ends: list[Column]
    #: The middle of its square, and the way in which the street runs through it.
    square: Column
    axis: Point
    #: The point that houses keep near; and half the side of the grass there, if any.
    centre: Column
    green: int = 0


class _Proposal(NamedTuple):
    heart: Heart
    #: Where houses would stand.
    fronts: list[Point]


def _at(centre: Column, axis: Point, along: float, aside: float = 0) -> Column:
    """`aside` is a quarter turn clockwise from the axis."""
    return round(centre[0] + axis[0] * along - axis[1] * aside), round(centre[1] + axis[1] * along + axis[0] * aside)


def _stations(length: int, step: int) -> range:
    return range(-(length // 2 // step) * step, length // 2 + 1, step)


def _heights(land: GroundMaps, line: list[Point]) -> list[float]:
    return [float(land.smooth[int(x) % land.shape[0], int(z) % land.shape[1]]) for x, z in line]


def _along(name: str, centre: Column, axis: Point, length: int, stream: Stream) -> _Proposal:
    bend = 4 * stream.fraction() - 2
    line = [_at(centre, axis, t, bend * t * abs(t) * 4 / (length * length)) for t in _stations(length, 4)]
    fronts = [_at(centre, axis, t, side * _FRONTAGE) for t in _stations(length, 8) for side in (1, -1)]
    return _Proposal(Heart(name, list(line), [line[0], line[-1]], centre, axis, centre), list(fronts))


def _street(land: GroundMaps, centre: Column, axis: Point, length: int, stream: Stream) -> _Proposal | None:
    draft = _along("street", centre, axis, length, stream)
    heights = _heights(land, draft.heart.line)
    return draft if max(heights) - min(heights) < 0.1 * length else None


def _hillside(land: GroundMaps, centre: Column, axis: Point, length: int, stream: Stream) -> _Proposal | None:
    heart, fronts = _along("hillside", centre, axis, length, stream)
    heights = _heights(land, heart.line)
    if not 0.12 * length <= heights[-1] - heights[0] <= 0.38 * length:
        return None
    x, z = heart.line[len(heart.line) // 3]
    return _Proposal(heart._replace(square=(int(x), int(z))), fronts)


def _green(land: GroundMaps, centre: Column, axis: Point, length: int, stream: Stream) -> _Proposal | None:
    half = 4 + length // 11
    ring, cut = half + 2, 3
    corners = [(ring - cut, ring), (ring, ring - cut)]
    line = [_at(centre, turn, a, b) for turn in _AXES for a, b in corners[::-1]]
    heights = _heights(land, [*line, centre])
    if max(heights) - min(heights) > 4:
        return None
    fronts = [_at(centre, turn, ring + _FRONTAGE - 2, aside) for turn in _AXES for aside in (-7, 7)]
    ends = [_at(centre, axis, ring - 1, ring - 1), _at(centre, axis, 1 - ring, 1 - ring)]
    return _Proposal(
        Heart("green", [*line, line[0]], ends, _at(centre, axis, 0, ring - 4), axis, centre, half), list(fronts)
    )


def _waterfront(land: GroundMaps, centre: Column, axis: Point, length: int, stream: Stream) -> _Proposal | None:
    """The water is to the right of the axis."""

    def to_water(along: int) -> int | None:
        for aside in range(-8, 18):
            x, z = _at(centre, axis, along, aside)
            if 0 <= x < land.shape[0] and 0 <= z < land.shape[1] and land.wet[x, z]:
                return aside
        return None

    stations = _stations(length, 4)
    if (middle := to_water(0)) is None or middle < 0:
        return None
    shore = [to_water(t) for t in stations]
    banks = [middle if each is None else each for each in shore]
    if shore.count(None) > len(shore) // 5 or min(banks) == -8 or max(banks) - min(banks) > 0.35 * length:
        return None
    near = [min(banks[max(0, n - 1) : n + 2]) - _QUAY for n in range(len(banks))]
    line = [_at(centre, axis, t, aside) for t, aside in zip(stations, near, strict=True)]
    heights = _heights(land, list(line))
    x, z = _at(centre, axis, 0, middle)
    if max(heights) - land.top[x, z] > 4:
        return None
    fronts = [_at(centre, axis, t, aside - _FRONTAGE) for t, aside in zip(stations, near, strict=True)]
    square = _at(centre, axis, 0, min(near[len(near) // 2 - 1 : len(near) // 2 + 2]) - 3)
    return _Proposal(Heart("waterfront", list(line), [line[0], line[-1]], square, axis, square), list(fronts))


_Drafter = Callable[[GroundMaps, Column, Point, int, Stream], _Proposal | None]
#: How each is drawn, and how much it is liked where the land allows it.
ORGANISATIONS: dict[str, tuple[_Drafter, float]] = {
    "green": (_green, 2.3),
    "street": (_street, 2.0),
    "waterfront": (_waterfront, 5.5),
    "hillside": (_hillside, 2.0),
}


def hearts(
    land: GroundMaps, buildings: int, wanted: str | None, near: Column | None, taken: Mask, stream: Stream
) -> Iterator[Heart]:
    """A few of each kind that the land has ample room for; then some for which it has less."""
    places = np.argwhere(land.dry & (land.room > 0.4))
    if not len(places):
        return
    length, focus = min(20 + 6 * buildings, 64), near or (land.shape[0] // 2, land.shape[1] // 2)
    # Those near the focus are tried more often.
    places = places[np.argsort(np.abs(places - focus).sum(axis=1), kind="stable")]
    luck = (stream.fraction() for _ in range(_SAMPLES))
    centres = [(int(x), int(z)) for x, z in (places[int(each * each * len(places))] for each in luck)]
    clearance = distance_to(land.barred | taken, _CLEAR_OF_SQUARE)
    weights = {name: weight for name, (_, weight) in ORGANISATIONS.items() if wanted in (None, name)}
    leftovers: list[tuple[float, Heart]] = []
    while weights:
        del weights[name := stream.weighted(weights)]
        drafts = (
            ORGANISATIONS[name][0](land, centre, axis, length, stream)
            for centre in centres
            for axis in (_AXES if name == "green" else _AXES + _DIAGONALS)
        )
        rated = sorted(
            ((_rating(land, draft, focus, clearance), draft.heart) for draft in drafts if draft),
            key=lambda each: -each[0],
        )
        best = _apart([each for each in rated if each[0] > 0])
        yield from (heart for rating, heart in best if rating >= 0.55)
        leftovers += [each for each in best if each[0] < 0.55]
    yield from (heart for _, heart in sorted(leftovers, key=lambda each: -each[0]))


def _apart(rated: list[tuple[float, Heart]]) -> list[tuple[float, Heart]]:
    kept: list[tuple[float, Heart]] = []
    for rating, heart in rated:
        (x, z) = heart.centre
        if len(kept) < _OFFERED and all(abs(x - other.centre[0]) + abs(z - other.centre[1]) > 10 for _, other in kept):
            kept.append((rating, heart))
    return kept


def _rating(land: GroundMaps, draft: _Proposal, focus: Column, clearance: Heights) -> float:
    """The share of its fronts that have room, less a little for being out of the way; 0 if it cannot be laid."""
    heart = draft.heart
    x, z = np.array([*heart.line, heart.square], np.int64).T
    if not (
        land.has(x, z, _EDGE).all()
        and land.dry[x, z].all()
        and land.shore[x, z].min() >= 3
        and land.slope[x, z].max() < 0.6
    ):
        return 0
    if (
        land.shore[heart.square] < 7
        or clearance[x, z].min() < 4
        or min(clearance[heart.square], clearance[heart.centre]) < _CLEAR_OF_SQUARE
    ):
        return 0
    x, z = np.array(draft.fronts, np.int64).T
    inside = land.has(x, z, _EDGE)
    room = int((100 * land.room[x[inside], z[inside]]).astype(np.int64).sum()) / (100 * len(x))
    if land.wet.any():  # it turns to its water, where it has any
        room += 0.12 - 0.014 * max(0, int(land.shore[heart.square]) - _BY_THE_WATER)
    return max(0.01, room - 0.0105 * (abs(heart.centre[0] - focus[0]) + abs(heart.centre[1] - focus[1])))
