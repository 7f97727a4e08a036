"""Running a batch into a folder of its own, and continuing one that was interrupted."""

import json
import os
from collections.abc import Callable, Iterator, Mapping, Sequence
from contextlib import closing, contextmanager
from pathlib import Path
from typing import Any

import numpy as np

from hearth.corpus.batch import Batch
from hearth.corpus.executors import Cores, Executor
from hearth.corpus.manifest import MANIFEST, blank_manifest, first_difference, with_results
from hearth.corpus.records import Case, Key, Record
from hearth.corpus.summary import summarise
from hearth.corpus.user_errors import BadInput
from hearth.persistence.atomic_write import write_together

RESULTS = "results.jsonl"
SUMMARY = "summary.json"
_LOCK = ".hearth-lock"

#: Called with each new record, the number of cases done and the number in all.
Progress = Callable[[Record, int, int], None]


def run_batch(
    batch: Batch,
    output: str | os.PathLike[str],
    keep_files: bool = False,
    progress: Progress | None = None,
    executor: Executor | None = None,
) -> list[Record]:
    """Run every case once into a new or empty folder, or the remaining cases into the folder of this same batch.

    Returns the records in the order of the cases. After an interruption, the files describe the finished cases.
    """
    folder = Path(output).resolve()
    cases = batch.cases()
    manifest = blank_manifest(batch, folder, keep_files)
    _check_folder(folder, manifest)
    with _locked(folder):
        _check_folder(folder, manifest)  # another batch may have come and gone meanwhile
        done = _read_results(folder, cases)
        _write_documents(folder, manifest, cases, done)
        remaining = [case for case in cases if case.key not in done]
        try:
            runs = (executor or Cores()).run(remaining, keep_files)
            with (folder / RESULTS).open("ab") as results, closing(runs) as finished:
                for record, files in finished:
                    if files:
                        write_together({folder / name: data for name, data in files.items()})
                    done[record.case.key] = record
                    results.write(_json_bytes(record.as_json()))
                    results.flush()
                    if progress:
                        progress(record, len(done), len(cases))
        finally:
            _write_documents(folder, manifest, cases, done)
    return _in_order(cases, done)


def finished_records(batch: Batch, output: str | os.PathLike[str]) -> list[Record]:
    cases = batch.cases()
    return _in_order(cases, _read_results(Path(output), cases))


def _check_folder(folder: Path, manifest: Mapping[str, Any]) -> None:
    if (folder / MANIFEST).is_file():
        if what := first_difference(folder / MANIFEST, manifest):
            raise BadInput(f"{folder} is not empty: it holds a batch that differs in its {what}; give a new folder")
    elif any(not path.name.startswith(".hearth-") for path in folder.glob("*")):
        raise BadInput(f"{folder} is not empty; a batch needs a new or empty folder, and overwrites nothing")


@contextmanager
def _locked(folder: Path) -> Iterator[None]:
    from filelock import FileLock, Timeout  # Pyodide imports this module, and has no locks

    folder.mkdir(parents=True, exist_ok=True)
    try:
        lock = FileLock(folder / _LOCK).acquire(blocking=False)
    except Timeout as error:
        raise BadInput(f"a batch is running in {folder} now") from error
    with lock:
        yield


def _read_results(folder: Path, cases: Sequence[Case]) -> dict[Key, Record]:
    """Read the records that an earlier run of the batch left in a folder."""
    file = folder / RESULTS
    planned = {case.key: case for case in cases}
    done = {}
    # Text after the last line break is an unfinished line, left by a process that was killed.
    lines = file.read_bytes().split(b"\n")[:-1] if file.exists() else []
    for number, line in enumerate(lines, 1):
        try:
            data = json.loads(line)
            case = planned[int(data["seed"]), data["style"]]
            done[case.key] = Record.from_json(case, data)
        except (KeyError, TypeError, ValueError) as error:
            raise BadInput(f"{file}, line {number}, is not a result of this batch; remove that line") from error
    return done


def _in_order(cases: Sequence[Case], done: Mapping[Key, Record]) -> list[Record]:
    return [done[case.key] for case in cases if case.key in done]


def _write_documents(
    folder: Path, manifest: Mapping[str, Any], cases: Sequence[Case], done: Mapping[Key, Record]
) -> None:
    records = _in_order(cases, done)
    write_together(
        {
            folder / MANIFEST: _json_bytes(with_results(manifest, [done.get(case.key) for case in cases]), indent=1),
            folder / RESULTS: b"".join(_json_bytes(record.as_json()) for record in records),
            folder / SUMMARY: _json_bytes(summarise(records, len(cases)), indent=1),
        }
    )


def _json_bytes(document: Mapping[str, Any], indent: int | None = None) -> bytes:
    # A user's rule may give a position as numpy integers.
    return json.dumps(document, indent=indent, default=np.generic.item).encode() + b"\n"
