"""Slopes, knolls, hills and rock outcrops."""

from collections.abc import Sequence

from hearth.environment import Field, blend, bump, constant, curve, disc, maximum, minimum, noise, ramp, ridges
from hearth.programs.land.drawing import Draws, Place, plateau


def banked(ground: Field) -> Field:
    """The same ground as banks with level ground between them, since evenly spaced steps look artificial.

    To the sides of the village, the banks are steep enough to show rock.
    """
    drift = noise(19, 1.6, variant=32) * ground.mask(2.2, 4.5)
    banks = (ground + drift).terrace(3.4, 0.6)
    ledges = (blend(ground, ground.facets(5), 0.6) + drift).terrace(4.4, 0.9).terrace(4.4, 0.9)
    rocky = abs(ramp(x=1)).mask(30, 38) * noise(17, variant=33).mask(-0.7, -0.4)
    return maximum(blend(ground, blend(banks, ledges, rocky) - drift * 0.3, ground.mask(2.6, 3.6)), 1.2)


def swell(amplitude: float) -> Field:
    """A few low rises on ground that is otherwise level."""
    return noise(30, variant=2).mask(-0.25, 0.75) * amplitude


def rise(draw: Draws, foot: float, tilt: float) -> Field:
    """A slope up to the north from the line z = `foot`, which bends round to fall away at its flanks."""
    aside = ramp(x=1) + draw.about(-12, 12)
    inland = foot + ramp(z=-1) - aside * aside * draw.about(0.002, 0.005) + noise(24, 6, variant=8)
    return minimum(maximum(inland, 0), 50, smooth=10) * tilt


def knoll(draw: Draws, height: float, side: int) -> Field:
    """A flat top for a landmark, behind the village: rock all round, but for a ramp that slants down to the middle."""
    x, z = side * draw.about(12, 22), draw.about(-33, -29)
    top = curve([(x, z), (x + 4 * side, z - 8)], 35) + noise(9, 3, variant=31)
    course = curve([(x, z), (x - 40 * side, z + 20)], 12)
    incline = (1 - (top + 4) / (3 * height)).clamp(0, 1)
    return blend(blend(top, top.facets(4.5), 0.6).mask(1.5, -1.5), incline, course.mask(5, 0)) * height


def hills(draw: Draws, spines: Sequence[tuple[Place, Place]], height: float, falling: float = 0.7) -> Field:
    """A ridge along each line, with a summit at one end. Each is about `falling` times as high as the one before."""
    massif = constant(0)
    for ends in spines:
        spine = curve(ends).mask(draw.about(24, 34), 0) * 0.7 + bump(draw.pick(ends), draw.about(20, 30), 0.4)
        massif = maximum(massif, spine * round(height, 2))
        height *= falling + draw.about(-0.15, 0.15)
    return massif.warp(noise(22, 9, variant=18), noise(22, 9, variant=19)) * (0.6 + ridges(24, 0.5, variant=20))


def outcrop(draw: Draws, at: Place, height: float) -> Field:
    """A pillar of bare rock, with a smaller one beside it."""
    x, z = at
    beside = disc((x + draw.pick((-8, 8)), z + draw.about(-4, 4)), draw.about(2.5, 4))
    return maximum(plateau(disc(at, draw.about(3, 4.5)), height, tiers=2), plateau(beside, 0.45 * height))


def hill_mask(lane_to: Place) -> Field:
    """From 0 to 1, how high hills may rise: not on the village or a lane to the edge, and less in the corners."""
    village = minimum(curve([(-13, -5), (13, -5)], 60), curve([(0, 0), lane_to], 14))
    return (village + noise(16, 3, variant=7)).mask(-1, 11) * disc((0, 0), 54).mask(48, 0)
