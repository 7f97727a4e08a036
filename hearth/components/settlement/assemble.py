"""Putting up a planned settlement: streets first, then what stands on them, the houses, and the fields."""

from collections.abc import Mapping, Sequence
from copy import copy
from typing import NamedTuple

import numpy as np

from hearth.blocks import tables
from hearth.components.amenities.square_furniture import ShadeTree, Signpost, Stall, VillageBell, square_tree
from hearth.components.common.part_names import PartNamer
from hearth.components.plots.keep_out import KeepOut
from hearth.components.plots.plot import Plot
from hearth.components.settlement.assemble_farmland import Farmland, cultivate
from hearth.components.settlement.plan.lots import EASY, HARD, Lot, Lots
from hearth.components.settlement.plan.village_plan import LANDMARK, Village
from hearth.components.survey.clearing import clear
from hearth.components.ways.bridge import Bridge
from hearth.components.ways.hedgerows import Hedgerows
from hearth.components.ways.street import Street, lay_streets, street_of
from hearth.environment.masks import spread
from hearth.geometry import Box, Frame, Region
from hearth.geometry.keys import Mask
from hearth.kernel import Build, Exhausted, Fault, Part, Refused

_LOTS_OFFERED = 12


class VillageOrder(NamedTuple):
    village: Village
    buildings: Mapping[str, Part]
    name: str
    centre: Part | None
    keep_out: Sequence[Box]
    villagers: bool
    #: The blocks of all that could be felled.
    trees: Region
    style: str | None


def found(build: Build, charter: VillageOrder) -> None:
    crew = PartNamer(build, charter.buildings)
    for box in charter.keep_out:
        crew.place("keep_out", KeepOut(box))
    network = charter.village.network
    used = [network.mask | network.holes, *(lot.columns(network.land) for lot in charter.village.lots.values())]
    wooded = clear(crew, network.land, np.any(used, axis=0), charter.trees)
    streets = lay_streets(crew, _stretches(charter.village), Bridge())
    village, standing = charter.village, {"centre": charter.centre, "bell": VillageBell()}
    standing["sign"] = Signpost(charter.name)
    for name, frame in village.amenities.items():
        if name != "tree" and (part := standing.get(name, Stall())):
            crew.place(name, part, frame)
    lots = _plots(build, charter)
    # Trees come after the houses, to which they give way.
    if "tree" in village.amenities:
        with crew.optional():
            crew.place("tree", ShadeTree(), village.amenities["tree"])
    if village.heart.green:
        _green_tree(crew, village, square_tree(charter.style))
    if village.wishes.fields:
        cultivate(
            crew, Farmland(network, lots.taken | wooded, village.outlook, village.seed), len(village.lots), streets
        )
    _hedgerows(crew, village, lots.taken)


def _stretches(village: Village) -> list[Street]:
    """The one with the square comes first."""
    land, network, crossing = village.land, village.network, village.crossing
    landings = {"quay": village.jetty} if village.jetty else {}
    if crossing:
        landings |= crossing.landings(land)
    return [
        street_of(network, piece, village.lamps, {name: at for name, at in landings.items() if piece[land.behind(at)]})
        for piece in network.pieces([village.heart.square, *map(land.behind, landings.values())])
    ]


def _plots(build: Build, charter: VillageOrder) -> Lots:
    """Each lot is looked at again in its turn, since a house before it may not have stood where it was planned."""
    village, lots = charter.village, charter.village.fresh_lots()
    for name in village.lots:
        try:
            lots.take(_plot(build, charter, lots, name))
        except Refused as refusal:
            if name not in village.wishes.spare or refusal.faults[0].rule.startswith("limits."):
                raise
    return lots


def _plot(build: Build, charter: VillageOrder, lots: Lots, name: str) -> Lot:
    """Place a building on its planned lot or on the next best, and give the lot that it took."""
    village, land = charter.village, charter.village.land
    planned, terms = village.lots[name], HARD if village.cramped else EASY
    options = [planned]
    if name not in village.wishes.pinned:
        others = _sparing_later(village, lots, name).ranked(
            village.wishes.outlines[name], village.role_of(name), _LOTS_OFFERED, terms
        )
        options = [lot for lot in dict.fromkeys([planned, *others]) if lots.is_free(lot)]
    if not options:
        at = build.site.frame.pos(land.pos(planned.door))
        raise Exhausted([Fault("settlement.land", build.id, at, f"has no room left for {name}")])
    frames = [Frame.at(land.pos(lot.door, 0), lot.facing) for lot in options]
    plot = build.place(name, Plot(charter.buildings[name], villagers=charter.villagers), among=frames)
    stood = build.site.overview.find(f"{plot}:lot")
    (west, _, north, east, _, south), (dx, dz) = stood.frame(stood.anchors[0]).box(stood.slot), land.corner
    x, _, z = stood.anchors[0]
    return Lot((x - dx, z - dz), stood.facing, Box(west - dx, 0, north - dz, east - dx, 0, south - dz))


def _sparing_later(village: Village, lots: Lots, name: str) -> Lots:
    """On cramped land a building that moves must keep off the lots of those still to come, which have no others."""
    sparing, names = copy(lots), list(village.lots)
    for later in names[names.index(name) + 1 :] if village.cramped else ():
        if later not in village.wishes.spare:
            sparing.take(village.lots[later])
    return sparing


def _hedgerows(crew: PartNamer, village: Village, taken: Mask) -> None:
    """As far out as the houses go."""
    land, network = village.land, village.network
    x, z = np.nonzero(network.mask & spread(taken & ~land.barred, 8))
    streets = network.cells(network.mask, 0).bounds
    around = Box.spanning(land.pos((x.min(), z.min()), streets.y0), land.pos((x.max(), z.max()), streets.y1))
    with crew.optional():
        green = Region.from_mask(network.holes[:, None], land.pos((0, 0), 0))
        crew.place("hedgerows", Hedgerows(around.grown(4), network.cells(network.stone, 0), green))


def _green_tree(crew: PartNamer, village: Village, tree: Part) -> None:
    # It stands to the side that leaves the view from the well to a landmark open.
    landmark = village.lots[LANDMARK].area.centre[::2] if LANDMARK in village.lots else village.heart.centre
    sides = (village.outlook.place(0, side * (village.heart.green - 3)) for side in (1, -1))
    east, south = max(sides, key=lambda at: abs(at[0] - landmark[0]) + abs(at[1] - landmark[1]))
    land, network, sight = village.land, village.network, crew.site.overview
    grass = network.holes & land.stroke([village.heart.centre], village.heart.green) & ~spread(network.mask, 2)
    for a, b in sorted(np.argwhere(grass).tolist(), key=lambda at: abs(at[0] - east) + abs(at[1] - south)):
        x, y, z = land.pos((a, b))
        # Where the verge of a street was cut or banked, the land offers no place.
        ground, above = sight.read(Box(x, y - 1, z, x, y, z)).states.ravel()
        untouched = tables.soil()[ground] and not tables.solid()[above]
        if untouched and (hosts := list(sight.ports("ground", Box(x, y, z, x, y, z)))):
            with crew.optional():
                crew.build.attach(crew.name("tree"), tree, hosts, (x, z))
            return
