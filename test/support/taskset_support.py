"""Small tasksets, and runs of them, for the tests of the machinery."""

import secrets

from evidence_support import hearth

from hearth.evidence.tasksets.loading import load

BRANCHCODE = load("branchcode")
GOLD = {task.prompt: task.answer for task in BRANCHCODE.tasks()}

_SUMS = """
import os
from pathlib import Path

from hearth.evidence.errors import EvidenceError
from hearth.evidence.tasksets.tasks import Score, Task, Taskset

HERE, RUNS_CODE = Path(__file__).parent, False

def numbers():
    return [1, 2, 3]

def task(n):
    return Task(f"double-{n}", f"Double {n}.", str(n), str(2 * n), str(2 * n + 1))

def setup(task):
    pass

def score(task, reply, confined):
    return Score(float(reply == str(2 * int(task.input_text))), f"it said {reply}")

# CHANGE
TASKSET = Taskset("sums", HERE, lambda: [task(n) for n in numbers()], setup, score, RUNS_CODE)
"""


def sums_maker(tmp_path, monkeypatch):
    """Makes a package of three tasks and gives its name. `change` redefines some of it, before it is committed."""

    def make(change=""):
        package = tmp_path / "packages" / f"sums_{secrets.token_hex(4)}"
        package.mkdir(parents=True)
        (package / "__init__.py").write_text(_SUMS.replace("# CHANGE", change))
        (package / "skill.md").write_text("Add the number to itself.")
        monkeypatch.syspath_prepend(package.parent)
        hearth("taskset", "lock", package.name, "--commit")
        return package.name

    return make


def learner(request):
    """Right with a skill, and wrong without."""
    messages = request["messages"]
    return GOLD[messages[-1]["content"]] if messages[0]["role"] == "system" else "a private guess"
