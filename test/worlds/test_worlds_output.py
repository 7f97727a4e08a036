"""What a build on saved land writes: its changes or the whole land, an undo file, and a companion with both."""

import gzip
import hashlib
import json
import runpy
import zipfile

import numpy as np
import pytest
from cli_support import invoke
from formats_support import hearth, outside
from output_support import CHEST, PROGRAM, small_world
from toys import toy

from hearth import Box, Contract, Region, Scene, rule
from hearth.components import Terrain
from hearth.formats import FormatError
from hearth.formats.encoding.nbt import read_nbt
from hearth.persistence import CompanionError, export_scene, load_scene, load_terrain, semantic_digest
from hearth.persistence.scene_loading import read_raw_schematic, read_schematic
from hearth.programs import countryside

FORMATS = ["litematic", "schem", "nbt", "zip"]


def scene_on(arguments, seed=0):
    program, _, world, _ = arguments
    return runpy.run_path(str(program))["build"](seed, load_terrain(world, (0, 0, 31, 31)))


def names_in(path):
    return {name.removeprefix("minecraft:") for name, _ in outside(path)[0].values()}


def unpacked(path):
    if path.suffix != ".zip":
        return gzip.decompress(path.read_bytes())
    with zipfile.ZipFile(path) as pack:
        return b"".join(gzip.decompress(pack.read(name)) for name in pack.namelist() if name.endswith(".nbt"))


@pytest.mark.parametrize("whole", [False, True])
@pytest.mark.parametrize("extension", FORMATS)
def test_no_file_that_is_pasted_holds_the_players_chest(extension, whole, tmp_path):
    done = export_scene(scene_on(small_world(tmp_path, 3465)), tmp_path / f"v.{extension}", whole=whole)
    assert b"bread" in unpacked(done.output)
    for file in (done.output, done.undo):
        assert b"chest" not in unpacked(file) and b"diamond" not in unpacked(file)
        assert extension == "schem" or b"structure_void" not in unpacked(file)


def test_the_command_and_the_function_write_the_same_changes(tmp_path):
    arguments = small_world(tmp_path)
    said = hearth("build", *arguments, "-o", tmp_path / "a" / "v.schem", "--json")
    done = export_scene(scene_on(arguments), tmp_path / "b" / "v.schem")
    for name in ("v.schem", "v.undo.schem", "v.hearth"):
        assert (tmp_path / "a" / name).read_bytes() == (tmp_path / "b" / name).read_bytes()
    assert set(outside(done.output)[0]) == set(done.changed.moved(*(-n for n in done.paste_at)))
    assert (said["changed"], said["paste_at"]) == (4 * 5 * 4 + 2, list(done.paste_at))
    assert said["replaced"] == done.replaced == {"stone": 15, "iron_ore": 1}
    assert "replaces 15 stone, 1 iron_ore" in hearth("build", *arguments, "-o", tmp_path / "v.nbt")


@pytest.mark.parametrize("version", [4671, 5023])
def test_each_file_states_the_version_of_what_it_holds(version, tmp_path):
    scene = scene_on(small_world(tmp_path, version, later_plants=True))
    for whole in (False, True):
        done = export_scene(scene, tmp_path / "v.nbt", whole=whole)
        made, undo = read_raw_schematic(done.output), read_raw_schematic(done.undo)
        assert (made.data_version, undo.data_version) == (3955, version)
        assert b"leaf_litter" not in unpacked(done.output)
        assert made.voids()[made.cells[13, 65 - done.paste_at[1], 5]]
        counts = {entry["Name"]: count for entry, count in zip(undo.palette, undo.counts(), strict=True)}
        assert (counts["minecraft:leaf_litter"], counts["minecraft:cave_air"]) == (1, 1)
        assert ("id" in read_nbt(done.undo.read_bytes())["palette"][0]) == (version >= 5006)


def test_an_older_world_is_undone_in_the_words_of_1_21_1(tmp_path):
    said = hearth("build", *small_world(tmp_path, 3465), "-o", tmp_path / "v.schem", "--json")
    assert read_raw_schematic(tmp_path / "v.undo.schem").data_version == 3955
    assert "before 1.21.1" in said["notices"][-1]


@pytest.mark.parametrize("whole", [False, True])
@pytest.mark.parametrize("extension", FORMATS[:3])
def test_a_reloaded_scene_stands_in_its_land_and_is_exported_alike(extension, whole, tmp_path):
    scene = scene_on(small_world(tmp_path, 4671, later_plants=True))
    done = export_scene(scene, tmp_path / f"v.{extension}", whole=whole)
    stored = load_scene(done.output)
    assert semantic_digest(stored) == semantic_digest(scene) and stored.validate().ok
    assert stored.at(*CHEST).data == scene.at(*CHEST).data is not None
    again = export_scene(stored, tmp_path / "again" / done.output.name, whole=whole)
    for name in ("output", "undo", "companion"):
        assert getattr(again, name).read_bytes() == getattr(done, name).read_bytes()


def test_every_command_sees_the_land_round_the_changes(tmp_path):
    said = hearth("build", *small_world(tmp_path), "-o", file := tmp_path / "v.litematic", "--json")
    assert hearth("check", file, "--json")["companion"] == "ok"
    at = np.subtract(CHEST, said["paste_at"])
    for found in (hearth("inspect", file, *at, "--json"), hearth("inspect", file, *CHEST, "--world", "--json")):
        assert found["state"].startswith("minecraft:chest") and found["instance"].startswith("land/")
    counts = {each["item"]: each["count"] for each in hearth("materials", file, "--land", "--json")["materials"]}
    assert (counts["grass_block"], counts["oak_planks"]) == (32 * 32 - 16, 80)
    built = [each["item"] for each in hearth("materials", file, "--json")["materials"]]
    assert built == ["oak_planks", "barrel", "torch"]
    quads = hearth("render", file, "-o", tmp_path / "v.glb", "--json")["quads"]
    (tmp_path / "v.hearth").unlink()
    assert hearth("render", file, "-o", tmp_path / "v.glb", "--json")["quads"] < 32 * 32 < quads
    assert hearth("check", file, "--json")["ok"]


def test_a_companion_is_not_trusted_beside_other_changes(tmp_path):
    arguments = small_world(tmp_path)
    done = export_scene(scene_on(arguments), tmp_path / "v.litematic")
    other = export_scene(scene_on(arguments, 1), tmp_path / "w.litematic")
    for file in (other.output, done.undo):
        done.output.write_bytes(file.read_bytes())
        with pytest.raises(CompanionError, match="mismatched"):
            load_scene(done.output)


@pytest.mark.parametrize("whole", [False, True])
def test_converting_changes_gives_what_building_them_in_that_format_would(whole, tmp_path):
    scene = scene_on(small_world(tmp_path))
    source = export_scene(scene, tmp_path / "v.schem", whole=whole).output
    for name in ("w.litematic", "w.zip"):
        hearth("convert", source, tmp_path / name)
        built = export_scene(scene, tmp_path / "built" / name, whole=whole)
        assert [(tmp_path / file.name).read_bytes() for file in (built.output, built.undo)] == [
            file.read_bytes() for file in (built.output, built.undo)
        ]


@pytest.mark.parametrize("name", ["v.litematic", "v.schem", "v.nbt"])
def test_changes_are_not_converted_without_their_place_and_undo(name, tmp_path):
    done = export_scene(scene_on(small_world(tmp_path)), tmp_path / name)
    assert hearth("check", done.undo, "--json")["ok"]
    assert "holds only changes" in hearth("convert", done.undo, tmp_path / "w.zip", code=2)
    done.companion.unlink()
    assert "holds only changes" in hearth("convert", done.output, tmp_path / "w.zip", code=2)
    assert not list(tmp_path.glob("w.*"))


def test_a_scene_with_a_rule_of_its_own_is_converted(tmp_path):
    @rule("mine.stone")
    def of_stone(check):
        yield from ((at, "is no stone") for at in Region.of(check.space) if check.blocks.state(at).name != "stone")

    scene, cell = scene_on(small_world(tmp_path)), Box(1, 65, 1, 1, 65, 1)
    scene.place("stone", toy(Contract(obligations=[of_stone(cell)]), stone=cell))
    export_scene(scene, tmp_path / "v.schem")
    assert "undo_function" in hearth("convert", tmp_path / "v.schem", tmp_path / "v.zip", "--json")


def test_blocks_beyond_the_land_that_was_read_are_refused(tmp_path):
    scene = scene_on(small_world(tmp_path))
    scene.place("pier", toy(oak_planks=Box(31, 65, 3, 33, 65, 3)))
    with pytest.raises(FormatError, match=r"2 of its blocks outside the land that was read, as at \(32, 65, 3\)"):
        export_scene(scene, tmp_path / "v.litematic")


def test_a_scene_that_changes_nothing_is_still_written(tmp_path):
    scene = Scene()
    scene.place("land", load_terrain(small_world(tmp_path)[2], (0, 0, 31, 31)))
    for extension in FORMATS:
        assert not export_scene(scene, tmp_path / f"v.{extension}").changed
    assert load_scene(tmp_path / "v.litematic").at(*CHEST).state.name == "chest"


@pytest.fixture
def flat(tmp_path):
    """A schematic of level land, and a program that sets a post on it."""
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
    scene = Scene()
    scene.place("land", load_terrain(flat[2]))
    with pytest.raises(FileExistsError, match="is the source itself"):
        export_scene(scene, flat[2])


def test_changes_above_a_schematic_leave_its_sky_alone(flat, tmp_path):
    invoke("build", *flat, "--changes-only", "-o", output := tmp_path / "v.litematic")
    assert "air" not in names_in(output) and 2 < len(outside(output)[0]) < 10
    assert json.loads(invoke("check", output, "--json").stdout)["ok"]


@pytest.mark.thorough
def test_a_batch_takes_land_from_a_file_and_keeps_the_undo_files(flat, tmp_path):
    invoke("batch", *flat, "--area=0,0,9,9", "--seeds", "0-1", "--sheets", "-o", tmp_path / "run")
    assert (tmp_path / "run" / "seed-1.undo.litematic").is_file()
    invoke("batch", "--replay", tmp_path / "run")


def test_build_and_convert_write_models_and_the_older_sponge_version(flat, tmp_path):
    invoke("build", *flat, "-o", tmp_path / "v.schem", "--schem-version", 2)
    assert read_nbt((tmp_path / "v.schem").read_bytes())["Version"] == 2
    invoke("build", *flat, "-o", tmp_path / "a.GLB")
    invoke("convert", tmp_path / "v.schem", tmp_path / "b.glb")
    assert (model := (tmp_path / "a.GLB").read_bytes())[:4] == b"glTF" and model == (tmp_path / "b.glb").read_bytes()


def test_drawn_land_is_written_whole_and_has_no_undo(tmp_path):
    (tmp_path / "hut.py").write_text(PROGRAM)
    said = hearth("build", tmp_path / "hut.py", "-o", tmp_path / "v.litematic", "--json")
    assert "undo" not in said and len(read_nbt((tmp_path / "v.litematic").read_bytes())["Regions"]) == 1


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
