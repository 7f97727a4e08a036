"""Cheap explanations for a disagreement. One counts only if it restores agreement on every input that was tried."""

from collections.abc import Callable, Iterator, Sequence
from itertools import combinations, islice
from typing import Any, NamedTuple

import numpy as np

from hearth.evidence.confinement.child import Failed
from hearth.evidence.ladder.services import Inputs
from hearth.evidence.ladder.values import difference, plain

_MOST_TRANSPOSITIONS = 64


class Trial(NamedTuple):
    inputs: Inputs
    a: Any
    b: Any


#: Says what was changed, and gives the two results of a trial after that change.
_Remedy = tuple[str, Callable[[Trial], tuple[Any, Any]]]


def cause_of(trials: Sequence[Trial], run_b: Callable[[Inputs], Any], tolerance: float) -> str | None:
    """The first of the trials is the counterexample."""
    for cause, remedy in (*_on_results(trials), *_on_inputs(trials[0].inputs, run_b)):
        try:
            if not any(difference(*remedy(trial), tolerance) for trial in trials):
                return f"{cause} restores agreement on every input"
        except (Failed, TypeError, ValueError, LookupError, OverflowError):
            continue  # it does not apply to values of this kind
    return None


def _on_results(trials: Sequence[Trial]) -> Iterator[_Remedy]:
    yield "sign: negating B's result", lambda trial: (trial.a, -_numbers(trial.b))
    yield "transposed axes: transposing B's result", lambda trial: (trial.a, _numbers(trial.b).T)
    if isinstance(plain(trials[0].b), list):
        yield "order: reversing B's result", lambda trial: (trial.a, plain(trial.b)[::-1])
        yield "order: sorting both results", lambda trial: (sorted(plain(trial.a)), sorted(plain(trial.b)))
    try:
        a, b = (np.concatenate([_numbers(trial[side]).ravel() for trial in trials]) for side in (1, 2))
        largest = np.abs(b).argmax()
        factor, offset = float(a[largest]) / (float(b[largest]) or 1), float(a[0] - b[0])
    except (TypeError, ValueError, IndexError, OverflowError):
        return
    if factor:
        yield f"scale: multiplying B's result by {factor:.6g}", lambda trial: (trial.a, factor * _numbers(trial.b))
    yield f"offset: adding {offset:.6g} to B's result", lambda trial: (trial.a, _numbers(trial.b) + offset)


def _on_inputs(inputs: Inputs, run_b: Callable[[Inputs], Any]) -> Iterator[_Remedy]:
    ranks = {name: value.ndim for name, value in inputs.items() if isinstance(value, np.ndarray)}
    choices = (
        (names, axes)
        for count in range(1, len(ranks) + 1)
        for names in combinations(ranks, count)
        for axes in combinations(range(-1, -1 - min(ranks[name] for name in names), -1), 2)
    )
    for names, axes in islice(choices, _MOST_TRANSPOSITIONS):

        def remedy(trial: Trial, names: Sequence[str] = names, axes: Sequence[int] = axes) -> tuple[Any, Any]:
            return trial.a, run_b(trial.inputs | {name: np.swapaxes(trial.inputs[name], *axes) for name in names})

        which = "the last two axes" if axes == (-1, -2) else f"the axes {axes[1]} and {axes[0]}"
        yield f"transposed axes: transposing {which} of {' and '.join(names)} for B", remedy


def _numbers(result: Any) -> Any:
    return np.asarray(result, np.float64)
