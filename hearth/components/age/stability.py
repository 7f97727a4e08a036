"""Takes from a broken structure whatever could not stand, and shapes the edges that are left."""

import numpy as np
from numpy.typing import NDArray

from hearth.blocks import tables
from hearth.blocks.families import cut_from
from hearth.components.age import materials
from hearth.components.age.grid import AgeingGrid
from hearth.components.common.masks import alongside, towards
from hearth.geometry import OPPOSITE, SIDES
from hearth.geometry.keys import Mask

#: In blocks: how far a wall reaches sideways from what bears it.
WALL_REACH = 3
_UNSUPPORTED = 99


def drop_unsupported(
    grid: AgeingGrid, movable: Mask, reach: NDArray[np.int64] | int, sloping: Mask | None = None
) -> None:
    """Take away the movable blocks that are further than their reach, sideways, from a block that stands.

    Blocks join by their faces. Those of `sloping` also join by their lower edges, as the courses of a roof do.
    """
    bearing = tables.collides()[grid.states] | grid.holding("*_sign", "*_banner")
    leaves = tables.leaves()[grid.states]
    candidates = movable & bearing
    span = np.where(bearing & ~movable & ~leaves, 0, _UNSUPPORTED).astype(np.int8)
    span[:, 0][bearing[:, 0]] = 0
    if not (span == 0).any():  # with no land, it stands on its lowest layer
        lowest = int(bearing.any(axis=(0, 2)).argmax())
        span[:, lowest][bearing[:, lowest]] = 0
    while True:
        passed_on = np.where(leaves, np.maximum(span, WALL_REACH), span)
        sideways = np.minimum.reduce([towards(passed_on, side, _UNSUPPORTED) for side in SIDES])
        best = np.minimum(towards(passed_on, "down", _UNSUPPORTED), sideways + 1)
        best = np.minimum(best, towards(passed_on, "up", _UNSUPPORTED) + 1)
        if sloping is not None:
            best = np.where(sloping, np.minimum(best, towards(sideways, "down", _UNSUPPORTED) + 1), best)
        better = candidates & (best < span) & (best <= reach)
        if not better.any():
            break
        span[better] = best[better]
    grid.clear(candidates & (span == _UNSUPPORTED))


def drop_bare_eaves(grid: AgeingGrid, roofs: Mask, walls: Mask) -> None:
    """An eave falls with the wall that it overhung, and does not reach on along the gap."""
    overhanging = ~grid.of("wall", "floor", "plinth").any(axis=1, keepdims=True)
    standing = (walls | grid.of("porch", "fixture", "chimney")) & grid.solid
    for _ in range(2):
        standing = standing | alongside(standing)
        standing |= towards(standing, "up") | towards(standing, "down")
    grid.clear(roofs & overhanging & ~standing)


def drop_spindles(grid: AgeingGrid, cells: Mask) -> None:
    """Break off what would stand on its own, one block thick, for more than three blocks."""
    solid = grid.solid
    rows = solid | towards(solid, "east") | towards(solid, "west")
    alone = solid & ~alongside(solid) & ~towards(rows, "north") & ~towards(rows, "south")
    spindly = alone
    for _ in range(3):
        spindly = towards(spindly, "down") & alone
    grid.clear(cells & spindly)


def roughen_tops(grid: AgeingGrid, walls: Mask) -> None:
    """Finish the broken tops of walls with stairs and slabs, so that they slope rather than step."""
    standing = walls & grid.full & ~tables.logs()[grid.states]
    broken = standing & (towards(grid.states, "up") == 0) & (towards(grid.before, "up") != 0)
    broken &= ~towards(grid.of("window", "door"), "up")
    chance = grid.noise.speckle("broken tops")
    higher = {side: towards(towards(grid.full, "up"), side) for side in SIDES}
    lower = {side: towards((grid.states == 0) & (grid.before != 0), side) for side in SIDES}
    for x, y, z in np.argwhere(broken).tolist():
        material = materials.broken_form(int(grid.states[x, y, z]))
        falling = [side for side in SIDES if lower[side][x, y, z] and not higher[side][x, y, z]]
        stairs = cut_from(material, "stairs")
        slab = cut_from(material, "slab")
        if stairs and falling and chance[x, y, z] < 0.75:
            grid.states[x, y, z] = stairs.but(facing=OPPOSITE[falling[0]]).id
        elif slab and chance[x, y, z] < 0.3:
            grid.states[x, y, z] = slab.id
