import hashlib
import json
import pickle
import sys
from pathlib import Path
from types import SimpleNamespace

import pytest
from cli_support import invoke

from hearth.corpus import Batch, Cores, Program, parse_seeds, run_batch
from hearth.corpus.case_runner import run_case
from hearth.corpus.records import Case
from hearth.persistence import load_scene, semantic_digest
from hearth.programs import PROGRAMS

HUT = """\
from hearth import Box, Scene, encapsulate

def build(seed, style="plain", size: int = 2):
    print("working")
    scene = Scene(seed)
    body = Box(0, 0, 0, size - 1, seed % 3, 0)
    scene.place("hut", encapsulate(f"building.kind{seed % 3}", lambda build: build.put(body, "stone")))
    return scene
"""

MIXED = """\
from hearth import Box, Exhausted, Fault, Scene, encapsulate

def stones(*cells):
    return encapsulate("toy.stones", lambda build: build.put(list(cells), "stone"))

def build(seed, style="plain"):
    scene = Scene(seed)
    scene.place("first", stones((0, 0, 0)))
    if seed == 1:
        scene.place("clouds", stones((0, 5, 0), (0, 9, 0)))
    if seed == 2:
        scene.place("second", stones((0, 0, 0)))
    if seed == 3:
        raise Exhausted([Fault("limits.spots", "first", None, "gave up")])
    if seed == 4:
        return {}["roof"]
    if seed == 5:
        raise SystemExit(0)
    return None if seed == 6 else scene
"""


@pytest.fixture(autouse=True)
def programs(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    monkeypatch.setattr(sys, "path", list(sys.path))
    Path("hut.py").write_text(HUT)
    Path("mixed.py").write_text(MIXED)
    Path("plain.py").write_text("def build(seed): pass")
    Path("broken.py").write_text("\n1 / 0")


def batch(line, code=0):
    result = invoke("batch", *line.split(), code=code)
    return json.loads(result.stdout) if "--json" in line else result.output


def results(folder="out"):
    return [json.loads(line) for line in Path(folder, "results.jsonl").read_text().splitlines()]


def document(name):
    return json.loads(Path("out", f"{name}.json").read_text())


def share(count, of):
    return {"count": count, "of": of}


def test_seeds_keep_their_order_up_to_the_largest():
    assert parse_seeds(f"9, 0-2,{2**64 - 2}-{2**64 - 1}") == [9, 0, 1, 2, 2**64 - 2, 2**64 - 1]


def test_a_batch_records_each_case_and_sums_them_up():
    summary = batch(f"hut.py --seeds 0-3,{2**64 - 1} --styles a,b --size 4 --output out --json")
    lines, manifest = results(), document("manifest")
    seeds = ["0", "1", "2", "3", str(2**64 - 1)]
    assert [(line["seed"], line["style"]) for line in lines] == list(zip(seeds, "ababa", strict=True))
    assert lines[1]["counts"] == {"blocks": 8, "components": 1, "buildings": 1, "rooms": 0, "omissions": 0}
    assert lines[1]["options"] == manifest["options"] == {"size": 4}
    assert set(lines[1]["cpu_seconds"]) == {"generate", "validate"}
    assert summary == {**document("summary"), "output": "out"}
    assert summary["signatures"] == {"distinct": share(3, 5), "commonest": share(3, 5)}
    assert summary["by_style"]["b"]["outcomes"]["valid"] == share(2, 2)
    assert manifest["program"] == {
        "path": "../hut.py",
        "sha256": hashlib.sha256(Path("hut.py").read_bytes()).hexdigest(),
    }
    assert [case["digest"] for case in manifest["cases"]] == [line["digest"] for line in lines]
    assert sorted(path.name for path in Path("out").glob("[!.]*")) == ["manifest.json", "results.jsonl", "summary.json"]


def test_every_failure_is_kept_and_counted():
    summary = batch("mixed.py --seeds 0-6 --output out --keep-files --json", code=1)
    lines = results()
    assert [line["outcome"] for line in lines] == ["valid", "invalid", "incompatible", "exhausted", *["error"] * 3]
    assert lines[4]["error"] == "mixed.py, line 16: KeyError: 'roof'\n  return {}[\"roof\"]"
    assert "must return the Scene" in lines[6]["error"]
    assert len(lines[1]["faults"]) == 2 and lines[1]["digest"]
    assert summary["failures_by_rule"] == dict.fromkeys(
        ("blocks.floating", "authority.replace", "limits.spots"), share(1, 7)
    )
    assert (summary["outcomes"]["error"], summary["signatures"]["distinct"]) == (share(3, 7), share(1, 1))
    assert [summary["cpu_seconds"][stage]["of"] for stage in ("generate", "validate")] == [7, 2]
    assert sorted(path.name for path in Path("out").glob("seed*")) == ["seed-0.hearth", "seed-0.litematic"]
    assert batch("--replay out/manifest.json --json")["matching"] == share(7, 7)


def test_every_style_of_all(monkeypatch):
    monkeypatch.setitem(sys.modules, "hearth.styles", SimpleNamespace(STYLES={"x": None, "y": None}))
    said = batch("hut.py --seeds 4,2 --styles all --every-style --output out")
    assert [line["seed"] + line["style"] for line in results()] == ["4x", "4y", "2x", "2y"]
    assert "/4] seed 2, y: valid" in said and "Style y: 2 of 2 valid" in said


def test_a_style_reaches_a_program_that_requires_it_as_text():
    Path("echo.py").write_text("def build(seed, *, style): raise ValueError(repr(style))")
    for folder, option in (("one", "--styles 007"), ("two", "--style lodge")):
        batch(f"echo.py --seeds 0 {option} --output {folder}", code=1)
        (line,) = results(folder)
        assert line["style"] == option.split()[1] and f"ValueError: {line['style']!r}" in line["error"]


def test_kept_files_hold_the_recorded_blocks_whatever_the_style_is_called():
    batch("hut.py --seeds 0-1 --styles ../a.b,é --output out --keep-files")
    for line in results():
        assert "/" not in line["file"] and semantic_digest(load_scene(Path("out", line["file"]))) == line["digest"]


def test_another_batchs_folder_is_left_alone():
    batch("hut.py --seeds 0 --output out")
    before = {path: path.read_bytes() for path in Path("out").iterdir()}
    assert "not empty" in batch("hut.py --seeds 1 --output out", code=2)
    assert before == {path: path.read_bytes() for path in Path("out").iterdir()}


@pytest.mark.thorough
def test_an_interrupted_batch_keeps_what_it_finished():
    def progress(record, done, total):
        if done == 2:
            raise KeyboardInterrupt

    with pytest.raises(KeyboardInterrupt):
        run_batch(Batch(Program.named("mixed.py"), [0, 8, 7, 9]), "out", progress=progress, executor=Cores(1))
    assert [line["seed"] for line in results()] == ["0", "8"]
    assert (document("summary")["ok"], document("summary")["finished"]) == (False, share(2, 4))
    assert batch("--replay out --json")["unfinished"] == share(2, 4)


def test_lines_are_on_disk_at_once_and_an_edit_meanwhile_changes_nothing():
    def progress(record, done, total):
        assert len(results()) == done
        Path("hut.py").write_text("1 / 0")

    records = run_batch(Batch(Program.named("hut.py"), range(3)), "out", progress=progress)
    assert [record.outcome for record in records] == ["valid"] * 3


def test_a_case_can_be_pickled_and_leaves_nothing_for_the_next():
    Path("leaky.py").write_text(
        "calls = []\ndef build(seed, rooms):\n    calls.append(1), rooms.append(1)\n    raise ValueError(calls + rooms)"
    )
    for case in (Case(Program.named("leaky.py"), 0, options={"rooms": []}), Case(Program.named("hut.py"), 5, "a")):
        record = run_case(case)
        function, copy = pickle.loads(pickle.dumps((run_case, case)))
        assert pickle.loads(pickle.dumps(record)) == function(copy) == run_case(case)


@pytest.mark.thorough
def test_a_replay_names_what_differs_and_what_has_changed(monkeypatch):
    batch("hut.py --seeds 0-2 --size 3 --output out")
    monkeypatch.chdir("out")
    assert batch("--replay manifest.json --json")["changes"] == []
    Path("../hut.py").write_text(HUT.replace('"stone"', '["stone", "dirt"][seed]'))
    monkeypatch.setattr("hearth.corpus.manifest.VERSION", "99")
    report = batch("--replay manifest.json --json", code=1)
    assert [(each["seed"], each["now"]["outcome"]) for each in report["differences"]] == [
        ("1", "valid"),
        ("2", "error"),
    ]
    said = batch("--replay manifest.json", code=1)
    assert all(each in said for each in ("1 of 3 cases match", "is now 99", "hut.py has changed"))
    Path("moved.py").write_text(HUT)
    assert "3 of 3 cases match" in batch("moved.py --replay manifest.json")


def test_a_bundled_program_is_recorded_by_name():
    batch("inn --seeds 0 --output out")
    manifest, digest = document("manifest"), semantic_digest(PROGRAMS["inn"].build(0))
    assert (manifest["program"]["name"], manifest["cases"][0]["digest"]) == ("inn", digest)


@pytest.mark.parametrize(
    ("line", "cause"),
    [
        ("hut.py", "--seeds"),
        ("setlement --seeds 0", "did you mean"),
        ("gone.py --seeds 0", "no such file"),
        ("broken.py --seeds 0", "broken.py, line 2"),
        ("hut.py --seeds 1,,2", "not a seed"),
        ("hut.py --seeds -1", "not a seed"),
        (f"hut.py --seeds {2**64}", "not a seed"),
        (f"hut.py --seeds 0-{2**64 - 1}", "at most"),
        ("hut.py --seeds 5-2", "backwards"),
        ("hut.py --seeds 0-3,2", "twice"),
        ("hut.py --seeds 0 --styles a,a", "twice"),
        ("hut.py --seeds 0 --styles a,", "--styles takes"),
        ("hut.py --seeds 0 --styles a --style b", "not both"),
        ("hut.py --seeds 0 --every-style", "needs --styles"),
        ("plain.py --seeds 0 --styles a", "no parameter `style`"),
        ("hut.py --seeds 0 --colour red", "unknown option"),
        ("hut.py --seeds 0 --jobs 2 --scheduler tcp://127.0.0.1:1", "not both"),
        ("--replay manifest.json", "writes nothing"),
    ],
)
def test_bad_input_is_named_before_anything_is_written(line, cause):
    assert cause in batch(f"{line} --output out", code=2) and not Path("out").exists()


@pytest.mark.parametrize(
    ("change", "cause"),
    [
        ({"format": "other"}, "not the manifest"),
        ({"version": 2}, "format version 2"),
        ({"cases": [{"seed": 1.5, "style": None, "outcome": "valid", "digest": None}]}, "not the manifest"),
        ({"cases": []}, "no finished case"),
        ({"program": {"path": "gone.py", "sha256": ""}}, "no such file"),
    ],
)
def test_a_bad_manifest_is_bad_input(change, cause):
    batch("hut.py --seeds 0 --output out")
    Path("out/manifest.json").write_text(json.dumps(document("manifest") | change))
    assert cause in batch("--replay out", code=2)
