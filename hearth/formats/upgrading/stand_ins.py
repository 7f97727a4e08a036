"""Blocks of 1.21.1 to stand in for those of later versions and of mods, judged by their names and properties."""

import re
from collections.abc import Mapping

from hearth.blocks import AIR, State, block
from hearth.blocks.later_blocks import is_later_ornament, likeness_of
from hearth.blocks.registry import KINDS
from hearth.blocks.upgrades import modern_name

#: Building mods mark with these the cells that are to keep the land's block, or to hold any firm one.
_PLACEHOLDER = re.compile("substitution|placeholder|(^|_)(void|air|marker)($|_)")
_STONY = re.compile("stone|brick|slate|marble|lime|granite|andesite|diorite|basalt|concrete|rock|tile|quartz")
#: By the end of a name, or else by a word in it. The first match counts.
_STAND_INS = {
    "wall_hanging_sign": "oak_wall_hanging_sign",
    "hanging_sign": "oak_hanging_sign",
    "wall_sign": "oak_wall_sign",
    "wall_torch": "wall_torch",
    "pressure_plate": "oak_pressure_plate",
    "gate": "oak_fence_gate",
    **{part: f"oak_{part}" for part in ("stairs", "slab", "trapdoor", "door", "fence", "sign", "button")},
    **{part: f"oak_{part}" for part in ("planks", "log", "wood", "leaves")},
    "wall": "cobblestone_wall",
    "pane": "glass_pane",
    "bars": "iron_bars",
    "carpet": "white_carpet",
    "wool": "white_wool",
    "bed": "white_bed",
    "lamp": "lantern",
    "window": "glass",
    "thatch": "hay_block",
    "cabinet": "barrel",
    "crate": "barrel",
    **{name: name for name in ("glass", "lantern", "torch", "ladder", "bookshelf", "chest", "barrel", "farmland")},
}
#: The properties that give a block's kind away, whatever its name.
_SHAPES = {
    "stairs": {"facing", "half", "shape"},
    "door": {"facing", "half", "hinge"},
    "trapdoor": {"facing", "half", "open"},
    "gate": {"facing", "in_wall"},
    "fence": {"north", "east", "south", "west", "waterlogged"},
}
_OF_STONE = {"oak_stairs": "stone_brick_stairs", "oak_slab": "stone_brick_slab"}
_STONE = "stone_bricks"
#: The properties that a block of a wall may have. One with any other is taken for furniture, a plant or a machine.
_PLAIN_PROPERTIES = {"axis", "variant", "data"}
#: A block of unknown kind is taken for a building material if the file has at least so many.
_LEAST_OF_A_MATERIAL = 12


def stand_in(name: str, properties: Mapping[str, str], count: int) -> State:
    """The nearest state to a block that 1.21.1 lacks, of which the file has `count`. It is air if none is near."""
    like = _likeness(name, properties, count)
    if like is None:
        return AIR
    layout = KINDS[like].properties
    return block(like, **{key: value for key, value in properties.items() if key in layout and value in layout[key][0]})


def _likeness(name: str, properties: Mapping[str, str], count: int) -> str | None:
    if is_later_ornament(name):
        return None
    if later := likeness_of(name):
        return later
    bare = modern_name(name.rpartition(":")[2])
    if bare in KINDS:
        return bare
    if _PLACEHOLDER.search(bare):
        return "dirt" if "solid" in bare else "structure_void"
    is_stony = bool(_STONY.search(bare))
    words = f"_{bare}_"
    matching = [part for part in _STAND_INS if words.endswith(f"_{part}_")]
    matching += [part for part in _STAND_INS if f"_{part}_" in words and part != "wall"]
    matching += [part for part, shape in _SHAPES.items() if shape <= properties.keys()]
    if matching:
        like = _STAND_INS[matching[0]]
        return _OF_STONE.get(like, like) if is_stony else like
    if properties.keys() <= _PLAIN_PROPERTIES and (is_stony or count >= _LEAST_OF_A_MATERIAL):
        return _STONE
    return None
