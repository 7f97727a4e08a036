"""Judging text components, which are JSON in a string until 1.21.4, and NBT since.

Words, styles, translations and tooltips are allowed. `nbt`, `score` and `selector` show others' data, and give REVIEW.
Clicks are judged by where the text appears (see `Shown`), and are all allowed where it cannot be clicked:

- running a command is denied in chat, a book or a sign, and gives REVIEW in an item's name;
- suggesting a command, or opening a link or a dialog, gives REVIEW;
- suggesting a whisper, turning a page or copying words is allowed.
"""

import json
import re
from enum import Enum, auto
from typing import Any

from hearth.evidence.gate.commands.reader import MAX_DEPTH
from hearth.evidence.gate.contents.hazards import runs_a_command, unescaped
from hearth.evidence.gate.contents.names import words
from hearth.evidence.gate.findings import Findings


class Shown(Enum):
    """Where a text appears, which decides whether a player can click it."""

    #: In chat, in a book or on a sign.
    CLICKABLE = auto()
    #: As the name of an item, which the game quotes in chat when it is given or kills.
    QUOTED = auto()
    #: As lore, a tooltip, a title, a name tag or a display.
    UNCLICKABLE = auto()


_STYLE = words("""
    text type color shadow_color font bold italic underlined strikethrough obfuscated keybind atlas sprite object hat
    player
""")
_LOOKING_UP = words("nbt selector score")
_WITH_A_LOOKUP = words("block entity storage source interpret plain")
_SUSPECT_WORD = re.compile("click_?event|nbt|selector|score|translate|insertion", re.IGNORECASE)
#: The game puts this on the name of every player.
_WHISPER = re.compile(r"/(tell|msg|w) \w{1,16} ?")
_MAX_PLACEHOLDERS = 8


def check_text(findings: Findings, value: Any, shown: Shown) -> None:
    """Judge a text component. A string is judged as JSON wherever some version of the game would read it so."""
    if isinstance(value, list):
        for each in value:
            check_text(findings, each, shown)
    elif isinstance(value, dict) and value and set(value) <= {"raw", "filtered", ""}:
        check_text(findings, list(value.values()), shown)
    elif not isinstance(value, str):
        _component(findings, value, shown, 0)
    elif "{" in value or value.count("[") > MAX_DEPTH:
        try:
            _component(findings, json.loads(value), shown, 0)
        except (ValueError, RecursionError):
            _unparsed(findings, value, shown)


def _unparsed(findings: Findings, text: str, shown: Shown) -> None:
    """Search text that is not strict JSON. Older versions accept escaped, single-quoted or bare keys."""
    if shown is Shown.CLICKABLE and runs_a_command(text):
        findings.hazard("click_commands", "text that runs a command when it is clicked")
    elif word := _SUSPECT_WORD.search(unescaped(text)):
        findings.review("text", f"text with {word[0]} in it is not well-formed JSON", word[0])
    elif text.count("{") + text.count("[") > MAX_DEPTH:
        findings.review("text", f"text may be nested past the limit of {MAX_DEPTH} levels")


def _component(findings: Findings, value: Any, shown: Shown, depth: int, in_argument: bool = False) -> None:
    if depth > MAX_DEPTH:
        findings.review("text", f"text is nested past the limit of {MAX_DEPTH} levels")
        _unparsed(findings, repr(value), shown)
    elif isinstance(value, list):
        for each in value:
            _component(findings, each, shown, depth + 1, in_argument)
    elif isinstance(value, dict):
        for key, part in value.items():
            if key in ("extra", "separator", "", "with") or (key == "fallback" and not isinstance(part, str)):
                _component(findings, part, shown, depth + 1, in_argument or key == "with")
            elif key in ("hoverEvent", "hover_event"):
                _hover(findings, part, depth)
            else:
                _part(findings, key, part, shown, in_argument)


def _part(findings: Findings, key: str, value: Any, shown: Shown, in_argument: bool) -> None:
    if key in ("translate", "fallback"):
        # Placeholders within placeholders multiply, until the text fills a client's memory.
        if not isinstance(value, str) or value.count("%") > (1 if in_argument else _MAX_PLACEHOLDERS):
            findings.review("text", "a translation is malformed, or repeats its parts through placeholders", key)
    elif key in _LOOKING_UP:
        if (key, value) != ("selector", "@s"):
            findings.review("revealing text", f"text with {key} shows data of players or of the world", key)
    elif key in ("clickEvent", "click_event"):
        _click(findings, value, shown)
    elif key == "insertion":
        if shown is not Shown.UNCLICKABLE and str(value).lstrip().startswith("/"):
            _click(findings, {"action": "suggest_command", "value": value}, shown)
    elif key not in _STYLE and key not in _WITH_A_LOOKUP:
        findings.review("text", f"text has the key {key}, which is not known to be harmless", key)


def _hover(findings: Findings, event: Any, depth: int) -> None:
    """Judge a tooltip. That of an item or an entity shows only the data that the event itself holds."""
    if not isinstance(event, dict):
        return
    texts = [event.get(key) for key in ("value", "contents", "text", "name")]
    if event.get("action") in ("show_item", "show_entity"):
        texts = [each.get("name") for each in (event, *texts) if isinstance(each, dict)]
    _component(findings, texts, Shown.UNCLICKABLE, depth + 1)


def _click(findings: Findings, event: Any, shown: Shown) -> None:
    if shown is Shown.UNCLICKABLE or "click_commands" in findings.policy.paste.allow:
        return
    event = event if isinstance(event, dict) else {}
    action = str(event.get("action", "do what cannot be told")).lower()
    values = [str(event[key]) for key in ("value", "command") if key in event]
    harmless = (
        action == "change_page"
        or (action == "suggest_command" and all(map(_WHISPER.fullmatch, values)))
        or (action == "copy_to_clipboard" and not any(each.lstrip().startswith("/") for each in values))
    )
    if action == "run_command" and shown is Shown.CLICKABLE:
        findings.hazard("click_commands", "text that runs a command when it is clicked")
    elif not harmless:
        findings.review("click", f"a click on its text would {action}", action)
