"""Every check of a validation passes on sound tasks, and fails on its own kind of fault."""

import json
import os
import re

import pytest
from evidence_support import ROOT, hearth
from taskset_support import sums_maker

from hearth.evidence.tasksets.digests import digest_of, membership_digest
from hearth.evidence.tasksets.loading import load

sums = pytest.fixture(sums_maker)


def faults(name, *options):
    record = hearth("taskset", "validate", name, *options, code=1)
    return record["status"], {check["id"] for check in record["checks"] if check["status"] != "passed"}


def test_branchcode_is_valid_and_its_evidence_is_the_same_each_time(tmp_path):
    record = hearth("taskset", "validate", "branchcode", "-o", tmp_path / "a")
    assert record["status"] == "valid" and len(record["checks"]) == 7 and len(set(record["task_hashes"])) == 36
    assert record["summary"] == {"total": 36, "valid": 36, "invalid": 0, "error": 0}
    evidence = json.loads((tmp_path / "a" / "evidence.json").read_text())
    assert digest_of(evidence) == record["evidence_digest"]
    assert [task["task_hash"] for task in evidence["tasks"]] == record["task_hashes"]
    hearth("taskset", "validate", "branchcode", "-o", tmp_path / "b")
    for name in ("validation.json", "evidence.json"):
        assert (tmp_path / "a" / name).read_bytes() == (tmp_path / "b" / name).read_bytes()


@pytest.mark.parametrize(
    ("check", "change"),
    [
        ("gold", "task = lambda n, sound=task: sound(n)._replace(answer=str(n * n))"),
        ("near_miss", "score = lambda task, reply, confined: Score(1, 'anything goes')"),
        ("setup", "def setup(task): raise EvidenceError('no terrain')"),
        ("membership_repeatability", "numbers = lambda: [1, 2, os.getpid()]"),
        ("task_hash_uniqueness", "numbers = lambda: [1, 2, 1]"),
        ("expected_task_count", "numbers = list"),
    ],
)
def test_a_fault_in_the_tasks_fails_its_check_alone(sums, check, change):
    assert faults(sums(change)) == ("invalid", {check})


def reordered(committed):
    hashes = committed["ordered_task_hashes"][::-1]
    return {"ordered_task_hashes": hashes, "membership_digest": membership_digest(hashes)}


@pytest.mark.parametrize(
    ("check", "edit"),
    [
        ("committed_membership_match", reordered),
        ("committed_membership_match", lambda _: {"membership_digest": membership_digest([])}),
        ("expected_task_count", lambda _: {"task_count": 4}),
    ],
)
def test_a_fault_in_the_commitment_fails_its_check_alone(sums, check, edit):
    file = load(name := sums()).package / "commitment.json"
    committed = json.loads(file.read_text())
    file.write_text(json.dumps(committed | edit(committed)))
    assert faults(name) == ("invalid", {check})


def test_a_fault_of_the_machine_is_neither_valid_nor_invalid(sums):
    name = sums("def score(*_): raise EvidenceError('the disk is full')")
    assert faults(name) == ("error", {"gold", "near_miss"})


@pytest.mark.thorough
def test_code_is_graded_in_other_processes_and_unconfined_only_when_asked(sums, tmp_path):
    name = sums("RUNS_CODE = True\nscore = lambda task, reply, confined: Score(0, f'{os.getpid()} {confined}')")
    assert faults(name, "--unconfined", "-o", tmp_path) == ("invalid", {"gold"})
    assert json.loads((tmp_path / "validation.json").read_text())["confinement"] == "unconfined"
    for task in json.loads((tmp_path / "evidence.json").read_text())["tasks"]:
        *_, process, confined = task["trials"]["gold"]["detail"].split()
        assert int(process) != os.getpid() and confined == "False"


def test_code_is_not_graded_without_a_sandbox(sums, monkeypatch):
    name = sums("RUNS_CODE = True")
    monkeypatch.setenv("PATH", "")
    assert "--unconfined" in hearth("taskset", "validate", name, code=2)["error"]


def test_the_taskset_in_the_docs_is_valid(tmp_path, monkeypatch):
    (package := tmp_path / "documented_sums").mkdir()
    page = (ROOT / "docs/evidence/measuring.md").read_text("utf-8")
    (package / "__init__.py").write_text(re.search("```py\n(.*?)```", page, re.DOTALL)[1])
    monkeypatch.syspath_prepend(tmp_path)
    hearth("taskset", "lock", package.name, "--commit")
    assert hearth("taskset", "validate", package.name)["summary"]["valid"] == 2
