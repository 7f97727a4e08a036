"""The functions of a data pack.

They run in three steps. The first forces the chunks. A second later, when their entities have loaded, the blocks are
set. Two seconds after that, when the light is right, come crops and entities, and the chunks are released.
Commands are not upgraded as structures are, so these use only forms that are the same from 1.21.1 on.
"""

import json
import re
from collections.abc import Iterator, Sequence
from dataclasses import asdict, dataclass
from itertools import product
from typing import NamedTuple

from hearth.formats.errors import FormatError
from hearth.formats.limits import checked_box
from hearth.geometry import Pos

NAMESPACE = "hearth"
#: The game runs at most 65,536 commands at once. A chunk takes two, and a placement one.
_MAX_CHUNKS = 16_384
MAX_PLACEMENTS = 60_000

_CHUNK_SIDE = 16
_TICKS_FOR_ENTITIES = 20
_TICKS_FOR_LIGHT = 40
#: How many blocks outside a build an undo looks for its villagers and animals.
_ROAMING = 32
#: Under every world, so that what a mob drops is lost.
_VOID_Y = -3000


class Placement(NamedTuple):
    """A template's number, and its place from the build's lowest corner."""

    template: int
    x: int
    y: int
    z: int


class Target(NamedTuple):
    """Where in a world a build's lowest corner belongs."""

    dimension: str
    corner: Pos


def entity_tag(key: str) -> str:
    """The tag on the entities of the build that has some key."""
    return f"{NAMESPACE}.{key}"


@dataclass(frozen=True)
class Script:
    """Generates a pack's functions. Its fields are all that they depend on."""

    #: The path of the function that a player runs.
    name: str
    #: Identifies the build in a world's storage and entity tags. A pack and its undo have the same one.
    key: str
    undoing: bool
    #: None for a build that is placed where the function is run.
    target: Target | None
    size: Pos
    first: Sequence[Placement]
    later: Sequence[Placement]

    def __post_init__(self) -> None:
        words = [self.name, self.key, *(self.target.dimension.split(":", 1) if self.target else ())]
        if not all(re.fullmatch(r"[a-z0-9_./-]+", word) for word in words):
            raise FormatError(f"the game takes only lower-case letters, digits and _./- in {', '.join(words)}")
        checked_box(self.size)
        chunks = len(self._chunk_offsets(0)) * len(self._chunk_offsets(2))
        if chunks > _MAX_CHUNKS:
            raise FormatError(f"{chunks:,} chunks are past the limit of {_MAX_CHUNKS:,} for a data pack")
        placements = len(self.first) + len(self.later)
        if placements > MAX_PLACEMENTS:
            raise FormatError(f"{placements:,} placements are past the limit of {MAX_PLACEMENTS:,} for a data pack")

    def to_json(self) -> bytes:
        return json.dumps(asdict(self)).encode()

    @classmethod
    def from_json(cls, data: bytes) -> "Script":
        """Parse what `to_json` wrote. Anything else raises `ValueError`, `TypeError` or `LookupError`."""
        given = json.loads(data)
        target = given["target"] and Target(str(given["target"][0]), _pos(given["target"][1]))
        first, later = ([Placement(*map(int, each)) for each in given[step]] for step in ("first", "later"))
        return cls(
            name=given["name"],
            key=given["key"],
            undoing=bool(given["undoing"]),
            target=target,
            size=_pos(given["size"]),
            first=first,
            later=later,
        )

    @property
    def function(self) -> str:
        return f"{NAMESPACE}:{self.name}"

    def files(self) -> dict[str, bytes]:
        """The functions, by their paths in the pack."""
        functions = {
            "": self._entry(),
            "/start": self._start(),
            "/hold": self._forceload_chunks(),
            "/after_loading": self._after_loading(),
            "/blocks": [*self._remove_entities(), *self.placing(self.first)],
            "/after_lighting": self._after_lighting(),
            "/life": [*self._remove_entities(), *self.placing(self.later)],
            "/release": self._release_chunks(),
        }
        folder = f"data/{NAMESPACE}/function/{self.name}"
        return {f"{folder}{name}.mcfunction": "\n".join([*lines, ""]).encode() for name, lines in functions.items()}

    def placing(self, placements: Sequence[Placement]) -> list[str]:
        return [f"place template {self.function}/{n} {self._at(x, y, z)}" for n, x, y, z in placements]

    def _entry(self) -> Iterator[str]:
        """Yield the function that a player runs, which refuses to place or undo a build twice.

        A build with a target is recorded in storage. One without leaves a marker entity wherever it is placed.
        """
        done = f"data storage {self._storage} placed"
        busy = f"data storage {self._storage} busy"
        here = f"in {self.target.dimension}" if self.target else "align xyz"
        if not self.target:
            done = f"entity {self._marker('placed', ',distance=..0.5')}"
        allowed, not_allowed = (f"if {done}", f"unless {done}") if self.undoing else (f"unless {done}", f"if {done}")
        refusal = "This build is not placed, so there is nothing to undo." if self.undoing else "It is placed already."
        stuck = f"If it was cut short, type /data remove storage {self._storage} busy"
        yield f'execute if {busy} run tellraw @s "It is under way. {stuck}"'
        yield f'execute {here} unless {busy} {not_allowed} run tellraw @s "{refusal}"'
        yield f"execute {here} unless {busy} {allowed} run function {self.function}/start"

    def _start(self) -> Iterator[str]:
        yield f"data modify storage {self._storage} busy set value 1b"
        yield f"function {self.function}/hold"
        if not self.target:  # a scheduled function forgets where it was run
            yield f'summon minecraft:marker ~ ~ ~ {{Tags:["{entity_tag(self.key)}.corner"]}}'
        yield 'tellraw @s "This takes three seconds."'
        yield f"schedule function {self.function}/after_loading {_TICKS_FOR_ENTITIES}t"

    def _after_loading(self) -> Iterator[str]:
        yield self._run_at_build("blocks")
        yield f"schedule function {self.function}/after_lighting {_TICKS_FOR_LIGHT}t"

    def _after_lighting(self) -> Iterator[str]:
        yield self._run_at_build("life")
        yield f"execute {self._at_build} run function {self.function}/release"
        if self.target and self.undoing:
            yield f"data remove storage {self._storage} placed"
        elif self.target:
            yield f"data modify storage {self._storage} placed set value 1b"
        elif self.undoing:
            yield f"execute {self._at_build} run kill {self._marker('placed', ',distance=..0.5')}"
            yield f"kill {self._marker('corner')}"
        else:
            yield f"tag {self._marker('corner')} add {entity_tag(self.key)}.placed"
            yield f"tag {self._marker('corner')} remove {entity_tag(self.key)}.corner"
        yield f"data remove storage {self._storage} busy"

    def _run_at_build(self, function: str) -> str:
        # Far from any player, the marker of an earlier placement has only now been loaded.
        again = "" if self.target or self.undoing else f" unless entity {self._marker('placed', ',distance=..0.5')}"
        return f"execute {self._at_build}{again} run function {self.function}/{function}"

    def _remove_entities(self) -> Iterator[str]:
        if self.undoing:
            own = f"@e[tag={entity_tag(self.key)}]"
            yield f"execute as {own} on passengers run ride @s dismount"  # or a player in a boat would go along
            yield f"execute as {own} at @s run tp @s ~ {_VOID_Y} ~"
            yield f"kill {own}"

    def _forceload_chunks(self) -> Iterator[str]:
        """Yield commands that force-load the chunks.

        A chunk that was forced already is not recorded, so stays forced.
        """
        for number, chunk in enumerate(self._chunks()):
            yield f"execute store success storage {self._storage} held.c{number} byte 1 run forceload add {chunk}"

    def _release_chunks(self) -> Iterator[str]:
        for number, chunk in enumerate(self._chunks()):
            yield f"execute if data storage {self._storage} {{held:{{c{number}:1b}}}} run forceload remove {chunk}"
        yield f"data remove storage {self._storage} held"

    def _chunks(self) -> Iterator[str]:
        for x, z in product(self._chunk_offsets(0), self._chunk_offsets(2)):
            yield " ".join(self._at(x, 0, z).split()[::2])

    def _chunk_offsets(self, axis: int) -> range:
        """Return one offset in each chunk along an axis. `/place template` needs one more cell loaded than it sets."""
        margin = _ROAMING if self.undoing else 0
        return range(-margin, self.size[axis] + margin + _CHUNK_SIDE, _CHUNK_SIDE)

    def _at(self, x: int, y: int, z: int) -> str:
        if not self.target:
            return f"~{x} ~{y} ~{z}"
        return " ".join(str(start + step) for start, step in zip(self.target.corner, (x, y, z), strict=True))

    @property
    def _at_build(self) -> str:
        return f"in {self.target.dimension}" if self.target else f"at {self._marker('corner', ',limit=1')}"

    @property
    def _storage(self) -> str:
        return f"{NAMESPACE}:{self.key}"

    def _marker(self, role: str, conditions: str = "") -> str:
        return f"@e[type=minecraft:marker,tag={entity_tag(self.key)}.{role}{conditions}]"


def _pos(numbers: Sequence[int]) -> Pos:
    x, y, z = map(int, numbers)
    return x, y, z
