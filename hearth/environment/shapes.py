"""Solid shapes that a `Terrain` adds or hollows out, for overhangs, arches and caves."""

from __future__ import annotations

import math
from collections.abc import Iterable, Sequence
from typing import Annotated, NamedTuple

import numpy as np

from hearth.environment.basic_fields import noise
from hearth.environment.blends import maximum, minimum
from hearth.environment.curves import SEVERAL, Rounds, distance_from, rounded
from hearth.environment.expressions import METHOD, Description, describes
from hearth.environment.fields import Field, Points, field_operator
from hearth.environment.hashing import Values
from hearth.environment.parameters import Extent, Point, Positive
from hearth.geometry import Box
from hearth.geometry.keys import Mask

#: The height of a lump of roughness as a share of its width. Flat lumps look like beds of rock.
_LUMP_FLATNESS = 0.6


class _Solid(NamedTuple):
    #: Negative inside.
    distance: Field
    bounds: Box


class Shape(Description):
    """A bounded set of cells, for `Terrain(add=...)` and `Terrain(hollow=...)`.

    Make one with `ellipsoid`, `tube` or `solid`. `a | b` is the union of two, `a & b` their intersection, and `a - b`
    cuts `b` out of `a`.
    """

    meaning: _Solid

    @property
    def bounds(self) -> Box:
        """A box that contains the whole shape."""
        return self.meaning.bounds

    def cells(self, box: Box, seed: int = 0) -> Mask:
        """Which cells of a box, indexed `[x, y, z]`, lie inside."""
        inside = np.zeros(box.size, np.bool_)
        part = box.clipped(self.bounds)
        if not part.empty:
            x, y, z = (axis + low for axis, low in zip(np.indices(part.size, np.int64), part.low, strict=True))
            inside[x - box.x0, y - box.y0, z - box.z0] = self.meaning.distance(x, z, seed, y) < 0
        return inside

    def __or__(self, other: Shape) -> Shape:
        return _union(self, other)

    def __and__(self, other: Shape) -> Shape:
        return _intersection(self, other)

    def __sub__(self, other: Shape) -> Shape:
        return _difference(self, other)

    def roughen(self, amount: float, scale: float = 5) -> Shape:
        """The shape with its surface moved in or out by up to `amount` blocks, in lumps about `scale` blocks across."""
        return _roughen(self, amount, scale)


@describes(Shape)
def solid(field: Field, low: Point, high: Point) -> _Solid:
    """The shape made of the cells in which `field` is negative, between the corners `low` and `high` (x, y, z)."""
    box = _around([low, high], 0)
    return _Solid(maximum(field, _outside(box.low, box.high)), box)


@describes(Shape)
def ellipsoid(centre: Point, radii: tuple[Positive, Positive, Positive]) -> _Solid:
    """An ellipsoid around `centre` (x, y, z), with a radius in blocks for each of the three axes."""
    corners = [[middle + side * radius for middle, radius in zip(centre, radii, strict=True)] for side in (-1, 1)]
    return _Solid(_from_ellipsoid(centre, radii), _around(corners, 0))


@describes(Shape)
def tube(points: Annotated[Sequence[Point], SEVERAL], radius: Positive, rounding: Rounds = 2) -> _Solid:
    """A tube of `radius` blocks, with round ends, along a line through two or more (x, y, z) points.

    The line is smoothed by cutting its corners `rounding` times (0 to 5).
    """
    return _Solid(_from_line(points, rounding) - radius, _around(rounded(points, rounding).tolist(), radius))


@describes(Shape, "|")
def _union(left: Shape, right: Shape) -> _Solid:
    return _Solid(minimum(left.meaning.distance, right.meaning.distance), Box.around([left.bounds, right.bounds]))


@describes(Shape, "&")
def _intersection(left: Shape, right: Shape) -> _Solid:
    return _Solid(maximum(left.meaning.distance, right.meaning.distance), left.bounds.clipped(right.bounds))


@describes(Shape, "-")
def _difference(left: Shape, right: Shape) -> _Solid:
    return _Solid(maximum(left.meaning.distance, -right.meaning.distance), left.bounds)


@describes(Shape, METHOD)
def _roughen(shape: Shape, amount: Extent, scale: Positive = 5) -> _Solid:
    lumps = noise(scale, amount, octaves=1, tall=scale * _LUMP_FLATNESS)
    return _Solid(shape.meaning.distance + lumps, shape.bounds.grown(math.ceil(amount)))


@field_operator
def _from_ellipsoid(at: Points, centre: Point, radii: Point) -> Values:
    x, y, z = ((axis - mid) / radius for axis, mid, radius in zip((at.x, at.y, at.z), centre, radii, strict=True))
    reach: Values = np.sqrt(x * x + y * y + z * z)
    return (reach - 1) * min(radii)


@field_operator
def _from_line(at: Points, points: Sequence[Point], rounding: int) -> Values:
    return distance_from(rounded(points, rounding), at.x, at.y, at.z)


@field_operator
def _outside(at: Points, low: Point, high: Point) -> Values:
    x, y, z = (np.maximum(a - axis, axis - b) for axis, a, b in zip((at.x, at.y, at.z), low, high, strict=True))
    return np.maximum(np.maximum(x, y), z) - 0.5


def _around(points: Iterable[Sequence[float]], margin: float) -> Box:
    """The smallest box that contains the points with a margin around them."""
    axes = list(zip(*points, strict=True))
    return Box(*(math.floor(min(axis) - margin) for axis in axes), *(math.ceil(max(axis) + margin) for axis in axes))
