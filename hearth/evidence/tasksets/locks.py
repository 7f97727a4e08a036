"""A commitment fixes which tasks there are. A lock also fixes the code that grades them."""

from collections.abc import Sequence
from pathlib import Path
from typing import Literal, Self

from hearth.evidence.errors import EvidenceError
from hearth.evidence.tasksets.digests import engine_digest, membership_digest, package_digest, task_hashes
from hearth.evidence.tasksets.documents import Count, Digest, Document
from hearth.evidence.tasksets.loading import COMMITMENT
from hearth.evidence.tasksets.tasks import Task, Taskset
from hearth.version import VERSION


class Commitment(Document):
    format: Literal["hearth-commitment/1"] = "hearth-commitment/1"
    task_count: Count
    membership_digest: Digest
    ordered_task_hashes: list[Digest]

    @classmethod
    def to(cls, tasks: Sequence[Task]) -> Self:
        hashes = task_hashes(tasks)
        return cls(task_count=len(hashes), membership_digest=membership_digest(hashes), ordered_task_hashes=hashes)


class Package(Document):
    kind: Literal["embedded"] = "embedded"
    name: str
    revision: str
    digest: Digest


class Reference(Document):
    kind: Literal["verifiers"] = "verifiers"
    id: str
    config: dict[str, str]
    package: Package


class Lock(Document):
    schema_version: Literal["techtree.taskset-lock.v1alpha1"] = "techtree.taskset-lock.v1alpha1"
    taskset_ref: Reference
    engine_digest: Digest
    resolved_package_digest: Digest
    task_count: Count
    membership_digest: Digest
    ordered_task_hashes: list[Digest]

    @classmethod
    def of(cls, commitment: Commitment, package: Package, engine: str) -> Self:
        return cls(
            taskset_ref=Reference(id=package.name, config={}, package=package),
            engine_digest=engine,
            resolved_package_digest=package.digest,
            **commitment.model_dump(exclude={"format"}),
        )


def current_lock(taskset: Taskset, pinned: Path | None = None) -> Lock:
    """Return the lock of the committed tasks and the installed code. Raises if it differs from `pinned`."""
    package = Package(name=f"hearth-{taskset.name}", revision=VERSION, digest=package_digest(taskset))
    lock = Lock.of(Commitment.read(taskset.package / COMMITMENT), package, engine_digest(taskset))
    if pinned and (expected := Lock.read(pinned)) != lock:
        if expected.taskset_ref.id != package.name:
            raise EvidenceError(f"{pinned} locks {expected.taskset_ref.id!r}, and not {package.name!r}")
        if expected.engine_digest != lock.engine_digest:
            raise EvidenceError(f"{pinned} pins the engine {expected.engine_digest}, and this is {lock.engine_digest}")
        raise EvidenceError(f"{pinned} differs from the installed taskset in {', '.join(lock.differences(expected))}")
    return lock


def locked_tasks(taskset: Taskset, lock: Lock) -> Sequence[Task]:
    """Return the tasks, after checking that they are the ones in the lock."""
    tasks = taskset.tasks()
    if Lock.of(Commitment.to(tasks), lock.taskset_ref.package, lock.engine_digest) != lock:
        raise EvidenceError(f"the tasks of {taskset.name} are not those in its {COMMITMENT}; validate it to see why")
    return tasks
