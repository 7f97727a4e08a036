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
from hearth.cli.support.ban_option import Without, banning
from hearth.cli.support.program_loading import PROGRAM_HELP, PROGRAM_OPTIONS_HELP, keyword_arguments
from hearth.cli.support.terrain_options import Area, TerrainPath, corners_of, rejoined, terrain_argument
from hearth.corpus import Batch, Cluster, Cores, Program, Record, parse_seeds, replay, run_batch, summarise
from hearth.corpus.batch import MAX_SEEDS
from hearth.corpus.batch_folder import finished_records
from hearth.corpus.executors import MAX_JOBS, Executor

HELP_EPILOG = PROGRAM_OPTIONS_HELP


def batch(
    context: typer.Context,
    program: Annotated[str | None, typer.Argument(help=PROGRAM_HELP)] = None,
    seeds: Annotated[
        str | None,
        typer.Option(help=f"Seeds and ranges, such as 0-7,100. A range includes both ends. At most {MAX_SEEDS:,}."),
    ] = None,
    styles: Annotated[
        str | None, typer.Option(help="Styles with commas between, or `all`. Each seed takes the next one in turn.")
    ] = None,
    every_style: Annotated[
        bool, typer.Option("--every-style", help="Run every seed in every one of --styles.")
    ] = False,
    output: Annotated[
        Path | None,
        typer.Option("--output", "-o", help="A new or empty folder, or that of an interrupted run, to continue it."),
    ] = None,
    keep_files: Annotated[
        bool, typer.Option("--keep-files", help="Also write each valid scene as a .litematic with its .hearth file.")
    ] = False,
    sheets: Annotated[
        bool, typer.Option("--sheets", help="As --keep-files, and also draw the scenes, 16 to a PNG file.")
    ] = False,
    manifest: Annotated[
        Path | None,
        typer.Option(
            "--replay",
            help="Run the cases of a manifest.json, or of its folder, again and compare the results. It writes "
            "nothing. A PROGRAM replaces the recorded one.",
        ),
    ] = None,
    jobs: Annotated[
        int | None,
        typer.Option(min=1, help=f"How many cases run at once, at most {MAX_JOBS:,}. By default, one for each core."),
    ] = None,
    scheduler: Annotated[
        str | None,
        typer.Option(
            metavar="ADDRESS", help="Run on this Dask scheduler, in place of --jobs. Needs the `cluster` extra."
        ),
    ] = None,
    terrain: TerrainPath = None,
    area: Area = None,
    without: Without = None,
    as_json: AsJson = False,
) -> None:
    """Run a program over many seeds and styles, and record every result.

    It needs PROGRAM, --seeds and --output, or else --replay. The folder gets results.jsonl, summary.json and
    manifest.json. The exit code is 1 unless every case is valid or, with --replay, matches.
    """
    with reporting(as_json):
        if jobs and scheduler:
            raise BadInput("give --jobs or --scheduler, not both; a cluster runs as many cases as it has threads")
        executor = Cluster(scheduler) if scheduler else Cores(jobs)
    if manifest:
        has_other_options = bool(
            seeds
            or styles
            or every_style
            or output
            or keep_files
            or sheets
            or terrain
            or area
            or without
            or context.args
        )
        _replay(manifest, program, has_other_options, executor, as_json)
    with reporting(as_json):
        if program is None or seeds is None or output is None:
            raise BadInput("give PROGRAM, --seeds and --output, or --replay with a manifest")
        if every_style and styles is None:
            raise BadInput("--every-style needs --styles, such as --styles all")
        with banning(without), running_users_code():
            plan = Batch(Program.named(program), parse_seeds(seeds), _style_names(styles), every_style)
            plan = _with_options(plan, context.args, terrain, area)
        drawn = []
        with suppress(KeyboardInterrupt):  # the summary says how far it got
            records = run_batch(plan, output, keep_files or sheets, _print_progress, executor)
            drawn = write_sheets(records, output) if sheets else []
        records = finished_records(plan, output)
    summary = summarise(records, len(plan.cases()))
    data = {**summary, "output": str(output), **({"sheets": drawn} if sheets else {})}
    answer(as_json, data, summary_text(summary, output), DONE if summary["ok"] else NO)


def _replay(manifest: Path, program: str | None, other_options: bool, executor: Executor, as_json: bool) -> NoReturn:
    with reporting(as_json):
        if other_options or (program or "").startswith("--"):
            raise BadInput("--replay takes its cases and options from the manifest, and writes nothing")
        result = replay(manifest, None if program is None else Program.named(program), _print_progress, executor)
    answer(as_json, result.as_json(), replay_text(result), DONE if result.ok else NO)


def _print_progress(record: Record, done: int, total: int) -> None:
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
    """Add the program's own options, and its land, to a batch."""
    build = plan.program.load()
    area, words = rejoined(area, words)
    supplied = []
    if plan.styles:
        supplied.append("style")
    if terrain:
        supplied.append("terrain")
    options = keyword_arguments(build, words, supplied)
    if terrain_argument(build, terrain, area) and terrain:
        options["terrain"] = {"path": str(terrain.resolve()), "area": corners_of(area)}
    if not plan.styles and isinstance(options.get("style"), str):
        return replace(plan, styles=[options.pop("style")], options=options)
    return replace(plan, options=options)
