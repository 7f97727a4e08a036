"""Plans a town at several places on the land, and puts the plans in order of preference."""

from collections.abc import Iterator
from itertools import islice
from math import isqrt

from hearth.components.survey.ground_maps import GroundMaps, SitePlanFailed
from hearth.components.town.plan.built_streets import TownStreets, streets_of
from hearth.components.town.plan.squares import market_sites
from hearth.components.town.plan.town_plan import TownPlan
from hearth.components.town.plan.town_spec import TownSpec
from hearth.kernel import Stream

_SITES_TRIED = 8
#: Plans are compared until they hold this many houses between them, since chance evens out in a large town.
_HOUSES_COMPARED = 150
_MOST_PLANS_COMPARED = 5
_QUAYSIDE_MARKET_FROM_WATER = 6  # columns


def town_plans(
    land: GroundMaps, spec: TownSpec, stream: Stream, failures: list[SitePlanFailed]
) -> Iterator[tuple[TownPlan, TownStreets]]:
    """Yield plans with their streets, the most compact of each few first. Plans that fail are added to `failures`."""
    half_length = min(17, 9 + isqrt(len(spec.terraced)))
    half_width = half_length * 3 // 4
    half = stream.pick([(half_length, half_width), (half_width, half_length)])
    # The market lies on the quay, or behind the quay and one row of houses.
    from_water = stream.weighted({_QUAYSIDE_MARKET_FROM_WATER: 1, spec.depth + 11: 2})
    sites = islice(market_sites(land, half, int(spec.inner_radius), from_water, stream.seed), _SITES_TRIED)
    compared = max(1, min(_MOST_PLANS_COMPARED, _HOUSES_COMPARED // max(1, len(spec.terraced))))
    while markets := list(islice(sites, compared)):
        plans = []
        for market in markets:
            try:
                plans.append(TownPlan(land, market, spec, stream))
            except SitePlanFailed as failure:
                failures.append(failure)
        for plan in sorted(plans, key=lambda plan: plan.sprawl):
            try:
                yield plan, streets_of(plan, stream)
            except SitePlanFailed as failure:
                failures.append(failure)
