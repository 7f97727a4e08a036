"""Printing under encodings that lack most characters."""

import json
import os
import subprocess
import sys
from pathlib import Path

import pytest

ROOT = Path(__file__).parents[2]
NAME = "村-дом-🏠"
ESCAPED = NAME.encode("ascii", "backslashreplace").decode()
PROGRAM = f"""
from hearth import Scene
from hearth.components import Signpost, Terrain

def build(seed, fail=False):
    print("{NAME}")
    if fail:
        raise ValueError("{NAME}")
    scene = Scene(seed)
    scene.place("{NAME}", Terrain(size=8))
    scene.place("sign", Signpost("{NAME}"), (4, 1, 4))
    return scene
"""


def run(folder, encoding, *arguments, code=0):
    settings = os.environ | {"PYTHONIOENCODING": encoding, "PYTHONPATH": str(ROOT)}
    done = subprocess.run([sys.executable, *arguments], cwd=folder, env=settings, capture_output=True)
    assert done.returncode == code and b"Traceback" not in done.stderr, done.stderr
    return (done.stderr if code else done.stdout).decode(encoding)


@pytest.fixture
def folder(tmp_path):
    (tmp_path / "program.py").write_text(PROGRAM, "utf-8")
    return tmp_path


def test_names_that_a_code_page_lacks_are_escaped(folder):
    assert ESCAPED in run(folder, "cp1252", "-m", "hearth", "build", "program.py", "-o", f"{NAME}.litematic")
    inspect = ("-m", "hearth", "inspect", f"{NAME}.litematic", "0", "0", "0")
    assert ESCAPED in run(folder, "cp437", *inspect)
    assert NAME in run(folder, "utf-8", *inspect)
    assert NAME in str(json.loads(run(folder, "ascii", *inspect, "--json")))


def test_an_error_is_escaped_too(folder):
    assert ESCAPED in run(folder, "cp1252", "-m", "hearth", "build", "program.py", "--fail", code=2)


@pytest.mark.thorough
@pytest.mark.parametrize("script", ["generate.py", "examples/inspect_block.py"])
def test_scripts_print_any_file_name(folder, script):
    assert ESCAPED in run(folder, "cp1252", ROOT / script, "--output", f"{NAME}.litematic")
