"""Where a town's streets cross water."""

from collections.abc import Iterator
from math import hypot

import numpy as np

from hearth.components.settlement.plan.bridge_sites import Crossing, crossings
from hearth.components.survey.ground_maps import Column, GroundMaps
from hearth.environment.masks import spread
from hearth.geometry.keys import Mask

#: A street runs straight for this far behind each end of a bridge.
LANDING = 4
_APART, _AHEAD, _LOOKS_BACK = 72, 28, 12


class Bridging:
    def __init__(self, land: GroundMaps, centre: Column) -> None:
        self._land, self._possible, self._built = land, list(crossings(land, centre)), list[Column]()
        #: The bridges so far, with a margin.
        self.decks: Mask = np.zeros(land.shape, np.bool_)

    def open(self, closed: Mask) -> Iterator[Crossing]:
        """Those that keep off some columns and away from the bridges so far; the short and central first."""
        for crossing in self._possible:
            x, z = crossing.near
            if all(hypot(x - a, z - b) >= _APART for a, b in self._built) and not closed[crossing.span].any():
                yield crossing

    def build(self, crossing: Crossing) -> None:
        self._built.append(crossing.near)
        self.decks |= spread(crossing.deck(self._land), 2)

    def lead(self, line: list[Column], heading: Column, closed: Mask) -> tuple[list[Column], Crossing] | None:
        """A line that ends near water, bent to the best bridge ahead."""
        options, (dx, dz) = [], heading
        for crossing in self.open(closed) if self._land.shore[line[-1]] < _LOOKS_BACK else ():
            if crossing.way != heading:
                crossing = Crossing(crossing.far, crossing.near, (-crossing.way[0], -crossing.way[1]), crossing.y)
            x, z = crossing.beyond(crossing.near, LANDING)
            if crossing.way == heading and hypot(x - line[-1][0], z - line[-1][1]) <= _AHEAD:
                span = abs(crossing.far[0] - crossing.near[0]) + abs(crossing.far[1] - crossing.near[1])
                for number, (a, b) in list(enumerate(line))[-_LOOKS_BACK:]:
                    ahead, aside = (x - a) * dx + (z - b) * dz, abs((x - a) * dz + (z - b) * dx)
                    if ahead >= 3 * aside:
                        options.append((span + 2 * aside + ahead / 4, number + bool(ahead), crossing))
        for _, kept, crossing in sorted(options):
            led = [*line[:kept], *(crossing.beyond(crossing.near, steps) for steps in (LANDING, 1))]
            if not (self._land.stroke(list(led[-3:]), 1) & ~self._land.dry).any():
                return led, crossing
        return None
