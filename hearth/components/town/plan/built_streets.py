"""From the ways that were grown to the streets that are built: pruned, graded, cut into stretches and lit."""

from itertools import pairwise
from math import hypot
from typing import NamedTuple

import numpy as np

from hearth.components.settlement.plan.bridge_sites import plan_jetty
from hearth.components.survey.ground_maps import Column, SitePlanFailed, columns_of
from hearth.components.town.plan.squares import furnish
from hearth.components.town.plan.street_growth import HALF_WIDTH, Way, at_the_edge
from hearth.components.town.plan.street_line import smoothed
from hearth.components.town.plan.town_plan import TownPlan
from hearth.components.ways.lamp_spacing import add_lamps
from hearth.components.ways.street import Street, street_of
from hearth.components.ways.street_grading import Network
from hearth.environment.masks import distance_to, spread
from hearth.geometry import Box, Frame
from hearth.geometry.keys import Mask
from hearth.kernel import Stream

#: An empty end of a lane is built if it closes a loop within so many points.
_SHORT_CUT = 9
#: A change near a street has only that stretch checked again, so stretches are short.
_STRETCH = 40
_PAVED_NEAR, _QUAY = 9, 6.5


class Streets(NamedTuple):
    network: Network
    stretches: list[Street]
    #: How many there are. Their landings are `near_N` and `far_N`, and those of jetties `quay_N`.
    bridges: int
    amenities: list[tuple[str, Frame]]
    exits: list[Column]


def streets_of(layout: TownPlan, stream: Stream) -> Streets:
    land, network, ways = layout.land, Network(layout.land), _pruned(layout)
    crossings, landings = [way.bridge for way in ways if way.bridge], dict[str, Frame]()
    fronts = _fronts(layout)
    for crossing in crossings:
        network.holes |= crossing.deck(land)
    for square in layout.squares:
        network.pin(square.columns(land), square.y)
    for way in ways:
        network.add(smoothed(way.points[: way.kept]), HALF_WIDTH[way.kind], layout.built)
    for way in (way for way in ways if way.kind == "quay"):
        network.add(smoothed(way.points[: way.kept]), _QUAY, layout.built | layout.walled | (land.shore > 4))
    for number, crossing in enumerate(crossings, 1):
        for end in (crossing.near, crossing.far):
            network.pin(land.stroke([crossing.beyond(end, 1)], 1.5) & ~network.holes, crossing.y)
        landings |= {f"{name}_{number}": frame for name, frame in crossing.landings(land).items()}
    network.stone |= network.mask & (
        distance_to(fronts | layout.paved | network.holes | layout.walled, _PAVED_NEAR) < _PAVED_NEAR
    )
    network.stone |= network.mask & layout.urban
    amenities = [each for n, square in enumerate(layout.squares) for each in furnish(network, square, n == 0, stream)]
    rim = layout.squares[0].centre[0] + layout.squares[0].half[0], layout.squares[0].centre[1]
    with network.tentatively([rim, *(crossing.beyond(crossing.far, 1) for crossing in crossings)]):
        network.grade()
    jetties = _jetties(layout, network)
    landings |= {f"quay_{number}": frame for number, frame in enumerate(jetties, 1)}
    exits = [way.points[-1] for way in ways if at_the_edge(land, way.points[-1]) and network.walkable[way.points[-1]]]
    if not exits:
        raise SitePlanFailed("settlement.road", "finds no way for a road to leave", rim)
    return Streets(network, _stretches(layout, network, ways, landings), len(crossings), amenities, exits)


def _pruned(layout: TownPlan) -> list[Way]:
    """Main streets that lead away, whatever leads to a door or a square, and short cuts between those."""
    ways, paved = layout.growth.ways, layout.squares[0].columns(layout.land)
    points = np.array([at for way in ways for at in way.points], np.int64)
    places = [(way, number) for way in ways for number in range(len(way.points))]

    def nearest(at: Column) -> list[tuple[Way, int]]:
        distances = np.abs(points - at).max(axis=1)
        return [places[n] for n in np.flatnonzero(distances <= max(distances.min(), 4)).tolist()]

    needed = [lot.street for lot in layout.lots.values() if not paved[lot.street]]
    needed += [square.centre for square in layout.squares[1:]]
    for way in ways:
        if way.kind == "approach" or (way.kind == "main" and at_the_edge(layout.land, way.points[-1])):
            way.keep(len(way.points))
            needed += [way.points[-1 if way.bridge else 0]] * (way.kind == "approach")
    for at in needed:
        for way, number in nearest(at):
            way.keep(min(len(way.points), number + 3))
    for way in ways:
        built_there = any(other is not way and number < other.kept for other, number in nearest(way.points[-1]))
        from_a_street = way.kept or (way.parent and way.parent[1] < way.parent[0].kept)
        if way.joins and built_there and from_a_street and len(way.points) - way.kept <= _SHORT_CUT:
            way.keep(len(way.points))
    for way in (way for way in ways if way.bridge and way.kept):
        way.kept = max(2, way.kept)
    return [way for way in ways if way.kept > 1]


def _fronts(layout: TownPlan) -> Mask:
    """The ground before the terraces and landmarks."""
    fronts = np.zeros(layout.land.shape, np.bool_)
    for name, lot in layout.lots.items():
        if name not in layout.apart or name in layout.wishes.landmarks:
            box = lot.frame.box(lot.apron)
            fronts[columns_of(box)] = True
    return fronts


def _jetties(layout: TownPlan, network: Network) -> list[Frame]:
    obstacles, frames = layout.built | layout.walled | spread(network.holes, 14), []
    for _ in range(1 + len(layout.lots) // 60):
        if frame := plan_jetty(network, obstacles, layout.squares[0].centre):
            frames.append(frame)
            obstacles = obstacles | layout.land.stroke([layout.land.behind(frame)], 40)
    return frames


def _stretches(layout: TownPlan, network: Network, ways: list[Way], landings: dict[str, Frame]) -> list[Street]:
    land, seeds = network.land, [square.centre for square in layout.squares]
    for way in ways:
        for number, at in enumerate(way.points[: way.kept]):
            alone = all(hypot(at[0] - x, at[1] - z) >= _STRETCH for x, z in seeds)
            if network.mask[at] and at not in seeds and (alone or (way.bridge and number == 0)):
                seeds.append(at)
    numbers, streets = network.nearest(seeds), []
    closed = spread(layout.walled) | _before_doors(layout)
    for number in range(len(seeds)):
        x, z = np.nonzero(numbers == number)
        box = Box(max(0, int(x.min()) - 2), 0, max(0, int(z.min()) - 2), int(x.max()) + 2, 0, int(z.max()) + 2)
        within, part = columns_of(box), network.window(box)
        piece, part.holes = numbers[within] == number, part.holes | closed[within]
        try:
            lamps = add_lamps(part, closed[within], piece)
        except SitePlanFailed as failure:
            raise SitePlanFailed(failure.rule, failure.why, (failure.at[0] + box.x0, failure.at[1] + box.z0)) from None
        for lamp in lamps:
            piece[lamp] = True
        own = {name: frame for name, frame in landings.items() if numbers[land.behind(frame)] == number}
        streets.append(street_of(part, piece, lamps, own))
    return streets


def _before_doors(layout: TownPlan) -> Mask:
    """The lots, and the way from each to the street. A lamp may stand where two houses of a terrace meet."""
    closed = layout.built.copy()
    for lot in layout.lots.values():
        box = lot.frame.box(lot.apron._replace(z1=lot.apron.z1 + 1))
        closed[columns_of(box)] = True
    for _, lots in layout.terraces:
        for left, right in pairwise(lots.values()):
            front = max(0, right.frame.inverse().pos(left.frame.origin)[2])
            box = right.frame.box(Box(0, 0, front, 0, 0, front + 4))
            closed[columns_of(box)] = False
    return closed
