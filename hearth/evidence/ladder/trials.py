"""Running both implementations on inputs, and judging each result alone."""

from collections.abc import Sequence
from typing import Any, NamedTuple

import numpy as np

from hearth.evidence.ladder.host_side import Call, Side, Spec
from hearth.evidence.ladder.sandbox_side import Inputs
from hearth.evidence.ladder.values import Tolerance, difference, holds_any

#: In place of a measure, where `measure` skips an input.
SKIPPED = "(skipped by measure)"


class CallOutcome(NamedTuple):
    result: Any
    #: What is compared: the result, or the spec's measure of it.
    value: Any
    #: The arguments that were changed, as they were left, but for the spec's SCRATCH.
    changed: Inputs


class Trial(NamedTuple):
    """One input, with what A and B did on it."""

    inputs: Inputs
    a: CallOutcome
    b: CallOutcome

    def difference(self, tolerance: Tolerance) -> str | None:
        return difference(self.a.value, self.b.value, tolerance) or self.difference_in_arguments(tolerance)

    def difference_in_arguments(self, tolerance: Tolerance) -> str | None:
        for name, (a, b) in self.left_arguments().items():
            if why := difference(a, b, tolerance, "leaves"):
                if name not in self.a.changed:
                    return f"B changes its argument {name}, and A does not: {why}"
                if name not in self.b.changed:
                    return f"A changes its argument {name}, and B does not: {why}"
                return f"they change their argument {name} differently: {why}"
        return None

    def left_arguments(self) -> dict[str, tuple[Any, Any]]:
        """Each argument that either side changed, as A and B left it."""
        return {
            name: (self.a.changed.get(name, given), self.b.changed.get(name, given))
            for name, given in self.inputs.items()
            if name in self.a.changed or name in self.b.changed
        }


def outcomes(spec: Spec, side: Side, batch: Sequence[Inputs]) -> tuple[list[CallOutcome], str | None]:
    """Run one side until it fails or gives a malformed result. Returns the outcomes before that, and the reason."""
    runs, why = side.run(batch)
    for number, (run, inputs) in enumerate(zip(runs, batch, strict=False)):
        if flaw := _flaw(spec, side, run, inputs):
            runs = runs[:number]
            why = flaw
            break
    values = [run.result for run in runs]
    for function in filter(spec.has, ("well_formed", "measure")):
        for number, (word, value) in enumerate(spec.judge(function, list(zip(values, batch, strict=False)))):
            if word == "failed" or holds_any(value, np.isnan):
                values = values[:number]
                why = value if word == "failed" else "the measure of its result holds a NaN"
                break
            if function == "measure":
                values[number] = SKIPPED if word == "skipped" else value
    return [CallOutcome(run.result, value, _kept(spec, run)) for run, value in zip(runs, values, strict=False)], why


def _kept(spec: Spec, run: Call) -> Inputs:
    return {name: value for name, value in run.changed.items() if name not in spec.declared.scratch}


def _flaw(spec: Spec, side: Side, run: Call, inputs: Inputs) -> str | None:
    # A routine that works in place need return nothing.
    if run.result is None and not spec.has("well_formed") and not side.changes:
        return "it returned None"
    made = [("its result", run.result, None)]
    made += [(f"what it leaves in {name}", value, inputs[name]) for name, value in _kept(spec, run).items()]
    for what, value, given in made:
        if holds_any(value, np.isnan) and not holds_any(given, np.isnan):
            return f"{what} is not finite: it holds a NaN"
        if not spec.declared.allow_infinity and holds_any(value, np.isinf) and not holds_any(given, np.isinf):
            return f"{what} is not finite: it holds an infinity. If that is right, the spec sets ALLOW_INFINITY = True"
    return None
