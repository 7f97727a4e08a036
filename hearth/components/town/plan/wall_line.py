"""The line of a town wall, which stops at water."""

from itertools import groupby, pairwise
from math import hypot

import numpy as np

from hearth.components.survey.ground_maps import Column, GroundMaps
from hearth.environment.masks import distance_to, window_sums
from hearth.geometry.keys import Mask
from hearth.kernel import Stream
from hearth.toolkit import columns_along

#: A ring of radius 1 with long straight sides, since blocks of houses are square.
_RING = ((1, -0.68), (1, 0.68), (0.68, 1), (-0.68, 1), (-1, 0.68), (-1, -0.68), (-0.68, -1), (0.68, -1))
#: The side of a tower.
TOWER = 7
_TOWERS_APART, _SHORTEST, _FROM_WATER, _ENCLOSING = 40, 30, 9, 42


def ring_round(centre: Column, radius: float, stream: Stream) -> list[Column]:
    """Its corners, with the first again at the end."""
    sways = [radius * (0.94 + 0.14 * stream.fraction()) for _ in _RING]
    corners = [
        (round(centre[0] + x * sway), round(centre[1] + z * sway)) for (x, z), sway in zip(_RING, sways, strict=True)
    ]
    return [*corners, corners[0]]


def inside(land: GroundMaps, ring: list[Column]) -> Mask:
    x, z = land.columns
    return np.asarray(
        np.all([(bx - ax) * (z - az) > (bz - az) * (x - ax) for (ax, az), (bx, bz) in pairwise(ring)], axis=0)
    )


def barring(land: GroundMaps, ring: list[Column], axis: int, gated: bool) -> Mask:
    """What a lane along an axis must keep off. One that may have a gate can cross the sides that face it."""
    barred = np.zeros(land.shape, np.bool_)
    for one, other in pairwise(ring):
        if not (gated and 3 * abs(one[axis] - other[axis]) < abs(one[1 - axis] - other[1 - axis])):
            barred |= land.stroke([one, other], 7)
    return barred


def stretches(land: GroundMaps, ring: list[Column], free: Mask, streets: Mask) -> list[list[Column]]:
    """The towers of each stretch that can stand on some ground. There is one on either side of each street."""
    line = columns_along(list(ring))[:-1]
    firm = free & (distance_to(~land.dry, TOWER) == TOWER) & (land.shore >= _FROM_WATER) & land.has(*land.columns, 6)
    stands = [0 <= x < land.shape[0] and 0 <= z < land.shape[1] and bool(firm[x, z]) for x, z in line]
    clear = window_sums(np.pad(streets, TOWER // 2 + 1), TOWER + 2, TOWER + 2) == 0
    if all(stands):
        first = max(range(len(line)), key=lambda n: (bool(clear[line[n]]), line[n] in ring))
        return [_towers([*line[first:], *line[: first + 1]], ring, clear)]
    first = stands.index(False)
    turned = zip(line[first:] + line[:first], stands[first:] + stands[:first], strict=True)
    runs = [[at for at, _ in run] for standing, run in groupby(turned, lambda each: each[1]) if standing]
    # A strip along the water would have no room for houses behind it.
    runs = [run for run in runs if max(land.shore[at] for at in run) >= _ENCLOSING]
    return [towers for run in runs if len(run) >= _SHORTEST and len(towers := _towers(run, ring, clear)) > 1]


def _towers(run: list[Column], corners: list[Column], clear: Mask) -> list[Column]:
    """At the gates and ends first; then at the corners, and between, where they keep their distance."""
    free = [False, *(bool(clear[at]) for at in run), False]
    chosen = [n for n in range(len(run)) if free[n + 1] and not (free[n] and free[n + 2])]
    # Two streets may leave room for only one tower between them.
    chosen = [n for before, n in pairwise([-TOWER, *chosen]) if n - before >= TOWER]
    for n in (n for n, at in enumerate(run) if at in corners and free[n + 1]):
        if all(abs(n - other) > TOWER + 3 for other in chosen):
            chosen.append(n)
    for low, high in pairwise(sorted(chosen)):
        parts = round(hypot(*np.subtract(run[high], run[low])) / _TOWERS_APART)
        chosen += [n for part in range(1, parts) if free[(n := low + (high - low) * part // parts) + 1]]
    return [run[n] for n in sorted(chosen)]
