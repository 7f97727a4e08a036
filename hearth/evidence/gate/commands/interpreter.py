"""The gate for server commands, one to a line, as in a .mcfunction file, a console or the functions of a pack."""

import re
from collections.abc import Callable, Iterator, Mapping
from contextlib import nullcontext
from dataclasses import dataclass, field, replace
from pathlib import PurePath
from typing import NamedTuple

from hearth.evidence.errors import EvidenceError
from hearth.evidence.gate.commands.arguments import ID, read_ticks
from hearth.evidence.gate.commands.building_commands import BuildingCommands, PlaceTemplate
from hearth.evidence.gate.commands.command_names import DENIED, KNOWN, PLACING_NOTHING, command_name
from hearth.evidence.gate.commands.execute_context import Context, Unread, read_execute
from hearth.evidence.gate.commands.message_commands import Messages
from hearth.evidence.gate.commands.reader import Malformed, Reader
from hearth.evidence.gate.contents.hazards import hazards_in_words, runs_a_command
from hearth.evidence.gate.findings import Findings
from hearth.evidence.gate.policy import Policy
from hearth.evidence.receipts import ACTIONS, RUN_COMMANDS, RUN_FUNCTION, Decision
from hearth.evidence.text import MAX_TEXT_BYTES, decoded
from hearth.geometry import Pos

_MAX_CALL_DEPTH = 64
_MIN_COMMAND_COST = 128  # characters
_LONGEST_DELAY = 1200  # ticks
#: A function is read again at each call, until this many characters have been read in all.
_MAX_READ = 2 * MAX_TEXT_BYTES
#: The word run or, in an execute from before 1.13, a position and perhaps a block to detect.
_BEFORE_A_COMMAND = re.compile(
    r"(?<=\s)run\s+|(?<=execute )\S+(?: [~\d.-]+){3} (?:detect(?: [~\d.-]+){3} \S+ \S+ )?(?!run )"
)


def judge_commands(data: bytes, name: str | PurePath, policy: Policy, at: Pos | None = None) -> Decision:
    """Judge commands that are to be run `at` a position. Unless `name` ends in .mcfunction, they are for a console."""
    in_function = ACTIONS.get(PurePath(name).suffix.lower()) == RUN_FUNCTION
    findings = Findings(policy)
    commands = CommandInterpreter(findings, at)
    commands.run(Function("", list(lines_of(decoded(data, name), in_function))), commands.start)
    commands.finish()
    return findings.decision(RUN_FUNCTION if in_function else RUN_COMMANDS, data, at)


class Function(NamedTuple):
    #: Its path in a pack.
    file: str
    #: Each command with the number of its line.
    lines: list[tuple[int, str]]


@dataclass
class PackLibrary:
    """What the commands of a pack can call on."""

    #: By id. A tag, whose id starts with #, has the functions that it lists, or None for one that the pack lacks.
    functions: Mapping[str, list[Function | None]] = field(default_factory=dict)
    place_template: PlaceTemplate = lambda _: []


def full_id(name: str) -> str:
    """Add the namespace "minecraft" to an id that has none."""
    tag = "#" if name.startswith("#") else ""
    bare = name.removeprefix("#").removeprefix(":")
    return tag + (bare if ":" in bare else f"minecraft:{bare}")


class CommandInterpreter:
    """Follows commands as the game would run them, into the functions that they call."""

    def __init__(self, findings: Findings, at: Pos | None, library: PackLibrary | None = None) -> None:
        self.start = Context.at(at)
        #: The files of the functions that have been run.
        self.visited: set[str] = set()
        self._findings = findings
        self._library = library or PackLibrary()
        self._running: list[str] = []
        self._characters_read = 0
        self._building = building = BuildingCommands(findings, self.start.start, self._library.place_template)
        messages = Messages(findings)
        self._readers: dict[str, Callable[[Reader, Context], None]] = {
            "setblock": building.setblock,
            "fill": building.fill,
            "summon": building.summon,
            "give": building.give,
            "place": building.place,
            "forceload": building.forceload,
            "say": messages.say,
            "me": messages.say,
            "tell": messages.tell,
            "tellraw": messages.tellraw,
            "title": messages.title,
            "playsound": messages.playsound,
            "particle": messages.particle,
            "time": messages.time,
            "weather": messages.weather,
            "list": messages.query,
            "seed": messages.query,
            "help": messages.query,
            "function": self._function,
            "schedule": self._schedule,
        }

    def run(self, function: Function, context: Context) -> None:
        if function.file in self._running:
            self._findings.review("recursion", f"{function.file} is called or scheduled from itself, without a bound")
            return
        if len(self._running) >= _MAX_CALL_DEPTH or (
            function.file in self.visited and self._characters_read > _MAX_READ
        ):
            self._findings.review("calls", "its functions call one another too deeply or too often to be followed")
            return
        self.visited.add(function.file)
        self._running.append(function.file)
        with self._building.combined.uncertain():
            for number, line in function.lines:
                # Every command takes some time, however short it is.
                self._characters_read += max(len(line), _MIN_COMMAND_COST)
                with self._findings.at(f"{function.file}: line {number}".removeprefix(": ")):
                    self._findings.count("commands", 1)
                    is_plain = command_name(line) not in ("execute", "return", "schedule", "function")
                    with nullcontext() if is_plain else self._building.combined.uncertain():
                        self._line(line, context)
                if not is_plain and re.search(r"\breturn\b", line):
                    context = replace(context, may_be_skipped=True)
        self._running.pop()

    def call(self, name: str, context: Context) -> None:
        for function in self._library.functions.get(full_id(name), [None]):
            if function:
                self.run(function, context)
            elif "function" not in self._findings.policy.commands.allow:
                self._findings.review("function", f"what the function {name} does is not in the file", name)

    def finish(self) -> None:
        self._building.combined.finish()

    def _line(self, line: str, context: Context) -> None:
        if line.startswith("$"):
            self._findings.review("macro", "a macro is completed only when it is run")
            self._search_for_hazards(line[1:])
            return
        reader = Reader(line)
        start = 0
        name = ""
        try:
            next_context: Context | None = context
            while next_context:
                start = reader.position
                name = command_name(reader.word("a command"))
                next_context = self._command(name, reader, next_context)
        except (Malformed, Unread) as error:
            if isinstance(error, Malformed):
                self._findings.review("malformed", f"{name} is malformed: {error}", name)
            else:
                self._findings.review("execute", f"what execute {error} does cannot be told", str(error))
            self._search_for_hazards(line[start:])

    def _command(self, name: str, reader: Reader, context: Context) -> Context | None:
        """Judge one command. Returns the context of the next command on the line, if this one runs another."""
        self._check_name(name)
        if name == "execute":
            return read_execute(reader, context, self._findings)
        if name == "return":
            result = reader.word("run, fail or a number", "run|fail|-?[0-9]{1,10}")
            if result == "run":
                return context
            reader.end()
        elif name in self._readers:
            self._readers[name](reader, context)
        else:
            self._unlisted(name, reader.text[reader.position :])
        return None

    def _check_name(self, name: str) -> None:
        rules = self._findings.policy.commands
        if name in rules.deny or (name in DENIED and name not in rules.allow):
            self._findings.deny(f"command {name}", f"{name} is not allowed")

    def _unlisted(self, name: str, arguments: str) -> None:
        self._findings.effects.others[f"runs {name[:40]}"] += 1
        if name not in self._findings.policy.commands.allow and name not in DENIED:
            kind = f"command {name}" if name in KNOWN else "command"
            self._findings.review(kind, f"{name[:40]} is not among the policy's commands.allow", name)
        self._search_arguments(name, arguments)

    def _search_for_hazards(self, line: str) -> None:
        """Search a line that could not be parsed for denied commands and hazards.

        A player or a score may be called run, so every such word is taken to start a command.
        """
        commands = [line.strip()]
        if command_name(commands[0]) in ("execute", "return"):
            commands = _BEFORE_A_COMMAND.split(line)
        for command in filter(None, map(str.strip, commands)):
            first, *arguments = command.split(maxsplit=1)
            self._check_name(name := command_name(first))
            self._search_arguments(name, "".join(arguments))
            if name == "execute":
                for summoned in re.findall(r"\ssummon\s+(\S+)", command):
                    self._search_arguments("summon", summoned)

    def _search_arguments(self, name: str, arguments: str) -> None:
        if name not in ("say", "me", "tell", "title") and runs_a_command(arguments):
            self._findings.hazard("click_commands", "text that runs a command when it is clicked")
        if name not in PLACING_NOTHING:
            without_selectors = re.sub(r"@[a-z]\[[^\]\[\"']*\]", "", arguments)
            placed = re.sub(r" replace [\w:#]+$", "", without_selectors) if name == "fill" else without_selectors
            for hazard, word in hazards_in_words(placed):
                self._findings.hazard(hazard, word)

    def _function(self, reader: Reader, context: Context) -> None:
        name = reader.word("a function", f"#?{ID}")
        self.call(name, context)
        if not reader.done:
            self._findings.review("macro", "a macro is completed only when it is run")
            self._search_arguments("data", reader.rest())

    def _schedule(self, reader: Reader, context: Context) -> None:
        action = reader.choice("function", "clear")
        name = reader.word("a function", f"#?{ID}")
        if action == "clear":
            if full_id(name) not in self._library.functions:
                self._findings.review("function", f"it stops {name}, which is not in the file", name)
        else:
            delay = read_ticks(reader)
            if not reader.done:
                reader.choice("append", "replace")
            self._findings.effects.others[f"runs {name} after {delay:g} ticks"] += 1
            if delay > _LONGEST_DELAY:
                self._findings.review("delay", f"{name} would run over a minute later, when the owner may have left")
            self.call(name, context.by_the_server())
        reader.end()


def lines_of(text: str, in_function: bool = True) -> Iterator[tuple[int, str]]:
    """Yield each command with its line number. In a function, a final backslash joins lines, except after a comment."""
    if "\0" in text:
        raise EvidenceError("the commands are not UTF-8 text; save them as UTF-8")
    joined: list[str] = []
    for number, raw in enumerate([*re.split("\r\n|\r|\n", text), ""], 1):
        line = raw.strip()
        if in_function and line.endswith("\\") and (joined or not line.startswith("#")):
            joined.append(line[:-1])
            continue
        if (whole := "".join([*joined, line]).strip()) and not whole.startswith("#"):
            yield number - len(joined), whole
        joined = []
