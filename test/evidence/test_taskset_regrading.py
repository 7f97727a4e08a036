"""Saved replies are graded again, and what was signed before stays."""

import json
import shutil
from pathlib import Path

import pytest
from evidence_support import PUBLIC, ROOT, hearth, scripted_endpoint
from taskset_support import BRANCHCODE, sums_maker

sums = pytest.fixture(sums_maker)
FRAGILE = "score = lambda task, reply, _: Score(float(int(reply) == int(task.answer)), '')"
LENIENT = "score = lambda task, reply, _: Score(float(task.answer in reply), '')"
REPLIES = {"Double 1.": "2", "Double 2.": "It is 4.", "Double 3.": "7"}


@pytest.fixture(autouse=True)
def public(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    return hearth("keygen", "key")["public_key"]


def run(name, folder="run", replies=REPLIES, code=0):
    with scripted_endpoint(lambda request: replies[request["messages"][-1]["content"]]) as (url, _):
        return hearth(
            "taskset", "run", name, "-o", folder, "--key", "key", "--base-url", url, "--model", "m", code=code
        )


def regrade(*options, source="run", output="again", code=0):
    return hearth("taskset", "regrade", source, "-o", output, "--key", "key", *options, code=code)


def contents(folder):
    return {file: file.read_bytes() for file in folder.rglob("*") if file.is_file()}


def test_a_mended_grader_needs_no_new_reply(sums, public, tmp_path):
    assert run(sums(FRAGILE), code=1)["errors"] == [[1, "baseline"], [1, "skill"]]
    before, mended = contents(tmp_path / "run"), sums(LENIENT)
    assert "regrade" in run(mended, code=2)["error"]
    report = regrade("--taskset", mended)
    assert [report["uplift"]["arms"]["skill"][each] for each in ("scored", "passed")] == [3, 2]
    assert regrade("--taskset", mended) == report and contents(tmp_path / "run") == before
    for folder in ("run", "again"):
        assert hearth("taskset", "verify", f"{folder}/proof.zip", "--public-key", public)["ok"]


def test_a_run_of_the_first_release(public):
    """Its model drafted: once to the end, and once until it was cut off. Both were signed as wrong."""
    shutil.copytree(ROOT / "test/stored/drafts1", "run")
    assert hearth("taskset", "verify", "run/proof.zip", "--public-key", PUBLIC)["uplift"]["ties"] == 1
    report = regrade(code=1)
    assert report["errors"] == [[0, "baseline"]] and report["uplift"]["arms"]["skill"]["passed"] == 1
    assert report["settings"]["lock_digest"] == hearth("taskset", "report", "run")["settings"]["lock_digest"]
    assert report["settings"]["taskset"] == BRANCHCODE.name


def test_an_edited_reply_is_refused(sums, tmp_path):
    run(name := sums())
    file = tmp_path / "run/episodes/skill/002.json"
    file.write_text(file.read_text().replace('"reply": "7"', '"reply": "6"'))
    assert "skill/002.json is missing, or has changed" in regrade("--taskset", name, code=2)["error"]
    assert not (tmp_path / "again").exists()


def test_no_result_is_overwritten_and_no_replies_are_mixed(sums, tmp_path):
    run(name := sums())
    run(name, "other", dict.fromkeys(REPLIES, "0"))
    before = contents(tmp_path)
    for output, cause in (("run", "stay as they are"), ("run/again", "stay as they are"), ("other", "another run")):
        assert cause in regrade("--taskset", name, output=output, code=2)["error"]
    assert contents(tmp_path) == before


def test_replies_are_graded_only_against_their_own_tasks(sums):
    run(sums())
    assert "--taskset" in regrade(code=2)["error"]
    assert "not of branchcode" in regrade("--taskset", "branchcode", code=2)["error"]
    assert "have changed" in regrade("--taskset", sums("numbers = lambda: [1, 3, 2]"), code=2)["error"]


EXACT = "score = lambda task, reply, _: Score(float(reply == task.answer), 'compared exactly')"


def board(*folders, key=None):
    rows = hearth("board", *(f"{each}/runs.jsonl" for each in folders), *(("--public-key", key) if key else ()))["rows"]
    return [row for row in rows if row["arm"] == "skill"]


def test_the_board_counts_a_run_and_its_regrades_once(sums, public):
    run(sums(EXACT))
    regrade("--taskset", sums(LENIENT))
    regrade("--taskset", sums(EXACT + "  # once more"), source="again", output="third")
    regrade("--taskset", sums(LENIENT + "  # beside the first"), output="sibling")
    shutil.copytree("run", "copy")
    for key in (public, None):
        for winner, *others in (["again", "run"], ["third", "run"], ["third", "again", "sibling"], ["run", "copy"]):
            (alone,) = board(winner, key=key)
            for folders in ([winner, *others], [*others, winner]):
                (row,) = board(*folders, key=key)
                assert row | {"doubts": {}} == alone | {"doubts": {}, "repeats": 3 * len(others)}
    assert [board(each)[0]["score"] for each in ("run", "again", "third")] == pytest.approx([1 / 3, 2 / 3, 1 / 3])


def test_asking_again_is_a_new_run_even_with_the_same_replies(sums, public):
    run(name := sums())
    run(name, "other")
    regrade("--taskset", name)
    (row,) = board("run", "other", "again", key=public)
    assert (row["runs"], row["verified"], row["repeats"]) == (6, 6, 3)


def test_the_spelling_of_a_model_is_no_other_setting(sums, public):
    name = sums()
    with scripted_endpoint(lambda _: "2") as (url, _):
        for folder, *options in (["a", "Café-1"], ["b", "CAFÉ-1"], ["c", "Café-1", "--temperature", "1"]):
            hearth("taskset", "run", name, "-o", folder, "--key", "key", "--base-url", url, "--model", *options)
    assert [board(*folders, key=public)[0]["settings"] for folders in ("ab", "abc")] == [1, 2]


def test_an_unverified_regrade_displaces_no_verified_run(sums, public):
    run(sums(EXACT))
    hearth("keygen", "stranger")
    hearth("taskset", "regrade", "run", "-o", "again", "--key", "stranger", "--taskset", sums(LENIENT))
    (row,) = board("again", "run", key=public)
    assert (row["runs"], row["verified"], row["score"]) == (3, 3, pytest.approx(1 / 3))


def test_a_regrade_of_a_partial_run_leaves_no_partial_row(sums, public):
    run(sums(FRAGILE), code=1)
    regrade("--taskset", sums(LENIENT))
    (row,) = board("run", "again", key=public)
    assert (row["rank"], row["runs"], row["repeats"]) == (1, 3, 2)


def test_a_stored_regrade_verifies_and_names_its_stored_source():
    stored = ROOT / "test/stored"
    assert hearth("taskset", "verify", stored / "regrade2/proof.zip", "--public-key", PUBLIC)["ok"]
    (row,) = board(stored / "drafts1", stored / "regrade2", key=PUBLIC)
    assert (row["runs"], row["verified"], row["repeats"], row["score"]) == (1, 1, 1, 1)
    regrade(source=stored / "regrade2", code=1)
    first, last = (
        json.loads(Path(each, "results/skill/000.json").read_text()) for each in (stored / "drafts1", "again")
    )
    assert last["source"] == {"episode_digest": first["episode_digest"], "regrades": 2}
