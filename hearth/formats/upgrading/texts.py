"""Text components as 1.21.1 stores them, in JSON, with their words and style and nothing that can be clicked."""

import json
from typing import Any

from nbtlib import Base, List, String

from hearth.formats.upgrading.rebuilding import Rebuilding

#: The first data version, a snapshot of 1.21.5, that stores text as NBT and no longer as JSON.
_NBT_TEXT_SINCE = 4290
_STRINGS = ("text", "translate", "fallback", "keybind", "color", "font")
_FLAGS = ("bold", "italic", "underlined", "strikethrough", "obfuscated")
_LISTS = ("extra", "with")
#: Deeper parts of a text are left out.
_DEEPEST = 16


def text_of(tag: Base | None, work: Rebuilding) -> String:
    if tag is None:
        return String('""')
    value = tag.unpack(json=True)
    is_json = isinstance(value, str) and work.data_version < _NBT_TEXT_SINCE
    if is_json:
        try:
            value = json.loads(value, strict=False)
        except (ValueError, RecursionError):
            is_json = False
    shown = _shown(value, work, _DEEPEST)
    return String(json.dumps(shown, separators=(",", ":")) if shown != value or not is_json else tag.unpack())


def texts_of(tag: Base | None, work: Rebuilding) -> list[String]:
    """The lines or pages in a list."""
    return [text_of(each, work) for each in tag] if isinstance(tag, List) else []


def _shown(value: Any, work: Rebuilding, depth: int) -> Any:
    if value is None or not depth:
        return ""
    if isinstance(value, list):
        return [_shown(each, work, depth - 1) for each in value] or ""
    if not isinstance(value, dict):
        return str(value)
    if "" in value:  # NBT wraps a string like this where a list also holds compounds
        return _shown(value[""], work, depth - 1)
    shown: dict[str, Any] = {}
    for key, part in value.items():
        if key in _STRINGS and isinstance(part, str):
            shown[key] = part
        elif key in _FLAGS:
            shown[key] = part not in (False, "false", None)
        elif key in _LISTS and isinstance(part, list):
            if part:
                shown[key] = [_shown(each, work, depth - 1) for each in part]
        elif key != "type":
            work.leave_out(f"{key} of a text")
    if not shown.keys() & {"text", "translate", "keybind"}:
        shown["text"] = ""
    return shown
