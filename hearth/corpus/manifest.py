"""manifest.json: everything needed to run a batch again, and the result of each case."""

import hashlib
import json
import os
import platform
from collections.abc import Mapping, Sequence
from dataclasses import replace
from pathlib import Path
from typing import Any, NamedTuple

import numpy as np

from hearth.corpus.batch import Batch
from hearth.corpus.case_runner import land_in
from hearth.corpus.program import Program, source_of
from hearth.corpus.records import OUTCOMES, Record
from hearth.corpus.user_errors import BadInput
from hearth.kernel.protocol.seeds import checked_seed
from hearth.version import VERSION

MANIFEST = "manifest.json"
FORMAT = "hearth-batch"
FORMAT_VERSION = 1


class Entry(NamedTuple):
    """One case, as a manifest records it."""

    seed: int
    style: str | None
    #: None if the batch was stopped before this case.
    outcome: str | None
    digest: str | None


class Manifest(NamedTuple):
    versions: Mapping[str, str]
    #: The name of a bundled program, or the absolute path of a file.
    program: str
    sha256: str
    options: Mapping[str, Any]
    entries: Sequence[Entry]
    #: For each style that is a file: its absolute path, and its SHA-256.
    style_files: Mapping[str, tuple[str, str]]


def current_versions() -> dict[str, str]:
    return {"hearth": VERSION, "python": platform.python_version(), "numpy": np.__version__}


def blank_manifest(batch: Batch, folder: Path, keep_files: bool) -> dict[str, Any]:
    """Return the manifest of a batch before any case has run."""
    return {
        "format": FORMAT,
        "version": FORMAT_VERSION,
        "versions": current_versions(),
        "program": {**_program_location(batch.program, folder), "sha256": batch.program.sha256},
        "style_files": {
            style: {"path": _path_from(folder, style), "sha256": file_digest(style)}
            for style in (*batch.styles, batch.options.get("style"))
            if isinstance(style, str) and style.lower().endswith(".toml")
        },
        "terrain": _land_digest(batch.options),
        "options": dict(batch.options),
        "keep_files": keep_files,
        "cases": [{**case.as_json(), "outcome": None, "digest": None} for case in batch.cases()],
    }


def with_results(manifest: Mapping[str, Any], records: Sequence[Record | None]) -> dict[str, Any]:
    cases = [
        {**case, "outcome": record.outcome, "digest": record.digest} if record else case
        for case, record in zip(manifest["cases"], records, strict=True)
    ]
    return {**manifest, "cases": cases}


def first_difference(file: Path, blank: Mapping[str, Any]) -> str | None:
    """Name the first thing in which a stored manifest differs from a blank one, or return None if they agree."""
    cases = [Entry(*entry[:2], None, None) for entry in read_manifest(file).entries]
    stored = json.loads(file.read_bytes())
    planned = json.loads(json.dumps(blank))
    if cases != [_entry(case) for case in planned.pop("cases")]:
        return "seeds or styles"
    return next((key.replace("_", " ") for key, value in planned.items() if stored.get(key) != value), None)


def file_digest(name: str) -> str:
    return hashlib.sha256(source_of(Path(name))).hexdigest()


def _land_digest(options: Mapping[str, Any]) -> str | None:
    """Hash the blocks of the batch's land. Entities are left out, since animals wander between saves."""
    land = land_in(options)
    return replace(land.volume, entities=()).digest() if land else None


def _program_location(program: Program, folder: Path) -> dict[str, str]:
    return {"name": program.name} if program.source is None else {"path": _path_from(folder, program.name)}


def _path_from(folder: Path, name: str) -> str:
    """Return a file's path relative to the batch's folder, so that the two can be moved together."""
    file = Path(name).resolve()
    return (Path(os.path.relpath(file, folder)) if file.drive == folder.drive else file).as_posix()


def read_manifest(file: Path) -> Manifest:
    try:
        data = json.loads(file.read_bytes())
        if data["format"] != FORMAT:
            raise ValueError(f"its format is {data['format']!r}")
        if data["version"] > FORMAT_VERSION:
            raise BadInput(f"{file} has format version {data['version']}, and this Hearth reads up to {FORMAT_VERSION}")
        program = data["program"]
        name = program["name"] if "name" in program else (file.parent / program["path"]).resolve()
        entries = [_entry(case) for case in data["cases"]]
        styles = {
            style: (str((file.parent / each["path"]).resolve()), each["sha256"])
            for style, each in dict(data["style_files"]).items()
        }
        return Manifest(dict(data["versions"]), str(name), program["sha256"], dict(data["options"]), entries, styles)
    except (KeyError, TypeError, ValueError, RecursionError) as error:
        raise BadInput(f"{file} is not the manifest of a batch ({type(error).__name__}: {error})") from error


def _entry(case: Mapping[str, Any]) -> Entry:
    seed = case["seed"]
    style = case["style"]
    outcome = case["outcome"]
    if not (isinstance(seed, str) and isinstance(style, str | None) and outcome in (*OUTCOMES, None)):
        raise ValueError(f"{case} is not a case")
    return Entry(checked_seed(int(seed)), style, outcome, case["digest"])
