"""The same seed gives the same blocks in WebAssembly."""

import json
import shutil
import subprocess
from pathlib import Path

import pytest

from hearth.persistence import semantic_digest
from hearth.playground.runtime import runtime_folder
from hearth.programs import settlement_scene

ROOT = Path(__file__).parent.parent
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
    command = ["node", ROOT / "test/run_pyodide.cjs", RUNTIME, ROOT / "hearth"]
    done = subprocess.run(command, input=PROGRAM, capture_output=True, text=True, timeout=600)
    assert done.returncode == 0, done.stderr
    edited = settlement_scene(0)
    edited.reseed("village/inn", 2**64 - 1)
    expected = ["emscripten", list(edited.nodes), semantic_digest(village), semantic_digest(edited)]
    assert json.loads(done.stdout.splitlines()[-1]) == expected
