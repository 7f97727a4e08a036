"""A building fitted to the ground."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass, replace
from itertools import islice
from typing import NamedTuple

import numpy as np

from hearth.components.amenities.night_lights import NightLights
from hearth.components.common.palette_lookup import PALETTE
from hearth.components.common.report_facts import MEASURES, RELIEF, TALLY
from hearth.components.common.shapes import line
from hearth.components.foundations.built_in import FOOTINGS
from hearth.components.foundations.protocol import Footing
from hearth.components.people.villagers import Residents
from hearth.components.plots.building_outline import Outline
from hearth.components.plots.door_level import LONGEST_APPROACH, DoorLevel, faces_open_water, levels_for
from hearth.components.plots.party_wall import PartyWall
from hearth.components.survey.clearing import CROWN_WIDTH, TREE_HEIGHT, Clearing, fellable, in_the_way
from hearth.components.ways.footpath import Footpath
from hearth.environment import CLEAR, FELL, Ground, survey
from hearth.geometry import Box, Pos, Region
from hearth.geometry.keys import unpack
from hearth.kernel import (
    Build,
    Claim,
    Component,
    Contract,
    Exhausted,
    Fault,
    Offer,
    Part,
    Permit,
    Port,
    Refused,
    Site,
    connected,
)

#: How far above and below its origin a plot looks for the ground at its door, and then for that under its walls.
_SEARCH, _RELIEF = 320, 14
_NEAR = 48
#: In columns before the door: the ground that is cleared whichever way the street lies.
_FORECOURT = 3
_LEVELS_TRIED = 8
#: In blocks: the relief under a house from which its ground counts as steep.
_STEEP = 4
#: A footing is acceptable if it costs no more than this many times the cheapest, and this much more.
_DEARER, _ALLOWANCE = 2.5, 120


class Siting(NamedTuple):
    outline: Outline
    level: DoorLevel
    footing: Component
    yard: Box
    #: The cell before the entrance, at its level.
    threshold: Pos
    #: The blocks of the trees and plants in its way.
    cleared: Region


@dataclass(frozen=True)
class Plot(Component):
    """Stands a building with its entrance over the origin: on a footing, with lights and a way to a street.

    Any component with ports of the kinds `base` and `entrance` will do. The level follows from the ground. Each of
    `footings` is called with the base, and the seed picks among those that suit and are not much dearer than the
    cheapest. The path goes to `street`, or to the nearest; without any, the plot is unfinished until something is
    attached to its `entrance`.
    """

    type = "plot.building"
    building: Part
    street: str | None = None
    footings: Sequence[Callable[[Region], Component]] = FOOTINGS
    #: Whether there is a villager for each bed.
    villagers: bool = False

    def __post_init__(self) -> None:
        if not (isinstance(self.footings, Sequence) and self.footings and all(map(callable, self.footings))):
            raise TypeError(f"footings is a list of one or more classes, such as [Stilts], not {self.footings!r}")

    def offer(self) -> Offer:
        return Offer(provides=("entrance", "base"))

    def negotiate(self, site: Site) -> Contract:
        house = site.preview("building", self.building)
        outline, (east, south) = self._fitted(site, house, Outline.of(site, house))
        y = _height_at_door(site, east, south)
        cleared = _to_clear(site, outline, (east, y, south), self.street or _nearest_street(site, y))
        ground = _ground_for(site, outline, (east, y, south), felling=bool(cleared))
        faults: list[Fault] = []
        tried = 0
        for level in islice(levels_for(ground, outline.base), _LEVELS_TRIED):
            priced = self._footings(site, outline.base, (east, level.y, south), bool(cleared), faults)
            tried += len(self.footings)
            if priced:
                break
        else:
            if not faults:
                if (east, south) == (0, 0) and faces_open_water(ground):
                    site.settle()  # no other plan of the house would have its door anywhere else
                why = f"finds no dry ground or street within {LONGEST_APPROACH} of its door"
                raise site.refusal("plot.approach", f"{why}, straight ahead and with nothing such as a lamp in the way")
            raise Exhausted(faults)
        cheapest = min(cost for cost, _ in priced)
        cost, footing = site.random("footing").pick(
            [each for each in priced if each[0] <= _DEARER * cheapest + _ALLOWANCE]
        )
        x, _, z = unpack(outline.base.keys)
        under = ground.height[x - ground.box.x0, z - ground.box.z0]
        reserve = outline.reserve.moved(*(threshold := (east, level.y, south)))
        reserve = reserve.layers(min(reserve.y0, int(under.min()) + 1), reserve.y1)
        relief = int(under.max() - under.min())
        tally = {
            "relief": "4 or more" if relief >= _STEEP else "under 4",
            "support": footing.type,
            "site": "wet" if ground.flooded[x - ground.box.x0, z - ground.box.z0].any() else "dry",
        }
        return Contract(
            ports=[Port.at("lot", "lot", threshold, slot=outline.reserve, capacity=0)],
            claims=[Claim("reserve", reserve)],
            obligations=[connected(port="entrance").owed_by("settlement")],
            facts=PALETTE.stating(house.fact(PALETTE))
            | RELIEF.stating(relief)
            | TALLY.stating(tally)
            | MEASURES.stating({"footings_tried": tried, "footings_possible": len(priced)}),
            permits=[Permit(CLEAR)],
            cost=cost,
            plan=Siting(outline, level, footing, reserve.layers(reserve.y0, level.y + 3), threshold, cleared),
        )

    def _fitted(self, site: Site, house: Contract, outline: Outline) -> tuple[Outline, tuple[int, int]]:
        """The outline that it takes here, and the column before its door."""
        return outline, (0, 0)

    def _footings(
        self, site: Site, base: Region, at: Pos, felling: bool, faults: list[Fault]
    ) -> list[tuple[float, Component]]:
        priced = []
        for footing in (make(base) for make in self.footings):
            unwooded = replace(footing, felling=True) if felling and isinstance(footing, Footing) else footing
            try:
                priced.append((site.preview("footing", unwooded, at).cost, footing))
            except Refused as refusal:
                faults += refusal.faults
        return priced

    def realise(self, build: Build, plan: Siting) -> None:
        (x, y, z), (east, _, south), level = plan.outline.door, plan.threshold, plan.level
        if plan.cleared:
            build.place("clearing", Clearing(plan.cleared))
        build.place("footing", plan.footing, plan.threshold)
        for name, cells in plan.outline.party_walls.items():
            build.place(name, PartyWall(cells), plan.threshold)
        building = build.place("building", self.building, (east - x, level.y - y, south - z))
        build.expose("base", f"{building}:{plan.outline.base_port}")
        entrance = f"{building}:{plan.outline.entrance_port}"
        if level.approach:
            entrance = f"{build.attach('approach', level.approach, entrance)}:foot"
        build.expose("entrance", entrance)
        self._connect(build, plan, entrance)
        build.place("lights", NightLights(plan.yard, level.y))
        if self.villagers:
            build.place("residents", Residents(plan.outline.reserve.moved(*plan.threshold)))

    def _connect(self, build: Build, plan: Siting, entrance: str) -> None:
        if street := self.street or _nearest_street(build.site, plan.level.y):
            build.attach("path", Footpath(), entrance, joins={"street": street})


def _height_at_door(site: Site, east: int, south: int) -> int:
    """The y of the ground or water there."""
    known, door = site.overview.known, Box(east, 0, south, east, 0, south)
    low = max(known.y0, min(-_SEARCH, known.y1 - 2 * _SEARCH))
    column = survey(site.overview, door.layers(low, max(low, min(known.y1, low + 2 * _SEARCH))))
    if not column.found[0, 0]:
        raise site.refusal("plot.ground", "finds no ground at its door", door.low)
    return int(column.water[0, 0])


def _to_clear(site: Site, outline: Outline, door: Pos, street: str | None) -> Region:
    """The trees and tall plants on the ground that a footing may work, and on the straight way to a street."""
    east, y, south = door
    front = (east, 0, south + _FORECOURT)
    way = [(east, 0, south), *line((east, 0, south), front)]
    if street and (anchors := _anchors_of(site, street)):
        x, _, z = unpack(anchors.keys)
        nearest = anchors[int((np.abs(x - east) + np.abs(z - south)).argmin())]
        way += line(front, (nearest[0], 0, nearest[2]))
    yard = outline.reserve.moved(east, 0, south).grown(1).layers(0)
    used = Region.of(way).swept(Box(-2, 0, -2, 2, 0, 2)) | yard
    known, heights = site.overview.known, (y - _RELIEF, y + max(TREE_HEIGHT, outline.reserve.y1))
    box = used.bounds.layers(*heights).clipped(known)
    sample = site.overview.read(box)
    if not (sample.granting(FELL) | sample.granting(CLEAR)).any():
        return Region()
    ground = survey(site.overview, box.grown(CROWN_WIDTH, up=0, down=0).clipped(known), felling=True)
    trees = Region.from_mask(fellable(ground.sample), ground.box.low)
    return in_the_way(ground, trees, used.mask(ground.box.layers(0))[:, 0])


def _anchors_of(site: Site, street: str) -> Region:
    """Of a port, or of all the streets of a component."""
    if ":" in street:
        return site.overview.find(street).anchors
    return Region.of(*(port.anchors for port in site.overview.ports("street", of=street).values()))


def _ground_for(site: Site, outline: Outline, door: Pos, felling: bool) -> Ground:
    """Surveyed about the column of the door, and indexed as if that were (0, 0)."""
    east, y, south = door
    area = outline.reserve.moved(east, 0, south)
    ahead = area._replace(z1=max(area.z1, south + LONGEST_APPROACH))
    ground = survey(site.overview, ahead.layers(y - _RELIEF, y + _RELIEF), felling)
    reserved = ground.protected & (ground.ys >= ground.height[:, None])
    if (taken := reserved[ground.columns(area)[0], :, ground.columns(area)[1]]).any():
        dx, dy, dz = np.argwhere(taken)[0].tolist()
        why = f"needs {area.size[0]} x {area.size[2]} of ground"
        raise site.blocked("claim.reserve", why, (area.x0 + dx, ground.box.y0 + dy, area.z0 + dz))
    return replace(ground, box=ground.box.moved(-east, 0, -south))


def _nearest_street(site: Site, y: int) -> str | None:
    distances = []
    for name, port in site.overview.ports("street", Box(0, y, 0, 0, y, 0).grown(_NEAR)).items():
        x, _, z = unpack(port.anchors.keys)
        distances.append((int((np.abs(x) + np.abs(z)).min()), name))
    return min(distances)[1] if distances else None
