"""The arguments of commands: positions, targets, block states and item stacks."""

import re
from typing import Any, NamedTuple

from hearth.blocks.entity import Point
from hearth.evidence.gate.commands.reader import Malformed, Reader
from hearth.evidence.gate.contents.names import plain_name, words

ID = r"(?:[a-z0-9_.-]*:)?[a-z0-9_./-]+"
_NUMBER = r"-?(?:[0-9]{1,8}(?:\.[0-9]{0,20})?|\.[0-9]{1,20})"
_BLOCK_COORDINATE = rf"[~^](?:{_NUMBER})?|-?[0-9]{{1,8}}"
_COORDINATE = rf"[~^](?:{_NUMBER})?|{_NUMBER}"
#: Allows capitals, so that a hazard is also recognised by an old name.
_NAME = re.compile(ID, re.IGNORECASE)
_COMPONENT = re.compile(f"!?{ID}")
_SELECTOR = re.compile("@[aeprsn]")
_UUID = re.compile("[0-9a-f]{1,8}(?:-[0-9a-f]{1,12}){4}")
_OPTION_VALUE = re.compile(r"[\w.:/#+-]*")
_TICKS_PER_UNIT = {"s": 20, "d": 24_000}
_OPTIONS = words("""
    x y z dx dy dz distance x_rotation y_rotation limit sort level gamemode name team type tag nbt scores advancements
    predicate
""")


class Position(NamedTuple):
    numbers: Point
    #: For each axis: ~, ^ or nothing.
    marks: tuple[str, ...]


HERE = Position((0, 0, 0), ("~", "~", "~"))


class CommandTarget(NamedTuple):
    """A player's name, or a selector."""

    written: str
    #: The selector without its options, such as @a; nothing for a name.
    selector: str = ""
    options: frozenset[str] = frozenset()

    @property
    def is_one_player(self) -> bool:
        return self.selector in ("", "@s") or (self.selector in ("@p", "@r") and not self.options & {"limit", "type"})

    @property
    def is_players(self) -> bool:
        return self.is_one_player or self.selector == "@a"


class BlockState(NamedTuple):
    name: str
    properties: dict[str, str]
    data: dict[str, Any] | None


def read_position(reader: Reader, of_block: bool = False) -> Position:
    written = [reader.word("a coordinate", _BLOCK_COORDINATE if of_block else _COORDINATE) for _ in "xyz"]
    marks = tuple(each[0] if each[0] in "~^" else "" for each in written)
    if marks.count("^") not in (0, 3):
        raise Malformed("it mixes ^ with other coordinates")
    x, y, z = (float(each.lstrip("~^") or 0) for each in written)
    return Position((x, y, z), marks)


def read_target(reader: Reader) -> CommandTarget:
    start = reader.position
    options = set()
    if reader.maybe(_UUID):  # any one entity
        reader.end_argument()
        return CommandTarget(reader.text[start : reader.position].strip(), "@n")
    if not (selector := reader.maybe(_SELECTOR)):
        return CommandTarget(reader.word("a player's name or a selector", r"[A-Za-z0-9_.]{1,16}"))
    if reader.peek() == "[":
        for _ in reader.members("[", "]"):
            if (option := reader.string()) not in _OPTIONS:
                raise Malformed(f"a selector has no option {option}")
            options.add(option)
            reader.expect("=")
            reader.skip("!")
            _skip_option(reader, option)
    written = reader.text[start : reader.position]
    reader.end_argument()
    return CommandTarget(written, selector, frozenset(options))


def _skip_option(reader: Reader, option: str) -> None:
    if option == "nbt" or reader.peek() in ("'", '"'):
        reader.value()
    elif option in ("scores", "advancements"):
        reader.take(re.compile(r"\{(?:[^{}]|\{[^{}]*\})*+\}"), "conditions in braces")
    else:
        reader.maybe(_OPTION_VALUE)


def read_ticks(reader: Reader) -> float:
    time = reader.word("a time", r"[0-9]{1,9}(\.[0-9]{1,9})?[tsd]?")
    return float(time.rstrip("tsd")) * _TICKS_PER_UNIT.get(time[-1], 1)


def read_name(reader: Reader, expected: str) -> str:
    return reader.take(_NAME, expected)


def read_block(reader: Reader) -> BlockState:
    name = read_name(reader, "a block")
    properties = {}
    if reader.peek() == "[":
        for _ in reader.members("[", "]"):
            if (key := reader.string()) in properties:
                raise Malformed(f"the property {key} occurs twice")
            reader.expect("=")
            properties[key] = reader.string()
    data = reader.value() if reader.peek() == "{" else None
    reader.end_argument()
    return BlockState(name, properties, data)


def read_item(reader: Reader) -> dict[str, Any]:
    """Read an item, with components in brackets or (before 1.20.5) a tag in braces, into the form of a saved stack."""
    item: dict[str, Any] = {"id": read_name(reader, "an item")}
    if reader.peek() == "[":
        components = item["components"] = {}
        for _ in reader.members("[", "]"):
            if (key := plain_name(reader.take(_COMPONENT, "a component"))) in components:
                raise Malformed(f"the component {key} occurs twice")
            if not key.startswith("!"):
                reader.expect("=")
            components[key] = {} if key.startswith("!") else reader.value()
    if reader.peek() == "{":
        item["tag"] = reader.value()
    reader.end_argument()
    return item


def read_compound(reader: Reader) -> dict[str, Any]:
    if reader.peek() != "{":
        raise reader.error("data in braces")
    compound: dict[str, Any] = reader.value()
    reader.end_argument()
    return compound
