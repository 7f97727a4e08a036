"""The figures of an uplift report."""

from itertools import product
from math import factorial, prod

import pytest
from hypothesis import given
from hypothesis import strategies as st

from hearth.evidence.tasksets.uplift import paired_interval, sign_test, uplift_of


def uplift(wins=0, losses=0, both=0, neither=0, missing=0):
    pairs = [(0, 1)] * wins + [(1, 0)] * losses + [(1, 1)] * both + [(0, 0)] * neither
    rewards = {(at, arm): pair[arm == "skill"] for at, pair in enumerate(pairs) for arm in ("baseline", "skill")}
    return uplift_of(len(pairs) + missing, rewards, [])


@pytest.mark.parametrize(("wins", "losses"), [(0, 0), (5, 0), (3, 3), (2, 9), (7, 1)])
def test_the_sign_test_is_the_share_of_coin_tosses_as_lopsided(wins, losses):
    leads = [abs(sum(tosses)) for tosses in product((1, -1), repeat=wins + losses)]
    assert sign_test(wins, losses) == sum(lead >= abs(wins - losses) for lead in leads) / len(leads)


@pytest.mark.parametrize(
    ("counts", "verdict"),
    [
        ({"wins": 5, "neither": 31}, "inconclusive"),
        ({"wins": 6, "neither": 30}, "uplift"),
        ({"losses": 6, "both": 30}, "harm"),
        ({"both": 36}, "inconclusive"),
        ({"wins": 6, "missing": 1}, "inconclusive"),
        ({"wins": 20, "missing": 1}, "uplift"),
        ({"missing": 36}, "inconclusive"),
    ],
)
def test_a_verdict_needs_significance_that_missing_pairs_could_not_undo(counts, verdict):
    assert uplift(**counts).verdict == verdict


def test_errors_are_outside_every_rate():
    rewards = {(0, "baseline"): 0, (0, "skill"): 1, (1, "skill"): 1, (2, "skill"): 0}
    found = uplift_of(3, rewards, [(1, "baseline")])
    baseline, skill = found.arms["baseline"], found.arms["skill"]
    assert (baseline.planned, baseline.scored, baseline.errors, baseline.unattempted) == (3, 1, 1, 1)
    assert (baseline.rate, skill.rate, found.difference) == (0, 2 / 3, 1)
    assert (found.pairs, found.unpaired, found.wins, found.losses, found.ties) == (1, 2, 1, 0, 0)


@given(*[st.integers(0, 60)] * 4)
def test_the_interval_holds_the_difference_and_turns_with_the_arms(both, wins, losses, neither):
    low, high = paired_interval(both, wins, losses, neither)
    assert -1.0001 < low <= (wins - losses) / max(1, both + wins + losses + neither) <= high < 1.0001
    assert paired_interval(both, losses, wins, neither) == pytest.approx((-high, -low))


@pytest.mark.parametrize("chances", [(0.4, 0.3, 0.1, 0.2), (0.1, 0.1, 0.1, 0.7), (0.6, 0.25, 0.05, 0.1)])
def test_the_interval_covers_the_true_difference_about_95_times_in_100(chances):
    pairs, covered = 20, 0
    for some in product(range(pairs + 1), repeat=3):
        if sum(some) <= pairs:
            low, high = paired_interval(*(counts := (*some, pairs - sum(some))))
            chance = factorial(pairs) * prod(p**n / factorial(n) for p, n in zip(chances, counts, strict=True))
            covered += chance * (low <= chances[1] - chances[2] <= high)
    assert 0.93 < covered < 0.985
