"""Counting the items that a player needs to build a schematic by hand.

A door, bed or tall plant is one item. A double slab is two, and candles, pickles, eggs, petals, snow layers and the
faces of a vine are one each. A wall torch or sign is the ordinary item, a crop is what is planted, and farmland is
dirt. A potted plant or filled cauldron is both its parts, and a source of water or lava is a bucket. Frames, paintings,
armour stands and vehicles count; mobs, the contents of containers and the water in waterlogged blocks do not.
"""

import re
from collections import Counter
from collections.abc import Iterable, Iterator, Mapping
from dataclasses import dataclass

from nbtlib import Compound

from hearth.blocks.block_entity import DYES
from hearth.blocks.registry import STACK_SIZES
from hearth.blocks.upgrades import modern_name
from hearth.formats.encoding.lenient_nbt import children, id_of, text
from hearth.formats.palette import entry_parts
from hearth.formats.raw_schematic import RawSchematic

_USUAL_STACK = 64
#: The items of 26.3 whose stacks are not like those of older ones.
_LATER_STACKS = dict.fromkeys(("straw_bed", *(f"{dye}_cushion" for dye in DYES)), 16)
#: For other items of later versions and of mods, by how their names end.
_STACKS_BY_ENDING = {
    **dict.fromkeys(("_sign", "_banner"), 16),
    **dict.fromkeys(("_bed", "_boat", "_raft", "minecart", "shulker_box"), 1),
}
#: Blocks that need no item: air, and what appears when another block is placed or lit.
_FREE = (
    *("air", "cave_air", "void_air", "structure_void", "piston_head", "moving_piston", "fire", "soul_fire"),
    *("nether_portal", "end_portal", "end_gateway", "frosted_ice"),
)
_PLACED_WITH = {
    "attached_melon_stem": ("melon_seeds",),
    "attached_pumpkin_stem": ("pumpkin_seeds",),
    "azalea_bush": ("azalea",),
    "bamboo_sapling": ("bamboo",),
    "beetroots": ("beetroot_seeds",),
    "big_dripleaf_stem": ("big_dripleaf",),
    "bubble_column": ("water_bucket",),
    "carrots": ("carrot",),
    "cave_vines": ("glow_berries",),
    "cave_vines_plant": ("glow_berries",),
    "cocoa": ("cocoa_beans",),
    "dirt_path": ("dirt",),
    "farmland": ("dirt",),
    "flowering_azalea_bush": ("flowering_azalea",),
    "kelp_plant": ("kelp",),
    "lava_cauldron": ("cauldron", "lava_bucket"),
    "melon_stem": ("melon_seeds",),
    "pitcher_crop": ("pitcher_pod",),
    "potatoes": ("potato",),
    "powder_snow": ("powder_snow_bucket",),
    "powder_snow_cauldron": ("cauldron", "powder_snow_bucket"),
    "pumpkin_stem": ("pumpkin_seeds",),
    "redstone_wire": ("redstone",),
    "sweet_berry_bush": ("sweet_berries",),
    "tall_seagrass": ("seagrass",),
    "torchflower_crop": ("torchflower_seeds",),
    "tripwire": ("string",),
    "twisting_vines_plant": ("twisting_vines",),
    "water_cauldron": ("cauldron", "water_bucket"),
    "weeping_vines_plant": ("weeping_vines",),
    "wheat": ("wheat_seeds",),
}
#: The properties that count the items in a cell. A mod may use one for something else, so a word of the name must fit.
_AMOUNTS = {
    "candles": ("candle",),
    "eggs": ("egg",),
    "flower_amount": ("petals", "flowers"),
    "layers": ("snow", "layer", "pile"),
    "pickles": ("pickle",),
    "segment_amount": ("litter",),
}
_ONE_TO_A_FACE = ("vine", "glow_lichen", "sculk_vein", "resin_clump")
#: The part of a name by which a block on a wall differs from its item.
_ON_A_WALL = re.compile(r"(?<![a-z])wall_(?=(torch|sign|hanging_sign|banner|head|skull|fan)$)")
_FACES = ("north", "east", "south", "west", "up", "down")
_PLACED_ENTITIES = ("armor_stand", "end_crystal", "glow_item_frame", "item_frame", "painting")
_VEHICLES = ("minecart", "_boat", "_raft")


@dataclass(frozen=True)
class Material:
    """`count` of an item, which is `stacks` full stacks and `rest` more."""

    item: str
    count: int
    stack_size: int
    stacks: int
    rest: int


def materials_of(content: RawSchematic) -> list[Material]:
    """List the items, the most needed first. Blocks of later versions and mods are assumed to work like 1.21.1's."""
    needed: Counter[str] = Counter()
    for entry, cells in zip(content.modern_palette(), content.counts().tolist(), strict=True):
        for item in items_for(*entry_parts(entry)):
            needed[item] += cells
    needed.update(filter(None, map(_item_for_entity, _with_passengers(content.entities))))
    materials = []
    for item, count in sorted((+needed).items(), key=lambda pair: (-pair[1], pair[0])):
        stack_size = _stack_size(item)
        materials.append(Material(item, count, stack_size, *divmod(count, stack_size)))
    return materials


def items_for(name: str, properties: Mapping[str, str]) -> tuple[str, ...]:
    """One name for each item that placing a block uses up."""
    name = modern_name(name)
    if name in _FREE or properties.get("half") == "upper" or properties.get("part") == "head":
        return ()
    if name in ("water", "lava"):
        return (f"{name}_bucket",) if properties.get("level", "0") == "0" else ()
    if name in _PLACED_WITH:
        return _PLACED_WITH[name]
    if name == "pale_moss_carpet" and properties.get("bottom") == "false":  # it grows up from the carpet below
        return ()
    namespace, colon, own_name = name.rpartition(":")
    if own_name.startswith("potted_"):
        plant = namespace + colon + own_name.removeprefix("potted_")
        return ("flower_pot", *_PLACED_WITH.get(plant, (plant,)))
    if name.endswith("candle_cake") and not namespace:
        return ("cake", name.removesuffix("_cake"))
    if name == "end_portal_frame" and properties.get("eye") == "true":
        return (name, "ender_eye")
    return (_ON_A_WALL.sub("", name),) * _amount(own_name, properties)


def _amount(name: str, properties: Mapping[str, str]) -> int:
    """Return how many of its item a block takes, such as two for a double slab."""
    if name in _ONE_TO_A_FACE:
        return max(1, sum(properties.get(face) == "true" for face in _FACES))
    if "slab" in name and properties.get("type") == "double":
        return 2
    for key, words in _AMOUNTS.items():
        if properties.get(key) in tuple("12345678") and any(word in name for word in words):
            return int(properties[key])
    return 1


def _stack_size(item: str) -> int:
    by_ending = (size for ending, size in _STACKS_BY_ENDING.items() if item.endswith(ending))
    return STACK_SIZES.get(item) or _LATER_STACKS.get(item) or next(by_ending, _USUAL_STACK)


def _with_passengers(entities: Iterable[Compound]) -> Iterator[Compound]:
    for entity in entities:
        yield entity
        yield from _with_passengers(children(entity, "Passengers"))


def _item_for_entity(entity: Compound) -> str | None:
    kind = id_of(entity)
    if kind in ("boat", "chest_boat"):
        wood = text(entity, "Type") or "oak"
        return f"{wood}_{kind.replace('boat', 'raft') if wood == 'bamboo' else kind}"
    if kind == "cushion":
        return f"{text(entity, 'color') or 'white'}_cushion"
    is_placed = kind in _PLACED_ENTITIES or (kind.endswith(_VEHICLES) and kind != "spawner_minecart")
    return kind if is_placed else None
