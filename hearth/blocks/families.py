"""Which blocks belong together: a block with its stairs, slab and wall, a wood, a stone or a colour."""

import re
from fnmatch import fnmatchcase
from functools import cache

from hearth.blocks import tables
from hearth.blocks.block_entity import DYES
from hearth.blocks.neighbours.survival import CROPS
from hearth.blocks.registry import KINDS
from hearth.blocks.state import State, block

WOODS = ("oak", "spruce", "birch", "jungle", "acacia", "dark_oak", "mangrove", "cherry", "bamboo", "crimson", "warped")
#: Each of these names stands for every block that has it in its name, even where it is also that of one block.
MATERIALS = (
    *WOODS,
    *("andesite", "diorite", "granite", "tuff", "deepslate", "blackstone", "basalt", "sandstone", "red_sandstone"),
    *("stone", "end_stone", "purpur", "prismarine", "quartz", "copper", "terracotta", "glass", "candle"),
)
#: Materials whose name holds that of another.
_LOOKALIKE_NAMES = {"oak": "dark_oak", "sandstone": "red_sandstone", "stone": "end_stone"}
_CUTS = ("stairs", "slab", "wall", "fence", "fence_gate", "door", "trapdoor", "button", "pressure_plate", "pane")
_SIGNS = ("sign", "wall_sign", "hanging_sign", "wall_hanging_sign")
#: What to take out of a name to get that of the same item placed, filled, worn or waxed another way.
_VARIANT = re.compile(
    r"wall_(?=torch|sign|hanging_sign|banner|head|skull|fan)|^potted_|^waxed_|^(water|lava|powder_snow)_(?=cauldron)"
    r"|^(chipped|damaged)_(?=anvil)|(?<=candle)_cake$|(?<=azalea)_bush$|(?<=vines)_plant$|(?<=kelp)_plant$"
)


def _stems(name: str) -> tuple[str, ...]:
    """How the names of the things that are cut from a block may begin: `stone_brick` for `stone_bricks`."""
    return name, name.removesuffix("s"), name.removesuffix("_planks"), name.removesuffix("_block")


@cache
def cut_from(name: str, form: str) -> State | None:
    """The `stairs`, `slab` or `wall` of a block such as `stone_bricks`; None if the game has none."""
    cuts = (f"{stem}_{form}" for stem in _stems(name))
    return next((block(cut) for cut in cuts if tables.named(cut).any()), None)


def shaped(names: tuple[str, ...], form: str) -> State:
    """The stairs, slab or wall of the first of some blocks that has one, or else of cobblestone."""
    return next(filter(None, (cut_from(name, form) for name in (*names, "cobblestone"))))


@cache
def _sources() -> dict[str, str]:
    sources: dict[str, str] = {}
    for name in KINDS:
        if name.startswith("bamboo") and name not in ("bamboo_planks", "bamboo_mosaic"):
            continue
        for stem in _stems(name):
            sources |= {f"{stem}_{cut}": name for cut in (*_CUTS, *_SIGNS) if f"{stem}_{cut}" in KINDS}
    return {cut: sources.get(source, source) for cut, source in sources.items()}


def source_of(name: str) -> str:
    """The full block that stairs, a slab, a door or the like is made from. Any other block is its own source."""
    return _sources().get(name, name)


@cache
def has_stairs(name: str) -> bool:
    return any(source == name and cut.endswith("_stairs") for cut, source in _sources().items())


@cache
def _variants() -> dict[str, str]:
    return {name: _VARIANT.sub("", name) for name in KINDS if _VARIANT.search(name)}


def variants_of(name: str) -> list[str]:
    """A block, then the others that take the same item, such as the wall torch for the torch."""
    if name == "flower_pot":
        return [name, *(each for each in KINDS if each.startswith("potted_"))]
    return [name, *(each for each, plain in _variants().items() if plain == name)]


def made_of(name: str) -> list[str]:
    """A block, then all that is cut from it, and the variants of each."""
    if name == "farmland":  # nothing else holds a crop
        return [name, *(each for each in KINDS if any(fnmatchcase(each, crop) for crop in CROPS))]
    cuts = [cut for cut, source in _sources().items() if source == name]
    return list(dict.fromkeys(variant for each in (name, *cuts) for variant in variants_of(each)))


def with_words(words: str) -> list[str]:
    """The blocks that have some whole words in their name. `oak` does not take in dark oak."""
    if words in DYES:
        return [name for name in KINDS if name.startswith(words) and f"black{name.removeprefix(words)}" in KINDS]
    other = _LOOKALIKE_NAMES.get(words)
    return [name for name in KINDS if f"_{words}_" in f"_{name}_" and not (other and other in name)]
