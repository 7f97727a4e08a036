"""The reference taskset: can a subject follow a procedure that only the skill describes?"""

from pathlib import Path

from hearth.evidence.errors import EvidenceError
from hearth.evidence.tasksets.branchcode.procedure import code_of, naive_code_of, next_code
from hearth.evidence.tasksets.tasks import Score, Task, Taskset
from hearth.evidence.text import text_of

_PACKAGE = Path(__file__).parent
#: Every task's hash covers this, letter for letter.
_PROMPT = "Apply BranchCode v1 to this input:\n\n{}\n\nReturn only the final BRANCH-XX token."


def _tasks() -> list[Task]:
    return [
        Task(f"branch-code-{position:03}", _PROMPT.format(word), word, code_of(word), next_code(code_of(word)))
        for position, word in enumerate(text_of(_PACKAGE / "words.txt").split())
    ]


def _setup(task: Task) -> None:
    if code_of(task.input_text) != task.answer:
        raise EvidenceError(f"the answer of {task.name} is not the code of its word")


def _score(task: Task, reply: str, confined: bool) -> Score:
    right = reply.strip().upper() == task.answer
    return Score(float(right), "the right token" if right else "not the right token alone")


TASKSET = Taskset("branchcode", _PACKAGE, _tasks, _setup, _score)
TEMPLATES = {"naive": lambda task: naive_code_of(task.input_text)}
