"""Choosing how to judge a file, by its extension."""

from pathlib import Path

from hearth.evidence.errors import EvidenceError
from hearth.evidence.gate.commands.interpreter import judge_commands
from hearth.evidence.gate.commands.pack import judge_pack
from hearth.evidence.gate.paste import judge_paste
from hearth.evidence.gate.policy import Policy
from hearth.evidence.gate.program import run_program
from hearth.evidence.receipts import ACTIONS, RUN_COMMANDS, RUN_FUNCTION, RUN_PACK, RUN_PROGRAM, Decision
from hearth.evidence.text import bytes_of
from hearth.formats import FormatError
from hearth.formats.encoding.nbt import MAX_UNPACKED_BYTES
from hearth.geometry import Pos


def judge(file: Path, policy: Policy, at: Pos | None = None, seed: int = 0, confined: bool = True) -> Decision:
    """Judge a file under a policy. `at` is where it is to be pasted or run; `seed` and `confined` are for programs."""
    action = ACTIONS.get(extension := file.suffix.lower())
    try:
        if action == RUN_PROGRAM:
            return run_program(bytes_of(file), file, policy, seed, confined).decision
        if action == RUN_PACK:
            return judge_pack(bytes_of(file, MAX_UNPACKED_BYTES), policy, at)
        if action in (RUN_COMMANDS, RUN_FUNCTION):
            return judge_commands(bytes_of(file), file, policy, at)
        if action or extension == ".mcstructure":  # the reader says why it cannot read that
            return judge_paste(bytes_of(file, MAX_UNPACKED_BYTES), file, policy, at)
    except FormatError as error:
        raise FormatError(f"{file}: {error}") from error
    raise EvidenceError(f"{file}: the gate judges files whose names end in {', '.join(ACTIONS)}")
