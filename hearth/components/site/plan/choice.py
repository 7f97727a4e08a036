"""Choosing among the plans that a piece of land allows."""

from collections.abc import Iterator
from itertools import islice

from hearth.components.site.plan.hearts import Heart, hearts
from hearth.components.site.plan.land import Land, Unplannable
from hearth.components.site.plan.roads import Router
from hearth.components.site.plan.village import Village, Wishes
from hearth.kernel import Stream

_PLANS_TRIED, _PLANS_COMPARED = 10, 3


def villages(
    land: Land, wishes: Wishes, organisation: str | None, stream: Stream, failures: list[tuple[Heart, Unplannable]]
) -> Iterator[Village]:
    """The plans that hold. One whose houses straggle waits, to be compared with the next few."""
    router, near = Router(land, stream.seed), next((lot.door for lot in wishes.pinned.values()), None)
    waiting: list[Village] = []
    for heart in islice(
        hearts(land, len(wishes.outlines), organisation, near, wishes.taken(land), stream), _PLANS_TRIED
    ):
        try:
            waiting.append(Village(land, heart, wishes, router, stream.seed))
        except Unplannable as failure:
            failures.append((heart, failure))
            continue
        waiting.sort(key=lambda village: village.sprawl)
        if waiting[0].sprawl <= 1 or len(waiting) >= _PLANS_COMPARED:
            yield waiting.pop(0)
    yield from waiting
