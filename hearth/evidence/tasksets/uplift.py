"""What a skill changed, task by task, and how sure that is."""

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
    """Every planned episode is scored, an error of the infrastructure, or not yet attempted."""

    planned: Count
    scored: Count
    errors: Count
    unattempted: Count
    passed: Count
    #: Of those scored.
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
    paired = [at for at in range(tasks) if all((at, arm) in rewards for arm in ARMS)]
    pairs = Counter((rewards[at, "skill"] == 1, rewards[at, "baseline"] == 1) for at in paired)
    both, wins, losses, neither = pairs[True, True], pairs[True, False], pairs[False, True], pairs[False, False]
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
    first, second = both + wins, both + losses
    spread = math.sqrt(first * (pairs - first) * second * (pairs - second))
    agreement = both * neither - wins * losses
    correlation = (max(agreement - pairs / 2, 0) if agreement > 0 else agreement) / spread if spread else 0

    def reach(side: int) -> float:
        a, b = abs(wilson(first, pairs)[side] - first / pairs), abs(wilson(second, pairs)[1 - side] - second / pairs)
        return math.sqrt(a * a + b * b - 2 * correlation * a * b)

    return (wins - losses) / pairs - reach(0), (wins - losses) / pairs + reach(1)


def _verdict(wins: int, losses: int, unpaired: int) -> Verdict:
    """It must stand even if every missing pair went against it, since errors may well spare the easy tasks."""
    ahead, behind = max(wins, losses), min(wins, losses) + unpaired
    if ahead <= behind or sign_test(ahead, behind) >= _SIGNIFICANCE:
        return "inconclusive"
    return "uplift" if wins > losses else "harm"


def _tally(arm: Arm, tasks: int, rewards: Mapping[Slot, float], errors: Collection[Slot]) -> Tally:
    scores = [rewards[at, arm] for at in range(tasks) if (at, arm) in rewards]
    failed = sum((at, arm) in errors and (at, arm) not in rewards for at in range(tasks))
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
    """A verifier on another machine must get the very same figures."""
    return round(interval[0], 6), round(interval[1], 6)
