"""Finding results, and fields of them, that agree only because the tolerance is too wide.

The tolerance "swallows" a result, and V2 fails, if the two sides differ and either of these holds:

- they agree only by being smaller than the tolerance, on nine times as many inputs as give a larger result;
- the tolerance is wider than the results of all inputs vary.

Fields are the values of dicts, the items of tuples of up to 8 (or of any such short sequence that is the whole result),
and those of the records in a list. A field below the tolerance may be a harmless error term, so it fails only if it
differs by a pattern: A's is a steady multiple of B's, one is constant, or they rise together. So does a field near a
constant, such as `1 + 1e-9 * x`, whose changes are in a steady ratio. A field of 1e-17 to 1e-15 times the result's
largest number is taken for rounding.

The same holds for what `measure` returns, except its error terms: the parts that exceed the tolerance when it is given
a wrong result.
"""

import statistics
from collections import defaultdict
from collections.abc import Collection, Iterator, Sequence
from dataclasses import dataclass, field
from typing import Any

import numpy as np

from hearth.evidence.ladder.report import RungFailed
from hearth.evidence.ladder.trials import Trial
from hearth.evidence.ladder.values import Tolerance, difference, number_pairs, plain
from hearth.evidence.text import printable

FEWEST_FOR_A_PATTERN = 10
#: A longer sequence is taken for many numbers of one kind.
MOST_FIELDS = 8
#: Results too small for the tolerance to judge must agree to this share of their own size.
_CLOSE = 1e-4
#: This share of the largest number in a result may be rounding, wherever in the result it appears.
_NOISE = 1e-13
#: The shares of a result that rounding alone leaves in a steady ratio, as x * sin(pi) and x * cos(pi / 2) are.
_LAST_DIGIT = (1e-17, 1e-15)
#: The tolerance swallows a result if it hides a difference this many times as often as it could show one.
_SWALLOWING_ODDS = 9
#: A tolerance that lets results differ by this share of their size is loose.
_LOOSE = 0.1
_MOSTLY = 0.8
#: A ratio is steady if it mostly keeps within this share of its median.
_STEADY = 0.01
#: The correlation of ranks from which two series of numbers are in the same order.
_SAME_ORDER = 0.99
_RESULT = "the result"

_Pair = tuple[Any, Any]


@dataclass
class _Sizes:
    """How one part of the result compares with the tolerance, in counts of inputs."""

    seen: int = 0
    large: int = 0
    small: int = 0
    #: Large, but with the two far apart.
    loose: int = 0
    #: A's number, B's number and the size of the whole result, wherever they agree only by being small.
    hidden: list[tuple[Any, Any, float]] = field(default_factory=list)
    #: Hidden too, but so far below the rest of the result that only a steady ratio tells them from rounding.
    faint: list[_Pair] = field(default_factory=list)
    #: A's number and B's, wherever the part is one number.
    numbers: list[_Pair] = field(default_factory=list)

    def add(self, pairs: Sequence[_Pair], whole: float, tolerance: Tolerance) -> None:
        size = _largest(pairs)
        a, b = max(pairs, key=lambda pair: abs(pair[0] - pair[1]))
        apart = abs(a - b) > max(_CLOSE, tolerance.relative) * size
        self.seen += 1
        if len(pairs) == 1:
            self.numbers.append((a, b))
        if size > tolerance.absolute:
            self.large += 1
            self.loose += abs(a - b) > _LOOSE * size
        elif size > _NOISE * whole:
            self.small += 1
            if apart:
                self.hidden.append((a, b, whole))
        elif apart and not _LAST_DIGIT[0] * whole < size < _LAST_DIGIT[1] * whole:
            self.faint.append((a, b))

    def swallowed(self, is_field: bool) -> list[_Pair]:
        """Return the differing pairs that the tolerance hides; none if that is rare, or they may be error terms."""
        hidden = [(a, b) for a, b, _ in self.hidden]
        if len(hidden) > _SWALLOWING_ODDS * self.large and (not is_field or self._rise_together()):
            return hidden
        hidden += self.faint
        if len(hidden) > _SWALLOWING_ODDS * self.large and _steady_ratio(hidden):
            return hidden
        return []

    def _rise_together(self) -> bool:
        """Whether A and B grow together, as a right and a wrong formula do. Two error terms do not."""
        if len(self.hidden) < max(FEWEST_FOR_A_PATTERN, _MOSTLY * self.seen):
            return False
        a, b, whole = np.abs(np.array(self.hidden, complex)).T
        if not np.ptp(a) or not np.ptp(b):
            return True
        if any(_steady_ratio(list(zip(each, whole, strict=True))) for each in (a, b)) and (
            _correlation_of_ranks(a, b) > _SAME_ORDER
        ):
            return True
        return _correlation_of_ranks(a / whole, b / whole) > _MOSTLY

    def swallowed_changes(self, tolerance: Tolerance) -> list[_Pair]:
        """The numbers of a field such as 1 + 1e-9 * x, if A's changes are a steady multiple of B's."""
        if not self.numbers or self.large < self.seen:
            return []
        first_a, first_b = self.numbers[0]
        if not all(tolerance.allows(a, first_a) for a, _ in self.numbers):
            return []
        changes = [(a - first_a, b - first_b) for a, b in self.numbers if abs(a - first_a) > _NOISE * abs(first_a)]
        # Rounding gives only a few values, which may well be in one ratio.
        ratio = _steady_ratio(list(dict.fromkeys(changes)))
        if ratio and abs(ratio - 1) > _STEADY:
            return [(a, b) for a, b in self.numbers if a != b]
        return []


def _steady_ratio(pairs: Sequence[_Pair]) -> complex | None:
    """The factor, other than 0, by which nearly every first number is the second."""
    if len(pairs) < FEWEST_FOR_A_PATTERN:
        return None
    first, second = np.array(pairs, complex).T
    with np.errstate(all="ignore"):
        ratios = first / second
        median = np.sort(ratios)[len(ratios) // 2]
        near = np.abs(ratios / median - 1) < _STEADY
    return complex(median) if near.mean() >= _MOSTLY else None


def _correlation_of_ranks(a: Any, b: Any) -> float:
    """Return the absolute value of Spearman's correlation."""
    return abs(statistics.correlation(*(np.argsort(np.argsort(each)).tolist() for each in (a, b))))


def doubts_on_tolerance(trials: Sequence[Trial], tolerance: Tolerance, error_terms: Collection[str]) -> list[str]:
    """Return doubts about the tolerance, or raise `RungFailed` if it swallows a result. `error_terms` may be small."""
    doubts: dict[str, str] = {}
    for (name, place), sizes in _sizes_of(trials, tolerance).items():
        if name == _RESULT and place in error_terms:
            # A relative tolerance may still be too loose for it.
            if 2 * sizes.loose > len(trials) and tolerance.relative > _LOOSE:
                doubts.setdefault(name, _loose(f"{name}{place}"))
            continue
        if hidden := sizes.swallowed(is_field=bool(place)):
            a, b = hidden[0]
            raise RungFailed(
                f"the tolerance of {tolerance.absolute:g} swallows {name}{place}: on {len(hidden)} of "
                f"{len(trials)} inputs they agree only by being smaller than it, as when A gives {a:.6g} and B gives "
                f"{b:.6g}. Lower TOLERANCE, or set it to 0 and give a RELATIVE_TOLERANCE. "
                "If this is an error term, let measure give whether it is small enough"
            )
        if place and (hidden := sizes.swallowed_changes(tolerance)):
            raise _too_little_variation(f"{name}{place}", len(trials), tolerance, hidden[0])
        if 2 * len(sizes.hidden) > len(trials) or sizes.small > _MOSTLY * len(trials):
            doubts.setdefault(name, f"{name}{place} is below the tolerance on {sizes.small} of {len(trials)} inputs")
        elif 2 * (sizes.loose + len(sizes.hidden)) > len(trials):
            doubts.setdefault(name, _loose(f"{name}{place}"))
    if "" not in error_terms:
        _require_variation(trials, tolerance)
    return list(doubts.values())


def _loose(name: str) -> str:
    return f"the tolerance lets {name} differ by over {_LOOSE:.0%} on most inputs"


def _sizes_of(trials: Sequence[Trial], tolerance: Tolerance) -> dict[tuple[str, str], _Sizes]:
    sizes = defaultdict[tuple[str, str], _Sizes](_Sizes)
    for trial in trials:
        compared = {f"the argument {name}": pair for name, pair in trial.left_arguments().items()}
        for name, (a, b) in ({_RESULT: (trial.a.value, trial.b.value)} | compared).items():
            parts = numbers_by_place(a, b)
            whole = _largest(parts.get("", ()))
            for place, pairs in parts.items():
                sizes[name, place].add(pairs, whole, tolerance)
    return sizes


def _largest(pairs: Sequence[_Pair]) -> float:
    return max((abs(number) for pair in pairs for number in pair), default=0)


def numbers_by_place(a: Any, b: Any) -> dict[str, list[_Pair]]:
    """Pair up the numbers of two values: all of them under "", and those of each field under its path."""
    by_place = defaultdict[str, list[_Pair]](list)
    for place, *both in _parts("", a, b):
        by_place[place] += number_pairs(*both)
    return {place: pairs for place, pairs in by_place.items() if pairs}


def _parts(place: str, a: Any, b: Any) -> Iterator[tuple[str, Any, Any]]:
    """Yield a value and its fields.

    Dicts and tuples have fields, and so has a short sequence that is the whole value.
    """
    yield place, a, b
    if isinstance(a, dict) and isinstance(b, dict):
        for key in filter(b.__contains__, a):
            yield from _parts(f"{place}[{printable(repr(key), 40)}]", a[key], b[key])
        return
    first, second = (plain(each) if isinstance(each, np.ndarray) else each for each in (a, b))
    if not (isinstance(first, list | tuple) and isinstance(second, list | tuple) and len(first) == len(second)):
        return
    pairs = list(zip(first, second, strict=True))
    if len(pairs) <= MOST_FIELDS and (not place or isinstance(a, tuple) or isinstance(b, tuple)):
        for number, pair in enumerate(pairs):
            yield from _parts(f"{place}[{number}]", *pair)
    # In a list of records, each field is taken through all of them.
    for pair in pairs:
        if any(isinstance(each, dict | tuple) for each in pair):
            yield from _parts(f"{place}[:]", *pair)


def _require_variation(trials: Sequence[Trial], tolerance: Tolerance) -> None:
    """Fail if all results lie within the tolerance of one constant, as 1 + 1e-9 * x does, and A and B differ."""
    first = trials[0].a.value
    if len(trials) < 2 or any(each.a.changed or difference(first, each.a.value, tolerance) for each in trials):
        return
    spread = max((abs(a - b) for each in trials for a, b in number_pairs(first, each.a.value)), default=0)
    for each in trials:
        for a, b in number_pairs(each.a.value, each.b.value):
            if abs(a - b) > max(_CLOSE * spread, _NOISE * abs(a)):
                raise _too_little_variation(_RESULT, len(trials), tolerance, (a, b))


def _too_little_variation(name: str, inputs: int, tolerance: Tolerance, example: _Pair) -> RungFailed:
    return RungFailed(
        f"the tolerance of {tolerance} swallows {name}: it is more than the results of all "
        f"{inputs} inputs differ, and A gives {example[0]!r} where B gives {example[1]!r}. Lower it"
    )
