"""Routing roads along the contours, and finding where water can be bridged."""

from collections.abc import Iterator
from heapq import heappop, heappush
from itertools import pairwise
from math import sqrt
from typing import Any, NamedTuple

import numpy as np

from hearth.components.site.plan.land import Column, Land, Point
from hearth.environment import noise
from hearth.environment.masks import distance_to, spread
from hearth.geometry.keys import Mask

#: Roads are routed over every second column, in sixteen directions.
_GRID = 2
_MOVES = [(dx, dz) for dx in range(-2, 3) for dz in range(-2, 3) if (dx % 2 or dz % 2)]
_STEEPEST, _CLIMB = 0.5, 22
_WANDER = noise(11) + 1
_SHORTEST_SPAN, _LONGEST_SPAN, _HIGHEST_BANK, _LANDING = 3, 20, 5, 6


class Router:
    def __init__(self, land: Land, seed: int) -> None:
        self._land = land
        x, z = np.indices(land.shape, np.int64)
        edge = np.minimum(np.minimum(x, land.shape[0] - 1 - x), np.minimum(z, land.shape[1] - 1 - z))
        self.edge: Mask = edge < _GRID
        toll = 1 + _WANDER(x, z, seed) + 4 * land.slope + 3 * (land.shore < 4) + 3 * (edge < 6)
        self._toll, self._height = toll[::_GRID, ::_GRID].tolist(), land.smooth[::_GRID, ::_GRID].tolist()
        self._closed = spread(~land.dry, 2) | (land.slope > 0.85)

    def route(self, starts: Mask, goals: Mask, obstacles: Mask) -> list[Point] | None:
        """The cheapest line from any start to any goal that keeps a road's width from the obstacles."""
        closed = self._closed | (distance_to(obstacles, 3) < 3)
        shut, ends = (closed & ~goals | ~self._land.dry)[::_GRID, ::_GRID].tolist(), goals[::_GRID, ::_GRID].tolist()
        toll, height, width, depth = self._toll, self._height, len(shut), len(shut[0])
        moves = [(dx, dz, _GRID * sqrt(dx * dx + dz * dz)) for dx, dz in _MOVES]
        front = [(0.0, (x, z), (x, z)) for x, z in np.argwhere((starts & ~obstacles)[::_GRID, ::_GRID]).tolist()]
        came: dict[Column, Column] = {}
        best: dict[Column, float] = {}
        while front:
            spent, node, before = heappop(front)
            if node in came:
                continue
            came[node], (x, z) = before, node
            if ends[x][z]:
                return _traced(came, node)
            for dx, dz, length in moves:
                a, b = step = x + dx, z + dz
                if 0 <= a < width and 0 <= b < depth and not shut[a][b] and step not in came:
                    grade = abs(height[a][b] - height[x][z]) / length
                    total = spent + length * (toll[a][b] + _CLIMB * grade * grade)
                    if grade <= _STEEPEST and total < best.get(step, total + 1):
                        best[step] = total
                        heappush(front, (total, step, node))
        return None


def _traced(came: dict[Column, Column], end: Column) -> list[Point]:
    nodes = [end]
    while came[nodes[-1]] != nodes[-1]:
        nodes.append(came[nodes[-1]])
    return [(x * _GRID, z * _GRID) for x, z in reversed(nodes)]


class Crossing(NamedTuple):
    """The first and last columns of a bridge, the step from one to the other, and the y of both landings."""

    near: Column
    far: Column
    way: Column
    y: int

    def beyond(self, end: Column, steps: int) -> Column:
        """A column on the road behind one end."""
        sign = steps if end == self.far else -steps
        return end[0] + self.way[0] * sign, end[1] + self.way[1] * sign


def crossings(land: Land, centre: Column) -> Iterator[Crossing]:
    """Straight spans between low, open banks: the short ones near a centre first. Each runs away from the centre."""

    def remoteness(at: Column) -> int:
        return abs(at[0] - centre[0]) + abs(at[1] - centre[1])

    found = []
    for turned in (False, True):
        wet, dry, top = (each.T if turned else each for each in (land.wet, land.dry, land.top))
        for row in range(_LANDING, wet.shape[1] - _LANDING, 2):
            deck = slice(row - 2, row + 3)
            for low, high, y in _spans(
                np.any(wet[:, deck], axis=1), np.all(dry[:, deck], axis=1), top[:, row].tolist()
            ):
                near, far = sorted(((row, n) if turned else (n, row) for n in (low, high)), key=remoteness)
                way = ((far[0] > near[0]) - (far[0] < near[0]), (far[1] > near[1]) - (far[1] < near[1]))
                found.append((3 * (high - low) + remoteness(near), Crossing(near, far, way, y)))
    return (crossing for _, crossing in sorted(found))


def _spans(water: Any, firm: Any, top: list[int]) -> Iterator[tuple[int, int, int]]:
    """Along one row: the last dry place before some water, the first after it, and a level for both."""
    for low, last in pairwise(np.flatnonzero(water[1:] != water[:-1]).tolist()):
        high = last + 1
        if (
            water[last]
            and _SHORTEST_SPAN <= last - low <= _LONGEST_SPAN
            and _LANDING < low < high < len(top) - _LANDING - 1
        ):
            surface, banks = min(top[low + 1 : high]), (top[low - 1], top[high + 1])
            y = max(*banks, surface + 1)
            low_banks = y - surface <= _HIGHEST_BANK and abs(banks[0] - banks[1]) <= 3
            if low_banks and firm[low - _LANDING + 1 : low + 1].all() and firm[high : high + _LANDING].all():
                yield low, high, y
