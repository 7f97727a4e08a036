"""What a build on found land writes: the whole area, or the changes and their undo file."""

import hashlib
import json
import re

import numpy as np
import pytest
from cli_support import invoke

from hearth import Box, Scene
from hearth.blocks import UNKNOWN, BlockVolume, block, tables
from hearth.components import Terrain
from hearth.formats.nbt import read_nbt
from hearth.persistence import export_scene, load_terrain
from hearth.persistence.changes import changes
from hearth.persistence.files import read_schematic
from hearth.programs import countryside, settlement_scene


@pytest.fixture
def flat(tmp_path):
    """A schematic of level land, and a program that sets one block on it."""
    scene = Scene(0)
    scene.place("land", Terrain(12, 3))
    export_scene(scene, tmp_path / "land.schem")
    (tmp_path / "post.py").write_text(
        "from hearth import Scene\nfrom hearth.components import LampPost\n"
        "def build(seed, terrain):\n    scene = Scene(seed)\n    scene.place('land', terrain)\n"
        "    scene.place('post', LampPost(), (3 + seed, terrain.volume.box.y1 + 1, 3))\n    return scene\n"
    )
    return tmp_path / "post.py", "--terrain", tmp_path / "land.schem"


def test_the_land_is_never_overwritten(flat):
    assert "is the source itself" in invoke("build", *flat, "-o", flat[2], code=2).stderr


def test_changes_above_a_schematic_leave_its_sky_alone(flat, tmp_path):
    invoke("build", *flat, "--changes-only", "-o", output := tmp_path / "v.litematic")
    states = read_schematic(output).volume.states
    assert not (states == 0).any() and 2 < np.count_nonzero(states != block("structure_void").id) < 9
    assert json.loads(invoke("check", output, "--json").stdout)["ok"]


def test_a_second_run_keeps_the_first_undo_file_and_drops_a_stale_companion(flat, tmp_path):
    output = tmp_path / "v.litematic"
    invoke("build", *flat, "-o", output)
    for _ in range(2):
        invoke("build", *flat, "--changes-only", "-o", output)
    first = (tmp_path / "v.undo.litematic").read_bytes()
    said = invoke("build", *flat, "--seed", 1, "--changes-only", "-o", output).stdout
    assert sorted(file.name for file in tmp_path.glob("v.*")) == [
        "v.litematic",
        "v.undo-1.litematic",
        "v.undo.litematic",
    ]
    assert "v.undo-1" in said and (tmp_path / "v.undo-1.litematic").read_bytes() == first


def test_the_functions_of_a_pack_and_its_undo_differ_in_any_alphabet(flat, tmp_path):
    said = [invoke("build", *flat, "--changes-only", "-o", tmp_path / name).stdout for name in ("Мир.zip", "Дом.zip")]
    assert len(set(re.findall(r"function (\S+)", "".join(said)))) == 4


@pytest.mark.thorough
def test_a_batch_takes_land_from_a_file(flat, tmp_path):
    invoke("batch", *flat, "--area=0,0,9,9", "--seeds", "0-1", "-o", tmp_path / "run")
    invoke("batch", "--replay", tmp_path / "run")


def test_build_and_convert_write_models_and_the_older_sponge_version(flat, tmp_path):
    invoke("build", *flat, "-o", tmp_path / "v.schem", "--schem-version", 2)
    assert read_nbt((tmp_path / "v.schem").read_bytes())["Version"] == 2
    invoke("build", *flat, "-o", tmp_path / "a.GLB")
    invoke("convert", tmp_path / "v.schem", tmp_path / "b.glb")
    assert (model := (tmp_path / "a.GLB").read_bytes())[:4] == b"glTF" and model == (tmp_path / "b.glb").read_bytes()


def test_only_cells_that_differ_are_changes():
    def column(*names):
        states = np.array([UNKNOWN if name == "?" else block(name).id for name in names], np.uint16)
        return BlockVolume(Box(0, 0, 0, 0, len(names) - 1, 0), states.reshape(1, -1, 1))

    void = "structure_void"
    made, undo = changes(
        column("dirt", "dirt", "cave_air", "?", "?"), column("dirt", "air", "air", void, "cobblestone")
    )
    assert made.digest() == column(void, "air", void, void, "cobblestone").digest()
    assert undo.digest() == column(void, "dirt", void, void, "air").digest()


@pytest.mark.thorough
def test_pasting_the_changes_gives_the_village_and_the_undo_file_the_land(samples, tmp_path):
    world, void = samples / "worlds" / "savanna-coast", block("structure_void").id
    invoke(
        "build", "settlement", "--terrain", world, "--area=32,96,159,191", "--changes-only", "-o", tmp_path / "v.schem"
    )
    land = load_terrain(world, (32, 96, 159, 191))
    scene = settlement_scene(0, terrain=land)
    made, undo = (read_schematic(tmp_path / name).volume.states for name in ("v.schem", "v.undo.schem"))
    before = land.volume.dense(scene.bounds)
    pasted = np.where(made == void, before, made)
    assert (made == void).mean() > 0.9
    assert (np.where(tables.air()[pasted], 0, pasted) == scene.volume().states).all()
    assert (np.where(undo == void, pasted, undo) == before).all()


def test_a_data_pack_is_announced_by_its_function_and_has_no_companion(tmp_path):
    said = invoke("build", "dwelling", "-o", tmp_path / "My home.zip").stdout
    assert "/function hearth:my_home" in said
    assert ".hearth" not in said


@pytest.mark.thorough
def test_a_schematic_is_land_too(tmp_path):
    bare = Scene(3)
    bare.place("land", countryside(3))
    export_scene(bare, land := tmp_path / "Land.SCHEM")
    built = invoke("build", "settlement", "--terrain", land, "--count", 3, "-o", tmp_path / "v.litematic", "--json")
    assert json.loads(built.stdout)["buildings"] == 3
    part = Box(10, 0, 20, 30, bare.bounds.size[1] - 1, 25)
    cut_out = load_terrain(land, (30, 20, 10, 25)).volume
    assert np.array_equal(cut_out.states, read_schematic(land).volume.dense(part))
    assert "misses" in invoke("build", "settlement", "--terrain", land, "--area=-9,-9,-1,-1", code=2).stderr


@pytest.mark.thorough
def test_the_command_builds_on_a_world_and_only_reads_it(samples, tmp_path):
    world, output = samples / "worlds" / "forest-1.19.4", tmp_path / "village.litematic"

    def contents():
        return {file: hashlib.sha256(file.read_bytes()).digest() for file in world.rglob("*") if file.is_file()}

    before = contents()
    built = invoke("build", "settlement", "--terrain", world, "--area", "151, 56, 56, 151", "-o", output, "--json")
    assert json.loads(built.stdout)["paste_at"][::2] == [56, 56]
    checked = json.loads(invoke("check", output, "--json").stdout)
    assert checked["ok"]
    assert len(checked["inherited"]) == sum(json.loads(built.stdout)["inherited"].values()) > 0
    assert contents() == before
    found = json.loads(invoke("inspect", output, 60, 50, 70, "--world", "--json").stdout)
    assert (found["at"][::2], found["world"], found["instance"]) == ([4, 14], [60, 50, 70], "land/ground")
