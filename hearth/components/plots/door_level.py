"""At which level a building stands, and how its door is reached from there."""

from collections.abc import Iterator
from typing import NamedTuple

from hearth.components.ways.door_approach import Approach
from hearth.environment import Ground
from hearth.geometry import Region
from hearth.geometry.keys import unpack

#: What a block of cut, of fill and of water under a house costs for each column; and a step between door and street.
_CUT, _FILL, _WATER, _STEP = 0.8, 1.1, 0.15, 0.7
LONGEST_APPROACH = 14
#: How far a path may lie above or below the ground.
_GRADED = 2


class DoorLevel(NamedTuple):
    #: The y at which a visitor stands before the entrance.
    y: int
    approach: Approach | None


def levels_for(ground: Ground, base: Region) -> Iterator[DoorLevel]:
    """Those from which a way leads straight from (0, 0) to a street or to dry ground, the least work first."""
    x, _, z = unpack(base.keys)
    under = x - ground.box.x0, z - ground.box.z0
    top, wet = ground.water[under] + 1, ground.flooded[under]
    ways = ground.ways
    gap = next((z for z in range(LONGEST_APPROACH + 1) if (0, z) in ways), None)
    free = next((z for z in range(gap or 0) if not ground.unobstructed[ground.index(0, z)]), None)
    if free:  # something stands before the street, and the path will have to go round it
        gap, street = free, None
    else:
        street = None if gap is None else ways[0, gap] // 2
    access = int(ground.water[ground.index(0, 0)]) + 1 if street is None else street

    def cost(y: int) -> float:
        cut, fill = (top - y).clip(0), (y - top).clip(0)
        work = _CUT * int(cut.sum()) + _FILL * int(fill[~wet].sum()) + _WATER * int(fill[wet].sum())
        return work / len(top) + _STEP * abs(y - access)

    lowest = int(top[wet].max()) + 1 if wet.any() else min(access, int(top.min()))
    for y in sorted(range(lowest, max(lowest, access, int(top.max())) + 2), key=cost):
        if level := _reached(ground, y, gap, street):
            yield level


def faces_open_water(ground: Ground) -> bool:
    """Whether the longest approach from (0, 0) would meet neither dry ground nor a street, at any level."""
    ahead = range(LONGEST_APPROACH + 1)
    return all(ground.flooded[ground.index(0, z)] and (0, z) not in ground.ways for z in ahead)


def _reached(ground: Ground, y: int, gap: int | None, street: int | None) -> DoorLevel | None:
    run = range(min(LONGEST_APPROACH, ground.box.z1) if gap is None else gap)
    heights = [int(ground.height[ground.index(0, z)]) + 1 for z in run]
    dry = [bool(ground.vacant[ground.index(0, z)]) for z in run]

    def graded(start: int, level: int) -> bool:
        """Whether a path can go on from a place: to the street, or for a few steps over the ground."""
        ahead = range(start, len(run) if street is not None else min(len(run), start + 3))
        return all(dry[z] and abs(heights[z] - level) <= _GRADED for z in ahead)

    if graded(0, y) and (abs(heights[0] - y) <= 1 if street is None else 2 * abs(street - y) <= len(run)):
        return DoorLevel(y, None)
    for length in range(1, len(run) + (street is not None)):  # over water, it runs right up to the street
        if not all(ground.unobstructed[ground.index(x, length - 1)] for x in (-1, 1)):
            break  # stairs are three wide
        end = heights[length] if street is None else street
        if abs(y - end) < length and graded(length, end):
            return DoorLevel(y, Approach(length, y - end))
    return None
