"""Numbers that depend on an input, by which two results may differ: sizes, ratios of sizes, and arguments."""

import math
from collections.abc import Callable, Iterator, Sequence
from functools import partial
from itertools import combinations
from typing import Any, NamedTuple

import numpy as np

from hearth.evidence.ladder.sandbox_side import Inputs
from hearth.evidence.ladder.values import is_number

_MOST_AXES = 4


class Factor(NamedTuple):
    name: str
    of: Callable[[Inputs], float]
    #: For a size: the same inputs, with that size doubled.
    resized: Callable[[Inputs], Inputs] = dict

    def inverse(self) -> "Factor":
        return Factor(" / ".join(reversed(self.name.split(" / "))), lambda inputs: 1 / (self.of(inputs) or 1))


def shape_of(value: Any) -> tuple[int, ...]:
    """Return the shape of an array, or of nested lists as far as they are regular."""
    if isinstance(value, np.ndarray):
        return tuple(value.shape)
    if isinstance(value, list | tuple):
        inner = {shape_of(each) if isinstance(each, list | tuple | np.ndarray) else () for each in value}
        return (len(value), *inner.pop()) if len(inner) == 1 else (len(value),)
    return (len(value),) if isinstance(value, str | bytes | set | dict) else ()


def size_factors(sample: Sequence[Inputs]) -> Iterator[Factor]:
    """Yield what a mean may divide by: the length of an axis, or of several together."""
    for name, ranks in _ranks(sample).items():
        rank = min(*ranks, _MOST_AXES)
        for axes in (axes for count in range(1, rank + 1) for axes in combinations(range(rank), count)):
            yield _size(name, axes, ranks == {1})
        if len(ranks) > 1:
            yield _size(name, (-1,), False)
            yield Factor(f"the size of {name}", partial(_whole_size, name))


def size_ratios(sample: Sequence[Inputs]) -> Iterator[tuple[str, Factor]]:
    """Yield ratios of sizes, each with the kind of mistake that it points to."""
    for name, ranks in _ranks(sample).items():
        sizes = [_size(name, (axis,), ranks == {1}) for axis in range(min(*ranks, _MOST_AXES))]
        for one, other in combinations(sizes, 2):
            yield "the other axis", Factor(f"{one.name} / {other.name}", partial(_ratio, one, other))
        for size in sizes:
            yield "n for n - 1", Factor(f"n / (n - 1), where n is {size.name},", partial(_over_one_less, size))


def argument_factors(sample: Sequence[Inputs]) -> Iterator[tuple[str, Factor]]:
    for name in sample[0]:
        if all(is_number(inputs[name]) for inputs in sample):
            yield "scale", Factor(name, partial(_power, name, 1))
            yield "scale", Factor(f"{name} squared", partial(_power, name, 2))


def _ranks(sample: Sequence[Inputs]) -> dict[str, set[int]]:
    ranks = {name: {len(shape_of(inputs[name])) for inputs in sample} for name in sample[0]}
    return {name: rank_set for name, rank_set in ranks.items() if min(rank_set)}


def _size(name: str, axes: Sequence[int], is_flat: bool) -> Factor:
    words = f"len({name})" if is_flat else " * ".join(f"{name}.shape[{axis}]" for axis in axes)
    return Factor(
        words, lambda inputs: math.prod(shape_of(inputs[name])[axis] for axis in axes), partial(_doubled, name, axes)
    )


def _doubled(name: str, axes: Sequence[int], inputs: Inputs) -> Inputs:
    """Double an argument along some axes, and also any other of the same length there, which probably goes with it."""
    changed = dict(inputs)
    for axis in axes:
        length = shape_of(inputs[name])[axis]
        for key, value in changed.items():
            shape = shape_of(inputs[key])
            if len(shape) > axis and shape[axis] == length:
                doubled = np.concatenate([value, value], axis)
                changed[key] = doubled if isinstance(value, np.ndarray) else doubled.tolist()
    return changed


def _whole_size(name: str, inputs: Inputs) -> float:
    return math.prod(shape_of(inputs[name]))


def _ratio(one: Factor, other: Factor, inputs: Inputs) -> float:
    return one.of(inputs) / (other.of(inputs) or 1)


def _over_one_less(size: Factor, inputs: Inputs) -> float:
    return size.of(inputs) / (size.of(inputs) - 1 or 1)


def _power(name: str, exponent: int, inputs: Inputs) -> Any:
    return inputs[name] ** exponent
