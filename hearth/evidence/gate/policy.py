"""What a gate allows, as a TOML file. Whatever the file leaves out keeps its safe default."""

import re
from collections.abc import Iterator
from difflib import get_close_matches
from pathlib import Path
from typing import Annotated, Literal, get_args

from pydantic import AfterValidator, Field, ValidationError

from hearth.evidence.errors import EvidenceError
from hearth.evidence.gate.command_names import KNOWN, command_name
from hearth.evidence.receipts import hash_of
from hearth.evidence.strict import Exact, key_of, toml_of

Hazard = Literal["command_blocks", "structure_blocks", "spawners", "tnt", "lava", "operator_items", "click_commands"]


def _command(text: str) -> str:
    """A plugin's command may have any name, but one that is nearly the game's is taken for a slip."""
    if not re.fullmatch(r"/*[\w:.-]+", text):
        raise ValueError(f"{text!r} is not the name of one command")
    if (name := command_name(text)) not in KNOWN and (near := get_close_matches(name, KNOWN, 1, 0.85)):
        raise ValueError(f"there is no command {name}; did you mean {near[0]}?")
    return name


_Three = Annotated[list[int], Field(min_length=3, max_length=3)]
_Command = Annotated[str, AfterValidator(_command)]


class Area(Exact):
    """Two corners, in any order."""

    corner: _Three
    opposite: _Three


class Paste(Exact):
    allow: list[Hazard] = []
    max_entities: Annotated[int, Field(ge=0)] = 1000
    max_size: _Three = [640, 384, 640]
    area: Area | None = None
    #: The verdict on a schematic whose blocks break the game's rules.
    faults: Literal["allow", "review", "deny"] = "review"


class Program(Exact):
    #: Top-level modules and packages that it may import, besides the harmless ones.
    imports: list[Annotated[str, Field(pattern=r"^\w+$")]] = []
    max_seconds: Annotated[int, Field(ge=1, le=86_400)] = 300
    max_memory_mb: Annotated[int, Field(ge=512, le=1 << 20)] = 2048


class Commands(Exact):
    allow: list[_Command] = []
    deny: list[_Command] = []
    max_blocks: Annotated[int, Field(ge=0)] = 1 << 26


class Policy(Exact):
    #: It says how to read the file and not what is allowed, so the hash leaves it out.
    format: Annotated[Literal["hearth-policy/1"], Field(exclude=True)] = "hearth-policy/1"
    paste: Paste = Paste()
    program: Program = Program()
    commands: Commands = Commands()

    @property
    def digest(self) -> str:
        """Of what it means, so that comments and layout do not count."""
        return hash_of(self.model_dump())


def read_policy(path: Path | None) -> Policy:
    """Without a file, the safe default."""
    if path is None:
        return Policy()
    try:
        return Policy.model_validate(toml_of(path))
    except ValidationError as error:
        first = error.errors()[0]
        place = key_of(first)
        if first["type"] != "extra_forbidden":
            raise EvidenceError(f"{path}: {place}: {first['msg'].removeprefix('Value error, ')}") from error
        hint = "".join(f"; did you mean {near}?" for near in get_close_matches(place, list(_keys(Policy)), 1))
        raise EvidenceError(f"{path} has the unknown key {place}{hint}") from error


def _keys(table: type[Exact]) -> Iterator[str]:
    for name, field in table.model_fields.items():
        yield name
        for kind in (field.annotation, *get_args(field.annotation)):
            if kind in (Area, Paste, Program, Commands):
                yield from (f"{name}.{inner}" for inner in _keys(kind))
