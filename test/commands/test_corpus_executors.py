"""A batch gives the same records wherever it runs, and outlives its workers and its own process."""

import json
import os
import signal
import subprocess
import sys
import time
from collections import Counter
from pathlib import Path

import pytest

from hearth.corpus import BadInput, Batch, Cluster, Cores, Program, run_batch
from hearth.corpus.case_runner import run_case
from hearth.persistence import load_scene, semantic_digest

pytestmark = pytest.mark.thorough

ROOT = Path(__file__).parents[2]
PROGRAM = """\
import os, signal, time
from pathlib import Path
from hearth import Box, Scene, encapsulate

def build(seed):
    here = Path(__file__).parent
    with (here / "calls").open("a") as calls:
        calls.write(f"{seed} {os.getpid()}\\n")
    while seed == 3 and (here / "hold").exists():
        time.sleep(0.02)
    if seed == 10:
        os._exit(7)
    if seed == 11:
        os.kill(os.getpid(), signal.SIGKILL)
    scene = Scene(seed)
    scene.place("pile", encapsulate("toy.pile", lambda build: build.put(Box(0, seed == 2, 0, 1, seed, 0), "stone")))
    if seed == 1:
        scene.place("clash", encapsulate("toy.pile", lambda build: build.put((0, 0, 0), "dirt")))
    return scene
"""


@pytest.fixture
def program(tmp_path):
    (tmp_path / "piles.py").write_text(PROGRAM)
    return Program.named(str(tmp_path / "piles.py"))


def calls(folder):
    return [tuple(map(int, line.split())) for line in (folder / "calls").read_text().splitlines()]


def lines(folder):
    return [json.loads(line) for line in (folder / "results.jsonl").read_text().splitlines()]


def until(condition):
    deadline = time.monotonic() + 120
    while not condition():
        assert time.monotonic() < deadline
        time.sleep(0.02)


def started(*arguments):
    environment = {**os.environ, "PYTHONPATH": str(ROOT)}
    return subprocess.Popen(
        [sys.executable, "-m", *map(str, arguments)],
        env=environment,
        stdout=subprocess.PIPE,
        stderr=subprocess.DEVNULL,
        text=True,
    )


def held_at_the_fourth(program, folder):
    (folder / "hold").touch()
    process = started("hearth", "batch", program.name, "--seeds", "0-5", "--jobs", 1, "--output", folder / "out")
    until(lambda: (folder / "calls").exists() and len(calls(folder)) == 4)
    return process


def test_the_records_are_the_same_in_one_process_and_in_several(program, tmp_path):
    batch = Batch(program, range(6))
    records = run_batch(batch, tmp_path / "out", executor=Cores(2))
    assert len({pid for _, pid in calls(tmp_path)} - {os.getpid()}) == 2
    assert records == [run_case(case) for case in batch.cases()]
    assert [line["seed"] for line in lines(tmp_path / "out")] == list("012345")


def test_a_crashed_worker_is_one_counted_error(program, tmp_path):
    records = run_batch(Batch(program, [0, 10, 11, 4]), tmp_path / "out", executor=Cores(1))
    assert [record.outcome for record in records] == ["valid", "error", "error", "valid"]
    assert "exited with code 7" in records[1].error and "signal 9" in records[2].error
    assert json.loads((tmp_path / "out/summary.json").read_text())["outcomes"]["error"] == {"count": 2, "of": 4}


def test_a_killed_batch_goes_on_without_repeating_or_losing_a_result(program, tmp_path):
    batch, out = Batch(program, range(6)), tmp_path / "out"
    with held_at_the_fourth(program, tmp_path) as process:
        with pytest.raises(BadInput, match="is running"):
            run_batch(batch, out)
        process.kill()
    (tmp_path / "hold").unlink()
    earlier = lines(out)
    with (out / "results.jsonl").open("a") as results:
        results.write('{"seed": "3", "sty')
    records = run_batch(batch, out)
    assert Counter(seed for seed, _ in calls(tmp_path)) == {0: 1, 1: 1, 2: 1, 3: 2, 4: 1, 5: 1}
    assert lines(out)[:3] == earlier and records == [run_case(case) for case in batch.cases()]


def test_ctrl_c_stops_a_case_that_would_never_end_and_counts_no_error(program, tmp_path):
    with held_at_the_fourth(program, tmp_path) as process:
        process.send_signal(signal.SIGINT)
        assert "Interrupted after 3 of 6" in process.communicate(timeout=120)[0] and process.returncode == 1
    with pytest.raises(ProcessLookupError):
        os.kill(calls(tmp_path)[-1][1], 0)
    assert "error" not in {line["outcome"] for line in lines(tmp_path / "out")}


def test_a_batch_does_not_go_on_with_another_style_file(program, tmp_path):
    (style := tmp_path / "own.toml").write_text("one")
    run_batch(batch := Batch(program, [0], options={"style": str(style)}), tmp_path / "out")
    style.write_text("another")
    with pytest.raises(BadInput, match="differs in its style files"):
        run_batch(batch, tmp_path / "out")


def test_only_the_same_batch_goes_on(program, tmp_path):
    run_batch(Batch(program, [0]), out := tmp_path / "out")
    with pytest.raises(BadInput, match="differs in its keep files"):
        run_batch(Batch(program, [0]), out, keep_files=True)
    with pytest.raises(BadInput, match="differs in its program"):
        run_batch(Batch(Program(program.name, program.source + b"\n"), [0]), out)
    (out / "results.jsonl").write_text("spoilt\n")
    with pytest.raises(BadInput, match="line 1"):
        run_batch(Batch(program, [0]), out)


@pytest.fixture
def scheduler(tmp_path):
    distributed = pytest.importorskip("distributed")
    with distributed.LocalCluster(
        n_workers=2, threads_per_worker=1, host="127.0.0.1", dashboard_address=None, local_directory=str(tmp_path)
    ) as cluster:
        yield cluster.scheduler_address


def test_a_cluster_gives_the_same_records_and_sends_the_files_back(program, scheduler, tmp_path):
    batch = Batch(program, [*range(6), 10])
    there = run_batch(batch, tmp_path / "there", keep_files=True, executor=Cluster(scheduler))
    assert len({pid for _, pid in calls(tmp_path)}) >= 2
    assert there == run_batch(batch, tmp_path / "here", keep_files=True) and there[-1].outcome == "error"
    assert semantic_digest(load_scene(tmp_path / "there" / there[0].file)) == there[0].digest
    with started("hearth", "batch", "--replay", tmp_path / "here", "--scheduler", scheduler) as process:
        assert "7 of 7 cases match" in process.communicate()[0]
