"""Places the parts of a planned village: the streets, the things on the square, the houses, trees and farmland."""

from collections.abc import Mapping, Sequence
from copy import copy
from typing import NamedTuple

import numpy as np

from hearth.blocks import tables
from hearth.components.amenities.square_furniture import ShadeTree, Signpost, Stall, VillageBell, square_tree
from hearth.components.common.part_names import PartNamer
from hearth.components.plots.keep_out import KeepOut
from hearth.components.plots.plot import Plot
from hearth.components.settlement.assemble_farmland import Farmland, place_farmland
from hearth.components.settlement.plan.lot_assignment import role_of
from hearth.components.settlement.plan.lots import EASY, HARD, Lot, LotFinder
from hearth.components.settlement.plan.village_plan import VillagePlan
from hearth.components.settlement.plan.village_spec import LANDMARK
from hearth.components.survey.clearing import clear_for_building
from hearth.components.ways.bridge import Bridge
from hearth.components.ways.hedgerows import Hedgerows
from hearth.components.ways.street import Street, lay_streets, street_of
from hearth.environment.masks import spread
from hearth.geometry import Box, Frame, Region
from hearth.geometry.keys import Mask
from hearth.kernel import Build, Exhausted, Fault, Part, Refused

#: How many lots a building may try if it cannot be built on its planned one.
_LOTS_OFFERED = 12
#: In columns: streets this near to a lot get hedgerows.
_HEDGEROW_REACH = 8


class VillageAssembly(NamedTuple):
    """Everything that is needed to build a village."""

    village: VillagePlan
    buildings: Mapping[str, Part]
    name: str
    centre: Part | None
    keep_out: Sequence[Box]
    villagers: bool
    #: The blocks of all the trees that may be felled.
    trees: Region
    style: str | None


def assemble_village(build: Build, assembly: VillageAssembly) -> None:
    village = assembly.village
    network, land = village.network, village.land
    namer = PartNamer(build, assembly.buildings)
    for box in assembly.keep_out:
        namer.place("keep_out", KeepOut(box))
    used = [network.mask | network.holes, *(lot.columns(land) for lot in village.lots.values())]
    wooded = clear_for_building(namer, land, np.any(used, axis=0), assembly.trees)
    streets = lay_streets(namer, _street_stretches(village), Bridge())
    amenities = {"centre": assembly.centre, "bell": VillageBell(), "sign": Signpost(assembly.name)}
    for name, frame in village.amenities.items():
        part = Stall() if name.startswith("stall") else amenities.get(name)
        if part:
            namer.place(name, part, frame)
    taken = _place_plots(build, assembly)
    # Trees come after the houses, so that their crowns grow round them.
    if "tree" in village.amenities:
        with namer.optional():
            namer.place("tree", ShadeTree(), village.amenities["tree"])
    if village.core.green:
        _plant_tree_on_green(namer, village, square_tree(assembly.style))
    if village.spec.fields:
        farmland = Farmland(network, taken | wooded, village.outlook, village.seed)
        place_farmland(namer, farmland, len(village.lots), streets)
    _place_hedgerows(namer, village, taken)


def _street_stretches(village: VillagePlan) -> list[Street]:
    """Return one `Street` for each connected piece of the network, the one with the square first."""
    land, network = village.land, village.network
    landings = {"quay": village.jetty} if village.jetty else {}
    if crossing := village.streets.crossing:
        landings |= crossing.landings(land)
    stretches = []
    for piece in network.pieces([village.core.square, *map(land.behind, landings.values())]):
        own_landings = {name: frame for name, frame in landings.items() if piece[land.behind(frame)]}
        stretches.append(street_of(network, piece, village.lamps, own_landings))
    return stretches


def _place_plots(build: Build, assembly: VillageAssembly) -> Mask:
    """Place every building, and return the columns that are then taken.

    Each lot is checked again in its turn, since an earlier house may not have stood where it was planned.
    """
    village = assembly.village
    finder = village.new_lot_finder()
    for name in village.lots:
        try:
            finder.take(_place_plot(build, assembly, finder, name))
        except Refused as refusal:
            if name not in village.spec.optional or refusal.faults[0].rule.startswith("limits."):
                raise
    return finder.taken


def _place_plot(build: Build, assembly: VillageAssembly, finder: LotFinder, name: str) -> Lot:
    """Place a building on its planned lot or on the next best, and return the lot that it took."""
    village = assembly.village
    land, spec = village.land, village.spec
    planned = village.lots[name]
    options = [planned]
    if name not in spec.pinned:
        role = role_of(name, spec, village.core)
        search = _with_later_lots_taken(village, finder, name) if village.cramped else finder
        others = search.on_streets(spec.outlines[name], role, _LOTS_OFFERED, HARD if village.cramped else EASY)
        options = [lot for lot in dict.fromkeys([planned, *others]) if finder.is_free(lot)]
    if not options:
        at = build.site.frame.pos(land.pos(planned.door))
        raise Exhausted([Fault("settlement.land", build.id, at, f"has no space left for {name}")])
    frames = [Frame.at(land.pos(lot.door, 0), lot.facing) for lot in options]
    plot = build.place(name, Plot(assembly.buildings[name], villagers=assembly.villagers), among=frames)
    port = build.site.overview.find(f"{plot}:lot")
    x, _, z = door = port.anchors[0]
    west, north = land.corner
    return Lot((x - west, z - north), port.facing, port.frame(door).box(port.slot).moved(-west, 0, -north).layers(0))


def _with_later_lots_taken(village: VillagePlan, finder: LotFinder, name: str) -> LotFinder:
    """Return a copy of the finder that keeps off the lots of later buildings, which on cramped land have no others."""
    finder = copy(finder)
    names = list(village.lots)
    for later in names[names.index(name) + 1 :]:
        if later not in village.spec.optional:
            finder.take(village.lots[later])
    return finder


def _place_hedgerows(namer: PartNamer, village: VillagePlan, taken: Mask) -> None:
    """Line the streets with hedgerows, as far out as the houses go."""
    land, network = village.land, village.network
    x, z = np.nonzero(network.mask & spread(taken & ~land.barred, _HEDGEROW_REACH))
    streets = network.cells(network.mask, 0).bounds
    around = Box.spanning(land.pos((x.min(), z.min()), streets.y0), land.pos((x.max(), z.max()), streets.y1))
    with namer.optional():
        green = Region.from_mask(network.holes[:, None], land.pos((0, 0), 0))
        namer.place("hedgerows", Hedgerows(around.grown(4), network.cells(network.stone, 0), green))


def _plant_tree_on_green(namer: PartNamer, village: VillagePlan, tree: Part) -> None:
    """Plant a tree on the side of the green that leaves the view from the well to the landmark open."""
    land, network, core = village.land, village.network, village.core
    landmark = village.lots[LANDMARK].area.centre[::2] if LANDMARK in village.lots else core.centre
    sides = (village.outlook.place(0, side * (core.green - 3)) for side in (1, -1))
    best_x, best_z = max(sides, key=lambda at: abs(at[0] - landmark[0]) + abs(at[1] - landmark[1]))
    grass = network.holes & land.stroke([core.centre], core.green) & ~spread(network.mask, 2)
    overview = namer.site.overview
    for column_x, column_z in sorted(
        np.argwhere(grass).tolist(), key=lambda at: abs(at[0] - best_x) + abs(at[1] - best_z)
    ):
        x, y, z = land.pos((column_x, column_z))
        # The land has no port where the verge of a street was cut or banked up.
        ground, above = overview.read(Box(x, y - 1, z, x, y, z)).states.ravel()
        untouched = tables.soil()[ground] and not tables.solid()[above]
        if untouched and (hosts := list(overview.ports("ground", Box(x, y, z, x, y, z)))):
            with namer.optional():
                namer.build.attach(namer.name("tree"), tree, hosts, (x, z))
            return
