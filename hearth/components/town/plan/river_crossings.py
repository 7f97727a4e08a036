"""Chooses the places at which a town's streets cross water."""

from collections.abc import Iterator
from math import hypot

import numpy as np

from hearth.components.settlement.plan.bridge_sites import LANDING, Crossing, crossings
from hearth.components.survey.ground_maps import Column, GroundMaps
from hearth.environment.masks import spread
from hearth.geometry.keys import Mask

_BRIDGES_APART = 72  # columns
#: In columns: a street looks for a bridge if it ends this near to water, and takes one this near to its end.
_NEAR_WATER = 12
_FARTHEST_BRIDGE = 28
#: How many of a street's last points it may give up in order to reach a bridge.
_POINTS_REPLACED = 12


class TownBridges:
    """The places at which a town could have a bridge, and those that it has taken."""

    def __init__(self, land: GroundMaps, centre: Column) -> None:
        self._land = land
        self._possible = list(crossings(land, centre))
        self._taken: list[Column] = []
        #: The columns of the bridges so far, with a margin.
        self.decks: Mask = np.zeros(land.shape, np.bool_)

    def available(self, closed: Mask) -> Iterator[Crossing]:
        """Yield the crossings that keep off `closed` and far from the bridges so far, the short and central first."""
        for crossing in self._possible:
            x, z = crossing.near
            distances = (hypot(x - other_x, z - other_z) for other_x, other_z in self._taken)
            if all(distance >= _BRIDGES_APART for distance in distances) and not closed[crossing.span].any():
                yield crossing

    def take(self, crossing: Crossing) -> None:
        self._taken.append(crossing.near)
        self.decks |= spread(crossing.deck(self._land), 2)

    def bent_to_bridge(self, line: list[Column], heading: Column, closed: Mask) -> tuple[list[Column], Crossing] | None:
        """If a line ends near water, return it with its end bent to the best bridge ahead, and that bridge."""
        if self._land.shore[line[-1]] >= _NEAR_WATER:
            return None
        dx, dz = heading
        options = []
        for crossing in self.available(closed):
            if crossing.heading != heading:
                crossing = crossing.reversed()
            x, z = crossing.beyond(crossing.near, LANDING)
            if crossing.heading != heading or hypot(x - line[-1][0], z - line[-1][1]) > _FARTHEST_BRIDGE:
                continue
            span = abs(crossing.far[0] - crossing.near[0]) + abs(crossing.far[1] - crossing.near[1])
            for index, (from_x, from_z) in list(enumerate(line))[-_POINTS_REPLACED:]:
                ahead = (x - from_x) * dx + (z - from_z) * dz
                aside = abs((x - from_x) * dz + (z - from_z) * dx)
                if ahead >= 3 * aside:
                    kept = index + 1 if ahead else index  # a point that is the landing itself is not repeated
                    options.append((span + 2 * aside + ahead / 4, kept, crossing))
        for _, kept, crossing in sorted(options):
            bent = [*line[:kept], crossing.beyond(crossing.near, LANDING), crossing.beyond(crossing.near, 1)]
            if not (self._land.stroke(list(bent[-3:]), 1) & ~self._land.dry).any():
                return bent, crossing
        return None
