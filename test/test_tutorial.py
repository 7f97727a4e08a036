"""The tutorial, followed from top to bottom in an empty folder."""

import os
import re
import shlex
import subprocess
import sys
import zipfile
from pathlib import Path

import pytest
from saves_support import chunk, ground, level, save, square

from hearth.persistence import load_scene

ROOT = Path(__file__).parent.parent
PROGRAMS = {"python": [sys.executable], "hearth": [sys.executable, "-m", "hearth"]}


def run(line, folder):
    program, *arguments = shlex.split(line)
    environment = os.environ | {"PYTHONPATH": str(ROOT)}
    return subprocess.run([*PROGRAMS[program], *arguments], cwd=folder, env=environment, capture_output=True, text=True)


def blocks_of(scene, component):
    return {cell: scene.blocks[cell] for cell in scene.cells(component, descendants=True)}


@pytest.mark.thorough
def test_every_step_does_what_the_page_says(tmp_path):
    level(tmp_path / "saves/New World")
    save(tmp_path / "saves/New World", square(10, chunk(ground(64))))
    printed = {}
    for language, text in re.findall(r"```(\w+)\n(.*?)```", (ROOT / "docs/tutorial.md").read_text("utf-8"), re.DOTALL):
        if language == "python":
            (tmp_path / text.splitlines()[0].removeprefix("# ")).write_text(text, "utf-8")
            continue
        for line in text.splitlines():
            result = run(line, tmp_path)
            if "--terrain" in line and "--area" not in line:
                assert result.returncode == 2 and "--area=" in result.stderr, result.stderr
            else:
                assert result.returncode == 0, result.stderr
            printed[line] = result.stdout

    for file in ("cottage.hearth", "cottage.png", "rooms.png", "runs/sheet-1.png", "village.png", "mine.png"):
        assert (tmp_path / file).is_file()
    assert printed["python change.py"] == "window wall building plot settlement\n"
    before, after = load_scene(tmp_path / "village.litematic"), load_scene(tmp_path / "changed.litematic")
    houses = ("village/home_1", "village/home_2", "village/home_3", "village/inn")
    assert [house for house in houses if blocks_of(before, house) != blocks_of(after, house)] == ["village/home_1"]
    assert printed["hearth convert mine.litematic mine.zip"].count("/function hearth:") == 2
    assert zipfile.is_zipfile(tmp_path / "mine.zip") and zipfile.is_zipfile(tmp_path / "mine.undo.zip")
