"""Refusing a number where it is given, with the range that it must lie in. NaN lies in none."""

import math
from numbers import Integral, Real
from typing import cast

#: In blocks: the height of the Overworld, and so the most that anything needs to rise, cut or fill.
WORLD_HEIGHT = 384


def check_number(what: str, value: object, low: float, high: float = math.inf) -> None:
    """`what` names the parameter, as in `Pool(radius=...)`. Both ends are included."""
    _check(what, value, low, high, Real, "a number")


def check_whole(what: str, value: object, low: float, high: float = math.inf) -> None:
    """Like `check_number`, for a whole one."""
    _check(what, value, low, high, Integral, "a whole number")


def _check(what: str, value: object, low: float, high: float, kind: type, worded: str) -> None:
    in_range = isinstance(value, kind) and low <= cast(float, value) <= high
    if not in_range:
        span = f"of {low:,} or more" if high == math.inf else f"from {low:,} to {high:,}"
        error = ValueError if isinstance(value, Real) else TypeError
        raise error(f"{what} takes {worded} {span}, not {value!r}")


def check_column(what: str, at: object) -> None:
    if not (isinstance(at, tuple | list) and len(at) == 2 and all(isinstance(each, Integral) for each in at)):
        raise TypeError(f"{what} takes a column, as two whole numbers (x, z), not {at!r}")
