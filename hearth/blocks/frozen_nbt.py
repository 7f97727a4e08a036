"""NBT as nested tuples, which are immutable, hashable and independent of key order."""

import json
from collections.abc import Mapping
from typing import Any, NamedTuple

import nbtlib
import numpy as np

from hearth.blocks.registry import BlockError

_INTEGERS = ("Byte", "Short", "Int", "Long")
_ARRAYS = ("ByteArray", "IntArray", "LongArray")


class Frozen(NamedTuple):
    """A value with the name of its nbtlib tag class. A compound's value is its pairs, sorted by key."""

    tag: str
    value: Any


def freeze(value: Any) -> Frozen:
    """Convert a value to its frozen form. nbtlib tags keep their type; bool, int and float become Byte, Int, Float."""
    tag = type(value).__name__
    if isinstance(value, Mapping):
        return Frozen("Compound", tuple(sorted((_plain(key), freeze(item)) for key, item in value.items())))
    if isinstance(value, str):
        return Frozen("String", _plain(value))
    if tag in _ARRAYS:
        return Frozen(tag, tuple(value.tolist()))
    if isinstance(value, list | tuple):
        items = tuple(map(freeze, value))
        if any(item.tag != items[0].tag for item in items):
            raise BlockError(f"the items of an NBT list must have one type, unlike {value!r}")
        return Frozen("List", items)
    if isinstance(value, bool | np.bool_):
        return Frozen("Byte", int(value))
    if isinstance(value, int | np.integer):
        if tag not in _INTEGERS and not -(2**31) <= value < 2**31:
            raise BlockError(f"{value} does not fit an NBT Int; give it as nbtlib.Long")
        return Frozen(tag if tag in _INTEGERS else "Int", int(value))
    if isinstance(value, float | np.floating):
        # A Float is cut to 32 bits now, as a file would cut it.
        return Frozen(tag, float(value)) if tag == "Double" else Frozen("Float", float(np.float32(value)))
    raise BlockError(f"{value!r} cannot be stored as NBT")


def thaw(frozen: Frozen) -> Any:
    """Convert a frozen value to new nbtlib tags, which the caller may change."""
    if frozen.tag == "Compound":
        return nbtlib.Compound({key: thaw(item) for key, item in frozen.value})
    if frozen.tag == "List":
        items = [thaw(item) for item in frozen.value]
        # Inner lists may differ in what they hold, so the outer one is typed by the bare class.
        return nbtlib.List[getattr(nbtlib, frozen.value[0].tag)](items) if items else nbtlib.List()
    return getattr(nbtlib, frozen.tag)(frozen.value)


def canonical_text(*parts: object) -> str:
    """ASCII text that is the same for equal content on every platform."""
    return json.dumps(parts, separators=(",", ":"))


def _plain(text: str) -> str:
    return str.__str__(text)  # str() of a tag is not its text in every nbtlib release
