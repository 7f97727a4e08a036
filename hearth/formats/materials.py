"""The items that a player gathers to build a schematic by hand."""

from collections import Counter
from collections.abc import Mapping
from dataclasses import dataclass

from nbtlib import Compound

from hearth.blocks.registry import KINDS, NAMESPACE, STACK_SIZES
from hearth.blocks.upgrades import modern_name
from hearth.formats.palette import entry_parts
from hearth.formats.verbatim import Verbatim

_USUAL_STACK = 64
#: Blocks that are nothing, or that appear when another is placed or lit.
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
_AMOUNTS = ("candles", "pickles", "eggs", "layers", "flower_amount")
_ONE_TO_A_FACE = ("vine", "glow_lichen", "sculk_vein")
_FACES = ("north", "east", "south", "west", "up", "down")
_PLACED_ENTITIES = ("armor_stand", "end_crystal", "glow_item_frame", "item_frame", "painting")


@dataclass(frozen=True)
class Material:
    """`count` of an item, which is `stacks` full stacks and `rest` more."""

    item: str
    count: int
    stack_size: int
    stacks: int
    rest: int


def materials_of(content: Verbatim) -> list[Material]:
    """The most needed first. A block that 1.21.1 lacks is listed under its own name."""
    needed: Counter[str] = Counter()
    for entry, cells in zip(content.modern_palette(), content.counts().tolist(), strict=True):
        for item in items_for(*entry_parts(entry)):
            needed[item] += cells
    needed.update(filter(None, map(_item_for_entity, content.entities)))
    materials = []
    for item, count in sorted((+needed).items(), key=lambda pair: (-pair[1], pair[0])):
        stack_size = STACK_SIZES.get(item, _USUAL_STACK)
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
    if name.startswith("potted_"):
        return ("flower_pot", *items_for(name.removeprefix("potted_"), {}))
    if name.endswith("candle_cake"):
        return ("cake", name.removesuffix("_cake"))
    if name == "end_portal_frame" and properties.get("eye") == "true":
        return (name, "ender_eye")
    standing = name.replace("wall_", "") if name in KINDS else name
    return (standing,) * _amount(name, properties)


def _amount(name: str, properties: Mapping[str, str]) -> int:
    if name in _ONE_TO_A_FACE:
        return max(1, sum(properties.get(face) == "true" for face in _FACES))
    if properties.get("type") == "double":
        return 2
    return next((int(value) for key in _AMOUNTS if (value := properties.get(key, "")) in tuple("12345678")), 1)


def _item_for_entity(entity: Compound) -> str | None:
    kind: str = entity["id"].removeprefix(NAMESPACE)
    if kind in ("boat", "chest_boat"):
        wood = str(entity["Type"].unpack()) if "Type" in entity else "oak"
        return f"{wood}_{kind.replace('boat', 'raft') if wood == 'bamboo' else kind}"
    return kind if kind in _PLACED_ENTITIES or kind.endswith(("minecart", "_boat", "_raft")) else None
