"""A new wall finish and a new kind of stair, both in brick."""

from collections.abc import Iterator

import numpy as np

from hearth.blocks import StateIds
from hearth.components import Flight, StairForm, WallCells, WallFinish


class Diaper(WallFinish):
    """Brick with a lattice of darker diamonds, between bands of dressed stone."""

    masonry = True

    def blocks(self, wall: WallCells) -> StateIds:
        lattice = ((wall.x + wall.y) % 4 == 0) | ((wall.x - wall.y) % 4 == 0)
        states = np.where(lattice, wall.fill("mud_bricks"), wall.fill("bricks"))
        return np.where(wall.rim | wall.plate | wall.corner, wall.fill("ashlar"), states)


class DogLeg(StairForm):
    """Two runs side by side, which climb in opposite directions from a landing two wide."""

    def flights(self, rise: int) -> Iterator[Flight]:
        first = rise // 2
        up = {(1 + y, y, 0): "brick_stairs>" for y in range(first)}
        landing = {(first + 1, first - 1, z): "bricks" for z in (0, 1)}
        back = {(2 * first - y, y, 1): "brick_stairs<" for y in range(first, rise)}
        treads = up | landing | back
        path = [(0, 0, 0), *((x, y + 1, z) for x, y, z in treads), (2 * first - rise, rise, 1)]
        masonry = {(x, below, z): "bricks" for x, y, z in treads for below in range(min(y, first))}
        yield Flight(treads, path, headroom=3, trim=masonry)
