"""Explaining a disagreement by a simple change that restores agreement on every input tried.

- swapped arguments: any two are exchanged, for either side.
- transposed axes, the other axis: two axes of some arguments are exchanged, and the result's axes or a mean's divisor
  follow.
- a sum for a mean: either result is divided by the length of one or more axes. If the spec fixes that length, both
  sides are also run on longer inputs, to tell it from a constant.
- n for n - 1: either result is divided by n / (n - 1).
- sign, scale, offset: B's result is negated, multiplied or shifted, or either is divided by an argument or its square.
- order: B's result is reversed, or both are sorted.
- an ignored argument: the other side is always given one value of an option.
- truth values for numbers: True is read as 1.
"""

from collections.abc import Callable, Iterable, Iterator, Mapping, Sequence
from contextlib import suppress
from functools import cache, partial
from itertools import chain, combinations, islice, permutations
from typing import Any, NamedTuple

import numpy as np

from hearth.evidence.confinement.child import Failed
from hearth.evidence.ladder.factors import Factor, argument_factors, shape_of, size_factors, size_ratios
from hearth.evidence.ladder.sandbox_side import Inputs
from hearth.evidence.ladder.trials import Trial
from hearth.evidence.ladder.values import Tolerance, difference, number_pairs, plain, with_numbers

_MOST_TRANSPOSITIONS = 64
_MOST_RESULT_AXES = 4
_RESIZED_TRIALS = 10
_FITTED_TRIALS = 40
#: A share of the tolerance, or of a result.
_CLOSE = 0.01
#: An argument with no more values than this is an option, which one side may ignore.
_MOST_OPTION_VALUES = 6
#: These mean that a remedy does not apply to values of this kind.
_INAPPLICABLE = (Failed, TypeError, ValueError, LookupError, ArithmeticError)

#: By side, a function from inputs to the result. It raises `Failed`.
Runners = Mapping[str, Callable[[Inputs], Any]]


class _Remedy(NamedTuple):
    """A change to one side that might restore agreement."""

    description: str
    #: From the number of a trial to the values of A and B after the change.
    values: Callable[[int], tuple[Any, Any]]


def cause_of(
    trials: Sequence[Trial], runners: Runners, measure: Callable[[Any, Inputs], Any], tolerance: Tolerance
) -> str | None:
    """Describe a change that makes A and B agree, or return None. The first trial is the counterexample."""
    search = _CauseSearch(trials, runners, measure, tolerance)
    # Swapping the arguments of a difference also negates it. Nothing tells which is the mistake, so both are named.
    candidates = [search.first(search.swapped_arguments()), search.first(search.changed_results())]
    if not any(candidates):
        candidates.append(search.first(chain(search.transposed_arguments(), search.ignored_options())))
    if not (causes := list(filter(None, candidates))):
        return None
    return "; or ".join(f"{cause} restores agreement on every input" for cause in causes)


class _CauseSearch:
    def __init__(
        self, trials: Sequence[Trial], runners: Runners, measure: Callable[[Any, Inputs], Any], tolerance: Tolerance
    ) -> None:
        self._trials = trials
        self._runners = runners
        self._measure = measure
        self._tolerance = tolerance
        self._inputs = [trial.inputs for trial in trials]
        self._disagreeing = [n for n, each in enumerate(trials) if difference(each.a.value, each.b.value, tolerance)]

    def first(self, remedies: Iterable[_Remedy]) -> str | None:
        """Describe the first remedy that works.

        Merely making both results smaller than the tolerance does not count.
        """
        close = Tolerance(self._tolerance.absolute * _CLOSE, max(self._tolerance.relative, _CLOSE))
        for description, values in remedies:
            with suppress(*_INAPPLICABLE):
                agree = not any(difference(*values(number), self._tolerance) for number in range(len(self._trials)))
                if agree and not all(difference(*values(number), close) for number in self._disagreeing):
                    return description
        return None

    def changed_results(self) -> Iterator[_Remedy]:
        yield self._on_b("sign: negating B's result", lambda b: with_numbers(b, lambda each: -each))
        yield _Remedy("truth values for numbers: reading True as 1 and False as 0", self._without_truth_values)
        yield self._on_b("transposed axes: transposing B's result", lambda b: np.asarray(b).T)
        if isinstance(plain(self._trials[0].b.value), list):
            yield self._on_b("order: reversing B's result", lambda b: plain(b)[::-1])
        for factor in size_factors(self._inputs):
            for side in "BA":
                remedy = self._divided("a sum for a mean", side, factor)
                if self.first([remedy]) and self._follows(side, factor):
                    yield remedy
        for kind, factor in chain(size_ratios(self._inputs), argument_factors(self._inputs)):
            if self._varies(factor):
                yield from (self._divided(kind, side, factor) for side in "BA")
        yield from self._fitted()
        if isinstance(plain(self._trials[0].b.value), list):
            yield _Remedy("order: sorting both results", self._sorted)

    def swapped_arguments(self) -> Iterator[_Remedy]:
        for side in "BA":
            for one, other in combinations(self._inputs[0], 2):
                rerun = self._rerun(side, partial(_swapped, one, other))
                description = f"swapped arguments: exchanging {one} and {other} for {side}"
                yield _Remedy(description, self._changed(side, rerun))

    def transposed_arguments(self) -> Iterator[_Remedy]:
        """Yield remedies for working along the wrong axis: transposing arguments, and then perhaps the result."""
        reruns = [
            (f"transposing {words} of {' and '.join(names)} for {side}", side, self._rerun(side, change))
            for side in "BA"
            for names, words, change in islice(_transpositions(self._inputs), _MOST_TRANSPOSITIONS)
        ]
        for action, side, rerun in reruns:
            yield _Remedy(f"transposed axes, or the other axis: {action}", self._changed(side, rerun))
        axes = min(len(shape_of(self._trials[0].a.result)), _MOST_RESULT_AXES)
        for action, side, rerun in reruns:
            for order in islice(permutations(range(axes)), 1, None):
                then = "transposing its result" if axes == 2 else f"putting its result's axes in the order {order}"
                yield _Remedy(f"the other axis: {action} and {then}", self._changed(side, rerun, order=order))
        # A mean over the one axis often stays right while the work along the other is wrong.
        ratios = [factor for kind, factor in size_ratios(self._inputs) if kind == "the other axis"]
        for action, side, rerun in reruns:
            for factor in chain(ratios, (each.inverse() for each in ratios)):
                description = f"the other axis: {action} and dividing its result by {factor.name}"
                yield _Remedy(description, self._changed(side, rerun, factor=factor))

    def ignored_options(self) -> Iterator[_Remedy]:
        for name in self._inputs[0]:
            values = [inputs[name] for inputs in self._inputs]
            is_option = all(value is None or isinstance(value, int | str) for value in values)
            if is_option and 1 < len(set(values)) <= _MOST_OPTION_VALUES:
                for value in dict.fromkeys(values):
                    for side, other in "AB", "BA":
                        rerun = self._rerun(side, partial(_fixed, name, value))
                        description = f"{other} ignores {name}: always giving {side} {name} = {value!r:.40}"
                        yield _Remedy(description, self._changed(side, rerun))

    def _on_b(self, description: str, change: Callable[[Any], Any]) -> _Remedy:
        return _Remedy(description, lambda n: (self._trials[n].a.value, change(self._trials[n].b.value)))

    def _without_truth_values(self, number: int) -> tuple[Any, Any]:
        trial = self._trials[number]
        return np.asarray(trial.a.value) + 0, np.asarray(trial.b.value) + 0

    def _sorted(self, number: int) -> tuple[Any, Any]:
        trial = self._trials[number]
        return sorted(plain(trial.a.value)), sorted(plain(trial.b.value))

    def _fitted(self) -> Iterator[_Remedy]:
        """Yield a constant factor and a constant offset, fitted to the differing numbers."""
        trials = (self._trials[number] for number in self._disagreeing[:_FITTED_TRIALS])
        pairs = (pair for trial in trials for pair in number_pairs(trial.a.value, trial.b.value))
        differing = [(a, b) for a, b in pairs if not self._tolerance.allows(a, b)]
        # Some factor and some offset fit any one pair, so it takes a second to confirm either.
        if all(self._tolerance.allows(b, differing[0][1]) for _, b in differing):
            return
        a, b = max(differing, key=lambda pair: abs(pair[1]))
        if b and abs(a) > self._tolerance.absolute:
            factor = a / b
            description = f"scale: multiplying B's result by {factor:.6g}"
            yield self._on_b(description, lambda value: with_numbers(value, lambda each: each * factor))
        a, b = min(differing, key=lambda pair: abs(pair[1]))
        offset = a - b
        description = f"offset: adding {offset:.6g} to B's result"
        yield self._on_b(description, lambda value: with_numbers(value, lambda each: each + offset))

    def _divided(self, kind: str, side: str, factor: Factor) -> _Remedy:
        def values(number: int) -> tuple[Any, Any]:
            inputs, a, b = self._trials[number]
            return _divided(a.value, b.value, side, factor.of(inputs))

        return _Remedy(f"{kind}: dividing {side}'s result by {factor.name}", values)

    def _varies(self, factor: Factor) -> bool:
        try:
            return len({factor.of(inputs) for inputs in self._inputs}) > 1
        except _INAPPLICABLE:
            return False

    def _follows(self, side: str, factor: Factor) -> bool:
        """Whether the ratio follows a size, and is no constant that equals it. Fixed sizes are changed to find out."""
        if self._varies(factor):
            return True
        try:
            for inputs in map(factor.resized, self._inputs[:_RESIZED_TRIALS]):
                a, b = (self._measure(self._runners[name](inputs), inputs) for name in "AB")
                if difference(*_divided(a, b, side, factor.of(inputs)), self._tolerance):
                    return False
        except _INAPPLICABLE:
            return False
        return True

    def _rerun(self, side: str, change: Callable[[Inputs], Inputs]) -> Callable[[int], Any]:
        return cache(lambda number: self._runners[side](change(self._inputs[number])))

    def _changed(
        self, side: str, rerun: Callable[[int], Any], order: Sequence[int] | None = None, factor: Factor | None = None
    ) -> Callable[[int], tuple[Any, Any]]:
        def values(number: int) -> tuple[Any, Any]:
            inputs, a, b = self._trials[number]
            result = rerun(number)
            value = self._measure(np.transpose(result, order) if order else result, inputs)
            pair = (value, b.value) if side == "A" else (a.value, value)
            return _divided(*pair, side, factor.of(inputs)) if factor else pair

        return values


def _divided(a: Any, b: Any, side: str, divisor: float) -> tuple[Any, Any]:
    """Divide one side's result. A divisor of 0, as for an empty input, leaves it unchanged."""
    divide = partial(with_numbers, change=lambda each: each / (divisor or 1))
    return (divide(a), b) if side == "A" else (a, divide(b))


def _swapped(one: str, other: str, inputs: Inputs) -> Inputs:
    return inputs | {one: inputs[other], other: inputs[one]}


def _fixed(name: str, value: Any, inputs: Inputs) -> Inputs:
    return inputs | {name: value}


def _transpositions(sample: Sequence[Inputs]) -> Iterator[tuple[Sequence[str], str, Callable[[Inputs], Inputs]]]:
    """Yield the names of the arguments to transpose, their axes in words, and the function that does it."""
    ranks = {name: {len(shape_of(inputs[name])) for inputs in sample} for name in sample[0]}
    matrices = [name for name, rank_set in ranks.items() if min(rank_set) > 1]
    # Mostly all are mixed up alike, or only one is.
    counts = dict.fromkeys([len(matrices), *range(1, len(matrices))]) if matrices else {}
    for names in (names for count in counts for names in combinations(matrices, count)):
        rank_set = set().union(*(ranks[name] for name in names))
        choices = list(combinations(range(-1, -1 - min(rank_set), -1), 2))
        if len(rank_set) > 1:
            choices += [(0, -1), *combinations(range(min(rank_set)), 2)]
        for axes in choices:
            low, high = sorted(axis % min(rank_set) for axis in axes) if len(rank_set) == 1 else axes
            words = "the last two axes" if axes == (-1, -2) else f"the axes {low} and {high}"
            yield names, words, partial(_transposed, names, axes)


def _transposed(names: Sequence[str], axes: tuple[int, int], inputs: Inputs) -> Inputs:
    changed = dict(inputs)
    for name in names:
        is_array = isinstance(inputs[name], np.ndarray)
        array = np.swapaxes(inputs[name] if is_array else np.array(inputs[name], object), *axes)
        changed[name] = array if is_array else array.tolist()
    return changed
