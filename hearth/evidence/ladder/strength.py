"""Whether an agreement means anything: a tolerance or a measure can make any two results agree."""

import statistics
from collections import defaultdict
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, field
from itertools import accumulate, takewhile
from typing import Any

import numpy as np

from hearth.evidence.confinement.wire import line_of
from hearth.evidence.ladder.factors import shape_of
from hearth.evidence.ladder.parties import Spec
from hearth.evidence.ladder.probes import spoiled
from hearth.evidence.ladder.report import Fell
from hearth.evidence.ladder.trials import Trial
from hearth.evidence.ladder.values import Tolerance, difference, number_pairs, plain
from hearth.evidence.text import printable

#: Results too small for the tolerance to judge must agree to this share of their own size.
_CLOSE = 1e-4
#: This share of the largest number in a result is rounding, wherever in the result it appears.
_NOISE = 1e-13
#: The tolerance swallows a result if it hides a difference this many times as often as it could show one.
_SWALLOWING_ODDS = 9
_MEASURE_PROBES = 40
_MOST_TRIALS = 1000
_MOST_BYTES = 4 << 20
#: A tolerance that lets results differ by this share of their size is loose.
_LOOSE = 0.1
_MOSTLY = 0.8
_FEWEST_FOR_A_PATTERN = 10
#: A longer sequence is taken for many numbers of one kind.
_MOST_FIELDS = 8


def doubts_on_agreement(spec: Spec, trials: Sequence[Trial]) -> list[str]:
    """Raises `Fell` if the agreement is worth nothing."""
    trials = _affordable(trials)
    doubts = []
    if spec.has("measure") and any(difference(each.a.result, each.b.result, Tolerance()) for each in trials):
        pairs = list(zip(trials, reversed(trials), strict=True))[:_MEASURE_PROBES]
        noticed = _noticed(spec, [(trial, other.a.result) for trial, other in pairs], refusals_count=True)
        if 2 * noticed >= len(pairs):
            # It tells right from wrong, so it may well be an error term that ought to be near 0.
            return []
        if not noticed and any(difference(each.a.result, each.b.result, spec.tolerance) for each in trials):
            wrong = [(trial, result) for trial, _ in pairs for result in _wrong_results(trial.a.result)]
            if not _noticed(spec, wrong, refusals_count=False):
                raise Fell("their results differ, and measure gives the same for wrong results as for theirs")
            if len(pairs) >= _FEWEST_FOR_A_PATTERN:
                doubts.append("their results differ, and measure does not tell one input's result from another's")
    if any(spec.tolerance):
        doubts += _small_results(trials, spec.tolerance)
        _require_variation(trials, spec.tolerance)
    return doubts


def _affordable(trials: Sequence[Trial]) -> Sequence[Trial]:
    """The first of them: fewer if they are large, since every number is looked at."""
    sizes = accumulate(len(line_of(each.a)) for each in trials[:_MOST_TRIALS])
    return trials[: max(_MEASURE_PROBES, sum(1 for _ in takewhile(lambda size: size <= _MOST_BYTES, sizes)))]


def _wrong_results(result: Any) -> Iterator[Any]:
    yield spoiled(result)
    if isinstance(result, dict):
        yield from (result | {key: spoiled(result[key])} for key in list(result)[:_MOST_FIELDS])


def _noticed(spec: Spec, wrong: Sequence[tuple[Trial, Any]], refusals_count: bool) -> int:
    """How many of these results `measure` tells from A's own. Those that `well_formed` refuses never reach it.

    `well_formed` may do the whole check, which shows when it refuses a result of the right shape.
    """
    refused = []
    if spec.has("well_formed"):
        forms = spec.judge("well_formed", [(result, trial.inputs) for trial, result in wrong])
        refused = [each for each, form in zip(wrong, forms, strict=True) if form.word == "failed"]
        wrong = [each for each, form in zip(wrong, forms, strict=True) if form.word != "failed"]
    on_merit = sum(shape_of(trial.a.result) == shape_of(result) for trial, result in refused) if refusals_count else 0
    verdicts = spec.judge("measure", [(result, trial.inputs) for trial, result in wrong])
    return on_merit + sum(
        word != "returned" or bool(difference(trial.a.value, value, spec.tolerance))
        for (trial, _), (word, value) in zip(wrong, verdicts, strict=True)
    )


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

    def add(self, pairs: Sequence[tuple[Any, Any]], whole: float, tolerance: Tolerance) -> None:
        size = _largest(pairs)
        self.seen += 1
        if size > tolerance.absolute:
            self.large += 1
            self.loose += max(abs(a - b) for a, b in pairs) > _LOOSE * size
        elif size > _NOISE * whole:
            self.small += 1
            a, b = max(pairs, key=lambda pair: abs(pair[0] - pair[1]))
            if abs(a - b) > max(_CLOSE, tolerance.relative) * size:
                self.hidden.append((a, b, whole))

    def is_systematic(self) -> bool:
        """A small part may be an error term. Unlike two of those, a right and a wrong formula rise together."""
        if len(self.hidden) < max(_FEWEST_FOR_A_PATTERN, _MOSTLY * self.seen):
            return False
        a, b, whole = np.abs(np.array(self.hidden, complex)).T
        if not np.ptp(a) or not np.ptp(b):
            return True
        ranks = [np.argsort(np.argsort(each / whole)).tolist() for each in (a, b)]
        return bool(abs(statistics.correlation(*ranks)) > _MOSTLY)


def _small_results(trials: Sequence[Trial], tolerance: Tolerance) -> list[str]:
    found = defaultdict[tuple[str, str], _Sizes](_Sizes)
    for trial in trials:
        compared = {f"the argument {name}": pair for name, pair in trial.left_arguments().items()}
        for name, (a, b) in ({"the result": (trial.a.value, trial.b.value)} | compared).items():
            parts = {place: pairs for place, *both in _parts("", a, b) if (pairs := list(number_pairs(*both)))}
            whole = _largest(parts.get("", ()))
            for place, pairs in parts.items():
                found[name, place].add(pairs, whole, tolerance)
    doubts: dict[str, str] = {}
    for (name, place), sizes in found.items():
        if len(sizes.hidden) > _SWALLOWING_ODDS * sizes.large and (not place or sizes.is_systematic()):
            a, b, _ = sizes.hidden[0]
            raise Fell(
                f"the tolerance of {tolerance.absolute:g} swallows {name}{place}: on {len(sizes.hidden)} of "
                f"{len(trials)} inputs they agree only by being smaller than it, as when A gives {a:.6g} and B gives "
                f"{b:.6g}. Lower TOLERANCE, or set it to 0 and give a RELATIVE_TOLERANCE. "
                "If this is an error term, let measure give whether it is small enough"
            )
        if 2 * len(sizes.hidden) > len(trials) or sizes.small > _MOSTLY * len(trials):
            doubts.setdefault(name, f"{name}{place} is below the tolerance on {sizes.small} of {len(trials)} inputs")
        elif 2 * (sizes.loose + len(sizes.hidden)) > len(trials):
            doubts.setdefault(name, f"the tolerance lets {name}{place} differ by over {_LOOSE:.0%} on most inputs")
    return list(doubts.values())


def _largest(pairs: Sequence[tuple[Any, Any]]) -> float:
    return max((abs(number) for pair in pairs for number in pair), default=0)


def _parts(place: str, a: Any, b: Any) -> Iterator[tuple[str, Any, Any]]:
    """Two values that agree, and then their fields, each of which may have a scale of its own."""
    yield place, a, b
    if isinstance(a, dict):
        for key in a:
            yield from _parts(f"{place}[{printable(repr(key), 40)}]", a[key], b[key])
    elif not place and isinstance(fields := plain(a), list) and len(fields) <= _MOST_FIELDS:
        for number, pair in enumerate(zip(fields, plain(b), strict=True)):
            yield from _parts(f"[{number}]", *pair)


def _require_variation(trials: Sequence[Trial], tolerance: Tolerance) -> None:
    """Results near a constant, such as 1 + 1e-9 * x, are swallowed as small ones are."""
    first = trials[0].a.value
    if len(trials) < 2 or any(each.a.changed or difference(first, each.a.value, tolerance) for each in trials):
        return
    spread = max((abs(a - b) for each in trials for a, b in number_pairs(first, each.a.value)), default=0)
    for each in trials:
        for a, b in number_pairs(each.a.value, each.b.value):
            if abs(a - b) > max(_CLOSE * spread, _NOISE * abs(a)):
                raise Fell(
                    f"the tolerance of {tolerance} swallows the result: it is more than the results of all "
                    f"{len(trials)} inputs differ, and A gives {a!r} where B gives {b!r}. Lower it"
                )
