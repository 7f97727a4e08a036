"""Choosing among the plans that a piece of land allows a town."""

from collections.abc import Iterator
from itertools import islice
from math import isqrt

from hearth.components.survey.ground_maps import GroundMaps, SitePlanFailed
from hearth.components.town.plan.built_streets import Streets, streets_of
from hearth.components.town.plan.squares import market_sites
from hearth.components.town.plan.town_plan import TownPlan
from hearth.components.town.plan.wishes import TownWishes
from hearth.kernel import Stream

_SITES_TRIED = 8
#: Plans are compared until they hold this many houses between them, since chance evens out in a large one.
_HOUSES_COMPARED, _MOST_COMPARED = 150, 5
#: How far a market on the quay lies from the water.
_ON_THE_QUAY = 6


def towns(
    land: GroundMaps, wishes: TownWishes, stream: Stream, failures: list[SitePlanFailed]
) -> Iterator[tuple[TownPlan, Streets]]:
    """The plans that hold: of each few, the closest built first."""
    long = min(17, 9 + isqrt(len(wishes.terraced)))
    half = stream.pick([(long, long * 3 // 4), (long * 3 // 4, long)])
    inland = stream.weighted({_ON_THE_QUAY: 1, wishes.depth + 11: 2})
    sites = islice(market_sites(land, half, int(wishes.core), inland, stream.seed), _SITES_TRIED)
    compared = max(1, min(_MOST_COMPARED, _HOUSES_COMPARED // max(1, len(wishes.terraced))))
    while markets := list(islice(sites, compared)):
        layouts = []
        for market in markets:
            try:
                layouts.append(TownPlan(land, market, wishes, stream))
            except SitePlanFailed as failure:
                failures.append(failure)
        for layout in sorted(layouts, key=lambda layout: layout.sprawl):
            try:
                yield layout, streets_of(layout, stream)
            except SitePlanFailed as failure:
                failures.append(failure)
