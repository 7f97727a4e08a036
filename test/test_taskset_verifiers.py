"""Both tasksets in Verifiers itself, through its own commands."""

import json
import os
import subprocess
import sys
from importlib.util import find_spec

import pytest
from evidence_support import ROOT, scripted_endpoint

from hearth.evidence.tasksets.digests import task_hashes
from hearth.evidence.tasksets.loading import load, read_skill

pytestmark = pytest.mark.thorough

#: Runs one of its commands, and ends it before it could reach another host.
ON_LOOPBACK = """
import os, pkgutil, sys

def guard(event, arguments):
    if event == "socket.getaddrinfo" or event == "socket.connect" and isinstance(arguments[1], tuple):
        host = arguments[0] if event == "socket.getaddrinfo" else arguments[1][0]
        if host not in ("127.0.0.1", b"127.0.0.1"):
            print("it tried to reach", host, file=sys.stderr, flush=True)
            os._exit(9)

sys.addaudithook(guard)
pkgutil.resolve_name(sys.argv.pop(1))()
"""


@pytest.fixture
def verifiers(require, tmp_path):
    require(find_spec("verifiers"), "the extra `verifiers` is not installed")

    def command(entry, name, tasks, *options):
        arguments = [f"verifiers.v1.cli.{entry}:main", f"hearth-{name}", "-n", str(tasks), *options]
        environment = {"PATH": os.environ["PATH"], "HOME": str(tmp_path), "PYTHONPATH": str(ROOT)}
        output = ("--no-rich", "-o", str(tmp_path), "--run.name", "run")
        done = subprocess.run(
            [sys.executable, "-c", ON_LOOPBACK, *arguments, *output], env=environment, capture_output=True, text=True
        )
        assert done.returncode == 0, done.stderr
        file = tmp_path / "run" / ("results.jsonl" if entry == "validate" else "traces.jsonl")
        return [json.loads(line) for line in file.read_text("utf-8").splitlines()]

    return command


@pytest.mark.parametrize(("name", "count"), [("branchcode", 36), ("briefs", 1)])
def test_its_validate_passes_with_our_hashes(verifiers, sandbox, name, count):
    rows = verifiers("validate", name, count, "--runtime.type", "subprocess")
    assert [row["reason"] for row in rows] == ["valid"] * count, rows
    hashes = [f"sha256:{row['task_key']}" for row in sorted(rows, key=lambda row: row["task_position"])]
    assert hashes == task_hashes(load(name).tasks())[:count]


@pytest.mark.parametrize(("name", "count", "taught"), [("branchcode", 36, True), ("briefs", 2, False)])
def test_its_eval_seats_a_subject_and_grades_as_we_do(verifiers, sandbox, name, count, taught):
    tasks = load(name).tasks()[:count]
    replies = {task.prompt: task.near_miss if at % 2 else task.answer for at, task in enumerate(tasks)}
    with scripted_endpoint(lambda request: replies[request["messages"][-1]["content"]]) as (url, requests):
        local = ("--no-push", "--no-serve", "--client.base-url", url, "--client.api-key-var", "OPENAI_API_KEY")
        skill = ("--env.subject.harness.skill", name) * taught
        episodes = verifiers("eval.main", name, count, *local, "-m", "scripted", "-c", "4", *skill)
    traces = sorted((trace for each in episodes for trace in each["traces"]), key=lambda t: t["task"]["data"]["idx"])
    # It exits with 0 even when every call has failed.
    assert [(trace["ok"], trace["agent"]["name"]) for trace in traces] == [(True, "subject")] * count, traces
    assert [f"sha256:{trace['task']['hash']}" for trace in traces] == task_hashes(tasks)
    assert [trace["rewards"]["passes"]["score"] for trace in traces] == [1, 0] * (count // 2)
    system = [{"role": "system", "content": read_skill(load(name).package / "skill.md")}] * taught
    assert [request["messages"][:-1] for request in requests] == [system] * count
