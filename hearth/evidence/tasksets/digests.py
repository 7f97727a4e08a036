"""The hashes of tasks, documents and code.

A task's hash covers its position, name, prompt, grader's input and gold answer. A lock adds two digests:

- package: the taskset's files, except its skill and its commitment;
- engine: its Python. If replies are programs, also all of Hearth except the command line, playground, ladder, board and
  the code that runs tasksets.

Line endings do not count, nor do the versions of Python and of other packages.
"""

import hashlib
import json
from collections.abc import Iterable, Sequence
from pathlib import Path
from typing import Any

import rfc8785

from hearth.evidence.tasksets.loading import COMMITMENT, SKILL
from hearth.evidence.tasksets.tasks import Task, Taskset

_TASKSETS = Path(__file__).resolve().parent
_HEARTH = _TASKSETS.parents[1]
_NEVER_GRADING = [_TASKSETS, *(_HEARTH / part for part in ("cli", "playground", "evidence/board", "evidence/ladder"))]
#: Verifiers 0.3.1 hashes these fields of every task, at their defaults.
_DEFAULTS = {"network_allow": ["*"], "network_block": [], "artifacts": [], "timeout": {}, "resources": {}}


def digest_of_bytes(data: bytes) -> str:
    return f"sha256:{hashlib.sha256(data).hexdigest()}"


def digest_of(value: Any) -> str:
    return digest_of_bytes(rfc8785.dumps(value))


def hashed_fields(position: int, task: Task) -> dict[str, Any]:
    return {"idx": position, **{name: getattr(task, name) for name in ("name", "prompt", "input_text", "answer")}}


def task_hashes(tasks: Iterable[Task]) -> list[str]:
    """Hash each task as Verifiers does, which is not by RFC 8785."""
    fields = (hashed_fields(position, task) | _DEFAULTS for position, task in enumerate(tasks))
    return [digest_of_bytes(json.dumps(each, sort_keys=True).encode()) for each in fields]


def membership_digest(hashes: Sequence[str]) -> str:
    return digest_of({"ordered_task_hashes": hashes})


def package_digest(taskset: Taskset) -> str:
    """Hash a taskset's tasks and grader. The skill is what a run varies, so it is left out."""
    files = [file for file in _files_in(taskset.package) if file.name not in (SKILL, COMMITMENT)]
    return _tree_digest(taskset.package, files)


def engine_digest(taskset: Taskset) -> str:
    """Hash all code that decides a grade. A reply's program may call any of the library, so that counts too."""
    library = [_TASKSETS / "tasks.py"]
    if taskset.runs_code:
        library += [file for file in _files_in(_HEARTH) if not any(map(file.is_relative_to, _NEVER_GRADING))]
    grader = [file for file in _files_in(taskset.package) if file.suffix == ".py"]
    return digest_of({"library": _tree_digest(_HEARTH, library), "grader": _tree_digest(taskset.package, grader)})


def _files_in(folder: Path) -> list[Path]:
    def is_hidden_or_cached(file: Path) -> bool:
        return any(part.startswith((".", "__pycache__")) for part in file.relative_to(folder).parts)

    return [file for file in folder.rglob("*") if file.is_file() and not is_hidden_or_cached(file)]


def _tree_digest(root: Path, files: Iterable[Path]) -> str:
    return digest_of({file.relative_to(root).as_posix(): digest_of_bytes(_content(file)) for file in files})


def _content(file: Path) -> bytes:
    """Return a file's bytes without BOM or CRLF, so that a checkout on Windows has the same digest."""
    data = file.read_bytes()
    try:
        return data.decode("utf-8-sig").replace("\r\n", "\n").encode()
    except UnicodeDecodeError:
        return data
