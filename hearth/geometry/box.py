"""Axis-aligned boxes of cells."""

from __future__ import annotations

from collections.abc import Iterable
from functools import lru_cache
from typing import NamedTuple

import numpy as np

from hearth.geometry.directions import Pos
from hearth.geometry.keys import X_SHIFT, Y_SHIFT, Keys, Mask, key_of, unpack

#: The most cells that one array may have: four times as many as a scene holds by default.
MOST_CELLS = 1 << 28


class Box(NamedTuple):
    """The cells from (x0, y0, z0) to (x1, y1, z1), both included. x runs east, y up and z south.

    A box is empty if its high end is below its low end on any axis.
    """

    x0: int
    y0: int
    z0: int
    x1: int
    y1: int
    z1: int

    @classmethod
    def spanning(cls, a: Pos, b: Pos) -> Box:
        """The box with two opposite corners, given in any order."""
        return cls(min(a[0], b[0]), min(a[1], b[1]), min(a[2], b[2]), max(a[0], b[0]), max(a[1], b[1]), max(a[2], b[2]))

    @classmethod
    def around(cls, boxes: Iterable[Box]) -> Box:
        """The smallest box that holds all the others."""
        filled = [box for box in boxes if not box.empty]
        if not filled:
            return NOWHERE
        x0, y0, z0, x1, y1, z1 = zip(*filled, strict=True)
        return cls(min(x0), min(y0), min(z0), max(x1), max(y1), max(z1))

    @property
    def low(self) -> Pos:
        """The corner cell with the lowest x, y and z."""
        return self.x0, self.y0, self.z0

    @property
    def high(self) -> Pos:
        """The corner cell with the highest x, y and z."""
        return self.x1, self.y1, self.z1

    @property
    def size(self) -> Pos:
        """The number of cells along x, y and z."""
        x0, y0, z0, x1, y1, z1 = self
        return (
            x1 - x0 + 1 if x0 <= x1 else 0,
            y1 - y0 + 1 if y0 <= y1 else 0,
            z1 - z0 + 1 if z0 <= z1 else 0,
        )

    @property
    def volume(self) -> int:
        """The number of cells."""
        width, height, depth = self.size
        return width * height * depth

    @property
    def empty(self) -> bool:
        """Whether the box has no cells."""
        return self.x1 < self.x0 or self.y1 < self.y0 or self.z1 < self.z0

    @property
    def centre(self) -> Pos:
        """The middle cell, rounded down."""
        return (self.x0 + self.x1) // 2, (self.y0 + self.y1) // 2, (self.z0 + self.z1) // 2

    @property
    def bounds(self) -> Box:
        """The box itself, so that a box can be used wherever a `Region` can."""
        return self

    @property
    def keys(self) -> Keys:
        """Every cell's key, in order."""
        if self.empty:
            return np.empty(0, np.int64)
        key_of(self.high)  # raises for a box that reaches too far
        low, size = key_of(self.low), self.size
        return low + (_small_offsets(size) if size[0] * size[1] * size[2] <= _SMALL else _offsets(array_shape(self)))

    def has(self, pos: Pos) -> bool:
        """Whether the cell (x, y, z) lies inside."""
        return self.x0 <= pos[0] <= self.x1 and self.y0 <= pos[1] <= self.y1 and self.z0 <= pos[2] <= self.z1

    def holds(self, keys: Keys) -> Mask:
        """For each cell key, whether that cell lies inside."""
        x, y, z = unpack(keys)
        return (x >= self.x0) & (x <= self.x1) & (y >= self.y0) & (y <= self.y1) & (z >= self.z0) & (z <= self.z1)

    def encloses(self, other: Box) -> bool:
        """Whether every cell of `other` lies inside. This is true of an empty box."""
        x0, y0, z0, x1, y1, z1 = self
        a0, b0, c0, a1, b1, c1 = other
        return (x0 <= a0 and a1 <= x1 and y0 <= b0 and b1 <= y1 and z0 <= c0 and c1 <= z1) or other.empty

    def overlaps(self, other: Box) -> bool:
        """Whether the two boxes share a cell."""
        x0, y0, z0, x1, y1, z1 = self
        a0, b0, c0, a1, b1, c1 = other
        meet = x0 <= a1 and a0 <= x1 and y0 <= b1 and b0 <= y1 and z0 <= c1 and c0 <= z1
        return meet and not (self.empty or other.empty)

    def clipped(self, other: Box) -> Box:
        """The box of the cells that are in both boxes, which may be empty."""
        x0, y0, z0, x1, y1, z1 = other
        return Box(
            max(self.x0, x0), max(self.y0, y0), max(self.z0, z0), min(self.x1, x1), min(self.y1, y1), min(self.z1, z1)
        )

    def moved(self, dx: int = 0, dy: int = 0, dz: int = 0) -> Box:
        """The box moved east, up and south by these numbers of blocks."""
        return Box(self.x0 + dx, self.y0 + dy, self.z0 + dz, self.x1 + dx, self.y1 + dy, self.z1 + dz)

    def grown(self, by: int, up: int | None = None, down: int | None = None) -> Box:
        """The box with `by` more cells on every side, or fewer if it is negative. An empty box stays empty.

        `up` and `down`, if given, replace `by` at the top and the bottom.
        """
        if up is None:
            up = by
        if down is None:
            down = by
        if self.empty:
            return self
        return Box(self.x0 - by, self.y0 - down, self.z0 - by, self.x1 + by, self.y1 + up, self.z1 + by)

    def layers(self, y0: int, y1: int | None = None) -> Box:
        """The box with the same x and z that runs from height `y0` to `y1`, or is the one layer `y0`."""
        return Box(self.x0, y0, self.z0, self.x1, y0 if y1 is None else y1, self.z1)

    def __str__(self) -> str:
        return f"{self.low} to {self.high}"


def array_shape(box: Box) -> Pos:
    """The shape of an array over a box. Raises `ValueError` if it would have more than `MOST_CELLS` cells."""
    width, height, depth = size = box.size
    if width * height * depth > MOST_CELLS:
        raise ValueError(f"the box {box} is past the limit of {MOST_CELLS:,} cells in one array")
    return size


def _offsets(size: Pos) -> Keys:
    """What to add to the key of a box's low corner to get the key of each of its cells."""
    x, y, z = (np.arange(length, dtype=np.int64) for length in size)
    return ((x << X_SHIFT)[:, None, None] + (y << Y_SHIFT)[:, None] + z).ravel()


_SMALL = 512  # cells; the offsets of boxes up to this size are cached
_small_offsets = lru_cache(maxsize=1024)(_offsets)

NOWHERE = Box(0, 0, 0, -1, -1, -1)


def slices(part: Box, whole: Box) -> tuple[slice, slice, slice]:
    """The slices that select `part` from an array indexed `[x, y, z]` over `whole`."""
    x, z = columns(part, whole)
    return x, slice(part.y0 - whole.y0, part.y1 - whole.y0 + 1), z


def columns(part: Box, whole: Box) -> tuple[slice, slice]:
    """The slices that select `part` from an array indexed `[x, z]` over `whole`."""
    return slice(part.x0 - whole.x0, part.x1 - whole.x0 + 1), slice(part.z0 - whole.z0, part.z1 - whole.z0 + 1)
