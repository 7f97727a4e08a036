"""Fields: a number at every point. They combine by arithmetic, and their methods reshape them."""

from __future__ import annotations

import math
import sys
from collections.abc import Callable
from typing import Annotated, Concatenate, NoReturn, ParamSpec

import numpy as np
from numpy.typing import ArrayLike

from hearth.environment.expressions import METHOD, Expression, Operator
from hearth.environment.hashing import Values, eased, nearest_site
from hearth.environment.parameters import Bound, Place, Positive, Share

_P = ParamSpec("_P")

_Heading = Annotated[Place, Bound(any, "a direction other than (0, 0)")]

#: How fast a carved bed falls away from the shore.
_BED_SLOPE = 0.7
#: A carved bank is twice as high at this distance as its first slope would make it, so that it stays local.
_BANK_CURVE = 12
#: The part of a terrace's run that its riser takes.
_RISER = 0.2

#: Every step of an expression keeps its values, so many points are taken in pieces that stay in the cache.
_PIECE = 12_000


class Field(Expression):
    """A number for every column, or for every cell. Call it with x and z, which may be arrays, and a seed."""

    def __call__(self, x: ArrayLike, z: ArrayLike, seed: int = 0, y: ArrayLike | None = None) -> Values:
        axes = np.broadcast_arrays(*(np.asarray(axis, np.float64) for axis in (x, z, y) if axis is not None))
        flat, values = [axis.ravel() for axis in axes], np.empty(axes[0].size, np.float64)
        for start in range(0, max(1, len(values)), _PIECE):
            xs, zs, *ys = (axis[start : start + _PIECE] for axis in flat)
            values[start : start + _PIECE] = Points(xs, zs, seed, *ys)(self)
        return values.reshape(axes[0].shape)

    def __add__(self, other: Field | float) -> Field:
        return _add(self, other)

    def __radd__(self, other: float) -> Field:
        return _add(other, self)

    def __sub__(self, other: Field | float) -> Field:
        return _subtract(self, other)

    def __rsub__(self, other: float) -> Field:
        return _subtract(other, self)

    def __mul__(self, other: Field | float) -> Field:
        return _multiply(self, other)

    def __rmul__(self, other: float) -> Field:
        return _multiply(other, self)

    def __truediv__(self, other: Field | float) -> Field:
        return _divide(self, other)

    def __rtruediv__(self, other: float) -> Field:
        return _divide(other, self)

    def __neg__(self) -> Field:
        return -1 * self

    def __abs__(self) -> Field:
        return _abs(self)

    def __lt__(self, other: object) -> NoReturn:
        raise TypeError("a field cannot be compared; use .mask(off, on), .clamp(), minimum() or maximum()")

    __le__ = __gt__ = __ge__ = __lt__

    def clamp(self, low: float, high: float) -> Field:
        """Held between two numbers."""
        if low > high:
            raise ValueError(f"clamp() needs its low bound first, not {low} and {high}")
        return _clamp(self, max(low, -sys.float_info.max), min(high, sys.float_info.max))  # JSON has no infinity

    def mask(self, off: float, on: float) -> Field:
        """0 where the field is at `off` or beyond, 1 at `on` or beyond, and smooth between. Equal ends make a step."""
        return _mask(self, off, on)

    def warp(self, x: Field | float, z: Field | float) -> Field:
        """Pushed east by `x` and south by `z`: numbers move it, and noise makes its lines wander."""
        return _warp(self, x, z)

    def turn(self, south: Place) -> Field:
        """Turned about the origin, so that what lay to the south lies in the direction (x, z)."""
        return _turn(self, south)

    def terrace(self, step: float, strength: float = 0.8) -> Field:
        """Benches and risers, `step` apart in height. At strength 1 the benches are level."""
        return _terrace(self, step, strength)

    def facets(self, size: float) -> Field:
        """One value throughout each of many irregular cells, about `size` across."""
        return _facets(self, size)

    def blur(self, radius: float) -> Field:
        """A weighted mean of nine samples, up to `radius` away on each axis."""
        return _blur(self, radius)

    def slope(self, span: float = 1) -> Field:
        """Rise over run in the steepest direction, measured `span` to each side."""
        return _slope(self, span)

    def carve(self, outline: Field, level: float = 0, depth: float = 4, bank: Field | float = 0.6) -> Field:
        """Cut a bed below `level` where `outline` is negative. Outside it, banks start up at the slope `bank`."""
        return _carve(self, outline, level, depth, bank)


class Points:
    """Where an operator is asked for its values. Call it with an operand to get that operand's values here."""

    def __init__(self, x: Values, z: Values, seed: int, y: Values | None = None) -> None:
        self.x, self.z, self.seed, self._y = x, z, seed, y
        self._known: dict[Field, Values] = {}

    @property
    def y(self) -> Values:
        if self._y is None:
            raise ValueError("this field varies with y, so it cannot be a height or an outline; call it with y=")
        return self._y

    def elsewhere(self, x: Values, z: Values) -> Points:
        """Other columns, at the same heights and with the same seed."""
        return Points(x, z, self.seed, self._y)

    def __call__(self, field: Field | float) -> Values:
        if not isinstance(field, Field):
            return np.full(self.x.shape, field, np.float64)
        # A long sum leans left. Working up that side in a loop keeps the stack shallow.
        chain: list[Field] = []
        link: object = field
        while isinstance(link, Field) and link not in self._known:
            chain.append(link)
            link = link.arguments["left"] if link.operator in _ARITHMETIC else None
        for link in reversed(chain):
            values = np.asarray(link.operator.function(self, **link.arguments), np.float64)
            self._known[link] = np.broadcast_to(values, self.x.shape)  # read-only, since others will reuse it
        return self._known[field]


def field_operator(function: Callable[Concatenate[Points, _P], ArrayLike]) -> Operator[_P, Field]:
    """Make `function(at, ...)`, whose other parameters are annotated, into an operator that gives fields."""
    return Operator(Field, function, skipped=1)


def spelt(spelling: str) -> Callable[[Callable[Concatenate[Points, _P], Values]], Operator[_P, Field]]:
    """Like `field_operator`, for one that is written as a sign or a method."""
    return lambda function: Operator(Field, function, spelling, skipped=1)


def constant(value: Field | float) -> Field:
    """The same number everywhere. A field is returned as it is."""
    return value if isinstance(value, Field) else _constant(value)


@field_operator
def _constant(at: Points, value: float) -> Values:
    return at(value)


@spelt("+")
def _add(at: Points, left: Field | float, right: Field | float) -> Values:
    return at(left) + at(right)


@spelt("-")
def _subtract(at: Points, left: Field | float, right: Field | float) -> Values:
    return at(left) - at(right)


@spelt("*")
def _multiply(at: Points, left: Field | float, right: Field | float) -> Values:
    return at(left) * at(right)


@spelt("/")
def _divide(at: Points, left: Field | float, right: Field | float) -> Values:
    with np.errstate(divide="ignore", invalid="ignore"):  # land refuses a height that is not finite
        return at(left) / at(right)


_ARITHMETIC = (_add, _subtract, _multiply, _divide)


@field_operator
def _abs(at: Points, field: Field) -> Values:
    return np.abs(at(field))


@spelt(METHOD)
def _clamp(at: Points, field: Field, low: float, high: float) -> Values:
    return at(field).clip(low, high)


@spelt(METHOD)
def _mask(at: Points, field: Field, off: float, on: float) -> Values:
    if off == on:
        return (at(field) >= on).astype(np.float64)
    return eased(((at(field) - off) / (on - off)).clip(0, 1))


@spelt(METHOD)
def _warp(at: Points, field: Field, x: Field | float, z: Field | float) -> Values:
    return at.elsewhere(at.x - at(x), at.z - at(z))(field)


@spelt(METHOD)
def _turn(at: Points, field: Field, south: _Heading) -> Values:
    dx, dz = (part / math.hypot(*south) for part in south)
    return at.elsewhere(at.x * dz - at.z * dx, at.x * dx + at.z * dz)(field)


@spelt(METHOD)
def _terrace(at: Points, field: Field, step: Positive, strength: Share = 0.8) -> Values:
    steps = at(field) / step
    whole = np.floor(steps)
    stepped = whole + ((steps - whole - 0.5) / _RISER + 0.5).clip(0, 1)
    heights: Values = (steps + (stepped - steps) * strength) * step
    return heights


@spelt(METHOD)
def _facets(at: Points, field: Field, size: Positive) -> Values:
    x, z = nearest_site(at.seed, at.x / size, at.z / size)
    return at.elsewhere(x * size, z * size)(field)


@spelt(METHOD)
def _blur(at: Points, field: Field, radius: Positive) -> Values:
    taps = ((-radius, 0.25), (0, 0.5), (radius, 0.25))
    total = at(0)
    for dx, across in taps:
        for dz, down in taps:
            total = total + (at.elsewhere(at.x + dx, at.z + dz) if dx or dz else at)(field) * (across * down)
    return total


@spelt(METHOD)
def _slope(at: Points, field: Field, span: Positive = 1) -> Values:
    east, south = (
        at.elsewhere(at.x + dx, at.z + dz)(field) - at.elsewhere(at.x - dx, at.z - dz)(field)
        for dx, dz in ((span, 0), (0, span))
    )
    return np.sqrt(east * east + south * south) / (2 * span)


@spelt(METHOD)
def _carve(
    at: Points, field: Field, outline: Field, level: float = 0, depth: Positive = 4, bank: Field | float = 0.6
) -> Values:
    away = at(outline)
    bed, side = np.maximum(away * _BED_SLOPE, -depth), away * at(bank) * (1 + away / _BANK_CURVE)
    return np.minimum(at(field), level + np.where(away < 0, bed, side))
