"""Grows a town's streets outward from the market: main streets to the edge, quays along the water, lanes between."""

from collections.abc import Sequence
from dataclasses import dataclass, field
from heapq import heappop, heappush
from math import hypot
from typing import Literal

import numpy as np

from hearth.components.settlement.plan.bridge_sites import LANDING, Crossing
from hearth.components.survey.ground_maps import Column, GroundMaps
from hearth.components.town.plan.river_crossings import TownBridges
from hearth.components.town.plan.street_line import STRIDE, StreetTracer, smoothed
from hearth.geometry.keys import Mask
from hearth.kernel import Stream

#: An approach joins the end of a bridge to the nearest street.
StreetKind = Literal["main", "quay", "approach", "lane"]

HALF_WIDTH: dict[StreetKind, float] = {"main": 2.5, "quay": 2.5, "approach": 1.6, "lane": 1.6}
#: A block of houses is this many times as long as it is deep.
_BLOCK_PROPORTION = 1.8
_SHORTEST_STREET = 8  # points, for a lane or a quay
_LONGEST_APPROACH = 44  # columns
_QUAY_FROM_MAIN_STREET = 24  # columns, where the two run side by side


@dataclass(eq=False)
class GrownStreet:
    """The line of one street. More are grown than are built: see `built_streets`."""

    kind: StreetKind
    #: The unit step of its compass direction.
    heading: Column
    points: list[Column]
    #: The street that it branches from, and the index of the point at which it does so.
    parent: tuple["GrownStreet", int] | None = None
    #: The bridge between that point and its own first one.
    bridge: Crossing | None = None
    #: Whether it ends in another street.
    joins: bool = False
    #: How many of its points are to be built.
    kept: int = field(default=0, init=False)

    def keep(self, points: int) -> None:
        """Have at least so many of its points built, and the streets that lead to it."""
        self.kept = max(self.kept, points)
        if self.parent:
            parent, index = self.parent
            parent.keep(index + 1)


class StreetGrower:
    """Grows the streets of one town. Lists of two are indexed by a street's axis: 0 along x, 1 along z.

    `block_depth` is the distance between the middles of two streets that have houses back to back between them.
    """

    def __init__(self, land: GroundMaps, centre: Column, block_depth: int, stream: Stream) -> None:
        self._land = land
        self._centre = centre
        self._stream = stream
        self._tracer = StreetTracer(land, stream.seed)
        self.bridges = TownBridges(land, centre)
        self.streets: list[GrownStreet] = []
        #: The columns of all streets so far.
        self.columns = np.zeros(land.shape, np.bool_)
        #: Water and walls. A street does not serve the ground beyond them.
        self.barriers = land.wet.copy()
        #: The ground that a parallel street already serves, where no lane starts.
        self._served = [np.zeros(land.shape, np.bool_) for _ in range(2)]
        #: The ground that is so near a parallel street that a lane ends there.
        self._too_close = [np.zeros(land.shape, np.bool_) for _ in range(2)]
        # Blocks of houses lie along the water, if it is near, so cross streets run towards it.
        near = _window(centre, 8)
        slope_x, slope_z = (abs(int(np.diff(land.shore, 1, axis)[near].sum())) for axis in (0, 1))
        #: The axis of the cross streets, which run along the short sides of the blocks.
        self.cross_axis = int(slope_z > slope_x) if slope_x != slope_z else stream.integer(0, 1)
        self._spacing = [block_depth, block_depth]
        self._spacing[self.cross_axis] = int(_BLOCK_PROPORTION * block_depth)

    def add_main_street(
        self,
        start: Column,
        heading: Column,
        closed: Mask,
        parent: tuple[GrownStreet, int] | None = None,
        bridge: Crossing | None = None,
    ) -> None:
        """Grow a street to the edge of the land, bridging what water it can. It may itself begin at a bridge."""
        points = [bridge.beyond(bridge.far, 1)] if bridge else []
        points += self._tracer.trace(start, heading, max(self._land.shape), closed)
        next_bridge = None
        if bent := self.bridges.bent_to_bridge(points, heading, closed | self.columns):
            points, next_bridge = bent
        if len(points) > 1:
            street = GrownStreet("main", heading, self._extended_to_edge(points, heading), parent, bridge)
            self._add(street)
            if next_bridge:
                self._continue_over(street, next_bridge, closed)

    def add_first_bridge(self, closed: Mask) -> None:
        """If no main street has a bridge, add the best one that any street leads to, and a main street beyond it."""
        if self.bridges.decks.any():
            return
        for crossing in self.bridges.available(closed | self.columns):
            if near := self._approach(crossing, crossing.near, closed):
                street = GrownStreet("approach", crossing.heading, near[::-1])
                self._add(street)
                self._continue_over(street, crossing, closed)
                return

    def add_more_bridges(self, reach: int, closed: Mask) -> None:
        """Add bridges within `reach` of the centre, wherever there is a street straight ahead of both ends."""
        for crossing in self.bridges.available(closed | self.columns):
            near, far = (self._approach(crossing, end, closed) for end in (crossing.near, crossing.far))
            if near and far and self._from_centre(crossing.near) < reach:
                self.bridges.take(crossing)
                to_bridge = GrownStreet("approach", crossing.heading, near[::-1])
                self._add(to_bridge)
                parent = to_bridge, len(near) - 1
                self._add(GrownStreet("approach", crossing.heading, far, parent, bridge=crossing, joins=True))

    def add_quays(self, reach: int, closed: Mask) -> None:
        """Grow a quay each way along the bank from where a main street comes down to it, within `reach`."""
        mains = [street for street in self.streets if street.kind == "main"]
        by_main_street = [np.zeros(self._land.shape, np.bool_) for _ in range(2)]
        for main in mains:
            by_main_street[_axis(main.heading)] |= self._land.stroke(list(main.points), _QUAY_FROM_MAIN_STREET)
        for main in mains:
            by_water = [index for index, at in enumerate(main.points) if 4 <= self._land.shore[at] <= 8]
            if not by_water:
                continue
            index = by_water[0] if main.bridge else by_water[-1]
            if self._from_centre(main.points[index]) >= reach:
                continue
            for heading in _turns(main.heading):
                points = self._tracer.trace(main.points[index], heading, reach, closed | self.bridges.decks, quay=True)
                points = _until(points, by_main_street[_axis(heading)], at_least=4)
                self._add_up_to_junction(GrownStreet("quay", heading, points, parent=(main, index)))

    def add_lanes(self, reach: int, closed: Sequence[Mask]) -> None:
        """Branch lanes off all streets, from the centre out to `reach`, into unserved ground. `closed` is by axis."""
        # Each entry is a distance, the index of a street and of its point, and a heading.
        starts: list[tuple[float, int, int, Column]] = []
        queued_streets = 0
        while True:
            for number, street in enumerate(self.streets[queued_streets:], queued_streets):
                for index, at in enumerate(street.points):
                    if (distance := self._from_centre(at)) < reach:
                        for heading in _turns(street.heading):
                            heappush(starts, (distance + 4 * self._stream.fraction(), number, index, heading))
            queued_streets = len(self.streets)
            if not starts:
                return
            _, number, index, heading = heappop(starts)
            self._try_lane(self.streets[number], index, heading, closed[_axis(heading)])

    def _try_lane(self, parent: GrownStreet, index: int, heading: Column, closed: Mask) -> None:
        """Grow a lane from one point of a street, if the ground three strides ahead is open and not yet served."""
        start = parent.points[index]
        served = self._served[_axis(heading)]
        x = start[0] + 3 * STRIDE * heading[0]
        z = start[1] + 3 * STRIDE * heading[1]
        if not self._land.has(np.array(x), np.array(z)) or served[x, z] or closed[x, z] or not self._tracer.open[x, z]:
            return
        points = self._tracer.trace(start, heading, self._stream.integer(120, 260), closed, avoided=served)
        points = _until(points, self._too_close[_axis(heading)], at_least=3)
        self._add_up_to_junction(GrownStreet("lane", heading, points, parent=(parent, index)))

    def _continue_over(self, street: GrownStreet, crossing: Crossing, closed: Mask) -> None:
        """Add a bridge at the end of a street, and a main street beyond it."""
        self.bridges.take(crossing)
        start = crossing.beyond(crossing.far, LANDING)
        self.add_main_street(start, crossing.heading, closed, parent=(street, len(street.points) - 1), bridge=crossing)

    def _approach(self, crossing: Crossing, end: Column, closed: Mask) -> list[Column] | None:
        """Return the straight line from one end of a bridge to the first street behind it, if the way is open."""
        for steps in range(LANDING, _LONGEST_APPROACH):
            x, z = at = crossing.beyond(end, steps)
            if not self._land.has(np.array(x), np.array(z), 2) or closed[at] or not self._tracer.open[at]:
                break
            if self.columns[at]:
                return [crossing.beyond(end, each) for each in (*range(1, steps, STRIDE), steps)]
        return None

    def _add_up_to_junction(self, street: GrownStreet) -> None:
        """End a street where it first meets another, and add it unless it is then too short."""
        for index, at in enumerate(street.points[2:], 2):
            if self.columns[_window(at)].any():
                street.points = [*street.points[:index], self._street_column_beside(at)]
                street.joins = True
                break
        if len(street.points) >= _SHORTEST_STREET:
            self._add(street)

    def _street_column_beside(self, at: Column) -> Column:
        xs, zs = _window(at)
        x, z = min(np.argwhere(self.columns[xs, zs]).tolist(), key=lambda step: abs(step[0] - 1) + abs(step[1] - 1))
        return xs.start + x, zs.start + z

    def _add(self, street: GrownStreet) -> None:
        self.streets.append(street)
        self.columns |= self._land.stroke(smoothed(street.points), HALF_WIDTH[street.kind])
        axis = _axis(street.heading)
        self._mark_beside(street, self._served[axis], self._spacing[axis])
        self._mark_beside(street, self._too_close[axis], 2 * min(self._spacing) // 3)

    def _mark_beside(self, street: GrownStreet, mask: Mask, reach: int) -> None:
        """Set the columns of a mask within `reach` on both sides of a street, but not beyond a barrier."""
        barriers, points = self.barriers, street.points
        if _axis(street.heading) == 1:  # transposed, so that the first index runs along the street
            mask, barriers = mask.T, barriers.T
            points = [(z, x) for x, z in points]
        for along, across in points:
            stops = np.flatnonzero(barriers[along])
            low = max(0, across - reach, *stops[stops < across][-1:].tolist())
            high = min([across + reach, *stops[stops > across][:1].tolist()])
            mask[max(0, along - STRIDE // 2) : along + STRIDE // 2 + 1, low : high + 1] = True

    def _extended_to_edge(self, points: list[Column], heading: Column) -> list[Column]:
        """Add a last point on the edge of the land, if that is near: a traced line stops up to a stride short."""
        x, z = (min(max(0, points[-1][n] + STRIDE * heading[n]), self._land.shape[n] - 1) for n in (0, 1))
        return [*points, (x, z)] if is_on_edge(self._land, (x, z)) and self._land.dry[x, z] else points

    def _from_centre(self, at: Column) -> float:
        return hypot(at[0] - self._centre[0], at[1] - self._centre[1])


def is_on_edge(land: GroundMaps, at: Column) -> bool:
    return not land.has(np.array(at[0]), np.array(at[1]), 1)


def _axis(heading: Column) -> int:
    return abs(heading[1])


def _turns(heading: Column) -> tuple[Column, Column]:
    """Return the two headings at right angles to one."""
    return (heading[1], heading[0]), (-heading[1], -heading[0])


def _window(at: Column, reach: int = 1) -> tuple[slice, slice]:
    """Return the index of the columns within `reach` of one."""
    return np.s_[max(0, at[0] - reach) : at[0] + reach + 1, max(0, at[1] - reach) : at[1] + reach + 1]


def _until(points: list[Column], stop: Mask, at_least: int) -> list[Column]:
    """Cut a line off before its first point in `stop`. The first `at_least` points always stay."""
    end = next((index for index in range(at_least, len(points)) if stop[points[index]]), None)
    return points[:end]
