"""Checking an operator's arguments against its annotations, so that a mistake is reported where it is written."""

import math
import sys
from collections.abc import Callable, Sequence
from numbers import Integral, Real
from types import NoneType, UnionType
from typing import Annotated, Any, NamedTuple, Union, get_args, get_origin

from hearth.geometry.keys import COORDINATE_LIMIT
from hearth.kernel.protocol.domains import Domain


class Bound(NamedTuple):
    """A condition on an argument, for use in `Annotated`. `wanted` follows "must be" in the error."""

    holds: Callable[[Any], bool]
    wanted: str


def from_to(low: float, high: float) -> Bound:
    """The condition that a number lies from `low` to `high`, both included."""
    return Bound(lambda value: low <= value <= high, f"from {low:,} to {high:,}")


#: The range of a length, in blocks. Fields divide by lengths and square them, and the results must be finite.
_SHORTEST = 1e-9
_LONGEST = 10**12

Positive = Annotated[float, Bound(lambda value: value > 0, "above 0"), from_to(_SHORTEST, _LONGEST)]
Extent = Annotated[float, Bound(lambda value: value >= 0, "0 or more"), from_to(0, _LONGEST)]
Level = Annotated[int, from_to(-COORDINATE_LIMIT, COORDINATE_LIMIT)]
Share = Annotated[float, from_to(0, 1)]
Place = tuple[float, float]
Point = tuple[float, float, float]


def conformed(value: Any, hint: Any, where: str) -> Any:
    """Check a value against a type annotation, and return it with lists as tuples and numbers as `int` or `float`.

    `where` names the parameter in the error.
    """
    origin, inner = get_origin(hint), get_args(hint)
    if origin is Annotated:
        value = conformed(value, inner[0], where)
        for bound in inner[1:]:
            if isinstance(bound, Bound) and not bound.holds(value):
                raise ValueError(f"{where} must be {bound.wanted}, not {value!r}")
        return value
    if origin in (Union, UnionType):
        for option in inner:
            try:
                return conformed(value, option, where)
            except TypeError:
                continue
    elif origin in (tuple, Sequence):
        if isinstance(value, list | tuple):
            hints = inner if origin is tuple and inner[-1] is not ... else inner[:1] * len(value)
            if len(hints) == len(value):
                return tuple(conformed(item, each, where) for item, each in zip(value, hints, strict=True))
    elif hint in (int, float):
        if isinstance(value, Integral):
            if hint is float and abs(int(value)) > sys.float_info.max:
                raise ValueError(f"{where} must be within {sys.float_info.max} of 0")
            return int(value)
        if hint is float and isinstance(value, Real):
            if not math.isfinite(value):
                raise ValueError(f"{where} must be finite, not {value!r}")
            return float(value) + 0.0  # turns -0.0 into 0.0
    elif isinstance(value, hint):
        return value
    advice = "; to vary a field by seed, write one_of(noise(...), noise(...))" if isinstance(value, Domain) else ""
    raise TypeError(f"{where} takes {_worded(hint)}, not {value!r}{advice}")


def _worded(hint: Any) -> str:
    """A type annotation in words, for an error message."""
    origin, inner = get_origin(hint), get_args(hint)
    if origin is Annotated:
        return _worded(inner[0])
    if origin in (Union, UnionType):
        return " or ".join(map(_worded, inner))
    if origin is tuple and inner[-1] is not ...:
        return f"({', '.join(map(_worded, inner))})"
    if origin in (tuple, Sequence):
        return f"a list, each {_worded(inner[0])}"
    return {float: "a number", int: "a whole number", str: "a name", NoneType: "None"}.get(hint, f"a {hint.__name__}")
