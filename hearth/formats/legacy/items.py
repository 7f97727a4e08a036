"""Upgrading item stacks from before 1.13 in place, apart from the block entities and entities in them."""

from nbtlib import Compound, Int, List, String

from hearth.blocks.registry import NAMESPACE
from hearth.formats.encoding.lenient_nbt import child, children, id_of, number, take_number
from hearth.formats.legacy.entities import entity_kind
from hearth.formats.legacy.table import table
from hearth.formats.legacy.texts import json_text, name_as_json

#: Names that were changed before 1.12.
_EARLIER_NAMES = {"cooked_fished": "cooked_fish", "totem": "totem_of_undying"}
#: By the lowest four bits of a potion's damage value.
_POTIONS = {
    1: "regeneration",
    2: "swiftness",
    3: "fire_resistance",
    4: "poison",
    5: "healing",
    6: "night_vision",
    8: "weakness",
    9: "strength",
    10: "slowness",
    11: "leaping",
    12: "harming",
    13: "water_breathing",
    14: "invisibility",
}
_POTIONS_WITHOUT_EFFECT = {0: "water", 16: "awkward", 32: "thick", 64: "mundane", 80: "awkward", 96: "thick"}
_INSTANT_POTIONS = ("healing", "harming")
_POTIONS_WITH_TWO_LEVELS = (*_INSTANT_POTIONS, "regeneration", "swiftness", "poison", "strength", "leaping")
_EFFECT_BITS = 15
_NAME_BITS = 127
_STRONG_BIT = 32
_LONG_BIT = 64
_SPLASH_BIT = 16384


def upgrade_item(stack: Compound) -> bool:
    """Upgrade a stack, and return True. If 1.12 had no such item, leave it as it is and return False."""
    old_name = id_of(stack) or table().item_names.get(number(stack, "id"), "")
    old_name = _EARLIER_NAMES.get(old_name, old_name)
    names = table().items.get(old_name)
    if not names:
        return False
    damage = take_number(stack, "Damage")
    tag = child(stack, "tag")
    if old_name == "banner":
        damage = take_number(child(tag, "BlockEntityTag"), "Base", damage)
    name = names.get(damage, names[min(names)])
    if old_name in table().wearing_items and damage > 0:
        tag["Damage"] = Int(damage % (1 << 16))
    elif old_name == "filled_map":
        tag.setdefault("map", Int(damage % (1 << 16)))
    elif old_name == "potion":
        tag.setdefault("Potion", String(NAMESPACE + _potion(damage)))
        name = "splash_potion" if damage & _SPLASH_BIT else name
    elif old_name == "spawn_egg":
        kind = entity_kind(id_of(child(tag, "EntityTag")) or table().entity_names.get(damage, ""))
        name = f"{kind}_spawn_egg" if kind else name
    elif old_name == "written_book" and isinstance(pages := tag.get("pages"), List[String]):
        tag["pages"] = List[String](json_text(page.unpack()) for page in pages)
    name_as_json(child(tag, "display"), "Name")
    _name_enchantments(tag)
    stack["id"] = String(NAMESPACE + name)
    if tag:
        stack["tag"] = tag
    return True


def _potion(damage: int) -> str:
    effect = _POTIONS.get(damage & _EFFECT_BITS)
    if effect is None:
        return _POTIONS_WITHOUT_EFFECT.get(damage & _NAME_BITS, "water")
    strong = damage & _STRONG_BIT and effect in _POTIONS_WITH_TWO_LEVELS
    long = damage & _LONG_BIT and effect not in _INSTANT_POTIONS
    if bool(strong) == bool(long):  # no potion is both
        return effect
    return f"strong_{effect}" if strong else f"long_{effect}"


def _name_enchantments(tag: Compound) -> None:
    if "ench" in tag and "Enchantments" not in tag:
        tag["Enchantments"] = tag.pop("ench")
    for enchantment in children(tag, "Enchantments", "StoredEnchantments"):
        if name := table().enchantments.get(number(enchantment, "id", -1)):
            enchantment["id"] = String(NAMESPACE + name)
