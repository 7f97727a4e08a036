"""Running a batch again from its manifest, to see whether it still gives the same."""

import os
from collections.abc import Iterator
from dataclasses import dataclass
from pathlib import Path
from typing import Any, NamedTuple

from hearth.corpus.errors import BadInput
from hearth.corpus.folder import Progress
from hearth.corpus.manifest import MANIFEST, Entry, Manifest, current_versions, file_digest, read_manifest
from hearth.corpus.program import Program
from hearth.corpus.records import Case, Record
from hearth.corpus.running import run_case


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
    #: In words, each version or file that is not the one recorded.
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


def replay(path: str | os.PathLike[str], program: Program | None = None, progress: Progress | None = None) -> Replay:
    """Run the cases of a manifest, or of the folder that holds it. `program` stands in for the one that it names."""
    file = Path(path, MANIFEST) if Path(path).is_dir() else Path(path)
    manifest = read_manifest(file)
    finished = [entry for entry in manifest.entries if entry.outcome]
    if not finished:
        raise BadInput(f"{file} records no finished case")
    program = program or Program.named(manifest.program)
    changes, differences = tuple(_changes(manifest, program)), []
    for done, entry in enumerate(finished, 1):
        style = entry.style and manifest.style_files.get(entry.style, [entry.style])[0]
        record = run_case(Case(program, entry.seed, style, manifest.options))
        if (record.outcome, record.digest) != (entry.outcome, entry.digest):
            differences.append(Difference(entry, record))
        if progress:
            progress(record, done, len(finished))
    return Replay(len(finished), len(manifest.entries) - len(finished), tuple(differences), changes)


def _changes(manifest: Manifest, program: Program) -> Iterator[str]:
    for name, version in current_versions().items():
        if manifest.versions.get(name) != version:
            yield f"{name} was version {manifest.versions.get(name)} and is now {version}"
    if program.sha256 != manifest.sha256:
        yield f"the file of the program {program.name} has changed"
    for style, (path, digest) in manifest.style_files.items():
        if file_digest(path) != digest:
            yield f"the file of the style {style} has changed"
