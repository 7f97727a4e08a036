"""How the rest of a deserted settlement decays: its streets, fields, lamps, stalls and walls."""

import numpy as np

from hearth.blocks import tables
from hearth.components.age.columns import top_of
from hearth.components.age.debris import sow_weeds
from hearth.components.age.grid import AgeingGrid
from hearth.components.age.stability import drop_unsupported, roughen_tops
from hearth.components.age.wear import PAVING
from hearth.components.common.masks import alongside, towards
from hearth.environment.masks import beside

#: The kinds of part that stay as they are, and only gather moss.
_LASTING = ("building", "footing", "tree", "hedge", "clearing", "grass", "bush", *PAVING)
_CROPS = ("wheat", "carrots", "potatoes", "beetroots", "*_stem", "melon", "pumpkin", "hay_block")
#: In blocks: how far what is left of a stall or a shelter reaches sideways.
_REACH = 3
#: In blocks: what is higher than this always loses its top.
_TOWER_HEIGHT = 12


def run_wild(grid: AgeingGrid, subject: str) -> None:
    """Let grass take the streets and the fields, and break what stands in them."""
    _crumble(grid)
    outside = ~grid.of("building")
    tilled = grid.own & grid.holding("farmland")
    grid.clear(grid.holding(*_CROPS) & ~grid.of("roof", "wall", "floor"))
    growth = grid.noise.blotches("grass", 4) + 0.5 * grid.noise.speckle("grass")
    soil, turf = ("coarse_dirt", "coarse_dirt") if grid.dry else ("coarse_dirt", "grass_block")
    grid.set(tilled, soil)
    grid.set(tilled & (growth > 0), turf)

    paving = grid.of("path", "forecourt") & outside & (towards(grid.states, "up") == 0)
    paving &= (grid.full | grid.holding("dirt_path")) & ~grid.holding("*_planks", "*_log")
    paving &= towards(grid.solid, "down")
    growth = growth + 0.35 * alongside(tables.soil()[grid.states] & ~paving)
    grid.set(paving & (growth > 0.55), soil)
    grid.set(paving & (growth > 0.7), turf)
    # Only the component that keeps a street clear may have plants in it.
    new_owner = grid.index_of(subject)
    vacant = (grid.states == 0) & ~grid.claims.of_others & (~grid.claims.kept_clear | (new_owner >= 0))
    sow_weeds(grid, towards(tilled | paving, "down") & vacant, new_owner)


def _crumble(grid: AgeingGrid) -> None:
    """Break off the tops of posts, stalls and walls, and leave gaps in fences and railings."""
    standing = grid.own & (grid.height > 0) & (~grid.of(*_LASTING) | (grid.of("light") & ~grid.of("building")))
    standing &= ~tables.soil()[grid.states] & ~tables.leaves()[grid.states] & ~grid.holding("farmland")
    if grid.of("building").any():
        standing &= ~grid.of("wall")  # a shared wall falls with its house
    tops = top_of(standing & grid.solid)
    for _ in range(_REACH):
        tops = np.maximum(tops, beside(tops).max(axis=0))
    tall = (tops - grid.ground).clip(0)
    share = 0.7 + 0.55 * grid.noise.blotches("crumbling", 2 + float(tall.max()) / 2)[:, 0]
    share = np.where(tall > _TOWER_HEIGHT, np.minimum(share, 0.35 + 0.35 * share), share)
    grid.clear(standing & (grid.height > np.maximum(1, tall * share + 0.5)[:, None]))
    grid.clear(standing & grid.holding("*_wool", "*_carpet", "*_banner", "potted_*"))
    rails = grid.own & ~grid.of("building") & grid.holding("*_fence", "*_fence_gate")
    rails &= (towards(grid.states, "up") == 0) & alongside(rails)
    grid.clear(rails & (grid.noise.blotches("gaps", 2.2) > 0.05))
    drop_unsupported(grid, standing | rails, _REACH, sloping=standing)
    roughen_tops(grid, standing & grid.of("wall"))
