"""Upgrading block entities from before 1.13 in place, apart from the items and entities in them."""

from nbtlib import Byte, Compound, Int, String

from hearth.blocks import State, block
from hearth.blocks.block_entity import DYES
from hearth.blocks.registry import KINDS
from hearth.formats.encoding.lenient_nbt import child, children, number, take_number, text
from hearth.formats.legacy.states import flattened_entry, state_in_tag
from hearth.formats.legacy.texts import json_text, name_as_json

#: The ids from before 1.11, and those that took their place.
_IDS = {
    "Airportal": "end_portal",
    "Banner": "banner",
    "Beacon": "beacon",
    "Cauldron": "brewing_stand",
    "Chest": "chest",
    "Comparator": "comparator",
    "Control": "command_block",
    "DLDetector": "daylight_detector",
    "Dropper": "dropper",
    "EnchantTable": "enchanting_table",
    "EndGateway": "end_gateway",
    "EnderChest": "ender_chest",
    "FlowerPot": "flower_pot",
    "Furnace": "furnace",
    "Hopper": "hopper",
    "MobSpawner": "mob_spawner",
    "Music": "noteblock",
    "Piston": "piston",
    "RecordPlayer": "jukebox",
    "Sign": "sign",
    "Skull": "skull",
    "Structure": "structure_block",
    "Trap": "dispenser",
}
_KINDS = {*_IDS.values(), "bed", "shulker_box", "trapped_chest"}
_SIGN_LINES = ("Text1", "Text2", "Text3", "Text4")
#: By the number of their type. A wall's block has `wall` before the last word.
_SKULLS = ("skeleton_skull", "wither_skeleton_skull", "zombie_head", "player_head", "creeper_head", "dragon_head")
_HIGHEST_NOTE = 24
_ROTATIONS = 16


def block_entity_kind(written_id: str) -> str | None:
    """Return the id that 1.12 has for a block entity, or None if it is not one of the game's own."""
    return _IDS.get(written_id) or (written_id if written_id in _KINDS else None)


def absorbed_kind(state: State) -> str | None:
    """Return the kind of block entity that a block had before 1.13 and has no longer, or None."""
    if _is_pot(state):
        return "flower_pot"
    return "noteblock" if state.name == "note_block" else None


def absorb(state: State, tag: Compound) -> State:
    """Move the colour, kind or note that a block entity held into the block's state, and return that state."""
    if state.name.endswith("_bed") and "color" in tag:
        return block(f"{DYES[take_number(tag, 'color') % len(DYES)]}_bed", **state.properties)
    if state.name.endswith("_banner") and "Base" in tag:
        colour = DYES[_dye_for_damage(take_number(tag, "Base"))]
        return block(f"{colour}_wall_banner" if "facing" in state else f"{colour}_banner", **state.properties)
    if state.name in ("skeleton_skull", "skeleton_wall_skull"):
        return _skull(state, tag)
    if state.name == "note_block" and "note" in tag:
        return state.but(note=min(max(number(tag, "note"), 0), _HIGHEST_NOTE), powered=bool(number(tag, "powered")))
    if _is_pot(state) and "Item" in tag:
        plant = state_in_tag(tag, "Item", "Data")
        return block(f"potted_{plant.name}" if plant and f"potted_{plant.name}" in KINDS else "flower_pot")
    return state


def upgrade_block_entity(kind: str, tag: Compound) -> None:
    name_as_json(tag, "CustomName")
    if kind == "sign":
        tag.update({line: json_text(text(tag, line)) for line in _SIGN_LINES})
    elif kind == "banner":
        for part, key in ((tag, "Base"), *((pattern, "Color") for pattern in children(tag, "Patterns"))):
            if key in part:
                part[key] = Int(_dye_for_damage(number(part, key)))
    elif kind == "jukebox":
        record = take_number(tag, "Record")
        if record > 0 and "RecordItem" not in tag:
            tag["RecordItem"] = Compound(id=Int(record), Count=Byte(1))
    elif kind == "mob_spawner":
        upgrade_spawner(tag)
    elif kind == "piston" and "blockId" in tag and (moved := state_in_tag(tag, "blockId", "blockData")):
        tag["blockState"] = flattened_entry(moved)
        del tag["blockId"]
        tag.pop("blockData", None)


def upgrade_spawner(tag: Compound) -> None:
    """Move entity ids into their entities' data. Before 1.9 a spawner kept them beside it."""
    if "EntityId" in tag:
        tag["SpawnData"] = Compound({**child(tag, "SpawnData"), "id": String(text(tag, "EntityId") or "Pig")})
        del tag["EntityId"]
    for choice in children(tag, "SpawnPotentials"):
        if "Type" in choice:
            choice["Entity"] = Compound({**child(choice, "Properties"), "id": choice.pop("Type")})
            choice.pop("Properties", None)


def _skull(state: State, tag: Compound) -> State:
    kind = take_number(tag, "SkullType")
    rotation = take_number(tag, "Rot")
    name = _SKULLS[kind if 0 <= kind < len(_SKULLS) else 0]
    if "facing" not in state:
        return block(name, rotation=rotation % _ROTATIONS)
    creature, _, part = name.rpartition("_")
    return block(f"{creature}_wall_{part}", facing=state["facing"])


def _is_pot(state: State) -> bool:
    return state.name == "flower_pot" or state.name.startswith("potted_")


def _dye_for_damage(damage: int) -> int:
    """Banners counted their colours as the dye item did, from black to white."""
    return len(DYES) - 1 - damage % len(DYES)
