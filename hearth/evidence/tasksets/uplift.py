"""The statistics of a run: how much the skill changed the pass rate, and how certain that is."""

import math
from collections import Counter
from collections.abc import Collection, Mapping
from typing import Literal

from hearth.evidence.statistics import wilson
from hearth.evidence.tasksets.documents import Count, Document

Arm = Literal["baseline", "skill"]
ARMS: tuple[Arm, Arm] = ("baseline", "skill")
#: One episode of a run: a task's position, and an arm.
Slot = tuple[int, Arm]
Verdict = Literal["uplift", "harm", "inconclusive"]

_SIGNIFICANCE = 0.05


class Tally(Document):
    """The counts of one arm. Every planned episode is scored, an error, or not yet attempted."""

    planned: Count
    scored: Count
    errors: Count
    unattempted: Count
    passed: Count
    #: The share of the scored episodes that passed.
    rate: float | None
    interval: tuple[float, float]


class Uplift(Document):
    arms: dict[Arm, Tally]
    pairs: Count
    unpaired: Count
    wins: Count
    losses: Count
    ties: Count
    #: The rate with the skill less the rate without, over the pairs.
    difference: float | None
    interval: tuple[float, float]
    p_value: float
    verdict: Verdict


def uplift_of(tasks: int, rewards: Mapping[Slot, float], errors: Collection[Slot]) -> Uplift:
    paired = [position for position in range(tasks) if all((position, arm) in rewards for arm in ARMS)]
    pairs = Counter((rewards[position, "skill"] == 1, rewards[position, "baseline"] == 1) for position in paired)
    both = pairs[True, True]
    wins = pairs[True, False]
    losses = pairs[False, True]
    neither = pairs[False, False]
    return Uplift(
        arms={arm: _tally(arm, tasks, rewards, errors) for arm in ARMS},
        pairs=len(paired),
        unpaired=tasks - len(paired),
        wins=wins,
        losses=losses,
        ties=both + neither,
        difference=(wins - losses) / len(paired) if paired else None,
        interval=_rounded(paired_interval(both, wins, losses, neither)),
        p_value=sign_test(wins, losses),
        verdict=_verdict(wins, losses, tasks - len(paired)),
    )


def sign_test(wins: int, losses: int) -> float:
    """The exact two-sided p-value."""
    tail = sum(math.comb(wins + losses, fewer) for fewer in range(min(wins, losses) + 1))
    return min(1.0, 2 * tail / (1 << wins + losses))


def paired_interval(both: int, wins: int, losses: int, neither: int) -> tuple[float, float]:
    """Newcombe's 95% score interval for the difference of two paired rates."""
    if not (pairs := both + wins + losses + neither):
        return -1.0, 1.0
    first = both + wins
    second = both + losses
    spread = math.sqrt(first * (pairs - first) * second * (pairs - second))
    agreement: float = both * neither - wins * losses
    if agreement > 0:  # the correction for continuity
        agreement = max(agreement - pairs / 2, 0)
    correlation = agreement / spread if spread else 0

    def margin(side: int) -> float:
        a = abs(wilson(first, pairs)[side] - first / pairs)
        b = abs(wilson(second, pairs)[1 - side] - second / pairs)
        return math.sqrt(a * a + b * b - 2 * correlation * a * b)

    return (wins - losses) / pairs - margin(0), (wins - losses) / pairs + margin(1)


def _verdict(wins: int, losses: int, unpaired: int) -> Verdict:
    """Return a verdict that holds even if every missing pair went against it: hard tasks may cause more errors."""
    ahead = max(wins, losses)
    behind = min(wins, losses) + unpaired
    if ahead <= behind or sign_test(ahead, behind) >= _SIGNIFICANCE:
        return "inconclusive"
    return "uplift" if wins > losses else "harm"


def _tally(arm: Arm, tasks: int, rewards: Mapping[Slot, float], errors: Collection[Slot]) -> Tally:
    scores = [rewards[position, arm] for position in range(tasks) if (position, arm) in rewards]
    failed = sum((position, arm) in errors and (position, arm) not in rewards for position in range(tasks))
    return Tally(
        planned=tasks,
        scored=len(scores),
        errors=failed,
        unattempted=tasks - len(scores) - failed,
        passed=scores.count(1),
        rate=scores.count(1) / len(scores) if scores else None,
        interval=_rounded(wilson(scores.count(1), len(scores))),
    )


def _rounded(interval: tuple[float, float]) -> tuple[float, float]:
    """Round an interval, so that a verifier on another machine gets exactly the same figures."""
    return round(interval[0], 6), round(interval[1], 6)
