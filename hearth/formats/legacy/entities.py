"""Upgrading entities from before 1.13 in place, apart from the items and other entities in them."""

import re
from contextlib import suppress
from uuid import UUID

from nbtlib import Byte, Compound, Float, Int, List, Long, String

from hearth.blocks.registry import NAMESPACE
from hearth.formats.encoding.lenient_nbt import children, number, take_number, text
from hearth.formats.legacy.block_entities import upgrade_spawner
from hearth.formats.legacy.states import flattened_entry, state_in_tag
from hearth.formats.legacy.table import table
from hearth.formats.legacy.texts import name_as_json

#: The ids from before 1.11 that did not simply become lower case, as ArmorStand did armor_stand.
_IDS_OF_1_11 = {
    "EntityHorse": "horse",
    "FallingSand": "falling_block",
    "FireworksRocketEntity": "fireworks_rocket",
    "LavaSlime": "magma_cube",
    "MinecartChest": "chest_minecart",
    "MinecartCommandBlock": "commandblock_minecart",
    "MinecartFurnace": "furnace_minecart",
    "MinecartHopper": "hopper_minecart",
    "MinecartRideable": "minecart",
    "MinecartSpawner": "spawner_minecart",
    "MinecartTNT": "tnt_minecart",
    "MushroomCow": "mooshroom",
    "Ozelot": "ocelot",
    "PigZombie": "zombie_pigman",
    "PrimedTnt": "tnt",
    "SnowMan": "snowman",
    "ThrownEgg": "egg",
    "ThrownEnderpearl": "ender_pearl",
    "ThrownExpBottle": "xp_bottle",
    "ThrownPotion": "potion",
    "TippedArrow": "arrow",
    "WitherBoss": "wither",
    "XPOrb": "xp_orb",
}
_IDS_OF_1_13 = {
    "commandblock_minecart": "command_block_minecart",
    "ender_crystal": "end_crystal",
    "evocation_fangs": "evoker_fangs",
    "evocation_illager": "evoker",
    "eye_of_ender_signal": "eye_of_ender",
    "fireworks_rocket": "firework_rocket",
    "illusion_illager": "illusioner",
    "snowman": "snow_golem",
    "villager_golem": "iron_golem",
    "vindication_illager": "vindicator",
    "xp_bottle": "experience_bottle",
    "xp_orb": "experience_orb",
}
_IDS_OF_1_16 = {"zombie_pigman": "zombified_piglin"}
#: Entities that were once several in one: the tag that told them apart, and the ids by its value.
_SPLITS = {
    "guardian": ("Elder", ("guardian", "elder_guardian")),
    "horse": ("Type", ("horse", "donkey", "mule", "zombie_horse", "skeleton_horse")),
    "minecart": ("Type", ("minecart", "chest_minecart", "furnace_minecart")),
    "skeleton": ("SkeletonType", ("skeleton", "wither_skeleton", "stray")),
    "zombie": ("ZombieType", ("zombie", *["zombie_villager"] * 5, "husk")),
}
#: The tags that gave a block's id and data, and the one that now gives its state.
_BLOCK_TAGS = (
    ("Block", "Data", "BlockState"),
    ("TileID", "Data", "BlockState"),
    ("Tile", "Data", "BlockState"),
    ("carried", "carriedData", "carriedBlockState"),
    ("DisplayTile", "DisplayData", "DisplayState"),
    ("inTile", "inData", "inBlockState"),
)
#: By the old facing (south, west, north, east): the step in x and z, and the facing of an item frame since 1.13.
_STEPS = ((0, 1), (-1, 0), (0, -1), (1, 0))
_FRAME_FACINGS = (3, 4, 2, 5)
# A shulker's colours. Before 1.13 an undyed one was stored as purple.
_PURPLE = 10
_UNDYED = 16


def entity_kind(written_id: str) -> str | None:
    """Return the id that 1.13 has for an entity, or None if it is not one of the game's own."""
    name = _IDS_OF_1_11.get(written_id) or _snake_case(written_id)
    return _IDS_OF_1_13.get(name, name) if name in table().entity_names.values() else None


def modern_entity_name(written_id: str) -> str:
    """What 1.21.1 calls an entity of any earlier version. An unknown id is only put in snake case."""
    name = _snake_case(written_id)
    for renames in (_SNAKE_CASE_IDS_OF_1_11, _IDS_OF_1_13, _IDS_OF_1_16):
        name = renames.get(name, name)
    return name


def upgrade_entity(kind: str, tag: Compound) -> None:
    tag["id"] = String(NAMESPACE + _split(kind, tag))
    name_as_json(tag, "CustomName")
    _upgrade_equipment(tag)
    _upgrade_blocks(tag)
    _upgrade_uuid(tag)
    health = tag.pop("HealF", None)
    if isinstance(health, int | float):
        tag["Health"] = Float(health)
    if kind in ("painting", "item_frame"):
        _upgrade_hanging(kind, tag)
    elif kind == "spawner_minecart":
        upgrade_spawner(tag)
    elif kind == "shulker" and number(tag, "Color", _PURPLE) == _PURPLE:
        tag["Color"] = Byte(_UNDYED)
    elif kind == "horse" and take_number(tag, "Saddle") and "SaddleItem" not in tag:
        tag["SaddleItem"] = Compound(id=String(f"{NAMESPACE}saddle"), Count=Byte(1))


def with_vehicle_outermost(tag: Compound) -> Compound:
    """Nest a rider inside what it rides, and return the outermost. Before 1.9 they were nested the other way."""
    while vehicles := children(tag, "Riding"):
        rider = tag
        tag = vehicles[0]
        del rider["Riding"]
        tag["Passengers"] = List[Compound]([rider, *children(tag, "Passengers")])
        if "Pos" in rider:  # an editor moved only the rider
            tag["Pos"] = rider["Pos"]
    return tag


def _split(kind: str, tag: Compound) -> str:
    """Return the id for an entity that shared one with others, such as a donkey, which was a type of horse."""
    if kind == "zombie" and take_number(tag, "IsVillager") and "ZombieType" not in tag:
        tag["ZombieType"] = Int(number(tag, "VillagerProfession") % 5 + 1)
    if kind not in _SPLITS:
        return kind
    key, kinds = _SPLITS[kind]
    value = take_number(tag, key)
    kind = kinds[value] if 0 <= value < len(kinds) else kind
    if kind == "zombie_villager":
        tag["Profession"] = Int(value - 1)
    return kind


def _upgrade_equipment(tag: Compound) -> None:
    """Split the one list that held the hand and the armour before 1.9 into two."""
    for old, new, item_type in (("Equipment", "Items", Compound), ("DropChances", "DropChances", Float)):
        listed = tag.get(old)
        if f"Hand{new}" not in tag and f"Armor{new}" not in tag and isinstance(listed, List[item_type]):
            slots = [*tag.pop(old), *(item_type() for _ in range(5))]
            tag[f"Hand{new}"] = List[item_type]([slots[0], item_type()])
            tag[f"Armor{new}"] = List[item_type](slots[1:5])


def _upgrade_blocks(tag: Compound) -> None:
    """Replace a block's id and data by its state. If both forms are there both stay, as programs read either."""
    for block_key, data_key, state_key in [keys for keys in _BLOCK_TAGS if keys[2] not in tag]:
        if block_key in tag and (state := state_in_tag(tag, block_key, data_key)):
            tag.setdefault(state_key, flattened_entry(state))
            del tag[block_key]
            tag.pop(data_key, None)


def _upgrade_uuid(tag: Compound) -> None:
    if written := text(tag, "UUID"):
        del tag["UUID"]
        with suppress(ValueError):  # the game gives it a new one
            most, least = divmod(UUID(written).int, 1 << 64)
            tag.update(UUIDMost=Long.from_unsigned(most), UUIDLeast=Long.from_unsigned(least))


def _upgrade_hanging(kind: str, tag: Compound) -> None:
    if "Facing" in tag:
        facing = number(tag, "Facing") % 4
    else:
        # Before 1.8 it named the block that it hung on, and an item had four turns. The oldest tag began at north.
        facing = (number(tag, "Direction") if "Direction" in tag else 2 - number(tag, "Dir")) % 4
        for key, step in zip(("TileX", "TileZ"), _STEPS[facing], strict=True):
            if key in tag:
                tag[key] = Int.from_unsigned((number(tag, key) + step) % (1 << 32))
        if "ItemRotation" in tag:
            tag["ItemRotation"] = Byte(number(tag, "ItemRotation") % 4 * 2)
    tag.pop("Direction", None)
    tag.pop("Dir", None)
    tag["Facing"] = Byte(_FRAME_FACINGS[facing] if kind == "item_frame" else facing)
    if motive := text(tag, "Motive"):
        tag["Motive"] = String(motive if ":" in motive else NAMESPACE + _snake_case(motive))


def _snake_case(name: str) -> str:
    return re.sub("(?<=[a-z])(?=[A-Z])", "_", name).lower()


_SNAKE_CASE_IDS_OF_1_11 = {_snake_case(old): new for old, new in _IDS_OF_1_11.items()}
