"""Running one model or script on each task twice: with the skill, and without."""

from collections.abc import Callable, Sequence
from pathlib import Path
from typing import NamedTuple

from cryptography.hazmat.primitives.asymmetric.ed25519 import Ed25519PrivateKey

from hearth.evidence.endpoint import RefusedParameter
from hearth.evidence.errors import EvidenceError, Transient, UnfinishedReply
from hearth.evidence.keys import public_hex
from hearth.evidence.tasksets.digests import digest_of_bytes
from hearth.evidence.tasksets.episodes import EpisodeRunner
from hearth.evidence.tasksets.locks import Lock, locked_tasks
from hearth.evidence.tasksets.proof import write_report_and_proof
from hearth.evidence.tasksets.records import RunReport, RunSettings
from hearth.evidence.tasksets.run_folder import RunFolder, RunHeader, exclusively, require_empty_or_run, run_in
from hearth.evidence.tasksets.sandbox_check import confinement_of
from hearth.evidence.tasksets.subjects import Sampling, Subject
from hearth.evidence.tasksets.tasks import Task, Taskset
from hearth.evidence.tasksets.uplift import Slot


class Experiment(NamedTuple):
    """What a run measures, and the key that signs it."""

    taskset: Taskset
    lock: Lock
    subject: Subject
    skill: str
    key: Ed25519PrivateKey
    confined: bool = True
    #: How many tasks, from the first, if not all.
    first: int | None = None

    def plan(self, sampling: Sampling) -> RunHeader:
        """Return the header of a run with these sampling parameters."""
        if self.first and self.first > self.lock.task_count:
            raise EvidenceError(f"{self.taskset.name} has only {self.lock.task_count} tasks")
        settings = RunSettings(
            taskset=self.taskset.name,
            lock_digest=self.lock.identity,
            tasks=self.first or self.lock.task_count,
            agent=self.subject.agent,
            provider=self.subject.provider,
            model=self.subject.model,
            sampling=dict(sampling),
            skill_digest=digest_of_bytes(self.skill.encode()),
            confinement=confinement_of(self.taskset, self.confined),
            public_key=public_hex(self.key),
        )
        return RunHeader(settings=settings, base_url=self.subject.base_url)


def run(experiment: Experiment, path: Path, jobs: int, progress: Callable[[str], None]) -> RunReport:
    """Run the episodes that have no result yet, and then write the report and the proof."""
    tasks = locked_tasks(experiment.taskset, experiment.lock)
    plans = [experiment.plan(sampling) for sampling in experiment.subject.samplings]
    require_empty_or_run(path)
    with exclusively(path):
        if (earlier := run_in(path)) in plans:
            plans = plans[plans.index(earlier) :]
        while True:
            folder = RunFolder.begun(path, plans[0], experiment.lock, experiment.skill)
            errors = _run_episodes(experiment, tasks, folder, jobs, progress)
            if not (refusal := next((each for each in errors if isinstance(each, RefusedParameter)), None)):
                break
            # The run begins again, since the settings that are signed must be those of every request.
            plans = [plan for plan in plans if refusal.parameter not in plan.settings.sampling]
            if folder.has_replies() or not plans:
                write_report_and_proof(folder, experiment.key)
                raise EvidenceError(f"{refusal}; {_advice(refusal.parameter, folder)}")
            sampling = plans[0].settings.sampling or "no sampling parameters"
            progress(f"The model refuses {refusal.parameter}, so it is sent {sampling}.")
        report = write_report_and_proof(folder, experiment.key)
    permanent = [error for error in errors if not isinstance(error, Transient | UnfinishedReply)]
    if permanent and not report.results:
        kept = "; the replies are kept, for `hearth taskset regrade`" if folder.has_replies() else ""
        raise EvidenceError(f"{permanent[0]}{kept}")
    return report


def _advice(parameter: str, folder: RunFolder) -> str:
    if folder.has_replies():
        return f"earlier replies were made with {parameter}, so name a new folder"
    return f"leave out --{parameter.replace('_', '-')}"


def _run_episodes(
    experiment: Experiment, tasks: Sequence[Task], folder: RunFolder, jobs: int, progress: Callable[[str], None]
) -> list[EvidenceError]:
    def ask(slot: Slot) -> str:
        position, arm = slot
        skill = experiment.skill if arm == "skill" else ""
        return experiment.subject.reply(tasks[position], skill, folder.settings.sampling)

    scored = folder.outcomes()
    waiting = [slot for slot in folder.settings.slots if slot not in scored]
    # Those that have failed before come last, or a few hopeless ones could stop every later run at its start.
    waiting.sort(key=lambda slot: len(folder.episode(slot).errors))
    runner = EpisodeRunner(
        taskset=experiment.taskset,
        tasks=tasks,
        lock=experiment.lock,
        folder=folder,
        key=experiment.key,
        confined=experiment.confined,
        ask=ask,
        progress=progress,
    )
    return runner.run(waiting, jobs)
