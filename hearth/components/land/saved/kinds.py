"""The kind of a block, judged by its state alone: ground, water, log, leaves, plant, other natural, or built."""

from functools import cache

import numpy as np
from numpy.typing import NDArray

from hearth.blocks import block, parse_state, tables

Kinds = NDArray[np.uint8]

AIR = 0
GROUND = 1
WATER = 2
LOG = 3
LEAVES = 4
PLANT = 5
#: Natural, but neither ground to build on nor a plant to clear, such as lava or coral.
WILD = 6
BUILT = 7

TERRACOTTA = (
    "terracotta",
    *(f"{hue}_terracotta" for hue in ("white", "orange", "yellow", "brown", "red", "light_gray")),
)
FLOWERS = (
    *("dandelion", "poppy", "blue_orchid", "allium", "azure_bluet", "oxeye_daisy", "cornflower", "lily_of_the_valley"),
    *("*_tulip", "sunflower", "lilac", "rose_bush", "peony"),
)
GIANT_MUSHROOM = ("*_mushroom_block", "mushroom_stem")

_ROCK = (
    *("stone", "granite", "diorite", "andesite", "deepslate", "tuff", "calcite", "dripstone_block", "magma_block"),
    *("infested_stone", "infested_deepslate", "*_ore", "raw_iron_block", "raw_copper_block", "smooth_basalt"),
    *("gravel", "sand", "red_sand", "sandstone", "red_sandstone", "clay", "snow_block", "powder_snow", "bedrock"),
    *TERRACOTTA,
)
_WATER = ("water", "bubble_column", "kelp", "kelp_plant", "seagrass", "tall_seagrass")
_PLANTS = (
    *("short_grass", "tall_grass", "fern", "large_fern", "dead_bush", "snow", "vine", "glow_lichen", "hanging_roots"),
    *("pink_petals", "red_mushroom", "brown_mushroom", "lily_pad", "sweet_berry_bush", "sugar_cane", "cactus"),
    *("bamboo", "pumpkin", "melon", "moss_carpet", "azalea", "flowering_azalea", "pointed_dripstone", "cave_vines"),
    *("cave_vines_plant", "spore_blossom", "*_dripleaf", "big_dripleaf_stem", "mangrove_roots", "cocoa"),
    *FLOWERS,
)
_LEFT_ALONE = (
    *("*ice", "lava", "fire", "*amethyst*", "*_coral*", "sea_pickle", "sculk*", "bee_nest"),
    *GIANT_MUSHROOM,
)
#: Natural blocks of later versions, each under a block of 1.21.1 that is treated in the same way.
_LATER = {
    "short_grass": (
        *("bush", "firefly_bush", "leaf_litter", "wildflowers", "short_dry_grass", "tall_dry_grass", "cactus_flower"),
        *("open_eyeblossom", "closed_eyeblossom", "pale_moss_carpet", "pale_moss_block", "red_shrub", "sulfur_spike"),
    ),
    "vine": ("pale_hanging_moss", "shelf_mushroom"),
    "stone": ("sulfur", "cinnabar"),
    "bee_nest": ("creaking_heart",),
}


@cache
def kinds_of_states() -> Kinds:
    """The kind of each state, indexed by state id."""
    cases = {
        AIR: tables.air(),
        GROUND: tables.soil() | tables.named(*_ROCK),
        WATER: tables.named(*_WATER),
        LOG: tables.named("*_log") & ~tables.named("stripped_*"),
        LEAVES: tables.leaves() & tables.having("persistent", "false"),
        PLANT: tables.named(*_PLANTS) | tables.named("mangrove_propagule") & tables.having("hanging", "true"),
        WILD: tables.named(*_LEFT_ALONE),
    }
    return np.select(list(cases.values()), list(cases), BUILT).astype(np.uint8)


def same_kind_of_block(text: str) -> int:
    """For a state that 1.21.1 lacks, the id of one of the same kind. What is not known to be natural is built."""
    name, properties = parse_state(text)
    if name.endswith("_log") and "stripped" not in name:
        axis = properties.get("axis")
        return block("oak_log", axis=axis if axis in ("x", "z") else "y").id
    if name.endswith("_leaves") and properties.get("persistent") != "true":
        return block("oak_leaves", persistent=False).id
    return block(next((like for like, names in _LATER.items() if name in names), "structure_void")).id
