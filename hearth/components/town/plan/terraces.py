"""Filling the frontages with terraces, from the best places outward."""

from heapq import heapify, heappop, heappush

import numpy as np

from hearth.components.survey.view_direction import Numbers
from hearth.components.town.plan.lots import Frontages, TownLot
from hearth.kernel import Stream

_SHORTEST, _LONGEST = 5, 9
_WIDTHS = {9: 4, 11: 4, 13: 1}
#: What a terrace of one, two or three houses loses, in blocks from the centre, since a longer one may want its ground.
_SHORT = 45, 22, 9


def terraces(
    frontages: Frontages, houses: int, depth: int, cost: Numbers, stream: Stream, within: float = np.inf
) -> list[list[TownLot]]:
    """Lots for up to so many houses, in terraces that start where the cost is `within` a bound. They are taken."""
    queue = [(float(cost[kerb.at]), kerb, False) for kerb in frontages.by_cost(cost) if cost[kerb.at] < within]
    heapify(queue)
    rows = []

    def widths() -> list[int]:
        return list(range(stream.weighted(_WIDTHS), min(_WIDTHS) - 1, -2))

    while houses and queue:
        price, kerb, waited = heappop(queue)
        most = min(houses, stream.integer(_SHORTEST, _LONGEST))
        row = frontages.terrace(kerb, widths, depth, most, cost)
        if 0 < len(row) < min(most, len(_SHORT) + 1) and not waited:
            heappush(queue, (price + _SHORT[len(row) - 1], kerb, True))
        elif row:
            rows.append(row)
            houses -= len(row)
            for lot in row:
                frontages.take(lot)
    return rows
