"""Both tasksets in Verifiers itself, through its own commands."""

import json
import os
import subprocess
import sys
from importlib.util import find_spec

import pytest
from evidence_support import ROOT, completion, scripted_endpoint

from hearth.evidence.tasksets.digests import task_hashes
from hearth.evidence.tasksets.loading import load, read_skill

pytestmark = pytest.mark.thorough

#: Its two commands, in one process because it is slow to import. That ends before it could reach another host.
ON_LOOPBACK = """
import json, os, sys

def guard(event, arguments):
    if event == "socket.getaddrinfo" or event == "socket.connect" and isinstance(arguments[1], tuple):
        host = arguments[0] if event == "socket.getaddrinfo" else arguments[1][0]
        if host not in ("127.0.0.1", b"127.0.0.1"):
            print("it tried to reach", host, file=sys.stderr, flush=True)
            os._exit(9)

sys.addaudithook(guard)
from verifiers.v1.cli import validate
from verifiers.v1.cli.eval import main

validating, evaluating = json.loads(sys.argv[1])
validate.main(validating)
main.main(evaluating)
"""


def validated_and_evaluated(folder, name, validated, url, *options, evaluated=2):
    shared = [f"hearth-{name}", "-c", "4", "--no-rich", "-o", str(folder), "--run.name"]
    local = ["--no-push", "--no-serve", "--client.base-url", url, "--client.api-key-var", "OPENAI_API_KEY"]
    validating = [*shared, "validate", "-n", str(validated), "--runtime.type", "subprocess"]
    commands = [validating, [*shared, "eval", "-n", str(evaluated), *local, *options]]
    environment = {"PATH": os.environ["PATH"], "HOME": str(folder), "PYTHONPATH": str(ROOT)}
    done = subprocess.run(
        [sys.executable, "-c", ON_LOOPBACK, json.dumps(commands)], env=environment, capture_output=True, text=True
    )
    assert done.returncode == 0, done.stderr
    rows, episodes = (
        map(json.loads, (folder / file).read_bytes().splitlines())
        for file in ("validate/results.jsonl", "eval/traces.jsonl")
    )
    traces = [trace for episode in episodes for trace in episode["traces"]]
    return sorted(rows, key=lambda row: row["index"]), sorted(traces, key=lambda trace: trace["task"]["data"]["idx"])


@pytest.mark.parametrize(("name", "count", "taught"), [("branchcode", 36, True), ("briefs", 1, False)])
def test_its_validate_and_eval_pass_with_our_hashes_and_our_grades(require, sandbox, tmp_path, name, count, taught):
    require(find_spec("verifiers"), "the extra `verifiers` is not installed")
    tasks = load(name).tasks()
    replies = {tasks[0].prompt: tasks[0].answer, tasks[1].prompt: tasks[1].near_miss}
    skill = ("--env.subject.harness.id", f"hearth-{name}", "--env.subject.harness.skill", name) * taught
    with scripted_endpoint(lambda request: replies[request["messages"][-1]["content"]]) as (url, requests):
        rows, traces = validated_and_evaluated(tmp_path, name, count, url, "-m", "scripted", *skill)
    assert [row["reason"] for row in rows] == ["valid"] * count, rows
    assert [f"sha256:{row['task_key']}" for row in rows] == task_hashes(tasks[:count])
    # Its eval exits with 0 even when every call has failed.
    assert [(trace["ok"], trace["agent"]["name"]) for trace in traces] == [(True, "subject")] * 2, traces
    assert [f"sha256:{trace['task']['hash']}" for trace in traces] == task_hashes(tasks[:2])
    assert [trace["rewards"]["passes"]["score"] for trace in traces] == [1, 0]
    system = [{"role": "system", "content": read_skill(load(name).package / "skill.md")}] * taught
    assert [request["messages"][:-1] for request in requests] == [system] * 2


def test_a_reply_that_is_no_answer_gets_no_reward(require, tmp_path):
    require(find_spec("verifiers"), "the extra `verifiers` is not installed")
    tasks = load("branchcode").tasks()
    replies = [
        completion(f"<think>BRANCH-00?</think>\n{tasks[0].answer}"),
        completion([{"type": "text", "text": tasks[1].answer}]),  # Verifiers itself refuses content in parts
        completion("BRANCH-", "length"),
        completion("BRANCH-", "error"),
        completion("BRANCH-", "content_filter"),
        completion("<think>BRANCH-"),
        completion(None, refusal="No."),
    ]
    by_prompt = {task.prompt: reply for task, reply in zip(tasks, replies, strict=False)}
    with scripted_endpoint(lambda request: by_prompt[request["messages"][-1]["content"]]) as (url, _):
        _, traces = validated_and_evaluated(tmp_path, "branchcode", 1, url, "-m", "scripted", evaluated=len(replies))
    scores = [trace["rewards"]["passes"]["score"] if trace["ok"] else None for trace in traces]
    assert scores == [1, None, None, None, None, None, None], [trace["errors"] for trace in traces]
