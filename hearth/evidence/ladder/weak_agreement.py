"""Whether an agreement means anything: a tolerance or a measure can make any two results agree."""

from collections import Counter
from collections.abc import Iterator, Sequence
from itertools import accumulate, takewhile
from typing import Any

import numpy as np

from hearth.evidence.confinement.wire import line_of
from hearth.evidence.ladder.factors import shape_of
from hearth.evidence.ladder.host_side import Spec
from hearth.evidence.ladder.loose_tolerance import (
    FEWEST_FOR_A_PATTERN,
    MOST_FIELDS,
    doubts_on_tolerance,
    numbers_by_place,
)
from hearth.evidence.ladder.report import RungFailed
from hearth.evidence.ladder.trials import Trial
from hearth.evidence.ladder.values import Tolerance, difference, number_pairs
from hearth.evidence.ladder.wrong_values import spoiled

_MEASURE_PROBES = 40
_MOST_TRIALS = 1000
_MOST_BYTES = 4 << 20
#: A part of a measure does its job if it passes the tolerance for this share of wrong results.
_MIN_SHARE_NOTICED = 0.25
#: The factors by which numbers are made wrong, while small ones stay small.
_DISTORTION = (1.1, 1.5)


def doubts_on_agreement(spec: Spec, trials: Sequence[Trial]) -> list[str]:
    """Return doubts about the agreement. Raises `RungFailed` if it means nothing."""
    trials = _first_trials(trials)
    doubts = []
    error_terms = set[str]()
    if spec.has("measure") and any(difference(each.a.result, each.b.result, Tolerance()) for each in trials):
        pairs = list(zip(trials, reversed(trials), strict=True))[:_MEASURE_PROBES]
        noticed = _noticed(spec, [(trial, other.a.result) for trial, other in pairs], refusals_count=True)
        if 2 * noticed >= len(pairs):
            # It tells right from wrong, so it may well hold error terms that ought to be near 0.
            error_terms = _error_terms(spec, [(trial, other.a.result) for trial, other in pairs])
        elif not noticed and any(difference(each.a.result, each.b.result, spec.tolerance) for each in trials):
            wrong = [(trial, result) for trial, _ in pairs for result in _wrong_results(trial.a.result)]
            if not _noticed(spec, wrong, refusals_count=False):
                raise RungFailed("their results differ, and measure gives the same for wrong results as for theirs")
            if len(pairs) >= FEWEST_FOR_A_PATTERN:
                doubts.append("their results differ, and measure does not tell one input's result from another's")
    if any(spec.tolerance):
        doubts += doubts_on_tolerance(trials, spec.tolerance, error_terms)
    return doubts


def _first_trials(trials: Sequence[Trial]) -> Sequence[Trial]:
    """Return the first trials: fewer if they are large, since every number is examined."""
    sizes = accumulate(len(line_of(each.a)) for each in trials[:_MOST_TRIALS])
    return trials[: max(_MEASURE_PROBES, sum(1 for _ in takewhile(lambda size: size <= _MOST_BYTES, sizes)))]


def _wrong_results(result: Any) -> Iterator[Any]:
    yield spoiled(result)
    if isinstance(result, dict):
        yield from (result | {key: spoiled(result[key])} for key in list(result)[:MOST_FIELDS])


def _noticed(spec: Spec, wrong: Sequence[tuple[Trial, Any]], refusals_count: bool) -> int:
    """Count the wrong results that `measure` tells from A's own. Those that `well_formed` refuses never reach it.

    `well_formed` may do the whole check, so with `refusals_count` it counts when it refuses a result of the right
    shape.
    """
    refused = []
    if spec.has("well_formed"):
        forms = spec.judge("well_formed", [(result, trial.inputs) for trial, result in wrong])
        refused = [each for each, form in zip(wrong, forms, strict=True) if form.word == "failed"]
        wrong = [each for each, form in zip(wrong, forms, strict=True) if form.word != "failed"]
    refused_for_values = (
        sum(shape_of(trial.a.result) == shape_of(result) for trial, result in refused) if refusals_count else 0
    )
    verdicts = spec.judge("measure", [(result, trial.inputs) for trial, result in wrong])
    return refused_for_values + sum(
        word != "returned" or bool(difference(trial.a.value, value, spec.tolerance))
        for (trial, _), (word, value) in zip(wrong, verdicts, strict=True)
    )


def _error_terms(spec: Spec, swapped: Sequence[tuple[Trial, Any]]) -> set[str]:
    """Return the parts of a measure that grow when the result is wrong, and so may rightly be small."""
    rng = np.random.default_rng(0)

    def distort(number: Any) -> Any:
        return number if isinstance(number, int) else number * rng.uniform(*_DISTORTION, np.shape(number))

    with np.errstate(all="ignore"):
        distorted = [(trial, spoiled(trial.a.result, distort)) for trial, _ in swapped]
    trials = [trial for trial, _ in swapped]
    for_swapped = _measured(spec, swapped)
    for_distorted = _measured(spec, distorted)
    if not for_swapped and not for_distorted:
        return _computed_parts(trials)
    # Distortion moves any large number, a field such as 1 + 1e-9 * x too.
    large = {
        place
        for trial in trials
        for place, pairs in numbers_by_place(trial.a.value, trial.b.value).items()
        if any(abs(a) > spec.tolerance.absolute for a, _ in pairs)
    }
    return _moved(for_swapped, spec.tolerance) | (_moved(for_distorted, spec.tolerance) - large)


def _moved(measures: Sequence[tuple[Trial, Any]], tolerance: Tolerance) -> set[str]:
    """The parts in which these measures of wrong results often differ from A's own."""
    counts = Counter(
        place
        for trial, value in measures
        for place, pairs in numbers_by_place(trial.a.value, value).items()
        if not all(tolerance.allows(*pair) for pair in pairs)
    )
    return {place for place, count in counts.items() if count >= _MIN_SHARE_NOTICED * len(measures)}


def _measured(spec: Spec, wrong: Sequence[tuple[Trial, Any]]) -> list[tuple[Trial, Any]]:
    """What `measure` gives for these results, or nothing if it and `well_formed` refuse most of them."""
    asked = len(wrong)
    if spec.has("well_formed"):
        forms = spec.judge("well_formed", [(result, trial.inputs) for trial, result in wrong])
        wrong = [each for each, form in zip(wrong, forms, strict=True) if form.word != "failed"]
    verdicts = spec.judge("measure", [(result, trial.inputs) for trial, result in wrong])
    measures = [(trial, value) for (trial, _), (word, value) in zip(wrong, verdicts, strict=True) if word == "returned"]
    return measures if 2 * len(measures) >= asked else []


def _computed_parts(trials: Sequence[Trial]) -> set[str]:
    """For a spec that refuses all wrong results: the parts of its measure that are not just taken from the result."""
    computed = set[str]()
    for trial in trials:
        given = {abs(number) for number, _ in number_pairs(trial.a.result, trial.a.result)}
        given |= {abs(number) for number, _ in number_pairs(trial.b.result, trial.b.result)}
        for place, pairs in numbers_by_place(trial.a.value, trial.b.value).items():
            if any(abs(number) not in given for pair in pairs for number in pair):
                computed.add(place)
    return computed
