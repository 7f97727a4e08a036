"""Checking a taskset and its grader, without a model."""

import sys
from collections import Counter
from collections.abc import Callable, Iterable, Sequence
from concurrent.futures import BrokenExecutor, ProcessPoolExecutor, ThreadPoolExecutor
from contextlib import redirect_stdout
from functools import partial
from itertools import zip_longest
from multiprocessing import get_context
from typing import Literal, NamedTuple

from hearth.evidence.errors import EvidenceError, retried
from hearth.evidence.tasksets.digests import membership_digest, task_hashes
from hearth.evidence.tasksets.documents import Document
from hearth.evidence.tasksets.fresh_hashes import hashes_in_new_process
from hearth.evidence.tasksets.loading import load
from hearth.evidence.tasksets.locks import Lock
from hearth.evidence.tasksets.sandbox_check import confinement_of
from hearth.evidence.tasksets.tasks import Task, Taskset
from hearth.evidence.text import folded, printable

#: "error" means that the machine failed, which says nothing about the task.
Status = Literal["valid", "invalid", "error"]
_STATUS_OF_CHECK: dict[str, Status] = {"passed": "valid", "failed": "invalid", "error": "error"}
_TRIALS = {"setup": "can be set up", "gold": "give their gold answer 1", "near_miss": "give their near miss 0"}
_MAX_TASKS_NAMED = 3


class CheckOutcome(Document):
    status: Status
    detail: str = ""


class TaskEvidence(Document):
    position: int
    name: str
    task_hash: str
    trials: dict[str, CheckOutcome]

    @property
    def status(self) -> Status:
        return _worst(trial.status for trial in self.trials.values())


class Evidence(Document):
    """Each task's outcomes. It holds no times or paths, so one lock always gives the same bytes."""

    format: Literal["hearth-validation-evidence/1"] = "hearth-validation-evidence/1"
    taskset_lock_digest: str
    tasks: list[TaskEvidence]


class ValidationCheck(Document):
    id: str
    status: Literal["passed", "failed", "error"]
    detail: str


class ValidationRecord(Document):
    format: Literal["hearth-validation/1"] = "hearth-validation/1"
    taskset: str
    status: Status
    checks: list[ValidationCheck]
    summary: dict[str, int]
    confinement: str
    taskset_lock_digest: str
    engine_digest: str
    evidence_digest: str
    task_hashes: list[str]


class Validation(NamedTuple):
    record: ValidationRecord
    evidence: Evidence


def validate(name: str, lock: Lock, confined: bool = True) -> Validation:
    taskset = load(name)
    confinement = confinement_of(taskset, confined)
    tasks = taskset.tasks()
    hashes = task_hashes(tasks)
    per_task = [
        TaskEvidence(position=position, name=tasks[position].name, task_hash=hashes[position], trials=trials)
        for position, trials in enumerate(_tried(partial(_trials, name, confined), tasks, taskset.runs_code))
    ]
    checks = [
        *(_of_trials(kind, per_task) for kind in _TRIALS),
        _repeatable(name, hashes),
        _distinct(tasks, hashes),
        _committed(hashes, lock),
        _counted(len(tasks), lock.task_count),
    ]
    evidence = Evidence(taskset_lock_digest=lock.identity, tasks=per_task)
    statuses = Counter(each.status for each in per_task)
    record = ValidationRecord(
        taskset=taskset.name,
        status=_worst(_STATUS_OF_CHECK[check.status] for check in checks),
        checks=checks,
        summary={"total": len(per_task), **{status: statuses[status] for status in ("valid", "invalid", "error")}},
        confinement=confinement,
        taskset_lock_digest=lock.identity,
        engine_digest=lock.engine_digest,
        evidence_digest=evidence.identity,
        task_hashes=hashes,
    )
    return Validation(record, evidence)


def _tried(
    trials: Callable[[Task], dict[str, CheckOutcome]], tasks: Sequence[Task], in_processes: bool
) -> list[dict[str, CheckOutcome]]:
    """Run the trials of every task. Grading blocks holds the GIL, so it needs processes to use every core."""
    pool = ProcessPoolExecutor(mp_context=get_context("spawn")) if in_processes else ThreadPoolExecutor(1)
    try:
        return list(pool.map(trials, tasks))
    except BrokenExecutor as error:
        raise EvidenceError("a process that was grading ended abruptly, perhaps for lack of memory") from error
    finally:
        pool.shutdown(cancel_futures=True)


def _trials(name: str, confined: bool, task: Task) -> dict[str, CheckOutcome]:
    with redirect_stdout(sys.stderr):
        taskset = load(name)
        return {
            "setup": _set_up(taskset, task),
            "gold": _scores(taskset, task, task.answer, 1, confined),
            "near_miss": _scores(taskset, task, task.near_miss, 0, confined),
        }


def _set_up(taskset: Taskset, task: Task) -> CheckOutcome:
    try:
        taskset.setup(task)
    except EvidenceError as error:
        return CheckOutcome(status="invalid", detail=printable(error))
    return CheckOutcome(status="valid")


def _scores(taskset: Taskset, task: Task, reply: str, expected: float, confined: bool) -> CheckOutcome:
    try:
        score = retried(lambda: taskset.score(task, reply, confined), [])
    except EvidenceError as error:
        return CheckOutcome(status="error", detail=printable(error))
    if score.reward != expected:
        return CheckOutcome(status="invalid", detail=printable(f"it scores {score.reward:g}: {score.detail}"))
    return CheckOutcome(status="valid")


def _worst(statuses: Iterable[Status]) -> Status:
    return max(statuses, key=("valid", "error", "invalid").index, default="valid")


def _of_trials(kind: str, per_task: Sequence[TaskEvidence]) -> ValidationCheck:
    faults = [(each.name, each.trials[kind]) for each in per_task if each.trials[kind].status != "valid"]
    named = "".join(f"; {name}: {trial.detail}" for name, trial in faults[:_MAX_TASKS_NAMED])
    detail = f"{len(per_task) - len(faults)} of {len(per_task)} tasks {_TRIALS[kind]}{named}"
    worst = _worst(trial.status for _, trial in faults)
    if worst == "error":
        return ValidationCheck(id=kind, status="error", detail=detail)
    return _check(kind, not faults, detail)


def _repeatable(name: str, hashes: Sequence[str]) -> ValidationCheck:
    try:
        position = _first_difference(hashes, hashes_in_new_process(name))
    except EvidenceError as error:
        return _check("membership_repeatability", False, str(error))
    outcome = "the same hashes" if position is None else f"another task at position {position}"
    return _check("membership_repeatability", position is None, f"a fresh process finds {outcome}")


def _distinct(tasks: Sequence[Task], hashes: Sequence[str]) -> ValidationCheck:
    """Check that tasks differ. A hash covers the task's position, so hashes alone would miss one listed twice."""
    names = {folded(task.name) for task in tasks}
    different = min(len(set(hashes)), len(names), len({(t.prompt, t.input_text) for t in tasks}))
    detail = f"{different} of {len(tasks)} tasks differ in hash, name and content"
    return _check("task_hash_uniqueness", different == len(tasks), detail)


def _committed(hashes: Sequence[str], lock: Lock) -> ValidationCheck:
    if (position := _first_difference(hashes, lock.ordered_task_hashes)) is not None:
        return _check("committed_membership_match", False, f"they differ from the commitment at position {position}")
    same = membership_digest(hashes) == lock.membership_digest
    detail = "the hashes are the committed ones, in order" if same else "the committed digest is of other hashes"
    return _check("committed_membership_match", same, detail)


def _counted(count: int, expected: int) -> ValidationCheck:
    return _check("expected_task_count", count == expected > 0, f"{count} tasks, and {expected} are committed")


def _first_difference(some: Sequence[str], others: Sequence[str]) -> int | None:
    return next((position for position, (a, b) in enumerate(zip_longest(some, others)) if a != b), None)


def _check(name: str, passed: bool, detail: str) -> ValidationCheck:
    return ValidationCheck(id=name, status="passed" if passed else "failed", detail=detail)
