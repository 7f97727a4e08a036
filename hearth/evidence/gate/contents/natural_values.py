"""Whether values in NBT are ones that the game itself could give."""

import math
import re
from collections.abc import Iterator
from typing import Any

import numpy as np

from hearth.evidence.gate.contents.names import (
    ATTRIBUTES,
    ENCHANTMENT_LEVELS,
    MONSTER_ATTRIBUTES,
    current_name,
    plain_name,
)

_HIGHEST_LEVEL = 5
_STRONGEST_EFFECT = 3  # as an amplifier, which counts from 0
_LARGEST_WHOLE = 1 << 31


def as_python(tag: Any) -> Any:
    """nbtlib's tags as dicts, lists, strings and numbers, which is what a command's SNBT is read into."""
    if isinstance(tag, dict):
        return {key: as_python(value) for key, value in tag.items()}
    if isinstance(tag, list):
        return [as_python(each) for each in tag]
    return np.asarray(tag).tolist() if isinstance(tag, np.ndarray) else tag.unpack()


def listed(value: Any) -> list[Any]:
    """Return a list's members, or else the value alone. A list of mixed types wraps each member under an empty key."""
    members = value if isinstance(value, list) else [value]
    return [each[""] if isinstance(each, dict) and list(each) == [""] else each for each in members]


def is_empty(value: Any) -> bool:
    if isinstance(value, dict):
        return all(map(is_empty, value.values()))
    return value in ("", [])


def whole(value: Any) -> int:
    """Return a value as a count, or 0 if it is not a positive number."""
    return int(min(value, _LARGEST_WHOLE)) if isinstance(value, int | float) and value > 0 else 0


def numbers_between(value: Any, low: float, high: float) -> bool:
    if isinstance(value, dict | list):
        return all(numbers_between(each, low, high) for each in (value.values() if isinstance(value, dict) else value))
    return isinstance(value, int | float) and low <= value <= high


def enchantments_beyond_nature(value: Any) -> Iterator[str]:
    """Yield the enchantments that the game never gives. They are a list before 1.20.5, and a map since."""
    if isinstance(value, dict):
        levels = value["levels"] if isinstance(value.get("levels"), dict) else {}
        beside = {key: level for key, level in value.items() if key not in ("levels", "show_in_tooltip")}
        pairs = [*levels.items(), *beside.items()]
    else:
        pairs = [(each.get("id", ""), each.get("lvl", 0)) for each in listed(value) if isinstance(each, dict)]
    for name, level in pairs:
        highest = ENCHANTMENT_LEVELS.get(plain_name(name), 1) if isinstance(name, str) else _HIGHEST_LEVEL
        if ":" in plain_name(str(name)) or not numbers_between(level, 0, highest):
            yield f"{plain_name(str(name))} {level}"


def effect_is_natural(effect: dict[str, Any]) -> bool:
    strengths = [effect.get(key, 0) for key in ("Amplifier", "amplifier")]
    hidden = [effect[key] for key in ("HiddenEffect", "hidden_effect") if key in effect]
    natural = all(isinstance(each, dict) and effect_is_natural(each) for each in hidden)
    return natural and numbers_between(strengths, 0, _STRONGEST_EFFECT)


def attribute_is_natural(attribute: dict[str, Any], of_monster: bool) -> bool:
    """Whether its value, with every modifier at its worst, is one that some mob of the game has."""
    written = [str(attribute[key]) for key in ("Name", "id") if key in attribute]
    bare = [current_name(re.split("[.:]", each)[-1]) for each in written]  # as from minecraft:generic.maxHealth
    limits = ATTRIBUTES | MONSTER_ATTRIBUTES if of_monster else ATTRIBUTES
    most = min((limits.get(name, 1) for name in bare), default=1)
    bases = [attribute.get(key, 0) for key in ("Base", "base")]
    modifiers = [each for key in ("Modifiers", "modifiers") for each in listed(attribute.get(key, []))]
    if not all(isinstance(each, int | float) and abs(each) <= most for each in bases):
        return False
    added = float(max(map(abs, bases)))
    factors = []
    for modifier in modifiers:
        amounts = [modifier.get(key, 0) for key in ("Amount", "amount")] if isinstance(modifier, dict) else [math.nan]
        if not all(isinstance(each, int | float) and each >= -1 for each in amounts):
            return False
        amount = max(0, *amounts)
        if modifier.get("Operation", 0) == 0 and modifier.get("operation", "add_value") == "add_value":
            added += amount
        else:
            factors.append(1 + amount)
    # The game gives mobs random bonuses, and a baby zombie half as much speed again.
    return added * math.prod(factors) <= 2 * most
