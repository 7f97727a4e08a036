"""Grading a run's saved replies again, into a new folder. No model is asked, and the earlier run is only read."""

from collections.abc import Callable
from pathlib import Path

from cryptography.hazmat.primitives.asymmetric.ed25519 import Ed25519PrivateKey

from hearth.evidence.errors import EvidenceError, UnfinishedReply
from hearth.evidence.keys import public_hex
from hearth.evidence.replies import answer_in
from hearth.evidence.tasksets.digests import digest_of_bytes
from hearth.evidence.tasksets.episodes import EpisodeRunner
from hearth.evidence.tasksets.loading import SKILL
from hearth.evidence.tasksets.locks import Lock, locked_tasks
from hearth.evidence.tasksets.proof import write_report_and_proof
from hearth.evidence.tasksets.records import LOCK, RunReport, SourceEpisode, name_of
from hearth.evidence.tasksets.run_folder import Episode, RunFolder, RunHeader, exclusively, require_empty_or_run, run_in
from hearth.evidence.tasksets.sandbox_check import confinement_of
from hearth.evidence.tasksets.tasks import Taskset
from hearth.evidence.tasksets.uplift import Slot
from hearth.evidence.text import bytes_of


def regrade(
    source: RunFolder,
    path: Path,
    *,
    taskset: Taskset,
    lock: Lock,
    key: Ed25519PrivateKey,
    confined: bool,
    jobs: int,
    progress: Callable[[str], None],
) -> RunReport:
    """Make a new run with the replies, subject, sampling and skill of `source`, and the installed grader.

    Each result signs its `source`: the digest of the episode in the first run, and how many regrades lie between.
    """
    if path.resolve().is_relative_to(source.path.resolve()):
        raise EvidenceError(f"the results in {source.path} stay as they are; name a new folder outside it")
    tasks = locked_tasks(taskset, lock)
    skill = _skill_of(source)
    _require_same_tasks(source, taskset, lock)
    episodes = _saved_episodes(source)
    changes = {
        "lock_digest": lock.identity,
        "confinement": confinement_of(taskset, confined),
        "public_key": public_hex(key),
    }
    plan = RunHeader(settings=source.settings.model_copy(update=changes), base_url=source.base_url())
    require_empty_or_run(path)
    with exclusively(path):
        if run_in(path) is not None:
            _require_same_replies(RunFolder.at(path), episodes)
        folder = RunFolder.begun(path, plan, lock, skill)
        scored = folder.outcomes()
        for slot, episode in episodes.items():
            if slot not in scored:
                folder.keep(slot, episode)
        runner = EpisodeRunner(
            taskset=taskset,
            tasks=tasks,
            lock=lock,
            folder=folder,
            key=key,
            confined=confined,
            ask=None,
            progress=progress,
        )
        runner.run([slot for slot, each in episodes.items() if each.reply is not None and slot not in scored], jobs)
        return write_report_and_proof(folder, key)


def _skill_of(source: RunFolder) -> str:
    skill = bytes_of(source.path / SKILL)
    if digest_of_bytes(skill) != source.settings.skill_digest:
        raise EvidenceError(f"{source.path / SKILL} is not the skill of this run")
    return skill.decode()


def _require_same_tasks(source: RunFolder, taskset: Taskset, lock: Lock) -> None:
    earlier = Lock.read(source.path / LOCK)
    count = source.settings.tasks
    if earlier.identity != source.settings.lock_digest:
        raise EvidenceError(f"{source.path / LOCK} is not the lock of this run")
    if taskset.name != source.settings.taskset:
        raise EvidenceError(f"{source.path} is a run of {source.settings.taskset}, and not of {taskset.name}")
    if earlier.ordered_task_hashes[:count] != lock.ordered_task_hashes[:count]:
        raise EvidenceError(
            f"the tasks of {taskset.name} have changed, so the replies in {source.path} are for other tasks"
        )


def _saved_episodes(source: RunFolder) -> dict[Slot, Episode]:
    """Return the attempted episodes, without grades. Raises if one differs from what its result signed."""
    episodes = {slot: source.episode(slot) for slot in source.settings.slots}
    for slot, outcome in source.outcomes().items():
        if episodes[slot].identity != outcome.episode_digest:
            file = source.path / name_of(slot, "episodes")
            raise EvidenceError(f"{file} is missing, or has changed since its result was signed")
    if all(each.reply is None for each in episodes.values()):
        raise EvidenceError(f"{source.path} holds no reply to grade")
    return {slot: _ungraded(each) for slot, each in episodes.items() if each.reply is not None or each.errors}


def _ungraded(episode: Episode) -> Episode:
    """Return an episode ready for regrading.

    The first release saved cut-off replies; those in a draft become errors.
    """
    if episode.reply is None:
        return episode
    try:
        answer_in(episode.reply)
    except UnfinishedReply as error:
        return Episode(errors=(*episode.errors, str(error)))
    return episode.model_copy(update={"format": "hearth-episode/2", "source": _source_of(episode), "detail": ""})


def _source_of(episode: Episode) -> SourceEpisode:
    if earlier := episode.source:
        return SourceEpisode(episode_digest=earlier.episode_digest, regrades=earlier.regrades + 1)
    return SourceEpisode(episode_digest=episode.identity, regrades=1)


def _require_same_replies(folder: RunFolder, episodes: dict[Slot, Episode]) -> None:
    """Regrading that was stopped can be resumed, but the replies of two runs are never mixed."""
    for slot in folder.settings.slots:
        reply = folder.episode(slot).reply
        if reply is not None and reply != episodes.get(slot, Episode()).reply:
            raise EvidenceError(f"{folder.path} holds the replies of another run; name a new folder")
