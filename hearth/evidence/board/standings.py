"""Scores for each builder, taskset and arm. Complete runs are ranked, and partial ones are kept apart."""

import math
from collections import Counter, defaultdict
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass, replace
from itertools import groupby
from statistics import fmean
from typing import Any, TypeVar

from hearth.evidence.board.attribution import Kind, Label, RuleTable, is_template, tokens
from hearth.evidence.board.coverage import TaskCoverage, conditions_of, scope_of, split, tasks_of
from hearth.evidence.board.repeats import without_repeats
from hearth.evidence.board.verification import CheckedRun
from hearth.evidence.statistics import wilson
from hearth.evidence.text import folded

_Spelling = TypeVar("_Spelling", str, Label)


@dataclass(frozen=True, kw_only=True)
class Standing:
    """One line of the board: a builder's complete or partial runs on one taskset and arm."""

    label: Label
    kind: Kind
    taskset: str | None
    arm: str | None
    runs: Sequence[CheckedRun]
    #: Rows that are left out, since another grading of their replies is counted.
    repeats: Sequence[CheckedRun]
    scope: TaskCoverage
    partial: bool
    score: float
    interval: tuple[float, float]
    #: From 1, and shared by equal scores. Partial and unattributed rows have none.
    rank: int | None = None

    @property
    def fractional(self) -> bool:
        return any(0 < each.run.claim.reward < 1 for each in self.runs)

    @property
    def tasks(self) -> int:
        return len(tasks_of(self.runs))

    @property
    def covered(self) -> int:
        """How many of the taskset's own tasks it has."""
        return len(tasks_of(self.runs) & self.scope.names)

    @property
    def verified(self) -> int:
        return sum(each.verified for each in self.runs)

    @property
    def settings(self) -> int:
        """How many different settings its verified runs were made under."""
        samples = {each.settings: each for each in self.runs if each.settings}
        return len(set(map(conditions_of, samples.values())))

    @property
    def doubts(self) -> Counter[str]:
        """Why runs that name a signed result are not verified."""
        return Counter(each.doubt for each in (*self.runs, *self.repeats) if each.doubt and each.run.result)

    @property
    def unclaimed(self) -> list[str]:
        """The templates that no rule matches."""
        claims = (each.run.claim for each in self.runs if self.kind == "unattributed")
        return sorted(
            {f"{'-'.join(tokens(each.model))} by {folded(each.agent)}" for each in claims if is_template(each.model)}
        )

    def as_data(self) -> dict[str, Any]:
        return {
            **self.label._asdict(),
            "kind": self.kind,
            "taskset": self.taskset,
            "arm": self.arm,
            "rank": self.rank,
            "partial": self.partial,
            "runs": len(self.runs),
            "repeats": len(self.repeats),
            "tasks": self.tasks,
            "taskset_size": self.scope.size,
            "size_from": self.scope.source,
            "score": self.score,
            "interval": self.interval,
            "fractional": self.fractional,
            "verified": self.verified,
            "settings": self.settings,
            "doubts": self.doubts,
            "unclaimed": self.unclaimed,
        }


def standings(runs: Iterable[CheckedRun], table: RuleTable) -> list[Standing]:
    """Return the board by taskset: complete runs by score, then partial ones by how many tasks they cover."""
    tasksets = defaultdict[str, list[CheckedRun]](list)
    for each in runs:
        tasksets[folded(each.run.claim.taskset or "")].append(each)
    return [row for name in sorted(tasksets) for row in _ranked(_of_taskset(name, tasksets[name], table))]


def by_taskset(rows: Iterable[Standing]) -> dict[str | None, list[Standing]]:
    return {taskset: list(group) for taskset, group in groupby(rows, lambda row: row.taskset)}


def _of_taskset(name: str, runs: Sequence[CheckedRun], table: RuleTable) -> Iterator[Standing]:
    scope = scope_of(name, runs)
    taskset = _commonest((each.run.claim.taskset or "").strip() for each in runs) if name else None
    builders = defaultdict[tuple[Label, str], list[CheckedRun]](list)
    for each in runs:
        builders[each.run.claim.credited(table).folded(), folded(each.run.claim.arm or "")].append(each)
    for (_, folded_arm), group in builders.items():
        label = _commonest(Label(*map(str.strip, each.run.claim.credited(table))) for each in group)
        arm = _commonest((each.run.claim.arm or "").strip() for each in group) if folded_arm else None
        counted, repeats = without_repeats(group)
        complete, incomplete = split(counted, scope)
        for partial, rows in ((False, complete), (True, incomplete)):
            if rows:
                score, interval = _scored(rows)
                yield Standing(
                    label=label,
                    kind=table.kind_of(label),
                    taskset=taskset,
                    arm=arm,
                    runs=rows,
                    repeats=[] if partial and complete else repeats,
                    scope=scope,
                    partial=partial,
                    score=score,
                    interval=interval,
                )


def _commonest(spellings: Iterable[_Spelling]) -> _Spelling:
    counts = Counter(spellings)
    return max(counts, key=lambda spelling: (counts[spelling], spelling))


def _scored(runs: Sequence[CheckedRun]) -> tuple[float, tuple[float, float]]:
    """Return the score and its interval. Every task weighs the same, so repeating easy ones gains nothing."""
    rewards = defaultdict[str, list[float]](list)
    for each in runs:
        rewards[each.task].append(each.run.claim.reward)
    score = fmean(map(fmean, rewards.values()))
    # Kish's effective sample size. It is the number of runs when every task has equally many.
    trials = round(len(rewards) ** 2 / math.fsum(1 / len(each) for each in rewards.values()))
    # Rewards within 0..1 vary no more than 0s and 1s of the same mean, so for fractions the interval errs wide.
    return score, wilson(score * trials, trials)


def _ranked(rows: Iterable[Standing]) -> Iterator[Standing]:
    def order(row: Standing) -> tuple[Any, ...]:
        unattributed = row.kind == "unattributed"
        return row.partial, unattributed, -row.covered, -row.score, -row.interval[0], row.label, row.arm or ""

    ranks = dict[float, int]()
    for place, row in enumerate(sorted(rows, key=order), 1):
        if row.partial or row.kind == "unattributed":
            yield row
        else:
            yield replace(row, rank=ranks.setdefault(round(row.score, 12), place))
