"""Comparing and showing the plain values that routines take and give."""

import cmath
from collections.abc import Iterator
from typing import Any

import numpy as np

from hearth.evidence.text import printable

_ROUNDING = 1e-9


def plain(value: Any) -> Any:
    """Arrays and tuples as lists, since a spec cares for the values and not for what holds them."""
    match value:
        case np.ndarray():
            return value.tolist()
        case list() | tuple():
            return [plain(each) for each in value]
        case dict():
            return {key: plain(each) for key, each in value.items()}
    return value


def finite(value: Any) -> bool:
    match value:
        case np.ndarray():
            return bool(np.isfinite(value).all())
        case float() | complex():
            return cmath.isfinite(value)
        case list() | tuple() | set():
            return all(map(finite, value))
        case dict():
            return all(map(finite, value.values()))
    return True


def pairs(a: Any, b: Any, path: str = "") -> Iterator[tuple[str, Any, Any]]:
    """What two plain values hold at each place, as deep as they have one shape."""
    if isinstance(a, list) and isinstance(b, list) and len(a) == len(b):
        for place, (one, other) in enumerate(zip(a, b, strict=True)):
            yield from pairs(one, other, f"{path}[{place}]")
    elif isinstance(a, dict) and isinstance(b, dict) and a.keys() == b.keys():
        for key in a:
            yield from pairs(a[key], b[key], f"{path}[{key!r}]")
    else:
        yield path, a, b


def close(a: Any, b: Any, tolerance: float) -> bool:
    """The tolerance is absolute, but large floats are also allowed their rounding."""
    if isinstance(a, int) and isinstance(b, int):
        return abs(a - b) <= tolerance
    try:
        return a == b or cmath.isclose(a, b, rel_tol=min(tolerance, _ROUNDING), abs_tol=tolerance)
    except (TypeError, OverflowError):
        return False


def difference(a: Any, b: Any, tolerance: float) -> str | None:
    """The first place where two results part."""
    if (a := plain(a)) != (b := plain(b)):
        for path, one, other in pairs(a, b):
            if not close(one, other, tolerance):
                place = f"at {printable(path, 80)}, " if path else ""
                return f"{place}A gives {printable(repr(one), 120)} and B gives {printable(repr(other), 120)}"
    return None


def shown(value: Any) -> Any:
    """As strict JSON can hold it."""
    match value := plain(value):
        case list():
            return [shown(each) for each in value]
        case dict():
            return {printable(key): shown(each) for key, each in value.items()}
        case str():
            return value.encode(errors="backslashreplace").decode()
        case None | int() | float() if finite(value):
            return value
    return repr(value)
