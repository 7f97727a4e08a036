"""Reading an area of a saved world, and refusing one that cannot be read."""

import gzip
import io
import zlib
from itertools import product

import numpy as np
import pytest
from cli_support import invoke
from nbtlib import Byte, Compound, File, Int, List, LongArray, String

from hearth import Scene
from hearth.blocks import UNKNOWN
from hearth.formats.anvil import read_area
from hearth.formats.anvil.extent import largest_square
from hearth.formats.anvil.regions import Regions
from hearth.formats.nbt import parse_nbt
from hearth.persistence import load_terrain
from hearth.physics import block_light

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
    assert cause in invoke("build", "settlement", "--terrain", tmp_path, "--area=0,0,15,15", code=2).stderr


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
    assert cause in invoke("build", program, "--terrain", tmp_path, f"--area={area}", code=2).stderr


def test_without_an_area_the_finished_land_is_described(tmp_path):
    save(tmp_path, -2, 1, chunk())
    said = invoke("build", "settlement", "--terrain", tmp_path, code=2).stderr
    assert "desert" in said
    assert "--area=-32,16,-17,31" in said


def test_an_old_chunk_does_not_stop_the_description_of_the_rest(tmp_path):
    save(tmp_path, -1, 0, chunk(version=2730))
    assert "before 1.18" in invoke("build", "settlement", "--terrain", tmp_path, code=2).stderr
    save(tmp_path, 0, 0, chunk())
    said = invoke("build", "settlement", "--terrain", tmp_path, code=2).stderr
    assert "--area=0,0,15,15" in said and "1 chunks from before 1.18" in said


def test_the_largest_square_avoids_holes():
    assert largest_square([each for each in product(range(-1, 4), range(4)) if each != (0, 1)]) == (16, 0, 63, 47)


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
