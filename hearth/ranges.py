"""Checks that a parameter is in its range, with errors that name the parameter and the range. NaN always fails."""

import math
from numbers import Integral, Real
from typing import cast

#: In blocks: the height of the Overworld, and so the most that anything needs to rise, cut or fill.
WORLD_HEIGHT = 384


def check_number(what: str, value: object, low: float, high: float = math.inf) -> None:
    """Raise unless `value` is a number from `low` to `high`, both included.

    `what` names the parameter in the error, as in `Pool(radius=...)`.
    """
    _check(what, value, low, high, Real, "a number")


def check_whole(what: str, value: object, low: float, high: float = math.inf) -> None:
    """Like `check_number`, for a whole number."""
    _check(what, value, low, high, Integral, "a whole number")


def _check(what: str, value: object, low: float, high: float, kind: type, worded: str) -> None:
    in_range = isinstance(value, kind) and low <= cast(float, value) <= high
    if not in_range:
        span = f"of {low:,} or more" if high == math.inf else f"from {low:,} to {high:,}"
        error = ValueError if isinstance(value, Real) else TypeError
        raise error(f"{what} takes {worded} {span}, not {value!r}")


def check_column(what: str, at: object) -> None:
    """Raise `TypeError` unless `at` is two whole numbers (x, z)."""
    if not (isinstance(at, tuple | list) and len(at) == 2 and all(isinstance(each, Integral) for each in at)):
        raise TypeError(f"{what} takes a column, as two whole numbers (x, z), not {at!r}")
