"""The basic fields from which others are built: planes, noise, hills and circles."""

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
    """A plane that is 0 at the origin and rises by `x` for each block east, `z` for each south and `y` for each up.

    A ramp with `y` varies with height, so it can be used in layers and shapes but not as a height or an outline.
    """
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
    """Smooth random hills about `scale` blocks apart, with values from `-amplitude` to `amplitude`.

    Each of the `octaves` (1 to 8) adds detail at half the scale of the one before. Noises with different `variant`
    numbers are unrelated. With `tall`, the noise also varies with y, at that scale in blocks; it can then be used in
    layers and shapes but not as a height or an outline.
    """
    axes = (at.x, at.z) if tall is None else (at.x, at.z, at.y * (scale / tall))
    total = at(0)
    total_weight = 0.0
    weight = 1.0
    spacing = float(scale)
    for _ in range(octaves):
        total = total + weight * smooth(at.seed, (variant, int(spacing * 256)), *(axis / spacing for axis in axes))
        total_weight += weight
        weight *= _OCTAVE_STRENGTH
        spacing /= 2
    return total * (amplitude / total_weight)


@field_operator
def ridges(at: Points, scale: Positive, amplitude: float = 1.0, octaves: _Octaves = 2, variant: _Variant = 0) -> Values:
    """Sharp, winding crests, with values from 0 to `amplitude`. The parameters are those of `noise`."""
    return at((1 - abs(noise(scale, 1, octaves, variant))) * amplitude)


@field_operator
def bump(at: Points, centre: Place, radius: Positive, height: float = 1.0) -> Values:
    """A round hill that is `height` high at `centre` (x, z), and exactly zero from `radius` blocks outwards.

    A negative height makes a hollow.
    """
    rest: Values = np.maximum(1 - _squared_distance(at, centre) / (radius * radius), 0)
    return rest * rest * height


@field_operator
def disc(at: Points, centre: Place, radius: Extent) -> Values:
    """The outline of a circle: the distance in blocks from its edge, negative inside. `centre` is (x, z)."""
    return np.sqrt(_squared_distance(at, centre)) - radius


def _squared_distance(at: Points, centre: Place) -> Values:
    east, south = at.x - centre[0], at.z - centre[1]
    return east * east + south * south
