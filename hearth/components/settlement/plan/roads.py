"""Routing roads along the contours."""

from heapq import heappop, heappush
from math import sqrt

import numpy as np

from hearth.components.survey.ground_maps import Column, GroundMaps, Point
from hearth.environment import noise
from hearth.environment.masks import distance_to, flooded_from, from_edge, spread
from hearth.geometry.keys import Mask

#: Roads are routed over every second column, in sixteen directions.
_GRID = 2
_MOVES = [(dx, dz) for dx in range(-2, 3) for dz in range(-2, 3) if (dx % 2 or dz % 2)]
_STEEPEST, _CLIMB = 0.5, 22
_WANDER = noise(11) + 1


class Router:
    def __init__(self, land: GroundMaps, seed: int) -> None:
        self._land = land
        x, z = land.columns
        edge = np.minimum(*from_edge(land.shape))
        self.edge: Mask = edge < _GRID
        toll = 1 + _WANDER(x, z, seed) + 4 * land.slope + 3 * (land.shore < 4) + 3 * (edge < 6) + 6 * land.wet
        self._toll, self._height = toll[::_GRID, ::_GRID].tolist(), land.smooth[::_GRID, ::_GRID].tolist()
        self._closed = spread(~land.dry, 2) | (land.slope > 0.85)

    def within_reach(self, starts: Mask, obstacles: Mask) -> Mask:
        """The columns that open ground joins to some starts. A route may still find the way too steep."""
        return spread(flooded_from(starts, starts | ~(self._closed | obstacles))) & self._land.dry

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
