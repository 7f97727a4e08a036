"""Running the episodes of a run: get each reply, save it, grade it, and sign the result.

An episode is one task in one arm. If it ends in an error it gets no result, and the next run tries it again.

- Tried three times in one run: no connection, a timeout, HTTP 408, 409, 429 or 5xx, a sandbox that fails, an error
  object in a 200, no choices, or a `finish_reason` such as `error` or `abort`.
- Tried once: any other HTTP error; a reply that was cut off or ends inside a `<think>` draft; a content filter, a tool
  call, a refusal, null content, or reasoning with no answer.
- If the grader raises, or gives no reward from 0 to 1, the reply is kept and only the grading is repeated.

`Retry-After` holds back every request. A pause of over 120 seconds ends the run, as do four errors in a row, not
counting replies that were cut off, filtered or refused.
"""

import hashlib
from collections.abc import Callable, Sequence
from concurrent.futures import ThreadPoolExecutor
from dataclasses import dataclass

from cryptography.hazmat.primitives.asymmetric.ed25519 import Ed25519PrivateKey

from hearth.evidence.endpoint import RefusedParameter
from hearth.evidence.errors import EvidenceError, Postponed, Transient, UnfinishedReply, retried
from hearth.evidence.replies import answer_in
from hearth.evidence.tasksets.locks import Lock
from hearth.evidence.tasksets.records import EpisodeResult
from hearth.evidence.tasksets.run_folder import Episode, RunFolder
from hearth.evidence.tasksets.tasks import Score, Task, Taskset
from hearth.evidence.tasksets.uplift import Slot

#: After this many episodes have failed in a row, the rest would only fail too.
_MAX_FAILURES_IN_A_ROW = 4


@dataclass(kw_only=True)
class EpisodeRunner:
    """Runs episodes and writes them into a folder."""

    taskset: Taskset
    tasks: Sequence[Task]
    lock: Lock
    folder: RunFolder
    key: Ed25519PrivateKey
    confined: bool
    #: Gives the reply for an episode that has none yet. Without it, only saved replies can be graded.
    ask: Callable[[Slot], str] | None
    progress: Callable[[str], None]
    _failed_in_a_row: int = 0
    _stopped: bool = False

    def run(self, slots: Sequence[Slot], jobs: int) -> list[EvidenceError]:
        """Run the episodes, `jobs` at a time. Returns the errors of those that got no result."""
        pool = ThreadPoolExecutor(jobs)
        try:
            return [error for error in pool.map(self._attempt, slots) if error]
        finally:
            pool.shutdown(cancel_futures=True)

    def _attempt(self, slot: Slot) -> EvidenceError | None:
        if self._stopped:
            return None
        position, arm = slot
        label = f"{self.tasks[position].name} {arm}"
        errors: list[str] = []
        try:
            score = self._score(slot, errors)
        except EvidenceError as error:
            if not (errors and isinstance(error, Transient)):
                errors.append(str(error))
            self._save(slot, errors)
            self._count_failure(error)
            if not isinstance(error, RefusedParameter):
                self.progress(f"{label}: error: {error}")
            return error
        self._failed_in_a_row = 0
        self._sign(slot, score, self._save(slot, errors, detail=score.detail))
        self.progress(f"{label}: {score.reward:g}")
        return None

    def _count_failure(self, error: EvidenceError) -> None:
        # A reply that is cut off says nothing of the next, and grading saved replies costs no requests.
        if self.ask and not isinstance(error, UnfinishedReply):
            self._failed_in_a_row += 1
        if self._failed_in_a_row >= _MAX_FAILURES_IN_A_ROW or isinstance(error, RefusedParameter | Postponed):
            self._stopped = True

    def _score(self, slot: Slot, errors: list[str]) -> Score:
        task = self.tasks[slot[0]]
        self.taskset.setup(task)
        if (reply := self.folder.episode(slot).reply) is None:
            reply = self._new_reply(slot, errors)
        answer = answer_in(reply)
        return retried(lambda: self.taskset.score(task, answer, self.confined), errors)

    def _new_reply(self, slot: Slot, errors: list[str]) -> str:
        if not (ask := self.ask):
            raise EvidenceError("no reply is saved")
        try:
            reply = retried(lambda: ask(slot), errors)
        except UnfinishedReply as error:
            self.folder.keep_unfinished(slot, error.text)
            raise
        # Saved before it is graded, so that a crash cannot give the model a second try.
        self._save(slot, errors, reply=reply)
        return reply

    def _save(self, slot: Slot, errors: list[str], **fields: str) -> Episode:
        """Add the errors and fields to the episode's file, and empty `errors`."""
        earlier = self.folder.episode(slot)
        episode = earlier.model_copy(update={"errors": (*earlier.errors, *errors), **fields})
        self.folder.keep(slot, episode)
        errors.clear()
        return episode

    def _sign(self, slot: Slot, score: Score, episode: Episode) -> None:
        position, arm = slot
        outcome = EpisodeResult(
            format="hearth-episode-result/2" if episode.source else "hearth-episode-result/1",
            source=episode.source,
            **self.folder.settings.model_dump(include={"agent", "provider", "model", "taskset"}),
            task=self.tasks[position].name,
            arm=arm,
            reward=score.reward,
            build_sha256=None if score.build is None else hashlib.sha256(score.build).hexdigest(),
            position=position,
            task_hash=self.lock.ordered_task_hashes[position],
            settings_digest=self.folder.settings.identity,
            episode_digest=episode.identity,
        )
        self.folder.sign(outcome, score.build, self.key)
