"""Finds the cheapest route for a road, which follows the contours and keeps away from water."""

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
_STEEPEST_ROAD = 0.5  # rise over run
_STEEPEST_GROUND = 0.85  # rise over run, in any direction
_OBSTACLE_CLEARANCE = 3  # columns from the middle of a road
#: For each column of road, times the square of its grade. A column on good, level ground costs about 2.
_CLIMB_COST = 22
#: Makes a road wind a little even on level ground.
_RANDOM_COST = noise(11) + 1


class Router:
    """Finds routes over one piece of land."""

    def __init__(self, land: GroundMaps, seed: int) -> None:
        self._land = land
        to_edge = np.minimum(*from_edge(land.shape))
        #: The columns at which a road counts as leaving the land.
        self.edge: Mask = to_edge < _GRID
        x, z = land.columns
        by_water, by_edge = land.shore < 4, to_edge < 6
        cost = 1 + _RANDOM_COST(x, z, seed) + 4 * land.slope + 3 * by_water + 3 * by_edge + 6 * land.wet
        # Lists, because the search reads one element at a time.
        self._cost = cost[::_GRID, ::_GRID].tolist()
        self._height = land.smooth[::_GRID, ::_GRID].tolist()
        self._closed = spread(~land.dry, 2) | (land.slope > _STEEPEST_GROUND)

    def within_reach(self, starts: Mask, obstacles: Mask) -> Mask:
        """Return the columns that open ground joins to some starts. A route may still find the way too steep."""
        return spread(flooded_from(starts, starts | ~(self._closed | obstacles))) & self._land.dry

    def route(self, starts: Mask, goals: Mask, obstacles: Mask) -> list[Point] | None:
        """Return the cheapest line from any start to any goal that keeps clear of the obstacles (Dijkstra)."""
        closed = self._closed | (distance_to(obstacles, _OBSTACLE_CLEARANCE) < _OBSTACLE_CLEARANCE)
        is_closed = (closed & ~goals | ~self._land.dry)[::_GRID, ::_GRID].tolist()
        is_goal = goals[::_GRID, ::_GRID].tolist()
        cost, height = self._cost, self._height
        width, depth = len(is_closed), len(is_closed[0])
        moves = [(dx, dz, _GRID * sqrt(dx * dx + dz * dz)) for dx, dz in _MOVES]
        queue = [(0.0, (x, z), (x, z)) for x, z in np.argwhere((starts & ~obstacles)[::_GRID, ::_GRID]).tolist()]
        came_from: dict[Column, Column] = {}
        cheapest: dict[Column, float] = {}
        while queue:
            spent, node, previous = heappop(queue)
            if node in came_from:
                continue
            came_from[node] = previous
            x, z = node
            if is_goal[x][z]:
                return _line_to(node, came_from)
            for dx, dz, length in moves:
                to_x, to_z = onward = x + dx, z + dz
                if 0 <= to_x < width and 0 <= to_z < depth and not is_closed[to_x][to_z] and onward not in came_from:
                    grade = abs(height[to_x][to_z] - height[x][z]) / length
                    total = spent + length * (cost[to_x][to_z] + _CLIMB_COST * grade * grade)
                    if grade <= _STEEPEST_ROAD and total < cheapest.get(onward, total + 1):
                        cheapest[onward] = total
                        heappush(queue, (total, onward, node))
        return None


def _line_to(end: Column, came_from: dict[Column, Column]) -> list[Point]:
    """Return the columns from the start of a search to one of its nodes. A start is its own predecessor."""
    nodes = [end]
    while came_from[nodes[-1]] != nodes[-1]:
        nodes.append(came_from[nodes[-1]])
    return [(x * _GRID, z * _GRID) for x, z in reversed(nodes)]
