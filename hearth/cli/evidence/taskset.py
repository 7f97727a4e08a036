"""`hearth taskset`"""

from __future__ import annotations

import math
from pathlib import Path
from typing import TYPE_CHECKING, Annotated, NoReturn

import typer

from hearth.cli.evidence.options import BaseUrl, Unconfined, evidence_reporting
from hearth.cli.evidence.taskset_text import report_text, validation_text
from hearth.cli.support.answers import DONE, NO, AsJson, BadInput, answer
from hearth.cli.support.groups import group
from hearth.evidence.errors import EvidenceError
from hearth.persistence.atomic_write import write_together
from hearth.phrases import counted

if TYPE_CHECKING:
    from hearth.evidence.tasksets.records import RunReport

taskset = group("taskset", "Lock and validate tasks, and measure a model on them with and without a skill.")

_Name = Annotated[str, typer.Argument(help="branchcode, briefs, or an importable package that defines TASKSET.")]
_Key = Annotated[Path, typer.Option(help="Signs the results; from `hearth keygen`.")]
_Jobs = Annotated[int, typer.Option(min=1, max=64, help="How many episodes at once.")]
_Pinned = Annotated[
    Path | None, typer.Option("--lock", help="Refuse tasks or grading code that differ from this lock.")
]


@taskset.command()
def lock(
    name: _Name,
    output: Annotated[Path | None, typer.Option("--output", "-o", help="Write the lock, as JSON.")] = None,
    commit: Annotated[
        bool, typer.Option("--commit", help="First rewrite commitment.json, after editing tasks.")
    ] = False,
    as_json: AsJson = False,
) -> None:
    """Pin the tasks, their order, and the code that grades them."""
    with evidence_reporting(as_json):
        from hearth.evidence.tasksets.loading import COMMITMENT, load
        from hearth.evidence.tasksets.locks import Commitment, current_lock, locked_tasks

        tasks = load(name)
        if commit:
            write_together({tasks.package / COMMITMENT: Commitment.to(tasks.tasks()).data})
        pinned = current_lock(tasks)
        locked_tasks(tasks, pinned)
        if output:
            write_together({output: pinned.data})
    digests = {"lock": pinned.identity, "membership": pinned.membership_digest, "engine": pinned.engine_digest}
    heading = f"{tasks.name}: {counted(pinned.task_count, 'task')}"
    lines = [heading, *(f"{what:<11}{digest}" for what, digest in digests.items())]
    answer(as_json, {"ok": True, "lock_digest": pinned.identity, **pinned.model_dump()}, "\n".join(lines))


@taskset.command()
def validate(
    name: _Name,
    pinned: _Pinned = None,
    output: Annotated[Path | None, typer.Option("--output", "-o", help="A folder for the record and evidence.")] = None,
    unconfined: Unconfined = False,
    as_json: AsJson = False,
) -> None:
    """Check the tasks and their grader, without a model. It exits with 0 if they are valid."""
    with evidence_reporting(as_json):
        from hearth.evidence.tasksets.loading import load
        from hearth.evidence.tasksets.locks import current_lock
        from hearth.evidence.tasksets.validation import validate

        current = current_lock(load(name), pinned)
        if output:
            output.mkdir(parents=True, exist_ok=True)
        record, evidence = validate(name, current, not unconfined)
        if output:
            files = {output / "validation.json": record.data, output / "evidence.json": evidence.data}
            write_together(files, [pinned])
    valid = record.status == "valid"
    answer(as_json, {"ok": valid, **record.model_dump()}, validation_text(record), DONE if valid else NO)


@taskset.command()
def run(
    name: _Name,
    output: Annotated[Path, typer.Option("--output", "-o", help="A folder for the run. An earlier one is resumed.")],
    key: _Key,
    base_url: BaseUrl = None,
    model: Annotated[str | None, typer.Option(help="The model's name at the endpoint.")] = None,
    provider: Annotated[str | None, typer.Option(help="For the record; by default, the endpoint's host.")] = None,
    template: Annotated[str | None, typer.Option(help="A script, in place of a model: gold, near-miss, naive.")] = None,
    skill: Annotated[Path | None, typer.Option(help="A text file, in place of the taskset's own skill.")] = None,
    temperature: Annotated[
        float | None, typer.Option(min=0, max=2, help="By default 0, if the model takes it.")
    ] = None,
    max_tokens: Annotated[int | None, typer.Option(min=1, max=1 << 24, help="The limit for one reply.")] = None,
    seconds: Annotated[int, typer.Option(min=1, max=86_400, help="How long to wait for one reply.")] = 600,
    first: Annotated[int | None, typer.Option(min=1, help="Run only the first N tasks.")] = None,
    jobs: _Jobs = 1,
    pinned: _Pinned = None,
    unconfined: Unconfined = False,
    as_json: AsJson = False,
) -> None:
    """Measure a model or a script with and without a skill. It exits with 0 when every episode has a result."""
    with evidence_reporting(as_json):
        from hearth.evidence.endpoint import Endpoint
        from hearth.evidence.keys import read_key
        from hearth.evidence.tasksets.loading import SKILL, load, read_skill
        from hearth.evidence.tasksets.locks import current_lock
        from hearth.evidence.tasksets.running import Experiment, run
        from hearth.evidence.tasksets.subjects import model_subject, template_subject

        if temperature is not None and math.isnan(temperature):
            raise BadInput("--temperature takes a number from 0 to 2")
        if template and not (base_url or model or provider):
            subject = template_subject(name, template)
        elif base_url and model and not template:
            subject = model_subject(Endpoint(base_url, seconds), model, provider, temperature, max_tokens)
        else:
            raise BadInput("name one subject: either --base-url with --model, or --template alone")
        tasks = load(name)
        skill_text = read_skill(skill or tasks.package / SKILL)
        experiment = Experiment(
            taskset=tasks,
            lock=current_lock(tasks, pinned),
            subject=subject,
            skill=skill_text,
            key=read_key(key),
            confined=not unconfined,
            first=first,
        )
        run_report = run(experiment, output, jobs, print)
    _answer(run_report, as_json)


@taskset.command()
def regrade(
    folder: Annotated[Path, typer.Argument(help="A run's folder, finished or not. It is not changed.")],
    output: Annotated[Path, typer.Option("--output", "-o", help="A new folder, for the new results.")],
    key: _Key,
    name: Annotated[str | None, typer.Option("--taskset", help="The package of a taskset of your own.")] = None,
    jobs: _Jobs = 1,
    pinned: _Pinned = None,
    unconfined: Unconfined = False,
    as_json: AsJson = False,
) -> None:
    """Grade a run's saved replies again, without asking the model. It exits with 0 when every episode has a result."""
    with evidence_reporting(as_json):
        from hearth.evidence.keys import read_key
        from hearth.evidence.tasksets.loading import SHIPPED, load
        from hearth.evidence.tasksets.locks import current_lock
        from hearth.evidence.tasksets.regrading import regrade
        from hearth.evidence.tasksets.run_folder import RunFolder

        source = RunFolder.at(folder)
        # A folder may come from a stranger, so it does not choose which package is imported.
        if not name and source.settings.taskset not in SHIPPED:
            raise BadInput(f"{folder} is a run of {source.settings.taskset!r}; name its package with --taskset")
        tasks = load(name or source.settings.taskset)
        run_report = regrade(
            source,
            output,
            taskset=tasks,
            lock=current_lock(tasks, pinned),
            key=read_key(key),
            confined=not unconfined,
            jobs=jobs,
            progress=print,
        )
    _answer(run_report, as_json)


@taskset.command()
def report(
    folder: Annotated[Path, typer.Argument(help="A run's folder, finished or not.")],
    key: Annotated[Path | None, typer.Option(help="Also write the signed report and the proof bundle.")] = None,
    as_json: AsJson = False,
) -> None:
    """Compute the uplift from a run's signed results. It exits with 0 when every episode has one."""
    with evidence_reporting(as_json):
        from hearth.evidence.keys import read_key
        from hearth.evidence.tasksets.proof import write_report_and_proof
        from hearth.evidence.tasksets.run_folder import RunFolder, exclusively

        opened = RunFolder.at(folder)
        if key:
            with exclusively(folder):
                run_report = write_report_and_proof(opened, read_key(key))
        else:
            run_report = opened.report(opened.outcomes())
    _answer(run_report, as_json)


@taskset.command()
def verify(
    bundle: Annotated[Path, typer.Argument(help="The proof.zip of a run.")],
    public_key: Annotated[str, typer.Option(metavar="HEX", help="The public key of whoever you trust to have run it.")],
    as_json: AsJson = False,
) -> None:
    """Check a proof bundle offline, and compute its report again from the signed results."""
    with evidence_reporting(as_json):
        from hearth.evidence.keys import checked_public_key
        from hearth.evidence.tasksets.proof import members_of, verified

        authority = checked_public_key(public_key)
        members = members_of(bundle)
    try:
        run_report = verified(members, authority)
    except EvidenceError as error:
        answer(as_json, {"ok": False, "reason": str(error)}, f"Refused: {error}", NO)
    reason = f"the report follows from {len(run_report.results)} signed results"
    answer(
        as_json,
        {"ok": True, "reason": reason, **run_report.model_dump()},
        f"Accepted: {reason}\n{report_text(run_report)}",
    )


def _answer(run_report: RunReport, as_json: bool) -> NoReturn:
    answer(
        as_json,
        {"ok": run_report.complete, **run_report.model_dump()},
        report_text(run_report),
        DONE if run_report.complete else NO,
    )
