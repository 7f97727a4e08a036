"""Generating and judging one case."""

from collections import Counter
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
from hearth.corpus.errors import BadInput, explained
from hearth.corpus.records import Case, Outcome, Record
from hearth.corpus.signature import signature
from hearth.kernel import Exhausted, Fault, Refused, Report, Structure
from hearth.persistence import InvalidScene, export_scene, load_terrain, semantic_digest


def run_case(case: Case, keep_in: Path | None = None) -> Record:
    """Whatever the program does becomes a record. Nothing is written, except a valid scene's files to `keep_in`."""
    seconds: dict[str, float] = {}
    try:
        scene = _generated(case, seconds)
        with _timed("validate", seconds):
            report = scene.validate()
        record = Record(
            case,
            "valid" if report.ok else "invalid",
            _faults(report),
            digest=semantic_digest(scene),
            signature=signature(scene),
            counts=counts_of(scene),
            tallies=tallies_of(scene),
            measures=_measures(scene),
            requests=None if report.ok else [edit._asdict() for edit in scene.edits],
        )
        if keep_in and report.ok:
            export_scene(scene, file := keep_in / _file_name(case))
            record = replace(record, file=file.name)
    except Refused as refusal:
        outcome: Outcome = "exhausted" if isinstance(refusal, Exhausted) else "incompatible"
        record = Record(case, outcome, refusal.faults, requests=list(refusal.requests))
    except InvalidScene as error:
        record = Record(case, "invalid", _faults(error.report))
    except BadInput as error:
        record = Record(case, "error", error=str(error))
    except (Exception, SystemExit) as error:
        record = Record(case, "error", error=explained(error))
    return replace(record, cpu_seconds=seconds)


def _generated(case: Case, seconds: dict[str, float]) -> Structure:
    build = case.program.load()
    arguments = deepcopy(dict(case.options))  # the cases share them, and a program may change a list
    if case.style is not None:
        arguments["style"] = case.style
    if isinstance(named := arguments.get("terrain"), dict):
        arguments["terrain"] = _land(*_whereabouts(named))
    with _timed("generate", seconds):
        scene = build(case.seed, **arguments)
    if not isinstance(scene, Structure):
        raise BadInput(f"build(seed) in {case.program.name} must return the Scene, and returned {scene!r}")
    return scene


_land = lru_cache(1)(load_terrain)


def _whereabouts(named: Mapping[str, Any]) -> tuple[str, Any]:
    return named["path"], named["area"] and tuple(named["area"])


def land_in(options: Mapping[str, Any]) -> SavedLand | None:
    """The land that a batch's options name, as it is now."""
    return load_terrain(*_whereabouts(named)) if isinstance(named := options.get("terrain"), dict) else None


@contextmanager
def _timed(stage: str, seconds: dict[str, float]) -> Iterator[None]:
    start = process_time()
    try:
        yield
    finally:
        seconds[stage] = round(process_time() - start, 6)


def _faults(report: Report) -> tuple[Fault, ...]:
    why = "is unverified, because the scene lacks this rule"
    return (*report.faults, *(Fault(each.rule, each.component, None, why) for each in report.unverified))


def counts_of(scene: Structure) -> dict[str, int]:
    kinds = Counter(node.kind for node in scene.nodes.values())
    return {
        "blocks": len(scene.blocks),
        "components": kinds.total(),
        "buildings": kinds["building"],
        "rooms": kinds["room"],
        "omissions": len(scene.omissions),
    }


def tallies_of(scene: Structure) -> dict[str, dict[str, int]]:
    tallies: dict[str, Counter[str]] = {}
    for node in scene.nodes.values():
        for name, label in node.contract.facts.get("tally", {}).items():
            tallies.setdefault(name, Counter())[str(label)] += 1
    return {name: dict(counts) for name, counts in tallies.items()}


def _measures(scene: Structure) -> dict[str, float]:
    sums = Counter[str]()
    for node in scene.nodes.values():
        sums.update(node.contract.facts.get("measures", {}))
    return dict(sums)


def _file_name(case: Case) -> str:
    style = "" if case.style is None else f"-{quote(case.style, safe='')}"
    return f"seed-{case.seed}{style}.litematic"
