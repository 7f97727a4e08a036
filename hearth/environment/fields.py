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

#: Rise over run of a carved bed, from the shore inwards.
_BED_SLOPE = 0.7
#: In blocks. A carved bank steepens, to twice its starting slope on average at this distance, so that it ends nearby.
_BANK_CURVE = 12
#: The share of a terrace's width that is the steep part.
_RISER = 0.2

#: Points evaluated at a time. Every subexpression keeps its values, and this many fit in the processor's cache.
_PIECE = 12_000


class Field(Expression):
    """A number at every point. `field(x, z, seed=0, y=None)` evaluates it, for numbers or arrays.

    Fields combine with each other and with numbers by `+`, `-`, `*`, `/` and `abs`. They cannot be compared with `<` or
    `>`: write `field.mask(3, 3)` for `field >= 3`, and `maximum` for `max`. A field that varies with height needs `y`.
    A `Terrain` supplies the seed from its own branch of the scene's seed.

    A part that is used twice at the same points is evaluated once. `warp`, `turn` and `facets` evaluate their field
    once at other points, `slope` four times and `blur` nine times.
    """

    def __call__(self, x: ArrayLike, z: ArrayLike, seed: int = 0, y: ArrayLike | None = None) -> Values:
        axes = np.broadcast_arrays(*(np.asarray(axis, np.float64) for axis in (x, z, y) if axis is not None))
        flat = [axis.ravel() for axis in axes]
        values = np.empty(axes[0].size, np.float64)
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
        """The field with its values limited to the range from `low` to `high`."""
        if low > high:
            raise ValueError(f"clamp() needs its low bound first, not {low} and {high}")
        return _clamp(self, max(low, -sys.float_info.max), min(high, sys.float_info.max))  # JSON has no infinity

    def mask(self, off: float, on: float) -> Field:
        """A mask that is 0 where the field is at `off` or beyond, 1 at `on` or beyond, and smooth between.

        If `off` equals `on`, the mask is 1 where the field is at least that value, and 0 elsewhere.
        """
        return _mask(self, off, on)

    def warp(self, x: Field | float, z: Field | float) -> Field:
        """The field moved `x` blocks east and `z` blocks south. Numbers shift it, and noise distorts it."""
        return _warp(self, x, z)

    def turn(self, south: Place) -> Field:
        """The field turned about the origin, so that what lay to the south lies in the direction `south`, (x, z)."""
        return _turn(self, south)

    def terrace(self, step: float, strength: float = 0.8) -> Field:
        """The field cut into terraces that are `step` apart in height.

        `strength` runs from 0, which changes nothing, to 1, which makes each terrace level.
        """
        return _terrace(self, step, strength)

    def facets(self, size: float) -> Field:
        """The field broken into irregular cells about `size` blocks across, each with a single value."""
        return _facets(self, size)

    def blur(self, radius: float) -> Field:
        """The field smoothed by a weighted mean of nine samples, up to `radius` blocks away on each axis."""
        return _blur(self, radius)

    def slope(self, span: float = 1) -> Field:
        """The field's rise over run in the steepest direction, measured `span` blocks to each side."""
        return _slope(self, span)

    def carve(self, outline: Field, level: float = 0, depth: float = 4, bank: Field | float = 0.6) -> Field:
        """This height field with a river or lake bed cut into it where `outline` is negative.

        The bed lies up to `depth` blocks below y = `level`. Outside the outline, the banks start from `level` at the
        slope `bank` (rise over run) and steepen until they meet the land. Carving never raises the land.
        """
        return _carve(self, outline, level, depth, bank)


class Points:
    """The points at which a field operator is evaluated, which it receives as `at`.

    `at.x`, `at.z` and `at.y` are flat arrays of coordinates in blocks, and `at.seed` is the seed. `at(operand)` gives
    the values of a field or a number at these points.
    """

    def __init__(self, x: Values, z: Values, seed: int, y: Values | None = None) -> None:
        self.x, self.z, self.seed, self._y = x, z, seed, y
        self._known: dict[Field, Values] = {}

    @property
    def y(self) -> Values:
        """The heights of the points. Raises `ValueError` if the field was called without `y`."""
        if self._y is None:
            raise ValueError("this field varies with y, so it cannot be a height or an outline; call it with y=")
        return self._y

    def elsewhere(self, x: Values, z: Values) -> Points:
        """Points at other x and z coordinates, with the same heights and seed."""
        return Points(x, z, self.seed, self._y)

    def __call__(self, field: Field | float) -> Values:
        if not isinstance(field, Field):
            return np.full(self.x.shape, field, np.float64)
        # A long sum is a deep chain of left operands. Evaluating them in a loop keeps the stack shallow.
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
    """A decorator that makes `function(at, ...)` into an operator, which returns a `Field` when called without `at`.

    `at` is a `Points`, and the function returns one value for each point. Its other parameters need type annotations:
    numbers, strings, fields or tuples of them. Arguments are checked against those. For the same blocks on every
    platform, use only `+ - * /`, `sqrt` and rounding.
    """
    return Operator(Field, function, skipped=1)


def spelt(spelling: str) -> Callable[[Callable[Concatenate[Points, _P], Values]], Operator[_P, Field]]:
    """Like `field_operator`, for an operator that is written as a sign or as a method."""
    return lambda function: Operator(Field, function, spelling, skipped=1)


def constant(value: Field | float) -> Field:
    """A field with the same value everywhere. A field is returned unchanged."""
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
    bed = np.maximum(away * _BED_SLOPE, -depth)
    side = away * at(bank) * (1 + away / _BANK_CURVE)
    return np.minimum(at(field), level + np.where(away < 0, bed, side))
