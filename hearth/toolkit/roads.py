"""Finding the line of a road over gentle ground, and walking along it."""

from collections.abc import Sequence
from heapq import heappop, heappush
from itertools import pairwise
from math import sqrt

import numpy as np
from numpy.typing import NDArray

from hearth.environment import Ground
from hearth.environment.masks import averaged, distance_to, spread, steepness
from hearth.geometry.keys import Mask
from hearth.ranges import check_column

Column = tuple[int, int]

#: In columns, between the points through which a road may pass.
GRID = 2
#: Sixteen directions, as steps on that grid, each with its length in columns.
_MOVES = [(dx, dz, GRID * sqrt(dx * dx + dz * dz)) for dx in range(-2, 3) for dz in range(-2, 3) if dx % 2 or dz % 2]
#: Rise over run: a street climbs at most half a block at each step.
_STEEPEST = 0.5
#: What a column of road costs for each unit of its gradient squared. On level ground it costs about 1.
_CLIMB_COST = 22
#: What a column of road costs for each unit of the ground's slope in any direction.
_SLOPE_COST = 4
#: In columns from the middle of a road to water or an obstacle: half of a lane three wide, and a lamp.
_CLEARANCE = 3


def find_road(ground: Ground, start: Column, end: Column, avoid: Mask | None = None) -> list[Column] | None:
    """The corners `(x, z)` of a road between two columns, for `Lane(through=...)`; None if there is no way.

    The road follows the contours, climbs at most 1 in 2, and may cross other streets. Except near its ends, it keeps
    about 3 columns from water, from what is built or reserved, and from the true columns of `avoid`, an array of the
    same shape as the ground's. Survey the ground with `felling=True` to let it pass through trees. A `Lane` may
    still refuse a road that zigzags up a steep face.
    """
    first = _index(ground, "start", start)
    last = _index(ground, "end", end)
    if first == last:
        raise ValueError(f"a road starts and ends at different columns, not both at {start}")
    blocked = _blocked(ground, avoid)
    if blocked[first] or blocked[last]:
        return None
    starts = _grid_point(blocked, first)
    goals = _grid_point(blocked, last)
    near_an_end = spread(starts | goals, _CLEARANCE)
    closed = blocked | (distance_to(blocked, _CLEARANCE) < _CLEARANCE) & ~near_an_end
    height = averaged(ground.water, 2)
    line = RoadSearch(1 + _SLOPE_COST * steepness(height), height).cheapest(starts, goals, closed)
    if line is None:
        return None
    corners = _without_straight_runs([first, *line[1:-1], last])
    return [(x + ground.box.x0, z + ground.box.z0) for x, z in corners]


def columns_along(line: Sequence[tuple[float, float]]) -> list[Column]:
    """Every column `(x, z)` on a line through some points, in order and with both ends. A step may be diagonal."""
    columns = [(round(x), round(z)) for x, z in line[:1]]
    for (ax, az), (bx, bz) in pairwise(line):
        steps = max(1, round(max(abs(bx - ax), abs(bz - az))))
        columns += [(round(ax + (bx - ax) * n / steps), round(az + (bz - az) * n / steps)) for n in range(1, steps + 1)]
    return columns


def side_towards(dx: float, dz: float) -> str:
    """The one of north, east, south and west that is nearest to a direction. On a diagonal it is north or south."""
    if abs(dx) > abs(dz):
        return "east" if dx > 0 else "west"
    return "south" if dz > 0 else "north"


class RoadSearch:
    """Dijkstra's search over every second column. Arrays are indexed `[x, z]`, and columns are indices into them."""

    def __init__(self, cost: NDArray[np.float64], height: NDArray[np.float64]) -> None:
        # Lists are several times quicker than arrays to index one item at a time.
        self._cost = cost[::GRID, ::GRID].tolist()
        self._height = height[::GRID, ::GRID].tolist()

    def cheapest(self, starts: Mask, goals: Mask, closed: Mask) -> list[Column] | None:
        """The cheapest line from any start to any goal that has no corner on a closed column; None if there is none."""
        cost, height = self._cost, self._height
        is_closed = closed[::GRID, ::GRID].tolist()
        is_goal = goals[::GRID, ::GRID].tolist()
        width, depth = len(is_closed), len(is_closed[0])
        queue = [(0.0, (x, z), (x, z)) for x, z in np.argwhere(starts[::GRID, ::GRID]).tolist()]
        came_from: dict[Column, Column] = {}
        best: dict[Column, float] = {}
        while queue:
            spent, point, previous = heappop(queue)
            if point in came_from:
                continue
            came_from[point] = previous
            x, z = point
            if is_goal[x][z]:
                return _line_to(point, came_from)
            for dx, dz, length in _MOVES:
                a, b = step = x + dx, z + dz
                if 0 <= a < width and 0 <= b < depth and not is_closed[a][b] and step not in came_from:
                    gradient = abs(height[a][b] - height[x][z]) / length
                    total = spent + length * (cost[a][b] + _CLIMB_COST * gradient * gradient)
                    if gradient <= _STEEPEST and total < best.get(step, total + 1):
                        best[step] = total
                        heappush(queue, (total, step, point))
        return None


def _line_to(end: Column, came_from: dict[Column, Column]) -> list[Column]:
    points = [end]
    while came_from[points[-1]] != points[-1]:
        points.append(came_from[points[-1]])
    return [(x * GRID, z * GRID) for x, z in reversed(points)]


def _index(ground: Ground, name: str, column: Column) -> Column:
    check_column(f"find_road({name}=...)", column)
    x, z = int(column[0]), int(column[1])
    if not ground.box.layers(0).has((x, 0, z)):
        raise ValueError(f"the {name} of a road, {(x, z)}, lies outside the surveyed {ground.box}")
    return ground.index(x, z)


def _blocked(ground: Ground, avoid: Mask | None) -> Mask:
    """The columns that a road may not cover."""
    blocked = ~ground.vacant
    for x, z in ground.ways:
        blocked[ground.index(x, z)] = False
    if avoid is None:
        return blocked
    if np.shape(avoid) != blocked.shape:
        raise ValueError(f"avoid is an array of the ground's shape, {blocked.shape}, not {np.shape(avoid)}")
    return blocked | np.asarray(avoid, np.bool_)


def _grid_point(blocked: Mask, column: Column) -> Mask:
    """A mask of the point of the grid that stands for a column: the nearest that is not blocked."""
    points = np.argwhere(~blocked[::GRID, ::GRID]) * GRID
    distances = np.abs(points - column).sum(axis=1)
    mask = np.zeros(blocked.shape, np.bool_)
    if (distances <= GRID).any():
        mask[tuple(points[distances.argmin()])] = True
    return mask


def _without_straight_runs(line: list[Column]) -> list[Column]:
    """The ends of a line and the points at which it turns."""
    steps = [(x - a, z - b) for (a, b), (x, z) in pairwise(line)]
    turns = zip(line[1:-1], pairwise(steps), strict=True)
    return [line[0], *(point for point, ((ax, az), (bx, bz)) in turns if ax * bz != az * bx), line[-1]]
