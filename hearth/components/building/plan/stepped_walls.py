"""Finds the stretches of a storey's walls that run in steps, as on a slant or a curve, and spaces posts along them."""

from dataclasses import dataclass, field
from functools import lru_cache
from itertools import pairwise, product
from typing import NamedTuple

import numpy as np

from hearth.components.building.plan.massing.placed_volume import PlacedVolume
from hearth.components.building.plan.outlines.storey_outline import StoreyOutline, neighbour
from hearth.components.building.plan.outlines.wall_runs import BAY, straight_runs
from hearth.geometry import Frame, Pos, Region
from hearth.geometry.box import columns

Column = tuple[int, int]

#: In columns: a shorter stretch is only a cut corner, and belongs to the straight runs beside it.
_SHORTEST = 4
#: Of the 25 columns about a column of wall, at most this many are the storey's if it is a corner.
_AT_A_CORNER = 10


class Stretch(NamedTuple):
    """A stepped stretch of wall that faces between two compass directions."""

    #: North or south, then east or west.
    sides: tuple[str, str]
    #: From one end to the other, and the indices of those that are posts.
    columns: tuple[Column, ...]
    posts: tuple[int, ...]

    @property
    def bays(self) -> list[tuple[Column, ...]]:
        """The columns between each two posts. The posts at its ends may be the next wall's."""
        posts = sorted({-1, *self.posts, len(self.columns)})
        return [self.columns[left + 1 : right] for left, right in pairwise(posts) if right - left > 1]


@dataclass(eq=False)
class SteppedFace:
    """One storey of a stepped wall. Its frame is just above the floor, and faces the way that it mostly does."""

    name: str
    volume: PlacedVolume
    level: int
    frame: Frame
    stretch: Stretch
    #: In the building's frame, like the sills of its windows.
    cells: Region
    sills: list[Pos] = field(default_factory=list)


def frame_of(stretch: Stretch, y: int) -> Frame:
    """The frame whose x runs along a stretch, from 0 at its left end."""
    xs, zs = zip(*stretch.columns, strict=True)
    side = stretch.sides[0 if max(xs) - min(xs) >= max(zs) - min(zs) else 1]
    to_wall = Frame.at((0, 0, 0), side).inverse()
    x, z = min(stretch.columns, key=lambda column: to_wall.pos((column[0], 0, column[1]))[0])
    return Frame.at((x, y, z), side)


@lru_cache(maxsize=256)
def stepped_stretches(outline: StoreyOutline) -> tuple[Stretch, ...]:
    """The stretches of an outline's wall that no straight run has, apart from the very short."""
    box, covered, inside, _, stepped = outline.raster
    if not stepped:
        return ()
    left = covered & ~inside
    for run in straight_runs(outline):
        left[columns(run.box, box)] = False

    # A column faces away from where most of the storey near it lies.
    near = [(dx, dz, neighbour(covered, dx, dz)) for dx, dz in product(range(-2, 3), repeat=2)]
    faces_east = sum(dx * mask for dx, _, mask in near) <= 0
    faces_south = sum(dz * mask for _, dz, mask in near) <= 0
    corners = np.sum([mask for _, _, mask in near], axis=0) <= _AT_A_CORNER
    stretches = []
    for south, east in product((True, False), repeat=2):
        facing = left & (faces_south == south) & (faces_east == east)
        for group in _in_order(np.argwhere(facing).tolist(), rising=south == east):
            if len(group) >= _SHORTEST:
                stretches.append(
                    Stretch(
                        sides=("south" if south else "north", "east" if east else "west"),
                        columns=tuple((x + box.x0, z + box.z0) for x, z in group),
                        posts=_posts([bool(corners[column]) for column in group]),
                    )
                )
    return tuple(stretches)


def _in_order(cells: list[list[int]], rising: bool) -> list[list[Column]]:
    """Some columns as unbroken lines, each from west to east. If `rising`, lines go north as they go east."""
    lines: list[list[Column]] = []
    for x, z in sorted(cells, key=lambda cell: cell[0] - cell[1] if rising else cell[0] + cell[1]):
        line = next((each for each in lines if max(abs(each[-1][0] - x), abs(each[-1][1] - z)) <= 1), None)
        if line is None:
            lines.append([(x, z)])
        else:
            line.append((x, z))
    return lines


def _posts(is_corner: list[bool]) -> tuple[int, ...]:
    """A post at each end that is a corner, and others evenly between."""
    count = len(is_corner)
    first = 0 if is_corner[0] else -1
    last = count - 1 if is_corner[-1] else count
    bays = max(1, (last - first + 1) // BAY)
    posts = (first + ((last - first) * bay + bays // 2) // bays for bay in range(bays + 1))
    return tuple(post for post in posts if 0 <= post < count)
