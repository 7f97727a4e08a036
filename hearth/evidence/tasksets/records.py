"""The documents that a run signs. None holds a reply, or a grader's remarks on one."""

from collections.abc import Mapping
from pathlib import Path
from typing import Any, Literal, Self

from pydantic import SerializerFunctionWrapHandler, model_serializer

from hearth.evidence.errors import EvidenceError
from hearth.evidence.receipts import authentic, payload_of
from hearth.evidence.results import Result, receipt_of
from hearth.evidence.tasksets.documents import Count, Digest, Document
from hearth.evidence.tasksets.uplift import ARMS, Arm, Slot, Uplift, uplift_of
from hearth.evidence.text import printable

LOCK = "lock.json"
REPORT = "report.json"


class RunSettings(Document):
    """All that both arms share, and the skill that only one has."""

    taskset: str
    lock_digest: Digest
    tasks: Count
    agent: str
    provider: str
    model: str
    sampling: dict[str, Count | float]
    skill_digest: Digest
    confinement: str
    public_key: str

    @property
    def slots(self) -> list[Slot]:
        return [(position, arm) for position in range(self.tasks) for arm in ARMS]

    def signable(self, kind: str, document: Document, passed: bool, summary: str, files: Mapping[str, str]) -> Result:
        """Return a document of this run as a result to be signed."""
        return Result(
            kind=f"{kind}.{self.confinement}",
            document=document.model_dump(mode="json"),
            passed=passed,
            summary=summary,
            subjects=files,
            agent=self.agent,
            policy_hash=self.lock_digest.removeprefix("sha256:"),
        )


class SourceEpisode(Document):
    """Where a reply that is graded again came from."""

    #: The digest of the episode in the run that asked for the reply.
    episode_digest: Digest
    #: 1 in a regrade of that run, 2 in a regrade of the regrade, and so on.
    regrades: Count


class Regradable(Document):
    """Version 2 of such a document has a `source`. Version 1 has no such key, and its digest must not gain one."""

    format: str
    source: SourceEpisode | None = None

    @model_serializer(mode="wrap")
    def _without_empty_source(self, serialize: SerializerFunctionWrapHandler) -> dict[str, Any]:
        return {key: value for key, value in serialize(self).items() if key != "source" or value is not None}


class EpisodeResult(Regradable):
    format: Literal["hearth-episode-result/1", "hearth-episode-result/2"] = "hearth-episode-result/1"
    agent: str
    provider: str
    model: str
    taskset: str
    task: str
    arm: Arm
    reward: float
    build_sha256: str | None
    position: Count
    task_hash: Digest
    settings_digest: Digest
    #: The digest of the raw episode, which its owner may choose to show.
    episode_digest: Digest


class RunReport(Document):
    format: Literal["hearth-uplift/1"] = "hearth-uplift/1"
    settings: RunSettings
    uplift: Uplift
    #: How many calls to the endpoint or the grader failed, even if a later attempt succeeded.
    failed_attempts: Count
    #: The episodes that have only such failures.
    errors: list[tuple[Count, Arm]]
    #: The digest of each result, by the name of its file.
    results: dict[str, Digest]

    @classmethod
    def of(
        cls, settings: RunSettings, outcomes: Mapping[Slot, EpisodeResult], errors: list[Slot], failed_attempts: int
    ) -> Self:
        return cls(
            settings=settings,
            uplift=uplift_of(settings.tasks, {slot: each.reward for slot, each in outcomes.items()}, errors),
            failed_attempts=failed_attempts,
            errors=errors,
            results={name_of(slot): each.identity for slot, each in outcomes.items()},
        )

    @property
    def complete(self) -> bool:
        return not self.uplift.unpaired


def name_of(slot: Slot, folder: str = "results") -> str:
    """Return the path of an episode's file, relative to the run's folder."""
    return f"{folder}/{slot[1]}/{slot[0]:03}.json"


def receipt_name(name: str) -> str:
    return receipt_of(Path(name)).as_posix()


def require_signed(name: object, data: bytes, receipt: bytes, authority: str) -> None:
    try:
        authentic(receipt, payload_of(data), authority)
    except ValueError as error:
        raise EvidenceError(printable(f"the receipt of {name} does not hold: {error}")) from error


def signed_outcome(slot: Slot, data: bytes, receipt: bytes, settings: RunSettings) -> EpisodeResult:
    """Parse a result, after checking its receipt and that it belongs to this episode of this run."""
    require_signed(name := name_of(slot), data, receipt, settings.public_key)
    outcome = EpisodeResult.parsed(data, name)
    if (outcome.position, outcome.arm) != slot or outcome.settings_digest != settings.identity:
        raise EvidenceError(f"{name} is the result of another episode")
    return outcome
