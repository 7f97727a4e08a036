"""Where, as whom and how often a command is run, and how `execute` changes that."""

import math
from dataclasses import dataclass, replace

from hearth.blocks.entity import Point
from hearth.evidence.gate.commands.arguments import (
    ID,
    CommandTarget,
    Position,
    read_block,
    read_name,
    read_position,
    read_target,
)
from hearth.evidence.gate.commands.reader import Reader
from hearth.evidence.gate.contents.checker import ContentsChecker
from hearth.evidence.gate.contents.names import plain_name
from hearth.evidence.gate.effects import RUN_POSITION, WORLD
from hearth.evidence.gate.findings import Findings
from hearth.geometry import Pos

RUNNER = CommandTarget("@s", "@s")
#: When a function runs repeatedly. Messages are allowed at every start.
AT_EVERY_START = "whenever the server starts or reloads"
IN_EVERY_TICK = "in every tick"
_ANGLE = r"~?-?[0-9.]{1,20}|~"


@dataclass(frozen=True)
class Place:
    #: What the point counts from: the world, or the position where the file is run.
    frame: str
    point: Point
    #: Whether it was given relative to whoever runs the file.
    is_relative: bool = False

    @property
    def cell(self) -> Pos:
        x, y, z = map(math.floor, self.point)
        return x, y, z


@dataclass(frozen=True)
class Context:
    """The circumstances in which a command runs."""

    #: Where whoever runs the file stands.
    start: Place
    #: Where ~ ~ ~ is, or why that cannot be told.
    origin: Place | str
    #: Who @s is.
    executor: CommandTarget = RUNNER
    #: The first and the last of the selectors for each of whose entities the command is run.
    forks: tuple[CommandTarget, ...] = ()
    #: Why the command may run again and again, if it may.
    recurring: str = ""
    in_other_dimension: bool = False
    #: Whether it runs only if the world is in some state, so that a message would give that state away.
    conditional: bool = False
    #: Whether it may not be run at all, even for a reason that gives nothing away.
    may_be_skipped: bool = False

    @classmethod
    def at(cls, position: Pos | None) -> "Context":
        start = Place(WORLD if position else RUN_POSITION, position or (0, 0, 0), is_relative=True)
        return cls(start, start)

    def by_the_server(self, recurring: str = "") -> "Context":
        """Return the context of a function that is scheduled, or that a tag runs."""
        origin = "is run by the server, at the world's spawn"
        return replace(self, origin=origin, executor=RUNNER, recurring=recurring or self.recurring)

    def place_of(self, position: Position) -> Place | str:
        """Resolve a position, or return the reason why it cannot be worked out."""
        if not any(position.marks):
            return Place(WORLD, position.numbers)
        if isinstance(self.origin, str):
            return self.origin
        if "^" in position.marks:
            return "depends on which way someone faces"
        if not all(position.marks) and self.origin.frame != WORLD:
            return "mixes relative and absolute coordinates, which needs --at"
        axes = zip(position.numbers, position.marks, self.origin.point, strict=True)
        x, y, z = (number + start if mark else number for number, mark, start in axes)
        return replace(self.origin, point=(x, y, z))


def read_execute(reader: Reader, context: Context, findings: Findings) -> Context | None:
    """Read `execute` up to and including `run`. Returns the context of the command that follows, if one does."""
    while True:
        step = reader.word("a part of execute")
        if step == "run":
            return context
        context = _after(step, reader, context, findings)
        if reader.done and step in ("if", "unless", "summon"):
            return None


def _after(step: str, reader: Reader, context: Context, findings: Findings) -> Context:
    """Read one subcommand of `execute`, and return the context after it."""
    match step:
        case "as":
            target = read_target(reader)
            executor = context.executor if target.selector == "@s" else target
            return replace(_for_each(target, context), executor=executor)
        case "at":
            return _at(read_target(reader), context)
        case "positioned" if _next_is(reader, "as"):
            return _at(read_target(reader), context)
        case "positioned" if _next_is(reader, "over"):
            reader.word("a heightmap")
            return replace(context, origin="depends on the height of the land")
        case "positioned":
            return replace(context, origin=context.place_of(read_position(reader)))
        case "rotated" if _next_is(reader, "as"):
            return _for_each(read_target(reader), context)
        case "rotated":
            reader.word("an angle", _ANGLE)
            reader.word("an angle", _ANGLE)
        case "facing" if _next_is(reader, "entity"):
            context = _for_each(read_target(reader), context)
            reader.choice("eyes", "feet")
        case "facing":
            read_position(reader)
        case "anchored":
            reader.choice("eyes", "feet")
        case "align":
            return _aligned(reader.word("axes", "[xyz]{1,3}"), context)
        case "in":
            elsewhere = plain_name(reader.word("a dimension", ID)) != "overworld"
            return replace(context, origin="is in a dimension of the file's choosing", in_other_dimension=elsewhere)
        case "on":
            related = CommandTarget(f"the {reader.word('a relation')} of an entity", "@e")
            return replace(_for_each(related, context), executor=related)
        case "summon":
            ContentsChecker(findings).entity(reader.word("an entity"))
            findings.review("execute", "what execute summon does with its entity cannot be told", step)
        case "if" | "unless":
            return _condition(reader, replace(context, may_be_skipped=True))
        case _:
            raise Unread(step[:40])
    return context


class Unread(ValueError):
    """Names a part of `execute` that may be well formed, but that the gate does not follow."""


def _next_is(reader: Reader, word: str) -> bool:
    return reader.text.startswith(f"{word} ", reader.position) and bool(reader.word())


def _for_each(target: CommandTarget, context: Context) -> Context:
    # Options test the world: they match only if someone is there, or has something.
    context = replace(context, conditional=context.conditional or bool(target.options))
    if target.options or target.selector not in ("@s", "@p"):
        context = replace(context, may_be_skipped=True)
    return context if target.is_one_player else replace(context, forks=(*context.forks[:1], target))


def _at(target: CommandTarget, context: Context) -> Context:
    context = _for_each(target, context)
    who = context.executor if target.selector == "@s" else target
    return replace(context, origin=context.start if who == RUNNER else f"is aimed at {who.written[:60]}")


def _aligned(axes: str, context: Context) -> Context:
    if isinstance(origin := context.origin, str):
        return context
    x, y, z = (math.floor(n) if axis in axes else n for axis, n in zip("xyz", origin.point, strict=True))
    return replace(context, origin=replace(origin, point=(x, y, z)))


def _condition(reader: Reader, context: Context) -> Context:
    match kind := reader.word("a condition"):
        case "block":
            read_position(reader, of_block=True)
            reader.skip("#")
            read_block(reader)
        case "loaded":
            read_position(reader, of_block=True)
        case "biome":
            read_position(reader, of_block=True)
            reader.skip("#")
            read_name(reader, "a biome")
            reader.end_argument()
        case "dimension":
            reader.word("a dimension", ID)
            return context
        case "entity":
            if (target := read_target(reader)).selector and not target.options:
                return context
        case _:
            raise Unread(f"if {kind[:40]}")
    return replace(context, conditional=True)
