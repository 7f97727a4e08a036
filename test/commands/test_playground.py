"""The playground's Python side, and its command, without a browser."""

import ast
import json
import re
import threading
import zipfile
from importlib import import_module
from importlib.resources import files
from urllib.request import urlopen

import pytest
from cli_support import invoke
from playground_support import EXAMPLES, natively

from hearth.corpus import BadInput
from hearth.persistence import semantic_digest
from hearth.playground.catalog import parameters_of
from hearth.playground.runtime import runtime_folder
from hearth.playground.server import server_for
from hearth.playground.wheel import write_wheel
from hearth.playground.workbench import Workbench
from hearth.programs import PROGRAMS


def play(*arguments, code):
    return invoke("play", *arguments, code=code).output


@pytest.mark.parametrize("name", [name for name, program in PROGRAMS.items() if program.kind == "building"])
def test_an_example_builds_what_its_bundled_program_does(name):
    assert semantic_digest(natively(EXAMPLES[name]["source"], 4)) == semantic_digest(PROGRAMS[name].build(4))


def test_the_examples_import_only_from_public_modules():
    trees = (ast.parse(example["source"]) for example in EXAMPLES.values())
    imports = [node for tree in trees for node in tree.body if isinstance(node, ast.ImportFrom)]
    assert len(imports) > 20
    for node in (node for node in imports if node.module.startswith("hearth")):
        assert {name.name for name in node.names} <= set(import_module(node.module).__all__)


def test_parameters_are_read_without_running_anything():
    source = (
        "raise SystemExit\ndef build(seed, n=2, *, style: str | None = None, wall: bool = True, land: Land = f()): ..."
    )
    found = parameters_of(source)
    assert [(each["name"], each["kind"], each["default"]) for each in found] == [
        ("n", "integer", 2),
        ("style", "text", None),
        ("wall", "flag", True),
    ]
    assert "nordic" in found[1]["choices"] and parameters_of("def build(") is None


def test_a_reroll_changes_only_its_component_and_a_run_repeats_it():
    workbench, source = Workbench(), EXAMPLES["shore"]["source"]
    first = workbench.run(source, "1", {})
    lane = workbench.component("lane")["cells"]
    rerolled = workbench.reroll("house", "5")
    assert rerolled["digest"] != first["digest"] and (workbench.component("lane")["cells"] == lane).all()
    assert workbench.run(source, "1", {}, [["house", "5"]])["digest"] == rerolled["digest"]


@pytest.mark.parametrize(
    ("source", "cause", "line"),
    [
        ("x = (", "SyntaxError", 1),
        ("x = 1", "defines no function build", None),
        ("def build(seed): pass", "must return", None),
    ],
)
def test_a_program_that_gives_no_scene_is_an_error(source, cause, line):
    answer = Workbench().run(source, "0", {})
    assert cause in answer["error"] and answer["line"] == line


def test_what_a_refused_program_left_cannot_be_edited_or_exported():
    workbench = Workbench()
    assert workbench.run(EXAMPLES["shore"]["source"], "0", {"tide": 6})["outcome"] == "incompatible"
    for request in (lambda: workbench.reroll("lane", "1"), lambda: workbench.export("a.schem")):
        with pytest.raises(BadInput, match="refused"):
            request()


def test_the_wheel_has_the_library_and_its_data_and_no_page(tmp_path):
    names = zipfile.ZipFile(write_wheel(tmp_path)).namelist()
    assert "hearth/kernel/scene.py" in names and any(name.endswith(".json.gz") for name in names)
    assert not [name for name in names if name.endswith((".js", ".pyc"))]


def test_a_first_run_without_npm_says_so(tmp_path, monkeypatch):
    monkeypatch.setenv("HEARTH_CACHE", str(tmp_path / "cache"))
    monkeypatch.setenv("PATH", str(tmp_path))
    assert "needs npm" in play("--export", tmp_path / "site", code=2) and not any(tmp_path.iterdir())


def test_an_export_is_whole_and_spares_other_files(tmp_path, require):
    require(runtime_folder().is_dir(), "needs one run of `hearth play`")
    for _ in range(2):
        play("--export", site := tmp_path / "my site", code=0)
    assert all(
        (site / wheel).is_file() for wheel in json.loads((site / "hearth-playground.json").read_text())["wheels"]
    )
    assert "holds other files" in play("--export", tmp_path, code=2)


def test_the_server_is_on_loopback_and_confines_the_worker(tmp_path):
    (tmp_path / "worker.js").write_text("")
    with server_for(tmp_path, 0) as server:
        threading.Thread(target=server.serve_forever, daemon=True).start()
        with urlopen(f"http://127.0.0.1:{server.server_port}/worker.js") as answer:
            assert "default-src 'self'" in answer.headers["Content-Security-Policy"]
        assert "--port" in play("--port", server.server_port, "--no-browser", code=2)
        server.shutdown()
    assert server.server_address[0] == "127.0.0.1"


def test_the_worker_script_imports_a_class_that_exists():
    script = files("hearth.playground").joinpath("page/worker.js").read_text("utf-8")
    [(name, module)] = re.findall(r'\{ (\w+) \} = pyodide\.pyimport\("(.+)"\)', script)
    assert callable(getattr(import_module(module), name).call)
