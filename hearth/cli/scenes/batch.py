"""`hearth batch`"""

import sys
from contextlib import suppress
from dataclasses import replace
from pathlib import Path
from typing import Annotated, NoReturn

import typer

from hearth.cli.scenes.batch_sheets import write_sheets
from hearth.cli.scenes.batch_text import progress_text, replay_text, summary_text
from hearth.cli.support.answers import DONE, NO, AsJson, BadInput, answer, reporting, running_users_code
from hearth.cli.support.program_loading import keyword_arguments
from hearth.cli.support.terrain_options import Area, TerrainPath, corners_of, rejoined, terrain_argument
from hearth.corpus import Batch, Cluster, Cores, Program, Record, parse_seeds, replay, run_batch, summarise
from hearth.corpus.batch_folder import finished_records
from hearth.corpus.executors import Executor


def batch(
    context: typer.Context,
    program: Annotated[
        str | None, typer.Argument(help="A name from `hearth catalog`, or a .py file with build(seed).")
    ] = None,
    seeds: Annotated[str | None, typer.Option(help="Seeds and ranges, such as 0-7,100.")] = None,
    styles: Annotated[str | None, typer.Option(help="Names with commas between, or `all`. Taken in turn.")] = None,
    every_style: Annotated[bool, typer.Option("--every-style", help="Run each seed in each of the styles.")] = False,
    output: Annotated[Path | None, typer.Option("--output", "-o", help="A new folder, or this batch's own.")] = None,
    keep_files: Annotated[bool, typer.Option("--keep-files", help="Also export each valid scene.")] = False,
    sheets: Annotated[bool, typer.Option("--sheets", help="Keep the files, and draw contact sheets.")] = False,
    manifest: Annotated[Path | None, typer.Option("--replay", help="Run a manifest.json again and compare.")] = None,
    jobs: Annotated[int | None, typer.Option(min=1, help="Cases at a time. [default: one for each core]")] = None,
    scheduler: Annotated[str | None, typer.Option(metavar="ADDRESS", help="Run on this Dask scheduler.")] = None,
    terrain: TerrainPath = None,
    area: Area = None,
    as_json: AsJson = False,
) -> None:
    """Run a program over seeds and styles, and keep every result. Further options go to the program."""
    with reporting(as_json):
        if jobs and scheduler:
            raise BadInput("give --jobs or --scheduler, not both; a cluster runs as many cases as it has threads")
        executor = Cluster(scheduler) if scheduler else Cores(jobs)
    if manifest:
        others = bool(
            seeds or styles or every_style or output or keep_files or sheets or terrain or area or context.args
        )
        _replay(manifest, program, others, executor, as_json)
    with reporting(as_json):
        if program is None or seeds is None or output is None:
            raise BadInput("give PROGRAM, --seeds and --output, or --replay with a manifest")
        if every_style and styles is None:
            raise BadInput("--every-style needs --styles, such as --styles all")
        with running_users_code():
            plan = Batch(Program.named(program), parse_seeds(seeds), _style_names(styles), every_style)
            plan = _with_options(plan, context.args, terrain, area)
        drawn = []
        with suppress(KeyboardInterrupt):  # the summary says how far it got
            records = run_batch(plan, output, keep_files or sheets, _show, executor)
            drawn = write_sheets(records, output) if sheets else []
        records = finished_records(plan, output)
    summary = summarise(records, len(plan.cases()))
    data = {**summary, "output": str(output), **({"sheets": drawn} if sheets else {})}
    answer(as_json, data, summary_text(summary, output), DONE if summary["ok"] else NO)


def _replay(manifest: Path, program: str | None, other_options: bool, executor: Executor, as_json: bool) -> NoReturn:
    with reporting(as_json):
        if other_options or (program or "").startswith("--"):
            raise BadInput("--replay takes its cases and options from the manifest, and writes nothing")
        result = replay(manifest, None if program is None else Program.named(program), _show, executor)
    answer(as_json, result.as_json(), replay_text(result), DONE if result.ok else NO)


def _show(record: Record, done: int, total: int) -> None:
    print(progress_text(record, done, total), file=sys.stderr)


def _style_names(text: str | None) -> list[str]:
    if text == "all":
        from hearth.styles import STYLES

        return list(STYLES)
    names = [] if text is None else [name.strip() for name in text.split(",")]
    if not all(names):
        raise BadInput(f"--styles takes names with commas between, or `all`, not {text!r}")
    return names


def _with_options(plan: Batch, words: list[str], terrain: Path | None, area: str | None) -> Batch:
    build = plan.program.load()
    area, words = rejoined(area, words)
    options = keyword_arguments(build, words, supplied=["style"] * bool(plan.styles) + ["terrain"] * bool(terrain))
    if terrain_argument(build, terrain, area) and terrain:
        options["terrain"] = {"path": str(terrain.resolve()), "area": corners_of(area)}
    if not plan.styles and isinstance(options.get("style"), str):
        return replace(plan, styles=[options.pop("style")], options=options)
    return replace(plan, options=options)
