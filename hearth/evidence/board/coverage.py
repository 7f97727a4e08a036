"""Which tasks a taskset has, and which runs have a result for every one of them.

The tasks are those that Hearth ships; or else as many as the largest lock.json lists, preferring the locks of verified
runs; or else all that occur in the rows. A task that the taskset lacks counts for no ranking.

Rows belong to one run if their results lie in one run's folder, or otherwise if they are in one file. Rows with
different signed settings are different runs, and unverified rows never complete a verified run. A run is partial
whatever left the gap: `--first`, a stop, an error or a deleted row. A verified run is also partial if its lock is
missing or altered and nothing else gives the taskset's size.
"""

from collections import defaultdict
from collections.abc import Hashable, Iterable, Sequence
from pathlib import Path
from typing import Literal, NamedTuple

from hearth.evidence.board.runs import inside
from hearth.evidence.board.verification import CheckedRun
from hearth.evidence.errors import EvidenceError
from hearth.evidence.tasksets.loading import SHIPPED, load
from hearth.evidence.tasksets.locks import Lock
from hearth.evidence.tasksets.records import LOCK, REPORT, RunReport
from hearth.evidence.text import folded


class TaskCoverage(NamedTuple):
    """The tasks that a complete run of one taskset has."""

    #: Their names, normalised by `folded`. There are fewer than `size` if no run has attempted the others.
    names: frozenset[str]
    size: int
    #: Where the size comes from: Hearth ships the taskset, a run's lock lists it, or only the rows on the board.
    source: Literal["shipped", "lock", "rows"]


def scope_of(taskset: str, runs: Sequence[CheckedRun]) -> TaskCoverage:
    """Return the tasks that a complete run must have. Only Hearth's own tasksets are imported to find out."""
    seen = tasks_of(runs)
    if taskset in SHIPPED:
        names = frozenset(folded(task.name) for task in load(taskset).tasks())
        # Another tool may have its own names for the tasks.
        if not seen & names:
            return TaskCoverage(seen, max(len(seen), len(names)), "shipped")
        return TaskCoverage(names, len(names), "shipped")
    locked = [(attempt, lock) for attempt in attempts_of(runs) if (lock := _lock_of(attempt[0], taskset))]
    if not locked:
        return TaskCoverage(seen, len(seen), "rows")
    # Neither a stray row nor an unsigned lock may make a run partial that has all the tasks of its own lock.
    locked = [(attempt, lock) for attempt, lock in locked if attempt[0].verified] or locked
    size = max(lock.task_count for _, lock in locked)
    names = tasks_of(each for attempt, _ in locked for each in attempt)
    if len(names) < size:
        names = seen
    return TaskCoverage(names, max(len(names), size), "lock")


def split(runs: Sequence[CheckedRun], scope: TaskCoverage) -> tuple[list[CheckedRun], list[CheckedRun]]:
    """Split one builder's rows into those of complete runs and the rest."""
    complete = list[CheckedRun]()
    partial = [each for each in runs if each.task not in scope.names]
    for attempt in attempts_of(each for each in runs if each.task in scope.names):
        if len(tasks_of(attempt)) == scope.size and not lacks_its_lock(attempt[0], scope):
            complete += attempt
        else:
            partial += attempt
    return complete, partial


def lacks_its_lock(checked: CheckedRun, scope: TaskCoverage) -> bool:
    """Whether a row's receipt names a lock that is missing. Deleting the lock must not hide the taskset's size."""
    return scope.source == "rows" and checked.lock_digest is not None


def tasks_of(runs: Iterable[CheckedRun]) -> frozenset[str]:
    return frozenset(each.task for each in runs)


def attempts_of(runs: Iterable[CheckedRun]) -> list[list[CheckedRun]]:
    """Group rows by the run that made them. Verified and unverified rows are never in one group."""
    attempts = defaultdict[Hashable, list[CheckedRun]](list)
    for each in runs:
        attempts[run_folder(each) or each.run.file, each.verified, each.settings].append(each)
    return list(attempts.values())


def run_folder(checked: CheckedRun) -> Path | None:
    """Return the run's folder if the result is at FOLDER/results/ARM/N.json, as `hearth taskset run` puts it."""
    result = checked.run.result
    if result and result.relative_to(checked.run.folder).parts[-3:-2] == ("results",):
        return result.parents[2]
    return None


def conditions_of(checked: CheckedRun) -> Hashable:
    """Return a row's lock, skill and sampling or, if its report is missing, the digest of all its settings."""
    try:
        report = RunReport.read(inside(checked.run.folder, (run_folder(checked) or checked.run.folder) / REPORT))
    except (EvidenceError, OSError, ValueError):
        return checked.settings
    if (settings := report.settings).identity != checked.settings:
        return checked.settings
    return settings.lock_digest, settings.skill_digest, frozenset(settings.sampling.items())


def _lock_of(checked: CheckedRun, taskset: str) -> Lock | None:
    """Return the lock in a row's folder, if it is for this taskset and matches any receipt."""
    try:
        file = inside(checked.run.folder, (run_folder(checked) or checked.run.folder) / LOCK)
        if not file.is_file():
            return None
        lock = Lock.read(file)
    except (EvidenceError, OSError, ValueError):
        return None
    if folded(lock.taskset_ref.id) != f"hearth-{taskset}" or checked.lock_digest not in (None, lock.identity):
        return None
    return lock
