"""The known hazards, and looking for them in what the gate cannot otherwise understand."""

import re
from collections.abc import Iterator
from typing import Any

from hearth.blocks.hazards import HAZARDS, Hazard
from hearth.evidence.gate.contents.names import current_name

#: Keys that are a hazard whatever they hold.
HAZARDOUS_KEYS: dict[str, Hazard] = {
    "Command": "command_blocks",
    **dict.fromkeys(("SpawnData", "SpawnPotentials", "spawn_data", "normal_config", "ominous_config"), "spawners"),
}
_ESCAPE = re.compile(r"\\(?:u([0-9a-fA-F]{4})|x([0-9a-fA-F]{2})|U0000([0-9a-fA-F]{4}))")
_WORD = re.compile(r"\w+")
#: Words between double quotes. With no punctuation of SNBT among them, they cannot be what lies between two strings.
_SENTENCE = re.compile(r'"\w+(?:[,.!?]? \w+)+[.!?]?"')


def hazard_named(name: str) -> Hazard | None:
    return HAZARDS.get(current_name(name).removesuffix("_spawn_egg"))


def hazards_in(data: Any) -> Iterator[tuple[Hazard, str]]:
    """Yield the hazards at any depth of NBT whose layout is unknown, each with the word that revealed it."""
    if isinstance(data, str) and runs_a_command(data):
        yield "click_commands", "run_command"
    elif isinstance(data, list):
        for each in data:
            yield from hazards_in(each)
    elif isinstance(data, dict):
        for key, value in data.items():
            if key in HAZARDOUS_KEYS:
                yield HAZARDOUS_KEYS[key], key
            elif _names_a_thing(key, data) and (hazard := hazard_named(value)):
                yield hazard, current_name(value)
            yield from hazards_in(value)


def _names_a_thing(key: str, compound: dict[str, Any]) -> bool:
    """Whether it names a block, an item or an entity. A player may be called Creeper, and wither is an effect too."""
    if not isinstance(value := compound[key], str):
        return False
    if key == "Name":
        return value.islower()
    return key in ("id", "Id", "EntityId") and not (value.endswith("wither") and "duration" in compound)


def hazards_in_words(command: str) -> Iterator[tuple[Hazard, str]]:
    """Yield the hazards named in a command that is not parsed. Every word counts, except those in a quoted sentence."""
    for word in _WORD.findall(unescaped(_SENTENCE.sub("", command))):
        # Structure and control were names of block entities only with a capital.
        if word not in ("structure", "control") and (hazard := HAZARDOUS_KEYS.get(word) or hazard_named(word)):
            yield hazard, word


def runs_a_command(text: str) -> bool:
    """Whether text that is not parsed has the action that runs a command when it is clicked."""
    return "run_command" in unescaped(text).lower()


def unescaped(text: str) -> str:
    return _ESCAPE.sub(lambda code: chr(int(code[1] or code[2] or code[3], 16)), text).replace("\\", "")
