"""Turns the streets that were grown into those that are built: pruned, graded, cut into stretches and lit."""

from itertools import pairwise
from math import hypot
from typing import NamedTuple

import numpy as np

from hearth.components.settlement.plan.bridge_sites import Crossing
from hearth.components.settlement.plan.jetty_site import plan_jetty
from hearth.components.survey.ground_maps import Column, SitePlanFailed, columns_of
from hearth.components.town.plan.squares import place_amenities
from hearth.components.town.plan.street_growth import HALF_WIDTH, GrownStreet, is_on_edge
from hearth.components.town.plan.street_line import smoothed
from hearth.components.town.plan.town_plan import TownPlan
from hearth.components.ways.lamp_spacing import add_lamps
from hearth.components.ways.street import Street, street_of
from hearth.components.ways.street_grading import Network
from hearth.environment.masks import distance_to, spread
from hearth.geometry import Box, Frame
from hearth.geometry.keys import Mask
from hearth.kernel import Stream

#: In points: the empty end of a lane is built if it is no longer than this and closes a loop.
_LONGEST_SHORT_CUT = 9
#: In columns. Stretches are short because an edit near a street has only its own stretch checked again.
_STRETCH_LENGTH = 40
#: In columns: outside the inner town, a street is paved this near to a terrace, landmark, square, bridge or wall.
_PAVED_WITHIN = 9
_QUAY_HALF_WIDTH = 6.5  # columns, on the side of the water
_BUILDINGS_PER_JETTY = 60
_JETTIES_APART = 40  # columns


class TownStreets(NamedTuple):
    network: Network
    #: Their ports are `near_N` and `far_N` for the ends of bridges, and `quay_N` for jetties.
    stretches: list[Street]
    bridge_count: int
    #: The kind and frame of each thing on a square.
    amenities: list[tuple[str, Frame]]
    #: The columns at which roads leave the land.
    exits: list[Column]


def streets_of(plan: TownPlan, stream: Stream) -> TownStreets:
    """Return the streets that a plan needs. Raise `SitePlanFailed` if they cannot be graded, or none leads out."""
    land = plan.land
    streets = _pruned(plan)
    bridges = [street.bridge for street in streets if street.bridge]
    network = _network(plan, streets, bridges)
    amenities = []
    for number, square in enumerate(plan.squares):
        amenities += place_amenities(network, square, is_market=number == 0, stream=stream)
    market_rim = plan.market.centre[0] + plan.market.half[0], plan.market.centre[1]
    with network.tentatively([market_rim, *(bridge.beyond(bridge.far, 1) for bridge in bridges)]):
        network.grade()
    landings: dict[str, Frame] = {}
    for number, bridge in enumerate(bridges, 1):
        landings |= {f"{end}_{number}": frame for end, frame in bridge.landings(land).items()}
    landings |= {f"quay_{number}": frame for number, frame in enumerate(_jetties(plan, network), 1)}
    ends = [street.points[-1] for street in streets]
    exits = [end for end in ends if is_on_edge(land, end) and network.walkable[end]]
    if not exits:
        raise SitePlanFailed("settlement.road", "finds no way for a road to leave", market_rim)
    stretches = _stretches(plan, network, streets, landings)
    return TownStreets(network, stretches, bridge_count=len(bridges), amenities=amenities, exits=exits)


def _pruned(plan: TownPlan) -> list[GrownStreet]:
    """Return the streets to build, with `kept` set.

    They are the main streets that lead out, the bridges, whatever leads to a door or a square, and short cuts.
    """
    streets = plan.grower.streets
    points = np.array([at for street in streets for at in street.points], np.int64)
    owners = [(street, index) for street in streets for index in range(len(street.points))]

    def points_near(at: Column) -> list[tuple[GrownStreet, int]]:
        """Return the street and index of each point within 4 columns, or else of the nearest points."""
        distances = np.abs(points - at).max(axis=1)
        return [owners[n] for n in np.flatnonzero(distances <= max(distances.min(), 4)).tolist()]

    market = plan.market.columns(plan.land)
    needed = [lot.street for lot in plan.lots.values() if not market[lot.street]]
    needed += [square.centre for square in plan.squares[1:]]
    for street in streets:
        if street.kind == "approach":
            street.keep(len(street.points))
            needed.append(street.points[-1] if street.bridge else street.points[0])  # the end away from the bridge
        elif street.kind == "main" and is_on_edge(plan.land, street.points[-1]):
            street.keep(len(street.points))
    for at in needed:
        for street, index in points_near(at):
            street.keep(min(len(street.points), index + 3))
    for street in streets:
        if not street.joins or len(street.points) - street.kept > _LONGEST_SHORT_CUT:
            continue
        start_is_built = street.kept or (street.parent and street.parent[1] < street.parent[0].kept)
        end_is_built = any(
            other is not street and index < other.kept for other, index in points_near(street.points[-1])
        )
        if start_is_built and end_is_built:
            street.keep(len(street.points))
    for street in streets:
        if street.bridge and street.kept == 1:
            street.kept = 2  # a bridge needs some street to land on
    return [street for street in streets if street.kept > 1]


def _network(plan: TownPlan, streets: list[GrownStreet], bridges: list[Crossing]) -> Network:
    """Return the squares and streets as one surface, which is not yet graded."""
    land = plan.land
    network = Network(land)
    for bridge in bridges:
        network.holes |= bridge.deck(land)
    for square in plan.squares:
        network.pin(square.columns(land), square.y)
    for street in streets:
        network.add(smoothed(street.points[: street.kept]), HALF_WIDTH[street.kind], plan.lot_columns)
    inland_or_taken = plan.lot_columns | plan.wall_columns | (land.shore > 4)
    for street in streets:
        if street.kind == "quay":
            network.add(smoothed(street.points[: street.kept]), _QUAY_HALF_WIDTH, inland_or_taken)
    for bridge in bridges:
        for end in (bridge.near, bridge.far):
            network.pin(land.stroke([bridge.beyond(end, 1)], 1.5) & ~network.holes, bridge.y)
    built_up = _paved_aprons(plan) | plan.square_columns | network.holes | plan.wall_columns
    network.stone |= network.mask & (plan.urban | (distance_to(built_up, _PAVED_WITHIN) < _PAVED_WITHIN))
    return network


def _paved_aprons(plan: TownPlan) -> Mask:
    """Return the columns between the street and the terraces and landmarks."""
    aprons = np.zeros(plan.land.shape, np.bool_)
    for name, lot in plan.lots.items():
        if name not in plan.free_standing or name in plan.spec.landmarks:
            aprons[columns_of(lot.frame.box(lot.apron))] = True
    return aprons


def _jetties(plan: TownPlan, network: Network) -> list[Frame]:
    obstacles = plan.lot_columns | plan.wall_columns | spread(network.holes, 14)
    frames = []
    for _ in range(1 + len(plan.lots) // _BUILDINGS_PER_JETTY):
        if frame := plan_jetty(network, obstacles, plan.market.centre):
            frames.append(frame)
            obstacles |= plan.land.stroke([plan.land.behind(frame)], _JETTIES_APART)
    return frames


def _stretches(
    plan: TownPlan, network: Network, streets: list[GrownStreet], landings: dict[str, Frame]
) -> list[Street]:
    """Cut the network into stretches, each with its lamps. A column goes to the stretch whose middle is nearest."""
    middles = _stretch_middles(plan, network, streets)
    numbers = network.nearest(middles)
    no_lamps = spread(plan.wall_columns) | _lots_and_doorways(plan)
    stretches = []
    for number in range(len(middles)):
        x, z = np.nonzero(numbers == number)
        box = Box(max(0, int(x.min()) - 2), 0, max(0, int(z.min()) - 2), int(x.max()) + 2, 0, int(z.max()) + 2)
        within = columns_of(box)
        piece = numbers[within] == number
        window = network.window(box)
        window.holes = window.holes | no_lamps[within]  # a new array, since the window's own is the whole network's
        try:
            lamps = add_lamps(window, no_lamps[within], piece)
        except SitePlanFailed as failure:
            raise SitePlanFailed(failure.rule, failure.why, (failure.at[0] + box.x0, failure.at[1] + box.z0)) from None
        for lamp in lamps:
            piece[lamp] = True
        own_landings = {name: frame for name, frame in landings.items() if numbers[plan.land.behind(frame)] == number}
        stretches.append(street_of(window, piece, lamps, own_landings))
    return stretches


def _stretch_middles(plan: TownPlan, network: Network, streets: list[GrownStreet]) -> list[Column]:
    """Return each square's centre, the far end of each bridge, and points spaced out along the streets."""
    middles = [square.centre for square in plan.squares]
    for street in streets:
        for index, at in enumerate(street.points[: street.kept]):
            is_far = all(hypot(at[0] - x, at[1] - z) >= _STRETCH_LENGTH for x, z in middles)
            if network.mask[at] and at not in middles and (is_far or (street.bridge and index == 0)):
                middles.append(at)
    return middles


def _lots_and_doorways(plan: TownPlan) -> Mask:
    """Return the lots and the way from each to its street, except where two terraced houses meet and a lamp fits."""
    columns = plan.lot_columns.copy()
    for lot in plan.lots.values():
        columns[columns_of(lot.frame.box(lot.apron._replace(z1=lot.apron.z1 + 1)))] = True
    for _, lots in plan.terraces:
        for left, right in pairwise(lots.values()):
            front = max(0, right.frame.inverse().pos(left.frame.origin)[2])
            columns[columns_of(right.frame.box(Box(0, 0, front, 0, 0, front + 4)))] = False
    return columns
