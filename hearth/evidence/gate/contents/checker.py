"""Judging blocks, items and entities with all their data, in the same way whether a command or a schematic has them."""

import re
from collections.abc import Mapping
from dataclasses import dataclass, replace
from fnmatch import fnmatchcase
from typing import Any

from hearth.blocks.hazards import DOUBTFUL_BLOCKS
from hearth.evidence.gate.contents import data_keys, names
from hearth.evidence.gate.contents.data_keys import Between, Holds, Keys, NoneOf, Rule
from hearth.evidence.gate.contents.hazards import HAZARDOUS_KEYS, hazard_named, hazards_in
from hearth.evidence.gate.contents.names import current_name, plain_name
from hearth.evidence.gate.contents.natural_values import (
    attribute_is_natural,
    effect_is_natural,
    enchantments_beyond_nature,
    is_empty,
    listed,
    numbers_between,
    whole,
)
from hearth.evidence.gate.contents.text_components import Shown, check_text
from hearth.evidence.gate.findings import ENTITIES, Findings

_UNKNOWN = "is not known to be harmless"
_LARGEST_STACK = 99
_MOST_FIREWORK_STARS = 7
_EXPERIENCE_FOR_A_DIAMOND = 100  # points
_PLAIN_LOOT = re.compile(r"(empty|chests/village.*|chests/spawn_bonus_chest|archaeology/.+|dispensers/.+|pots/.+)")
_WORTH_OF_TREASURE = 16  # diamonds, for any other of the game's chests


@dataclass(frozen=True)
class ContentsChecker:
    """Checks blocks, items and entities, recursing into their data, and records what it finds."""

    findings: Findings
    #: How many there are of whatever is being judged: all in a stack of boxes is there that many times.
    times: int = 1
    #: Whether items go straight to a player.
    given: bool = False
    #: Whether attributes are a monster's, which may be less than an iron golem's or a horse's.
    is_monster: bool = False

    def block(self, name: str, properties: Mapping[str, Any]) -> str:
        """Judge a kind of block, and return its current name. The caller must check what a fire stands on."""
        name = current_name(name)
        if not self._is_hazard(name):
            if why := DOUBTFUL_BLOCKS.get(name):
                self.findings.review_unless_accepted(f"block {name}", name, why)
            elif not names.is_block(name):
                self.findings.review_unless_accepted("block", name, f"is a block that {_UNKNOWN}")
        self._properties(properties)
        return name

    def placed(self, name: str) -> None:
        """Count blocks of a current name."""
        self.findings.effects.blocks[name] += self.times
        self._count_worth_of_block(name)
        if name in names.FIRE_BASES:
            self.findings.count("fires", self.times)

    def block_entity(self, data: Any) -> None:
        written = [data.get("id"), data.get("Id")] if isinstance(data, dict) else []
        for name in (current_name(each) for each in written if isinstance(each, str)):
            if not self._is_hazard(name) and ":" in name:
                self.findings.review_unless_accepted("block", name, f"is a block entity that {_UNKNOWN}")
        self._compound("a block's data", data, data_keys.BLOCK_ENTITY)

    def entity(self, data: Any) -> None:
        data = {"id": data} if isinstance(data, str) else data
        if not isinstance(data, dict) or not isinstance(data.get("id"), str):
            self._unknown("an entity without an id", data, _UNKNOWN)
            return
        name = current_name(data["id"])
        self.findings.effects.entities[name] += self.times
        self.findings.count(ENTITIES, self.times)
        self._kind_of_entity(name, data)

    def item(self, data: Any) -> None:
        data = {"id": data} if isinstance(data, str | int) else data
        if is_empty(data):
            return
        if not isinstance(data, dict) or not isinstance(data.get("id"), str | int):
            self._unknown("an item without an id", data, _UNKNOWN)
            return
        counts = [data[key] for key in ("count", "Count") if key in data]
        if not numbers_between(counts, 0, _LARGEST_STACK):
            self._unknown("count", counts, f"is not from 0 to {_LARGEST_STACK}")
        replace(self, times=self.times * max([1, *map(whole, counts)])).stack(data)

    def stack(self, data: dict[str, Any]) -> None:
        """Judge an item stack whose count is already included in `times`."""
        name = current_name(data["id"]) if isinstance(data["id"], str) else names.numbered_item(data["id"])
        if name not in ("air", ""):
            counts = self.findings.effects.gifts if self.given else self.findings.effects.stored
            counts[name] += self.times
            self.findings.count("gifts" if self.given else "stored_items", self.times)
            self.findings.count("valuables", names.WORTH.get(name, 0) * self.times)
            if name in names.COSTLY_NINTHS:
                self.findings.count("costly_blocks", self.times // 9)
            elif names.COSTLY_BLOCKS.fullmatch(name):
                self.findings.count("costly_blocks", self.times)
            self._kind_of_item(name, data)
        self._compound(name, data, data_keys.UNSIGNED_BOOK if name == "writable_book" else data_keys.ITEM)

    def check_size(self, data: object) -> None:
        """Object to too much data in one place, which disconnects every player who comes near."""
        size = len(str(data))
        most = self.findings.policy.bounds.data_size
        if size > most:
            why = f"it has {size:,} characters of data, and bounds.data_size is {most:,}"
            self.findings.review("bounds.data_size", why)

    def _is_hazard(self, name: str) -> bool:
        if hazard := hazard_named(name):
            self.findings.hazard(hazard, name)
        return bool(hazard)

    def _properties(self, properties: Any) -> None:
        if not isinstance(properties, Mapping):
            return
        if str(properties.get("can_summon", "false")) not in ("false", "0"):
            self.findings.review_unless_accepted("block sculk_shrieker", "sculk_shrieker", "summons wardens")
        if str(properties.get("charges", "0")) != "0":
            self.findings.review_unless_accepted(
                "block respawn_anchor", "respawn_anchor", "is charged, and explodes if it is used"
            )

    def _kind_of_item(self, name: str, data: dict[str, Any]) -> None:
        if self._is_hazard(name):
            return
        if name.endswith("_spawn_egg") and ":" not in name:
            self._kind_of_entity(current_name(name.removesuffix("_spawn_egg")), {})
        elif name == "spawn_egg":  # before 1.13, what hatches is in its data
            match data:
                case {"tag": {"EntityTag": {"id": str()}}}:
                    pass
                case _:
                    self.findings.review_unless_accepted("item", name, "does not name what hatches from it")
        elif name in DOUBTFUL_BLOCKS:
            self.block(name, {})
        elif not names.is_item(name):
            self.findings.review_unless_accepted("item", name, f"is an item that {_UNKNOWN}")

    def _kind_of_entity(self, name: str, data: dict[str, Any]) -> None:
        if name in names.COMMON_MONSTERS:
            self.findings.count("monsters", self.times)
            self.findings.count("mobs", self.times)
            if data.get("Invulnerable") and data.get("NoAI") != 1:
                self._unknown("Invulnerable", 1, "is set on a monster")
        elif name in names.PEACEFUL_MOBS:
            self.findings.count("mobs", self.times)
        elif not self._is_hazard(name) and not names.is_harmless_object(name):
            self.findings.review_unless_accepted("entity", name, f"is an entity that {_UNKNOWN}")
        if name in names.MISSILES:
            self.findings.count("missiles", self.times)
            if not data.get("inGround"):
                self.findings.review_unless_accepted("entity", name, "is in flight")
        if name == "experience_orb":
            points = whole(data.get("Value")) * max(1, whole(data.get("Count")))
            self.findings.count("valuables", self.times * points // _EXPERIENCE_FOR_A_DIAMOND)
        replace(self, is_monster=name in names.COMMON_MONSTERS)._compound(name, data, data_keys.ENTITY)

    def _compound(self, owner: str, data: Any, keys: Keys) -> None:
        if not isinstance(data, dict):
            self._unknown(owner, data, "is not a compound")
            return
        for written, value in data.items():
            key = plain_name(written) if keys is data_keys.COMPONENTS else written
            if key in HAZARDOUS_KEYS:
                self.findings.hazard(HAZARDOUS_KEYS[key], key)
                self._search(value)
            elif key in keys:
                self._value(key, value, keys[key])
            elif not _has_no_effect(key, value, keys):
                self._unknown(key, value, f"in {owner} {_UNKNOWN}")

    def _value(self, key: str, value: Any, rule: Rule) -> None:
        match rule:
            case Holds.ANYTHING:
                pass
            case Holds():
                self._holding(key, value, rule)
            case Shown():
                pages = list(value.values()) if key == "filtered_pages" and isinstance(value, dict) else value
                check_text(self.findings, pages, rule)
            case Between(low, high):
                if not numbers_between(value, low, high):
                    self._unknown(key, value, f"is {str(value)[:40]}, and not from {low:g} to {high:g}")
            case NoneOf(values):
                if not isinstance(value, int) or value in values:
                    self._unknown(key, value, f"is {str(value)[:40]}, which {_UNKNOWN}")
            case dict() if key == "potion_contents" and isinstance(value, str):
                pass  # the name of one of the game's potions
            case dict():
                for each in listed(value):
                    self._compound(key, each, rule)

    def _holding(self, key: str, value: Any, holds: Holds) -> None:
        if holds is Holds.ENCHANTMENTS:
            for enchantment in enchantments_beyond_nature(value):
                self._unknown(key, None, f"has {enchantment}, which the game never gives")
        elif holds is Holds.FIREWORK_STARS:
            if len(listed(value)) > _MOST_FIREWORK_STARS:
                self._unknown(key, None, f"has more than the {_MOST_FIREWORK_STARS} stars that can be crafted")
        elif isinstance(value, dict) and (holds is Holds.EQUIPMENT or key in ("sherds", "pot_decorations")):
            for each in value.values():
                self.item(each)
        else:
            for each in listed(value):
                self._one(key, each, holds)

    def _one(self, key: str, value: Any, holds: Holds) -> None:
        match holds, value:
            case Holds.ITEMS, _:
                self.item(value)
            case Holds.SLOTS, {"item": item}:
                self.item(item)
            case Holds.ENTITIES, _:
                self.entity(value)
            case Holds.ENTITY_DATA, {"id": str(name)}:
                self._kind_of_entity(current_name(name), value)
            case Holds.ENTITY_DATA, _:  # the item decides what it makes, and that may be a monster
                replace(self, is_monster=True)._compound(key, value, data_keys.ENTITY)
            case Holds.BLOCK_ENTITY_DATA, _:
                self.block_entity(value)
            case Holds.BLOCK, _:
                self._carried_block(key, value)
            case Holds.PROPERTIES, dict():
                self._properties(value)
            case Holds.TRADES, {"sell": sold, **terms}:
                self._trade(sold, terms)
            case Holds.LOOT_TABLE, str(table) if _PLAIN_LOOT.fullmatch(plain_name(table)):
                pass
            case Holds.LOOT_TABLE, str(table) if plain_name(table).startswith("chests/"):
                self.findings.count("valuables", _WORTH_OF_TREASURE * self.times)
            case Holds.ATTRIBUTES, dict() if attribute_is_natural(value, self.is_monster):
                pass
            case Holds.EFFECTS, dict() if effect_is_natural(value):
                pass
            case _:
                searched = None if holds in (Holds.EFFECTS, Holds.ATTRIBUTES) else value  # wither is also an effect
                self._unknown(key, searched, f"holds {str(value)[:120]}, which {_UNKNOWN}")

    def _carried_block(self, key: str, state: Any) -> None:
        state = state if isinstance(state, dict) else {"Name": state}
        for name in [state[each] for each in ("Name", "id") if each in state]:
            name = names.numbered_item(name) if isinstance(name, int) else str(name)
            if name == names.NUMBERED_ITEM:
                continue
            name = self.block(name, state.get("Properties", state.get("properties", {})))
            if name in names.FIRE_BASES:
                self.findings.review_unless_accepted(
                    "fire", name, f"in {key} does not stand on netherrack, magma or soul sand"
                )
            self._count_worth_of_block(name)

    def _count_worth_of_block(self, name: str) -> None:
        if name in names.PRECIOUS_BLOCKS:
            self.findings.count("precious_blocks", self.times)
        elif names.COSTLY_BLOCKS.fullmatch(name):
            self.findings.count("costly_blocks", self.times)

    def _trade(self, sold: Any, terms: dict[Any, Any]) -> None:
        """Judge a trade. A villager restocks, so there is no bound on how much it sells."""
        stock = Findings(self.findings.policy)
        ContentsChecker(stock).item(sold)
        for objection in stock.objections():
            self.findings.add(objection)
        for name in stock.effects.stored:
            if (name in names.WORTH and name not in names.DIAMOND_GEAR) or name.endswith("spawn_egg"):
                self.findings.review_unless_accepted(
                    "trade", name, "is sold without end, and no villager of the game sells it"
                )
        self._compound("a trade", terms, data_keys.TRADE)

    def _unknown(self, key: str, value: Any, why: str) -> None:
        """Ask for a review of data that is not understood, unless the policy accepts its key.

        Hazards in it are denied.
        """
        if not any(fnmatchcase(plain_name(key), plain_name(pattern)) for pattern in self.findings.policy.accept.keys):
            kind = "unknown data" if why.endswith(_UNKNOWN) else "unnatural data"
            self.findings.review(kind, f"{key} {why}", key)
        self._search(value)

    def _search(self, value: Any) -> None:
        for hazard, word in hazards_in(value):
            self.findings.hazard(hazard, word)


def _has_no_effect(key: str, value: Any, keys: Keys) -> bool:
    if keys is data_keys.COMPONENTS:  # an empty component can be a switch, such as glider
        return key.startswith("!")
    if data_keys.BOOKKEEPING.fullmatch(key):
        return not any(hazards_in(value))
    return is_empty(value) or bool(data_keys.RECIPES_USED.fullmatch(key))
