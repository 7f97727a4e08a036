"""The fields that others are made from."""

from typing import Annotated

import numpy as np

from hearth.environment.fields import Points, field_operator
from hearth.environment.hashing import Values, smooth
from hearth.environment.parameters import Extent, Place, Positive, from_to

_Octaves = Annotated[int, from_to(1, 8)]
_Variant = Annotated[int, from_to(-(1 << 63), (1 << 63) - 1)]

#: The strength of each further octave of noise, relative to the one before.
_OCTAVE_STRENGTH = 0.45


@field_operator
def ramp(at: Points, x: float = 0.0, z: float = 0.0, y: float = 0.0) -> Values:
    """A plane through the origin that rises by so much for each block east, south and up."""
    level = at.x * x + at.z * z
    return level + at.y * y if y else level


@field_operator
def noise(
    at: Points,
    scale: Positive,
    amplitude: float = 1.0,
    octaves: _Octaves = 2,
    variant: _Variant = 0,
    tall: Positive | None = None,
) -> Values:
    """Smooth hills within `amplitude` of zero, about `scale` blocks apart. Each variant is unrelated to the others.

    With `tall` it also varies with y, at that scale.
    """
    total, weights, weight, spacing = at(0), 0.0, 1.0, float(scale)
    axes = (at.x, at.z) if tall is None else (at.x, at.z, at.y * (scale / tall))
    for _ in range(octaves):
        total = total + weight * smooth(at.seed, (variant, int(spacing * 256)), *(axis / spacing for axis in axes))
        weights, weight, spacing = weights + weight, weight * _OCTAVE_STRENGTH, spacing / 2
    return total * (amplitude / weights)


@field_operator
def ridges(at: Points, scale: Positive, amplitude: float = 1.0, octaves: _Octaves = 2, variant: _Variant = 0) -> Values:
    """Sharp, winding crests of height `amplitude`, with hollows between that stay above zero."""
    return at((1 - abs(noise(scale, 1, octaves, variant))) * amplitude)


@field_operator
def bump(at: Points, centre: Place, radius: Positive, height: float = 1.0) -> Values:
    """A round hill at (x, z), exactly zero from `radius` outwards. A negative height makes a hollow."""
    rest: Values = np.maximum(1 - _squared_distance(at, centre) / (radius * radius), 0)
    return rest * rest * height


@field_operator
def disc(at: Points, centre: Place, radius: Extent) -> Values:
    """An outline: the distance from a circle about (x, z), negative inside it."""
    return np.sqrt(_squared_distance(at, centre)) - radius


def _squared_distance(at: Points, centre: Place) -> Values:
    east, south = at.x - centre[0], at.z - centre[1]
    return east * east + south * south
