"""V3: every property holds on both implementations, and was really tested.

Inputs that a property does not test are replaced by further ones, up to 20 times the number compared or 5,000. It is a
doubt if a property is idle, or tested under 50 inputs and under a tenth of those that it was run on.
"""

from collections import Counter

from hearth.evidence.ladder.host_side import Side, Spec
from hearth.evidence.ladder.report import Counterexample, PropertyReport, RungFailed, RungFindings
from hearth.evidence.ladder.sample import FEWEST_INPUTS, Clock, InputSample
from hearth.evidence.ladder.sandbox_side import PROPERTY, Inputs
from hearth.evidence.ladder.values import shown
from hearth.evidence.text import printable

_BATCH_INPUTS = 50
_FEWEST_FOR_A_CONSTANT = 10
#: A property that passes over most inputs is given further ones, until it has tested this many.
_WANTED_TESTED = 50
#: It is given no more than this in all, nor more than this factor of the inputs that were compared.
_MOST_TRIED = 5000
_MOST_TRIED_FACTOR = 20
#: One that has only asked for no error so far may check the result on rare inputs. It is given this many.
_MOST_TRIED_IF_IDLE = 500


class _Check:
    """One property on one side."""

    def __init__(self, spec: Spec, name: str, side: Side) -> None:
        self._spec = spec
        self._name = name
        self.side = side
        self.outcomes = Counter[str]()
        self.failure: str | None = None

    @property
    def tried(self) -> int:
        return self.outcomes.total()

    @property
    def tested(self) -> int:
        return self.outcomes["tested"] + self.outcomes["failed"]

    @property
    def is_idle(self) -> bool:
        """Whether it says nothing of what the routine does, unless that it raises no error."""
        return self._name in self._spec.declared.idle or (not self.tested and self.outcomes["ran"] > 0)

    @property
    def cannot_become_tested(self) -> bool:
        return self._name in self._spec.declared.idle or (self.is_idle and self.tried >= _MOST_TRIED_IF_IDLE)

    def run_until(self, sample: InputSample, end: int) -> None:
        """Run the property up to input number `end`.

        If it kills the process, it fails and no other property goes on.
        """
        if not self.failure and not self.side.stopped and (batch := sample.between(self.tried, end)):
            verdicts = self._spec.check(self._name, batch, self.side)
            self.outcomes.update(each.word for each in verdicts)
            if verdicts[-1].word == "failed":
                self.failure = verdicts[-1].value

    def objection(self, inputs: Inputs) -> str | None:
        [(word, why)] = self._spec.check(self._name, [inputs], self.side)
        return why if word == "failed" else None


class Properties:
    def __init__(self, spec: Spec, sides: tuple[Side, Side], sample: InputSample, findings: RungFindings) -> None:
        self._spec = spec
        self._sides = sides
        self._sample = sample
        self._findings = findings
        self._checks = {name: [_Check(spec, name, side) for side in sides] for name in spec.properties}
        #: How many inputs every property was offered.
        self.examples = 0

    def all_hold(self, examples: int | None, seconds: float) -> str:
        """V3, on the first `examples` inputs or for `seconds`.

        Returns a description of the pass, or raises `RungFailed`.
        """
        self._run(examples, Clock(seconds))
        self._findings.properties = reports = [self._summary(name) for name in self._checks]
        if failed := [each for each in reports if each.failures]:
            self._findings.counterexample = next(iter(failed[0].failures.values()))
            raise RungFailed("; ".join(f"{each.name} fails on {' and '.join(each.failures)}" for each in failed))
        if untested := [each for each in reports if each.status == "untested"]:
            raise RungFailed("; ".join(map(self._why_untested, untested)))
        if not (held := sum(each.status == "holds" for each in reports)):
            raise RungFailed(f"the spec has no function {PROPERTY}NAME that calls the routine and checks what it does")
        if self._is_constant():
            raise RungFailed(
                "the routine gave one result to every call, so a constant would pass. INPUTS must reach others"
            )
        return f"{held} {'properties hold' if held > 1 else 'property holds'} on both"

    def _is_constant(self) -> bool:
        """Whether every call gave the same result, in a run long enough for that not to be chance."""
        if not self._spec.parameters or any(len(side.answers) > 1 for side in self._sides):
            return False
        return self._sample.count >= _FEWEST_FOR_A_CONSTANT or not self._sample.has_more_than(self._sample.count)

    def _run(self, examples: int | None, clock: Clock) -> None:
        checks = [check for pair in self._checks.values() for check in pair]
        last = min(examples or self._sample.count, self._sample.count)
        while self.examples < last and (examples or self.examples < FEWEST_INPUTS or not clock.is_up()):
            self.examples = min(self.examples + _BATCH_INPUTS, last)
            for check in checks:
                check.run_until(self._sample, self.examples)
                self._top_up(check, self._sample.needed, min(_MOST_TRIED, _MOST_TRIED_FACTOR * self._sample.count))
        for check in checks:
            self._top_up(check, min(_WANTED_TESTED, self.examples), min(_MOST_TRIED, self._sample.count))

    def _top_up(self, check: _Check, wanted: int, most: int) -> None:
        """Run further inputs until `wanted` are tested or `most` tried.

        It ignores the clock, so that it can be repeated.
        """
        while check.tested < wanted and not check.cannot_become_tested and (tried := check.tried) < most:
            check.run_until(self._sample, min(tried + min(_BATCH_INPUTS, self._sample.count), most))
            if check.tried == tried:
                return

    def _summary(self, name: str) -> PropertyReport:
        checks = self._checks[name]
        weaker = min(checks, key=lambda check: check.tested)
        summary = PropertyReport(
            name=printable(name.removeprefix(PROPERTY)),
            statement=printable(self._spec.properties[name]),
            status="holds",
            tried=weaker.tried,
            tested=weaker.tested,
            failures={check.side.name: self._counterexample(check) for check in checks if check.failure},
        )
        if summary.failures:
            summary.status = "suspect" if len(summary.failures) == 2 else "one-sided"
        elif weaker.is_idle:
            summary.status = "idle"
            fault = "passes whatever the routine returns" if weaker.outcomes["ran"] else "never calls the routine"
            self._findings.doubts.append(f"{summary.name} {fault}")
        elif self._sample.is_too_few(weaker.tested, weaker.tried):
            summary.status = "untested"
        elif weaker.tested < min(_WANTED_TESTED, weaker.tried / 10) and self._sample.has_more_than(weaker.tried):
            self._findings.doubts.append(f"{summary.name} tested only {weaker.tested} of {weaker.tried} inputs")
        return summary

    def _counterexample(self, check: _Check) -> Counterexample:
        inputs, why = self._sample.shrunk(check.tried - 1, str(check.failure), check.objection, [check.side])
        return Counterexample(inputs=shown(inputs), why=why)

    def _why_untested(self, summary: PropertyReport) -> str:
        return (
            f"{summary.name} tested {summary.tested} of {summary.tried} inputs, and needs {self._sample.needed}: "
            "it skips the others, or passes them whatever the routine does"
        )
