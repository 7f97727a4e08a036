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
        self._apart: list[int] = []

    def both_run(self) -> str:
        result_bytes = 0
        while batch := self._sample.next_batch(bool(self._apart), result_bytes):
            (of_a, why_a), (of_b, why_b) = (outcomes(self._spec, side, batch) for side in self._sides)
            if why := why_a or why_b:
                side, done = self._sides[0 if why_a else 1], of_a if why_a else of_b
                raise self._malformed(side, len(self._trials) + len(done), why)
            for trial in map(Trial, batch, of_a, of_b):
                if trial.difference(self._spec.tolerance):
                    self._apart.append(len(self._trials))
                self._trials.append(trial)
            result_bytes += len(batch) * len(line_of(self._trials[-1][1:]))
        kind = "well-formed" if self._spec.declared.allow_infinity else "well-formed, finite"
        return f"both give {kind} values on {len(self._trials)} inputs"

    def both_agree(self) -> str:
        if _essence(self._sides[0].source) == _essence(self._sides[1].source):
            raise RungFailed("A and B are one program, so they are not independent")
        if self._apart:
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
        least = self._least_apart()
        why = str(least.difference(tolerance))
        results = {"A": shown(least.a.value), "B": shown(least.b.value)}
        self._findings.counterexample = Counterexample(inputs=shown(least.inputs), why=why, results=results)
        apart = [least, *(self._trials[number] for number in self._apart)]
        detail = f"they disagree on {len(self._apart)} of {len(self._trials)} inputs: {why}"
        advice = self._rounding(apart)
        if any(difference(each.a.value, each.b.value, tolerance) for each in apart):
            self._findings.cause = self._cause(apart, is_rounding=bool(advice))
            advice = None if self._findings.cause else advice or "No cause was found"
        elif not advice:
            advice = self._changed_arguments(apart)
        return RungFailed(f"{detail}. {advice}" if advice else detail)

    def _cause(self, apart: Sequence[Trial], is_rounding: bool) -> str | None:
        tolerance = self._spec.tolerance
        # Those that disagree come first, since they soonest rule a cause out.
        trials = [*apart, *(each for each in self._trials if not each.difference(tolerance))]
        runners = {side.name: partial(self._result, side) for side in self._sides}
        cause = cause_of(trials, runners, self._measured, tolerance)
        if cause or is_rounding or tolerance.relative >= _FLOAT32_ROUNDING:
            return cause
        cause = cause_of(trials, runners, self._measured, tolerance._replace(relative=_FLOAT32_ROUNDING))
        return cause and f"{cause}, but for rounding"

    def _rounding(self, apart: Sequence[Trial]) -> str | None:
        pairs = (pair for each in apart for pair in number_pairs(each.a.value, each.b.value))
        if any(isinstance(a, int) and isinstance(b, int) and a != b for a, b in pairs):
            return None
        for share in _ROUNDING_SHARES:
            if not any(each.difference(self._spec.tolerance._replace(relative=share)) for each in apart):
                return (
                    f"They never differ by more than {share:g} of their size. If that is rounding, "
                    f"the spec can allow it with RELATIVE_TOLERANCE = {10 * share:g}"
                )
        return None

    def _changed_arguments(self, apart: Sequence[Trial]) -> str:
        names = [name for name in self._spec.parameters if any(name in each.left_arguments() for each in apart)]
        self._findings.cause = f"changed arguments: the results agree, but not what is left in {' and '.join(names)}"
        return f"If that does not matter, the spec sets SCRATCH = {names}"

    def _least_apart(self) -> Trial:
        found = [self._trials[self._apart[0]]]

        def apart(inputs: Inputs) -> str | None:
            a, b = (outcomes(self._spec, side, [inputs])[0] for side in self._sides)
            if a and b and (why := (trial := Trial(inputs, a[0], b[0])).difference(self._spec.tolerance)):
                found.append(trial)
                return why
            return None

        self._sample.shrunk(self._apart[0], "", apart, self._sides)
        return found[-1]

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


def _essence(source: Source) -> str:
    """A program without its comments, docstrings and layout."""
    try:
        tree = ast.parse(source.code)
        for node in ast.walk(tree):
            if isinstance(node, ast.Expr) and isinstance(node.value, ast.Constant):
                node.value.value = ""
        return "\n".join(line for line in ast.unparse(tree).splitlines() if line.strip(" '\""))
    except (SyntaxError, ValueError, RecursionError):
        return source.sha256
