"""Strips a ruin's roofs, and puts rafters where the covering was."""

import numpy as np

from hearth.blocks import block
from hearth.components.age.columns import Ints, beneath, top_of
from hearth.components.age.damage import COVERED, RAFTERED, Damage
from hearth.components.age.grid import AgeingGrid
from hearth.components.common.masks import columns_with, towards
from hearth.environment.masks import beside
from hearth.geometry import OPPOSITE, SIDES
from hearth.geometry.keys import Mask

#: In columns: a larger roof has its rafters further apart.
_LARGE_ROOF = 150


def strip_roofs(grid: AgeingGrid, roofs: Mask, walls: Mask, damage: Damage, timber: str) -> Mask:
    """Leave the covering at the sheltered end, bare rafters next to it, and nothing beyond. Return the rafters."""
    tops = top_of(roofs & grid.solid)
    heights = _surface_heights(tops)
    covered = damage.shelter + 0.16 * grid.noise.blotches("covering", 2.4)[:, 0] > COVERED
    # A skirt of roof lower down goes with the wall that it hangs on.
    skirts = roofs & beneath(~roofs & beneath(roofs)) & (grid.y < tops[:, None] - 3)
    grid.clear(skirts & (grid.y > damage.break_line[:, None] - 1))
    grid.clear(roofs & ~skirts & (~covered[:, None] | (grid.y > damage.roof_line[:, None])))
    grid.clear(grid.of("dormer") & ~covered[:, None])

    uphill = _uphill(heights, tops >= 0)
    ridge = (beside(heights).max(axis=0) <= heights) & ((beside(heights) < heights).sum(axis=0) == 2)
    ridge &= ~columns_with(grid.of("dormer"))
    wall_tops = top_of(walls & grid.solid)
    spacing = 3 if (tops >= 0).sum() > _LARGE_ROOF else 2
    phase = grid.noise.stream("rafters").integer(0, 1)
    snapped = grid.noise.speckle("snapped")[:, 0]
    planks = block(f"{timber}_planks").id
    rafters = np.zeros(grid.box.size, np.bool_)
    for x, z in np.argwhere(~covered & (tops >= 0) & (heights <= damage.roof_line)).tolist():
        side = SIDES[uphill[x, z]]
        row = (x, 0) if side in ("north", "south") else (0, z)
        y = int(heights[x, z])
        if ridge[x, z] and damage.shelter[x, z] > RAFTERED:
            pieces = {y: block(f"{timber}_slab").id, y - 1: planks}
        elif sum(row) % spacing == phase and damage.shelter[x, z] > RAFTERED - 0.1 + 0.15 * snapped[row]:
            pieces = _rafter(heights, (x, z), side, f"{timber}_stairs")
            if min(pieces) - wall_tops[x, z] <= 3:  # it sits on the wall
                pieces |= dict.fromkeys(range(wall_tops[x, z] + 1, min(pieces)), planks)
        else:
            continue
        for level, state_id in pieces.items():
            if grid.states[x, level, z] == 0 and not grid.claims.of_others[x, level, z]:
                grid.states[x, level, z] = state_id
                grid.new_owner[x, level, z] = grid.owner[x, tops[x, z], z]
                rafters[x, level, z] = True
    grid.own |= rafters
    return rafters


def _surface_heights(tops: Ints) -> Ints:
    """The y of the roof in each column, without the finials and crests that stand above all their neighbours."""
    return np.asarray(np.minimum(tops, beside(tops).max(axis=0) + 1))


def _uphill(heights: Ints, roofed: Mask) -> Ints:
    """For each column, the index among `SIDES` of the direction in which the roof rises."""
    rises = []
    for side in SIDES:
        ahead = np.where(towards(roofed, side), towards(heights, side) - heights, 0)
        behind = np.where(towards(roofed, OPPOSITE[side]), heights - towards(heights, OPPOSITE[side]), 0)
        rise = (ahead + behind).clip(-2, 2)
        rises.append(2 * rise + beside(rise).sum(axis=0))
    return np.asarray(np.argmax(rises, axis=0), np.int64)


def _rafter(heights: Ints, column: tuple[int, int], uphill: str, stairs: str) -> dict[int, int]:
    """By y, the blocks of a rafter in one column, which reach down to the column before so that they join it."""
    y = int(heights[column])
    before = int(towards(heights, OPPOSITE[uphill], -1)[column])
    planks = block(stairs.replace("stairs", "planks")).id
    if before >= y:
        return {y: planks}
    pieces = {y: block(stairs, facing=uphill).id}
    if before >= y - 3:
        pieces |= dict.fromkeys(range(before + 1, y), planks)
        pieces[before] = block(stairs, facing=OPPOSITE[uphill], half="top").id
    return pieces
