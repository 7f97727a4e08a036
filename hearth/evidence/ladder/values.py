"""Comparing and showing the plain values that routines take and give."""

import cmath
from collections.abc import Callable, Iterator
from contextlib import suppress
from typing import Any, NamedTuple

import numpy as np

from hearth.evidence.text import printable

#: The share of their size by which floats may always differ, unless the tolerance is smaller.
_ROUNDING = 1e-9


class Tolerance(NamedTuple):
    """Two numbers agree if they are within either of these."""

    absolute: float = 0
    relative: float = 0

    def __str__(self) -> str:
        return f"{self.absolute:g}" + (f" or a relative {self.relative:g}" if self.relative else "")

    def allows(self, a: Any, b: Any) -> bool:
        """Whether two values agree. True is not 1, and an infinity or a NaN matches only itself."""
        if isinstance(a, bool) or isinstance(b, bool):
            return a is b
        if a == b or (a != a and b != b):
            return True
        with suppress(TypeError, OverflowError):
            if isinstance(a, int) and isinstance(b, int):
                gap = abs(a - b)
                return gap <= self.absolute or (self.relative > 0 and gap / max(abs(a), abs(b)) <= self.relative)
            relative = max(self.relative, min(self.absolute, _ROUNDING))
            return relative > 0 and cmath.isclose(a, b, rel_tol=relative, abs_tol=self.absolute)
        return False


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


def holds_any(value: Any, test: Callable[[Any], Any]) -> bool:
    """Whether some float in a value passes a test, such as `np.isnan`."""
    match value:
        case np.ndarray() | float() | complex():
            return bool(test(value).any())
        case list() | tuple() | set():
            return any(holds_any(each, test) for each in value)
        case dict():
            return holds_any(list(value.items()), test)
    return False


def with_numbers(value: Any, change: Callable[[Any], Any]) -> Any:
    """A plain copy in which every number is changed."""
    match value:
        case np.ndarray():
            return with_numbers(value.tolist(), change)
        case list() | tuple():
            return [with_numbers(each, change) for each in value]
        case dict():
            return {key: with_numbers(each, change) for key, each in value.items()}
    return change(value) if is_number(value) else value


def is_number(value: Any) -> bool:
    return isinstance(value, int | float | complex) and not isinstance(value, bool)


def number_pairs(a: Any, b: Any) -> Iterator[tuple[Any, Any]]:
    """The finite numbers that stand in the same places of two values."""
    for _, one, other in _pairs(plain(a), plain(b)):
        if all(is_number(each) and abs(each) < 1e300 for each in (one, other)):
            yield one, other


def _pairs(a: Any, b: Any, path: str = "") -> Iterator[tuple[str, Any, Any]]:
    """Yield (path, a, b) for each place in two plain values, as deep as their shapes match."""
    if isinstance(a, list) and isinstance(b, list) and len(a) == len(b):
        for place, (one, other) in enumerate(zip(a, b, strict=True)):
            yield from _pairs(one, other, f"{path}[{place}]")
    elif isinstance(a, dict) and isinstance(b, dict) and a.keys() == b.keys():
        for key in a:
            yield from _pairs(a[key], b[key], f"{path}[{key!r}]")
    else:
        yield path, a, b


def _plainly_agree(a: Any, b: Any, tolerance: Tolerance) -> bool:
    """A fast check for large arrays. False means only that they must be compared in full."""
    if a.shape == b.shape and a.dtype.kind == b.dtype.kind == "f":
        with np.errstate(all="ignore"):
            gaps = np.abs(a.astype(np.float64) - b)
            allowed = np.maximum(tolerance.absolute, tolerance.relative * np.abs(b.astype(np.float64)))
        return bool((np.isfinite(gaps) & (gaps <= allowed)).all())
    return bool(a.dtype == b.dtype and np.array_equal(a, b))


def difference(a: Any, b: Any, tolerance: Tolerance, verb: str = "gives") -> str | None:
    """Describe the first place where two results differ, or return None."""
    if isinstance(a, np.ndarray) and isinstance(b, np.ndarray) and _plainly_agree(a, b, tolerance):
        return None
    for path, one, other in _pairs(plain(a), plain(b)):
        if not tolerance.allows(one, other):
            place = f"at {printable(path, 80)}, " if path else ""
            return f"{place}A {verb} {printable(repr(one), 120)} and B {verb} {printable(repr(other), 120)}"
    return None


def shown(value: Any) -> Any:
    """Convert a value to what strict JSON can hold."""
    match value := plain(value):
        case list():
            return [shown(each) for each in value]
        case dict():
            return {printable(key): shown(each) for key, each in value.items()}
        case str():
            return value.encode(errors="backslashreplace").decode()
        case None | int():
            return value
        case float() if cmath.isfinite(value):
            return value
    return repr(value)
