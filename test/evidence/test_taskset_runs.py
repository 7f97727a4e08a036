"""Runs against a scripted endpoint: what is sent, what is kept, and what happens when things fail."""

import hashlib
import json
from collections import Counter

import pytest
from cli_support import invoke
from evidence_support import completion, failure, hearth, scripted_endpoint
from taskset_support import BRANCHCODE, learner, sums_maker

from hearth.evidence.receipts import authentic, payload_of
from hearth.evidence.results import receipt_of
from hearth.evidence.tasksets.loading import load
from hearth.evidence.tasksets.run_folder import exclusively

pytestmark = pytest.mark.usefixtures("without_pauses")
PROMPTS = [task.prompt for task in BRANCHCODE.tasks()]

sums = pytest.fixture(sums_maker)


@pytest.fixture
def key(tmp_path):
    """The file of a key, and its public half."""
    return tmp_path / "key", hearth("keygen", tmp_path / "key")["public_key"]


@pytest.fixture
def run(tmp_path, key):
    def run(*options, name="branchcode", code=0):
        return hearth("taskset", "run", name, "-o", tmp_path / "run", "--key", key[0], *options, code=code)

    return run


def asking(url, tasks):
    return "--base-url", url, "--model", "scripted", "--provider", "script", "--first", tasks


def rows_in(folder):
    return [json.loads(line) for line in (folder / "runs.jsonl").read_text().splitlines()]


def test_the_skill_is_the_only_difference_between_the_arms(run, tmp_path):
    (skill := tmp_path / "mine.md").write_bytes(b"\xef\xbb\xbfCount.\r\nThen answer.\r\n")
    with scripted_endpoint(learner) as (url, requests):
        uplift = run(*asking(url, 6), "--skill", skill, "--max-tokens", 9, "--jobs", 2)["uplift"]
    taught = [request for request in requests if len(request["messages"]) == 2]
    bare = [request for request in requests if request not in taught]
    assert [each["messages"].pop(0) for each in taught] == [{"role": "system", "content": "Count.\nThen answer.\n"}] * 6
    shared = {"model": "scripted", "temperature": 0, "max_tokens": 9}
    expected = [shared | {"messages": [{"role": "user", "content": prompt}]} for prompt in PROMPTS[:6]]
    for arm in (taught, bare):
        assert sorted(arm, key=lambda request: PROMPTS.index(request["messages"][0]["content"])) == expected
    assert [uplift[name] for name in ("wins", "losses", "ties", "p_value", "verdict")] == [6, 0, 0, 1 / 32, "uplift"]


def test_a_template_is_recorded_as_a_script_and_each_row_has_its_signed_result(run, sums, key, tmp_path):
    name = sums("RUNS_CODE = True\nscore = lambda task, *_: Score(1, '', b'blocks' if task.answer == '2' else None)")
    run("--template", "gold", "--first", 2, "--unconfined", name=name)
    rows = rows_in(folder := tmp_path / "run")
    assert [(row["task"], row["arm"], bool(row["build"])) for row in rows] == [
        ("double-1", "baseline", True),
        ("double-1", "skill", True),
        ("double-2", "baseline", False),
        ("double-2", "skill", False),
    ]
    for row in rows:
        assert (row["agent"], row["provider"], row["model"]) == ("hearth", "script", "template-gold")
        assert row.pop("format") == "hearth-board-row/1"
        file, build = folder / row.pop("result"), row.pop("build")
        digest = build and hashlib.sha256((folder / build).read_bytes()).hexdigest()
        assert (row | {"build_sha256": digest}).items() <= json.loads(file.read_text()).items()
        claim = authentic(receipt_of(file).read_bytes(), payload_of(file.read_bytes()), key[1])
        assert claim.action_type == "result.taskset.unconfined"


def test_errors_are_retried_kept_apart_and_made_good_by_resuming(run, tmp_path):
    seen, down = Counter(), {PROMPTS[1]}

    def unreliable(request):
        seen[asked := (request["messages"][-1]["content"], len(request["messages"]))] += 1
        failing = (asked[0] in down and asked[1] == 1) or (asked == (PROMPTS[0], 2) and seen[asked] == 1)
        return 503 if failing else learner(request)

    with scripted_endpoint(unreliable) as (url, requests):
        report = run(*asking(url, 2), code=1)
        assert (report["errors"], report["failed_attempts"], len(requests)) == ([[1, "baseline"]], 4, 7)
        assert [report["uplift"]["arms"]["baseline"][each] for each in ("planned", "scored", "errors")] == [2, 1, 1]
        assert len(rows_in(tmp_path / "run")) == 3
        assert hearth("taskset", "report", tmp_path / "run", code=1) == report
        down.clear()
        resumed = run(*asking(url, 2))
        assert run(*asking(url, 2)) == resumed and len(requests) == 8
    assert report["results"].items() < resumed["results"].items() and not resumed["errors"]
    assert len(rows_in(tmp_path / "run")) == 4


@pytest.mark.thorough
def test_a_run_stopped_while_grading_does_not_ask_again(run, sums, key, tmp_path):
    name = sums(
        "STOPS = ['double-2']\n"
        "def score(task, reply, confined, sound=score):\n"
        "    if task.name in STOPS and STOPS.pop(): raise SystemExit(9)\n"
        "    return sound(task, reply, confined)"
    )
    with scripted_endpoint(lambda _: "4") as (url, requests):
        with pytest.raises(json.JSONDecodeError):  # it has printed no answer
            run(*asking(url, 2), name=name, code=9)
        assert 2 <= len(hearth("taskset", "report", tmp_path / "run", "--key", key[0], code=1)["results"]) < 4
        hearth("taskset", "verify", tmp_path / "run" / "proof.zip", "--public-key", key[1])
        run(*asking(url, 2), name=name)
    assert len(requests) == 4 and [row["reward"] for row in rows_in(tmp_path / "run")] == [0, 0, 1, 1]


@pytest.mark.thorough
def test_hopeless_episodes_stop_a_run_but_not_the_next(run):
    def too_long(request):
        return 400 if request["messages"][-1]["content"] in PROMPTS[:2] else learner(request)

    with scripted_endpoint(too_long) as (url, requests):
        assert "refuses scripted" in run(*asking(url, 3), code=2)["error"] and len(requests) == 4
        assert run(*asking(url, 3), code=1)["uplift"]["wins"] == 1


@pytest.mark.thorough
def test_a_mistyped_model_can_be_put_right_in_the_same_folder(run):
    with scripted_endpoint(lambda request: learner(request) if request["model"] == "scripted" else 404) as (url, _):
        assert "printable" in run(*asking(url, 1), "--model", "\udcff", code=2)["error"]
        run(*asking(url, 1), "--model", "scirpted", code=2)
        assert run(*asking(url, 1))["failed_attempts"] == 0


def test_a_folder_begun_with_other_settings_is_refused(run, tmp_path):
    (tmp_path / "other.md").write_text("Guess.")
    hearth("keygen", tmp_path / "other")
    with scripted_endpoint(learner) as (url, requests):
        run(*asking(url, 1))
        for setting, *options in [
            ("model", "--model", "another"),
            ("sampling", "--temperature", 1),
            ("skill_digest", "--skill", tmp_path / "other.md"),
            ("public_key", "--key", tmp_path / "other"),
            ("tasks", "--first", 2),
            ("base_url", "--base-url", f"{url}2"),
        ]:
            assert f"other settings ({setting})" in run(*asking(url, 1), *options, code=2)["error"]
    assert len(requests) == 2
    assert "another key" in hearth("taskset", "report", tmp_path / "run", "--key", tmp_path / "other", code=2)["error"]


def test_an_edited_result_is_refused_and_a_deleted_one_is_graded_again(run, tmp_path):
    with scripted_endpoint(learner) as (url, requests):
        report = run(*asking(url, 1))
        file = tmp_path / "run" / "results" / "baseline" / "000.json"
        file.write_text(file.read_text().replace('"reward": 0.0', '"reward": 1.0'))
        assert "baseline/000.json" in run(*asking(url, 1), code=2)["error"]
        assert "baseline/000.json" in hearth("taskset", "report", tmp_path / "run", code=2)["error"]
        file.unlink()
        assert run(*asking(url, 1)) == report and len(requests) == 2


def test_a_folder_in_use_or_with_other_files_is_refused(run, tmp_path):
    with exclusively(tmp_path / "run"):
        assert "another run" in run("--template", "gold", code=2)["error"]
    (tmp_path / "run" / "skill.md").write_text("Mine.")
    assert "holds other files" in run("--template", "gold", code=2)["error"]
    assert "not the folder of a run" in hearth("taskset", "report", tmp_path / "run", code=2)["error"]


def test_tasks_that_left_their_commitment_are_not_run(run, sums):
    name = sums("numbers = lambda: [1, 2, 3 + (HERE / '.drift').exists()]")
    (load(name).package / ".drift").touch()
    assert "commitment.json" in run("--template", "gold", name=name, code=2)["error"]


@pytest.mark.parametrize(
    ("options", "cause"),
    [
        ((), "name one subject"),
        (("--template", "gold", "--model", "famous"), "name one subject"),
        (("--template", "gold", "--provider", "famous"), "name one subject"),
        (("--template", "best"), "gold, near-miss, naive"),
        (("--template", "gold", "--first", 37), "only 36"),
        (("--template", "gold", "--skill", "absent.md"), "absent.md"),
        (("--model", "m", "--base-url", "v1"), "base URL"),
        (("--model", "m", "--base-url", "http://[v1"), "a base URL is like"),
    ],
)
def test_bad_options_are_refused_before_anything_is_written(run, tmp_path, options, cause):
    assert cause in run(*options, code=2)["error"] and not (tmp_path / "run").exists()


def sampling_of(request):
    return {name: value for name, value in request.items() if name not in ("model", "messages")}


def reasoning(request):
    """Refuses one parameter at a time, and drafts before it answers."""
    if "max_tokens" in request:
        return failure(400, "Unsupported parameter: 'max_tokens'. Use 'max_completion_tokens' instead.")
    if request.get("temperature", 1) != 1:
        return failure(400, "Unsupported value: 'temperature' does not support 0 with this model.")
    return completion([{"type": "text", "text": f"<think>BRANCH-00?</think>\n{learner(request)}"}])


@pytest.mark.parametrize(
    ("options", "sent"),
    [
        ((), {}),
        (("--max-tokens", 9, "--jobs", 3), {"max_completion_tokens": 9}),
        (("--max-tokens", 9, "--temperature", 1), {"max_completion_tokens": 9, "temperature": 1}),
    ],
)
def test_what_a_reasoning_model_was_sent_is_what_is_signed(run, key, tmp_path, options, sent):
    with scripted_endpoint(reasoning) as (url, requests):
        report = run(*asking(url, 2), *options)
        assert [sampling_of(request) for request in requests[-4:]] == [sent] * 4
        requests.clear()
        assert run(*asking(url, 2), *options) == report and not requests
    assert (report["uplift"]["wins"], report["failed_attempts"]) == (2, 0)
    proof = hearth("taskset", "verify", tmp_path / "run/proof.zip", "--public-key", key[1])
    assert proof["settings"]["sampling"] == sent


def test_a_temperature_that_was_asked_for_is_never_dropped(run):
    with scripted_endpoint(reasoning) as (url, requests):
        assert "leave out --temperature" in run(*asking(url, 2), "--temperature", 0.5, code=2)["error"]
        assert len(requests) == 1 and run(*asking(url, 2))["settings"]["sampling"] == {}


def test_sampling_never_changes_once_a_reply_has_come(run, tmp_path):
    with scripted_endpoint(lambda request: reasoning(request) if len(requests) > 1 else "a") as (url, requests):
        assert "name a new folder" in run(*asking(url, 2), code=2)["error"]
    assert [sampling_of(request) for request in requests] == [{"temperature": 0}] * 2
    assert len(rows_in(tmp_path / "run")) == 1


def test_a_cut_off_reply_is_an_error_that_raises_no_score(run, tmp_path):
    hard = PROMPTS[:3]

    def rambling(request):
        cut_off = request["messages"][-1]["content"] in hard
        return completion(learner(request), "length" if cut_off else "stop")

    with scripted_endpoint(rambling) as (url, requests):
        report = run(*asking(url, 4), code=1)
        assert (len(report["errors"]), len(report["results"]), len(requests)) == (6, 2, 8)
        assert (tmp_path / "run/episodes/baseline/000.unfinished.txt").read_text() == "a private guess"
        text = invoke("taskset", "report", tmp_path / "run", code=1).stdout
        assert "1 of 4 passed and 0 failed, so 25.0% to 100.0%; errors 3" in text
        hard.clear()
        assert run(*asking(url, 4))["failed_attempts"] == 6


def test_a_long_pause_ends_the_run_at_once(run):
    with scripted_endpoint(lambda _: failure(429, retry_after="3600")) as (url, requests):
        assert run(*asking(url, 3), code=1)["failed_attempts"] == len(requests) == 1


@pytest.mark.parametrize(
    ("change", "cause"),
    [
        ("score = lambda task, reply, confined: int(reply)", "the grader of sums raised ValueError (__init__.py, line"),
        ("score = lambda *_: open('/no/such/file')", "raised FileNotFoundError"),
        ("score = lambda *_: 1.0", "must give a Score"),
        ("score = lambda *_: Score(float('nan'), '')", "from 0 to 1"),
        ("score = lambda *_: Score(2, '')", "from 0 to 1"),
    ],
)
def test_a_grader_that_fails_is_an_error_and_the_reply_is_kept(run, sums, tmp_path, change, cause):
    name = sums(change)
    with scripted_endpoint(lambda _: "four") as (url, requests):
        for _ in range(2):
            assert cause in run(*asking(url, 1), name=name, code=2)["error"]
    assert len(requests) == 2 and not rows_in(tmp_path / "run")
    assert json.loads((tmp_path / "run/episodes/skill/000.json").read_text())["reply"] == "four"


def test_other_code_of_a_taskset_that_raises_is_named(run, sums):
    assert (
        "the setup of sums raised" in run("--template", "gold", name=sums("setup = lambda _: 1 / 0"), code=2)["error"]
    )
    name = sums("TEMPLATES = {'odd': lambda _: 1 / 0}")
    assert "the template odd raised" in run("--template", "odd", name=name, code=2)["error"]
    assert hearth("taskset", "validate", sums("score = lambda *_: 1 / 0"), code=1)["status"] == "error"
