"""Finding a taskset by name. Each is imported only when it is asked for."""

from collections.abc import Callable, Mapping
from importlib import import_module
from pathlib import Path
from types import ModuleType

from hearth.evidence.errors import EvidenceError
from hearth.evidence.tasksets.error_wrapping import with_wrapped_errors, wrap_errors
from hearth.evidence.tasksets.tasks import Task, Taskset
from hearth.evidence.text import printable, text_of

SHIPPED = ("branchcode", "briefs")
SKILL = "skill.md"
COMMITMENT = "commitment.json"


def load(name: str) -> Taskset:
    """Return one of Hearth's tasksets, or the `TASKSET` of an importable package."""
    if not isinstance(taskset := getattr(_module(name), "TASKSET", None), Taskset):
        raise EvidenceError(f"{name} defines no TASKSET")
    return with_wrapped_errors(taskset)


def templates_of(name: str) -> Mapping[str, Callable[[Task], str]]:
    """The scripts that can stand in for a model. A package may add its own as `TEMPLATES`."""
    scripts = getattr(_module(name), "TEMPLATES", {})
    own = {template: wrap_errors(f"the template {template}", script) for template, script in scripts.items()}
    return {"gold": lambda task: task.answer, "near-miss": lambda task: task.near_miss, **own}


def read_skill(file: Path) -> str:
    if not (skill := text_of(file).replace("\r\n", "\n")).strip():
        raise EvidenceError(f"{file} is empty, so there is no skill to measure")
    return skill


def _module(name: str) -> ModuleType:
    if name in SHIPPED:
        return import_module(f"{__package__}.{name}")
    unknown = EvidenceError(f"there is no taskset {name!r}; give {', '.join(SHIPPED)} or a package on $PYTHONPATH")
    if not all(map(str.isidentifier, name.split("."))):
        raise unknown
    try:
        return import_module(name)
    except Exception as error:
        if isinstance(error, ModuleNotFoundError) and f"{name}.".startswith(f"{error.name}."):
            raise unknown from error
        raise EvidenceError(printable(f"{name} cannot be imported: {error!r}")) from error
