"""The way that a place looks out: down the land, and on level land into the morning sun."""

from math import hypot

from hearth.environment.ground import Ground, Heights

_SEEN = 55
#: Ground counts only this far above the place, or one crag would outweigh a whole plain; water, this much lower.
_RISE, _WATER = 5, 2
#: The sun in the south-east weighs as much as land that tilts so steeply.
_SUNWARD = 0.022


def view_from(ground: Ground, column: tuple[int, int]) -> tuple[float, float]:
    """A unit vector (x, z) for a column of the ground's arrays."""
    x, z = (axis - axis[column] for axis in ground.coordinates)
    seen = ground.found & (x * x + z * z <= _SEEN * _SEEN)
    level = (ground.water - _WATER * ground.flooded).clip(max=ground.water[column] + _RISE)[seen]
    east, south = (_SUNWARD - _tilt(axis[seen], level) for axis in (x, z))
    length = hypot(east, south)
    return (east / length, south / length) if length else (0.0, 1.0)


def _tilt(along: Heights, level: Heights) -> float:
    """The slope of the best straight line, from whole sums so that their order does not matter."""
    count, total = len(along), int(along.sum())
    scatter = count * int((along * along).sum()) - total * total
    return (count * int((along * level).sum()) - total * int(level.sum())) / scatter if scatter else 0.0
