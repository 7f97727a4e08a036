"""Plans the line of a town wall and the places of its towers. The wall stops at water."""

from itertools import groupby, pairwise
from math import hypot

import numpy as np

from hearth.components.survey.ground_maps import Column, GroundMaps
from hearth.environment.masks import distance_to, window_sums
from hearth.geometry.keys import Mask
from hearth.kernel import Stream
from hearth.toolkit import columns_along

#: The corners of a ring of radius 1. It has long straight sides, since blocks of houses are rectangular.
_RING = ((1, -0.68), (1, 0.68), (0.68, 1), (-0.68, 1), (-1, 0.68), (-1, -0.68), (-0.68, -1), (0.68, -1))
TOWER_SIDE = 7  # columns
_TOWERS_APART = 40  # columns, roughly
_SHORTEST_STRETCH = 30  # columns
_FROM_WATER = 9  # columns, at least
#: In columns: a stretch must get this far from the water somewhere, or there would be no space for houses behind it.
_LEAST_DEPTH_INLAND = 42
_LANES_FROM_WALL = 7  # columns


def wall_ring(centre: Column, radius: float, stream: Stream) -> list[Column]:
    """Return the corners of a slightly irregular ring, with the first again at the end."""
    corners = []
    for x, z in _RING:
        distance = radius * (0.94 + 0.14 * stream.fraction())
        corners.append((round(centre[0] + x * distance), round(centre[1] + z * distance)))
    return [*corners, corners[0]]


def inside_ring(land: GroundMaps, ring: list[Column]) -> Mask:
    x, z = land.columns
    inner_sides = [(x1 - x0) * (z - z0) > (z1 - z0) * (x - x0) for (x0, z0), (x1, z1) in pairwise(ring)]
    return np.asarray(np.all(inner_sides, axis=0))


def closed_to_lanes(land: GroundMaps, ring: list[Column], axis: int, gated: bool) -> Mask:
    """Return the columns that lanes along an axis must keep off. If `gated`, they may cross the sides facing them."""
    closed = np.zeros(land.shape, np.bool_)
    for start, end in pairwise(ring):
        faces_lane = 3 * abs(start[axis] - end[axis]) < abs(start[1 - axis] - end[1 - axis])
        if not (gated and faces_lane):
            closed |= land.stroke([start, end], _LANES_FROM_WALL)
    return closed


def wall_stretches(land: GroundMaps, ring: list[Column], free: Mask, streets: Mask) -> list[list[Column]]:
    """Return the towers of each stretch of the ring that can stand on `free` ground. Each street gets one each side."""
    line = columns_along(list(ring))[:-1]
    usable = free & (distance_to(~land.dry, TOWER_SIDE) == TOWER_SIDE) & (land.shore >= _FROM_WATER)
    usable &= land.has(*land.columns, 6)
    can_stand = [0 <= x < land.shape[0] and 0 <= z < land.shape[1] and bool(usable[x, z]) for x, z in line]
    fits_tower = window_sums(np.pad(streets, TOWER_SIDE // 2 + 1), TOWER_SIDE + 2, TOWER_SIDE + 2) == 0
    if all(can_stand):
        # A closed ring starts and ends at one tower, on a corner if possible.
        first = max(range(len(line)), key=lambda n: (bool(fits_tower[line[n]]), line[n] in ring))
        return [_towers([*line[first:], *line[: first + 1]], ring, fits_tower)]
    # Start at a gap, so that no stretch is cut in two by the end of the list.
    first = can_stand.index(False)
    from_gap = zip(line[first:] + line[:first], can_stand[first:] + can_stand[:first], strict=True)
    stretches = []
    for stands, group in groupby(from_gap, key=lambda each: each[1]):
        run = [at for at, _ in group]
        if stands and len(run) >= _SHORTEST_STRETCH and max(land.shore[at] for at in run) >= _LEAST_DEPTH_INLAND:
            stretches.append(_towers(run, ring, fits_tower))
    return [towers for towers in stretches if len(towers) > 1]


def columns_under_wall(land: GroundMaps, stretches: list[list[Column]]) -> Mask:
    """Return the columns of the wall and its towers, with a margin."""
    columns = np.zeros(land.shape, np.bool_)
    reach = TOWER_SIDE // 2 + 2
    for towers in stretches:
        columns |= land.stroke(list(towers), 3.2)
        for x, z in towers:
            columns |= land.rectangle(x - reach, z - reach, x + reach, z + reach)
    return columns


def _towers(run: list[Column], corners: list[Column], fits_tower: Mask) -> list[Column]:
    """Choose towers along a run of wall: at its ends and gates, then at its corners, then evenly in between."""

    def fits(index: int) -> bool:
        return 0 <= index < len(run) and bool(fits_tower[run[index]])

    ends = [n for n in range(len(run)) if fits(n) and not (fits(n - 1) and fits(n + 1))]
    # Two streets may leave space for only one tower between them.
    chosen = [n for previous, n in pairwise([-TOWER_SIDE, *ends]) if n - previous >= TOWER_SIDE]
    for n, at in enumerate(run):
        if at in corners and fits(n) and all(abs(n - other) > TOWER_SIDE + 3 for other in chosen):
            chosen.append(n)
    for start, end in pairwise(sorted(chosen)):
        parts = round(hypot(*np.subtract(run[end], run[start])) / _TOWERS_APART)
        between = (start + (end - start) * part // parts for part in range(1, parts))
        chosen += filter(fits, between)
    return [run[n] for n in sorted(chosen)]
