"""Buildings around a square, planned from the measured ground."""

from collections.abc import Callable, Iterator, Mapping
from dataclasses import dataclass
from itertools import cycle, islice
from typing import Any, NamedTuple

import numpy as np
from numpy.lib.stride_tricks import sliding_window_view
from numpy.typing import NDArray

from hearth.components.site.plot import Plot
from hearth.components.site.square import Square
from hearth.environment import Ground, survey
from hearth.environment.hashing import white
from hearth.environment.masks import spread
from hearth.geometry import SIDES, STEP, Box, Frame, Pos
from hearth.kernel import Build, Component, Contract, Offer, Part, Site, between, named_parts
from hearth.rules import accessible, no_dark_corners

_SQUARE_RADIUS = 4
#: Half the side of the land that is judged when the square is sited.
_OUTLOOK = 14
#: Doors lie at least this far from the middle of the square.
_NEAREST_DOOR = _SQUARE_RADIUS + 4
#: What a house of unknown size is taken to cover, behind its door.
_HOUSE = Box(-10, 0, -20, 10, 0, 0)
#: How far the ground under it may lie from the level of its door.
_RELIEF = 3
_ADVICE = "three houses need about 80 x 80, and six 128 x 128"
_CHOICES = 3
_SITES_OFFERED, _PATCH = 48, 4


class _Plan(NamedTuple):
    centre: Pos
    buildings: dict[str, Part]
    sites: list[Frame]


@dataclass(frozen=True, init=False)
class Settlement(Component):
    """Named buildings, each on a plot with a path to a square: `Settlement(inn=inn, homes=repeat(house, 4))`.

    It builds on all the land that the scene knows, and asks nothing of what made it.
    """

    type = "settlement.village"
    buildings: Mapping[str, Any]

    def __init__(self, **buildings: Any) -> None:
        object.__setattr__(self, "buildings", buildings)

    @property
    def parameters(self) -> Mapping[str, Any]:
        return self.buildings

    def offer(self) -> Offer:
        return Offer(provides=("street",), guarantees=(accessible.id,))

    def negotiate(self, site: Site) -> Contract:
        buildings, land = named_parts(site, self.buildings), site.known
        if land.empty:
            raise site.refusal("settlement.land", "has no land to stand on; it needs a Terrain placed before it")
        if min(land.size[0], land.size[2]) <= 2 * _OUTLOOK:
            raise site.refusal("settlement.land", f"has {land.size[0]} x {land.size[2]} of land; {_ADVICE}")
        ground = survey(site.overview, land)
        centres = _centres(ground)
        if not centres:
            raise site.refusal("settlement.land", "finds no open, dry ground for a square")
        centre = centres[site.choose("site", between(0, len(centres) - 1))]
        start = (centre[0] + 1, centre[1], centre[2])
        village = land.clipped(land.layers(int(ground.height.min()), int(ground.height.max()) + 32))
        return Contract(
            land,
            obligations=[
                # Each route guards itself while building; these two walk the whole, and only once it is finished.
                accessible(village, start=start).owed_by("scene"),
                no_dark_corners(village, start=start).owed_by("scene"),
            ],
            plan=_Plan(centre, buildings, _door_sites(ground, centre, site.random("sites").seed)),
        )

    def realise(self, build: Build, plan: _Plan) -> None:
        street = f"{build.place('square', Square(_SQUARE_RADIUS), plan.centre)}:rim"
        build.expose("street", street)
        houses: list[Box] = []
        lanes: list[Box] = []
        for name, building in plan.buildings.items():
            sites = list(islice(_free(plan, houses, lanes), _SITES_OFFERED))
            if not sites:
                raise build.site.refusal("settlement.land", f"has no room left for {name}; {_ADVICE}")
            plot = build.place(name, Plot(building, street), among=sites)
            base, door = (build.site.overview.find(f"{plot}:{port}").anchors for port in ("base", "entrance"))
            houses.append(base.bounds.grown(4).layers(0))
            lanes += _lane(door[0], plan.centre, houses[:-1])


def _lane(door: Pos, centre: Pos, houses: list[Box]) -> list[Box]:
    """Two straight legs from a door to the square that pass no house, if there are such."""
    for corner in ((door[0], 0, centre[2]), (centre[0], 0, door[2])):
        legs = [Box.spanning(end, corner).layers(0) for end in (door, centre)]
        if not any(leg.overlaps(house.grown(-1, 0, 0)) for leg in legs for house in houses):
            return legs
    return []


def _free(plan: _Plan, houses: list[Box], lanes: list[Box]) -> Iterator[Frame]:
    """The sites with room and a way to the square. One close to a site that failed would fail too."""
    offered = set()
    for frame in plan.sites:
        (x, _, z), house = frame.origin, frame.box(_HOUSE).layers(0)
        if (patch := (x // _PATCH, z // _PATCH, frame.facing)) in offered:
            continue
        if not any(house.overlaps(box) for box in (*houses, *lanes)) and _lane(frame.origin, plan.centre, houses):
            offered.add(patch)
            yield frame


def _centres(ground: Ground) -> list[Pos]:
    """A few places for the square, apart from each other: level, dry, and with open land around."""
    side = 2 * _OUTLOOK + 1
    heights = sliding_window_view(ground.height, (side, side))[::2, ::2]
    blocked = sliding_window_view(spread(~ground.vacant), (side, side))[::2, ::2]
    span = slice(_OUTLOOK - _SQUARE_RADIUS, _OUTLOOK + _SQUARE_RADIUS + 1)
    middle = ..., span, span
    level = heights[middle].sum(axis=(2, 3)) // (2 * _SQUARE_RADIUS + 1) ** 2
    relief = np.abs(heights - level[..., None, None])
    i, k = np.indices(level.shape, np.int64)
    off_centre = np.abs(2 * i + 1 - level.shape[0]) + np.abs(2 * k + 1 - level.shape[1])
    cost = relief.sum(axis=(2, 3)) + 8 * blocked.sum(axis=(2, 3)) + 60 * off_centre
    possible = ~blocked[middle].any(axis=(2, 3)) & (relief[middle].max(axis=(2, 3)) <= 2)
    found: list[Pos] = []
    while possible.any() and len(found) < _CHOICES:
        a, b = np.argwhere(possible)[cost[possible].argmin()].tolist()
        found.append((ground.box.x0 + _OUTLOOK + 2 * a, int(level[a, b]) + 1, ground.box.z0 + _OUTLOOK + 2 * b))
        possible &= np.abs(i - a) + np.abs(k - b) > 2
    return found


def _door_sites(ground: Ground, centre: Pos, seed: int) -> list[Frame]:
    """Places for doors that face the square, nearest and most level first."""
    x, z = ground.coordinates
    dx, dz, climb = centre[0] - x, centre[2] - z, np.abs(ground.height + 1 - centre[1])
    sites: list[tuple[float, int, int, str]] = []
    for side in SIDES:
        ahead = dx * STEP[side][0] + dz * STEP[side][2]
        aside = np.abs(dx) + np.abs(dz) - ahead
        house = Frame.at((0, 0, 0), side).box(_HOUSE.grown(2, 0, 0))
        possible = (ahead >= _NEAREST_DOOR) & (3 * climb <= ahead + aside - _SQUARE_RADIUS) & ((x + z) % 2 == 0)
        possible &= _over(ground.vacant, house, np.min)
        relief = np.maximum(
            _over(ground.height, house, np.max) - ground.height, ground.height - _over(ground.height, house, np.min)
        )
        cost = ahead + 0.8 * aside + 1.5 * climb + 2 * relief + 30 * (relief > _RELIEF) + 6 * white(seed, x, z)
        sites += zip(cost[possible].tolist(), x[possible].tolist(), z[possible].tolist(), cycle([side]))
    return [Frame.at((east, centre[1], south), side) for _, east, south, side in sorted(sites)]


def _over(grid: NDArray[Any], offsets: Box, extreme: Callable[..., NDArray[Any]]) -> NDArray[Any]:
    """For each column, the least or most of a grid over a box around it. Beyond the grid's edge there are zeros."""
    padded = np.pad(grid, ((-offsets.x0, offsets.x1), (-offsets.z0, offsets.z1)))
    by_x = extreme(sliding_window_view(padded, offsets.size[0], axis=0), axis=-1)
    return extreme(sliding_window_view(by_x, offsets.size[2], axis=1), axis=-1)
