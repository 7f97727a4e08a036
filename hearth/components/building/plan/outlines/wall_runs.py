"""Finds the straight runs of an outline's walls, which can take doors and framed windows, and spaces their posts."""

from functools import lru_cache
from itertools import accumulate, groupby
from typing import NamedTuple

import numpy as np

from hearth.components.building.plan.outlines.storey_outline import StoreyOutline, neighbour
from hearth.geometry import STEP, Box, Frame, Pos

#: In blocks: the usual distance between two posts of a wall.
BAY = 4
#: In blocks: the shortest straight run, which is a door and its jambs.
SHORTEST_RUN = 3
#: The order in which walls are listed, and in which they take the corners that they share.
WALL_SIDES = ("south", "north", "east", "west")
#: In blocks: the bay that takes up what a wall has over, and the broadest bay.
_NARROW_BAY = 3
_BROADEST_BAY = 7


class WallRun(NamedTuple):
    """A straight stretch of wall that faces `side`."""

    side: str
    #: Its z if it runs along x, and otherwise its x.
    line: int
    #: Its first and last columns, along the other axis.
    low: int
    high: int

    @property
    def along_x(self) -> bool:
        return self.side in ("north", "south")

    @property
    def length(self) -> int:
        return self.high - self.low + 1

    @property
    def box(self) -> Box:
        return Box.spanning(self.cell(self.low, 0), self.cell(self.high, 0))

    def cell(self, along: int, y: int) -> Pos:
        return (along, y, self.line) if self.along_x else (self.line, y, along)

    def frame(self, y: int) -> Frame:
        """The frame that faces out, with its origin at the run's left end."""
        return Frame.at(self.cell(self.low if self.side in ("south", "west") else self.high, y), self.side)


@lru_cache(maxsize=1024)
def straight_runs(outline: StoreyOutline) -> tuple[WallRun, ...]:
    """An outline's runs, side by side in the order of `WALL_SIDES`. On each side the outermost comes first."""
    box, covered = outline.raster.box, outline.raster.covered
    if outline.raster.rectangular:
        return (
            WallRun("south", box.z1, box.x0, box.x1),
            WallRun("north", box.z0, box.x0, box.x1),
            WallRun("east", box.x1, box.z0, box.z1),
            WallRun("west", box.x0, box.z0, box.z1),
        )
    runs = []
    for side in WALL_SIDES:
        dx, _, dz = STEP[side]
        facing_out = covered & ~neighbour(covered, dx, dz)
        lines, first_line, first = (facing_out.T, box.z0, box.x0) if dz else (facing_out, box.x0, box.z0)
        for line in np.flatnonzero(lines.sum(axis=1) >= SHORTEST_RUN).tolist()[:: -(dx + dz)]:
            low = first
            for is_wall, stretch in groupby(lines[line].tolist()):
                length = len(list(stretch))
                if is_wall and length >= SHORTEST_RUN:
                    runs.append(WallRun(side, first_line + line, low, low + length - 1))
                low += length
    return tuple(runs)


def post_offsets(length: int) -> list[int]:
    """Where the posts of a wall stand, from one end. A wall of even length has an odd bay in its middle."""
    span = length - 1
    if span <= _BROADEST_BAY:
        bays = [span]
    elif span % BAY == 0:
        bays = [BAY] * (span // BAY)
    elif span % 2 == 0:
        bays = [_NARROW_BAY, *[BAY] * (span // BAY - 1), _NARROW_BAY]
    else:
        outer = [BAY] * ((span - _NARROW_BAY) // (2 * BAY))
        middle = span - 2 * sum(outer)
        bays = [*outer, *([_NARROW_BAY] * 3 if middle > _BROADEST_BAY else [middle]), *outer]
    return list(accumulate(bays, initial=0))
