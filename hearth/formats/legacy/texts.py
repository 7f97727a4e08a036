"""Converting text from before 1.13 to the JSON text that the game has used since."""

import json

from nbtlib import Compound, String

from hearth.formats.encoding.lenient_nbt import text


def json_text(written: str) -> String:
    """Convert a line of a sign or a page of a book. These were plain text until 1.8, and JSON since."""
    if written == "null":
        return String('""')
    # The game took JSON with all sorts of mistakes here, so whatever may hold an object must not become plain text.
    may_hold_object = all(mark in written for mark in "{:}")
    is_json = written.startswith(("{", "[", '"')) and _is_json(written)
    return String(written if may_hold_object or is_json else _quoted(written))


def name_as_json(tag: Compound, key: str) -> None:
    """Convert a name in place. Names were plain text until 1.13."""
    name = text(tag, key)
    if not name:
        tag.pop(key, None)
    elif not (name.lstrip().startswith(("{", "[{")) and _is_json(name)):
        tag[key] = String(_quoted(name))


def _quoted(plain: str) -> str:
    return json.dumps({"text": plain}, ensure_ascii=False, separators=(",", ":"))


def _is_json(written: str) -> bool:
    try:
        json.loads(written, strict=False)
    except (ValueError, RecursionError):
        return False
    return True
