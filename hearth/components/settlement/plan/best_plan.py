"""Plans a village at several places on the land, and puts the plans in order of preference."""

from collections.abc import Iterable, Iterator
from itertools import islice

from hearth.components.settlement.plan.core_sites import village_cores
from hearth.components.settlement.plan.hamlet_sites import hamlet_cores
from hearth.components.settlement.plan.organisations import HAMLET, VillageCore
from hearth.components.settlement.plan.roads import Router
from hearth.components.settlement.plan.village_plan import VillagePlan
from hearth.components.settlement.plan.village_spec import VillageSpec
from hearth.components.survey.ground_maps import GroundMaps, SitePlanFailed
from hearth.kernel import Stream

_CORES_TRIED = 10
_HAMLETS_TRIED = 48
_PLANS_COMPARED = 3

#: Each core for which no plan could be made, with the reason.
Failures = list[tuple[VillageCore, SitePlanFailed]]


def village_plans(
    land: GroundMaps, spec: VillageSpec, organisation: str | None, stream: Stream, failures: Failures
) -> Iterator[VillagePlan]:
    """Yield ordinary plans, then cramped ones, and last hamlets. Plans that fail are added to `failures`."""
    near = next((lot.door for lot in spec.pinned.values()), None)
    taken = spec.pinned_columns(land)

    def planned(cores: Iterable[VillageCore], maps: GroundMaps, router: Router, cramped: bool) -> Iterator[VillagePlan]:
        for core in cores:
            try:
                yield VillagePlan(maps, core, spec, router=router, seed=stream.seed, cramped=cramped)
            except SitePlanFailed as failure:
                failures.append((core, failure))

    if organisation != HAMLET:
        router = Router(land, stream.seed)
        cores = village_cores(land, len(spec.outlines), stream, organisation=organisation, near=near, taken=taken)
        yield from _most_compact_first(planned(islice(cores, _CORES_TRIED), land, router, cramped=False))
        # A core that fails again is reported once, with its second reason.
        failed = [core for core, _ in failures]
        failures.clear()
        yield from _fullest_first(planned(failed, land, router, cramped=True))
    if organisation in (None, HAMLET):
        forded = land.forded()
        cores = islice(hamlet_cores(forded, near, taken, stream.seed), _HAMLETS_TRIED)
        yield from _fullest_first(planned(cores, forded, Router(forded, stream.seed), cramped=True))


def _most_compact_first(plans: Iterable[VillagePlan]) -> Iterator[VillagePlan]:
    """Yield a compact plan at once. Hold back a sprawling one until it has been compared with the next few."""
    waiting: list[VillagePlan] = []
    for plan in plans:
        waiting = sorted([*waiting, plan], key=lambda village: village.sprawl)
        if waiting[0].sprawl <= 1 or len(waiting) >= _PLANS_COMPARED:
            yield waiting.pop(0)
    yield from waiting


def _fullest_first(plans: Iterator[VillagePlan]) -> Iterator[VillagePlan]:
    """Sort a few plans at a time: by their number of buildings, then by having a road, then by compactness."""
    while few := list(islice(plans, _PLANS_COMPARED)):
        yield from sorted(few, key=lambda village: (-len(village.lots), not village.streets.exits, village.sprawl))
