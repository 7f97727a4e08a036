"""`hearth ladder`"""

from __future__ import annotations

from collections.abc import Callable, Sequence
from pathlib import Path
from typing import TYPE_CHECKING, Annotated

import typer

from hearth.cli.evidence.ladder_text import report_text, sweep_text
from hearth.cli.evidence.options import BaseUrl, Seed, SigningKey, Unconfined, evidence_reporting
from hearth.cli.support.answers import DONE, NO, AsJson, BadInput, answer
from hearth.cli.support.groups import group
from hearth.persistence.atomic_write import write_together

if TYPE_CHECKING:
    from hearth.evidence.ladder.climb import ClimbSettings
    from hearth.evidence.ladder.draft import Drafters
    from hearth.evidence.ladder.report import LadderReport

ladder = group("ladder", "`hearth ladder SPEC A.py B.py` tests two implementations. It exits with 0 at V3.", "climb")

_SECONDS = 30

_Examples = Annotated[int | None, typer.Option(min=1, max=100_000, help="How many inputs, in place of a budget.")]
_PropertyExamples = Annotated[
    int | None, typer.Option(min=1, max=100_000, help="On how many of the inputs the properties are run.")
]
_Budget = Annotated[
    int | None,
    typer.Option(min=0, max=86_400, help="Seconds of testing. By default 10, unless the spec sets EXAMPLES."),
]
_Seconds = Annotated[int, typer.Option(min=1, max=86_400, help="The time limit for one call of a routine.")]
_ReportFile = Annotated[Path | None, typer.Option("--output", "-o", help="Also write the report, as JSON.")]
_SpecModel = Annotated[str | None, typer.Option(metavar="MODEL", help="Writes the spec.")]
_Model = Annotated[str | None, typer.Option(metavar="MODEL", help="Writes one implementation.")]


@ladder.command()
def climb(
    spec: Annotated[Path, typer.Argument(help="A .py file with SIGNATURE, TOLERANCE, INPUTS and properties.")],
    a: Annotated[Path, typer.Argument(help="A .py file that defines the routine.")],
    b: Annotated[Path, typer.Argument(help="Another, written independently.")],
    seed: Seed = 0,
    examples: _Examples = None,
    property_examples: _PropertyExamples = None,
    budget: _Budget = None,
    seconds: _Seconds = _SECONDS,
    output: _ReportFile = None,
    key: SigningKey = None,
    unconfined: Unconfined = False,
    as_json: AsJson = False,
) -> None:
    """Test two implementations against a spec. The word `climb` may be left out."""

    def work() -> LadderReport:
        from hearth.evidence.ladder.climb import climb
        from hearth.evidence.ladder.host_side import Source

        settings = _settings(unconfined, seed, examples, seconds, budget)._replace(property_examples=property_examples)
        return climb(Source.of(spec), Source.of(a), Source.of(b), settings)

    _report(work, output, key, as_json, inputs=[spec, a, b])


@ladder.command()
def certify(
    component: Annotated[str, typer.Argument(help="A window or door, as FILE.py:Name or module:Name.")],
    against: Annotated[str | None, typer.Option(help="Another of its kind, in place of one of Hearth's.")] = None,
    seed: Seed = 0,
    examples: _Examples = None,
    property_examples: _PropertyExamples = None,
    budget: _Budget = None,
    seconds: _Seconds = _SECONDS,
    output: _ReportFile = None,
    key: SigningKey = None,
    unconfined: Unconfined = False,
    as_json: AsJson = False,
) -> None:
    """Test a component on what its contract promises, over seeds, walls and rotations."""

    def work() -> LadderReport:
        from hearth.evidence.ladder.certify import certify

        print(f"A is {component}, and B is {against or 'a component of Hearth'}.")
        settings = _settings(unconfined, seed, examples, seconds, budget)._replace(property_examples=property_examples)
        return certify(component, against, settings)

    files = [Path(each.rpartition(":")[0]) for each in (component, against) if each]
    _report(work, output, key, as_json, inputs=files)


@ladder.command()
def draft(
    description: Annotated[Path, typer.Argument(help="A text file that describes the routine.")],
    output: Annotated[Path, typer.Option("--output", "-o", help="A folder for spec.py, a.py and b.py.")],
    base_url: BaseUrl = None,
    spec_model: _SpecModel = None,
    model_a: _Model = None,
    model_b: _Model = None,
    unconfined: Unconfined = False,
    as_json: AsJson = False,
) -> None:
    """Ask one model for a spec and two for implementations, and then test them."""

    def work() -> LadderReport:
        from hearth.evidence.ladder.climb import climb
        from hearth.evidence.ladder.draft import FILES, draft, keep_description
        from hearth.evidence.ladder.host_side import Source
        from hearth.evidence.text import text_of

        drafters = _drafters(base_url, spec_model, model_a, model_b)
        errors: list[str] = []
        settings = _settings(unconfined)
        keep_description(text_of(description), output)
        draft(output, drafters, settings.limits, errors)
        print(f"The drafts are in {output}")
        spec, a, b = (Source.of(output / name) for name in FILES)
        return climb(spec, a, b, settings, errors)

    _report(work, output=None, key=None, as_json=as_json)


@ladder.command()
def sweep(
    cases: Annotated[Path, typer.Argument(help="Folders with spec.py, a.py and b.py, or with description.txt.")],
    output: Annotated[Path, typer.Option("--output", "-o", help="A folder for the records. It may be an earlier one.")],
    seed: Seed = 0,
    examples: _Examples = None,
    budget: _Budget = None,
    seconds: _Seconds = _SECONDS,
    base_url: BaseUrl = None,
    spec_model: _SpecModel = None,
    model_a: _Model = None,
    model_b: _Model = None,
    unconfined: Unconfined = False,
    as_json: AsJson = False,
) -> None:
    """Test many cases and count their outcomes. It exits with 0 unless a transient error left one untested."""
    with evidence_reporting(as_json):
        from hearth.evidence.ladder.sweep import sweep, tally

        asked = (base_url, spec_model, model_a, model_b)
        settings = _settings(unconfined, seed, examples, seconds, budget)
        drafters = _drafters(*asked) if any(asked) else None
        counts = tally(sweep(cases, output, settings, drafters, lambda done: print(done.line)))
    finished = not counts["transient"]
    answer(as_json, {"ok": finished, **counts}, sweep_text(counts), DONE if finished else NO)


def _settings(
    unconfined: bool, seed: int = 0, examples: int | None = None, seconds: int = _SECONDS, budget: int | None = None
) -> ClimbSettings:
    from hearth.evidence.confinement.sandbox import SandboxLimits, require_bubblewrap
    from hearth.evidence.ladder.climb import ClimbSettings

    if examples and budget is not None:
        raise BadInput("give --examples or --budget, and not both")
    if not unconfined:
        require_bubblewrap()
    return ClimbSettings(SandboxLimits(not unconfined, seconds), seed, examples, budget=budget)


def _drafters(base_url: str | None, spec_model: str | None, model_a: str | None, model_b: str | None) -> Drafters:
    from hearth.evidence.endpoint import Endpoint
    from hearth.evidence.ladder.draft import Drafters

    if not (base_url and spec_model and model_a and model_b):
        raise BadInput("drafting takes --base-url, --spec-model, --model-a and --model-b")
    if model_a == model_b:
        print("One model writes both A and B, so it may make the same mistake in both.")
    return Drafters(Endpoint(base_url), (spec_model, model_a, model_b))


def _report(
    work: Callable[[], LadderReport], output: Path | None, key: Path | None, as_json: bool, inputs: Sequence[Path] = ()
) -> None:
    """Run `work`, write and sign its report if asked, and exit. `inputs` are files that must not be overwritten."""
    with evidence_reporting(as_json):
        from hearth.evidence.keys import read_key
        from hearth.evidence.results import files_of

        if key and not output:
            raise BadInput("--key signs the report, so it needs --output")
        if output and output.is_dir():
            raise BadInput(f"--output names the report's file, and {output} is a folder")
        signer = read_key(key) if key else None
        report = work()
        result = report.result()
        if output:
            files = files_of(result, output, signer)
            write_together(files, [key, *inputs])
            print(*(f"Wrote {file}" for file in files), sep="\n")
    answer(as_json, {"ok": result.passed, **result.document}, report_text(report), DONE if result.passed else NO)
