"""Running the four rungs, called a climb. The spec supplies only inputs, measures and properties."""

from collections.abc import Callable
from contextlib import ExitStack
from dataclasses import replace
from functools import partial
from typing import NamedTuple

from hearth.evidence.confinement.child import Child
from hearth.evidence.confinement.modules import digest_of
from hearth.evidence.confinement.sandbox import PACKAGE, SandboxLimits
from hearth.evidence.errors import retried
from hearth.evidence.ladder.comparison import Comparison
from hearth.evidence.ladder.host_side import SANDBOX_SIDE, Side, Source, Spec
from hearth.evidence.ladder.properties import Properties
from hearth.evidence.ladder.report import RUNGS, LadderReport, Rung, RungFailed, RungFindings
from hearth.evidence.ladder.sample import InputSample
from hearth.evidence.text import printable

_BUDGET_SECONDS = 10


class ClimbSettings(NamedTuple):
    limits: SandboxLimits = SandboxLimits()
    seed: int = 0
    #: How many inputs, in place of the spec's own number or the budget.
    examples: int | None = None
    #: On how many of them the properties are run.
    property_examples: int | None = None
    #: Seconds, in place of the spec's own number: half for comparing the two, and half for the properties.
    budget: float | None = None


def climb(spec: Source, a: Source, b: Source, settings: ClimbSettings, errors: list[str] | None = None) -> LadderReport:
    """Test A and B against a spec, each in its own sandbox. Transient failures are appended to `errors`."""

    def attempt() -> LadderReport:
        with ExitStack() as children:
            spec_child, child_a, child_b = (
                children.enter_context(
                    Child(f"{SANDBOX_SIDE}:{role}", replace(settings.limits, modules=source.modules))
                )
                for role, source in (("SpecRunner", spec), ("Implementation", a), ("Implementation", b))
            )
            files = {"spec": spec.sha256, "a": a.sha256, "b": b.sha256, "hearth": digest_of(PACKAGE)}
            files |= {f"{each.name}/": digest_of(each) for each in (*a.modules, *b.modules)}
            return _report(Spec(spec, spec_child), (Side("A", a, child_a), Side("B", b, child_b)), settings, files)

    errors = [] if errors is None else errors
    return retried(attempt, errors).model_copy(update={"transient": errors})


def _report(spec: Spec, sides: tuple[Side, Side], settings: ClimbSettings, files: dict[str, str]) -> LadderReport:
    examples = settings.examples or (spec.declared.examples if settings.budget is None else None)
    seconds_each = (_BUDGET_SECONDS if settings.budget is None else settings.budget) / 2
    sample = InputSample(spec, settings.seed, examples, seconds_each)
    findings = RungFindings()
    comparison = Comparison(spec, sides, sample, findings)
    properties = Properties(spec, sides, sample, findings)
    steps: tuple[Callable[[], str], ...] = (
        partial(_both_import, spec, sides),
        comparison.both_run,
        comparison.both_agree,
        partial(properties.all_hold, settings.property_examples or examples, seconds_each),
    )
    rungs = [Rung(name=name, status="unreachable") for name in RUNGS]
    for rung, step in zip(rungs, steps, strict=True):
        try:
            rung.status, rung.detail = "passed", step()
        except RungFailed as failure:
            rung.status, rung.detail = "failed", str(failure)
            break
    repeat = f"--seed {settings.seed}"
    if sample.count:
        repeat += f" --examples {examples or sample.count}"
    if 0 < properties.examples < sample.count:
        repeat += f" --property-examples {properties.examples}"
    return LadderReport(
        signature=printable(spec.declared.signature),
        files=files,
        confinement=settings.limits.name,
        seed=str(settings.seed),
        inputs=sample.count,
        rungs=rungs,
        repeat=repeat,
        **vars(findings),
    )


def _both_import(spec: Spec, sides: tuple[Side, Side]) -> str:
    for side in sides:
        if why := side.load(spec):
            raise RungFailed(f"{side.name}: {why}")
    return "both import alone, with the declared signature"
