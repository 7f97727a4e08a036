"""Generating and validating one case."""

from collections.abc import Iterator, Mapping
from contextlib import contextmanager
from copy import deepcopy
from dataclasses import replace
from functools import lru_cache
from pathlib import Path
from time import process_time
from typing import Any
from urllib.parse import quote

from hearth.components import SavedLand
from hearth.corpus.program import checked_scene
from hearth.corpus.records import WITHOUT, Case, Outcome, Record
from hearth.corpus.scene_stats import all_faults, counts_of, measures_of, tallies_of
from hearth.corpus.signature import signature
from hearth.corpus.user_errors import BadInput, explained
from hearth.kernel import Exhausted, Refused, Structure
from hearth.persistence import InvalidScene, export_scene, load_terrain, semantic_digest
from hearth.scene import without


def run_case(case: Case, keep_in: Path | None = None) -> Record:
    """Run a case, and record its outcome or error. Only a valid scene is exported, and only if `keep_in` is given."""
    seconds: dict[str, float] = {}
    try:
        scene = _generated(case, seconds)
        with _timed("validate", seconds):
            report = scene.validate()
        record = Record(
            case,
            "valid" if report.ok else "invalid",
            all_faults(report),
            digest=semantic_digest(scene),
            signature=signature(scene),
            counts=counts_of(scene),
            tallies=tallies_of(scene),
            measures=measures_of(scene),
            requests=None if report.ok else [edit._asdict() for edit in scene.edits],
        )
        if keep_in and report.ok:
            file = keep_in / _file_name(case)
            export_scene(scene, file)
            record = replace(record, file=file.name)
    except Refused as refusal:
        outcome: Outcome = "exhausted" if isinstance(refusal, Exhausted) else "incompatible"
        record = Record(case, outcome, refusal.faults, requests=list(refusal.requests))
    except InvalidScene as error:
        record = Record(case, "invalid", all_faults(error.report))
    except BadInput as error:
        record = Record(case, "error", error=str(error))
    except (Exception, SystemExit) as error:
        record = Record(case, "error", error=explained(error))
    return replace(record, cpu_seconds=seconds)


def _generated(case: Case, seconds: dict[str, float]) -> Structure:
    arguments = deepcopy(dict(case.options))  # the cases share them, and a program may change a list
    if case.style is not None:
        arguments["style"] = case.style
    if isinstance(arguments.get("terrain"), dict):
        arguments["terrain"] = _cached_land(*_path_and_area(arguments["terrain"]))
    with without(arguments.pop(WITHOUT, ())):
        build = case.program.load()
        with _timed("generate", seconds):
            scene = build(case.seed, **arguments)
        return checked_scene(scene, case.program.name)


_cached_land = lru_cache(1)(load_terrain)


def _path_and_area(terrain: Mapping[str, Any]) -> tuple[str, Any]:
    return terrain["path"], terrain["area"] and tuple(terrain["area"])


def land_in(options: Mapping[str, Any]) -> SavedLand | None:
    """Read the land that a batch's options name, without using the cache."""
    terrain = options.get("terrain")
    return load_terrain(*_path_and_area(terrain)) if isinstance(terrain, dict) else None


@contextmanager
def _timed(stage: str, seconds: dict[str, float]) -> Iterator[None]:
    start = process_time()
    try:
        yield
    finally:
        seconds[stage] = round(process_time() - start, 6)


def _file_name(case: Case) -> str:
    style = "" if case.style is None else f"-{quote(case.style, safe='')}"
    return f"seed-{case.seed}{style}.litematic"
