"""What every taskset provides."""

from collections.abc import Callable, Sequence
from pathlib import Path
from typing import NamedTuple


class Task(NamedTuple):
    """A prompt, what its grader needs, and a reply on each side of the line."""

    name: str
    #: All that the subject is shown.
    prompt: str
    #: All that the grader needs besides the answer, so that the task's hash covers it.
    input_text: str
    #: A reply that scores 1.
    answer: str
    #: A plausible reply that scores 0.
    near_miss: str


class Score(NamedTuple):
    """A reward of 1 or 0, and the reason."""

    reward: float
    detail: str
    #: A .litematic, if the reply built something.
    build: bytes | None = None


class Taskset(NamedTuple):
    """Frozen tasks and their grader. `score(task, reply, confined)` raises only for a fault of the machine."""

    name: str
    #: The folder of its tasks and its grader, with its `skill.md`.
    package: Path
    #: Reads the tasks afresh.
    tasks: Callable[[], Sequence[Task]]
    #: Raises `EvidenceError` if a task cannot be attempted.
    setup: Callable[[Task], None]
    #: Grades a reply, running any code in it confined unless the last argument is false. Whatever the reply does
    #: gives a score; only a fault of the machine raises, as `EvidenceError`.
    score: Callable[[Task, str, bool], Score]
    #: Whether grading runs foreign code.
    runs_code: bool = False
