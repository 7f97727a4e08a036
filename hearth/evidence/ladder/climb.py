"""The four rungs. The host runs them; the spec supplies only inputs, measures and properties."""

import ast
from collections.abc import Callable, Sequence
from contextlib import ExitStack
from dataclasses import replace
from functools import partial
from typing import Any, NamedTuple

from hearth.evidence.confinement.child import Child, Failed, Stopped
from hearth.evidence.confinement.modules import digest_of
from hearth.evidence.confinement.sandbox import PACKAGE, Confines
from hearth.evidence.confinement.wire import line_of
from hearth.evidence.errors import retried
from hearth.evidence.ladder.causes import Trial, cause_of
from hearth.evidence.ladder.parties import SERVICES, Side, Source, Spec
from hearth.evidence.ladder.report import RUNGS, Counterexample, Property, Report, Rung
from hearth.evidence.ladder.services import PROPERTY, Inputs
from hearth.evidence.ladder.values import difference, finite, shown
from hearth.evidence.text import printable


class Settings(NamedTuple):
    confines: Confines = Confines()
    seed: int = 0
    #: In place of the spec's own number.
    examples: int | None = None


def climb(spec: Source, a: Source, b: Source, settings: Settings, errors: list[str] | None = None) -> Report:
    """Transient failures are added to `errors`."""

    def attempt() -> Report:
        with ExitStack() as children:
            oracle, one, other = (
                children.enter_context(Child(f"{SERVICES}:{role}", replace(settings.confines, modules=source.modules)))
                for role, source in (("Oracle", spec), ("Implementation", a), ("Implementation", b))
            )
            ascent = _Ascent(Spec(spec, oracle), (Side("A", a, one), Side("B", b, other)), settings)
            files = {"spec": spec.sha256, "a": a.sha256, "b": b.sha256, "hearth": digest_of(PACKAGE)}
            return ascent.report(files | {f"{each.name}/": digest_of(each) for each in (*a.modules, *b.modules)})

    errors = [] if errors is None else errors
    return retried(attempt, errors).model_copy(update={"transient": errors})


class _Fell(Exception):
    """A rung has failed."""


class _Ascent:
    def __init__(self, spec: Spec, sides: tuple[Side, Side], settings: Settings) -> None:
        self._spec, self._sides, self._settings = spec, sides, settings
        self._examples = settings.examples or spec.declared.examples
        self._sample = spec.sample(settings.seed, self._examples)
        self._results: dict[str, list[Any]] = {side.name: [] for side in sides}
        self._found: dict[str, Any] = {"doubts": []}

    def report(self, files: dict[str, str]) -> Report:
        rungs = [Rung(name=name, status="unreachable") for name in RUNGS]
        for rung, step in zip(rungs, (self._imports, self._runs, self._agrees, self._holds), strict=True):
            try:
                rung.status, rung.detail = "passed", step()
            except _Fell as fall:
                rung.status, rung.detail = "failed", str(fall)
                break
        return Report(
            signature=printable(self._spec.declared.signature),
            files=files,
            confinement=self._settings.confines.name,
            seed=str(self._settings.seed),
            inputs=len(self._sample),
            rungs=rungs,
            **self._found,
        )

    def _imports(self) -> str:
        for side in self._sides:
            if why := side.unfit(self._spec):
                raise _Fell(f"{side.name}: {why}")
        return "both import alone, with the declared signature"

    def _runs(self) -> str:
        for side in self._sides:
            for inputs in self._sample:
                result, why = self._outcome(side, inputs)
                if why:
                    found = self._shrunk(inputs, why, partial(self._fault, side))
                    self._found["counterexample"] = found
                    raise _Fell(f"{side.name}: {found.why}")
                self._results[side.name].append(result)
        return f"both give well-formed, finite values on {len(self._sample)} inputs"

    def _agrees(self) -> str:
        tolerance = self._spec.declared.tolerance
        if _essence(self._sides[0].source) == _essence(self._sides[1].source):
            raise _Fell("A and B are one program, so they are not independent")
        trials = [Trial(*each) for each in zip(self._sample, *self._results.values(), strict=True)]
        if apart := [trial for trial in trials if difference(trial.a, trial.b, tolerance)]:
            least = self._least_apart(apart[0])
            why = str(difference(least.a, least.b, tolerance))
            results = {"A": shown(least.a), "B": shown(least.b)}
            self._found["counterexample"] = Counterexample(inputs=shown(least.inputs), why=why, results=results)
            others = [trial for trial in trials if trial is not least]
            self._found["cause"] = cause_of([least, *others], partial(self._measured, self._sides[1]), tolerance)
            raise _Fell(f"they disagree on {len(apart)} of {len(trials)} inputs: {why}")
        if len({line_of(inputs) for inputs in self._sample}) == 1:
            self._found["doubts"].append("there was only one input")
        elif "measure" not in self._spec.declared.functions and len({line_of(each.a) for each in trials}) == 1:
            self._found["doubts"].append("every input gave the same result")
        return f"they agree within {tolerance:g} on {len(trials)} inputs"

    def _holds(self) -> str:
        self._found["properties"] = tried = [self._property(*each) for each in self._spec.properties.items()]
        self._found["doubts"] += [f"{each.name} never calls the routine" for each in tried if each.status == "idle"]
        if failed := [each for each in tried if each.failures]:
            self._found["counterexample"] = next(iter(failed[0].failures.values()))
            raise _Fell("; ".join(f"{each.name} fails on {' and '.join(each.failures)}" for each in failed))
        if not (held := sum(each.status == "holds" for each in tried)):
            raise _Fell(f"the spec has no function {PROPERTY}NAME that calls the routine")
        return f"{held} {'properties hold' if held > 1 else 'property holds'} on both"

    def _property(self, name: str, statement: str) -> Property:
        calls, failures = sum(side.calls for side in self._sides), {}
        for side in self._sides:
            objection = partial(self._spec.objection, name, side=side)
            for inputs in self._sample:
                if why := objection(inputs):
                    failures[side.name] = self._shrunk(inputs, why, objection)
                    break
        called = sum(side.calls for side in self._sides) > calls
        return Property(
            name=printable(name.removeprefix(PROPERTY)),
            statement=printable(statement),
            status="suspect" if len(failures) == 2 else "one-sided" if failures else "holds" if called else "idle",
            failures=failures,
        )

    def _outcome(self, side: Side, inputs: Inputs) -> tuple[Any, str | None]:
        try:
            result = side.run(inputs)
        except Failed as error:
            return None, str(error)
        return self._spec.measured(result, inputs) if finite(result) else (None, "its result is not finite")

    def _fault(self, side: Side, inputs: Inputs) -> str | None:
        return self._outcome(side, inputs)[1]

    def _measured(self, side: Side, inputs: Inputs) -> Any:
        result, why = self._outcome(side, inputs)
        if why:
            raise Failed(why)
        return result

    def _least_apart(self, first: Trial) -> Trial:
        found = [first]

        def apart(inputs: Inputs) -> str | None:
            try:
                trial = Trial(inputs, *(self._measured(side, inputs) for side in self._sides))
            except Failed:
                return None
            if why := difference(trial.a, trial.b, self._spec.declared.tolerance):
                found.append(trial)
            return why

        self._shrunk(first.inputs, "", apart)
        return found[-1]

    def _shrunk(self, inputs: Inputs, why: str, objection: Callable[[Inputs], str | None]) -> Counterexample:
        reasons = [why]

        def fails(simpler: Inputs) -> bool:
            reason = objection(simpler)
            if _any_stopped(self._sides):
                raise Stopped
            reasons.extend([reason] if reason else [])
            return bool(reason)

        if not _any_stopped(self._sides):
            inputs = self._spec.shrunk(inputs, fails, self._settings.seed, self._examples)
        return Counterexample(inputs=shown(inputs), why=reasons[-1])


def _any_stopped(sides: Sequence[Side]) -> bool:
    return any(side.stopped for side in sides)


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
