"""Open country with room for a village in the middle, and water, hills and crags around it."""

from hearth.components import Terrain
from hearth.environment import Field, blend, bump, constant, curve, disc, maximum, minimum, noise, ramp, ridges
from hearth.kernel import Stream
from hearth.kernel.seeds import checked_seed

# The land is drawn at full size about (0, 0), low to the south; then it is scaled, mirrored, turned and moved.
_FULL_SIZE = 128
#: The z of the bank along the village.
_SHORE = 25
_HIGHEST = 38
_FLOOR = -9
_NO_WATER = constant(99)
#: The two ends of each line along which a hill may lie. The east is left open for a road.
_BACK_RIDGES = (((-48, -42), (-22, -52)), ((-14, -53), (16, -53)), ((22, -52), (48, -44)), ((-54, -28), (-56, 2)))
_FRONT_RIDGES = (((-50, 46), (-28, 56)), ((26, 56), (50, 48)))


class _Draws(Stream):
    def about(self, low: float, high: float) -> float:
        return round(low + (high - low) * self.fraction(), 2)


def countryside(seed: int, size: int = 144) -> Terrain:
    """Land of `size` each way, with its water at y = 0. Every feature is drawn from the seed."""
    if size < 1:
        raise ValueError(f"countryside needs a size of 1 or more, not {size}")
    draw = _Draws(checked_seed(seed))
    waterside, hillside = draw.chance(0.72), draw.chance(0.22)
    front = _front_water(draw) if waterside else _NO_WATER
    flank = _flank_river(draw, waterside) if draw.chance(0.25 if waterside else 0.7) else _NO_WATER
    if front == flank == _NO_WATER:
        front = _tarn(draw)
    water = minimum(front, flank, smooth=7) + noise(7, 0.8, octaves=1, variant=1)
    # Between a river and the edge of the land, high ground would be a thin wall.
    beyond = 1 if flank == _NO_WATER else 0.35 + 0.65 * ramp(x=1).mask(-58, -46)

    foot = draw.about(1.4, 2) if front != _NO_WATER else draw.about(2, 3 if hillside else 5)
    swell = noise(28, 1.1 if hillside else 1.4, variant=2) * front.mask(2, 22) + noise(8, 0.2, octaves=1, variant=3)
    ground = maximum(foot + _rise(draw, hillside) * beyond + swell, 1)
    # Even contours look like a layer cake, so they are gathered into banks with level ground between.
    drift = noise(19, 1.6, variant=32)
    banks = (ground + drift).terrace(3.4, 0.55)
    # Off to the sides, they break out in rock.
    ledges = (blend(ground, ground.facets(5), 0.6) + drift).terrace(4.4, 0.9).terrace(4.4, 0.9)
    ground = maximum(
        blend(banks, ledges, abs(ramp(x=1)).mask(33, 42) * noise(17, variant=33).mask(-0.4, -0.1)) - drift * 0.45, 1
    )
    if draw.chance(0.7 if hillside else 0.92):
        ground += _knoll(draw, draw.about(4.5, 6) if hillside else draw.about(8.5, 10.5))
    outcrops = noise(21, variant=4).mask(0.15, 0.6) * draw.about(2, 8)
    hills = (_hills(draw, 0.75 if hillside else 1) + outcrops) * _margins(draw) * beyond
    hills *= 1 - 0.65 * ramp(z=1).mask(-10, 20)  # the foreground stays calm

    # A terrace through a summit would leave a chimney, so only slopes break into cliffs; gaps leave ways up.
    steep = hills.mask(0.5, 3) * hills.slope(3).mask(0.15, 0.45)
    gorge = flank.mask(12, 7) * (ground + hills).mask(3, 5)
    rugged = maximum(steep, gorge) * noise(22, variant=5).mask(-0.85, -0.55)
    # A first cut gives the crags their valley; the second sets the waterline, which terracing would blur.
    crags = _crags(draw, (ground + hills).carve(water, bank=1.1))
    height = minimum(blend(ground + hills, maximum(crags, 1), rugged), _HIGHEST, smooth=4)
    beaches = noise(19, variant=6).mask(0, -0.3) * ground.mask(5, 3)
    height = height.carve(water, depth=draw.integer(4, 5), bank=blend(1.3, 0.22, beaches) + 4 * rugged)
    return Terrain(size, _placed(draw, height, size), water=0, floor=_FLOOR)


def _margins(draw: _Draws) -> Field:
    """Where hills may rise: off the village's ground and a lane from there to the east, and less in the corners."""
    village = minimum(curve([(-13, -5), (13, -5)], 62), curve([(0, 0), (99, draw.about(-15, 10))], 14))
    return (village + noise(16, 3, variant=7)).mask(-1, 13) * disc((0, 0), 50).mask(48, 0)


def _rise(draw: _Draws, hillside: bool) -> Field:
    """A slope up from the shore, which bends round to fall away at its flanks."""
    tilt = draw.about(0.18, 0.23) if hillside else draw.about(0, 0.06)
    aside = ramp(x=1) + draw.about(-12, 12)
    bend = aside * aside * draw.about(0.002, 0.005)
    inland = _SHORE - 4 + ramp(z=-1) - bend + noise(24, 6, variant=8)
    return minimum(maximum(inland, 0), 50, smooth=10) * tilt


def _knoll(draw: _Draws, height: float) -> Field:
    """A flat top for a landmark, behind the village: rock all round, but for a ramp that slants down to the middle."""
    side = draw.pick((1, -1))
    x, z = side * draw.about(12, 22), draw.about(-33, -29)
    top = curve([(x, z), (x + 4 * side, z - 8)], 35) + noise(9, 3, variant=31)
    course = curve([(x, z), (x - 40 * side, z + 20)], 12)
    incline = (1 - (top + 4) / (3 * height)).clamp(0, 1)
    return blend(blend(top, top.facets(4.5), 0.6).mask(1.5, -1.5), incline, course.mask(5, 0)) * height


def _front_water(draw: _Draws) -> Field:
    """The outline of a river, a lake or the sea, with a fairly straight bank along the village."""
    width = draw.about(8.5, 12.5)
    swings = ((27, 3), (46, 22), (64, 46), (110, 60))
    west, east = (
        [(x * side, _SHORE + width / 2 + draw.about(-swing / 2, swing)) for x, swing in swings] for side in (-1, 1)
    )
    river = curve([*reversed(west), *east], width).warp(0, noise(19, 2.5, variant=9)) + noise(16, 2.6, variant=10)
    radius, middle = draw.about(14, 24), draw.about(-8, 8)
    lake = curve([(middle - 21, _SHORE + radius), (middle + 21, _SHORE + radius)], 2 * radius)
    lake += noise(20, 9, variant=11) * (0.4 + ramp(z=1).mask(_SHORE, _SHORE + 24))
    sea = _SHORE - ramp(z=1) + noise(22, 14, variant=12) * (0.4 + abs(ramp(x=1)).mask(20, 50))
    headland = disc((draw.about(50, 62), _SHORE + 8), draw.about(16, 26)) + noise(14, 5, variant=13)
    inlet = disc((-58, _SHORE - 4), draw.about(13, 20)) + noise(14, 5, variant=14)
    coast, bay = maximum(sea, -headland, smooth=10), maximum(minimum(sea, inlet, smooth=10), -headland, smooth=10)
    water = draw.pick([river, river, river, lake, minimum(river, lake, smooth=6), coast, bay])
    if water != river:
        islet = disc((draw.about(-14, 14), _SHORE + draw.about(20, 24)), draw.about(6, 9)) + noise(8, 4, variant=15)
        water = maximum(water, -islet)
    return water


def _tarn(draw: _Draws) -> Field:
    """The outline of a small lake, some way from the village."""
    x = draw.about(-36, 20)
    basin = curve([(x, draw.about(42, 50)), (x + draw.about(10, 22), draw.about(42, 50))], draw.about(14, 24))
    return basin + noise(13, 6, variant=16)


def _flank_river(draw: _Draws, tributary: bool) -> Field:
    """The outline of a river down the west side, which cuts a gorge where the land is high."""
    reaches = (
        *((-40, 20, -100), (-36, -14, -62), (-54, -46, -42), (-54, -48, -16)),
        *((-56, -48, 12), (-44, -30, 40), (-34, 24, 50), (-30, 70, 100)),
    )
    course = [(draw.about(west, east), z) for west, east, z in reaches]
    if tributary:
        course[-3:] = [(-42, _SHORE + 9)]
    return curve(course, draw.about(8.5, 11.5)) + noise(16, 2.8, variant=17)


def _hills(draw: _Draws, scale: float) -> Field:
    """A main ridge with a summit at one end, and up to two lesser ones."""
    main, *others = draw.shuffled(_BACK_RIDGES)
    hills, height = constant(0), draw.about(19, 33) * scale
    for ends in (main, *draw.shuffled([*others, *_FRONT_RIDGES])[: draw.pick((0, 1, 1, 2))]):
        spine = curve(ends).mask(draw.about(24, 34), 0) * 0.7 + bump(draw.pick(ends), draw.about(20, 30), 0.4)
        hills = maximum(hills, spine * round(height, 2))
        height *= draw.about(0.55, 0.85)
    return hills.warp(noise(22, 9, variant=18), noise(22, 9, variant=19)) * (0.6 + ridges(24, 0.5, variant=20))


def _crags(draw: _Draws, height: Field) -> Field:
    """The same land as benches and cliffs, which wander in height and break into facets."""
    phase = noise(24, 5, variant=21)
    broken = blend(height, height.facets(5.5), 0.55) + noise(3.5, 0.55, octaves=1, variant=22)
    return (broken + phase).terrace(draw.about(7.5, 10), 0.92) - phase


def _placed(draw: _Draws, height: Field, size: int) -> Field:
    """The drawing, fitted to the land with its low side to the south or east, from where it is best seen."""
    skew = draw.about(0.1, 1)
    south = draw.pick([(skew, 1), (1, skew)])
    shrink, mirror = _FULL_SIZE / size, draw.pick((1, -1))
    scaled = height.warp(ramp(x=1 - shrink * mirror), ramp(z=1 - shrink)) * min(1, size / _FULL_SIZE)
    # A hill that the edge cut through at its full height would stand there as a spike.
    inward = size / 2 - maximum(abs(ramp(x=1)), abs(ramp(z=1)))
    return (scaled.turn(south) * (0.72 + 0.28 * inward.mask(0, 14))).warp(size / 2, size / 2)
