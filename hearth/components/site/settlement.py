"""Buildings around a square, planned from the measured ground."""

from collections.abc import Mapping
from dataclasses import dataclass
from itertools import cycle, islice
from typing import Any, NamedTuple

import numpy as np
from numpy.lib.stride_tricks import sliding_window_view

from hearth.components.site.plot import Plot
from hearth.components.site.square import Square
from hearth.environment import Ground, survey
from hearth.environment.hashing import white
from hearth.environment.masks import spread
from hearth.geometry import SIDES, STEP, Box, Frame, Pos
from hearth.geometry.keys import Mask
from hearth.kernel import Build, Component, Contract, Offer, Part, Site, between, named_parts
from hearth.rules import accessible, no_dark_corners

_SQUARE_RADIUS = 4
#: Half the side of the land that is judged when the square is sited.
_OUTLOOK = 14
#: Doors lie at least this far from the middle of the square.
_NEAREST_DOOR = _SQUARE_RADIUS + 4
#: What a house of unknown size is taken to cover, behind its door.
_HOUSE = Box(-4, 0, -11, 8, 0, 0)
_ADVICE = "three houses need about 64 x 64, and six 96 x 96"
_CHOICES = 3
_SITES_OFFERED = 200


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
        taken: list[Box] = []
        for name, building in plan.buildings.items():
            free = (
                frame for frame in plan.sites if not any(frame.box(_HOUSE).layers(0).overlaps(box) for box in taken)
            )
            sites = list(islice(free, _SITES_OFFERED))
            if not sites:
                raise build.site.refusal("settlement.land", f"has no room left for {name}; {_ADVICE}")
            plot = build.place(name, Plot(building, street), among=sites)
            base = build.site.overview.find(f"{plot}:base").anchors.bounds
            taken.append(base.grown(3).layers(0))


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
        possible &= _all_over(ground.vacant, house)
        cost = ahead + 0.8 * aside + 1.5 * climb + 6 * white(seed, x, z)
        sites += zip(cost[possible].tolist(), x[possible].tolist(), z[possible].tolist(), cycle([side]))
    return [Frame.at((east, centre[1], south), side) for _, east, south, side in sorted(sites)]


def _all_over(mask: Mask, offsets: Box) -> Mask:
    """The columns from which a mask holds all over a box, which must include the origin."""
    padded = np.pad(mask, ((-offsets.x0, offsets.x1), (-offsets.z0, offsets.z1)))
    return np.asarray(sliding_window_view(padded, (offsets.size[0], offsets.size[2])).all(axis=(2, 3)))
