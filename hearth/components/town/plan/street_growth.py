"""Streets that grow outward from the market: main streets to the edge, quays along the water, and lanes between."""

from collections.abc import Sequence
from dataclasses import dataclass, field
from heapq import heappop, heappush
from math import hypot
from typing import Literal

import numpy as np

from hearth.components.settlement.plan.bridge_sites import Crossing
from hearth.components.survey.ground_maps import Column, GroundMaps
from hearth.components.town.plan.river_crossings import LANDING, Bridging
from hearth.components.town.plan.street_line import STRIDE, Tracer, smoothed
from hearth.geometry.keys import Mask
from hearth.kernel import Stream

Kind = Literal["main", "quay", "approach", "lane"]

HALF_WIDTH: dict[Kind, float] = {"main": 2.5, "quay": 2.5, "approach": 1.6, "lane": 1.6}
#: Cross streets lie this much further apart than a block is deep, so that blocks are long.
_LONG = 1.8
_SHORTEST_LANE, _LONGEST_APPROACH, _ROOM_FOR_A_QUAY = 8, 44, 24


@dataclass(eq=False)
class Way:
    kind: Kind
    heading: Column
    points: list[Column]
    #: The way that it leaves, and at which of that one's points.
    parent: tuple["Way", int] | None = None
    #: The bridge by which it does so.
    bridge: Crossing | None = None
    #: Whether it ends in another street.
    joins: bool = False
    #: How many of its points are built.
    kept: int = field(default=0, init=False)

    def keep(self, points: int) -> None:
        self.kept = max(self.kept, points)
        if self.parent:
            self.parent[0].keep(self.parent[1] + 1)


class Growth:
    """`block` is the distance between the middles of two streets with houses back to back between them."""

    def __init__(self, land: GroundMaps, centre: Column, block: int, stream: Stream) -> None:
        self._land, self._centre, self._stream = land, centre, stream
        self._tracer, self.bridging = Tracer(land, stream.seed), Bridging(land, centre)
        self.ways: list[Way] = []
        #: The columns of all streets; and of water and walls, which part a street from the ground beyond.
        self.laid, self.parting = np.zeros(land.shape, np.bool_), land.wet.copy()
        # Along x and along z: the ground that a street serves already, and that where another may not even go on.
        self._served, self._cramped = ([np.zeros(land.shape, np.bool_) for _ in range(2)] for _ in range(2))
        # Blocks lie along the water, if it is near.
        by_x, by_z = (abs(int(np.diff(land.shore, 1, axis)[self._around(centre, 8)].sum())) for axis in (0, 1))
        #: The axis of the cross streets: 0 for x, 1 for z.
        self.across = int(by_z > by_x) if by_x != by_z else stream.integer(0, 1)
        self._apart = [int(_LONG * block) if axis == self.across else block for axis in (0, 1)]

    def main_street(
        self, start: Column, heading: Column, closed: Mask, over: tuple[Way, Crossing] | None = None
    ) -> None:
        """To the edge of the land, over what water it can. It may begin with a bridge from the end of another way."""
        parent, bridge = ((over[0], len(over[0].points) - 1), over[1]) if over else (None, None)
        points = [bridge.beyond(bridge.far, 1)] if bridge else []
        points += self._tracer.trace(start, heading, max(self._land.shape), closed)
        points, ahead = self.bridging.lead(points, heading, closed | self.laid) or (points, None)
        if len(points) > 1:
            self._lay(way := Way("main", heading, self._to_the_edge(points, heading), parent, bridge))
            if ahead:
                self._cross(way, ahead, closed)

    def _cross(self, way: Way, crossing: Crossing, closed: Mask) -> None:
        self.bridging.build(crossing)
        self.main_street(crossing.beyond(crossing.far, LANDING), crossing.way, closed, (way, crossing))

    def first_bridge(self, closed: Mask) -> None:
        """If no main street has found one, the best that any street leads to."""
        for crossing in () if self.bridging.decks.any() else self.bridging.open(closed | self.laid):
            if near := self._approach(crossing, crossing.near, closed):
                self._lay(way := Way("approach", crossing.way, near[::-1]))
                self._cross(way, crossing, closed)
                return

    def bridges(self, reach: int, closed: Mask) -> None:
        """More of them, wherever there is a street straight ahead of both ends."""
        for crossing in self.bridging.open(closed | self.laid):
            near, far = (self._approach(crossing, end, closed) for end in (crossing.near, crossing.far))
            if near and far and self._distance(crossing.near) < reach:
                self.bridging.build(crossing)
                self._lay(first := Way("approach", crossing.way, near[::-1]))
                self._lay(Way("approach", crossing.way, far, (first, len(near) - 1), crossing, joins=True))

    def _approach(self, crossing: Crossing, end: Column, closed: Mask) -> list[Column] | None:
        for steps in range(LANDING, _LONGEST_APPROACH):
            x, z = at = crossing.beyond(end, steps)
            if not self._land.has(np.array(x), np.array(z), 2) or closed[at] or not self._tracer.open[at]:
                break
            if self.laid[at]:
                return [crossing.beyond(end, each) for each in (*range(1, steps, STRIDE), steps)]
        return None

    def quays(self, reach: int, closed: Mask) -> None:
        """Each way along the bank from where a main street comes down to it."""
        crowded = [np.zeros(self._land.shape, np.bool_) for _ in range(2)]
        for main in (way for way in self.ways if way.kind == "main"):
            crowded[abs(main.heading[1])] |= self._land.stroke(list(main.points), _ROOM_FOR_A_QUAY)
        for main in [way for way in self.ways if way.kind == "main"]:
            by_the_water = [n for n, at in enumerate(main.points) if 4 <= self._land.shore[at] <= 8]
            for number in by_the_water[:1] if main.bridge else by_the_water[-1:]:
                for heading in _across(main.heading) if self._distance(main.points[number]) < reach else ():
                    points = self._tracer.trace(
                        main.points[number], heading, reach, closed | self.bridging.decks, quay=True
                    )
                    beside_a_street = (n for n, at in enumerate(points) if n > 3 and crowded[abs(heading[1])][at])
                    self._lay_until_met(Way("quay", heading, points[: next(beside_a_street, None)], (main, number)))

    def lanes(self, reach: int, closed: Sequence[Mask]) -> None:
        """From the centre outward, into ground within `reach` that no street serves. `closed` is by axis."""
        buds: list[tuple[float, int, int, Column]] = []
        sprouted = 0
        while True:
            for number, way in enumerate(self.ways[sprouted:], sprouted):
                for index, at in enumerate(way.points):
                    for heading in _across(way.heading) if (distance := self._distance(at)) < reach else ():
                        heappush(buds, (distance + 4 * self._stream.fraction(), number, index, heading))
            sprouted = len(self.ways)
            if not buds:
                return
            _, number, index, heading = heappop(buds)
            self._lane(self.ways[number], index, heading, closed[abs(heading[1])])

    def _lane(self, parent: Way, index: int, heading: Column, closed: Mask) -> None:
        start, served, cramped = parent.points[index], self._served[abs(heading[1])], self._cramped[abs(heading[1])]
        x, z = (start[axis] + 3 * STRIDE * heading[axis] for axis in (0, 1))
        if not self._land.has(np.array(x), np.array(z)) or served[x, z] or closed[x, z] or not self._tracer.open[x, z]:
            return
        points = self._tracer.trace(start, heading, self._stream.integer(120, 260), closed, served)
        unserved = next((n for n, at in enumerate(points) if n > 2 and cramped[at]), len(points))
        self._lay_until_met(Way("lane", heading, points[:unserved], (parent, index)))

    def _lay_until_met(self, way: Way) -> None:
        met = next((n for n, at in enumerate(way.points) if n > 1 and self.laid[self._around(at)].any()), None)
        if met is not None:
            way.points, way.joins = [*way.points[:met], self._street_by(way.points[met])], True
        if len(way.points) >= _SHORTEST_LANE:
            self._lay(way)

    def _around(self, at: Column, reach: int = 1) -> tuple[slice, slice]:
        return np.s_[max(0, at[0] - reach) : at[0] + reach + 1, max(0, at[1] - reach) : at[1] + reach + 1]

    def _street_by(self, at: Column) -> Column:
        rows, columns = self._around(at)
        x, z = min(np.argwhere(self.laid[rows, columns]).tolist(), key=lambda step: abs(step[0] - 1) + abs(step[1] - 1))
        return rows.start + x, columns.start + z

    def _lay(self, way: Way) -> None:
        self.ways.append(way)
        self.laid |= self._land.stroke(smoothed(way.points), HALF_WIDTH[way.kind])
        axis = abs(way.heading[1])
        parting = self.parting.T if axis else self.parting
        for masks, apart in ((self._served, self._apart[axis]), (self._cramped, 2 * min(self._apart) // 3)):
            mask = masks[axis].T if axis else masks[axis]
            for at in way.points:
                along, across = at[::-1] if axis else at
                ends = np.flatnonzero(parting[along])
                low = max(0, across - apart, *ends[ends < across][-1:].tolist())
                high = min([across + apart, *ends[ends > across][:1].tolist()])
                mask[max(0, along - STRIDE // 2) : along + STRIDE // 2 + 1, low : high + 1] = True

    def _to_the_edge(self, points: list[Column], heading: Column) -> list[Column]:
        """A trace stops up to a stride short."""
        x, z = (min(max(0, points[-1][n] + STRIDE * heading[n]), self._land.shape[n] - 1) for n in (0, 1))
        return [*points, (x, z)] if at_the_edge(self._land, (x, z)) and self._land.dry[x, z] else points

    def _distance(self, at: Column) -> float:
        return hypot(at[0] - self._centre[0], at[1] - self._centre[1])


def at_the_edge(land: GroundMaps, at: Column) -> bool:
    return not land.has(np.array(at[0]), np.array(at[1]), 1)


def _across(heading: Column) -> tuple[Column, Column]:
    return (heading[1], heading[0]), (-heading[1], -heading[0])
