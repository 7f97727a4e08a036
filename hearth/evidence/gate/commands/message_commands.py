"""The commands that tell or show players something, and those that only set the time or the weather."""

import re
from typing import Any

from hearth.evidence.gate.commands.arguments import (
    ID,
    CommandTarget,
    read_compound,
    read_name,
    read_position,
    read_target,
    read_ticks,
)
from hearth.evidence.gate.commands.execute_context import AT_EVERY_START, RUNNER, Context
from hearth.evidence.gate.commands.reader import Reader
from hearth.evidence.gate.contents import names
from hearth.evidence.gate.contents.text_components import Shown, check_text
from hearth.evidence.gate.findings import Findings

_LONGEST_MESSAGE = 8000  # characters
_LONGEST_TITLE = 600  # ticks, for each of fading in, staying and fading out
_LOUDEST = 4  # times the ordinary range of a sound
_SOUND_SOURCES = ("master", "music", "record", "weather", "block", "hostile", "neutral", "player", "ambient", "voice")
#: How the game shows what players say and do, in English and as keys for translation.
_FORGED_CHAT = re.compile(
    r"^ *(<\w{1,16}>|\[(Server|Rcon)[\]:])|\w (joined|left) the game|\w whispers to you"
    r"|chat\.type\.|multiplayer\.player\.|commands\.message\.",
    re.MULTILINE,
)


class Messages:
    """Each public method parses and judges the command that it is named for."""

    def __init__(self, findings: Findings) -> None:
        self._findings = findings

    def say(self, reader: Reader, context: Context) -> None:
        self._speech(reader, context, CommandTarget("@a", "@a"))

    def tell(self, reader: Reader, context: Context) -> None:
        self._speech(reader, context, read_target(reader))

    def tellraw(self, reader: Reader, context: Context) -> None:
        target = read_target(reader)
        if _FORGED_CHAT.search(_shown_words(self._text(reader, Shown.CLICKABLE))):
            self._findings.review("aimed", "its message looks like a player's chat, or like the server's", "tellraw")
        self._sent("sends a message", target, context)

    def title(self, reader: Reader, context: Context) -> None:
        target = read_target(reader)
        part = reader.choice("title", "subtitle", "actionbar", "times", "clear", "reset")
        if part == "times":
            ticks = [read_ticks(reader) for _ in range(3)]
            if max(ticks) > _LONGEST_TITLE:
                self._findings.review("title", f"a title would cover the screen for over {_LONGEST_TITLE} ticks")
        elif part not in ("clear", "reset"):
            self._text(reader, Shown.UNCLICKABLE)
        reader.end()
        self._sent("shows a title", target, context)

    def playsound(self, reader: Reader, context: Context) -> None:
        reader.word("a sound", ID)
        if not reader.done:
            reader.choice(*_SOUND_SOURCES, "ui")
        target = RUNNER if reader.done else read_target(reader)
        if not reader.done:
            read_position(reader)
        volume, *_ = [0 if reader.done else reader.number() for _ in ("volume", "pitch", "least volume")]
        reader.end()
        if not 0 <= volume <= _LOUDEST:
            self._findings.review("sound", f"a sound has the volume {volume:g}, and not from 0 to {_LOUDEST}")
        self._sent("plays a sound", target, context)

    def particle(self, reader: Reader, context: Context) -> None:
        name = names.plain_name(read_name(reader, "a particle"))
        count = 1
        if reader.peek() == "{":
            read_compound(reader)
        else:
            reader.end_argument()
        if not reader.done:
            read_position(reader)
        if not reader.done:
            read_position(reader)
            reader.number()
            count = max(1, reader.whole_number())
        if not reader.done:
            reader.choice("force", "normal")
        if not reader.done:
            read_target(reader)
        reader.end()
        if name not in names.PARTICLES:
            self._findings.review_unless_accepted("particle", name, "is a particle that is not known to be harmless")
        self._findings.count("particles", count)
        self._findings.effects.others["shows a particle"] += count
        if isinstance(context.origin, str) and "aimed" in context.origin:
            self._findings.review("aimed", f"particle {context.origin}", "particle")
        self._seen_by(CommandTarget("@a", "@a"), context)

    def time(self, reader: Reader, context: Context) -> None:
        action = reader.choice("set", "add", "query")
        value = reader.word("a time")
        reader.end()
        if action != "query":
            self._setting("time", f"{action} {value}", action == "set" and value in ("day", "noon"), context)

    def weather(self, reader: Reader, context: Context) -> None:
        kind = reader.choice("clear", "rain", "thunder")
        duration = "" if reader.done else reader.word("a time", r"[0-9.]{1,12}[tsd]?")
        reader.end()
        self._setting("weather", f"{kind} {duration}".strip(), kind == "clear" and not duration, context)

    def query(self, reader: Reader, context: Context) -> None:
        """Read `list`, `seed` or `help`, which are harmless because they answer only whoever runs them."""
        if not reader.done:
            reader.word()
        reader.end()

    def _setting(self, command: str, value: str, is_harmless: bool, context: Context) -> None:
        self._findings.effects.others[f"runs {command} {value}"] += 1
        if command not in self._findings.policy.commands.allow and (context.recurring or not is_harmless):
            why = f"{command} {value} changes the world for everyone, and is not among the policy's commands.allow"
            self._findings.review(f"command {command}", why)

    def _speech(self, reader: Reader, context: Context, target: CommandTarget) -> None:
        if reader.done:
            raise reader.error("a message")
        message = reader.rest()
        if selector := re.search(r"@[aeprn]|@s\[", message):
            why = f"the game replaces {selector[0]} in a message with whoever it finds"
            self._findings.review("revealing text", why, "selector")
        if context.executor != RUNNER:
            self._findings.review("aimed", f"it speaks in the name of {context.executor.written}", "say")
        self._check_length(message)
        self._sent("sends a message", target, context)

    def _text(self, reader: Reader, shown: Shown) -> Any:
        self._check_length(reader.text[reader.position :])
        text = reader.value()
        check_text(self._findings, text, shown)
        reader.end()
        return text

    def _check_length(self, message: str) -> None:
        if len(message) > _LONGEST_MESSAGE:
            self._findings.review("message", f"a message is longer than {_LONGEST_MESSAGE:,} characters")

    def _sent(self, phrase: str, target: CommandTarget, context: Context) -> None:
        self._findings.count("messages", 1)
        self._findings.effects.others[phrase] += 1
        self._seen_by(target, context)

    def _seen_by(self, target: CommandTarget, context: Context) -> None:
        # Once for each player, to that player, is no more than once to them all.
        each_their_own = context.forks == (context.executor,) and context.executor.is_players and target == RUNNER
        if context.forks and not each_their_own:
            self._findings.review("how often", f"it is shown for each of {context.forks[0].written}, however many")
        if context.recurring and context.recurring != AT_EVERY_START:
            self._findings.review("how often", f"it is shown {context.recurring}")
        if context.conditional and not (target == RUNNER and context.executor == RUNNER):
            self._findings.review("revealing text", "whether it is shown tells others what execute found", "condition")
        if target.options & {"nbt", "predicate"}:
            self._findings.review("revealing text", f"{target.written} picks players by their data", "selector")


def _shown_words(text: Any) -> str:
    """Join a text component's parts, without their styles. A translation gives its key and its arguments."""
    if isinstance(text, dict):
        text = [text.get(key) for key in ("", "text", "translate", "fallback", "with", "extra")]
    if isinstance(text, list):
        return "".join(map(_shown_words, text))
    return re.sub("§.", "", text) if isinstance(text, str) else ""
