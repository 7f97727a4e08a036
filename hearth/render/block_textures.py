"""Which built-in texture goes on the sides and the ends of a block."""

import re
from collections.abc import Callable
from functools import cache

from hearth.blocks.colours import TIMBER, colour_of
from hearth.render.faces import Texture
from hearth.render.texture_patterns import pattern

#: From a block's name to the textures of its sides and its ends.
Surfaces = Callable[[str], tuple[Texture, Texture]]

_WOODS = "|".join(TIMBER)
#: The first expression that is found in a name gives its pattern.
_PATTERNS = (
    ("_leaves|azalea$|^vine$|mangrove_roots", "leaves"),
    ("glass", "glass"),
    ("^(water|bubble_column|ice|frosted_ice|nether_portal|slime_block|honey_block)$", "liquid"),
    ("iron_bars|spawner|grate|scaffolding|vault", "bars"),
    ("ladder|rail$", "ladder"),
    ("lily_pad", "disc"),
    ("petals|lichen|sculk_vein|frogspawn|redstone_wire|cobweb|tripwire$", "specks"),
    ("^(soul_)?fire$", "flame"),
    ("sugar_cane|wheat|kelp(_plant)?$|_vines|(pumpkin|melon|dripleaf)_stem|tall_seagrass", "stalks"),
    ("grass$|fern|_roots|sprouts|carrots|potatoes|beetroots|crop|nether_wart$", "blades"),
    ("lilac|peony|rose_bush|sunflower|berry|pitcher_plant|spore_blossom", "blossoms"),
    ("sapling|propagule|bush|coral(_wall_fan|_fan)?$|small_dripleaf|fungus|amethyst_(bud|cluster)", "bush"),
    ("dandelion|poppy|orchid|allium|bluet|tulip|daisy|(corn|torch)flower|wither_rose|valley", "flower"),
    ("bookshelf", "books"),
    ("_log|_wood|_stem|_hyphae|hay_block|bamboo_block|basalt|pumpkin|melon|cactus", "bark"),
    ("door|chest|barrel|table|composter|loom|jukebox|note_block|beehive", "crate"),
    (f"^({_WOODS})_(?!nylium|wart)", "planks"),
    ("cobble|gravel|_ore|bedrock|magma|glowstone|^raw_", "cobbles"),
    ("(stone|tuff|quartz)_brick", "ashlar"),
    ("brick|_tile", "bricks"),
    ("polished|cut_|chiseled|smooth_stone|copper|glazed|furnace|smoker|(iron|gold|diamond)_block", "panel"),
    ("concrete$|terracotta|smooth|quartz|snow|wool|carpet|_bed$|banner|candle|lantern|torch", "plain"),
)


@cache
def pattern_of(name: str) -> str:
    return next((kind for expression, kind in _PATTERNS if re.search(expression, name)), "rough")


@cache
def built_in_surfaces(name: str) -> tuple[Texture, Texture]:
    colour = colour_of(name)
    if name in ("grass_block", "podzol", "mycelium", "dirt_path"):
        return pattern("turf", colour), pattern("rough", colour)
    sides = pattern(pattern_of(name), colour)
    if cut := re.fullmatch(f"(?:stripped_)?({_WOODS})_(?:log|stem)", name):
        return sides, pattern("rings", TIMBER[cut[1]])
    return sides, pattern("planks", colour) if "bookshelf" in name else sides
