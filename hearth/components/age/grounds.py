"""How the rest of a deserted settlement decays: its streets, fields, lamps, stalls and walls."""

import numpy as np

from hearth.blocks import tables
from hearth.components.age.debris import sow_weeds
from hearth.components.age.fabric import Fabric
from hearth.components.age.grids import top_of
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


def run_wild(fabric: Fabric, subject: str) -> None:
    """Let grass take the streets and the fields, and break what stands in them."""
    _crumble(fabric)
    outside = ~fabric.of("building")
    tilled = fabric.own & fabric.holding("farmland")
    fabric.clear(fabric.holding(*_CROPS) & ~fabric.of("roof", "wall", "floor"))
    growth = fabric.blotches("grass", 4) + 0.5 * fabric.speckle("grass")
    soil, turf = ("coarse_dirt", "coarse_dirt") if fabric.dry else ("coarse_dirt", "grass_block")
    fabric.set(tilled, soil)
    fabric.set(tilled & (growth > 0), turf)

    paving = fabric.of("path", "forecourt") & outside & (towards(fabric.states, "up") == 0)
    paving &= (fabric.full | fabric.holding("dirt_path")) & ~fabric.holding("*_planks", "*_log")
    paving &= towards(fabric.solid, "down")
    growth = growth + 0.35 * alongside(tables.soil()[fabric.states] & ~paving)
    fabric.set(paving & (growth > 0.55), soil)
    fabric.set(paving & (growth > 0.7), turf)
    # Only the component that keeps a street clear may have plants in it.
    heir = fabric.index_of(subject)
    vacant = (fabric.states == 0) & ~fabric.claimed & (~fabric.kept_clear | (heir >= 0))
    sow_weeds(fabric, towards(tilled | paving, "down") & vacant, heir)


def _crumble(fabric: Fabric) -> None:
    """Break off the tops of posts, stalls and walls, and leave gaps in fences and railings."""
    standing = (
        fabric.own & (fabric.height > 0) & (~fabric.of(*_LASTING) | (fabric.of("light") & ~fabric.of("building")))
    )
    standing &= ~tables.soil()[fabric.states] & ~tables.leaves()[fabric.states] & ~fabric.holding("farmland")
    if fabric.of("building").any():
        standing &= ~fabric.of("wall")  # a shared wall falls with its house
    tops = top_of(standing & fabric.solid)
    for _ in range(_REACH):
        tops = np.maximum(tops, beside(tops).max(axis=0))
    tall = (tops - fabric.ground).clip(0)
    share = 0.7 + 0.55 * fabric.blotches("crumbling", 2 + float(tall.max()) / 2)[:, 0]
    share = np.where(tall > _TOWER_HEIGHT, np.minimum(share, 0.35 + 0.35 * share), share)
    fabric.clear(standing & (fabric.height > np.maximum(1, tall * share + 0.5)[:, None]))
    fabric.clear(standing & fabric.holding("*_wool", "*_carpet", "*_banner", "potted_*"))
    rails = fabric.own & ~fabric.of("building") & fabric.holding("*_fence", "*_fence_gate")
    rails &= (towards(fabric.states, "up") == 0) & alongside(rails)
    fabric.clear(rails & (fabric.blotches("gaps", 2.2) > 0.05))
    drop_unsupported(fabric, standing | rails, _REACH, sloping=standing)
    roughen_tops(fabric, standing & fabric.of("wall"))
