"""Ivy that is rooted at the foot of a wall, and fans out as it climbs."""

import numpy as np

from hearth.blocks import block, tables
from hearth.components.age.columns import distance_from
from hearth.components.age.finishing import unless_it_casts_shade
from hearth.components.age.grid import AgeingGrid
from hearth.components.common.masks import alongside, swollen, towards
from hearth.geometry import SIDES
from hearth.geometry.keys import Mask

#: In columns of wall: how much there is for each plant, at an amount of 1.
_WALL_FOR_EACH_PLANT = 13
#: In columns: the least distance between two roots.
_ROOT_SPACING = 5
_LEAVES = "oak_leaves[persistent=true]"


def grow_creepers(grid: AgeingGrid, amount: float) -> None:
    """Cover parts of the outer walls with vines, and thicken each plant's stem with leaves."""
    if grid.dry:
        return
    walls = grid.own & grid.full & ~grid.of("roof", "door", "window", "tree", "path", "field", "room")
    near_doors = swollen(swollen(grid.holding("*_door", "ladder", "chest", "barrel")))
    against = grid.free & grid.outdoors & alongside(walls) & (grid.height > 0) & ~near_doors
    feet = (against & (grid.height <= 3)).any(axis=1) & (against.sum(axis=1) >= 2)
    cover = np.zeros(grid.box.size, np.bool_)
    stems = np.zeros(grid.box.size, np.bool_)
    vigour = grid.noise.speckle("creeper heights", columns=True)[:, 0]
    ragged = 1.4 * grid.noise.blotches("creepers", 2, 2.5) + 1.2 * grid.noise.speckle("creepers", columns=True)
    for root in _roots(grid, feet, amount):
        tall = 5 + int(4 * vigour[root]) + 2 * amount
        spread = 0.9 + grid.height.clip(0, 6) * (0.22 + 0.1 * amount)
        distance = distance_from(root, feet.shape)[:, None]
        cover |= (distance + ragged < spread + 0.6) & (grid.height + distance + ragged < tall + 1)
        stems |= (distance + ragged < 1.7) & (grid.height < tall - 2)
    with unless_it_casts_shade(grid):
        _add_leaves(grid, against & stems)
    add_vines(grid, against & cover, walls)


def _roots(grid: AgeingGrid, feet: Mask, amount: float) -> list[tuple[int, int]]:
    """Columns at the foot of the walls, well apart. Those on the north side are likelier."""
    stream = grid.noise.stream("roots")
    wanted = int(amount * int(feet.sum()) / _WALL_FOR_EACH_PLANT + stream.fraction())
    built = grid.own.any(axis=1) & ~feet
    shaded = ~towards(built, grid.north)
    rank = grid.noise.speckle("roots", columns=True)[:, 0] - 0.15 * shaded
    order = sorted(np.argwhere(feet).tolist(), key=lambda at: rank[at[0], at[1]])
    roots: list[tuple[int, int]] = []
    for x, z in order:
        if len(roots) < wanted and all(abs(x - a) + abs(z - b) >= _ROOT_SPACING for a, b in roots):
            roots.append((x, z))
    return roots


def _add_leaves(grid: AgeingGrid, stems: Mask) -> None:
    """Leaves stay above head height, where they stand in nobody's way, and off the windows."""
    overhead = (grid.height > 3) & ~towards(grid.solid, "down") & ~towards(towards(grid.solid, "down"), "down")
    grid.add(stems & overhead & ~alongside(grid.of("window")), _LEAVES)


def add_vines(grid: AgeingGrid, cells: Mask, walls: Mask) -> None:
    """Put vines in some cells, on each side that has one of the walls."""
    faces = np.zeros(grid.box.size, np.int64)
    for bit, side in enumerate(SIDES):
        faces |= towards(walls & tables.full_cube()[grid.states], side).astype(np.int64) << bit
    vines = [block("vine", **{side: bool(n >> bit & 1) for bit, side in enumerate(SIDES)}).id for n in range(16)]
    grid.add(cells & (faces > 0), np.array(vines, np.uint16)[faces])
