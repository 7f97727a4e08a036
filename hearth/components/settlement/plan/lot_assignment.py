"""Gives each building of a village a lot, and adds lanes when the streets have no lot left."""

from collections.abc import Mapping
from contextlib import suppress

from hearth.components.settlement.plan.lots import EASY, HARD, BuildingRole, Lot, LotFinder, LotLimits
from hearth.components.settlement.plan.organisations import HAMLET, VillageCore
from hearth.components.settlement.plan.village_spec import LANDMARK, VillageSpec
from hearth.components.settlement.plan.village_streets import VillageStreets
from hearth.components.survey.ground_maps import SitePlanFailed
from hearth.environment.masks import spread

#: How many lanes may be added to find a lot for one building.
_LANES_PER_BUILDING = 2
#: On cramped land: how many lots are tried with a lane of their own, and how far from the centre they may lie.
_OWN_LANES_TRIED = 5
_FARTHEST_LOT = 64  # columns
#: A waterfront village needs this many buildings before one of them stands over the water.
_LEAST_BUILDINGS_FOR_STILTS = 4


def assign_lots(streets: VillageStreets, finder: LotFinder, cramped: bool) -> dict[str, Lot]:
    """Return the lot of each building, by name, and mark the lots as taken in `finder`.

    Pinned buildings come first. On cramped land the optional ones come last, and are left out if they do not fit.
    """
    spec, core = streets.spec, streets.core
    optional = spec.optional if cramped else ()
    lots = dict(spec.pinned)
    for name in sorted(spec.outlines, key=lambda name: (name in optional, *_turn(name, spec, core))):
        if name in lots:
            continue
        lot = _lot_on_cramped_land(name, streets, finder, lots) if cramped else _lot_on_street(name, streets, finder)
        if lot:
            lots[name] = lot
            finder.take(lot)
        elif name not in optional:
            width, _, depth = spec.outlines[name].reserve.size
            why = f"has no space left for {name}, which takes {width} x {depth}"
            raise SitePlanFailed("settlement.land", why, core.centre)
    return lots


def role_of(name: str, spec: VillageSpec, core: VillageCore) -> BuildingRole:
    """Return a building's role. On a waterfront, the smallest house prefers to stand over the water."""
    if name == LANDMARK:
        return BuildingRole.LANDMARK
    if core.organisation == "waterfront" and len(spec.outlines) >= _LEAST_BUILDINGS_FOR_STILTS:
        smallest = min(spec.outlines, key=lambda other: spec.outlines[other].reserve.volume)
        if name == smallest:
            return BuildingRole.OVER_WATER
    return BuildingRole.HOUSE


def _turn(name: str, spec: VillageSpec, core: VillageCore) -> tuple[bool, int]:
    """Return a sort key: the landmark first and then by volume or, in a hamlet, by footprint. Large comes first."""
    reserve = spec.outlines[name].reserve
    if core.organisation == HAMLET:
        return False, -reserve.layers(0).volume
    return name != LANDMARK, -reserve.volume


def _best_lot(name: str, streets: VillageStreets, finder: LotFinder, limits: LotLimits) -> Lot | None:
    role = role_of(name, streets.spec, streets.core)
    return next(iter(finder.on_streets(streets.spec.outlines[name], role, 1, limits)), None)


def _lot_on_street(name: str, streets: VillageStreets, finder: LotFinder) -> Lot | None:
    """Return the best lot on a street. If there is none, add a lane into open ground and look again."""
    for _ in range(_LANES_PER_BUILDING):
        if lot := _best_lot(name, streets, finder, EASY):
            return lot
        if not streets.lay_lane_to_open_ground(finder.taken):
            return None
    return _best_lot(name, streets, finder, EASY)


def _lot_on_cramped_land(
    name: str, streets: VillageStreets, finder: LotFinder, placed: Mapping[str, Lot]
) -> Lot | None:
    """Return a lot on a street, or else one with a lane of its own. Steep or wet ground is the last resort."""
    land = streets.land
    outline = streets.spec.outlines[name]
    role = role_of(name, streets.spec, streets.core)
    houses = streets.obstacles.copy()
    for other in placed.values():
        houses |= other.walls(land)
    for limits in (EASY, HARD):
        if best := _best_lot(name, streets, finder, limits):
            return best
        reachable = streets.reachable(spread(houses, 2)) & land.stroke([streets.core.centre], _FARTHEST_LOT)
        for lot, lane_end in finder.off_streets(outline, role, _OWN_LANES_TRIED, limits, reachable):
            with suppress(SitePlanFailed), streets.tentatively():
                laid = streets.lay_lane_between_houses(lane_end, houses | lot.walls(land))
                if laid and (best := _best_lot(name, streets, finder, limits)):
                    return best
                # Raising takes the lane back.
                raise SitePlanFailed("settlement.lane", f"finds no way for a lane to {name}", lane_end)
    return None
