"""BranchCode against its specification, and what a lock pins."""

import json
import re
import shutil

import pytest
from evidence_support import ROOT, hearth
from taskset_support import BRANCHCODE, sums_maker

from hearth.evidence.errors import EvidenceError
from hearth.evidence.tasksets import digests
from hearth.evidence.tasksets.branchcode.procedure import code_of
from hearth.evidence.tasksets.digests import engine_digest, package_digest, task_hashes
from hearth.evidence.tasksets.loading import load, templates_of
from hearth.evidence.tasksets.locks import Commitment, Lock, Package

THEIR_PACKAGE = "sha256:f42a0d5e968478af40c703645d247ef043f115f6801d3b497eca5fab47261a7c"
THEIR_ENGINE = "sha256:29b1bbb8327d8f1a9ade03ff4504695ad3783ae34aaaa559e5c6bf9fc95e879b"
THEIR_LOCK = "sha256:8bed6f7c7f8b1a703020db9fa0fe08b29e68df6abd0e8f06ffa229722c7d87e0"

sums = pytest.fixture(sums_maker)


def test_branchcode_has_the_task_hashes_of_the_specification():
    if not (specification := ROOT.parent / "shared" / "spec" / "tasksets.txt").is_file():
        pytest.skip("../shared is absent")
    theirs = re.findall(r'"task_hash":"(sha256:\w+)"', specification.read_text("utf-8"))
    assert task_hashes(BRANCHCODE.tasks()) == theirs and len(theirs) == 36


def test_branchcode_has_the_lock_digest_of_the_specification():
    package = Package(name="procedure-transfer-v1", revision="0.1.0", digest=THEIR_PACKAGE)
    assert Lock.of(Commitment.to(BRANCHCODE.tasks()), package, THEIR_ENGINE).identity == THEIR_LOCK


def test_the_naive_procedure_scores_24_of_36():
    naive = templates_of("branchcode")["naive"]
    assert sum(BRANCHCODE.score(task, naive(task), True).reward for task in BRANCHCODE.tasks()) == 24


def test_only_the_token_alone_scores():
    task = BRANCHCODE.tasks()[0]
    replies = (f" {task.answer.lower()}\r\n", f"It is {task.answer}", f"{task.answer}.", "")
    assert [BRANCHCODE.score(task, reply, True).reward for reply in replies] == [1, 0, 0, 0]


@pytest.mark.parametrize("text", ["", "two words", "érable", "oak1"])
def test_branchcode_takes_only_letters(text):
    with pytest.raises(EvidenceError):
        code_of(text)


def test_the_skill_works_its_examples_rightly_and_shows_no_task():
    skill = (BRANCHCODE.package / "skill.md").read_text("utf-8")
    examples = dict(re.findall(r"^\| ([a-z]+) .* (BRANCH-\d\d) \|$", skill, re.MULTILINE))
    assert examples == {word: code_of(word) for word in ("acorn", "birch", "maple")}
    assert not [task.input_text for task in BRANCHCODE.tasks() if task.input_text in skill.lower()]


def test_a_lock_holds_across_line_endings_and_skills(sums, tmp_path):
    name, file = sums(), tmp_path / "lock.json"
    digest = hearth("taskset", "lock", name, "-o", file)["lock_digest"]
    package = load(name).package
    (package / "skill.md").write_text("Another skill.")
    for each in (file, package / "__init__.py", package / "commitment.json"):
        each.write_bytes(b"\xef\xbb\xbf" + each.read_bytes().replace(b"\n", b"\r\n"))
    assert hearth("taskset", "validate", name, "--lock", file)["taskset_lock_digest"] == digest


def test_a_lock_refuses_another_engine_other_data_and_another_taskset(sums, tmp_path):
    name, file = sums(), tmp_path / "lock.json"
    hearth("taskset", "lock", name, "-o", file)
    hearth("keygen", tmp_path / "key")
    run = ("run", name, "--template", "gold", "--key", tmp_path / "key", "-o", tmp_path / "run")

    def refusal(*command):
        return hearth("taskset", *command, "--lock", file, code=2)["error"]

    assert "locks 'hearth-sums'" in refusal("validate", "branchcode")
    (load(name).package / "data.txt").write_text("4")
    assert "resolved_package_digest" in refusal("validate", name)
    with (load(name).package / "__init__.py").open("a") as source:
        source.write("score = None\n")
    assert "pins the engine" in refusal("validate", name) and "pins the engine" in refusal(*run)
    assert not (tmp_path / "run").exists()


def test_the_engine_of_a_taskset_that_runs_code_covers_the_library(tmp_path, monkeypatch):
    library, builds = tmp_path / "hearth", BRANCHCODE._replace(runs_code=True)
    shutil.copytree(ROOT / "hearth" / "rules", library / "rules")
    (tasksets := library / "evidence" / "tasksets").mkdir(parents=True)
    (tasksets / "tasks.py").touch()
    monkeypatch.setattr(digests, "_HEARTH", library)
    monkeypatch.setattr(digests, "_TASKSETS", tasksets)
    before = engine_digest(builds), engine_digest(BRANCHCODE), package_digest(builds)
    (library / "rules" / "__init__.py").write_text("STANDARD_RULES = ()")
    after = engine_digest(builds), engine_digest(BRANCHCODE), package_digest(builds)
    assert before[0] != after[0] and before[1:] == after[1:]


def test_tasks_that_left_their_commitment_are_not_locked(sums):
    file = load(name := sums()).package / "commitment.json"
    committed = json.loads(file.read_text())
    committed["ordered_task_hashes"].reverse()
    file.write_text(json.dumps(committed))
    assert "not those in its commitment.json" in hearth("taskset", "lock", name, code=2)["error"]


@pytest.mark.parametrize("content", [b"", b"[]", b'{"schema_version": 2}', b"\xff\xfe", b"[" * 100_000])
def test_a_broken_lock_is_bad_input(tmp_path, content):
    (file := tmp_path / "lock.json").write_bytes(content)
    assert str(file) in hearth("taskset", "validate", "branchcode", "--lock", file, code=2)["error"]


@pytest.mark.parametrize("name", ["brief", "", "../up", "no.such", "json"])
def test_an_unknown_taskset_is_bad_input(name):
    assert "taskset" in hearth("taskset", "lock", name, code=2)["error"].lower()
