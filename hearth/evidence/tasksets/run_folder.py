"""The files of a run. Each is written atomically, so a run may be stopped at any moment.

These go into proof.zip:

- report.json and results/ARM/N.json: the report and each result, with receipts that record the confinement;
- lock.json and skill.md: what was measured.

These stay in the folder:

- episodes/: replies, the grader's remarks and errors. N.unfinished.txt is the last reply that was cut off;
- results/ARM/N.litematic: the builds;
- runs.jsonl: one row for each result, for the board;
- run.json: the settings and the endpoint's address.

Once it holds a reply, the folder refuses another subject, address, sampling, skill, lock, number of tasks, confinement
or key.
"""

import json
import secrets
from collections.abc import Iterator, Mapping
from contextlib import contextmanager
from pathlib import Path
from typing import Literal, NamedTuple, Self

from cryptography.hazmat.primitives.asymmetric.ed25519 import Ed25519PrivateKey
from filelock import FileLock, Timeout
from pydantic import Field

from hearth.evidence.board.runs import ROW_FORMAT, RunClaim
from hearth.evidence.errors import EvidenceError
from hearth.evidence.results import files_of, receipt_of
from hearth.evidence.tasksets.documents import Document
from hearth.evidence.tasksets.loading import SKILL
from hearth.evidence.tasksets.locks import Lock
from hearth.evidence.tasksets.records import (
    LOCK,
    EpisodeResult,
    Regradable,
    RunReport,
    RunSettings,
    name_of,
    signed_outcome,
)
from hearth.evidence.tasksets.uplift import Slot
from hearth.evidence.text import bytes_of
from hearth.persistence.atomic_write import write_together

_RUN = "run.json"
_ROWS = "runs.jsonl"
_EPISODES = "episodes"
_RESULTS = "results"
_UNFINISHED = ".unfinished.txt"


class RunHeader(Document):
    """The contents of run.json."""

    format: Literal["hearth-run/1"] = "hearth-run/1"
    settings: RunSettings
    #: It may be private, so it is not signed.
    base_url: str


class Episode(Regradable):
    """An episode's reply and errors, which are never published."""

    format: Literal["hearth-episode/1", "hearth-episode/2"] = "hearth-episode/1"
    #: Without it, a short reply could be found from the digest that is published.
    salt: str = Field(default_factory=lambda: secrets.token_hex(16))
    reply: str | None = None
    detail: str = ""
    errors: tuple[str, ...] = ()


@contextmanager
def exclusively(path: Path) -> Iterator[None]:
    """Lock a folder against other runs."""
    try:
        held = FileLock(path / ".lock").acquire(blocking=False)
    except Timeout as error:
        raise EvidenceError(f"another run is working in {path}") from error
    with held:
        yield


def require_empty_or_run(path: Path) -> None:
    """Refuse a folder that holds other files and no run."""
    if path.exists() and not (path / _RUN).exists() and any(not each.name.startswith(".") for each in path.iterdir()):
        raise EvidenceError(f"{path} holds other files and no run; name a new folder")


def run_in(path: Path) -> RunHeader | None:
    return RunHeader.read(path / _RUN) if (path / _RUN).exists() else None


class RunFolder(NamedTuple):
    path: Path
    settings: RunSettings

    @classmethod
    def at(cls, path: Path) -> Self:
        """Open the folder of an existing run."""
        if not (path / _RUN).is_file():
            raise EvidenceError(f"{path} is not the folder of a run: it has no {_RUN}")
        return cls(path, RunHeader.read(path / _RUN).settings)

    @classmethod
    def begun(cls, path: Path, run: RunHeader, lock: Lock, skill: str) -> Self:
        """Start or resume a run.

        Its settings may change until the first reply, so a mistyped model can be corrected.
        """
        if (earlier := run_in(path)) is not None and earlier != run:
            if cls(path, earlier.settings).has_replies():
                changed = run.settings.differences(earlier.settings) or ["base_url"]
                advice = "name a new folder"
                if changed == ["lock_digest"]:
                    advice += ", or grade its replies again with `hearth taskset regrade`"
                raise EvidenceError(f"{path} was begun with other settings ({', '.join(changed)}); {advice}")
            for file in [*path.glob(f"{_EPISODES}/*/*.json"), *path.glob(f"{_EPISODES}/*/*{_UNFINISHED}")]:
                file.unlink()
        write_together({path / _RUN: run.data, path / LOCK: lock.data, path / SKILL: skill.encode()})
        return cls(path, run.settings)

    def base_url(self) -> str:
        return RunHeader.read(self.path / _RUN).base_url

    def has_replies(self) -> bool:
        files = self.path.glob(f"{_EPISODES}/*/*.json")
        return (self.path / _RESULTS).exists() or any(Episode.read(file).reply is not None for file in files)

    def episode(self, slot: Slot) -> Episode:
        file = self.path / name_of(slot, _EPISODES)
        return Episode.read(file) if file.exists() else Episode()

    def keep(self, slot: Slot, episode: Episode) -> None:
        write_together({self.path / name_of(slot, _EPISODES): episode.data})

    def keep_unfinished(self, slot: Slot, text: str) -> None:
        """Save a cut-off reply for the user to read. It is never graded."""
        if text:
            write_together({(self.path / name_of(slot, _EPISODES)).with_suffix(_UNFINISHED): text.encode()})

    def sign(self, outcome: EpisodeResult, build: bytes | None, key: Ed25519PrivateKey) -> None:
        """Write an episode's signed result and its build."""
        slot = outcome.position, outcome.arm
        file = self.path / name_of(slot)
        built = {} if build is None else {self.path / _build_name(slot): build}
        summary = f"{outcome.task} scores {outcome.reward:g} in the arm {outcome.arm}"
        digests = {each.name: str(outcome.build_sha256) for each in built}
        signable = self.settings.signable(
            "taskset", outcome, passed=outcome.reward == 1, summary=summary, files=digests
        )
        files = files_of(signable, file, key)
        # The result comes last: once it is there, so is the rest.
        result = {file: files.pop(file)}
        write_together(built | files | result)

    def outcomes(self) -> dict[Slot, EpisodeResult]:
        """Read the results so far, checking their receipts."""
        files = {slot: self.path / name_of(slot) for slot in self.settings.slots}
        return {
            slot: signed_outcome(slot, bytes_of(file), bytes_of(receipt_of(file)), self.settings)
            for slot, file in files.items()
            if file.exists()
        }

    def report(self, outcomes: Mapping[Slot, EpisodeResult]) -> RunReport:
        failures = {slot: len(self.episode(slot).errors) for slot in self.settings.slots}
        errors = [slot for slot, count in failures.items() if count and slot not in outcomes]
        return RunReport.of(self.settings, outcomes, errors, sum(failures.values()))

    def write_rows(self, outcomes: Mapping[Slot, EpisodeResult]) -> None:
        """Write runs.jsonl for the board. It can always be made again from the results."""
        rows = [
            {"format": ROW_FORMAT}
            | each.model_dump(include=set(RunClaim.model_fields))
            | {"result": name_of(slot), "build": _build_name(slot) if each.build_sha256 else None}
            for slot, each in outcomes.items()
        ]
        write_together({self.path / _ROWS: "".join(f"{json.dumps(row)}\n" for row in rows).encode()})


def _build_name(slot: Slot) -> str:
    return name_of(slot).removesuffix(".json") + ".litematic"
