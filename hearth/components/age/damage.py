"""Where a ruin is broken: each roof gives way at one end, and the walls crumble in slopes from there."""

from typing import NamedTuple

import numpy as np

from hearth.components.age.columns import distance_from, filled_outward, share_below, top_of
from hearth.components.age.grid import AgeingGrid
from hearth.components.age.roofs import Line, ridge_of, roof_columns
from hearth.components.common.masks import alongside
from hearth.environment.hashing import Values
from hearth.environment.masks import spread
from hearth.geometry.keys import Mask
from hearth.kernel import Stream

#: In blocks: the most that a wall loses, so that a tower is still a tower.
_DEEPEST_BREACH = 11
#: How sheltered a part of a roof must be to keep its covering.
COVERED = 0.76
#: How sheltered it must be to keep its rafters.
RAFTERED = 0.25


class _Volume(NamedTuple):
    """What stands under one roof."""

    #: The columns of its outer walls, and the y of their top.
    walls: Mask
    eave: int
    ridge: Line | None


class Damage(NamedTuple):
    """For each column, how badly it is hit."""

    #: The y above which no wall stands, and the y above which no roof does.
    break_line: Values
    roof_line: Values
    #: From 0 at the end where the roof gave way, to 1 at the other.
    shelter: Values


def damage_of(grid: AgeingGrid, roofs: Mask, walls: Mask, floor: int, severity: float) -> Damage:
    """Each roof, with the walls under it, falls in its own way."""
    tops = top_of(roofs & grid.solid)
    wall_tops = top_of(walls)
    parts = roof_columns(grid, roofs & grid.solid) or [wall_tops >= 0]
    numbers = np.zeros(tops.shape, np.int64)
    for number, columns in enumerate(parts):
        numbers[columns] = number
    numbers = filled_outward(numbers, np.logical_or.reduce(parts), steps=8)
    outer = (walls & alongside(grid.outdoors)).any(axis=1)
    damage = Damage(np.full(tops.shape, floor + 2.0), np.zeros(tops.shape), np.zeros(tops.shape))
    for number, columns in enumerate(parts):
        area = numbers == number
        own_walls = area & outer if (area & outer).any() else area & (wall_tops >= 0)
        if own_walls.any():
            stream = grid.noise.stream(f"breach {number}")
            volume = _Volume(own_walls, int(share_below(wall_tops[own_walls], 0.4)), ridge_of(tops, columns))
            for whole, own in zip(damage, _damage_to(grid, volume, floor, severity, stream), strict=True):
                whole[area] = own[area]
    ragged = 1.2 * grid.noise.blotches("break line", 2.6)[:, 0]
    return damage._replace(break_line=np.maximum(floor + 1, damage.break_line + ragged))


def _damage_to(grid: AgeingGrid, volume: _Volume, floor: int, severity: float, stream: Stream) -> Damage:
    """The end away from the chimney gives way, most at the front, and the wall behind it is notched."""
    along, across = _bearings(grid, volume, stream)
    columns = np.argwhere(volume.walls).tolist()

    def nearest(wanted_along: float, wanted_across: float) -> Values:
        misses = abs(along - wanted_along) + 0.3 * abs(across - wanted_across)
        x, z = min(columns, key=lambda at: misses[at[0], at[1]])
        return distance_from((x, z), along.shape)

    roofless_from = 0.8 - 0.17 * severity
    from_breach = nearest(0.85 + 0.15 * stream.fraction(), 1)
    lowest = max(floor + stream.integer(0, 1), volume.eave - _DEEPEST_BREACH)
    under_rafters = volume.walls & (along <= roofless_from - 0.22)
    run = max(2.0, float(from_breach[under_rafters].min(initial=_DEEPEST_BREACH)) - 1)
    slope = min(2.4, max(0.8, (volume.eave + 1 - lowest) / run))
    notch = volume.eave - stream.integer(1, 3) - 2 * severity + 1.3 * nearest(1, -1)
    line = np.minimum(lowest + slope * (from_breach - 1).clip(0), notch)
    if volume.ridge:
        roof_line = np.full(along.shape, np.inf)
    elif volume.eave - floor > _DEEPEST_BREACH:  # a tower is open to the sky
        roof_line = np.zeros(along.shape)
    else:  # a pointed roof loses its point
        roof_line = volume.eave + 5 - 3 * along
    return Damage(
        break_line=np.where(along < 0.2, np.maximum(line, volume.eave + 3), line),
        roof_line=roof_line,
        shelter=1 - (1 - RAFTERED) * along / roofless_from,
    )


def _bearings(grid: AgeingGrid, volume: _Volume, stream: Stream) -> tuple[Values, Values]:
    """For each column: from 0 at the end that stands to 1 at the other, and from -1 at the back to 1 at the front."""
    walls = volume.walls
    west, north = np.argwhere(walls).min(axis=0).tolist()
    east, south = np.argwhere(walls).max(axis=0).tolist()
    axis = volume.ridge or Line((west, north), (east, north) if east - west > south - north else (west, south))
    along, across = (
        (each - each[walls].min()) / max(1.0, float(np.ptp(each[walls]))) for each in axis.coordinates(walls.shape)
    )
    chimneys = grid.of("chimney").any(axis=1) & spread(walls, 2)
    entrance = grid.of("steps").any(axis=1)
    # A chimney at one end holds that end up. Otherwise the end nearer to the entrance is likelier to fall.
    standing_end = 0.2 + 0.6 * stream.fraction()
    if entrance.any():
        standing_end += 0.5 - min(1.0, max(0.0, share_below(along[entrance], 0.5)))
    if chimneys.any() and abs(share_below(along[chimneys], 0.5) - 0.5) > 0.25:
        standing_end = share_below(along[chimneys], 0.5)
    if standing_end > 0.5:
        along = 1 - along
    front = share_below(across[entrance], 0.5) if entrance.any() else stream.fraction()
    if front < 0.5:
        across = 1 - across
    return along, 2 * across - 1
