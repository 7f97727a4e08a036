"""Chooses the level at which a building stands, and how its door is reached. The door is at the column (0, 0)."""

from collections.abc import Iterator
from typing import NamedTuple

from hearth.components.ways.door_approach import Approach
from hearth.environment import Ground
from hearth.geometry import Region
from hearth.geometry.keys import unpack

# For each block of cut, of fill and of water, averaged over the columns of the base:
_CUT_COST = 0.8
_FILL_COST = 1.1
_WATER_COST = 0.15
#: For each block of height between the door and the street.
_STEP_COST = 0.7
LONGEST_APPROACH = 14  # columns
_MOST_PATH_EARTHWORK = 2  # blocks between a path and the ground
#: In columns: where there is no street, a path must be able to go on for this far.
_PATH_WITHOUT_STREET = 3


class DoorLevel(NamedTuple):
    #: The y at which a visitor stands before the entrance.
    y: int
    #: The steps or walkway that lead there, if a path alone cannot.
    approach: Approach | None


def door_levels(ground: Ground, base: Region) -> Iterator[DoorLevel]:
    """Yield the levels from which a way leads straight ahead to a street or to dry ground, the least work first."""
    x, _, z = unpack(base.keys)
    under = x - ground.box.x0, z - ground.box.z0
    top = ground.water[under] + 1
    wet = ground.flooded[under]
    run, street_y = _run_ahead(ground)
    access_y = int(ground.water[ground.index(0, 0)]) + 1 if street_y is None else street_y

    def cost(y: int) -> float:
        cut, fill = (top - y).clip(0), (y - top).clip(0)
        work = _CUT_COST * int(cut.sum()) + _FILL_COST * int(fill[~wet].sum()) + _WATER_COST * int(fill[wet].sum())
        return work / len(top) + _STEP_COST * abs(y - access_y)

    lowest = int(top[wet].max()) + 1 if wet.any() else min(access_y, int(top.min()))
    highest = max(lowest, access_y, int(top.max())) + 1
    for y in sorted(range(lowest, highest + 1), key=cost):
        if level := _with_approach(ground, y, run, street_y):
            yield level


def faces_open_water(ground: Ground) -> bool:
    """Return whether the longest approach would meet neither dry ground nor a street, at any level."""
    ahead = range(LONGEST_APPROACH + 1)
    return all(ground.flooded[ground.index(0, z)] and (0, z) not in ground.ways for z in ahead)


def _run_ahead(ground: Ground) -> tuple[int, int | None]:
    """Return how many columns before the door can be used, and the y of the street that they lead to, if any."""
    ways = ground.ways
    to_street = next((z for z in range(LONGEST_APPROACH + 1) if (0, z) in ways), None)
    if to_street is None:
        return min(LONGEST_APPROACH, ground.box.z1), None
    to_obstacle = next((z for z in range(to_street) if not ground.unobstructed[ground.index(0, z)]), None)
    if to_obstacle:  # the path will have to go round it
        return to_obstacle, None
    return to_street, ways[0, to_street] // 2


def _with_approach(ground: Ground, y: int, run: int, street_y: int | None) -> DoorLevel | None:
    """Return a level with the shortest approach that reaches it within `run` columns, or None if there is none."""
    heights = [int(ground.height[ground.index(0, z)]) + 1 for z in range(run)]
    dry = [bool(ground.vacant[ground.index(0, z)]) for z in range(run)]

    def path_goes_on(start: int, level: int) -> bool:
        """Return whether a path can go on from a place: to the street, or for a few columns over the ground."""
        end = min(run, start + _PATH_WITHOUT_STREET) if street_y is None else run
        return all(dry[z] and abs(heights[z] - level) <= _MOST_PATH_EARTHWORK for z in range(start, end))

    # A path alone climbs half a block with each column.
    if path_goes_on(0, y) and (abs(heights[0] - y) <= 1 if street_y is None else 2 * abs(street_y - y) <= run):
        return DoorLevel(y, None)
    longest = run - 1 if street_y is None else run  # over water, an approach runs right up to the street
    for length in range(1, longest + 1):
        if not all(ground.unobstructed[ground.index(x, length - 1)] for x in (-1, 1)):
            break  # stairs are three wide
        foot_y = heights[length] if street_y is None else street_y
        if abs(y - foot_y) < length and path_goes_on(length, foot_y):
            return DoorLevel(y, Approach(length, y - foot_y))
    return None
