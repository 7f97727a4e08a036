"""Rewriting a file of runs so that each template's rows name the engine that is credited.

Every other byte stays, and signed results are never touched. Rows that no rule matches are left for a later rule. Two
processes take turns through the empty file .RUNS.jsonl.lock.
"""

import json
import re
from collections import Counter
from collections.abc import Iterator
from pathlib import Path
from typing import NamedTuple

from hearth.evidence.board.atomic_rewrite import replace_beginning, sole_rewriter
from hearth.evidence.board.attribution import UNATTRIBUTED, Label, RuleTable, is_template
from hearth.evidence.board.runs import MAX_INDEX_BYTES, runs_in
from hearth.evidence.text import bytes_of, printable

ORIGINAL = "recorded_as"
_BEFORE_A_VALUE = re.compile(r'\s*[{,]\s*("(?:[^"\\]|\\.)*")\s*:\s*')


class Relabelling(NamedTuple):
    line: int
    agent: str
    recorded: Label
    credited: Label


class RelabelledFile(NamedTuple):
    #: The whole file, relabelled.
    data: bytes
    runs: int
    changes: list[Relabelling]
    #: How many runs are of templates that no rule knows. They are left for a later rule.
    unattributed: int


def relabel_file(index: Path, table: RuleTable, write: bool) -> RelabelledFile:
    if not write:
        return relabelled(bytes_of(index, MAX_INDEX_BYTES), index, table)
    with sole_rewriter(index):
        before = bytes_of(index, MAX_INDEX_BYTES)
        if (result := relabelled(before, index, table)).changes:
            replace_beginning(index, before, result.data)
    return result


def relabelled(data: bytes, index: Path, table: RuleTable) -> RelabelledFile:
    lines = data.splitlines(keepends=True)
    changes: list[Relabelling] = []
    runs = unattributed = 0
    for run in runs_in(data, index):
        runs += 1
        if not is_template(run.claim.model):
            continue
        if (credited := run.claim.credited(table)) == UNATTRIBUTED:
            unattributed += 1
            continue
        changes.append(Relabelling(run.line, run.claim.agent, Label(run.claim.provider, run.claim.model), credited))
        lines[run.line - 1] = _with_label(lines[run.line - 1].decode(), credited).encode()
    return RelabelledFile(b"".join(lines), runs, changes, unattributed)


def relabelling_text(index: Path, result: RelabelledFile, written: bool) -> str:
    moves = Counter(f"{each.recorded} by {each.agent} -> {each.credited}" for each in result.changes)
    lines = [f"{count:7,}  {printable(move)}" for move, count in moves.items()]
    lines.append(
        f"{'Relabelled' if written else 'Would relabel'} {len(result.changes):,} of {result.runs:,} runs in {index}."
    )
    if result.unattributed:
        lines.append(f"Left as they are, since no rule knows their templates: {result.unattributed:,}.")
    if result.changes and not written:
        lines.append("This was a dry run; add --write to apply it.")
    return "\n".join(lines)


def _with_label(line: str, credited: Label) -> str:
    """Return a row with a new label. Its text is edited, since parsing would round the numbers of unknown fields."""
    places = dict(_values(line))
    kept = ", ".join(f'"{key}": {line[places[key]]}' for key in (*Label._fields, ORIGINAL) if key in places)
    edits = [(places[key], json.dumps(name)) for key, name in credited._asdict().items()]
    end = line.rindex("}")
    if ORIGINAL in places:
        edits.append((places[ORIGINAL], f"{{{kept}}}"))
    else:
        edits.append((slice(end, end), f', "{ORIGINAL}": {{{kept}}}'))
    for place, text in sorted(edits, key=lambda edit: edit[0].start, reverse=True):
        line = line[: place.start] + text + line[place.stop :]
    return line


def _values(line: str) -> Iterator[tuple[str, slice]]:
    """Yield each key of a valid JSON object, with the span of its value."""
    end = line.index("{")
    while key := _BEFORE_A_VALUE.match(line, end):
        _, end = json.JSONDecoder().raw_decode(line, key.end())
        yield json.loads(key[1]), slice(key.end(), end)
