"""A street along a line that a program gives."""

from dataclasses import dataclass
from typing import NamedTuple

import numpy as np

from hearth.components.amenities.lamp_post import street_lamp
from hearth.components.common.palette_lookup import PALETTE, palette_named
from hearth.components.survey.clearing import CROWN_WIDTH, Clearing, closed_columns_and_trees, in_the_way
from hearth.components.survey.ground_maps import Column, GroundMaps, Point, SitePlanFailed
from hearth.components.ways.lamp_spacing import add_lamps
from hearth.components.ways.polyline import Course
from hearth.components.ways.street import VERGE, Street, street_of
from hearth.components.ways.street_grading import Network
from hearth.environment.masks import spread
from hearth.geometry import STEP, Frame, Region
from hearth.kernel import Build, Contract, Offer, Param, Site

#: In columns from the paving: trees that reach so near are felled.
_CLEARED = 1


class _LanePlan(NamedTuple):
    cleared: Region
    streets: list[Street]


@dataclass(frozen=True, kw_only=True)
class Lane(Course):
    """A graded, lit street through some columns, at whatever height the ground is. It meets the ways that it touches.

    It fells the trees in its way. Its ports are `way`, for paths, and the landings `start` and `end`, for a bridge
    or jetty. Beyond a crossing it goes on as `way_2`, and so on.

    Place it with no position, on dry land. `through` lists columns `(x, z)`, and makes a ring if the last is the first.
    `width` is 3, 5, 7 or 9. It lies within 5 blocks of the ground. `palette` is a name or a `Palette`, and slate by
    default.
    """

    type = "path.lane"
    width: Param[int] = 3
    paved: Param[bool] = True

    def offer(self) -> Offer:
        return Offer(provides=("street",))

    def negotiate(self, site: Site) -> Contract:
        width = site.choose("width", self.width, (3, 5, 7, 9).__contains__, "it is 3, 5, 7 or 9")
        ground = self._surveyed(site, margin=width + VERGE + CROWN_WIDTH, felling=True)
        closed, trees = closed_columns_and_trees(ground, ())
        land = GroundMaps(ground, closed, street_lamp(site).light)
        network = Network(land)
        east, south = land.corner
        line: list[Point] = [(x - east, z - south) for x, z in self.through]
        ways = {(x - east, z - south): level for (x, z), level in ground.ways.items()}
        try:
            starts = _lay(network, line, width, ways)
            lamps = add_lamps(network, avoided=land.barred)
        except SitePlanFailed as failure:
            raise site.refusal(failure.rule, failure.why, land.pos(failure.at)) from None
        network.stone |= network.mask & site.choose("paved", self.paved)
        landings = {name: at for name, end in self._ends(0).items() if (at := _landing(network, end))}
        streets = [
            street_of(network, piece, lamps, {name: at for name, at in landings.items() if piece[land.behind(at)]})
            for piece in network.pieces(starts)
        ]
        cleared = in_the_way(ground, trees, spread(network.mask, _CLEARED))
        return Contract(facts=PALETTE.stating(palette_named(site, self.palette)), plan=_LanePlan(cleared, streets))

    def realise(self, build: Build, plan: _LanePlan) -> None:
        if plan.cleared:
            build.place("clearing", Clearing(plan.cleared))
        for number, street in enumerate(plan.streets, 1):
            suffix = f"_{number}" if number > 1 else ""
            placed = build.place(f"street{suffix}", street)
            build.expose(f"way{suffix}", f"{placed}:way")
            for landing in street.landings:
                build.expose(landing, f"{placed}:{landing}")


def _lay(network: Network, line: list[Point], width: int, ways: dict[Column, int]) -> list[Column]:
    """Add the lane to a network and grade it.

    Returns columns from which all of it can be reached: its first, and those at which it meets other ways.
    """
    land = network.land
    open_ground = np.argwhere(land.stroke(line, 0.7) & land.dry)
    if not open_ground.size:
        raise SitePlanFailed("street.ground", "finds no dry, open ground", (int(line[0][0]), int(line[0][1])))
    starts: list[Column] = [tuple(open_ground[0].tolist())]
    with network.tentatively(starts):
        network.add(line, width / 2 + 0.1)
        for column, level in ways.items():
            meeting = spread(land.rectangle(*column, *column)) & network.mask
            network.pinned |= meeting
            network.levels[meeting] = level
        starts += [(x, z) for x, z in np.argwhere(network.pinned).tolist()]
    network.grade()
    return starts


def _landing(network: Network, end: Frame) -> Frame | None:
    """The first cell past the paving, unless that is the edge of the land."""
    land = network.land
    dx, _, dz = STEP[end.facing]
    x = end.origin[0] - land.corner[0]
    z = end.origin[2] - land.corner[1]
    last = x, z
    while 0 <= x < land.shape[0] and 0 <= z < land.shape[1]:
        if not network.mask[x, z]:
            return Frame.at(land.pos((x, z), int(network.levels[last]) // 2), end.facing) if last != (x, z) else None
        last = x, z
        x, z = x + dx, z + dz
    return None
