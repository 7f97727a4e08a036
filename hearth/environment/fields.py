"""Scalar fields over the plane. They combine by arithmetic into expressions, which print as they were written."""

from __future__ import annotations

from collections.abc import Callable
from dataclasses import dataclass
from numbers import Real

import numpy as np
from numpy.typing import ArrayLike

from hearth.environment.hashing import Values, white

_Sampler = Callable[[Values, Values, int], Values]

#: The strength of each further octave of noise, relative to the one before.
_OCTAVE_STRENGTH = 0.45


@dataclass(frozen=True, repr=False)
class Field:
    """A number for every column. Call it with x and z, which may be arrays, and a seed."""

    expression: str
    _sample: _Sampler

    def __call__(self, x: ArrayLike, z: ArrayLike, seed: int = 0) -> Values:
        xs, zs = np.broadcast_arrays(np.asarray(x, np.float64), np.asarray(z, np.float64))
        return self._sample(xs, zs, seed).reshape(xs.shape)

    def __add__(self, other: Field | float) -> Field:
        return _combined(self, "+", np.add, other)

    def __radd__(self, other: float) -> Field:
        return _combined(other, "+", np.add, self)

    def __sub__(self, other: Field | float) -> Field:
        return _combined(self, "-", np.subtract, other)

    def __rsub__(self, other: float) -> Field:
        return _combined(other, "-", np.subtract, self)

    def __mul__(self, other: Field | float) -> Field:
        return _combined(self, "*", np.multiply, other)

    def __rmul__(self, other: float) -> Field:
        return _combined(other, "*", np.multiply, self)

    def __neg__(self) -> Field:
        return -1 * self

    def clamp(self, low: float, high: float) -> Field:
        return Field(f"{self!r}.clamp({low}, {high})", lambda x, z, seed: self._sample(x, z, seed).clip(low, high))

    def __repr__(self) -> str:
        return self.expression


def constant(value: Field | float) -> Field:
    """The same number everywhere. A field is returned as it is."""
    if isinstance(value, Field):
        return value
    return Field(f"constant({value})", lambda x, z, seed: np.full(x.shape, value, np.float64))


def ramp(x: float = 0.0, z: float = 0.0) -> Field:
    """A plane through the origin that rises by so much for each block east and south."""
    return Field(f"ramp(x={x}, z={z})", lambda xs, zs, seed: xs * x + zs * z)


def noise(scale: float, amplitude: float = 1.0, octaves: int = 2, variant: int = 0) -> Field:
    """Smooth hills within `amplitude` of zero, about `scale` blocks apart. Each variant is unrelated to the others."""
    if not all(isinstance(each, Real) for each in (scale, amplitude, octaves, variant)):
        raise TypeError("noise() takes plain numbers; to vary a field by seed, write one_of(noise(...), noise(...))")
    if scale <= 0 or not 1 <= octaves <= 8:
        raise ValueError(f"noise needs a scale above 0 and 1 to 8 octaves, not {scale} and {octaves}")

    def sample(x: Values, z: Values, seed: int) -> Values:
        total, weights, weight, spacing = np.zeros(x.shape, np.float64), 0.0, 1.0, float(scale)
        for _ in range(octaves):
            total = total + weight * _smooth(x / spacing, z / spacing, seed, variant, int(spacing * 256))
            weights, weight, spacing = weights + weight, weight * _OCTAVE_STRENGTH, spacing / 2
        return total * (amplitude / weights)

    return Field(f"noise(scale={scale}, amplitude={amplitude}, octaves={octaves}, variant={variant})", sample)


def _smooth(x: Values, z: Values, seed: int, *salt: int) -> Values:
    """Value noise from -1 to 1 on a unit lattice, which the seed also shifts so that no hill sits at the origin."""
    shift = white(seed, *salt, [0, 1])
    x, z = x + shift[0], z + shift[1]
    west, north = np.floor(x), np.floor(z)
    across, down = _eased(x - west), _eased(z - north)
    corners = [[white(seed, *salt, west + dx, north + dz) for dx in (0, 1)] for dz in (0, 1)]
    upper, lower = (left + (right - left) * across for left, right in corners)
    return 2 * (upper + (lower - upper) * down) - 1


def _eased(t: Values) -> Values:
    return t * t * (3 - 2 * t)


def _combined(a: Field | float, sign: str, operate: np.ufunc, b: Field | float) -> Field:
    left, right = constant(a)._sample, constant(b)._sample
    return Field(f"({a!r} {sign} {b!r})", lambda x, z, seed: operate(left(x, z, seed), right(x, z, seed)))
