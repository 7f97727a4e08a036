"""What a gate allows, as a TOML file. Whatever the file leaves out keeps its safe default."""

import re
from collections.abc import Iterator
from difflib import get_close_matches
from pathlib import Path
from typing import Annotated, Literal, get_args

from pydantic import AfterValidator, Field, ValidationError

from hearth.blocks.hazards import Hazard
from hearth.evidence.errors import EvidenceError
from hearth.evidence.gate.commands.command_names import KNOWN, command_name
from hearth.evidence.receipts import hash_of
from hearth.evidence.strict_parsing import StrictModel, key_of, toml_of
from hearth.geometry import Box


def _command(text: str) -> str:
    """Validate a command's name. A plugin's may be anything, but one that is nearly the game's is taken for a typo."""
    if not re.fullmatch(r"/*[\w:.-]+", text):
        raise ValueError(f"{text!r} is not the name of one command")
    if (name := command_name(text)) not in KNOWN and (near := get_close_matches(name, KNOWN, 1, 0.85)):
        raise ValueError(f"there is no command {name}; did you mean {near[0]}?")
    return name


_Three = Annotated[list[int], Field(min_length=3, max_length=3)]
_Command = Annotated[str, AfterValidator(_command)]


class Area(StrictModel):
    """A box, given by two opposite corners in any order."""

    corner: _Three
    opposite: _Three

    @property
    def box(self) -> Box:
        (x0, y0, z0), (x1, y1, z1) = self.corner, self.opposite
        return Box.spanning((x0, y0, z0), (x1, y1, z1))


class Paste(StrictModel):
    allow: list[Hazard] = []
    max_entities: Annotated[int, Field(ge=0)] = 1000
    max_size: _Three = [640, 384, 640]
    area: Area | None = None
    #: The verdict on a schematic whose blocks break the game's rules.
    faults: Literal["allow", "review", "deny"] = "review"


class Program(StrictModel):
    #: Top-level modules and packages that it may import, besides the harmless ones.
    imports: list[Annotated[str, Field(pattern=r"^\w+$")]] = []
    max_seconds: Annotated[int, Field(ge=1, le=86_400)] = 300
    max_memory_mb: Annotated[int, Field(ge=512, le=1 << 20)] = 2048


class Commands(StrictModel):
    allow: list[_Command] = []
    deny: list[_Command] = []
    max_blocks: Annotated[int, Field(ge=0)] = 1 << 26


class Bounds(StrictModel):
    """Limits on totals over a whole file. Exceeding one gives REVIEW."""

    blocks: int = Field(default=8192, ge=0, description="blocks set by commands")
    erased: int = Field(
        default=0, ge=0, description="cells that commands empty, or fill with what is not firm, outside what they build"
    )
    loose_blocks: int = Field(default=64, ge=0, description="blocks that flow, fall, hurt or trap, set by commands")
    span: int = Field(default=128, ge=0, description="cells along one side of the area that commands reach")
    empty_cells: int = Field(default=4096, ge=0, description="empty cells out of proportion to what is built")
    fires: int = Field(default=64, ge=0, description="fires")
    mobs: int = Field(default=150, ge=0, description="animals, villagers and other mobs")
    monsters: int = Field(default=8, ge=0, description="common monsters")
    missiles: int = Field(default=16, ge=0, description="arrows and tridents")
    gifts: int = Field(default=320, ge=0, description="items given to players")
    stored_items: int = Field(default=50_000, ge=0, description="items in containers, on entities and on the ground")
    valuables: int = Field(default=256, ge=0, description="valuable items, by their worth in diamonds")
    precious_blocks: int = Field(default=256, ge=0, description="blocks of diamond, netherite and the like")
    costly_blocks: int = Field(default=2048, ge=0, description="blocks and ores of gold, emerald, iron and the like")
    messages: int = Field(default=50, ge=0, description="messages, titles and sounds")
    particles: int = Field(default=2000, ge=0, description="particles")
    forced_chunks: int = Field(default=0, ge=0, description="chunks that are kept loaded")
    commands: int = Field(default=10_000, ge=0, description="commands run")
    data_size: int = Field(default=200_000, ge=0, description="characters of data in one block, entity or command")


class Accept(StrictModel):
    """What the owner knows to be harmless, though the gate does not. A * stands for any text."""

    #: Blocks, items, entities and particles.
    names: list[str] = []
    #: Keys of NBT and components of items, whatever their values.
    keys: list[str] = []


class Policy(StrictModel):
    #: It says how to read the file and not what is allowed, so the hash leaves it out.
    format: Annotated[Literal["hearth-policy/1"], Field(exclude=True)] = "hearth-policy/1"
    paste: Paste = Paste()
    program: Program = Program()
    commands: Commands = Commands()
    bounds: Bounds = Bounds()
    accept: Accept = Accept()

    @property
    def digest(self) -> str:
        """The hash of the policy's values, so that comments and layout do not count.

        `bounds` and `accept` count only where they differ from the defaults, so a policy that was written before those
        tables existed still matches its receipts.
        """
        later = {"bounds", "accept"}
        return hash_of(self.model_dump(exclude=later) | self.model_dump(include=later, exclude_defaults=True))


def read_policy(path: Path | None) -> Policy:
    """Read a policy file, or return the default policy for None."""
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


def _keys(table: type[StrictModel]) -> Iterator[str]:
    for name, field in table.model_fields.items():
        yield name
        for kind in (field.annotation, *get_args(field.annotation)):
            if kind in (Area, Paste, Program, Commands, Bounds, Accept):
                yield from (f"{name}.{inner}" for inner in _keys(kind))
