"""Finding a route over the ground that rises or falls by at most half a block at each step."""

from collections.abc import Mapping
from dataclasses import dataclass
from heapq import heappop, heappush

from hearth.environment.ground import Ground

#: A column, and the height of the walking surface there in half blocks.
Tread = tuple[int, int, int]

#: Blocks of free space above a walking surface.
HEADROOM = 3
STEPS = ((1, 0), (-1, 0), (0, 1), (0, -1))

#: The cost of a step on existing paving. A step on new ground costs 1.
_PAVED_COST = 0.6
#: The added cost for each half block of cut or fill.
_EARTHWORK_COST = 0.9
#: The added cost for each half block up or down.
_CLIMB_COST = 0.4


def surface_y(level: int) -> int:
    """The y of the block that is walked on: a full one at an even level, a bottom slab at an odd one."""
    return (level - 1) // 2


@dataclass(frozen=True)
class Earthwork:
    """How many blocks a path may be cut into the ground, and how many it may be raised above it."""

    cut: int = 2
    fill: int = 2


class Grader:
    """Finds where a path can be laid on surveyed ground. Existing paths are used at their own height."""

    def __init__(self, ground: Ground, limits: Earthwork) -> None:
        self.ground, self._limits = ground, limits
        self._overhead = ground.immovable | ground.sample.claimed("reserve", "support")
        self._dry = ground.found & ~ground.flooded
        self._waterline = ground.waterline
        #: The level of each column that is already part of a way.
        self.paved = ground.ways

    def cost(self, tread: Tread) -> float | None:
        """The cost of laying a path at one column and level; None if that is impossible."""
        x, z, level = tread
        if (x, z) in self.paved:
            return _PAVED_COST if self.paved[x, z] == level else None
        ground = self.ground
        box = ground.box
        y = surface_y(level)
        if not (box.has((x, y - 1, z)) and y + HEADROOM <= box.y1 and self._dry[ground.index(x, z)]):
            return None
        i, k = ground.index(x, z)
        height = int(ground.height[i, k])
        if y < self._waterline[i, k] + level % 2 or height - y > self._limits.cut or y - height > self._limits.fill:
            return None
        low, top = min(y, height + 1) - box.y0, y - box.y0
        if ground.obstacles[i, low : top + 1, k].any() or self._overhead[i, top + 1 : top + HEADROOM + 1, k].any():
            return None
        return 1 + _EARTHWORK_COST * abs(level - 2 * (height + 1))

    def route(self, start: Tread, goals: Mapping[tuple[int, int], int], longest: int) -> list[Tread] | None:
        """The cheapest route from `start` to any goal, by A* search; None if none has at most `longest` treads.

        `goals` gives, for each goal column, the level at which the route must arrive.
        """
        goal_xs, goal_zs = zip(*goals, strict=True)
        west, east = min(goal_xs), max(goal_xs)
        north, south = min(goal_zs), max(goal_zs)
        came_from: dict[Tread, Tread | None] = {}
        costs: dict[Tread, float | None] = {start: self.cost(start)}
        if costs[start] is None:
            return None
        # Each entry is the estimated total cost, the cost so far, the length so far, a tread and the one before it.
        front: list[tuple[float, float, int, Tread, Tread | None]] = [(0, 0, 1, start, None)]
        while front:
            _, spent, length, tread, before = heappop(front)
            if tread in came_from:
                continue
            came_from[tread] = before
            x, z, level = tread
            if goals.get((x, z)) == level:
                return _traced(came_from, tread)
            for dx, dz in STEPS:
                remaining = max(west - x - dx, x + dx - east, 0) + max(north - z - dz, z + dz - south, 0)
                if length + remaining >= longest or (before and before[:2] == (x + dx, z + dz)):
                    continue
                for climb in (0, -1, 1):
                    step = (x + dx, z + dz, level + climb)
                    if step not in costs:
                        costs[step] = self.cost(step)
                    if (cost := costs[step]) is not None and step not in came_from:
                        total = spent + cost + _CLIMB_COST * abs(climb)
                        heappush(front, (total + _PAVED_COST * remaining, total, length + 1, step, tread))
        return None


def _traced(came_from: Mapping[Tread, Tread | None], end: Tread) -> list[Tread]:
    """The treads from the start to `end`."""
    treads = [end]
    while before := came_from[treads[-1]]:
        treads.append(before)
    return treads[::-1]
