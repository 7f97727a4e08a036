"""`hearth check`"""

from pathlib import Path
from typing import Annotated

import typer

from hearth.cli.answers import DONE, NO, AsJson, SchematicFile, answer, as_data, reporting, running_users_code
from hearth.cli.loading import rules_in
from hearth.persistence import FileReport, check_file

_SHOWN = 30


def check(
    file: SchematicFile,
    rules: Annotated[list[str] | None, typer.Option(help="A module or .py file with further rules.")] = None,
    as_json: AsJson = False,
) -> None:
    """Validate a schematic's blocks, against its contracts if its companion is there."""
    with reporting(as_json), running_users_code():
        report = check_file(file, rules_in(rules or ()))
    data = {
        "ok": report.ok,
        "faults": as_data(report.faults),
        "inherited": as_data(report.inherited),
        "unverified": [each._asdict() for each in report.unverified],
        "companion": report.companion,
        "not_run": report.not_run,
    }
    answer(as_json, data, _text(file, report), DONE if report.ok else NO)


def _text(file: Path, report: FileReport) -> str:
    count = len(report.faults)
    lines = [f"{file}: " + (f"{count:,} fault{'s' * (count > 1)}" if count else "no faults")]
    lines += [f"  {fault}" for fault in report.faults[:_SHOWN]]
    if count > _SHOWN:
        lines.append(f"  and {count - _SHOWN:,} more; --json lists them all")
    if report.inherited:
        lines.append(f"Faults that the land had already: {len(report.inherited):,}. --json lists them.")
    if unknown := sorted({each.rule for each in report.unverified}):
        lines.append(f"Unverified: its contracts name {', '.join(unknown)}. Give their module with --rules.")
    if report.not_run:
        lines.append(f"The companion is {report.companion}, so these rules could not run: {', '.join(report.not_run)}")
    return "\n".join(lines)
