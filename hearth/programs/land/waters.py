"""The outlines of rivers, lakes and seas."""

from collections.abc import Sequence

from hearth.environment import Field, curve, disc, maximum, minimum, noise, ramp
from hearth.programs.land.drawing import Draws, Place

#: The z of the bank along a village that has water in front of it.
SHORE = 25


def river(draw: Draws, course: Sequence[Place], sway: float = 4) -> Field:
    """A river through some places, each of which is moved by up to `sway`."""
    bends = [(x + draw.about(-sway, sway), z + draw.about(-sway, sway)) for x, z in course]
    return curve(bends, draw.about(8.5, 11.5)) + noise(16, 2.8, variant=17)


def lake(draw: Draws, ends: tuple[Place, Place], width: float) -> Field:
    (x, z), other = ends
    return curve([(x + draw.about(-5, 5), z), other], width) + noise(14, 6, variant=16)


def islet(draw: Draws, at: Place) -> Field:
    return disc(at, draw.about(5.5, 8)) + noise(8, 4, variant=15)


def front_water(draw: Draws) -> Field:
    """A river, a lake or the sea, with a fairly straight bank along the village."""
    width = draw.about(8.5, 12.5)
    swings = ((27, 3), (46, 22), (64, 46), (110, 60))
    west, east = (
        [(x * side, SHORE + width / 2 + draw.about(-swing / 2, swing)) for x, swing in swings] for side in (-1, 1)
    )
    stream = curve([*reversed(west), *east], width).warp(0, noise(19, 2.5, variant=9)) + noise(16, 2.6, variant=10)
    radius, middle = draw.about(14, 22), draw.about(-8, 8)
    still_water = curve([(middle - 21, SHORE + radius), (middle + 21, SHORE + radius)], 2 * radius)
    still_water += noise(20, 9, variant=11) * (0.4 + ramp(z=1).mask(SHORE, SHORE + 24))
    sea = SHORE - ramp(z=1) + noise(22, 14, variant=12) * (0.4 + abs(ramp(x=1)).mask(20, 50))
    headland = disc((draw.about(50, 62), SHORE + 8), draw.about(16, 26)) + noise(14, 5, variant=13)
    inlet = disc((-58, SHORE - 4), draw.about(13, 20)) + noise(14, 5, variant=14)
    bay = maximum(minimum(sea, inlet, smooth=10), -headland, smooth=10)
    water = draw.pick([stream, stream, still_water, minimum(stream, still_water, smooth=6), bay])
    if water == stream:
        return stream
    return maximum(water, -islet(draw, (draw.about(-14, 14), SHORE + draw.about(20, 24))))
