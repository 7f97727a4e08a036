import gzip
import hashlib
import io
import json
import re
import zlib
from dataclasses import dataclass
from itertools import product

import numpy as np
import pytest
from nbtlib import Byte, Compound, File, Int, List, LongArray, String
from typer.testing import CliRunner

from hearth import Box, Component, Contract, Permit, Refused, Region, Scene, encapsulate, repeat
from hearth.blocks import UNKNOWN, BlockVolume, block, tables
from hearth.cli import app
from hearth.components import Building, CutAndFill, LampPost, Lane, Plot, SavedLand, Settlement, Terrain, Volume
from hearth.components.adapters.earth import regraded
from hearth.components.land.sorting import sorted_blocks
from hearth.components.site.clearing import Clearing
from hearth.environment import EXCAVATE, survey
from hearth.formats.anvil import read_area
from hearth.formats.anvil_extent import largest_square
from hearth.formats.anvil_regions import Regions
from hearth.formats.nbt import parse_nbt, read_nbt
from hearth.persistence import export_scene, load_terrain
from hearth.persistence.changes import changes
from hearth.persistence.files import read_schematic
from hearth.physics import block_light
from hearth.programs import countryside, dwelling, settlement_scene
from hearth.rules import accessible, no_dark_corners

PACKERS = {1: gzip.compress, 2: zlib.compress}


def chunk(marker="gold_block", status="minecraft:full", version=3955):
    """Stone from y 0 to 15, with a marker at 3, 0, 0."""
    palette = List[Compound]([Compound({"Name": String(f"minecraft:{name}")}) for name in ("stone", marker)])
    section = {
        "Y": Byte(0),
        "block_states": Compound({"palette": palette, "data": LongArray([1 << 12] + [0] * 255)}),
        "biomes": Compound({"palette": List[String](["minecraft:desert"])}),
    }
    root = {"DataVersion": Int(version), "Status": String(status), "sections": List[Compound]([Compound(section)])}
    File(root).write(stream := io.BytesIO())
    return stream.getvalue()


def save(folder, x, z, plain, compression=2):
    """A region file that holds one chunk."""
    packed = PACKERS.get(compression, bytes)(plain)
    body = (len(packed) + 1).to_bytes(4, "big") + bytes([compression]) + packed
    header, slot = bytearray(8192), 4 * (x % 32 + 32 * (z % 32))
    header[slot : slot + 4] = 0, 0, 2, 1
    (folder / "region").mkdir(parents=True, exist_ok=True)
    (path := folder / "region" / f"r.{x // 32}.{z // 32}.mca").write_bytes(bytes(header) + body.ljust(4096, b"\0"))
    return path


def hearth(*arguments, code=0):
    result = CliRunner().invoke(app, list(map(str, arguments)), catch_exceptions=False)
    assert result.exit_code == code, result.output
    return result


@pytest.mark.parametrize("compression", [1, 2, 3])
def test_an_area_spans_regions_with_its_corners_in_any_order(tmp_path, compression):
    world = tmp_path / "Mön monde"
    save(world, -1, -1, chunk("gold_block"), compression)
    save(world, 0, -1, chunk("iron_block"), compression)
    volume = read_area(world, (15, -16, -16, -1)).volume
    assert [volume.state((x, 0, -16)).name for x in (-13, 3, 4)] == ["gold_block", "iron_block", "stone"]


def test_a_world_its_region_folder_and_one_file_read_alike(tmp_path):
    file = save(tmp_path, 2, 33, chunk())
    digests = {read_area(path, (32, 528, 47, 543)).volume.digest() for path in (tmp_path, file.parent, file)}
    assert len(digests) == 1


def test_unfinished_chunks_are_unknown(tmp_path):
    save(tmp_path, -1, 0, chunk(status="minecraft:carvers"))
    save(tmp_path, 0, 0, chunk())
    land = load_terrain(tmp_path, (-16, 0, 15, 15))
    assert (land.volume.states[:16] == UNKNOWN).all()
    assert (land.volume.states[16:] != UNKNOWN).all()
    assert "256 columns" in land.notices[0]
    scene = Scene(0)
    scene.place("land", land)
    assert {state.name for (x, _, _), state in scene.blocks.items() if x < 0} == {"structure_void"}
    assert (scene.volume().states[:16] != 0).all() and scene.validate().ok


def test_old_names_are_upgraded_and_new_blocks_become_void_with_one_notice(tmp_path):
    save(tmp_path, -1, 0, chunk("grass", version=3337))
    save(tmp_path, 0, 0, chunk("resin_block", version=4671))
    scene, land = Scene(0), load_terrain(tmp_path, (-16, 0, 15, 15))
    scene.place("land", land)
    assert [scene.blocks[x, 0, 0].name for x in (-13, 3)] == ["short_grass", "structure_void"]
    assert ["resin_block (1)" in notice for notice in land.notices] == [True]
    assert land.style == "mediterranean"


@pytest.mark.parametrize(
    ("spoil", "cause"),
    [
        (lambda world: save(world, 0, 0, chunk(version=2730)), "before 1.18"),
        (lambda world: save(world, 0, 0, chunk(), compression=4), "LZ4"),
        (lambda world: save(world, 0, 0, chunk(status="empty")), "finished no land"),
        (lambda world: (file := save(world, 0, 0, chunk())).write_bytes(file.read_bytes()[:8230]), "truncated"),
        (lambda world: save(world, 0, 0, chunk()).write_bytes(b""), "finished no land"),
        (lambda world: (world / "db").mkdir(), "Bedrock"),
        (lambda world: None, "no region files"),
    ],
)
def test_a_save_that_cannot_be_read_is_bad_input(tmp_path, spoil, cause):
    spoil(tmp_path)
    assert cause in hearth("build", "settlement", "--terrain", tmp_path, "--area=0,0,15,15", code=2).stderr


@pytest.mark.parametrize(
    ("program", "area", "cause"),
    [
        ("settlement", "0,0,15", "four whole numbers"),
        ("settlement", "0,0,600,15", "limit is 512"),
        ("settlement", "2000000,0,2000015,15", "1,000,000"),
        ("inn", "0,0,15,15", "makes its own land"),
    ],
)
def test_options_that_cannot_be_met_name_the_cause(tmp_path, program, area, cause):
    assert cause in hearth("build", program, "--terrain", tmp_path, f"--area={area}", code=2).stderr


def test_without_an_area_the_finished_land_is_described(tmp_path):
    save(tmp_path, -2, 1, chunk())
    said = hearth("build", "settlement", "--terrain", tmp_path, code=2).stderr
    assert "desert" in said
    assert "--area=-32,16,-17,31" in said


def test_an_old_chunk_does_not_stop_the_description_of_the_rest(tmp_path):
    save(tmp_path, -1, 0, chunk(version=2730))
    assert "before 1.18" in hearth("build", "settlement", "--terrain", tmp_path, code=2).stderr
    save(tmp_path, 0, 0, chunk())
    said = hearth("build", "settlement", "--terrain", tmp_path, code=2).stderr
    assert "--area=0,0,15,15" in said and "1 chunks from before 1.18" in said


def test_the_largest_square_avoids_holes():
    assert largest_square([each for each in product(range(-1, 4), range(4)) if each != (0, 1)]) == (16, 0, 63, 47)


def grove():
    """Two trees whose crowns touch, a log hut, and sand over a hollow."""
    box = Box(0, 0, 0, 23, 11, 11)
    states = np.zeros(box.size, np.uint16)
    states[:, :3] = block("dirt").id
    states[2:13, 7:9, 3:8] = block("oak_leaves[distance=1,persistent=false]").id
    states[4, 3:8, 5] = states[11, 3:8, 5] = states[19, 3:6, 5] = block("oak_log").id
    states[16, 1, 9], states[16, 2, 9] = 0, block("sand").id
    scene = Scene(0)
    scene.place("land", SavedLand(BlockVolume(box, states)))
    return scene


def test_a_tree_in_the_way_goes_whole_and_its_neighbour_stays():
    scene = grove()
    scene.place("clearing", Clearing(Region.of([(2, 8, 3)])))
    standing = {x for (x, y, _), state in scene.blocks.items() if y > 2 and state.name.startswith("oak")}
    assert standing == {*range(8, 13), 19}
    assert scene.validate().ok


def test_logs_that_bear_no_leaves_are_no_tree():
    scene = grove()
    scene.place("clearing", Clearing(Region.of([(19, 3, 5), (4, 3, 5)])))
    assert scene.blocks[19, 3, 5].name == "oak_log"


def lawn(size=24):
    """Grass at y = 7, as states to build on."""
    states = np.zeros((size, 20, size), np.uint16)
    states[:, :7], states[:, 7] = block("dirt").id, block("grass_block").id
    return states


def add_tree(states, x, z):
    states[max(0, x - 2) : x + 3, 12:14, z - 2 : z + 3] = block("oak_leaves[distance=1,persistent=false]").id
    states[x, 8:13, z] = block("oak_log").id


def add_hut(states, name, x, z):
    states[x : x + 5, 8:13, z : z + 5] = block(name).id
    states[x + 1 : x + 4, 8:12, z + 1 : z + 4] = 0


def as_land(states):
    return SavedLand(BlockVolume(Box(0, 0, 0, *(side - 1 for side in states.shape)), states))


@pytest.mark.parametrize("name", ["oak_log", "sandstone", "white_terracotta", "snow_block", "dirt"])
def test_a_hut_of_natural_blocks_beside_a_tree_counts_as_built(name):
    states = lawn()
    add_hut(states, name, 10, 10)
    add_tree(states, 7, 12)
    found = sorted_blocks(states)
    assert found.built[10, 8:12, 11:14].all() and found.built[11:14, 8:12, 14].all()
    assert found.trees[7, 8, 12] and not found.built[:, :8].any()


def test_a_vine_that_reaches_a_spared_tree_goes_with_the_one_that_it_hangs_from():
    states = lawn()
    add_tree(states, 5, 12)
    states[0, 8, 9] = block("oak_log").id
    states[1:4, 8, 9] = [block("oak_leaves", distance=n, persistent=False).id for n in (1, 2, 3)]
    states[4, 8:13, 9] = block("vine[south=true]").id
    scene = Scene(0)
    scene.place("land", as_land(states))
    scene.place("clearing", Clearing(Region.of([(5, 8, 12)])))
    assert {state.name for (_, y, _), state in scene.blocks.items() if y > 7} == {"oak_log", "oak_leaves"}


def test_a_wrong_leaf_distance_that_felling_passes_on_is_still_the_lands():
    states = lawn()
    states[4, 8:13, 12] = states[12, 8:13, 12] = block("oak_log").id
    states[5:12, 12, 12] = [block("oak_leaves", distance=n, persistent=False).id for n in (1, 3, 4, 4, 3, 2, 1)]
    scene = Scene(0)
    scene.place("land", as_land(states))
    scene.place("clearing", Clearing(Region.of([(12, 8, 12)])))
    report = scene.validate()
    assert report.ok and [fault.at for fault in report.inherited] == [(x, 12, 12) for x in (6, 7, 8)]


def test_mushrooms_go_with_the_trees_that_shaded_them():
    states, trees = lawn(96), list(product(range(6, 96, 12), repeat=2))
    for x, z in trees:
        add_tree(states, x, z)
        states[x - 3 : x + 4, 12, z - 3 : z + 4] = states[x, 13, z]
        states[x, 12, z], states[x + 1, 8, z] = block("oak_log").id, block("brown_mushroom").id
    scene = Scene(0)
    scene.place("land", as_land(states))
    assert "blocks.growth" not in {fault.rule for fault in scene.validate().inherited}
    scene.place("village", Settlement(home=dwelling, fields=False))
    assert 0 < sum(scene.at(x + 1, 8, z).state.name == "brown_mushroom" for x, z in trees) < len(trees)
    assert scene.validate().ok


def test_a_tree_whose_crown_leaves_the_area_is_not_felled():
    states = lawn()
    add_tree(states, 1, 12)
    scene = Scene(0)
    scene.place("land", as_land(states))
    scene.place("clearing", Clearing(Region.of([(1, 8, 12)])))
    assert scene.blocks[1, 8, 12].name == "oak_log"


def test_trees_that_reach_into_protected_space_stay_and_the_village_goes_round():
    states = lawn(112)
    lit, fenced = [(50, 56), (62, 50), (58, 66)], (34, 40)
    for x, z in [*lit, fenced]:
        add_tree(states, x, z)
    for x, z in lit:
        states[x + 1, 8, z] = block("torch").id
    scene = Scene(0)
    scene.place("land", as_land(states))
    scene.place("village", Settlement(home=repeat(dwelling, 3), keep_out=[Box(36, 0, 40, 38, 0, 42)], fields=False))
    assert scene.validate().ok
    assert all(scene.blocks[x, 8, z].name == "oak_log" for x, z in [*lit, fenced])


def test_a_house_is_not_footed_on_the_crust_of_a_cave():
    states = lawn(48)
    states[4:44, 3:7, 4:44] = 0
    scene = Scene(0)
    scene.place("land", as_land(states))
    scene.place("plot", Plot(Building(main=Volume(ground=["hall"]))), (24, 0, 32))
    assert any(y == 3 for _, y, _ in scene.cells("plot", descendants=True))


def test_earthworks_leave_no_pumpkin_or_overhang_in_the_air():
    states = lawn(48)
    states[20:23, 8:12, 20:23], states[21, 12, 21] = block("dirt").id, block("pumpkin").id
    states[30:33, 8:11, 36:39], states[33, 10, 37] = block("stone").id, block("sandstone").id
    scene = Scene(0)
    scene.place("land", as_land(states))
    scene.place("lane", Lane([(0, 21), (47, 21)]))
    scene.place("pad", CutAndFill(Region.of(Box(0, -1, -4, 4, -1, -1))), (28, 8, 40))
    assert scene.validate().ok and (21, 12, 21) not in scene.blocks and (33, 10, 37) not in scene.blocks


@dataclass(frozen=True)
class Fence(Component):
    """Round the hut at 10, 10, with a wish that all on the land can be reached."""

    type = "test.fence"

    def negotiate(self, site):
        return Contract(obligations=[accessible(Box(0, 0, 0, 23, 12, 23), start=(1, 8, 1)).owed_by("scene")])

    def realise(self, build, plan):
        build.put(Region.of(Box(6, 8, 6, 18, 9, 18)) - Box(7, 8, 7, 17, 9, 17), "cobblestone")


def test_a_chest_that_was_buried_is_not_blamed_on_what_is_built_over_it():
    states = lawn()
    states[6, 1, 6] = block("chest").id
    scene = Scene(0)
    scene.place("land", as_land(states))
    scene.place("fence", Fence())
    report = scene.validate()
    assert report.ok and [(fault.rule, fault.at) for fault in report.inherited] == [("walk.access", (6, 1, 6))]


def test_a_dark_cave_is_the_lands_whatever_lies_on_its_roof():
    def open_and_plant(build):
        build.put(Box(2, 8, 12, 2, 9, 12), "air")
        build.put((20, 11, 12), "moss_block")

    states = lawn()
    states[2:24, 8:11, 4:21] = block("dirt").id
    states[3:22, 8:10, 12] = 0
    scene = Scene(0)
    scene.place("land", as_land(states))
    owed = no_dark_corners(Box(0, 0, 0, 23, 12, 23), start=(1, 8, 1)).owed_by("scene")
    scene.place("farm", encapsulate("farm", open_and_plant, Contract(permits=[Permit(EXCAVATE)], obligations=[owed])))
    report = scene.validate()
    assert report.ok and ("light.dark", (20, 8, 12)) in {(fault.rule, fault.at) for fault in report.inherited}


def test_walling_in_a_players_door_is_not_blamed_on_the_land():
    states = lawn()
    add_hut(states, "oak_planks", 10, 10)
    states[12, 8:10, 14] = [block("oak_door", half=half).id for half in ("lower", "upper")]
    scene = Scene(0)
    scene.place("land", as_land(states))
    scene.place("fence", Fence())
    assert ("walk.access", (12, 8, 14)) in {(fault.rule, fault.at) for fault in scene.validate().faults}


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
    assert "is the source itself" in hearth("build", *flat, "-o", flat[2], code=2).stderr


def test_changes_above_a_schematic_leave_its_sky_alone(flat, tmp_path):
    hearth("build", *flat, "--changes-only", "-o", output := tmp_path / "v.litematic")
    states = read_schematic(output).volume.states
    assert not (states == 0).any() and 2 < np.count_nonzero(states != block("structure_void").id) < 9
    assert json.loads(hearth("check", output, "--json").stdout)["ok"]


def test_a_second_run_keeps_the_first_undo_file_and_drops_a_stale_companion(flat, tmp_path):
    output = tmp_path / "v.litematic"
    hearth("build", *flat, "-o", output)
    for _ in range(2):
        hearth("build", *flat, "--changes-only", "-o", output)
    first = (tmp_path / "v.undo.litematic").read_bytes()
    said = hearth("build", *flat, "--seed", 1, "--changes-only", "-o", output).stdout
    assert sorted(file.name for file in tmp_path.glob("v.*")) == [
        "v.litematic",
        "v.undo-1.litematic",
        "v.undo.litematic",
    ]
    assert "v.undo-1" in said and (tmp_path / "v.undo-1.litematic").read_bytes() == first


def test_the_functions_of_a_pack_and_its_undo_differ_in_any_alphabet(flat, tmp_path):
    said = [hearth("build", *flat, "--changes-only", "-o", tmp_path / name).stdout for name in ("Мир.zip", "Дом.zip")]
    assert len(set(re.findall(r"function (\S+)", "".join(said)))) == 4


@pytest.mark.thorough
def test_a_batch_takes_land_from_a_file(flat, tmp_path):
    hearth("batch", *flat, "--area=0,0,9,9", "--seeds", "0-1", "-o", tmp_path / "run")
    hearth("batch", "--replay", tmp_path / "run")


def test_build_and_convert_write_models_and_the_older_sponge_version(flat, tmp_path):
    hearth("build", *flat, "-o", tmp_path / "v.schem", "--schem-version", 2)
    assert read_nbt((tmp_path / "v.schem").read_bytes())["Version"] == 2
    hearth("build", *flat, "-o", tmp_path / "a.GLB")
    hearth("convert", tmp_path / "v.schem", tmp_path / "b.glb")
    assert (model := (tmp_path / "a.GLB").read_bytes())[:4] == b"glTF" and model == (tmp_path / "b.glb").read_bytes()


def test_faults_that_the_land_had_are_reported_apart():
    report = grove().validate()
    assert report.ok
    assert ("blocks.support", (16, 2, 9)) in {(fault.rule, fault.at) for fault in report.inherited}


def test_a_crown_that_reaches_in_from_beyond_the_area_is_not_afloat():
    box = Box(0, 0, 0, 7, 7, 7)
    states = np.zeros(box.size, np.uint16)
    states[:, 0] = block("dirt").id
    states[0, 5, 3] = states[4, 5, 3] = block("oak_leaves[distance=1,persistent=false]").id
    scene = Scene(0)
    scene.place("land", SavedLand(BlockVolume(box, states)))
    assert [fault.at for fault in scene.validate().inherited if fault.rule == "blocks.floating"] == [(4, 5, 3)]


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
    hearth(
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
    said = hearth("build", "dwelling", "-o", tmp_path / "My home.zip").stdout
    assert "/function hearth:my_home" in said
    assert ".hearth" not in said


@pytest.mark.thorough
def test_a_schematic_is_land_too(tmp_path):
    bare = Scene(3)
    bare.place("land", countryside(3))
    export_scene(bare, land := tmp_path / "Land.SCHEM")
    built = hearth("build", "settlement", "--terrain", land, "--count", 3, "-o", tmp_path / "v.litematic", "--json")
    assert json.loads(built.stdout)["buildings"] == 3
    part = Box(10, 0, 20, 30, bare.bounds.size[1] - 1, 25)
    cut_out = load_terrain(land, (30, 20, 10, 25)).volume
    assert np.array_equal(cut_out.states, read_schematic(land).volume.dense(part))
    assert "misses" in hearth("build", "settlement", "--terrain", land, "--area=-9,-9,-1,-1", code=2).stderr


def test_chests_of_another_version_get_a_warning(samples):
    notices = load_terrain(samples / "schematics" / "v6_sorter.litematic").notices
    assert any("not upgraded" in notice for notice in notices)


def test_block_light_matches_what_the_game_stored(samples):
    world, inner = samples / "worlds" / "forest-1.21.1", np.s_[15:-15, :, 15:-15]  # light comes in from beyond
    volume, regions = read_area(world, (0, 0, 63, 63)).volume, Regions(world)
    stored = np.zeros(volume.box.size, np.uint8)
    for x, z in product(range(4), repeat=2):
        for section in parse_nbt(regions.read((x, z)))["sections"]:
            if "BlockLight" in section and 0 <= (y := 16 * int(section["Y"]) + 64) < 384:
                packed = np.asarray(section["BlockLight"]).astype(np.uint8)
                cube = np.stack([packed & 15, packed >> 4], axis=1).reshape(16, 16, 16).transpose(2, 0, 1)
                stored[16 * x : 16 * x + 16, y : y + 16, 16 * z : 16 * z + 16] = cube
    assert np.count_nonzero(stored[inner]) > 1000
    assert np.count_nonzero(block_light(volume, volume.box)[inner] != stored[inner]) == 0


@pytest.mark.thorough
def test_a_village_that_was_there_stays_whole(samples):
    land = load_terrain(samples / "worlds" / "snow-village", (48, 16, 175, 143))
    scene = settlement_scene(0, terrain=land)
    before, after = land.volume.dense(scene.bounds), scene.volume().dense(scene.bounds)
    built = tables.named("*_planks", "*_door", "*_bed", "*_fence", "stripped_*", "*_pane", "*torch", "*_stairs")[before]
    assert scene.validate().ok
    assert tables.named("*_door")[before[built]].any()
    assert (after[built] == before[built]).all()


@pytest.mark.thorough
def test_the_command_builds_on_a_world_and_only_reads_it(samples, tmp_path):
    world, output = samples / "worlds" / "forest-1.19.4", tmp_path / "village.litematic"

    def contents():
        return {file: hashlib.sha256(file.read_bytes()).digest() for file in world.rglob("*") if file.is_file()}

    before = contents()
    built = hearth("build", "settlement", "--terrain", world, "--area", "151, 56, 56, 151", "-o", output, "--json")
    assert json.loads(built.stdout)["paste_at"][::2] == [56, 56]
    checked = json.loads(hearth("check", output, "--json").stdout)
    assert checked["ok"]
    assert len(checked["inherited"]) == sum(json.loads(built.stdout)["inherited"].values()) > 0
    assert contents() == before
    found = json.loads(hearth("inspect", output, 60, 50, 70, "--world", "--json").stdout)
    assert (found["at"][::2], found["world"], found["instance"]) == ([4, 14], [60, 50, 70], "land/ground")


def test_nothing_is_built_where_open_lava_could_set_it_alight():
    states = lawn(40)
    states[20, 7, 20] = states[8, 1, 8] = block("lava").id
    scene = Scene()
    scene.place("land", as_land(states))
    with pytest.raises(Refused, match="reserve"):
        scene.place("near", LampPost(), (23, 8, 20))
    scene.place("clear", LampPost(), (24, 8, 20))
    scene.place("over_the_buried", LampPost(), (8, 8, 8))
    assert scene.validate().ok


def test_a_cut_through_a_crust_lays_no_turf_in_the_hollow_beneath():
    states = lawn()
    states[:, 3:7, 12:16] = 0
    scene = Scene()
    scene.place("land", as_land(states))

    def dig(build):
        ground = survey(build.site, Box(4, 0, 10, 4, 12, 13))
        blocks = regraded(ground, ground.height - 2, ground.vacant, ground.height)
        build.put(Region.from_mask(blocks != UNKNOWN, ground.box.low), blocks[blocks != UNKNOWN])

    scene.place("cut", encapsulate("cut", dig, Contract(permits=[Permit(EXCAVATE)])))
    assert [scene.at(4, 5, z).state.name for z in (10, 13)] == ["grass_block", "air"]
