"""Parameter domains: the values that a parameter may take when the program leaves it to the seed."""

from __future__ import annotations

from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass
from numbers import Integral
from typing import Any, Generic, TypeAlias, TypeVar, overload

from hearth.ranges import check_number, check_whole

_T = TypeVar("_T")
_T_co = TypeVar("_T_co", covariant=True)

#: A range of floats is divided into this many equal steps.
_FLOAT_STEPS = 64
#: The largest end of a range, so that its length fits 64 bits; and the largest weight.
_LARGEST = 10**18
#: The most items from one `repeat`.
MOST_REPEATS = 10_000
#: A domain with more options than this is not reweighted.
_MOST_REWEIGHTED = 1000


class Domain(Generic[_T_co]):
    """A bounded choice, from which a component draws a value with `site.choose`."""


#: A plain value locks a parameter; a domain leaves it open.
Param: TypeAlias = _T | Domain[_T]


@dataclass(frozen=True, repr=False)
class Options(Domain[_T_co]):
    """What `between`, `one_of` and `maybe` return."""

    values: Sequence[Any]
    weights: tuple[float, ...] | None = None
    label: str = ""

    def __repr__(self) -> str:
        return self.label or f"one_of({', '.join(map(repr, self.values))})"


@dataclass(frozen=True, repr=False)
class Repeat(Domain[tuple[_T_co, ...]]):
    """What `repeat` returns."""

    item: Any
    count: Param[int]

    def __repr__(self) -> str:
        return f"repeat({self.item!r}, {self.count!r})"


@dataclass(frozen=True, repr=False)
class Shared(Domain[_T_co]):
    """What `shared` returns."""

    name: str
    domain: Domain[_T_co]
    within: str | None

    def __repr__(self) -> str:
        return f"shared({self.name!r}, {self.domain!r}, within={self.within!r})"


@dataclass(frozen=True, repr=False)
class Dependent(Domain[_T_co]):
    """What `depends` returns."""

    on: str | Domain[Any]
    derive: Callable[[Any], Any]

    def __repr__(self) -> str:
        return f"depends({self.on!r}, ...)"


@overload
def between(low: int, high: int, step: int = 1) -> Domain[int]: ...
@overload
def between(low: float, high: float) -> Domain[float]: ...
def between(low: float, high: float, step: int = 1) -> Domain[float]:
    """Any number from `low` to `high`, both included. A range of floats has 65 evenly spaced values."""
    check_number("between(low=...)", low, -_LARGEST, _LARGEST)
    check_number("between(high=...)", high, -_LARGEST, _LARGEST)
    if high < low or step < 1:
        raise ValueError(f"between({low}, {high}, step={step}) holds no value")
    label = f"between({low}, {high}, step={step})" if step > 1 else f"between({low}, {high})"
    if isinstance(low, float) or isinstance(high, float):
        if step != 1:
            raise ValueError(f"only whole numbers take a step, not {label}")
        return Options([low + (high - low) * n / _FLOAT_STEPS for n in range(_FLOAT_STEPS + 1)], label=label)
    check_whole("between(step=...)", step, 1)
    return Options(range(low, high + 1, step), label=label)


def one_of(*options: Param[_T], weights: Sequence[float] | None = None) -> Domain[_T]:
    """Any one of the options, each as likely as its weight. An option may itself be a domain."""
    if not options:
        raise ValueError("one_of() needs at least one option")
    if weights is not None and (len(weights) != len(options) or min(weights) <= 0):
        raise ValueError(f"one_of() needs one positive weight for each of its {len(options)} options")
    for weight in () if weights is None else weights:
        check_number("one_of(weights=...)", weight, 0, _LARGEST)
    return Options(options, None if weights is None else tuple(weights))


def maybe(option: Param[_T], chance: float = 0.5) -> Domain[_T | None]:
    """The option with the given chance, and otherwise None."""
    if not 0 <= chance <= 1:
        raise ValueError(f"a chance lies between 0 and 1, not {chance}")
    possible = [(value, weight) for value, weight in ((option, chance), (None, 1 - chance)) if weight]
    values, weights = zip(*possible, strict=True)
    return Options(values, weights, f"maybe({option!r})")


def repeat(item: Any, count: Param[int]) -> Domain[tuple[Any, ...]]:
    """Several of an item, each drawn on its own. Inside a list, the items are spliced in."""
    if not isinstance(count, Integral | Domain):
        raise TypeError(f"repeat() takes an item and then a whole number or a domain, not {type(count).__name__}")
    if not isinstance(count, Domain) and count > MOST_REPEATS:
        raise ValueError(f"repeat() makes at most {MOST_REPEATS:,} items, not {count:,}")
    return Repeat(item, count)


def shared(name: str, domain: Domain[_T], within: str | None = None) -> Domain[_T]:
    """One draw for every parameter that names it, in the nearest enclosing component of kind `within` or the scene."""
    return Shared(name, domain, within)


def depends(on: str | Domain[Any], derive: Callable[[Any], Param[_T]]) -> Domain[_T]:
    """A value or domain derived from another parameter of the same component, given by name, or from a draw."""
    return Dependent(on, derive)


def possible_values(param: object) -> Iterator[object]:
    """Each value that is written in a parameter, at any depth of domains and lists.

    A domain whose values are not written out (`depends`, or `between` two whole numbers) is yielded as it is.
    """
    if isinstance(param, list | tuple):
        for item in param:
            yield from possible_values(item)
    elif isinstance(param, Options) and not isinstance(param.values, range):
        yield from possible_values(list(param.values))
    elif isinstance(param, Repeat):
        yield from possible_values(param.item)
    elif isinstance(param, Shared):
        yield from possible_values(param.domain)
    else:
        yield param


def reweighted(param: Any, factor: Callable[[Any], float], inner: Callable[[Any], Any] = lambda value: value) -> Any:
    """A copy of a parameter, such as `one_of(...)`, in which some options are more or less likely.

    Each option's weight is multiplied by `factor(option)`, also in nested parameters. `inner(value)` replaces each
    plain value, so that one with parameters of its own can be reweighted too. A `shared` draw is left as it is.
    """
    match param:
        case Options() if len(param.values) <= _MOST_REWEIGHTED:
            weights = param.weights or [1.0] * len(param.values)
            return Options(
                [reweighted(value, factor, inner) for value in param.values],
                tuple(weight * factor(value) for weight, value in zip(weights, param.values, strict=True)),
                repr(param),
            )
        case Repeat():
            return Repeat(reweighted(param.item, factor, inner), reweighted(param.count, factor))
        case Dependent():
            return Dependent(param.on, lambda value: reweighted(param.derive(value), factor, inner))
        case list() | tuple():
            return tuple(reweighted(item, factor, inner) for item in param)
    return inner(param)
