"""Running a batch into a folder of its own, and going on with one that was stopped."""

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

RESULTS, SUMMARY, _LOCK = "results.jsonl", "summary.json", ".hearth-lock"

#: Is told each record, with how many cases are done and how many there are.
Progress = Callable[[Record, int, int], None]


def run_batch(
    batch: Batch,
    output: str | os.PathLike[str],
    keep_files: bool = False,
    progress: Progress | None = None,
    executor: Executor | None = None,
) -> list[Record]:
    """Run every case once, into a new or empty folder, or the rest into the folder of this same batch.

    The records come in the order of the cases. If it is interrupted, the files cover the finished ones.
    """
    folder = Path(output).resolve()
    cases, manifest = batch.cases(), blank_manifest(batch, folder, keep_files)
    _check_folder(folder, manifest)
    with _held(folder):
        _check_folder(folder, manifest)  # another batch may have come and gone meanwhile
        done = _earlier(folder, cases)
        _write_documents(folder, manifest, cases, done)
        left = [case for case in cases if case.key not in done]
        try:
            with (folder / RESULTS).open("ab") as results, closing((executor or Cores()).run(left, keep_files)) as ends:
                for record, files in ends:
                    if files:
                        write_together({folder / name: data for name, data in files.items()})
                    done[record.case.key] = record
                    results.write(_encoded(record.as_json()))
                    results.flush()
                    if progress:
                        progress(record, len(done), len(cases))
        finally:
            _write_documents(folder, manifest, cases, done)
    return _in_order(cases, done)


def finished_records(batch: Batch, output: str | os.PathLike[str]) -> list[Record]:
    cases = batch.cases()
    return _in_order(cases, _earlier(Path(output), cases))


def _check_folder(folder: Path, manifest: Mapping[str, Any]) -> None:
    if (folder / MANIFEST).is_file():
        if what := first_difference(folder / MANIFEST, manifest):
            raise BadInput(f"{folder} is not empty: it holds a batch that differs in its {what}; give a new folder")
    elif any(not path.name.startswith(".hearth-") for path in folder.glob("*")):
        raise BadInput(f"{folder} is not empty; a batch needs a new or empty folder, and overwrites nothing")


@contextmanager
def _held(folder: Path) -> Iterator[None]:
    from filelock import FileLock, Timeout  # Pyodide imports this module, and has no locks

    folder.mkdir(parents=True, exist_ok=True)
    try:
        lock = FileLock(folder / _LOCK).acquire(blocking=False)
    except Timeout as error:
        raise BadInput(f"a batch is running in {folder} now") from error
    with lock:
        yield


def _earlier(folder: Path, cases: Sequence[Case]) -> dict[Key, Record]:
    file, planned, done = folder / RESULTS, {case.key: case for case in cases}, {}
    # What follows the last line break was cut short by a kill.
    for number, line in enumerate(file.read_bytes().split(b"\n")[:-1] if file.exists() else [], 1):
        try:
            data = json.loads(line)
            case = planned[int(data["seed"]), data["style"]]
            done[case.key] = Record.from_json(case, data)
        except (KeyError, TypeError, ValueError) as error:
            raise BadInput(f"{file}, line {number}, is no result of this batch; remove the line to go on") from error
    return done


def _in_order(cases: Sequence[Case], done: Mapping[Key, Record]) -> list[Record]:
    return [done[case.key] for case in cases if case.key in done]


def _write_documents(
    folder: Path, manifest: Mapping[str, Any], cases: Sequence[Case], done: Mapping[Key, Record]
) -> None:
    records = _in_order(cases, done)
    write_together(
        {
            folder / MANIFEST: _encoded(with_results(manifest, [done.get(case.key) for case in cases]), indent=1),
            folder / RESULTS: b"".join(_encoded(record.as_json()) for record in records),
            folder / SUMMARY: _encoded(summarise(records, len(cases)), indent=1),
        }
    )


def _encoded(document: Mapping[str, Any], indent: int | None = None) -> bytes:
    # A user's rule may give a position as numpy integers.
    return json.dumps(document, indent=indent, default=np.generic.item).encode() + b"\n"
