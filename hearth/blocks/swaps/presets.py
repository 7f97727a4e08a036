"""Named sets of bans, as patterns of block names."""

_NETHER = (
    *("*nether*", "*crimson*", "*warped*", "*blackstone*", "*basalt", "*quartz*", "soul_*", "magma_block"),
    *("glowstone", "shroomlight", "*_froglight", "weeping_vines*", "twisting_vines*", "crying_obsidian"),
    *("brewing_stand", "redstone_lamp", "respawn_anchor", "observer", "comparator", "daylight_detector"),
)
_END = ("end_*", "ender_chest", "purpur*", "chorus*", "*shulker_box", "dragon_egg")
_DEEP_DARK = ("*sculk*", "reinforced_deepslate")
_OCEAN_MONUMENTS = ("*prismarine*", "sea_lantern", "*sponge", "conduit")
#: Grass blocks are not among these, since grass spreads over dirt.
_SILK_TOUCH = ("*ice", "podzol", "mycelium", "*coral*", "*_mushroom_block", "mushroom_stem", "bee_nest", "*_egg")
#: More than one ingot each. A lantern takes less.
_IRON_AND_COPPER = (
    *("*copper*", "lightning_rod", "iron_door", "iron_trapdoor", "chain", "*anvil", "*cauldron", "hopper"),
    *("blast_furnace", "smithing_table", "crafter", "heavy_weighted_pressure_plate"),
)
#: From geodes, bees, warm oceans, villages or ruins, or mined with diamond.
_HARD_TO_FIND = (
    *("calcite", "*amethyst*", "tinted_glass", "*candle*", "honey*", "beehive", "sea_pickle", "bell", "obsidian"),
    *("slime_block", "*torchflower*", "pitcher_*", "*wither_rose"),
)
_TREASURE = (
    *("*_ore", "raw_*", "*gold*", "diamond_block", "emerald_block", "iron_block", "lapis_block", "coal_block"),
    *("redstone_block", "ancient_debris", "lodestone", "beacon", "enchanting_table", "jukebox", "heavy_core"),
    *("*_skull", "*_head", "light_weighted_pressure_plate", "powered_rail"),
)

EARLY_SURVIVAL = (
    *_NETHER,
    *_END,
    *_DEEP_DARK,
    *_OCEAN_MONUMENTS,
    *_SILK_TOUCH,
    *_IRON_AND_COPPER,
    *_HARD_TO_FIND,
    *_TREASURE,
)

PRESETS = {"early_survival": EARLY_SURVIVAL, "nether": _NETHER}
