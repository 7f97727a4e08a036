"""Turning whatever goes wrong in a taskset's own code into an error with a message."""

import traceback
from collections.abc import Callable
from pathlib import Path
from typing import ParamSpec, TypeVar

from hearth.evidence.errors import EvidenceError
from hearth.evidence.tasksets.tasks import Score, Task, Taskset
from hearth.evidence.text import printable

_P = ParamSpec("_P")
_T = TypeVar("_T")


def with_wrapped_errors(taskset: Taskset) -> Taskset:
    """Return the taskset with functions that raise only `EvidenceError`, and whose scores are checked."""
    grader = f"the grader of {taskset.name}"

    def score(task: Task, reply: str, confined: bool) -> Score:
        return _checked(wrap_errors(grader, taskset.score)(task, reply, confined), grader)

    return taskset._replace(
        tasks=wrap_errors(f"reading the tasks of {taskset.name}", taskset.tasks),
        setup=wrap_errors(f"the setup of {taskset.name}", taskset.setup),
        score=score,
    )


def wrap_errors(role: str, function: Callable[_P, _T]) -> Callable[_P, _T]:
    """Wrap a function so that any error becomes an `EvidenceError` that names `role` and the line."""

    def call(*arguments: _P.args, **keywords: _P.kwargs) -> _T:
        try:
            return function(*arguments, **keywords)
        except EvidenceError:
            raise
        except Exception as error:
            frame = traceback.extract_tb(error.__traceback__)[-1]
            place = f"{Path(frame.filename).name}, line {frame.lineno}"
            raise EvidenceError(printable(f"{role} raised {type(error).__name__} ({place}): {error}")) from error

    return call


def _checked(score: Score, grader: str) -> Score:
    try:
        if 0 <= score.reward <= 1 and isinstance(score.build, bytes | None):
            return Score(float(score.reward), str(score.detail).encode(errors="replace").decode(), score.build)
    except (AttributeError, TypeError, ValueError):
        pass
    raise EvidenceError(f"{grader} must give a Score with a reward from 0 to 1, and gave {printable(repr(score), 100)}")
