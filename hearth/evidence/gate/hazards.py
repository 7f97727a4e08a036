"""Recognising dangerous blocks, items, entities and text, by name and at any depth of NBT."""

import re
from collections.abc import Iterator
from typing import Any

from hearth.evidence.gate.policy import Hazard

_NAMES: dict[Hazard, tuple[str, ...]] = {
    "command_blocks": ("command_block", "chain_command_block", "repeating_command_block", "command_block_minecart"),
    "structure_blocks": ("structure_block", "jigsaw"),
    "spawners": ("spawner", "mob_spawner", "trial_spawner", "spawner_minecart"),
    "tnt": ("tnt", "tnt_minecart", "end_crystal", "fireball", "wither_skull", "wither", "ender_dragon", "creeper"),
    "lava": ("lava", "lava_bucket"),
    "operator_items": ("barrier", "light", "debug_stick", "knowledge_book"),
}
_BY_NAME = {name: hazard for hazard, names in _NAMES.items() for name in names}
#: The keys under which a block, an item or an entity is named; and those that are a hazard whatever they hold.
_NAMING = ("id", "Id", "Name")
_BY_KEY: dict[str, Hazard] = {
    "Command": "command_blocks",
    "SpawnData": "spawners",
    "SpawnPotentials": "spawners",
    "clickEvent": "click_commands",
    "click_event": "click_commands",
}
# The game reads text as lenient JSON, whose keys may be escaped, single-quoted or bare.
_ESCAPE = re.compile(r"\\u([0-9a-fA-F]{4})")
_CLICK = re.compile("click_?event", re.IGNORECASE)
_WORD = re.compile(r"[\w:]+")
#: Words between double quotes. With no punctuation of SNBT among them, they cannot be what lies between two strings.
_SENTENCE = re.compile(r'"\w+(?:[,.!?]? \w+)+[.!?]?"')


def hazard_named(name: str) -> Hazard | None:
    return _BY_NAME.get(name.lower().removeprefix("minecraft:").removeprefix(":").removesuffix("_spawn_egg"))


def tags_in(tag: Any, path: str = "") -> Iterator[tuple[str, str, Any]]:
    """Every tag beneath one: its path, its key if it has one, and itself."""
    if isinstance(tag, dict):
        members = [(f"{path}.{key}".removeprefix("."), key, value) for key, value in tag.items()]
    else:
        members = [(f"{path}[{place}]", "", value) for place, value in enumerate(tag if isinstance(tag, list) else ())]
    for member in members:
        yield member
        yield from tags_in(member[2], member[0])


def hazards_in(tag: Any) -> Iterator[tuple[Hazard, str]]:
    """Each with the path to it."""
    for path, key, value in tags_in(tag):
        if key in _BY_KEY:
            yield _BY_KEY[key], path
        elif "Palette." in path and (listed := hazard_named(key.partition("[")[0])):  # Sponge's names are keys
            yield listed, path
        elif isinstance(value, str):
            text = str.__str__(value)
            if key in _NAMING and (hazard := hazard_named(text)):
                yield hazard, path
            elif _CLICK.search(_unescaped(text)):
                yield "click_commands", path


def hazards_in_command(command: str, text_only: bool) -> Iterator[tuple[Hazard, str]]:
    """Each with the word that names it. Every word counts, at any depth, but for those in a quoted sentence."""
    if click := _CLICK.search(_unescaped(command)):
        yield "click_commands", click[0]
    for word in () if text_only else _WORD.findall(_unescaped(_SENTENCE.sub("", command))):
        # A key and a bare value, as in id:tnt, are one word here.
        for part in word.split(":"):
            if hazard := _BY_KEY.get(part) or hazard_named(part):
                yield hazard, part


def _unescaped(text: str) -> str:
    return _ESCAPE.sub(lambda code: chr(int(code[1], 16)), text).replace("\\", "")
