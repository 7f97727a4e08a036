"""How different two blocks look, and how hard each is to get."""

import re
from functools import cache

from hearth.blocks.colours import colour_of
from hearth.blocks.families import has_stairs, source_of
from hearth.blocks.swaps.names import blocks_meant

# All these are in the units of a colour channel, which runs from 0 to 255.
_OTHER_SUBSTANCE = 35
_NO_STAIRS = 60
_SCARCE = 45
_FROM_FAR_AWAY = 30
_GREY_FOR_A_COLOUR = 60
#: The least spread between the channels of a colour, and the most between those of a grey.
_COLOURED = 60
_GREY = 20

#: By a pattern of names. Whatever matches none is stone.
_SUBSTANCES = {
    "wood": r"planks|_log|_wood|_stem|_hyphae|bamboo|bookshelf",
    "plaster": r"wool|concrete|terracotta|calcite|quartz|bone|clay|snow|packed_mud|hay",
    "soil": r"dirt|grass|podzol|moss_block|mycelium|^mud$|sand$|gravel",
}
#: By a pattern of names: what it counts if only one of two blocks has that texture.
_TEXTURES = {
    r"stripped": 50,
    r"_log|_stem|_wood|_hyphae|bamboo_block": 50,
    r"wool": 70,  # it burns, so it is a last resort in a wall
    r"brick|tile|cut_": 25,
    r"chiseled|glazed|cracked": 20,
    **dict.fromkeys((r"polished|smooth", r"cobble", r"mossy", r"_wood|_hyphae", r"potted"), 12),
    **dict.fromkeys((r"sapling", r"grass|fern"), 12),
}
_RARE_WOODS = r"jungle|acacia|mangrove|cherry|bamboo"


@cache
def _traits(name: str) -> tuple[str, list[bool]]:
    substance = next((each for each, pattern in _SUBSTANCES.items() if re.search(pattern, name)), "stone")
    return substance, [bool(re.search(pattern, name)) for pattern in _TEXTURES]


def difference(wanted: str, offered: str) -> int:
    """How poor a match one block is for another, whatever their shapes. It is 0 for two cuts of one material."""
    wanted = source_of(wanted)
    offered = source_of(offered)
    if wanted == offered:
        return 0
    red, green, blue = (a - b for a, b in zip(colour_of(wanted), colour_of(offered), strict=True))
    # The eye notices a change of hue sooner than one of brightness.
    total = abs(red + 2 * green + blue) // 4 + abs(red - green) + abs(green - blue)
    substance, textures = _traits(wanted)
    other_substance, other_textures = _traits(offered)
    total += sum(cost for cost, a, b in zip(_TEXTURES.values(), textures, other_textures, strict=True) if a != b)
    if _spread(wanted) >= _COLOURED and _spread(offered) <= _GREY:
        total += _GREY_FOR_A_COLOUR
    if re.search(_RARE_WOODS, offered) and not re.search(_RARE_WOODS, wanted):
        total += _FROM_FAR_AWAY
    if substance != other_substance:
        total += _OTHER_SUBSTANCE
    if has_stairs(wanted) and not has_stairs(offered):
        total += _NO_STAIRS
    if offered in _scarce():
        total += _SCARCE
    return total


def _spread(name: str) -> int:
    return max(colour_of(name)) - min(colour_of(name))


@cache
def _scarce() -> frozenset[str]:
    return frozenset(blocks_meant("early_survival"))
