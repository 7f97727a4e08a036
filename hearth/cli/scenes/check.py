"""`hearth check`"""

from dataclasses import asdict
from pathlib import Path
from typing import Annotated

import typer

from hearth.cli.support.answers import DONE, NO, AsJson, SchematicFile, answer, as_data, reporting, running_users_code
from hearth.cli.support.program_loading import rules_in
from hearth.kernel import Fault
from hearth.persistence import FileReport, check_file
from hearth.phrases import counted

_FAULTS_SHOWN = 30
_NOTES_SHOWN = 5


def check(
    file: SchematicFile,
    rules: Annotated[
        list[str] | None,
        typer.Option(
            metavar="MODULE", help="A module or .py file with further rules. It is run as Python. Repeatable."
        ),
    ] = None,
    as_json: AsJson = False,
) -> None:
    """Validate a schematic.

    With its .hearth file beside it, the blocks are checked against everything that the components promised. Without
    one, only the rules that need nothing but blocks run. The exit code is 1 if there are faults, or if the file could
    not be fully examined.
    """
    with reporting(as_json), running_users_code():
        report = check_file(file, rules_in(rules or ()))
    data = {
        "ok": report.ok,
        "faults": as_data(report.faults),
        "inherited": as_data(report.inherited),
        "given_up": as_data(report.given_up),
        "unverified": [each._asdict() for each in report.unverified],
        "companion": report.companion,
        "not_run": report.not_run,
        "notes": as_data(report.notes),
        "examined": asdict(report.examined),
        "unexamined": report.unexamined,
    }
    answer(as_json, data, _text(file, report), DONE if report.ok else NO)


def _text(file: Path, report: FileReport) -> str:
    lines = [f"{file}: {_verdict(report)}", *_listed(report.faults, _FAULTS_SHOWN)]
    lines += [f"Not examined: {why}." for why in report.unexamined]
    if unknown := sorted({each.rule for each in report.unverified}):
        lines.append(f"Unverified: its contracts name {', '.join(unknown)}. Give their module with --rules.")
    if report.inherited:
        lines.append(f"Faults that the land or a prefab had already: {len(report.inherited):,}.")
        lines += _listed(report.inherited, _NOTES_SHOWN)
    for name in dict.fromkeys(each.against for each in report.given_up):
        lines.append(f"Given up by {name}, and not counted as faults:")
        lines += _listed(tuple(each for each in report.given_up if each.against == name), _NOTES_SHOWN)
    if report.notes:
        lines.append(f"{counted(len(report.notes), 'note')}, not counted as faults:")
        lines += _listed(report.notes, _NOTES_SHOWN)
    lines += _coverage(report)
    if report.not_run:
        lines.append(
            f"Its .hearth companion is {report.companion}, so these rules could not run: {', '.join(report.not_run)}"
        )
    return "\n".join(lines)


def _verdict(report: FileReport) -> str:
    if report.faults:
        return counted(len(report.faults), "fault")
    return "no faults" if report.ok else "not verified"


def _listed(findings: tuple[Fault, ...], limit: int) -> list[str]:
    """Return one line for each kind of finding, so that a thousand of one kind do not hide the others."""
    kinds: dict[tuple[str, str, str], list[Fault]] = {}
    for each in findings:
        kinds.setdefault((each.rule, each.component, each.why), []).append(each)
    shown = list(kinds.values())[:limit]
    lines = [f"  {first}" + (f" (and {len(others):,} more like it)" if others else "") for first, *others in shown]
    if hidden := len(findings) - sum(map(len, shown)):
        lines.append(f"  and {hidden:,} more; --json lists them all")
    return lines


def _coverage(report: FileReport) -> list[str]:
    """Return lines that say how much of the file was examined."""
    seen = report.examined
    lines = [f"Examined {counted(seen.blocks, 'block')} by {counted(len(seen.rules), 'rule')}."]
    if report.companion != "ok":
        lines[0] += " What will surround it in the world is unknown. Entities, contents and redstone are not judged."
    if seen.unknown_blocks:
        blocks = counted(seen.unknown_blocks, "block")
        lines.append(f"Hearth has no model of {blocks}, such as those of mods. Each is assumed to suit its neighbours.")
    if seen.omitted_as_air:
        lines.append(f"The file leaves out {counted(seen.omitted_as_air, 'cell')}, taken as air.")
    if seen.omitted_as_unknown:
        cells = counted(seen.omitted_as_unknown, "cell")
        lines.append(f"The file leaves {cells} to the land, so how its blocks meet that land was not examined.")
    return lines
