"""Running a batch into a folder of its own."""

import json
import os
from collections.abc import Callable, Mapping
from pathlib import Path
from typing import Any

import numpy as np

from hearth.corpus.batch import Batch
from hearth.corpus.errors import BadInput
from hearth.corpus.manifest import MANIFEST, blank_manifest, with_results
from hearth.corpus.records import Record
from hearth.corpus.running import run_case
from hearth.corpus.summary import summarise
from hearth.persistence.files import write_together

RESULTS, SUMMARY = "results.jsonl", "summary.json"

#: Is told each record, with how many cases are done and how many there are.
Progress = Callable[[Record, int, int], None]


def run_batch(
    batch: Batch, output: str | os.PathLike[str], keep_files: bool = False, progress: Progress | None = None
) -> list[Record]:
    """Run every case once, into a new or empty folder. If it is interrupted, the files cover the finished cases."""
    folder = Path(output).resolve()
    if folder.exists() and any(folder.iterdir()):
        raise BadInput(f"{output} is not empty; a batch needs a new or empty folder, and overwrites nothing")
    cases, manifest = batch.cases(), blank_manifest(batch, folder)
    records: list[Record] = []
    folder.mkdir(parents=True, exist_ok=True)
    # Of two batches that start at once, only one can create this file.
    with (folder / RESULTS).open("xb") as results:
        write_together({folder / MANIFEST: _encoded(manifest, indent=1)})
        try:
            for case in cases:
                record = run_case(case, folder if keep_files else None)
                results.write(_encoded(record.as_json()))
                records.append(record)
                results.flush()
                if progress:
                    progress(record, len(records), len(cases))
        finally:
            documents = {MANIFEST: with_results(manifest, records), SUMMARY: summarise(records, len(cases))}
            write_together({folder / name: _encoded(document, indent=1) for name, document in documents.items()})
    return records


def _encoded(document: Mapping[str, Any], indent: int | None = None) -> bytes:
    # A user's rule may give a position as numpy integers.
    return json.dumps(document, indent=indent, default=np.generic.item).encode() + b"\n"
