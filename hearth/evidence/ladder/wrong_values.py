"""Ways to make a routine's answer wrong, so that every kind of check has one to object to."""

import math
import re
import string
from collections.abc import Callable, Iterator, Sequence
from functools import partial
from itertools import count
from types import CodeType
from typing import Any, NamedTuple

import numpy as np

_LARGE = 1009
#: It is past most bounds, and still fits a float32.
_HUGE = 1e30
_MOST_CONSTANTS = 8
_MOST_FIELDS = 8
_ODD_TEXT = f"  {string.printable}\0é  "


class Corruption(NamedTuple):
    apply: Callable[[Any], Any]
    #: The result keeps its type and shape, so a property that cannot parse it or look it up has found it wrong.
    is_plausible: bool = False


def spoiled(value: Any, change: Callable[[Any], Any] = lambda number: 2 * abs(number) + 1) -> Any:
    """A wrong value of the same type and shape. An empty one gains an element."""
    match value:
        case bool():
            return not value
        case int() | float() | complex():
            return change(value)
        case np.ndarray() if value.dtype == bool:
            return ~value
        case np.ndarray():
            changed = np.asarray(change(value + np.int64(0)))
            fits = value.dtype.kind in "fc" or (np.abs(changed) < _HUGE).all()
            return changed.astype(value.dtype) if fits else changed
        case str():
            return f"{value}?"
        case bytes():
            return value + b"?"
        case list() | tuple() | set():
            return type(value)([spoiled(each, change) for each in value] or [0])
        case dict():
            return {key: spoiled(each, change) for key, each in value.items()} or {0: 0}
    return 0


def changes_for(code: CodeType, answer: Any) -> Iterator[Corruption]:
    """Yield the corruptions to try on a property.

    Fields are also changed singly, since a flag may switch off a check.
    """
    yield Corruption(lambda _: None)
    fields = min(len(answer), _MOST_FIELDS) if isinstance(answer, dict | tuple) else 0
    for change in _changes(code):
        yield change
        for number in range(fields):
            yield change._replace(apply=partial(_in_one_field, change.apply, number))


def _in_one_field(change: Callable[[Any], Any], number: int, value: Any) -> Any:
    if isinstance(value, dict):
        return {key: change(each) if place == number else each for place, (key, each) in enumerate(value.items())}
    if isinstance(value, tuple):
        return tuple(change(each) if place == number else each for place, each in enumerate(value))
    return value


def _changes(code: CodeType) -> Iterator[Corruption]:
    """Yield corruptions, using the property's own constants, since it may refuse only a value that it names."""
    codes = list(_nested(code))
    constants = [each for part in codes for each in part.co_consts if type(each) in (int, float, str)]
    yield Corruption(spoiled, is_plausible=True)
    yield Corruption(_uneven)
    yield Corruption(partial(spoiled, change=lambda number: abs(number) + _LARGE), is_plausible=True)
    yield Corruption(partial(spoiled, change=lambda number: -abs(number) - _LARGE))
    yield Corruption(partial(spoiled, change=lambda number: number + 0.5))
    yield Corruption(partial(_resized, slice(-1)))
    yield Corruption(partial(_resized, slice(0)))
    yield Corruption(partial(_extended, constants))
    yield Corruption(_other_array)
    numbers = [0, _HUGE, -_HUGE, *[each for each in constants if not isinstance(each, str)][:_MOST_CONSTANTS]]
    # A NaN fails even `r == r`, so it is only for a property that looks for one.
    if any(re.search("nan|finite|isinf", name) for part in codes for name in part.co_names):
        numbers.append(math.nan)
    for each in dict.fromkeys(numbers):
        yield Corruption(partial(_filled, each))


def _nested(code: CodeType) -> Iterator[CodeType]:
    yield code
    for each in code.co_consts:
        if isinstance(each, CodeType):
            yield from _nested(each)


def _filled(constant: Any, value: Any) -> Any:
    return spoiled(value, lambda number: number * 0 + constant)


def _uneven(value: Any) -> Any:
    """Lower each number by more than the one before, which breaks order and symmetry."""
    places = count(1)

    def lowered(number: Any) -> Any:
        steps = np.arange(number.size).reshape(number.shape) if isinstance(number, np.ndarray) else 0
        return number - (abs(number) + 1) * (next(places) + steps)

    return spoiled(value, lowered)


def _resized(kept: slice, value: Any) -> Any:
    match value:
        case np.ndarray() if value.ndim:
            return value[kept]
        case list() | tuple() | str() | bytes():
            return value[kept]
        case dict():
            return dict(list(value.items())[kept])
        case set():
            return set(sorted(value, key=repr)[kept])
    return value


def _extended(constants: Sequence[Any], value: Any) -> Any:
    """Longer, with repeats, and with what a check might forbid. A tuple keeps its fields, each of them extended."""
    text = _ODD_TEXT + "".join(each for each in constants if isinstance(each, str)) + " "
    match value:
        case str():
            return text + value + value + text
        case bytes():
            return value + value + bytes(range(256))
        case np.ndarray() if value.ndim:
            return np.concatenate([value, value])
        case tuple():
            return tuple(_extended(constants, each) for each in value)
        case list() | set():
            kinds = set(map(type, value))
            named = [each for each in constants if type(each) in kinds]
            return type(value)([*value, *value, *(_extended(constants, each) for each in value), *named])
        case dict():
            return {key: _extended(constants, each) for key, each in value.items()}
    return value


def _other_array(value: Any) -> Any:
    """The same numbers, with another type and one more axis."""
    if isinstance(value, np.ndarray):
        return value[None].astype(complex if value.dtype.kind == "f" else float)
    return value
