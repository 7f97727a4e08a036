"""Item stacks as 1.21.1 stores them, with a `count` and `components`."""

from collections.abc import Callable
from typing import Any

from nbtlib import Base, Byte, Compound, Int, List, String

from hearth.blocks.block_entity import DYES
from hearth.blocks.registry import NAMESPACE, STACK_SIZES
from hearth.blocks.upgrades import modern_name, upgraded
from hearth.formats.encoding.lenient_nbt import child, children, id_of, number, text
from hearth.formats.upgrading.ornaments import banner_patterns, head_profile
from hearth.formats.upgrading.rebuilding import Rebuilding, numbers
from hearth.formats.upgrading.texts import text_of, texts_of

#: Items that were renamed and are not blocks.
_NEW_NAMES = {
    "cactus_green": "green_dye",
    "dandelion_yellow": "yellow_dye",
    "rose_red": "red_dye",
    "scute": "turtle_scute",
    "zombie_pigman_spawn_egg": "zombified_piglin_spawn_egg",
}
#: A map's picture is stored in its world. In another world its number would show some other map.
_TIED_TO_A_WORLD = ("filled_map",)
_HIGHEST_ENCHANTMENT = 5  # level
_ENCHANTMENT_NAMES = {"sweeping": "sweeping_edge"}
_LATER_ENCHANTMENTS = ("lunge",)
_LATER_TRIM_MATERIALS = ("resin",)
_SLOTS_IN_A_BOX = 27
#: Where the `tag` of an item from before 1.20.5 kept each component.
_OLD_PLACES = {
    "damage": ("Damage",),
    "repair_cost": ("RepairCost",),
    "enchantments": ("Enchantments",),
    "stored_enchantments": ("StoredEnchantments",),
    "potion_contents": ("Potion",),
    "profile": ("SkullOwner",),
    "trim": ("Trim",),
    "instrument": ("instrument",),
    "fireworks": ("Fireworks",),
    "custom_name": ("display", "Name"),
    "lore": ("display", "Lore"),
    "dyed_color": ("display", "color"),
    "banner_patterns": ("BlockEntityTag", "Patterns"),
    "base_color": ("BlockEntityTag", "Base"),
    "container": ("BlockEntityTag", "Items"),
}
_OLD_BOOK_KEYS = ("pages", "title", "author", "generation", "resolved")


def stack_of(stack: Compound, work: Rebuilding) -> Compound:
    """The stack, without its slot. It is empty if the item is left out."""
    written = id_of(stack)
    count = number(stack, "count", number(stack, "Count", 1))
    if written in ("", "air") or count < 1:
        return Compound()
    name = _NEW_NAMES.get(written) or upgraded(written, {}, work.data_version)[0]
    if name not in STACK_SIZES:
        name = modern_name(name)
    if name not in STACK_SIZES or name in _TIED_TO_A_WORLD or name.removesuffix("_spawn_egg") in work.refused:
        work.leave_out(f"the item {written!r}")
        return Compound()
    rebuilt = Compound(id=String(NAMESPACE + name), count=Int(min(count, STACK_SIZES[name])))
    given = {key.removeprefix(NAMESPACE): value for key, value in child(stack, "components").items()}
    components = Compound()
    for key, value in (_old_components(name, child(stack, "tag"), work) | given).items():
        component = _COMPONENTS[key](value, work) if key in _COMPONENTS else None
        if component is None:
            work.leave_out(f"{key} of an item")
        elif component:
            components[NAMESPACE + key] = component
    if components:
        rebuilt["components"] = components
    return rebuilt


def stacks_in_slots(stacks: list[Compound], work: Rebuilding) -> List:
    """The `Items` of a container."""
    rebuilt = [(numbers(stack, {"Slot": Byte}), stack_of(stack, work)) for stack in stacks]
    return List[Compound](Compound(slot | stack) for slot, stack in rebuilt if stack)


def _old_components(name: str, tag: Compound, work: Rebuilding) -> dict[str, Base]:
    """The values in an old `tag`, under the names of the components that took their place."""
    components = {}
    for component, (*outer, key) in _OLD_PLACES.items():
        holder = child(tag, outer[0]) if outer else tag
        if key in holder:
            components[component] = holder[key]
    if name in ("written_book", "writable_book") and "pages" in tag:
        components[f"{name}_content"] = tag
    known = {*_OLD_BOOK_KEYS, *(key for place in _OLD_PLACES.values() for key in place), "id", "x", "y", "z"}
    for holder in (tag, child(tag, "display"), child(tag, "BlockEntityTag")):
        work.leave_out_rest(holder, known, "an item")
    return components


# Each of these takes a component in any of its forms. It gives None to leave it out, and nothing for a default.


def _amount(value: Any, work: Rebuilding) -> Base | None:
    return Int(max(0, number(Compound(value=value), "value")))


def _compounds(value: Any) -> list[Compound]:
    return children(Compound(value=value), "value")


def _vanilla_id(value: Any) -> String | None:
    name = value.unpack().removeprefix(NAMESPACE) if isinstance(value, String) else ""
    return String(NAMESPACE + name) if name.isidentifier() else None


def _enchantments(value: Any, work: Rebuilding) -> Base | None:
    if isinstance(value, Compound):
        holder = child(value, "levels") if "levels" in value else value
        given = {name.removeprefix(NAMESPACE): number(holder, name) for name in holder}
    else:
        given = {id_of(each): number(each, "lvl") for each in _compounds(value)}
    levels = Compound()
    for name, level in given.items():
        if name.isidentifier() and name not in _LATER_ENCHANTMENTS and 0 < level <= _HIGHEST_ENCHANTMENT:
            levels[NAMESPACE + _ENCHANTMENT_NAMES.get(name, name)] = Int(level)
        else:
            work.leave_out(f"the enchantment {name!r} at level {level}")
    return Compound(levels=levels) if levels else Compound()


def _potion(value: Any, work: Rebuilding) -> Base | None:
    if isinstance(value, Compound):
        work.leave_out_rest(value, ("potion",), "a potion")
        value = value.get("potion")
    potion = _vanilla_id(value)
    return Compound(potion=potion) if potion and potion != f"{NAMESPACE}empty" else None


def _dyed_colour(value: Any, work: Rebuilding) -> Base | None:
    return numbers(value if isinstance(value, Compound) else Compound(rgb=value), {"rgb": Int}) or None


def _base_colour(value: Any, work: Rebuilding) -> Base | None:
    if isinstance(value, int):
        return String(DYES[value % len(DYES)])
    return value if isinstance(value, String) and value in DYES else None


def _trim(value: Any, work: Rebuilding) -> Base | None:
    trim = Compound({key: _vanilla_id(each.get(key)) for each in _compounds(value) for key in ("material", "pattern")})
    is_known = trim and all(trim.values()) and trim["material"].removeprefix(NAMESPACE) not in _LATER_TRIM_MATERIALS
    return trim if is_known else None


def _fireworks(value: Any, work: Rebuilding) -> Base | None:
    if not isinstance(value, Compound):
        return None
    work.leave_out_rest(value, ("flight_duration", "Flight"), "a firework")
    flight = number(value, "flight_duration", number(value, "Flight"))
    return Compound(flight_duration=Byte(flight)) if 0 <= flight <= 3 else None


def _container(value: Any, work: Rebuilding) -> Base | None:
    slots = List[Compound]()
    for each in _compounds(value):
        slot = number(each, "slot", number(each, "Slot"))
        if 0 <= slot < _SLOTS_IN_A_BOX and (stack := stack_of(child(each, "item") or each, work)):
            slots.append(Compound(slot=Int(slot), item=stack))
    return slots


def _raw(value: Any) -> Any:
    """A page or a title, which may be wrapped together with a filtered copy."""
    return value["raw"] if isinstance(value, Compound) and "raw" in value else value


def _pages(book: Any) -> list[Any]:
    pages = book.get("pages") if isinstance(book, Compound) else None
    return [_raw(page) for page in pages] if isinstance(pages, List) else []


def _unsigned_book(value: Any, work: Rebuilding) -> Base | None:
    return Compound(pages=List[Compound](Compound(raw=page) for page in _pages(value) if isinstance(page, String)))


def _signed_book(value: Any, work: Rebuilding) -> Base | None:
    if not isinstance(value, Compound):
        return None
    title = _raw(value.get("title"))
    return Compound(
        numbers(value, {"generation": Int, "resolved": Byte}),
        title=Compound(raw=title if isinstance(title, String) else String("")),
        author=String(text(value, "author")),
        pages=List[Compound](Compound(raw=text_of(page, work)) for page in _pages(value)),
    )


_COMPONENTS: dict[str, Callable[[Any, Rebuilding], Base | None]] = {
    "damage": _amount,
    "repair_cost": _amount,
    "custom_name": text_of,
    "item_name": text_of,
    "lore": lambda value, work: List[String](texts_of(value, work)),
    "enchantments": _enchantments,
    "stored_enchantments": _enchantments,
    "potion_contents": _potion,
    "dyed_color": _dyed_colour,
    "base_color": _base_colour,
    "banner_patterns": lambda value, work: banner_patterns(_compounds(value), work),
    "profile": lambda value, work: head_profile(value),
    "instrument": lambda value, work: _vanilla_id(value),
    "trim": _trim,
    "fireworks": _fireworks,
    "container": _container,
    "writable_book_content": _unsigned_book,
    "written_book_content": _signed_book,
}
