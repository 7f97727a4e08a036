"""`hearth board`"""

from pathlib import Path
from typing import Annotated

import typer

from hearth.cli.evidence.options import evidence_reporting
from hearth.cli.support.answers import AsJson, answer
from hearth.cli.support.groups import group
from hearth.persistence.atomic_write import write_together

board = group("board", "`hearth board RUNS.jsonl` ranks the models and scripts that made some runs.", "show")

_RUNS = "JSON Lines with agent, provider, model, task and reward; at most 16 MiB a file."
_Rules = Annotated[list[Path] | None, typer.Option(help="A TOML file of more attribution rules; repeatable.")]


@board.command()
def show(
    runs: Annotated[list[Path], typer.Argument(help=_RUNS)],
    public_key: Annotated[
        list[str] | None, typer.Option(metavar="HEX", help="Verify runs signed with this key; repeatable.")
    ] = None,
    rules: _Rules = None,
    html: Annotated[Path | None, typer.Option(help="Also write a page, with a picture of each build.")] = None,
    max_builds: Annotated[int, typer.Option(min=0, help="How many builds the page draws at most.")] = 500,
    as_json: AsJson = False,
) -> None:
    """Score each builder, and mark which runs are verified. The word `show` may be left out."""
    with evidence_reporting(as_json):
        from hearth.evidence.board.rules import rule_table
        from hearth.evidence.board.runs import read_runs
        from hearth.evidence.board.standings import standings
        from hearth.evidence.board.table import board_text
        from hearth.evidence.board.verification import checked
        from hearth.evidence.keys import checked_public_key
        from hearth.evidence.results import receipt_of

        table = rule_table(rules or ())
        keys = [checked_public_key(key) for key in public_key or ()]
        recorded = read_runs(runs)
        rows = standings(checked(recorded, keys, table), table)
        if html:
            from hearth.evidence.board.page import page

            results = [run.result for run in recorded if run.result]
            named = {*results, *map(receipt_of, results), *(run.build for run in recorded)}
            write_together({html: page(rows, keys, max_builds)}, [*runs, *(rules or ()), *named])
            print(f"Wrote {html}")
    answer(as_json, {"ok": True, "rows": [row.as_data() for row in rows]}, board_text(rows))


@board.command()
def relabel(
    runs: Annotated[Path, typer.Argument(help=_RUNS)],
    write: Annotated[bool, typer.Option("--write", help="Change the file. Without this, it is a dry run.")] = False,
    rules: _Rules = None,
    as_json: AsJson = False,
) -> None:
    """Relabel each template's runs with the engine that is credited for them. Signed results stay as they are."""
    with evidence_reporting(as_json):
        from hearth.evidence.board.relabelling import relabel_file, relabelling_text
        from hearth.evidence.board.rules import rule_table

        result = relabel_file(runs, rule_table(rules or ()), write)
    changes = [
        {"line": each.line, "agent": each.agent, "from": each.recorded._asdict(), "to": each.credited._asdict()}
        for each in result.changes
    ]
    counts = {"runs": result.runs, "unattributed": result.unattributed}
    data = {"ok": True, "written": write and bool(changes), **counts, "changes": changes}
    answer(as_json, data, relabelling_text(runs, result, write))
