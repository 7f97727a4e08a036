"""What the ladder takes for agreement, and the causes that it names. Nothing here needs a sandbox."""

import math

import numpy as np
import pytest

from hearth.evidence.confinement.child import Failed
from hearth.evidence.ladder.causes import cause_of
from hearth.evidence.ladder.trials import CallOutcome, Trial
from hearth.evidence.ladder.values import Tolerance, difference


@pytest.mark.parametrize(
    ("a", "b", "tolerance", "agree"),
    [
        ((1, {"x": np.array([1e9])}), [1.0, {"x": [1e9 + 1]}], Tolerance(1e-6), True),
        (10**9, 10**9 + 1, Tolerance(1e-6), False),
        (2**53 + 1, float(2**53), Tolerance(), False),
        ([1], [1, 1], Tolerance(9), False),
        ("1", 1, Tolerance(9), False),
        (1.0, 1e9, Tolerance(1), False),
        (True, False, Tolerance(1), False),
        (np.array([True, False]), np.array([1, 0]), Tolerance(), False),
        (np.array([True, False]), [True, False], Tolerance(), True),
        (1e6, 1e6 + 1, Tolerance(relative=1e-5), True),
        (1e-30, 2e-30, Tolerance(relative=1e-5), False),
        (10**400, 10**400 + 1, Tolerance(relative=1e-5), True),
        (-math.inf, -math.inf, Tolerance(), True),
        (-math.inf, math.inf, Tolerance(1, 0.5), False),
        (1e308, math.inf, Tolerance(1, 0.5), False),
    ],
)
def test_agreement_is_about_values(a, b, tolerance, agree):
    assert (difference(a, b, tolerance) is None) == agree


def cause(a, b, sample, tolerance=1e-9):
    def runner(routine):
        def run(inputs):
            try:
                return routine(**inputs)
            except Exception as error:
                raise Failed(str(error)) from error

        return run

    trials = [Trial(each, *(CallOutcome(value, value, {}) for value in (a(**each), b(**each)))) for each in sample]
    trials.sort(key=lambda trial: not trial.difference(Tolerance(tolerance)))
    assert trials[0].difference(Tolerance(tolerance))
    return cause_of(trials, {"A": runner(a), "B": runner(b)}, lambda result, _: result, Tolerance(tolerance))


def drawn(*shapes):
    random = np.random.default_rng(0)
    return [{"x": random.random(shape), "y": random.random(shape), "t": random.uniform(1, 3)} for shape in shapes * 3]


def softmax(x, axis):
    return np.exp(x) / np.exp(x).sum(axis, keepdims=True)


def divergence(x, y, axis=1):
    return (softmax(x, axis) * np.log(softmax(x, axis) / softmax(y, axis))).sum()


MATRICES = drawn((2, 3), (4, 2), (3, 3))


@pytest.mark.parametrize(
    ("a", "b", "words"),
    [
        (lambda x, **_: x, lambda x, **_: -x, "sign"),
        (lambda x, **_: x, lambda x, **_: x / 4, "scale: multiplying B's result by 4"),
        (lambda x, **_: x, lambda x, t, **_: x * t * t, "scale: dividing B's result by t squared"),
        (lambda x, **_: x, lambda x, **_: x + 1, "offset: adding -1"),
        (lambda x, **_: x, lambda x, **_: x.T, "transposed axes: transposing B's result"),
        (lambda x, **_: x, lambda x, **_: x[::-1], "order: reversing"),
        (lambda x, **_: x > 0.5, lambda x, **_: (x > 0.5) + 0, "truth values for numbers"),
        (lambda x, y, t: t * x + y, lambda x, y, t: t * y + x, "swapped arguments: exchanging x and y"),
        (lambda x, y, t: x + y**t, lambda x, y, t: x + t**y, "swapped arguments: exchanging y and t"),
        (lambda x, **_: x.mean(), lambda x, **_: x.sum(), "a sum for a mean: dividing B's result by x.shape[0] * x."),
        (lambda x, **_: x.sum(1), lambda x, **_: x.mean(1), "a sum for a mean: dividing A's result by x.shape[1]"),
        (lambda x, **_: x.var(0), lambda x, **_: x.var(0, ddof=1), "n for n - 1"),
        (lambda x, **_: x.max(0), lambda x, **_: x.max(1), "transposed axes, or the other axis"),
        (lambda x, **_: softmax(x, 0), lambda x, **_: softmax(x, 1), "the other axis"),
        (lambda x, y, t: divergence(x, y) / len(x), lambda x, y, t: divergence(x, y, 0) / len(x), "the other axis"),
        (lambda x, y, t: divergence(x, y, 0) / len(x), lambda x, y, t: divergence(x, y) / len(x), "the other axis"),
    ],
)
def test_a_cause_is_named_and_no_other(a, b, words):
    found = cause(a, b, MATRICES)
    assert found.startswith(words) and "; or" not in found


@pytest.mark.parametrize(("one", "other"), [(0, 1), (0, 2), (1, 2), (2, 0)])
def test_any_axis_may_be_taken_for_any_other(one, other):
    found = cause(lambda x, **_: x.sum(one), lambda x, **_: x.sum(other), drawn((2, 3, 4), (3, 2, 2)))
    assert "the other axis" in found


def test_two_causes_that_nothing_tells_apart_are_both_named():
    found = cause(lambda x, y, t: x - y, lambda x, y, t: y - x, MATRICES)
    assert "swapped arguments" in found and "sign" in found


def test_a_fixed_length_is_told_from_a_constant_that_equals_it():
    pairs = drawn((2,))
    assert cause(lambda x, y, t: (x * y).mean(), lambda x, y, t: x @ y, pairs).startswith("a sum for a mean")
    assert cause(lambda x, y, t: x @ y / 2, lambda x, y, t: x @ y, pairs).startswith("scale")


def test_an_option_that_is_ignored_is_named():
    sample = [{"x": each["x"], "axis": axis} for each in MATRICES for axis in (0, 1)]
    assert cause(lambda x, axis: x.cumsum(axis), lambda x, axis: x.cumsum(0), sample).startswith("B ignores axis")


@pytest.mark.parametrize(
    ("a", "b", "tolerance"),
    [
        (lambda x, **_: x, lambda x, **_: -x if len(x) == 2 else x, 1e-9),
        (lambda x, **_: x, lambda x, **_: x * x, 1e-9),
        (lambda **_: {"n": 1}, lambda **_: {"n": 8}, 0),
        # One pair of numbers fits some factor.
        (lambda x, **_: 3 * (len(x) == 2), lambda x, **_: 7 * (len(x) == 2), 0),
        # Dividing by the length would only bring A's result below the tolerance.
        (lambda x, **_: 1e-6 * (1 + x.max()), lambda **_: 0.0, 1e-6),
    ],
)
def test_what_fits_by_accident_is_no_cause(a, b, tolerance):
    assert cause(a, b, MATRICES, tolerance) is None
