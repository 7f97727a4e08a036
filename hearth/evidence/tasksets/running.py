"""One subject attempts each task twice, and the skill is all that differs."""

import hashlib
from collections.abc import Callable, Sequence
from concurrent.futures import ThreadPoolExecutor
from dataclasses import dataclass
from pathlib import Path
from typing import NamedTuple

from cryptography.hazmat.primitives.asymmetric.ed25519 import Ed25519PrivateKey

from hearth.evidence.errors import EvidenceError, Transient, retried
from hearth.evidence.keys import public_hex
from hearth.evidence.tasksets.digests import digest_of_bytes
from hearth.evidence.tasksets.folder import Episode, Folder, Run, exclusively, require_room
from hearth.evidence.tasksets.grading import confinement_of
from hearth.evidence.tasksets.locks import Lock, locked_tasks
from hearth.evidence.tasksets.proof import conclude
from hearth.evidence.tasksets.records import Outcome, Report, Settings
from hearth.evidence.tasksets.subjects import Subject
from hearth.evidence.tasksets.tasks import Score, Task, Taskset
from hearth.evidence.tasksets.uplift import Slot

#: After this many episodes have failed in a row, the rest would only fail too.
_PATIENCE = 4


class Experiment(NamedTuple):
    taskset: Taskset
    lock: Lock
    subject: Subject
    skill: str
    key: Ed25519PrivateKey
    confined: bool = True
    #: How many tasks, from the first, if not all.
    first: int | None = None

    def settings(self) -> Settings:
        if self.first and self.first > self.lock.task_count:
            raise EvidenceError(f"{self.taskset.name} has only {self.lock.task_count} tasks")
        return Settings(
            taskset=self.taskset.name,
            lock_digest=self.lock.identity,
            tasks=self.first or self.lock.task_count,
            agent=self.subject.agent,
            provider=self.subject.provider,
            model=self.subject.model,
            sampling=dict(self.subject.sampling),
            skill_digest=digest_of_bytes(self.skill.encode()),
            confinement=confinement_of(self.taskset, self.confined),
            public_key=public_hex(self.key),
        )


def run(experiment: Experiment, path: Path, jobs: int, progress: Callable[[str], None]) -> Report:
    """Play the episodes that have no result yet, and then write the report and the proof."""
    tasks = locked_tasks(experiment.taskset, experiment.lock)
    begun = Run(settings=experiment.settings(), base_url=experiment.subject.base_url)
    require_room(path)
    with exclusively(path):
        folder = Folder.begun(path, begun, experiment.lock, experiment.skill)
        scored, player = folder.outcomes(), _Player(experiment, tasks, folder, progress)
        # Those that have failed before come last, or a few hopeless ones could stop every later run at its start.
        waiting = [slot for slot in folder.settings.slots if slot not in scored]
        waiting.sort(key=lambda slot: len(folder.episode(slot).errors))
        pool = ThreadPoolExecutor(jobs)
        try:
            refusals = [error for error in pool.map(player.attempt, waiting) if not isinstance(error, Transient | None)]
        finally:
            pool.shutdown(cancel_futures=True)
        report = conclude(folder, experiment.key)
    if refusals and not report.results:
        raise refusals[0]
    return report


@dataclass
class _Player:
    experiment: Experiment
    tasks: Sequence[Task]
    folder: Folder
    progress: Callable[[str], None]
    failed_in_a_row: int = 0

    def attempt(self, slot: Slot) -> EvidenceError | None:
        if self.failed_in_a_row >= _PATIENCE:
            return None
        label, errors = f"{self.tasks[slot[0]].name} {slot[1]}", list[str]()
        try:
            score = self._play(slot, errors)
        except EvidenceError as error:
            self.failed_in_a_row += 1
            if not (errors and isinstance(error, Transient)):
                errors.append(str(error))
            self._note(slot, errors)
            self.progress(f"{label}: error: {error}")
            return error
        self.failed_in_a_row = 0
        self._sign(slot, score, self._note(slot, errors, detail=score.detail))
        self.progress(f"{label}: {score.reward:g}")
        return None

    def _play(self, slot: Slot, errors: list[str]) -> Score:
        taskset, subject, task = self.experiment.taskset, self.experiment.subject, self.tasks[slot[0]]
        taskset.setup(task)
        if (reply := self.folder.episode(slot).reply) is None:
            skill = self.experiment.skill if slot[1] == "skill" else ""
            reply = retried(lambda: subject.reply(task, skill), errors)
            # Kept before it is graded, so that no accident earns the subject a second try.
            self._note(slot, errors, reply=reply)
        return retried(lambda: taskset.score(task, reply, self.experiment.confined), errors)

    def _note(self, slot: Slot, errors: list[str], **news: str) -> Episode:
        """Moves the errors into the episode's record."""
        earlier = self.folder.episode(slot)
        self.folder.keep(slot, episode := earlier.model_copy(update={"errors": (*earlier.errors, *errors), **news}))
        errors.clear()
        return episode

    def _sign(self, slot: Slot, score: Score, episode: Episode) -> None:
        position, arm = slot
        outcome = Outcome(
            **self.folder.settings.model_dump(include={"agent", "provider", "model", "taskset"}),
            task=self.tasks[position].name,
            arm=arm,
            reward=score.reward,
            build_sha256=None if score.build is None else hashlib.sha256(score.build).hexdigest(),
            position=position,
            task_hash=self.experiment.lock.ordered_task_hashes[position],
            settings_digest=self.folder.settings.identity,
            episode_digest=episode.identity,
        )
        self.folder.sign(outcome, score.build, self.experiment.key)
