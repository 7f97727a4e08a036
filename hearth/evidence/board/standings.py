"""Scores, with one row for each builder, taskset and arm."""

import math
from collections import Counter, defaultdict
from collections.abc import Iterable, Sequence
from itertools import groupby
from typing import Any, NamedTuple

from hearth.evidence.board.attribution import Kind, Label, RuleTable, folded, is_template, tokens
from hearth.evidence.board.verification import Checked
from hearth.evidence.statistics import wilson


class Standing(NamedTuple):
    label: Label
    kind: Kind
    taskset: str | None
    arm: str | None
    runs: Sequence[Checked]
    score: float
    interval: tuple[float, float]
    #: Whether any reward lies between 0 and 1.
    fractional: bool

    @property
    def tasks(self) -> int:
        return len({each.run.claim.task for each in self.runs})

    @property
    def verified(self) -> int:
        return sum(each.verified for each in self.runs)

    @property
    def settings(self) -> int:
        """How many different ones its verified runs were made under."""
        return len({each.settings for each in self.runs} - {None})

    @property
    def doubts(self) -> Counter[str]:
        """Why runs that name a signed result are not verified."""
        return Counter(each.doubt for each in self.runs if each.doubt and each.run.result)

    @property
    def unclaimed(self) -> list[str]:
        """The templates that await a rule."""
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
            "runs": len(self.runs),
            "tasks": self.tasks,
            "score": self.score,
            "interval": self.interval,
            "fractional": self.fractional,
            "verified": self.verified,
            "settings": self.settings,
            "doubts": self.doubts,
            "unclaimed": self.unclaimed,
        }


def standings(runs: Iterable[Checked], table: RuleTable) -> list[Standing]:
    """By taskset, and within one the best first. The unattributed come last."""
    groups = defaultdict[tuple[Label, str, str], list[Checked]](list)
    for each in runs:
        claim = each.run.claim
        groups[claim.credited(table).folded(), (claim.taskset or "").strip(), (claim.arm or "").strip()].append(each)
    rows = [_standing(group, taskset or None, arm or None, table) for (_, taskset, arm), group in groups.items()]
    return sorted(
        rows,
        key=lambda row: (
            row.taskset or "",
            row.kind == "unattributed",
            -row.score,
            -row.interval[0],
            row.label,
            row.arm or "",
        ),
    )


def by_taskset(rows: Iterable[Standing]) -> dict[str | None, list[Standing]]:
    return {taskset: list(group) for taskset, group in groupby(rows, lambda row: row.taskset)}


def _standing(runs: Sequence[Checked], taskset: str | None, arm: str | None, table: RuleTable) -> Standing:
    spellings = Counter(Label(*map(str.strip, each.run.claim.credited(table))) for each in runs)
    label = max(spellings, key=lambda spelling: (spellings[spelling], spelling))
    rewards = [each.run.claim.reward for each in runs]
    total, fractional = math.fsum(rewards), any(0 < reward < 1 for reward in rewards)
    # Rewards within 0..1 vary no more than 0s and 1s of the same mean, so for fractions the interval errs wide.
    return Standing(
        label, table.kind_of(label), taskset, arm, runs, total / len(runs), wilson(total, len(runs)), fractional
    )
