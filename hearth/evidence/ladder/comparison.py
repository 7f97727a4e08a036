"""V1 and V2: both implementations run on the inputs, and agree."""

import ast
from collections import Counter
from collections.abc import Sequence
from functools import partial
from typing import Any

from hearth.evidence.confinement.child import Failed
from hearth.evidence.confinement.wire import line_of
from hearth.evidence.ladder.causes import cause_of
from hearth.evidence.ladder.host_side import Side, Source, Spec
from hearth.evidence.ladder.report import Counterexample, RungFailed, RungFindings
from hearth.evidence.ladder.sample import InputSample
from hearth.evidence.ladder.sandbox_side import Inputs
from hearth.evidence.ladder.trials import SKIPPED, Trial, outcomes
from hearth.evidence.ladder.values import difference, number_pairs, shown
from hearth.evidence.ladder.weak_agreement import doubts_on_agreement

#: Relative differences up to the last of these may be rounding.
_ROUNDING_SHARES = (1e-12, 1e-9, 1e-6, 1e-5, 1e-4, 1e-3)
#: What a cause may leave of a difference that is too large to be rounding.
_FLOAT32_ROUNDING = 1e-6
_FEW_RESULTS = 10


class Comparison:
    def __init__(self, spec: Spec, sides: tuple[Side, Side], sample: InputSample, findings: RungFindings) -> None:
        self._spec = spec
        self._sides = sides
        self._sample = sample
        self._findings = findings
        self._trials: list[Trial] = []
        #: The numbers of the trials in which they disagree.
        self._disagreeing: list[int] = []

    def both_run(self) -> str:
        """V1. Returns a description of the pass, or raises `RungFailed`."""
        result_bytes = 0
        while batch := self._sample.next_batch(bool(self._disagreeing), result_bytes):
            (of_a, why_a), (of_b, why_b) = (outcomes(self._spec, side, batch) for side in self._sides)
            if why := why_a or why_b:
                side = self._sides[0 if why_a else 1]
                done = of_a if why_a else of_b
                raise self._malformed(side, len(self._trials) + len(done), why)
            for trial in map(Trial, batch, of_a, of_b):
                if trial.difference(self._spec.tolerance):
                    self._disagreeing.append(len(self._trials))
                self._trials.append(trial)
            result_bytes += len(batch) * len(line_of(self._trials[-1][1:]))
        kind = "well-formed" if self._spec.declared.allow_infinity else "well-formed, finite"
        return f"both give {kind} values on {len(self._trials)} inputs"

    def both_agree(self) -> str:
        """V2. Returns a description of the pass, or raises `RungFailed`."""
        if _normalised_source(self._sides[0].source) == _normalised_source(self._sides[1].source):
            raise RungFailed("A and B are one program, so they are not independent")
        if self._disagreeing:
            raise self._disagreement()
        compared = [each for each in self._trials if each.a.value is not SKIPPED]
        if self._sample.is_too_few(len(compared), len(self._trials)):
            raise RungFailed(f"measure skips too many inputs: {len(compared)} of {len(self._trials)} were compared")
        if len(self._trials) == 1:
            self._findings.doubts.append("there was only one input")
        elif not (others := self._other_results()):
            self._findings.doubts.append("every input gave the same result")
        elif others < min(_FEW_RESULTS, len(self._trials) / 50) and self._sample.has_more_than(len(self._trials)):
            self._findings.doubts.append(f"all but {others} of {len(self._trials)} inputs gave the same result")
        self._findings.doubts += doubts_on_agreement(self._spec, compared)
        return f"they agree within {self._spec.tolerance} on {len(compared)} inputs"

    def _other_results(self) -> int:
        """How many inputs did not give A's commonest result."""
        counts = Counter(hash(line_of([each.a.result, each.a.changed])) for each in self._trials)
        return counts.total() - max(counts.values())

    def _malformed(self, side: Side, number: int, why: str) -> RungFailed:
        inputs, why = self._sample.shrunk(number, why, lambda each: outcomes(self._spec, side, [each])[1], [side])
        self._findings.counterexample = Counterexample(inputs=shown(inputs), why=why)
        return RungFailed(f"{side.name}: {why}")

    def _disagreement(self) -> RungFailed:
        tolerance = self._spec.tolerance
        smallest = self._smallest_disagreement()
        why = str(smallest.difference(tolerance))
        results = {"A": shown(smallest.a.value), "B": shown(smallest.b.value)}
        self._findings.counterexample = Counterexample(inputs=shown(smallest.inputs), why=why, results=results)
        disagreeing = [smallest, *(self._trials[number] for number in self._disagreeing)]
        detail = f"they disagree on {len(self._disagreeing)} of {len(self._trials)} inputs: {why}"
        advice = self._rounding(disagreeing)
        if any(difference(each.a.value, each.b.value, tolerance) for each in disagreeing):
            self._findings.cause = self._cause(disagreeing, is_rounding=bool(advice))
            advice = None if self._findings.cause else advice or "No cause was found"
        elif not advice:
            advice = self._changed_arguments(disagreeing)
        return RungFailed(f"{detail}. {advice}" if advice else detail)

    def _cause(self, disagreeing: Sequence[Trial], is_rounding: bool) -> str | None:
        tolerance = self._spec.tolerance
        # Those that disagree come first, since they soonest rule a cause out.
        trials = [*disagreeing, *(each for each in self._trials if not each.difference(tolerance))]
        runners = {side.name: partial(self._result, side) for side in self._sides}
        cause = cause_of(trials, runners, self._measured, tolerance)
        if cause or is_rounding or tolerance.relative >= _FLOAT32_ROUNDING:
            return cause
        cause = cause_of(trials, runners, self._measured, tolerance._replace(relative=_FLOAT32_ROUNDING))
        return cause and f"{cause}, apart from rounding"

    def _rounding(self, disagreeing: Sequence[Trial]) -> str | None:
        """Suggest a RELATIVE_TOLERANCE, if every difference is small enough to be rounding."""
        pairs = (pair for each in disagreeing for pair in number_pairs(each.a.value, each.b.value))
        if any(isinstance(a, int) and isinstance(b, int) and a != b for a, b in pairs):
            return None
        for share in _ROUNDING_SHARES:
            if not any(each.difference(self._spec.tolerance._replace(relative=share)) for each in disagreeing):
                return (
                    f"They never differ by more than {share:g} of their size. If that is rounding, "
                    f"the spec can allow it with RELATIVE_TOLERANCE = {10 * share:g}"
                )
        return None

    def _changed_arguments(self, disagreeing: Sequence[Trial]) -> str:
        names = [name for name in self._spec.parameters if any(name in each.left_arguments() for each in disagreeing)]
        self._findings.cause = f"changed arguments: the results agree, but not what is left in {' and '.join(names)}"
        return f"If that does not matter, the spec sets SCRATCH = {names}"

    def _smallest_disagreement(self) -> Trial:
        simpler = [self._trials[self._disagreeing[0]]]

        def difference_on(inputs: Inputs) -> str | None:
            a, b = (outcomes(self._spec, side, [inputs])[0] for side in self._sides)
            if not (a and b):
                return None
            trial = Trial(inputs, a[0], b[0])
            if why := trial.difference(self._spec.tolerance):
                simpler.append(trial)
            return why

        self._sample.shrunk(self._disagreeing[0], "", difference_on, self._sides)
        return simpler[-1]

    def _result(self, side: Side, inputs: Inputs) -> Any:
        runs, why = side.run([inputs])
        if why:
            raise Failed(why)
        return runs[0].result

    def _measured(self, result: Any, inputs: Inputs) -> Any:
        if not self._spec.has("measure"):
            return result
        [(word, value)] = self._spec.judge("measure", [(result, inputs)])
        if word == "failed":
            raise Failed(value)
        return SKIPPED if word == "skipped" else value


def _normalised_source(source: Source) -> str:
    """A program without its comments, docstrings and layout."""
    try:
        tree = ast.parse(source.code)
        for node in ast.walk(tree):
            if isinstance(node, ast.Expr) and isinstance(node.value, ast.Constant):
                node.value.value = ""
        return "\n".join(line for line in ast.unparse(tree).splitlines() if line.strip(" '\""))
    except (SyntaxError, ValueError, RecursionError):
        return source.sha256
