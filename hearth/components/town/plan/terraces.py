"""Fills a town's streets with terraces, from the best places outward."""

from heapq import heapify, heappop, heappush

import numpy as np

from hearth.components.survey.view_direction import Numbers
from hearth.components.town.plan.lots import TownLot, TownLotFinder
from hearth.kernel import Stream

#: Each terrace aims at a number of houses in this range.
_FEWEST_HOUSES = 5
_MOST_HOUSES = 9
#: The weight of each width of house.
_WIDTHS = {9: 4, 11: 4, 13: 1}
#: The extra cost of a terrace of so few houses. It waits, since a longer one may need its ground.
_SHORT_TERRACE_COST = {1: 45, 2: 22, 3: 9}


def terraces(
    finder: TownLotFinder, houses: int, depth: int, cost: Numbers, stream: Stream, cost_below: float = np.inf
) -> list[list[TownLot]]:
    """Take and return rows of lots for up to so many houses. Each row starts where the cost is below `cost_below`."""
    queue = [(float(cost[kerb.at]), kerb, False) for kerb in finder.by_cost(cost) if cost[kerb.at] < cost_below]
    heapify(queue)
    rows = []

    def widths() -> list[int]:
        """Draw a width, and return it with the narrower ones to fall back on."""
        return list(range(stream.weighted(_WIDTHS), min(_WIDTHS) - 1, -2))

    while houses and queue:
        kerb_cost, kerb, has_waited = heappop(queue)
        most = min(houses, stream.integer(_FEWEST_HOUSES, _MOST_HOUSES))
        row = finder.terrace(kerb, widths, depth, most, cost)
        if len(row) < most and len(row) in _SHORT_TERRACE_COST and not has_waited:
            heappush(queue, (kerb_cost + _SHORT_TERRACE_COST[len(row)], kerb, True))
        elif row:
            rows.append(row)
            houses -= len(row)
            for lot in row:
                finder.take(lot)
    return rows
