"""Putting up a planned town: streets and bridges, the wall, the districts, and the country round it."""

from collections.abc import Mapping, Sequence
from itertools import islice
from typing import NamedTuple

from hearth.components.amenities.square_furniture import ShadeTree, Signpost, Stall, VillageBell, Well
from hearth.components.common.lot_facts import ROW_END, SHOWIEST, Allotment, Frontage
from hearth.components.common.part_names import PartNamer
from hearth.components.plots.building_outline import Outline
from hearth.components.plots.keep_out import KeepOut
from hearth.components.survey.clearing import clear
from hearth.components.town.districts import District, DistrictPart, Terrace
from hearth.components.town.outskirts import farm
from hearth.components.town.plan.built_streets import Streets
from hearth.components.town.plan.lots import Frontages, TownLot
from hearth.components.town.plan.town_plan import TownPlan
from hearth.components.town.plan.wall_line import TOWER
from hearth.components.town.town_plot import Burgage
from hearth.components.ways.bridge import Bridge
from hearth.components.ways.rampart import Rampart
from hearth.components.ways.street import lay_streets
from hearth.geometry import Box, Frame, Region
from hearth.geometry.keys import Mask
from hearth.kernel import Build, Part, Stream

_WALL_HEIGHT, _FORECOURT, _NEIGHBOURLY = 8, 7, 8
_SHADES = 12
#: Of so many places along the streets, every so many is tried.
_SPARE_LOTS, _SPARES_APART = 60, 5


class TownOrder(NamedTuple):
    layout: TownPlan
    streets: Streets
    buildings: Mapping[str, Part]
    name: str
    keep_out: Sequence[Box]
    villagers: bool
    fields: bool
    #: The blocks of all that could be felled.
    trees: Region


def raise_town(build: Build, charter: TownOrder) -> None:
    crew, layout, network = PartNamer(build, charter.buildings), charter.layout, charter.streets.network
    for box in charter.keep_out:
        crew.place("keep_out", KeepOut(box))
    wooded = clear(crew, layout.land, network.mask | network.holes | layout.built | layout.walled, charter.trees)
    ways = lay_streets(crew, charter.streets.stretches, Bridge("stone"))
    standing = {"centre": Well(), "bell": VillageBell(), "sign": Signpost(charter.name), "stall": Stall()}
    for name, frame in charter.streets.amenities:
        if name in standing:
            crew.place("well" if name == "centre" else name, standing[name], frame)
    for towers in layout.walls:
        crew.place("wall", Rampart([layout.land.pos(at)[::2] for at in towers], height=_WALL_HEIGHT, towers=TOWER))
    for name, district in _districts(charter, build.site.random("shades")).items():
        crew.place(name, district)
    _rehouse(crew, charter, wooded)
    # Trees come after the houses, to which they give way.
    for frame in (frame for name, frame in charter.streets.amenities if name == "tree"):
        with crew.optional():
            crew.place("tree", ShadeTree(), frame)
    if charter.fields:
        farm(crew, layout, network, network.mask | network.holes | layout.built | layout.walled | wooded, ways)


def _districts(charter: TownOrder, stream: Stream) -> dict[str, District]:
    layout, on_land = charter.layout, Frame(charter.layout.land.pos((0, 0), 0))
    paths, members = layout.paths, dict[str, dict[str, DistrictPart]]()
    lots: dict[str, Allotment] = {}
    for name, (district, lot) in layout.apart.items():
        landmark = name in layout.wishes.landmarks
        plot = _plot(charter, name, lot, terraced=False, paved=landmark)
        members.setdefault(district, {})[name] = DistrictPart(plot, on_land.then(lot.frame))
        lots[paths[name]] = Allotment(
            on_land.box(lot.area),
            SHOWIEST if name in layout.wishes.landmarks[:1] else stream.integer(0, _SHADES - 1),
        )
    for number, (district, row) in enumerate(layout.terraces, 1):
        first, shade = next(iter(row.values())).frame, stream.integer(0, _SHADES - 1)
        plots, frontages = {}, {}
        for place, (name, lot) in enumerate(row.items()):
            plots[name] = DistrictPart(
                _plot(charter, name, lot, terraced=True, paved=True), first.inverse().then(lot.frame)
            )
            frontages[name] = Frontage.nth(place, len(row), lot.apron.size[0], layout.wishes.depth)
            shade += stream.integer(1, 2)
            ground = lot.ground._replace(
                x0=lot.ground.x0 or 1, x1=lot.ground.x1 - (lot.ground.x1 < lot.apron.x1 + ROW_END)
            )
            lots[paths[name]] = Allotment(on_land.then(lot.frame).box(ground), shade)
        members.setdefault(district, {})[f"terrace_{number}"] = DistrictPart(
            Terrace(plots, frontages), on_land.then(first)
        )
    return {name: District(own, _in_or_beside(name, lots)) for name, own in members.items()}


def _rehouse(crew: PartNamer, charter: TownOrder, wooded: Mask) -> None:
    """Stand each building that failed on its lot by itself, on what frontage is left."""
    layout, network, site = charter.layout, charter.streets.network, crew.site
    if not (homeless := [name for name, path in layout.paths.items() if not crew.build.has(path, overview=True)]):
        return
    closed = layout.built | layout.walled | network.bays | network.holes | wooded
    frontages = Frontages(layout.land, network.walkable, network.levels // 2, closed)
    kerbs, on_land = frontages.by_cost(layout.cost()), Frame(layout.land.pos((0, 0), 0))
    for name in homeless:
        outline = Outline.of(site, site.sketch(f"{name}/building", charter.buildings[name]))
        if not (
            lots := list(islice(frontages.free_standing(kerbs, outline, setback=1), 0, _SPARE_LOTS, _SPARES_APART))
        ):
            raise site.refusal(
                "settlement.land", f"has no room left for {name}", layout.land.pos(layout.lots[name].street)
            )
        plot = _plot(charter, name, lots[0], terraced=False, paved=False)
        placed = crew.build.place(name, plot, among=[on_land.then(lot.frame) for lot in lots])
        stood = site.overview.find(f"{placed}:lot")
        frame = on_land.inverse().then(stood.frame(stood.anchors[0]))
        layout.take(frontages, lots[0]._replace(frame=frame, ground=stood.slot), margin=1)


def _plot(charter: TownOrder, name: str, lot: TownLot, terraced: bool, paved: bool) -> Burgage:
    forecourt = Box.around([lot.apron, lot.ground._replace(z0=-_FORECOURT)]) if paved else None
    building = charter.buildings[name]
    return Burgage(
        building, villagers=charter.villagers, ground=lot.grounds or lot.ground, terraced=terraced, forecourt=forecourt
    )


def _in_or_beside(district: str, lots: Mapping[str, Allotment]) -> dict[str, Allotment]:
    own = [box.grown(_NEIGHBOURLY) for path, (box, _) in lots.items() if path.startswith(f"{district}/")]
    around = Box.around(own)
    return {
        path: lot for path, lot in lots.items() if lot.ground.overlaps(around) and any(map(lot.ground.overlaps, own))
    }
