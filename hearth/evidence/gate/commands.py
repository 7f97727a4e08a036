"""The gate for server commands, one to a line, as in a .mcfunction file or a console."""

import re
from collections.abc import Iterator, Mapping
from math import floor
from pathlib import PurePath
from typing import NamedTuple

from hearth.evidence.errors import EvidenceError
from hearth.evidence.gate.command_names import ALLOWED, BUILDING, CHAT, DENIED, DISPLAY, REMOVING, command_name
from hearth.evidence.gate.hazards import hazards_in_command
from hearth.evidence.gate.objections import Objection, decided
from hearth.evidence.gate.paste import entities_in, outside_area, oversized, terms_of
from hearth.evidence.gate.policy import Area, Policy
from hearth.evidence.receipts import ACTIONS, RUN_COMMANDS, RUN_FUNCTION, Decision
from hearth.evidence.text import decoded
from hearth.formats import Verbatim
from hearth.geometry import Box, Pos

_COORDINATE = re.compile(r"(~?)(-?[0-9]{0,9}\.?[0-9]{0,20})")
_UNSEEN_EFFECT = re.compile(r" (store|summon|function) ")
_LONGEST, _MOST_RUNS = 1 << 15, 16


def judge_commands(data: bytes, name: str | PurePath, policy: Policy, at: Pos | None = None) -> Decision:
    """`at` is where they are to be run. Unless its name says that it is a function, a file is for a console."""
    in_function = ACTIONS.get(PurePath(name).suffix.lower()) == RUN_FUNCTION
    objections = Commands(policy, at).objections_to(decoded(data, name), in_function)
    return decided(RUN_FUNCTION if in_function else RUN_COMMANDS, data, policy, objections, terms_of(at))


class Template(NamedTuple):
    """What placing a structure amounts to."""

    box: Box
    blocks: int
    entities: int

    @classmethod
    def of(cls, content: Verbatim) -> "Template":
        return cls(content.box, int(content.counts()[~content.voids()].sum()), entities_in(content))


class Commands:
    """It counts blocks and entities over all that it is shown. `templates` are the structures that may be placed."""

    def __init__(self, policy: Policy, at: Pos | None, templates: Mapping[str, Template] | None = None) -> None:
        self._policy, self._at = policy, at
        self._templates = templates or {}
        self._blocks = self._entities = 0

    def objections_to(self, text: str, in_function: bool = True) -> Iterator[Objection]:
        if "\0" in text:
            raise EvidenceError("the commands are not UTF-8 text; save them as UTF-8")
        for number, line in _lines(text, in_function):
            for objection in self._in_line(line):
                yield objection.within(f"line {number}")

    def _in_line(self, line: str) -> Iterator[Objection]:
        if line.startswith("$"):
            yield Objection("REVIEW", "a macro is completed only when it is run")
        line = " ".join(line.removeprefix("$").split())
        # A player or a score may be called run, so each such word is taken to start a command.
        starts = [found.end() for found in re.finditer("(?<= )run ", line)] * (
            command_name(line) in ("execute", "return")
        )
        if len(line) > _LONGEST or len(starts) > _MOST_RUNS:
            yield Objection("REVIEW", f"it is past the limit of {_LONGEST:,} characters, or of {_MOST_RUNS} runs")
            return
        for start in (0, *starts):
            yield from self._in_command(line[start:], line[:start])

    def _in_command(self, command: str, context: str) -> Iterator[Objection]:
        name, words, rules = command_name(command), command.split()[1:], self._policy.commands
        if name in rules.deny or (name in DENIED and name not in rules.allow):
            yield Objection("DENY", f"{name} is not allowed")
        elif name not in ALLOWED and name not in rules.allow:
            yield Objection("REVIEW", f"{name[:40]} is not among the policy's commands.allow")
        if name == "execute":
            if effect := _UNSEEN_EFFECT.search(command):
                yield Objection("REVIEW", f"what execute {effect[1]} changes cannot be told from the text")
        elif name not in CHAT | REMOVING:
            placed = re.sub(r" replace [\w:#]+$", "", command) if name == "fill" else command
            for hazard, word in hazards_in_command(placed, text_only=name in DISPLAY):
                if hazard not in self._policy.paste.allow:
                    yield Objection("DENY", f"{hazard}: {word} is not in the policy's paste.allow")
        if name == "forceload" and self._policy.paste.area and words[:1] == ["add"]:
            yield from self._loading(words[1:], self._policy.paste.area)
        if name in BUILDING:
            if context and (self._policy.paste.area or re.search("@[ae]| on ", context)):
                yield Objection("REVIEW", f"execute leaves open where, or how often, {name} is run")
            yield from self._building(name, words, command)

    def _building(self, name: str, words: list[str], command: str) -> Iterator[Objection]:
        blocks = None
        match name, words:
            case "setblock", [x, y, z, _, *_]:
                box = self._spanning([x, y, z])
            case "fill", [_, _, _, _, _, _, _, *_]:
                box = self._spanning(words[:6])
            case "summon", [_, *rest]:
                box = self._spanning(rest[:3] or ["~"] * 3)
                self._entities += 1 + ("Passengers" in command) * len(re.findall(r"\bid\W*:", command))
            case "place", ["template", template, *rest] if template in self._templates and len(rest) in (0, 3):
                (extent, blocks, entities), corner = self._templates[template], self._spanning(rest or ["~"] * 3)
                box = corner and extent.moved(*corner.low)
                self._entities += entities
            case _:
                box = None
        if box is None:
            unplaced = " without --at" * (self._at is None and "~" in command)
            yield Objection("REVIEW", f"what {name} builds, or where, cannot be told{unplaced}")
            return
        earlier, self._blocks = self._blocks, self._blocks + (box.volume if blocks is None else blocks)
        if self._blocks > (most := self._policy.commands.max_blocks) >= earlier:
            yield Objection("DENY", f"size: with it, more than {most:,} blocks are set")
        if self._entities > (most := self._policy.paste.max_entities) and name in ("summon", "place"):
            yield Objection("DENY", f"entities: with it, there are more than {most:,}")
        yield from oversized(box, self._policy.paste)
        yield from outside_area(box, self._policy.paste)

    def _loading(self, columns: list[str], area: Area) -> Iterator[Objection]:
        """The game loads whole chunks, so one cell past the area's edge is let through."""
        y = str(area.corner[1])
        if len(columns) not in (2, 4) or not (
            box := self._spanning([columns[0], y, columns[1], columns[-2], y, columns[-1]])
        ):
            yield Objection("REVIEW", "where forceload acts cannot be told from the text")
        else:
            yield from outside_area(
                box._replace(x1=max(box.x0, box.x1 - 1), z1=max(box.z0, box.z1 - 1)), self._policy.paste
            )

    def _spanning(self, words: list[str]) -> Box | None:
        """The box of one corner or two. Without a position, relative ones give a size but no place."""
        found = [each for word in words if (each := _COORDINATE.fullmatch(word)) and each[2] not in ("-", ".", "-.")]
        if len(found) != len(words) or len(words) % 3:
            return None
        relative = [bool(each[1]) for each in found]
        if self._at is None and (relative[:3] != relative[-3:] or (any(relative) and self._policy.paste.area)):
            return None
        origin = self._at or (0, 0, 0)
        cells = [floor(float(each[2] or 0)) + origin[n % 3] * relative[n] for n, each in enumerate(found)]
        (x0, y0, z0), (x1, y1, z1) = cells[:3], cells[-3:]
        return Box.spanning((x0, y0, z0), (x1, y1, z1))


def _lines(text: str, in_function: bool) -> Iterator[tuple[int, str]]:
    """In a function a backslash joins the next line on. A comment is not let to hide one in that way."""
    joined: list[str] = []
    for number, raw in enumerate([*re.split("\r\n|\r|\n", text), ""], 1):
        line = raw.strip()
        if in_function and line.endswith("\\") and (joined or not line.startswith("#")):
            joined.append(line[:-1])
            continue
        if (whole := "".join([*joined, line])) and not whole.startswith("#"):
            yield number - len(joined), whole
        joined = []
