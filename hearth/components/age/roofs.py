"""Finding a building's roofs, and their ridges, in its blocks."""

from typing import NamedTuple

import numpy as np

from hearth.blocks import tables
from hearth.components.age.columns import Ints, at_heights, top_of
from hearth.components.age.grid import AgeingGrid
from hearth.components.common.masks import columns_with
from hearth.environment.hashing import Values
from hearth.geometry.keys import Mask

#: In columns: a roof whose top is shorter than this has a point, and no ridge.
_SHORTEST_RIDGE = 5


class Line(NamedTuple):
    """A line from one column to another."""

    start: tuple[int, int]
    end: tuple[int, int]

    @property
    def offset(self) -> tuple[int, int]:
        return self.end[0] - self.start[0], self.end[1] - self.start[1]

    @property
    def length(self) -> float:
        dx, dz = self.offset
        return float(np.sqrt(max(1, dx * dx + dz * dz)))

    def coordinates(self, shape: tuple[int, ...]) -> tuple[Values, Values]:
        """In blocks, how far each column is along the line from its start, and to one side of it."""
        x, z = np.indices(shape, np.int64)
        x, z = x - self.start[0], z - self.start[1]
        dx, dz = self.offset
        return (x * dx + z * dz) / self.length, (z * dx - x * dz) / self.length


def roof_blocks(grid: AgeingGrid) -> Mask:
    """The blocks of roofs. In a building with no such parts, the high blocks that lie under the sky."""
    roofs = grid.of("roof", "dormer") & ~grid.of("wall", "window")
    if roofs.any() or not grid.of("building").any():
        return roofs
    built = grid.of("building") & tables.collides()[grid.before]
    indoors = ~grid.outdoors & (grid.before == 0) & (grid.height > 0)
    sloping = tables.named("*_stairs", "*_slab")[grid.before]
    top = top_of(built)[:, None]
    uppermost: Mask = built & (grid.y >= top - 1) & (grid.height > 3)
    return uppermost & (sloping | columns_with(indoors)[:, None])


def roof_columns(grid: AgeingGrid, roofs: Mask) -> list[Mask]:
    """For each roof, the columns in which it is the highest."""
    tops = top_of(roofs)
    columns = (at_heights(part, tops) & (tops >= 0) for part in grid.parts("roof") or [roofs])
    return [each for each in columns if each.any()]


def ridge_of(tops: Ints, columns: Mask) -> Line | None:
    """The line between the two furthest of a roof's highest columns. None for a flat or pointed roof."""
    heights = np.sort(tops[columns])
    if len(heights) < 3 * _SHORTEST_RIDGE:
        return None
    crest = heights[-_SHORTEST_RIDGE]
    highest = np.argwhere(columns & (tops >= crest))
    apart = highest[:, None] - highest
    squares = (apart * apart).sum(axis=2)
    first, last = np.unravel_index(int(squares.argmax()), squares.shape)
    ridge = Line(tuple(highest[first].tolist()), tuple(highest[last].tolist()))
    is_level = crest - heights[len(heights) // 4] < 2
    return None if is_level or ridge.length < _SHORTEST_RIDGE - 1 else ridge
