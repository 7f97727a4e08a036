"""Traces the line of one town street. It keeps to a compass direction, since houses do, and bends with the land."""

import numpy as np

from hearth.components.survey.ground_maps import Column, GroundMaps, Point
from hearth.components.survey.view_direction import Numbers
from hearth.environment import noise
from hearth.environment.ground import Heights
from hearth.environment.masks import averaged, distance_to
from hearth.geometry.keys import Mask

#: In columns: a street advances this far for each column that it may move aside.
STRIDE = 4
_MOST_DRIFT = 40  # columns aside of its start
_STEEPEST_STREET = 0.4  # rise over run
_STEEPEST_GROUND = 0.7  # rise over run, in any direction
_QUAY_FROM_WATER = 4.5  # columns

_OFF_LINE_COST = 0.25  # for each column from the preferred line
_BEND_COST = 0.3
_CLIMB_COST = 30  # times the square of the grade
#: In columns: ground that is to be avoided costs as much as being this far from the preferred line.
_AVOIDED_AS_OFF_LINE = 16

#: How streets along z and along x wind. Neighbours share the noise, and so stay about a block of houses apart.
_WINDING = noise(70, 16, octaves=1), noise(70, 16, octaves=1, variant=1)
# A street follows the shore instead if water is this near, and over so many strides ahead its distance from the water
# would change by less than this share of the way.
_NEAR_WATER = 150  # columns
_STRIDES_AHEAD = 14
_PARALLEL_SHARE = 0.45


class StreetTracer:
    """Finds the cheapest line for a street over one piece of land."""

    def __init__(self, land: GroundMaps, seed: int) -> None:
        self._land = land
        self._seed = seed
        #: The columns on which the middle of a street may lie.
        self.open: Mask = (distance_to(~land.dry, 3) == 3) & (land.slope < _STEEPEST_GROUND)
        self._height = averaged(land.top, 3)
        self._to_water = distance_to(land.wet, _NEAR_WATER)

    def trace(
        self, start: Column, heading: Column, length: int, closed: Mask, avoided: Mask | None = None, quay: bool = False
    ) -> list[Column]:
        """Return the cheapest of the lines that get furthest, up to `length` columns, with a point at each stride.

        A quay keeps to the bank, and ends where the bank turns away.
        """
        land = self._land
        # Arrays are indexed by the stride and then by the offset to the side.
        ahead = STRIDE * np.arange(length // STRIDE + 1, dtype=np.int64)[:, None]
        aside = np.arange(-_MOST_DRIFT, _MOST_DRIFT + 1, dtype=np.int64)
        x = start[0] + heading[0] * ahead + abs(heading[1]) * aside
        z = start[1] + heading[1] * ahead + abs(heading[0]) * aside
        at = x.clip(0, land.shape[0] - 1), z.clip(0, land.shape[1] - 1)
        allowed = land.has(x, z) & self.open[at] & ~closed[at]
        if quay:
            off_line = 3 * np.abs(land.shore[at] - _QUAY_FROM_WATER)
            allowed &= land.shore[at] < 3 * _QUAY_FROM_WATER
        else:
            off_line = self._off_preferred_line(x, z, self._to_water[at], along_x=abs(heading[0]))
        if avoided is not None:
            off_line = off_line + _AVOIDED_AS_OFF_LINE * avoided[at]
        offsets = _cheapest_offsets(np.where(allowed, _OFF_LINE_COST * off_line, np.inf), self._height[at])
        return [(int(x[stride, offset]), int(z[stride, offset])) for stride, offset in enumerate(offsets)]

    def _off_preferred_line(self, x: Heights, z: Heights, to_water: Heights, along_x: int) -> Numbers:
        """Return how far each place is from a line that follows the shore or, away from water, the shared noise."""
        straight_ahead = to_water[:_STRIDES_AHEAD, _MOST_DRIFT]
        at_start = straight_ahead[0]
        if at_start < _NEAR_WATER and np.ptp(straight_ahead) < _PARALLEL_SHARE * STRIDE * len(straight_ahead):
            return np.asarray(np.abs(to_water - at_start), np.float64)
        along, across = (x, z) if along_x else (z, x)
        winding = _WINDING[along_x](along[:, _MOST_DRIFT], across[:, _MOST_DRIFT] / 4, self._seed)
        return np.asarray(np.abs(across - across[0, _MOST_DRIFT] - (winding - winding[0])[:, None]))


def _cheapest_offsets(costs: Numbers, heights: Numbers) -> list[int]:
    """Return the offset at each stride of the cheapest line from the middle offset, by dynamic programming."""
    strides, width = costs.shape
    offsets = np.arange(width, dtype=np.int64)
    # Each offset is reached from itself or from one of its two neighbours.
    sources = (offsets + np.array([[0], [-1], [1]], np.int64)).clip(0, width - 1)
    total = np.where(offsets == _MOST_DRIFT, 0.0, np.inf)
    came_from = []
    for stride in range(1, strides):
        grade = np.abs(heights[stride] - heights[stride - 1][sources]) / STRIDE
        options = total[sources] + np.where(grade > _STEEPEST_STREET, np.inf, _CLIMB_COST * grade * grade)
        options[1:] += _BEND_COST
        next_total = options.min(axis=0) + costs[stride]
        if np.isinf(next_total).all():
            break
        total = next_total
        came_from.append(np.choose(options.argmin(axis=0), sources))
    backwards = [int(total.argmin())]
    for previous in reversed(came_from):
        backwards.append(int(previous[backwards[-1]]))
    return backwards[::-1]


def smoothed(line: list[Column]) -> list[Point]:
    """Return a line with each inner point averaged with its two neighbours."""
    triples = zip(line, line[1:], line[2:], strict=False)
    inner = [((a[0] + b[0] + c[0]) / 3, (a[1] + b[1] + c[1]) / 3) for a, b, c in triples]
    return [line[0], *inner, line[-1]]
