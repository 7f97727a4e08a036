"""The direction of the view from a place: downhill, or south-east on level land."""

from math import hypot

from hearth.environment.ground import Ground, Heights

#: In blocks: ground within this distance counts.
_VIEW_RADIUS = 55
#: In blocks: ground counts as at most this far above the place, or one cliff would outweigh a whole plain.
_MOST_RISE = 5
#: In blocks: water counts as this much lower than it is, so that the view turns towards it.
_WATER_DROP = 2
#: The preference for the sunny south-east, as the slope (rise over run) that has the same effect.
_SOUTH_EAST_BIAS = 0.022


def view_from(ground: Ground, column: tuple[int, int]) -> tuple[float, float]:
    """The direction of the view, as a unit vector (x, z). `column` is an index into the ground's arrays."""
    x, z = (axis - axis[column] for axis in ground.coordinates)
    seen = ground.found & (x * x + z * z <= _VIEW_RADIUS * _VIEW_RADIUS)
    level = (ground.water - _WATER_DROP * ground.flooded).clip(max=ground.water[column] + _MOST_RISE)[seen]
    east, south = (_SOUTH_EAST_BIAS - _tilt(axis[seen], level) for axis in (x, z))
    length = hypot(east, south)
    return (east / length, south / length) if length else (0.0, 1.0)


def _tilt(along: Heights, level: Heights) -> float:
    """The slope of the least-squares line. The sums are of integers, so their order does not affect the result."""
    count, total = len(along), int(along.sum())
    scatter = count * int((along * along).sum()) - total * total
    return (count * int((along * level).sum()) - total * int(level.sum())) / scatter if scatter else 0.0
