import gzip
import random

import litemapy
import nbtlib
import numpy as np
import pytest
from formats_support import read_litematic, write_litematic

from hearth.blocks import UNKNOWN, BlockVolume, Entity, block, container, sign
from hearth.formats import FormatError
from hearth.formats.box_cover import covering
from hearth.formats.encoding.nbt import read_nbt, write_nbt
from hearth.geometry import Box, Region

#: Each side of every change of width from 2 to 10 bits.
PALETTE_SIZES = [2, 4, 5, 8, 9, 16, 17, 32, 33, 64, 65, 128, 129, 256, 257, 512, 513]
SAMPLES = ["v5_simple_neg", "v6_demo", "v6_multiregion", "v6_sorter", "v7_door"]


def jumble(palette_size):
    box = Box(0, 0, 0, 10, 6, 8)
    rng = np.random.default_rng(palette_size)
    palette = np.array([0, *rng.choice(np.arange(1, 12_000), palette_size - 1, replace=False)], np.uint16)
    return BlockVolume(box, rng.permutation(np.resize(palette, box.volume)).reshape(box.size))


def furnished():
    box = Box(-5, 60, 7, -2, 62, 8)
    volume = BlockVolume(box, np.zeros(box.size, np.uint16))
    volume = volume.with_blocks({(-5, 60, 7): "oak_stairs", (-4, 61, 8): "chest", (-2, 62, 7): "oak_sign"})
    volume.block_entities = {(-2, 62, 7): sign("Ale 🍺"), (-4, 61, 8): container({"bread": 3})}
    volume.entities = (Entity("cow", (-3.5, 61.0, 7.25), yaw=90),)
    return volume


def in_litemapy(data, folder):
    (folder / "file.litematic").write_bytes(data)
    return litemapy.Schematic.load(str(folder / "file.litematic"))


def from_litemapy(regions, folder):
    litemapy.Schematic(name="Theirs", regions=regions).save(str(folder / "file.litematic"))
    return read_litematic((folder / "file.litematic").read_bytes())


def theirs(state):
    return litemapy.BlockState("minecraft:" + state.name, **state.properties)


def edited(changes):
    """The furnished file with tags, named by path, replaced by SNBT or removed."""
    root = read_nbt(write_litematic(furnished(), "a"))
    for path, text in changes.items():
        if text is None:
            del root[nbtlib.Path(path)]
        else:
            root[nbtlib.Path(path)] = nbtlib.parse_nbt(text)
    return write_nbt(root)


@pytest.mark.parametrize("palette_size", PALETTE_SIZES)
def test_litemapy_reads_our_blocks(palette_size, tmp_path):
    volume = jumble(palette_size)
    region = in_litemapy(write_litematic(volume, "a"), tmp_path).regions["a"]
    assert all(region[pos] == theirs(volume.state(pos)) for pos in Region.of(volume.box))


@pytest.mark.parametrize("palette_size", PALETTE_SIZES)
def test_we_read_litemapys_blocks(palette_size, tmp_path):
    volume = jumble(palette_size)
    region = litemapy.Region(3, -4, 5, *volume.box.size)
    for pos in Region.of(volume.box):
        region[pos] = theirs(volume.state(pos))
    schematic = from_litemapy({"a": region}, tmp_path)
    assert (schematic.volume, schematic.name, schematic.problems) == (volume, "Theirs", [])


def test_litemapy_reads_our_block_entities_and_entities(tmp_path):
    region = in_litemapy(write_litematic(furnished(), "a"), tmp_path).regions["a"]
    chest, board = region.tile_entities
    assert (chest.position, chest.data["id"], board.position) == ((1, 1, 1), "minecraft:chest", (3, 2, 0))
    assert chest.data["Items"].unpack() == [{"Slot": 0, "id": "minecraft:bread", "count": 3}]
    assert [(cow.id, cow.position, cow.rotation) for cow in region.entities] == [
        ("minecraft:cow", (1.5, 1.0, 0.25), (90.0, 0.0))
    ]


def test_a_volume_comes_back_at_the_origin():
    schematic = read_litematic(write_litematic(furnished(), "The 🍺"))
    assert schematic.volume == furnished().moved(5, -60, -7)
    assert (schematic.name, schematic.data_version, schematic.problems) == ("The 🍺", 3955, [])


def test_the_bytes_depend_only_on_the_content():
    other = furnished().moved(9, 9, 9)
    other.block_entities = dict(reversed(other.block_entities.items()))
    assert write_litematic(other, "a") == write_litematic(furnished(), "a")


def test_the_header_is_true_and_air_leads_even_a_palette_that_needs_none():
    states = np.full((2, 3, 4), block("stone").id, np.uint16)
    states[0, 0, 0] = block("cave_air").id
    root = read_nbt(write_litematic(BlockVolume(Box(1, 1, 1, 2, 3, 4), states), "a")).unpack()
    assert (root["Version"], root["SubVersion"], root["MinecraftDataVersion"]) == (7, 1, 3955)
    metadata, region = root["Metadata"], root["Regions"]["a"]
    assert (metadata["RegionCount"], metadata["TotalVolume"], metadata["TotalBlocks"]) == (1, 24, 23)
    assert metadata["EnclosingSize"] == region["Size"] == {"x": 2, "y": 3, "z": 4}
    assert region["Position"] == {"x": 0, "y": 0, "z": 0}
    assert region["BlockStatePalette"][0] == {"Name": "minecraft:air"}


def test_unknown_cells_lie_outside_every_region_and_the_corner_stays(tmp_path):
    states = np.array([UNKNOWN, block("stone").id, UNKNOWN], np.uint16).reshape(3, 1, 1)
    data = write_litematic(BlockVolume(Box(0, 0, 0, 2, 0, 0), states), "a")
    (region,) = read_nbt(data).unpack()["Regions"].values()
    assert (region["Position"]["x"], region["Size"]["x"]) == (1, 1)
    volume = read_litematic(data).volume
    assert [volume.state((x, 0, 0)).name for x in range(3)] == ["structure_void", "stone", "structure_void"]


@pytest.mark.parametrize("seed", range(20))
def test_boxes_hold_each_wanted_cell_once_and_none_that_is_barred(seed):
    draws = np.random.default_rng(seed).random((2, 9, 5, 7))
    wanted, spare, times = draws[0] < seed / 19, draws[1] < seed % 4 / 3, np.zeros((9, 5, 7), int)
    for box in covering(wanted, spare):
        times += Region.of(box).mask(Box(0, 0, 0, 8, 4, 6))
    assert (times[wanted] == 1).all() and not times[~wanted & ~spare].any() and times.max() <= 1


def test_an_empty_volume_is_not_written():
    with pytest.raises(FormatError, match="empty"):
        write_litematic(BlockVolume(Box(0, 0, 0, -1, 0, 0), np.zeros((0, 1, 1), np.uint16)), "a")


def test_regions_merge_and_negative_sizes_count_back_from_the_position(tmp_path):
    backward, forward = litemapy.Region(10, 5, 10, -3, -2, 2), litemapy.Region(10, 5, 10, 2, 1, 1)
    backward[0, 0, 0], backward[-2, -1, 1] = theirs(block("stone")), theirs(block("dirt"))
    forward[1, 0, 0] = theirs(block("sand"))
    backward.entities.append(litemapy.Entity("minecraft:pig"))
    backward.entities[0].position = (-0.5, 0.0, 0.5)
    volume = from_litemapy({"backward": backward, "forward": forward}, tmp_path).volume
    assert volume.box == Box(0, 0, 0, 3, 1, 1)
    found = {pos: volume.state(pos).name for pos in Region.from_mask(volume.states > 0, (0, 0, 0))}
    between = dict.fromkeys([(3, 0, 0), (3, 0, 1), (3, 1, 1)], "structure_void")
    assert found == {(0, 0, 1): "dirt", (2, 1, 0): "stone", (3, 1, 0): "sand", **between}
    assert [entity.position for entity in volume.entities] == [(1.5, 1.0, 0.5)]


@pytest.mark.parametrize(
    ("entry", "state", "problem"),
    [
        ('{Name: "mod:pipe"}', UNKNOWN, "unknown block 'mod:pipe'"),
        ('{Name: "oak_log"}', block("oak_log").id, "oak_log lacks the property 'axis'"),
        ('{Name: "oak_log", Properties: {axis: "w"}}', block("oak_log").id, "oak_log cannot have axis='w'"),
        (
            '{Name: "oak_log", Properties: {axis: "x", a: "b"}}',
            block("oak_log[axis=x]").id,
            "oak_log has no property 'a'",
        ),
        (
            '{Name: "snow", Properties: {layers: 2}}',
            block("snow").id,
            "snow has a value for 'layers' that is not a string",
        ),
    ],
)
def test_a_bad_palette_entry_is_listed_and_replaced(entry, state, problem):
    schematic = read_litematic(edited({"Regions.a.BlockStatePalette[1]": entry}))
    assert schematic.problems == [((0, 0, 0), problem)]
    assert schematic.volume.states[0, 0, 0] == state


def test_a_bad_entry_is_listed_once_at_its_first_cell():
    volume = furnished().with_blocks({(-3, 62, 8): "stone", (-2, 60, 7): "stone"})
    plain = gzip.decompress(write_litematic(volume, "a")).replace(b"minecraft:stone", b"minecraft:stome")
    assert read_litematic(gzip.compress(plain)).problems == [((2, 2, 1), "unknown block 'stome'")]


@pytest.mark.parametrize(("x", "cause"), [(0, "does not suit its block"), (9, "outside its region")])
def test_a_misplaced_block_entity_is_listed_and_left_out(x, cause):
    schematic = read_litematic(edited({"Regions.a.TileEntities[0].x": str(x)}))
    [(pos, problem)] = schematic.problems
    assert (pos, list(schematic.volume.block_entities)) == ((x, 1, 1), [(3, 2, 0)])
    assert cause in problem


@pytest.mark.parametrize(
    ("changes", "cause"),
    [
        ({"Regions": None}, "not a litematic"),
        ({"Regions": "{}"}, "not a litematic"),
        ({"Version": "8"}, "unsupported litematic version 8"),
        ({"Version": "0"}, "unsupported litematic version 0"),
        ({"Version": '"7"'}, "Version is not of type Int"),
        ({"Regions.a.Size": None}, "Size is missing"),
        ({"Regions.a.Size.y": "0"}, "empty size"),
        ({"Regions.a.Size": "{x: 1000, y: 1000, z: 1000}"}, "past the limit"),
        ({"Regions.a.Size": "{x: 1, y: 1, z: 2000000}"}, "past the limit"),
        ({"Regions.a.Size.x": "40"}, "truncated"),
        ({"Regions.a.BlockStatePalette": "[]"}, "0 entries"),
        ({"Regions.a.BlockStatePalette": "[1]"}, "other than block states"),
        ({"Regions.a.BlockStatePalette[3]": None}, "entry 3 of a palette of 3"),
        ({"Regions.a.TileEntities[0].id": "1"}, "not a string"),
        ({"Regions.a.Entities[0].Pos": "[1.0d]"}, "an entity lacks"),
    ],
)
def test_a_malformed_file_names_its_cause(changes, cause):
    with pytest.raises(FormatError, match=cause):
        read_litematic(edited(changes))


def test_damage_anywhere_raises_only_one_line_format_errors():
    plain, rng, causes = gzip.decompress(write_litematic(furnished(), "a")), random.Random(3), set()
    for _ in range(600):
        damaged = bytearray(plain)
        damaged[rng.randrange(len(plain))] = rng.choice([*range(13), 127, 255])
        try:
            read_litematic(gzip.compress(damaged))
        except FormatError as error:
            causes.add(str(error))
    assert len(causes) > 10
    assert not any("\n" in cause for cause in causes)


@pytest.mark.parametrize("name", SAMPLES)
def test_files_from_the_mod_agree_with_their_metadata_and_survive_rewriting(name, samples):
    data = (samples / "schematics" / f"{name}.litematic").read_bytes()
    schematic, root = read_litematic(data), read_nbt(data).unpack()
    volume, regions = schematic.volume, root["Regions"].values()
    assert schematic.problems == []
    assert (
        volume.count - np.count_nonzero(volume.states == block("structure_void").id) == root["Metadata"]["TotalBlocks"]
    )
    assert volume.box.size == tuple(root["Metadata"]["EnclosingSize"][axis] for axis in "xyz")
    assert len(volume.block_entities) == sum(len(region["TileEntities"]) for region in regions)
    assert len(volume.entities) == sum(len(region["Entities"]) for region in regions)
    assert read_litematic(write_litematic(volume, name)).volume == volume


def test_a_sponge_schematic_is_not_a_litematic(samples):
    with pytest.raises(FormatError, match="not a litematic"):
        read_litematic((samples / "schematics" / "sponge2_cottage.schem").read_bytes())
