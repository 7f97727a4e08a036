"""What each material turns into with time, as tables from state to state that keep a block's shape."""

from collections.abc import Mapping
from functools import cache

import numpy as np

from hearth.blocks import UNKNOWN, State, StateIds, block, tables
from hearth.blocks.families import WOODS, cut_from, has_stairs, source_of

_MOSSY = {
    **dict.fromkeys(("cobblestone", "stone", "andesite", "tuff", "smooth_stone"), "mossy_cobblestone"),
    **dict.fromkeys(("stone_bricks", "cracked_stone_bricks", "polished_andesite"), "mossy_stone_bricks"),
    **dict.fromkeys(("tuff_bricks", "polished_tuff"), "mossy_stone_bricks"),
}
_CRACKED = {
    "stone_bricks": "cracked_stone_bricks",
    "deepslate_bricks": "cracked_deepslate_bricks",
    "deepslate_tiles": "cracked_deepslate_tiles",
    "stone": "cobblestone",
    "smooth_stone": "andesite",
    "polished_andesite": "andesite",
    "polished_granite": "granite",
    "polished_diorite": "diorite",
    "smooth_sandstone": "sandstone",
    "cut_sandstone": "sandstone",
    "smooth_quartz": "diorite",
    "mud_bricks": "packed_mud",
    "bricks": "granite",
}
#: Plaster and boards, one step dirtier.
_STAINED = {
    "white_wool": "calcite",
    "white_concrete": "calcite",
    "calcite": "diorite",
    "diorite": "andesite",
    "smooth_sandstone": "sandstone",
    "sandstone": "packed_mud",
    "terracotta": "granite",
    "packed_mud": "mud_bricks",
    "birch_planks": "oak_planks",
    "oak_planks": "spruce_planks",
    "jungle_planks": "spruce_planks",
    "bamboo_mosaic": "oak_planks",
}
#: Roofs, bleached by the sun.
_FADED = {
    "deepslate_tiles": "cobbled_deepslate",
    "deepslate_bricks": "cobbled_deepslate",
    "cobbled_deepslate": "tuff",
    "tuff_bricks": "tuff",
    "polished_tuff": "andesite",
    "stone_bricks": "andesite",
    "bricks": "granite",
    "granite": "jungle_planks",
    "mud_bricks": "oak_planks",
    "dark_oak_planks": "spruce_planks",
    "spruce_planks": "oak_planks",
    "oak_planks": "spruce_planks",
    "bamboo_mosaic": "oak_planks",
    "dark_prismarine": "tuff_bricks",
    "waxed_cut_copper": "waxed_exposed_cut_copper",
    "waxed_exposed_cut_copper": "waxed_weathered_cut_copper",
    "waxed_weathered_cut_copper": "waxed_oxidized_cut_copper",
    "waxed_oxidized_cut_copper": "waxed_weathered_cut_copper",
}
#: For blocks with no stairs, the nearest in colour that has them.
_BROKEN = {
    "calcite": "diorite",
    "white_wool": "diorite",
    "white_concrete": "diorite",
    "packed_mud": "mud_bricks",
    "terracotta": "granite",
    "cut_sandstone": "sandstone",
    "hay_block": "bamboo_mosaic",
    "moss_block": "mossy_cobblestone",
}


def _table(swaps: Mapping[str, str]) -> StateIds:
    table = np.arange(UNKNOWN + 1, dtype=np.uint16)
    for old, new in swaps.items():
        table[tables.named(old)] = block(new).id
        for form in ("stairs", "slab", "wall"):
            if (source := cut_from(old, form)) and (target := cut_from(new, form)):
                for state_id in np.flatnonzero(tables.named(source.name)).tolist():
                    # The states of two blocks of one form are in the same order.
                    table[state_id] = state_id - source.id + target.id
    return table


@cache
def mossy() -> StateIds:
    return _table(_MOSSY)


@cache
def cracked() -> StateIds:
    return _table(_CRACKED)


@cache
def stained() -> StateIds:
    return _table(_STAINED)


@cache
def faded() -> StateIds:
    return _table(_FADED)


@cache
def remade_in(material: str) -> StateIds:
    """Every whole cube, stair and slab, in one material."""
    table = np.arange(UNKNOWN + 1, dtype=np.uint16)
    table[tables.full_cube()] = block(material).id
    for form in ("stairs", "slab"):
        if target := cut_from(material, form):
            ids = np.flatnonzero(tables.named(f"*_{form}"))
            own = np.flatnonzero(tables.named(target.name))
            table[ids] = np.resize(own, len(ids))
    return table


@cache
def material_of(state_id: int) -> str | None:
    """The whole block, with stairs and a slab, that a block is or is cut from; None if there is none."""
    name = State.of(state_id).name
    whole = source_of(name) if name.endswith(("_stairs", "_slab")) else name
    return whole if has_stairs(whole) else None


def broken_form(state_id: int) -> str:
    """The material, with stairs and a slab, that a broken piece of a block is shown in."""
    name = State.of(state_id).name
    wood = next((each for each in WOODS if name.removeprefix("stripped_").startswith(f"{each}_")), None)
    return material_of(state_id) or _BROKEN.get(name) or (f"{wood}_planks" if wood else "cobblestone")


def commonest_material(states: StateIds, otherwise: str) -> str:
    """The material with stairs and a slab that most of some blocks are of."""
    ids, counts = np.unique(states, return_counts=True)
    totals: dict[str, int] = {}
    for state_id, count in zip(ids.tolist(), counts.tolist(), strict=True):
        if material := material_of(state_id):
            totals[material] = totals.get(material, 0) + count
    return max(totals, key=totals.__getitem__, default=otherwise)


def commonest_wood(states: StateIds) -> str:
    """The kind of wood that most of the logs among some blocks are; spruce if there are none."""
    logs = {wood: int(tables.named(f"{wood}_log", f"stripped_{wood}_log")[states].sum()) for wood in WOODS}
    return max(("spruce", *WOODS), key=logs.__getitem__)


@cache
def extinguished() -> StateIds:
    """Each state without its light: a fire is put out, and a lamp is gone."""
    table = np.arange(UNKNOWN + 1, dtype=np.uint16)
    shining = tables.emission() > 0
    table[shining] = np.where(tables.full_cube()[shining], block("cobblestone").id, 0)
    for state_id in np.flatnonzero(shining & tables.having("lit", "true") & ~tables.named("*torch")).tolist():
        table[state_id] = State.of(state_id).but(lit=False).id
    table[tables.named("lava_cauldron")] = block("cauldron").id
    table[tables.named("lava", "magma_block")] = block("blackstone").id
    return table
