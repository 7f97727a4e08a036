"""Reads bans and swaps as users type them."""

import re
from collections.abc import Iterable, Mapping
from difflib import get_close_matches
from fnmatch import fnmatchcase
from functools import lru_cache

from hearth.blocks.block_entity import DYES
from hearth.blocks.families import MATERIALS, WOODS, made_of, with_words
from hearth.blocks.registry import KINDS, NAMESPACE, BlockError
from hearth.blocks.swaps.presets import PRESETS
from hearth.blocks.upgrades import modern_name

#: `"calcite,dark oak=spruce"`, a list of such texts, or a mapping from each name to its swap or to None.
Swaps = str | Iterable[str] | Mapping[str, str | None]

AIRS = ("air", "cave_air", "void_air")
#: In characters. No block has a name of half this length.
_LONGEST_NAME = 100
#: The game's English names that are neither a block's id nor `block of` something.
_SHOWN_AS = {
    "hay_bale": "hay_block",
    "jack_o'lantern": "jack_o_lantern",
    "lapis_lazuli": "lapis",
    "smooth_quartz_block": "smooth_quartz",
    "redstone_dust": "redstone_wire",
    "grey": "gray",
    "light_grey": "light_gray",
}
#: By a metal or gem: the blocks that are crafted with it, though their names do not say so.
_CRAFTED_WITH = {
    "iron": (
        *("*anvil", "*cauldron", "lantern", "soul_lantern", "chain", "hopper", "blast_furnace", "smithing_table"),
        *("stonecutter", "crafter", "heavy_weighted_pressure_plate", "tripwire_hook", "*piston"),
        *("rail", "detector_rail", "activator_rail"),
    ),
    "copper": ("lightning_rod",),
    "gold": ("light_weighted_pressure_plate", "powered_rail"),
    "diamond": ("jukebox", "enchanting_table"),
}
#: What has the name of a wood, but is a plant.
_NOT_TIMBER = re.compile(r"leaves|sapling|propagule|roots|fungus|nylium|wart|^(potted_)?bamboo$")


def entries_of(swaps: Swaps) -> tuple[str, ...]:
    """Each ban as `name` and each swap as `name=other`, spelt as the game does. An unknown name raises `BlockError`."""
    if isinstance(swaps, Mapping):
        swaps = [name if other is None else f"{name}={other}" for name, other in swaps.items()]
    texts = [swaps] if isinstance(swaps, str) or not isinstance(swaps, Iterable) else list(swaps)
    for text in texts:
        if not isinstance(text, str):
            raise TypeError(f"blocks are banned by name, as in 'calcite' or 'dark_oak=spruce', not by {text!r}")
        if "[" in text:
            raise BlockError(f"give a block's name without its properties, not {text!r}")
    entries = (entry for text in texts for entry in re.split(r"[,;\n]", text) if entry.strip())
    return tuple(dict.fromkeys(map(_entry, entries)))


def _entry(text: str) -> str:
    sides = text.split("=")
    if len(sides) > 2 or not all(side.strip() for side in sides):
        raise BlockError(f"a swap is written as in calcite=diorite, not {text.strip()!r}")
    names = [_known_name(side) for side in sides]
    if names[0] in AIRS:
        raise BlockError("air cannot be banned")
    if len(names) == 2 and (presets := [name for name in names if name in PRESETS]):
        raise BlockError(f"{presets[0]} is a preset, and cannot be part of a swap")
    return "=".join(names)


def _known_name(text: str) -> str:
    typed = text.replace("\ufeff", "").strip()  # a list that was read from a file may start with a BOM
    if len(typed) > _LONGEST_NAME:
        raise BlockError(f"no block has a name as long as {typed[:_LONGEST_NAME]!r}...")
    name = re.sub(r"[\s_-]+", "_", typed.lower().removeprefix(NAMESPACE).strip())
    for shown, meant in _SHOWN_AS.items():
        name = re.sub(f"^{shown}(?![a-z])|(?<=_of_){shown}$", meant, name)
    name = re.sub(r"^block_of_(.*)", r"\1_block", name)
    spellings = (name, f"{name}s", name.removesuffix("s"), name.removesuffix("es"), re.sub("ves$", "f", name))
    whole_names = (*KINDS, *MATERIALS, *DYES, *PRESETS)
    if known := [each for each in spellings if each in whole_names] or list(filter(blocks_meant, spellings)):
        return known[0]
    if modern_name(name) in KINDS:
        return modern_name(name)
    kinds = sorted({each.rpartition("_")[2] for each in KINDS})
    nearest = get_close_matches(name, [*whole_names, *kinds], 1)
    hint = f"; did you mean {nearest[0]!r}?" if nearest else ""
    raise BlockError(f"no block, material or preset is named {typed!r}{hint}")


def blocks_banned(name: str) -> tuple[str, ...]:
    """The blocks that a ban with no swap takes: those that the name stands for, and those crafted with it."""
    crafted = (each for pattern in _CRAFTED_WITH.get(name, ()) for each in KINDS if fnmatchcase(each, pattern))
    return (*blocks_meant(name), *crafted)


@lru_cache(maxsize=1024)
def blocks_meant(name: str) -> tuple[str, ...]:
    """The blocks that a name stands for: a preset's, a material's or colour's, a block's family, or a kind's."""
    if name in PRESETS or "*" in name:
        patterns = PRESETS.get(name, (name,))
        meant = [each for each in KINDS if any(fnmatchcase(each, pattern) for pattern in patterns)]
    elif name == "wood":
        meant = [each for wood in WOODS for each in with_words(wood) if not _NOT_TIMBER.search(each)]
    elif name in MATERIALS or name in DYES:
        meant = with_words(name)
    elif name in KINDS:
        return tuple(made_of(name))
    else:
        # A kind, such as `wool` or `wall`, ends a name. Failing that it is any word, such as `mossy`.
        matching = [each for each in KINDS if each.endswith(f"_{name}")] or with_words(name)
        meant = [member for each in matching for member in made_of(each)]
    return tuple(each for each in dict.fromkeys(meant) if each not in AIRS)
