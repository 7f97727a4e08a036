"""Places the parts of a planned town: the streets and bridges, the wall, the districts, and the farmland."""

from collections import defaultdict
from collections.abc import Mapping, Sequence
from itertools import islice
from typing import NamedTuple

from hearth.components.amenities.square_furniture import ShadeTree, Signpost, Stall, VillageBell, Well
from hearth.components.common.lot_facts import LANDMARK_SHADE, ROW_END, Allotment, Frontage
from hearth.components.common.part_names import PartNamer
from hearth.components.plots.building_outline import Outline
from hearth.components.plots.keep_out import KeepOut
from hearth.components.survey.clearing import clear_for_building
from hearth.components.town.districts import District, DistrictPart, Terrace
from hearth.components.town.outskirts import place_outskirts
from hearth.components.town.plan.built_streets import TownStreets
from hearth.components.town.plan.lots import TownLot, TownLotFinder
from hearth.components.town.plan.town_plan import TownPlan
from hearth.components.town.plan.wall_line import TOWER_SIDE
from hearth.components.town.town_plot import TownPlot
from hearth.components.ways.bridge import Bridge
from hearth.components.ways.rampart import Rampart
from hearth.components.ways.street import lay_streets
from hearth.geometry import Box, Frame, Region
from hearth.geometry.keys import Mask
from hearth.kernel import Build, Part, Stream

_WALL_HEIGHT = 8  # blocks
_FORECOURT_DEPTH = 7  # columns behind the origin of a lot
#: In columns: a district is told of the lots that lie this near to one of its own.
_NEIGHBOUR_DISTANCE = 8
_PALETTE_VARIANTS = 12
#: A building that failed on its lot tries every fifth of the best 60 places that are left.
_FALLBACK_LOTS = 60
_FALLBACK_LOT_STEP = 5


class TownAssembly(NamedTuple):
    """Everything that is needed to build a town."""

    plan: TownPlan
    streets: TownStreets
    buildings: Mapping[str, Part]
    name: str
    keep_out: Sequence[Box]
    villagers: bool
    fields: bool
    #: The blocks of all the trees that may be felled.
    trees: Region


def assemble_town(build: Build, assembly: TownAssembly) -> None:
    plan, streets = assembly.plan, assembly.streets
    namer = PartNamer(build, assembly.buildings)
    for box in assembly.keep_out:
        namer.place("keep_out", KeepOut(box))
    wooded = clear_for_building(namer, plan.land, _used_columns(assembly), assembly.trees)
    street_ports = lay_streets(namer, streets.stretches, Bridge("stone"))
    amenities = {"centre": Well(), "bell": VillageBell(), "sign": Signpost(assembly.name), "stall": Stall()}
    for kind, frame in streets.amenities:
        if kind != "tree":
            namer.place("well" if kind == "centre" else kind, amenities[kind], frame)
    for towers in plan.walls:
        namer.place("wall", Rampart([plan.land.pos(at)[::2] for at in towers], height=_WALL_HEIGHT, towers=TOWER_SIDE))
    for name, district in _districts(assembly, build.site.random("shades")).items():
        namer.place(name, district)
    _place_failed_buildings(build, assembly, wooded)
    # Trees come after the houses, so that their crowns grow round them.
    for kind, frame in streets.amenities:
        if kind == "tree":
            with namer.optional():
                namer.place("tree", ShadeTree(), frame)
    if assembly.fields:
        place_outskirts(namer, plan, streets.network, _used_columns(assembly) | wooded, street_ports)


def _used_columns(assembly: TownAssembly) -> Mask:
    network = assembly.streets.network
    return network.mask | network.holes | assembly.plan.lot_columns | assembly.plan.wall_columns


def _maps_frame(plan: TownPlan) -> Frame:
    """Return the frame that takes columns of the ground maps to the town's own coordinates."""
    return Frame(plan.land.pos((0, 0), 0))


def _districts(assembly: TownAssembly, stream: Stream) -> dict[str, District]:
    """Group the plots and terraces into districts, and draw a palette variant for each plot."""
    plan = assembly.plan
    maps_frame = _maps_frame(plan)
    paths = plan.paths
    members: dict[str, dict[str, DistrictPart]] = defaultdict(dict)
    lots: dict[str, Allotment] = {}
    for name, (district, lot) in plan.free_standing.items():
        plot = _plot(assembly, name, lot, terraced=False, paved=name in plan.spec.landmarks)
        members[district][name] = DistrictPart(plot, maps_frame.then(lot.frame))
        variant = LANDMARK_SHADE if name in plan.spec.landmarks[:1] else stream.integer(0, _PALETTE_VARIANTS - 1)
        lots[paths[name]] = Allotment(maps_frame.box(lot.area), variant)
    for number, (district, row) in enumerate(plan.terraces, 1):
        frame = next(iter(row.values())).frame
        members[district][f"terrace_{number}"] = DistrictPart(_terrace(assembly, row, frame), maps_frame.then(frame))
        variant = stream.integer(0, _PALETTE_VARIANTS - 1)
        for name, lot in row.items():
            variant += stream.integer(1, 2)
            lots[paths[name]] = Allotment(maps_frame.then(lot.frame).box(_without_party_walls(lot)), variant)
    return {name: District(parts, _lots_in_or_beside(name, lots)) for name, parts in members.items()}


def _terrace(assembly: TownAssembly, row: Mapping[str, TownLot], frame: Frame) -> Terrace:
    plots = {}
    frontages = {}
    for number, (name, lot) in enumerate(row.items()):
        plot = _plot(assembly, name, lot, terraced=True, paved=True)
        plots[name] = DistrictPart(plot, frame.inverse().then(lot.frame))
        frontages[name] = Frontage.nth(number, len(row), lot.apron.size[0], assembly.plan.spec.depth)
    return Terrace(plots, frontages)


def _without_party_walls(lot: TownLot) -> Box:
    """Return the ground of a terraced lot without the walls that it shares. At an end of the row it is wider."""
    ground = lot.ground
    if ground.x0 == 0:
        ground = ground._replace(x0=1)
    if ground.x1 < lot.apron.x1 + ROW_END:
        ground = ground._replace(x1=ground.x1 - 1)
    return ground


def _place_failed_buildings(build: Build, assembly: TownAssembly, wooded: Mask) -> None:
    """Place each building that could not be built on its lot, free-standing, on a piece of street that is left."""
    plan = assembly.plan
    network = assembly.streets.network
    site = build.site
    failed = [name for name, path in plan.paths.items() if not build.has(path, overview=True)]
    if not failed:
        return
    closed = plan.lot_columns | plan.wall_columns | network.bays | network.holes | wooded
    finder = TownLotFinder(plan.land, network.walkable, network.levels // 2, closed)
    kerbs = finder.by_cost(plan.door_cost())
    maps_frame = _maps_frame(plan)
    for name in failed:
        outline = Outline.of(site, site.sketch(f"{name}/building", assembly.buildings[name]))
        lots = list(islice(finder.free_standing(kerbs, outline, setback=1), 0, _FALLBACK_LOTS, _FALLBACK_LOT_STEP))
        if not lots:
            at = plan.land.pos(plan.lots[name].street)
            raise site.refusal("settlement.land", f"has no space left for {name}", at)
        plot = _plot(assembly, name, lots[0], terraced=False, paved=False)
        plot_id = build.place(name, plot, among=[maps_frame.then(lot.frame) for lot in lots])
        port = site.overview.find(f"{plot_id}:lot")
        frame = maps_frame.inverse().then(port.frame(port.anchors[0]))
        plan.take(finder, lots[0]._replace(frame=frame, ground=port.slot), margin=1)


def _plot(assembly: TownAssembly, name: str, lot: TownLot, terraced: bool, paved: bool) -> TownPlot:
    forecourt = Box.around([lot.apron, lot.ground._replace(z0=-_FORECOURT_DEPTH)]) if paved else None
    return TownPlot(
        assembly.buildings[name],
        villagers=assembly.villagers,
        ground=lot.widened or lot.ground,
        terraced=terraced,
        forecourt=forecourt,
    )


def _lots_in_or_beside(district: str, lots: Mapping[str, Allotment]) -> dict[str, Allotment]:
    own = [lot.ground.grown(_NEIGHBOUR_DISTANCE) for path, lot in lots.items() if path.startswith(f"{district}/")]
    around = Box.around(own)  # a quick first test
    return {
        path: lot for path, lot in lots.items() if lot.ground.overlaps(around) and any(map(lot.ground.overlaps, own))
    }
