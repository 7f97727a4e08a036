"""Running a batch again from its manifest, to see whether the results are still the same."""

import os
from collections.abc import Iterator
from contextlib import closing
from dataclasses import dataclass
from pathlib import Path
from typing import Any, NamedTuple

from hearth.corpus.batch_folder import Progress
from hearth.corpus.executors import Cores, Executor
from hearth.corpus.manifest import MANIFEST, Entry, Manifest, current_versions, file_digest, read_manifest
from hearth.corpus.program import Program
from hearth.corpus.records import Case, Record
from hearth.corpus.user_errors import BadInput


class Difference(NamedTuple):
    was: Entry
    now: Record

    def as_json(self) -> dict[str, Any]:
        was, now = self
        return {
            **now.case.as_json(),
            "was": {"outcome": was.outcome, "digest": was.digest},
            "now": {"outcome": now.outcome, "digest": now.digest, "error": now.error},
        }


@dataclass(frozen=True)
class Replay:
    replayed: int
    #: How many cases the batch never finished, so that there is nothing to compare them with.
    unfinished: int
    differences: tuple[Difference, ...]
    #: A sentence for each version or file that differs from the recorded one.
    changes: tuple[str, ...]

    @property
    def ok(self) -> bool:
        return not self.differences

    def as_json(self) -> dict[str, Any]:
        return {
            "ok": self.ok,
            "matching": {"count": self.replayed - len(self.differences), "of": self.replayed},
            "unfinished": {"count": self.unfinished, "of": self.replayed + self.unfinished},
            "differences": [each.as_json() for each in self.differences],
            "changes": list(self.changes),
        }


def replay(
    path: str | os.PathLike[str],
    program: Program | None = None,
    progress: Progress | None = None,
    executor: Executor | None = None,
) -> Replay:
    """Run the finished cases of a manifest, or of the folder that holds it. `program` replaces the recorded one."""
    file = Path(path, MANIFEST) if Path(path).is_dir() else Path(path)
    manifest = read_manifest(file)
    finished = [entry for entry in manifest.entries if entry.outcome]
    if not finished:
        raise BadInput(f"{file} records no finished case; if its batch was killed, run that again to finish it")
    program = program or Program.named(manifest.program)
    changes = tuple(_changes(manifest, program))
    cases = []
    for entry in finished:
        style = entry.style
        if style and style in manifest.style_files:
            style, _ = manifest.style_files[style]
        cases.append(Case(program, entry.seed, style, manifest.options))
    now = {}
    with closing((executor or Cores()).run(cases, keep_files=False)) as results:
        for done, (record, _) in enumerate(results, 1):
            now[record.case.key] = record
            if progress:
                progress(record, done, len(finished))
    pairs = (Difference(entry, now[case.key]) for entry, case in zip(finished, cases, strict=True))
    differences = tuple(
        each for each in pairs if (each.was.outcome, each.was.digest) != (each.now.outcome, each.now.digest)
    )
    return Replay(len(finished), len(manifest.entries) - len(finished), differences, changes)


def _changes(manifest: Manifest, program: Program) -> Iterator[str]:
    for name, version in current_versions().items():
        if manifest.versions.get(name) != version:
            yield f"{name} was version {manifest.versions.get(name)} and is now {version}"
    if program.sha256 != manifest.sha256:
        yield f"the file of the program {program.name} has changed"
    for style, (path, digest) in manifest.style_files.items():
        if file_digest(path) != digest:
            yield f"the file of the style {style} has changed"
