"""Blocks that the game gained after 1.21.1, up to 26.3, and the blocks of 1.21.1 that stand in for them in rules."""

import re

from hearth.blocks.registry import KINDS

# Regular expressions for parts of block names.
LATER_WOODS = "(?:pale_oak|poplar)"
WOODS = f"(?:oak|spruce|birch|jungle|acacia|dark_oak|mangrove|cherry|bamboo|crimson|warped|{LATER_WOODS})"
COLOURS = "(?:white|orange|magenta|light_blue|yellow|lime|pink|gray|light_gray|cyan|purple|blue|brown|green|red|black)"
_AGES = "(?:waxed_)?(?:exposed_|weathered_|oxidized_)?"
_MINERALS = "(?:chiseled_|polished_|potent_)?(?:sulfur|cinnabar|resin)"

#: A pattern for the whole name, and the name of a block with the same shape and needs. The first match counts.
_LIKENESSES = {
    r"(?:red|orange|yellow)_poplar_leaves": "oak_leaves",
    rf"(stripped_|potted_)?{LATER_WOODS}_(\w+)": r"\1oak_\2",
    r"pale_(moss_block|moss_carpet)": r"\1",
    rf"{_MINERALS}(?:_brick)?_(slab|stairs|wall)": r"brick_\1",
    rf"{_MINERALS}(?:_bricks|_block)?|creaking_heart": "bricks",
    rf"{COLOURS}_concrete_(slab|stairs)": r"brick_\1",
    rf"{COLOURS}_wool_(slab|stairs)": r"oak_\1",
    rf"{_AGES}copper_(chest|chain|lantern|torch|wall_torch)": r"\1",
    rf"{_AGES}copper_bars": "iron_bars",
    rf"{_AGES}lightning_rod": "lightning_rod",
    r"(potted_)?(?:open_eyeblossom|closed_eyeblossom|golden_dandelion)": r"\1poppy",
    r"bush|firefly_bush": "short_grass",
    r"(?:short|tall)_dry_grass": "dead_bush",
    r"wildflowers": "pink_petals",
    r"leaf_litter|cactus_flower": "moss_carpet",
    r"resin_clump": "sculk_vein",
}
#: Decorative blocks that have no counterpart in 1.21.1. None of them flows or starts a fire.
_ORNAMENTS = re.compile(
    rf"{WOODS}_shelf|{_AGES}copper_golem_statue|dried_ghast|pale_hanging_moss|sulfur_spike|shelf_mushroom|red_shrub"
    "|straw_bed|test_block|test_instance_block"
)


def likeness_of(name: str) -> str | None:
    """The name of the block of 1.21.1 that behaves like a later block; None if there is none."""
    for pattern, likeness in _LIKENESSES.items():
        match = re.fullmatch(pattern, name)
        if match and match.expand(likeness) in KINDS:
            return match.expand(likeness)
    return None


def is_later_ornament(name: str) -> bool:
    """Whether this is a later decorative block with no counterpart in 1.21.1."""
    return bool(_ORNAMENTS.fullmatch(name))


def is_later_block(name: str) -> bool:
    """Whether this is a known block of a later version."""
    return is_later_ornament(name) or likeness_of(name) is not None
