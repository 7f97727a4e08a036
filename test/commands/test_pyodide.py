"""The same seed gives the same blocks in WebAssembly."""

import json
import shutil
import subprocess
from pathlib import Path

import pytest
from legacy_support import mcedit, read

from hearth.formats import Schematic
from hearth.persistence import semantic_digest
from hearth.playground.runtime import runtime_folder
from hearth.programs import settlement_scene

ROOT = Path(__file__).parents[2]
RUNTIME = runtime_folder()

PROGRAM = """
import json, sys
from hearth.persistence import export_scene, load_scene, semantic_digest
from hearth.programs import settlement_scene

scene = settlement_scene(0)
export_scene(scene, "/tmp/village.litematic")
digests = [semantic_digest(load_scene("/tmp/village.litematic"))]
scene.reseed("village/inn", 2**64 - 1)
json.dumps([sys.platform, list(scene.nodes), *digests, semantic_digest(scene)])
"""


@pytest.mark.thorough
def test_seed_zero_gives_the_same_blocks_under_pyodide(village, require):
    require(shutil.which("node") and RUNTIME.is_dir(), "needs Node.js and one run of `hearth play`")
    command = ["node", ROOT / "test/support/run_pyodide.cjs", RUNTIME, ROOT / "hearth"]
    done = subprocess.run(command, input=PROGRAM, capture_output=True, text=True, timeout=600)
    assert done.returncode == 0, done.stderr
    edited = settlement_scene(0)
    edited.reseed("village/inn", 2**64 - 1)
    expected = ["emscripten", list(edited.nodes), semantic_digest(village), semantic_digest(edited)]
    assert json.loads(done.stdout.splitlines()[-1]) == expected


@pytest.mark.thorough
def test_an_mcedit_file_is_read_alike_under_pyodide(require):
    require(shutil.which("node") and RUNTIME.is_dir(), "needs Node.js and one run of `hearth play`")
    blocks = {(x % 16, x // 16 % 2, x // 32): (x, 2) for x in range(256)}
    data = mcedit(blocks, {(6, 1, 1): '{id: "Chest", Items: [{id: 35s, Damage: 14s, Count: 1b, Slot: 0b}]}'})
    program = f"""
from pathlib import PurePath
from hearth.formats import Schematic, decode

Schematic.of(decode({data!r}, PurePath("a.schematic"))).volume.digest()
"""
    command = ["node", ROOT / "test/support/run_pyodide.cjs", RUNTIME, ROOT / "hearth"]
    done = subprocess.run(command, input=program, capture_output=True, text=True, timeout=600)
    assert done.returncode == 0, done.stderr
    assert done.stdout.splitlines()[-1] == Schematic.of(read(data)).volume.digest()
