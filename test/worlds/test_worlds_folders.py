"""Finding the land from whatever path a player gives, and advice that works when it is followed."""

import pytest
from cli_support import invoke
from saves_support import chunk, entity_chunk, ground, level, save

from hearth.formats.anvil import read_area
from hearth.persistence import load_terrain

ONE = 0, 0, 15, 15
LAND = {(0, 0): chunk(ground(64))}
MOVED = "dimensions/minecraft/overworld"


def refusal(path):
    said = {
        invoke("build", "settlement", "--terrain", path, *area, code=2).stderr for area in ([], ["--area=0,0,15,15"])
    }
    (message,) = {each.partition("hearth: ")[2].strip() for each in said}
    return message


@pytest.mark.parametrize("folder", ["region", f"{MOVED}/region"])
def test_a_world_its_region_folder_and_one_file_read_alike(tmp_path, folder):
    file = save(tmp_path, LAND, folder)
    lands = [load_terrain(path, ONE) for path in (tmp_path, file.parent.parent, file.parent, file)]
    assert len({land.volume.digest() for land in lands}) == 1
    assert {(land.area.dimension, *land.notices) for land in lands} == {("minecraft:overworld",)}


@pytest.mark.parametrize(
    ("data", "top", "animal"),
    [("{}", 80, "pig"), ("{DataVersion: 4903}", 80, "pig"), ("{DataVersion: 4325}", 40, "cow")],
)
def test_of_two_region_folders_the_one_that_the_game_uses_is_read(tmp_path, data, top, animal):
    level(tmp_path, data)
    for folder, height, kind in ((tmp_path, 40, "cow"), (tmp_path / MOVED, 80, "pig")):
        save(folder, {(0, 0): chunk(ground(height))})
        save(folder, {(0, 0): entity_chunk(f'{{id: "{kind}", Pos: [1d, 90d, 1d]}}')}, "entities")
    land = load_terrain(tmp_path, ONE)
    assert land.volume.state((0, top, 0)).name == "grass_block"
    assert [entity.kind for entity in land.volume.entities] == [animal]
    assert str(tmp_path / "region") in land.notices[0] and str(tmp_path / MOVED) in land.notices[0]


@pytest.mark.parametrize(
    ("folder", "dimension"),
    [
        ("DIM-1", "minecraft:the_nether"),
        ("dimensions/minecraft/the_end", "minecraft:the_end"),
        ("dimensions/minecraft/worlds/main", "minecraft:worlds/main"),
    ],
)
def test_a_world_without_an_overworld_names_the_folder_that_it_has(tmp_path, folder, dimension):
    level(tmp_path)
    save(tmp_path / folder, LAND)
    save(tmp_path / folder, {(0, 0): entity_chunk()}, "entities")
    _, named = refusal(tmp_path).splitlines()
    assert named.strip() == str(tmp_path / folder / "region")
    area = read_area(named.strip(), ONE)
    assert area.dimension == dimension and dimension in area.notices[0]


@pytest.mark.parametrize("worlds", [["saves/A", "saves/B b"], ["world"]])
def test_a_folder_of_worlds_names_them(tmp_path, worlds):
    for name in worlds:
        level(tmp_path / name)
        save(tmp_path / name, LAND)
        save(tmp_path / name / "DIM1", LAND)
    assert [line.strip() for line in refusal(tmp_path).splitlines()[1:]] == [str(tmp_path / name) for name in worlds]


def test_a_part_of_a_world_that_is_not_land_names_what_to_give(tmp_path):
    save(tmp_path, LAND)
    entities = save(tmp_path, {(0, 0): entity_chunk()}, "entities")
    assert refusal(level(tmp_path)).endswith(f"give the world's folder, {tmp_path}")
    assert refusal(entities).endswith(str(tmp_path / "region"))
    assert refusal(entities.parent).endswith(str(tmp_path / "region"))


@pytest.mark.parametrize(
    ("made", "given", "cause"),
    [
        ("world.ZIP", "world.ZIP", "unpack it"),
        ("world.tar.gz", "world.tar.gz", "unpack it"),
        ("world.mcworld", "world.mcworld", "Bedrock"),
        ("world/db/CURRENT", "world", "Bedrock"),
        ("world/region/r.0.0.mcr", "world", "before Minecraft 1.2"),
        ("world/region/r.0.0.linear", "world", "Linear"),
        ("world/level.dat", "world", "no land yet"),
        ("world/notes.txt", "world", "no region files"),
        ("land.mca", "land.mca", "not named like a region file"),
        ("notes.txt", "world", "does not exist"),
    ],
)
def test_what_is_no_java_world_is_called_what_it_is(tmp_path, made, given, cause):
    (tmp_path / made).parent.mkdir(parents=True, exist_ok=True)
    (tmp_path / made).write_bytes(b"something")
    assert cause in refusal(tmp_path / given)
