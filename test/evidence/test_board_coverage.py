"""Only a run with a result for every task is ranked, and one name in two spellings is one name."""

import json
import shutil
import sys
import unicodedata
from pathlib import Path

import pytest
from cli_support import invoke
from evidence_support import PUBLIC, ROOT, completion, hearth, scripted_endpoint
from taskset_support import BRANCHCODE, sums_maker
from test_evidence_board import Page, lines, run, signed_run

from hearth.evidence.text import folded

NAMES = [task.name for task in BRANCHCODE.tasks()]
sums = pytest.fixture(sums_maker)


@pytest.fixture(autouse=True)
def pinned(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    return "--public-key", hearth("keygen", "key")["public_key"]


def saved(rows, name="runs.jsonl"):
    Path(name).write_bytes(lines(*rows))
    return name


def rows_in(folder):
    return [json.loads(line) for line in Path(folder, "runs.jsonl").read_text().splitlines()]


def summary(*arguments):
    rows = hearth("board", *arguments)["rows"]
    assert all(row["rank"] is None for row in rows if row["partial"])
    return [
        (row["model"], row["rank"], row["tasks"], row["taskset_size"]) for row in rows if row["arm"] in (None, "skill")
    ]


def played(name, folder, *options, cut_off=(), code=0):
    """The model is wrong on the last task of three."""

    def answer(request):
        prompt = request["messages"][-1]["content"]
        return completion(
            {"Double 1.": "2", "Double 2.": "4"}.get(prompt, "0"), "length" if prompt in cut_off else "stop"
        )

    with scripted_endpoint(answer) as (url, _):
        subject = "--base-url", url, "--model", "m"
        hearth("taskset", "run", name, "-o", folder, "--key", "key", *subject, *options, code=code)
    return f"{folder}/runs.jsonl"


@pytest.mark.parametrize("taskset", ["branchcode", " BranchCode", "unknown", None])
def test_the_first_tasks_do_not_outrank_a_full_run(taskset):
    full = [run(model="full", taskset=taskset, task=name, reward=int(n < 24)) for n, name in enumerate(NAMES)]
    file = saved([run(model="short", taskset=taskset, task=name) for name in NAMES[:14] * 3] + full)
    assert summary(file) == [("full", 1, 36, 36), ("short", None, 14, 36)]
    ranked, _, apart = invoke("board", file, "--html", "board.html").stdout.partition("Partial runs, not ranked")
    assert "full" in ranked and "short" not in ranked and "14 of 36" in apart
    texts = Page(Path("board.html")).texts
    assert texts.index("full") < texts.index("Partial runs, not ranked") < texts.index("short")
    assert "14 of 36 tasks" in texts


@pytest.mark.parametrize("tasks", [NAMES[:14], range(14), [*NAMES[:14], *range(22)]])
def test_a_shipped_taskset_has_its_size_without_a_full_run(tasks):
    assert summary(saved(run(taskset="branchcode", task=task) for task in tasks)) == [("mason", None, len(tasks), 36)]


def test_repeated_and_invented_tasks_raise_no_score():
    rows = [run(taskset="branchcode", task=name, reward=int(name in NAMES[:9])) for name in NAMES + NAMES[:9] * 20]
    ranked, apart = hearth("board", saved([*rows, run(taskset="branchcode", task="mine")]))["rows"]
    assert (ranked["score"], ranked["rank"], apart["partial"], apart["runs"]) == (0.25, 1, True, 1)
    assert ranked["interval"][1] - ranked["interval"][0] > 0.2


def test_equal_scores_share_a_rank():
    rows = [run(model="a"), run(model="b"), run(model="c", reward=0), run(model="template-new")]
    assert [row["rank"] for row in hearth("board", saved(rows))["rows"]] == [1, 1, 3, None]


@pytest.mark.parametrize("verifying", [False, True])
def test_a_lock_gives_the_size_of_a_taskset_of_ones_own(sums, pinned, verifying):
    name, options = sums(), pinned if verifying else ()
    first, errors = played(name, "first", "--first", 2), played(name, "errors", cut_off=["Double 1."], code=1)
    assert summary(first, *options) == summary(errors, *options) == [("m", None, 2, 3)]
    assert summary(first, errors, *options) == [("m", None, 3, 3)]
    full = played(name, "full")
    stray = saved([run(taskset="sums", task="mine")])
    assert summary(first, full, stray, *options) == [("m", 1, 3, 3), ("m", None, 2, 3), ("mason", None, 1, 3)]
    assert hearth("board", first, full, *options)["rows"][0]["score"] == pytest.approx(2 / 3)
    joined = [row | {"result": f"{each}/{row['result']}"} for each in ("first", "errors") for row in rows_in(each)]
    assert summary(saved(joined), *options) == [("m", None, 3, 3)]
    assert summary(saved(rows_in("full")[:4], full), *options) == [("m", None, 2, 3)]


def test_unverified_rows_do_not_complete_a_verified_run(sums, pinned):
    file = played(sums(), "run", "--first", 2)
    rows = rows_in("run")
    for invented in ({}, {"result": None}, {"result": "results/skill/002.json"}):
        saved([*rows, rows[-1] | {"task": "double-3"} | invented], file)
        assert summary(file, *pinned) == [("m", None, 3, 3)]


def test_a_stray_row_beside_a_lock_does_not_unseat_a_verified_run(sums, pinned):
    file = played(sums(), "run")
    saved([*rows_in("run"), run(taskset="sums", task="mine")], file)
    assert summary(file, *pinned) == [("m", 1, 3, 3), ("mason", None, 1, 3)]


def test_a_run_is_not_made_complete_by_changing_its_lock(sums, pinned):
    file, lock = played(sums(), "run", "--first", 2), Path("run/lock.json")
    lock.write_text(lock.read_text().replace('"task_count": 3', '"task_count": 2'))
    assert summary(file, *pinned) == [("m", None, 2, 2)]
    lock.unlink()
    assert "lock.json is missing" in invoke("board", file, *pinned, "--html", "board.html").stdout
    assert "✓ Verified" not in Page(Path("board.html")).texts


def test_a_partial_run_of_the_first_release_verifies_and_is_not_ranked():
    shutil.copytree(ROOT / "test/stored/drafts1", "run")
    rows = hearth("board", "run/runs.jsonl", "--public-key", PUBLIC)["rows"]
    assert [(row["verified"], row["partial"], row["taskset_size"]) for row in rows] == [(1, True, 36)] * 2


def test_a_row_imports_no_taskset(sums):
    del sys.modules[name := sums()]
    assert summary(saved([run(taskset=name)])) == [("mason", 1, 1, 1)] and name not in sys.modules


@pytest.mark.parametrize(
    ("one", "other"),
    [
        ("Café", "CAFE\u0301"),
        ("straße", "STRASSE"),
        ("\u0390", "\u03aa\u0301"),
        ("é", "e\u200b\u0301"),
        ("a-1", "\uff21\u22121\ufe0f"),
        ("a b", " a\u00a0 b\u3164"),
    ],
)
def test_two_spellings_are_one_name(tmp_path, one, other):
    fields = "agent", "provider", "model", "task", "taskset", "arm"
    rows = [signed_run(tmp_path, name, **dict.fromkeys(fields, one)) for name in "ab"]
    file = saved([rows[0], rows[1] | dict.fromkeys(fields, other)])
    (row,) = hearth("board", file, "--public-key", PUBLIC)["rows"]
    assert (row["runs"], row["tasks"], row["verified"], row["partial"]) == (2, 1, 2, False)
    rule = f'[[rule]]\nagents = ["{one}"]\ntemplate = "template-{one}"\nprovider = "Script"\nmodel = "stamper"'
    Path("rules.toml").write_text(rule, "utf-8")
    file = saved([run(agent=other, model=f"template-{other}")])
    assert summary(file, "--rules", "rules.toml") == [("stamper", 1, 1, 1)]


def test_every_form_of_a_letter_folds_alike_and_accents_still_count():
    for letter in map(chr, range(0x2200)):
        forms = [unicodedata.normalize(form, letter) for form in ("NFC", "NFD", "NFKC")]
        assert {folded(form) for form in (*forms, letter.lower(), folded(letter))} == {folded(letter)}, ascii(letter)
    assert folded("café") != folded("cafe")
