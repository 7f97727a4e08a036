"""The area that is suggested for a save."""

import re
from itertools import product

import pytest
from cli_support import invoke
from nbtlib import String
from saves_support import SEA, chunk, ground, level, save, square

from hearth.formats.anvil.world import World
from hearth.persistence.land_search import find_building_land, largest_square

PLAIN = chunk(ground(64))
STEEP = chunk(ground(64), {(x, 65 + up, z): "stone" for x, z in product(range(16), repeat=2) for up in range(2 * x)})
BUILT_ON = chunk(ground(64), {(x, 65, 4): "oak_planks" for x in range(9)})
FROZEN = chunk([*SEA[:-1], "ice"])
UNFINISHED = chunk(ground(64), Status=String("minecraft:features"))


def said(world):
    return invoke("build", "settlement", "--terrain", world, code=2).stderr


@pytest.mark.parametrize("bad", [chunk(SEA), FROZEN, STEEP, BUILT_ON, UNFINISHED, chunk(), b"rubbish"], ids=range(7))
def test_the_good_land_is_found_beside_the_bad(tmp_path, bad):
    save(tmp_path, square(18, bad, (-9, -9)) | square(8, PLAIN, (-9, 1)))
    assert find_building_land(tmp_path).area == (-144, 16, -17, 143)


@pytest.mark.parametrize("data", ["{SpawnX: 1700, SpawnZ: -900}", "{spawn: {pos: [I; 1700, 64, -900]}}"])
def test_land_near_the_spawn_comes_first(tmp_path, data):
    save(tmp_path, square(12, PLAIN) | square(8, PLAIN, (100, -60)))
    assert find_building_land(tmp_path).area == (32, 32, 159, 159)
    level(tmp_path, data)
    assert find_building_land(tmp_path).area == find_building_land(tmp_path / "region").area == (1600, -960, 1727, -833)


def test_a_wide_sea_is_crossed_without_reading_it_all(tmp_path, monkeypatch):
    level(tmp_path, "{SpawnX: 0, SpawnZ: 0}")
    save(tmp_path, square(60, chunk(SEA), (-30, -30)) | square(8, PLAIN, (22, 22)))
    read, original = [], World.chunk
    monkeypatch.setattr(World, "chunk", lambda world, place: read.append(place) or original(world, place))
    assert find_building_land(tmp_path).area == (352, 352, 479, 479)
    assert len(read) < 60 * 60 / 5


@pytest.mark.parametrize(
    ("bad", "cause"), [(b"rubbish", "damaged"), (chunk(version=2730), "before 1.18")], ids=range(2)
)
def test_the_search_passes_over_a_chunk_that_it_cannot_read(tmp_path, bad, cause):
    save(tmp_path, {(0, 0): bad})
    assert cause in said(tmp_path) and "--area=" not in said(tmp_path)
    save(tmp_path, square(7, PLAIN) | {(0, 0): bad})
    message = said(tmp_path)
    assert cause in message and "optimi" not in message
    x0, z0, x1, z1 = find_building_land(tmp_path).area
    assert f"--area={x0},{z0},{x1},{z1}" in message and (x0, z0) != (0, 0) and x1 - x0 == z1 - z0 == 95


@pytest.mark.parametrize(
    ("chunks", "cause"),
    [
        (square(7, chunk(SEA)), "49 of water"),
        (square(7, chunk()), "49 of empty space, with no ground"),
        (square(7, STEEP), "49 of steep land"),
        (square(7, BUILT_ON), "49 of land that is built on"),
        (square(7, chunk(ground(310))), "build limit of y 319"),
        (square(7, chunk(["netherrack"] * 127 + ["bedrock"], floor=0, height=256)), "roof of bedrock"),
        (square(7, UNFINISHED), "finished no land"),
        (square(2, PLAIN, (-2, 1)), "from x -32, z 16 to x -1, z 47, is too small"),
    ],
)
def test_where_no_land_suits_none_is_suggested(tmp_path, chunks, cause):
    save(tmp_path, chunks)
    message = said(tmp_path)
    assert cause in message and "--area=" not in message and "mostly ." not in message


def test_a_superflat_of_a_building_block_is_land(tmp_path):
    save(tmp_path, square(8, chunk(["smooth_stone"] * 4, biome="desert")))
    assert "mostly desert" in said(tmp_path) and "--area=0,0,127,127" in said(tmp_path)


def test_land_over_a_players_rooms_is_avoided(tmp_path):
    room = dict.fromkeys(product(range(2, 14), range(61, 64), range(2, 14)), "air") | {(3, 61, 3): "torch"}
    level(tmp_path, "{SpawnX: 64, SpawnZ: 64}")
    save(tmp_path, square(8, chunk(ground(64), room)) | square(8, PLAIN, (0, 20)))
    assert find_building_land(tmp_path).area == (0, 320, 127, 447)


def test_later_plants_do_not_spoil_land_but_the_blocks_of_mods_do(tmp_path):
    for name, area in (("leaf_litter", (0, 0, 127, 127)), ("create:cogwheel", None)):
        save(tmp_path, square(8, chunk(ground(64), {(x, 65, 4): name for x in range(9)})))
        assert find_building_land(tmp_path).area == area


def test_land_past_the_limit_of_coordinates_is_not_suggested(tmp_path):
    save(tmp_path, square(12, PLAIN, (100_000, 0)) | square(8, PLAIN))
    assert find_building_land(tmp_path).area == (0, 0, 127, 127)


def test_the_largest_square_avoids_holes():
    assert largest_square([each for each in product(range(-1, 4), range(4)) if each != (0, 1)]) == (16, 0, 63, 47)


@pytest.mark.thorough
@pytest.mark.parametrize("name", ["meadow-mountain", "snow-village"])
def test_a_village_is_built_on_the_suggested_area(tmp_path, samples, name):
    world = samples / "worlds" / name
    (area,) = re.findall(r"--area=\S+", said(world))
    invoke("build", "settlement", "--terrain", world, area, "-o", tmp_path / "village.litematic")
