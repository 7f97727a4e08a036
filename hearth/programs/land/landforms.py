"""The six landforms. Each leaves 85 by 60 blocks or so of gentle ground in the middle, and a way to the edge."""

from collections.abc import Callable

from hearth.environment import blend, constant, curve, disc, maximum, minimum, noise, ramp
from hearth.programs.land.drawing import NO_WATER, Draws, Landform, plateau
from hearth.programs.land.relief import banked, hill_mask, hills, knoll, outcrop, rise, swell
from hearth.programs.land.waters import SHORE, front_water, islet, lake, river

#: The lines along which hills may rise behind the village.
_BACK = (((-48, -42), (-22, -52)), ((-14, -53), (16, -53)), ((22, -52), (48, -44)), ((-54, -28), (-56, 2)))
_SIDES = (1, -1)


def _shore(draw: Draws) -> Landform:
    """A low bank under wooded crags."""
    water = front_water(draw)
    ground = 1.5 + rise(draw, SHORE - 4, draw.about(0, 0.05)) + swell(3) * water.mask(4, 22)
    ground = banked(ground) + knoll(draw, draw.about(8.5, 10.5), draw.pick(_SIDES))
    crags = hills(draw, draw.shuffled(_BACK)[: draw.integer(2, 3)], draw.about(24, 33))
    return Landform(ground, crags * hill_mask((99, draw.about(-15, 10))), water)


def _fell(draw: Draws) -> Landform:
    """A long slope under a wall of rock, with fields at its foot and a stream down one side."""
    ground = banked(1.6 + rise(draw, 22, draw.about(0.2, 0.24)) + swell(1))
    brow = ramp(z=1) + 46 + noise(26, 11, variant=34) - abs(ramp(x=1)).mask(20, 60) * 12
    summit = hills(draw, draw.shuffled(_BACK[:3])[:1], 11) * brow.mask(0, -9)
    stream = river(draw, [(-40, -110), (-44, -62), (-56, -36), (-50, -8), (-58, 20), (-36, 48), (-60, 110)])
    if draw.chance(0.5):
        stream = minimum(stream, lake(draw, ((-44, 42), (-30, 50)), 22), smooth=7)
    wall = plateau(brow, draw.about(12, 16), tiers=2)
    return Landform(ground + wall + outcrop(draw, (54, draw.about(22, 30)), 9), summit, stream, constant(1))


def _hilltop(draw: Draws) -> Landform:
    """A plateau of rock above the plain. A road slants down its face, and a river curls round its foot."""
    height = draw.about(11, 14)
    top = curve([(-13, -12), (11, -14)], 66) + noise(20, 5, variant=35)
    top = minimum(top, disc((draw.about(-16, 16), -44), 22), smooth=10)
    course = curve([(22, 14), (38, 22), (30, 36), (-2, 36)], 9, rounding=3) + noise(9, 1, variant=36)
    descent = blend((ramp(x=1) + 2) / 52, 1 - (ramp(z=1) - 14) / 70, ramp(z=1).mask(36, 22)).clamp(0, 1)
    table = blend(plateau(top, height, tiers=2), descent * height, course.mask(2.5, 0))
    crown = knoll(draw, draw.about(4, 5), draw.pick(_SIDES)) * top.mask(0, -3)
    water = river(draw, [(-30, -120), (-62, -60), (-66, -8), (-52, 32), (-24, 52), (-34, 110)], sway=3)
    outcrops = outcrop(draw, (draw.about(58, 64), draw.about(-24, -8)), 13)
    return Landform(1.6 + swell(1.5) + maximum(table + crown, outcrops), constant(0), water, constant(0.4))


def _headland(draw: Draws) -> Landform:
    """Land that climbs from the fields to a point, with the sea behind it and pillars of rock in the sea."""
    cape = curve([(-4, -20), (8, 8), (24, 70)], 82) + noise(24, 7, variant=37)
    coast = minimum(cape, 24 - ramp(x=0.3, z=1) + noise(26, 12, variant=38), smooth=12)
    cove = disc((-54, draw.about(22, 30)), 19) + noise(12, 5, variant=39)
    west = outcrop(draw, (-60, draw.about(-22, -10)), draw.about(12, 18))
    rocks = maximum(west, outcrop(draw, (draw.about(54, 58), draw.about(-38, -28)), draw.about(12, 18)))
    water = blend(minimum(-coast, cove, smooth=6), 4, rocks.mask(0, 2))
    # It climbs either all the way, or quickly to a level top with a knoll at the point.
    if draw.chance(0.5):
        ground = banked(2 + rise(draw, 34, 0.19) + rise(draw, -10, 0.1) + swell(1))
    else:
        brow = ramp(z=1) - 30 + noise(22, 9, variant=34)
        ground = 1.6 + swell(1.2) + blend(plateau(brow, 7), brow.mask(14, -14) * 7, abs(ramp(x=1) - 22).mask(12, 7))
        ground += knoll(draw, draw.about(7, 9), -1)
    return Landform(blend(ground, rocks, coast.mask(2, 5)), constant(0), water, ramp(z=1).mask(28, 14))


def _gorge(draw: Draws) -> Landform:
    """A valley between two walls of crags, from which a river comes out beside the village."""
    water = river(draw, [(0, -120), (-14, -70), (-32, -46), (-28, -14), (-33, 16), (-12, 44), (-24, 110)], sway=3)
    ground = banked(1.6 + rise(draw, 14, draw.about(0.02, 0.08)) + swell(3) * water.mask(4, 20))
    ground += knoll(draw, draw.about(8, 10), 1)
    walls = hills(draw, [((-56, -34), (-58, 6)), ((14, -58), (52, -40)), ((-46, -60), (-36, -70))], 33, falling=0.92)
    return Landform(ground, walls * hill_mask((99, 30)).warp(10, 0), water, ramp(z=1).mask(12, -8))


def _downs(draw: Draws) -> Landform:
    """Open farmland and a rock outcrop, with a lake behind the village."""
    side = draw.pick(_SIDES)
    still_water = lake(draw, ((-46 * side, -26), (-24 * side, -46)), draw.about(32, 38))
    still_water = maximum(still_water, -islet(draw, (-40 * side, -40)))
    outflow = river(draw, [(-46 * side, -26), (-56 * side, 2), (-40 * side, 30), (-50 * side, 56), (-30 * side, 110)])
    water = minimum(still_water, outflow if draw.chance(0.6) else NO_WATER, smooth=7)
    ground = banked(2 + swell(3.2) * water.mask(2, 18)) + knoll(draw, draw.about(6.5, 8), side)
    down = hills(draw, [((44 * side, -46), (58 * side, -20))], draw.about(19, 25)) * hill_mask((0, 99))
    return Landform(ground + outcrop(draw, (54 * side, draw.about(14, 24)), 14), down, water)


#: Each with how often the seed chooses it.
LANDFORMS: dict[str, tuple[Callable[[Draws], Landform], float]] = {
    "shore": (_shore, 2.4),
    "fell": (_fell, 2),
    "hilltop": (_hilltop, 2),
    "headland": (_headland, 2),
    "gorge": (_gorge, 2),
    "downs": (_downs, 1.5),
}
