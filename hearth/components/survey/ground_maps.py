"""Maps of surveyed ground for a settlement's planner: heights, slopes, water and obstacles."""

from copy import copy
from typing import TypeVar

import numpy as np
from numpy.typing import NDArray

from hearth.environment import Ground
from hearth.environment.curves import distance_from
from hearth.environment.ground import Heights
from hearth.environment.masks import averaged, beside, distance_to, flooded_from, steepness
from hearth.geometry import Box, Frame, Pos
from hearth.geometry.keys import Mask

Column = tuple[int, int]
Point = tuple[float, float]
_Maps = TypeVar("_Maps")

#: In columns: the greatest distance from water that is measured.
_FAR_FROM_WATER = 44
#: Rise over run, averaged over a house's width. Steeper ground is not counted as buildable.
BUILDABLE = 0.45
#: In blocks: how far a street may lie above or below the ground.
EARTHWORK = 5
#: In blocks: the deepest water that a causeway crosses.
_FORDABLE = 2
#: A y below any real one.
_DEEP = -(1 << 20)


class SitePlanFailed(Exception):
    """One attempt to plan streets or lots failed at a column. Another attempt may succeed."""

    def __init__(self, rule: str, why: str, at: Column) -> None:
        super().__init__(why)
        self.rule = rule
        self.why = why
        self.at = at


class GroundMaps:
    """Arrays indexed `[x, z]`. A `Column` or `Point` is an index into them, counted from `corner`."""

    def __init__(self, ground: Ground, kept_out: Mask, lamplight: int) -> None:
        self.ground = ground
        #: The light level of the street lamps.
        self.lamplight = lamplight
        self.corner = ground.box.x0, ground.box.z0
        self.shape = ground.height.shape
        #: The index of each column.
        self.columns: tuple[Heights, Heights] = tuple(np.indices(self.shape, np.int64))  # type: ignore[assignment]
        self.wet = ground.flooded
        #: Columns that nothing may use: unknown, built on, claimed or kept out.
        self.barred: Mask = ~ground.unobstructed | kept_out
        self.dry: Mask = ~self.wet & ~self.barred
        #: The y at which a player stands on the ground.
        self.floor = ground.height + 1
        #: The y just above the ground, or above the water where there is any.
        self.top = ground.water + 1
        underground_obstacles = ground.obstacles & (ground.ys < ground.height[:, None])
        #: The y of the highest cell under the surface that may not be dug; far below where there is none.
        self.buried: Heights = np.where(underground_obstacles, ground.ys, _DEEP).max(axis=1)
        #: The y just over the ground that would bear a footing, which is lower over a cave with a thin crust.
        self.bed = ground.bearing(ground.height) + 1
        #: `top`, averaged over a square of five columns.
        self.smooth = averaged(self.top, 2)
        self.slope = steepness(self.smooth)
        #: The distance to water.
        self.shore = distance_to(self.wet, _FAR_FROM_WATER)
        #: The y at which a player stands level with the water nearby; far below elsewhere.
        self.waterline = np.where(self.wet, self.top, ground.box.y0)
        for _ in range(3):
            self.waterline = np.maximum(self.waterline, beside(self.waterline).max(axis=0))
        #: The share of the ground around each column on which a house could stand.
        self.buildable_share = averaged(np.pad(self.dry & (self.slope < BUILDABLE), 1), 7)[1:-1, 1:-1]

    def window(self, box: Box) -> "GroundMaps":
        """The same maps within a box of columns, so that work on one district costs no more than its size."""
        part = windowed(self, box)
        part.corner = self.corner[0] + box.x0, self.corner[1] + box.z0
        part.shape = part.dry.shape
        part.columns = tuple(np.indices(part.shape, np.int64))  # type: ignore[assignment]
        return part

    def forded(self) -> "GroundMaps":
        """The same maps, with shallow water counted as dry, so that a street may cross it on a causeway."""
        land = copy(self)
        land.dry = ~self.barred & (self.top - self.floor <= _FORDABLE)
        return land

    def reached_from(self, start: Mask) -> Mask:
        """The dry ground that is reached from some columns without passing a step higher than 2."""
        gentle = np.abs(beside(self.floor) - self.floor).max(axis=0) <= 2
        return flooded_from(start, start | self.dry & gentle)

    def has(self, x: NDArray[np.int64], z: NDArray[np.int64], margin: int = 0) -> Mask:
        """Whether each of some columns is on the map, and at least `margin` from its edge."""
        return np.asarray((x >= margin) & (z >= margin) & (x < self.shape[0] - margin) & (z < self.shape[1] - margin))

    def pos(self, column: Column, y: int | None = None) -> Pos:
        """The position of a column in the component's own coordinates: at `y`, or just above the surface."""
        x, z = (min(max(0, int(each)), size - 1) for each, size in zip(column, self.shape, strict=True))
        return int(column[0]) + self.corner[0], int(self.top[x, z] if y is None else y), int(column[1]) + self.corner[1]

    def behind(self, frame: Frame) -> Column:
        """The column one step behind a frame's origin."""
        x, _, z = frame.pos((0, 0, -1))
        return x - self.corner[0], z - self.corner[1]

    def stroke(self, points: list[Point], half_width: float) -> Mask:
        """The columns near a line through some points."""
        mask = np.zeros(self.shape, np.bool_)
        for (ax, az), (bx, bz) in zip(points, points[1:] or points, strict=False):
            reach = int(half_width) + 2
            near = np.s_[
                max(0, int(min(ax, bx)) - reach) : max(0, int(max(ax, bx)) + reach + 1),
                max(0, int(min(az, bz)) - reach) : max(0, int(max(az, bz)) + reach + 1),
            ]
            x, z = (each[near].astype(np.float64) for each in self.columns)
            mask[near] |= distance_from(np.array([(ax, az), (bx, bz)], np.float64), x, z) <= half_width
        return mask

    def rectangle(self, west: int, north: int, east: int, south: int) -> Mask:
        """The columns of a rectangle, with its edges, that are on the map."""
        mask = np.zeros(self.shape, np.bool_)
        mask[max(0, west) : max(0, east + 1), max(0, north) : max(0, south + 1)] = True
        return mask


def columns_of(box: Box) -> tuple[slice, slice]:
    """The index of a box's columns in a map."""
    return np.s_[max(0, box.x0) : box.x1 + 1, max(0, box.z0) : box.z1 + 1]


def windowed(maps: _Maps, box: Box) -> _Maps:
    """A copy of an object whose arrays are views of the original's within a box of columns."""
    part = copy(maps)
    within = columns_of(box)
    vars(part).update({name: grid[within] for name, grid in vars(maps).items() if isinstance(grid, np.ndarray)})
    return part
