"""A street that a program draws."""

from dataclasses import dataclass

import numpy as np

from hearth.components.palettes import palette_fact, palette_named
from hearth.components.site.course import Course
from hearth.components.site.plan.lamps import add_lamps
from hearth.components.site.plan.land import Land, Point, Unplannable
from hearth.components.site.plan.network import Network
from hearth.components.site.street import VERGE, Street
from hearth.environment.masks import spread
from hearth.geometry import STEP, Frame
from hearth.kernel import Build, Contract, Offer, Param, Site


@dataclass(frozen=True)
class Lane(Course):
    """A graded, lit street through some columns, at whatever height the ground is. It meets the ways that it touches.

    Its ports are `way`, for paths, and the landings `start` and `end`, for a bridge or jetty.
    """

    type = "path.lane"
    width: Param[int] = 3
    paved: Param[bool] = True

    def offer(self) -> Offer:
        return Offer(provides=("street",))

    def negotiate(self, site: Site) -> Contract:
        width = site.choose("width", self.width, lambda width: 3 <= width <= 9, "it is from 3 to 9")
        ground = self._surveyed(site, width + VERGE)
        land = Land(ground, np.zeros(ground.height.shape, np.bool_))
        network, (east, south) = Network(land), land.corner
        line: list[Point] = [(x - east, z - south) for x, z in self.through]
        try:
            _lay(network, line, width, {(x - east, z - south): level for (x, z), level in ground.ways.items()})
            lamps = add_lamps(network, avoided=land.barred)
        except Unplannable as failure:
            raise site.refusal(failure.rule, failure.why, land.pos(failure.at)) from None
        network.stone |= network.mask & site.choose("paved", self.paved)
        landings = {name: at for name, end in self._ends(0).items() if (at := _landing(network, end))}
        street = network.street(network.mask, lamps, landings)
        return Contract(facts=palette_fact(palette_named(site, self.palette)), plan=street)

    def realise(self, build: Build, plan: Street) -> None:
        street = build.place("street", plan)
        for port in ("way", *plan.landings):
            build.expose(port, f"{street}:{port}")


def _lay(network: Network, line: list[Point], width: int, ways: dict[tuple[int, int], int]) -> None:
    land = network.land
    if not (open_ground := np.argwhere(land.stroke(line, 0.7) & land.dry)).size:
        raise Unplannable("street.ground", "finds no dry, open ground", (int(line[0][0]), int(line[0][1])))
    with network.tentatively([tuple(open_ground[0])]):
        network.add(line, width / 2 + 0.1)
        for column, level in ways.items():
            meeting = spread(land.rectangle(*column, *column)) & network.mask
            network.pinned |= meeting
            network.levels[meeting] = level
    network.grade()


def _landing(network: Network, end: Frame) -> Frame | None:
    """The first cell past the paving, unless that is the edge of the land."""
    land, (dx, _, dz) = network.land, STEP[end.facing]
    x, z = last = end.origin[0] - land.corner[0], end.origin[2] - land.corner[1]
    while 0 <= x < land.shape[0] and 0 <= z < land.shape[1]:
        if not network.mask[x, z]:
            return Frame.at(land.pos((x, z), int(network.levels[last]) // 2), end.facing) if last != (x, z) else None
        last, x, z = (x, z), x + dx, z + dz
    return None
