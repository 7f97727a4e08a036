"""Choosing among the plans that a piece of land allows."""

from collections.abc import Iterable, Iterator
from itertools import islice

from hearth.components.settlement.plan.hamlet_sites import hamlets
from hearth.components.settlement.plan.organisations import HAMLET, Heart, hearts
from hearth.components.settlement.plan.roads import Router
from hearth.components.settlement.plan.village_plan import Village, VillageWishes
from hearth.components.survey.ground_maps import GroundMaps, SitePlanFailed
from hearth.kernel import Stream

_PLANS_TRIED = 10
_HAMLETS_TRIED = 48
_PLANS_COMPARED = 3

Failures = list[tuple[Heart, SitePlanFailed]]


def villages(
    land: GroundMaps, wishes: VillageWishes, organisation: str | None, stream: Stream, failures: Failures
) -> Iterator[Village]:
    """The plans that hold: first those that come easily, then those that make do, and last the hamlets."""
    near, taken = next((lot.door for lot in wishes.pinned.values()), None), wishes.taken(land)
    if organisation != HAMLET:
        router = Router(land, stream.seed)
        drawn = islice(hearts(land, len(wishes.outlines), organisation, near, taken, stream), _PLANS_TRIED)
        yield from _closest_first(_holding(drawn, land, wishes, router, stream.seed, False, failures))
        # What fails again is reported once, by its last cause.
        hard = [heart for heart, _ in failures]
        failures.clear()
        yield from _fullest_first(_holding(hard, land, wishes, router, stream.seed, True, failures))
    if organisation in (None, HAMLET):
        forded = land.forded()
        places = islice(hamlets(forded, near, taken, stream.seed), _HAMLETS_TRIED)
        router = Router(forded, stream.seed)
        yield from _fullest_first(_holding(places, forded, wishes, router, stream.seed, True, failures))


def _holding(
    places: Iterable[Heart],
    land: GroundMaps,
    wishes: VillageWishes,
    router: Router,
    seed: int,
    cramped: bool,
    failures: Failures,
) -> Iterator[Village]:
    for heart in places:
        try:
            yield Village(land, heart, wishes, router, seed, cramped)
        except SitePlanFailed as failure:
            failures.append((heart, failure))


def _closest_first(plans: Iterable[Village]) -> Iterator[Village]:
    """One whose houses straggle waits, to be compared with the next few."""
    waiting: list[Village] = []
    for plan in plans:
        waiting = sorted([*waiting, plan], key=lambda village: village.sprawl)
        if waiting[0].sprawl <= 1 or len(waiting) >= _PLANS_COMPARED:
            yield waiting.pop(0)
    yield from waiting


def _fullest_first(plans: Iterator[Village]) -> Iterator[Village]:
    """A few at a time: by how many buildings they hold, whether they have a road, and how close they stand."""
    while few := list(islice(plans, _PLANS_COMPARED)):
        yield from sorted(few, key=lambda village: (-len(village.lots), not village.exits, village.sprawl))
