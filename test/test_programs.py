"""The scripts and programs, run as users run them."""

import os
import re
import subprocess
import sys
from pathlib import Path

import pytest
from sampling import sampled

from hearth import Scene, repeat
from hearth.components import Plot, Settlement, Terrain
from hearth.persistence import check_file, semantic_digest
from hearth.programs import dwelling, settlement_scene

ROOT = Path(__file__).parent.parent


def run(script, *arguments, folder, **environment):
    environment = {**os.environ, "PYTHONPATH": str(ROOT), **environment}
    done = subprocess.run(
        [sys.executable, script, *arguments], cwd=folder, env=environment, capture_output=True, text=True
    )
    assert done.returncode == 0, done.stderr
    return done.stdout


def layout(scene):
    return [node.frame for node in scene.nodes.values() if node.kind == "building"]


def test_generate_repeats_its_blocks_under_any_hash_seed(village, tmp_path):
    # This process, which built `village`, has a random one.
    assert semantic_digest(village) in run(ROOT / "generate.py", folder=tmp_path, PYTHONHASHSEED="31337")
    assert check_file(tmp_path / "output.litematic").ok


@pytest.mark.thorough
def test_generate_takes_a_seed_and_an_output(village, tmp_path):
    said = run(ROOT / "generate.py", "--seed", "1", "--output", "one.litematic", folder=tmp_path)
    other = settlement_scene(1)
    assert semantic_digest(other) in said and layout(other) != layout(village)
    assert 3 <= len(layout(other)) <= 6
    assert sorted(path.name for path in tmp_path.iterdir()) == ["one.hearth", "one.litematic"]


@pytest.mark.parametrize(("seed", "count"), sampled([(5, 3), (6, 6)], 2))
def test_a_settlement_is_valid_on_uneven_ground(seed, count):
    scene = settlement_scene(seed, count)
    land = scene.nodes["land"].contract.facts
    assert scene.validate().ok and land["highest"] - land["lowest"] >= 4
    assert len(layout(scene)) == count


@pytest.mark.thorough
def test_the_inspection_example_gets_the_same_answer_after_reload(tmp_path):
    said = run(ROOT / "examples/inspect_block.py", folder=tmp_path)
    assert re.search(r"window\.\S+ \S+ -> wall\..* -> building\.rooms", said) and "The answers are the same." in said


@pytest.mark.thorough
def test_the_specifications_client_counts_the_buildings(village, tmp_path):
    client = ROOT.parent / "shared/spec/generator-client.py"
    if not client.is_file():
        pytest.skip("../shared/spec/generator-client.py is absent")
    said = run(client, folder=tmp_path)
    assert f"Validated {len(layout(village))} buildings, {len(village.blocks)} blocks" in said


def test_a_settlement_stands_at_any_height_and_its_houses_can_be_replaced_or_removed():
    scene = Scene(1)
    scene.place("land", Terrain(size=96, height=200))
    scene.place("village", Settlement(home=repeat(dwelling, 3)))
    scene.replace("village/home_1", Plot(dwelling))
    scene.remove("village/home_2")
    assert scene.validate().ok and len(layout(scene)) == 2
