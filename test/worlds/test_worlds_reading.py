"""Reading an area of a saved world."""

import json
from itertools import product
from pathlib import Path
from random import Random

import numpy as np
import pytest
from cli_support import invoke
from nbtlib import Byte, Compound, Double, Int, List, Long, Short, String
from nbtlib import parse_nbt as snbt
from saves_support import chunk, entity_chunk, ground, packed, save, square, words

from hearth import Scene
from hearth.blocks import UNKNOWN, BlockVolume, Entity, block
from hearth.cli.support.answers import BadInput
from hearth.cli.support.terrain_options import corners_of, rejoined
from hearth.formats import FormatError, RawSchematic, encode
from hearth.formats.anvil import read_area
from hearth.formats.anvil.world import World
from hearth.formats.encoding.nbt import parse_nbt
from hearth.geometry import Box
from hearth.persistence import load_terrain
from hearth.physics import block_light
from hearth.programs.settlements.settlement import build as settlement

ONE, TWO = (0, 0, 15, 15), (0, 0, 31, 15)
PLAIN = chunk(ground(64))


def marked(marker, **more):
    return chunk(ground(64), {(3, 65, 0): marker}, **more)


@pytest.mark.parametrize("compression", [1, 2, 3, 4])
def test_an_area_spans_regions_with_its_corners_in_any_order(tmp_path, compression):
    world = tmp_path / "Mön monde"
    save(world, {(-1, -1): marked("gold_block"), (0, -1): marked("iron_block")}, compression=compression)
    volume = read_area(world, (15, -16, -16, -1)).volume
    assert volume.box == Box(-16, -64, -16, 15, 319, -1)
    assert [volume.state((x, 65, -16)).name for x in (-13, 3, 4)] == ["gold_block", "iron_block", "air"]


def test_a_chunk_may_have_a_file_of_its_own(tmp_path):
    file = save(tmp_path, {(0, 0): b""}, compression=128 + 2)
    with pytest.raises(FormatError, match=r"c\.0\.0\.mcc, which is missing"):
        read_area(tmp_path, ONE)
    file.with_name("c.0.0.mcc").write_bytes(packed(marked("gold_block")))
    assert read_area(tmp_path, ONE).volume.state((3, 65, 0)).name == "gold_block"


def test_unfinished_chunks_are_unknown(tmp_path):
    save(tmp_path, {(0, 0): chunk(ground(64), Status=String("minecraft:carvers")), (1, 0): PLAIN})
    land = load_terrain(tmp_path, (4, 0, 35, 15))
    assert (land.volume.states != UNKNOWN).all(axis=(1, 2)).tolist() == [False] * 12 + [True] * 16 + [False] * 4
    assert land.notices == ["the game has not finished 256 columns of the area, so nothing is built there"]
    scene = Scene(0)
    scene.place("land", land)
    assert scene.validate().ok


def test_old_names_are_upgraded_and_later_blocks_keep_their_text(tmp_path):
    litter = "minecraft:leaf_litter[facing=east,segment_amount=2]"
    save(tmp_path, {(0, 0): marked("grass", version=3337), (1, 0): marked(litter, version=4671)})
    land = load_terrain(tmp_path, TWO)
    assert land.volume.state((3, 65, 0)).name == "short_grass"
    assert {text: list(cells) for text, cells in land.area.foreign.items()} == {litter: [(19, 65, 0)]}
    assert land.area.versions == {3337, 4671}
    assert ["leaf_litter (1)" in notice for notice in land.notices] == [True]


def test_the_palettes_of_26_3_read_like_older_ones(tmp_path):
    blocks = {(1, 65, 1): "oak_slab", (2, 65, 1): "oak_log[axis=x]", (3, 65, 1): "iron_chain", (4, 65, 1): "bush"}
    areas = []
    for version in (4903, 5023):
        save(tmp_path / str(version), {(0, 0): chunk(ground(64), blocks, version=version)})
        areas.append(read_area(tmp_path / str(version), ONE))
    assert areas[0].volume == areas[1].volume
    assert [areas[1].volume.state((x, 65, 1)) for x in (1, 2, 3)] == [
        block("oak_slab[type=bottom,waterlogged=false]"),
        block("oak_log[axis=x]"),
        block("chain[axis=y]"),
    ]
    assert list(areas[1].foreign) == ["minecraft:bush"]


@pytest.mark.parametrize("number", [Short, Int, Long, Double])
def test_the_y_of_a_section_is_any_number(tmp_path, number):
    root = marked("gold_block")
    for section in root["sections"]:
        section["Y"] = number(section["Y"])
    save(tmp_path, {(0, 0): root})
    assert read_area(tmp_path, ONE).volume.state((3, 65, 0)).name == "gold_block"


@pytest.mark.parametrize(
    ("floor", "height", "top"), [(-64, 1024, 340), (0, 256, 250), (0, 128, 40), (-512, 896, -300), (-2032, 4064, 1900)]
)
def test_the_area_has_the_height_of_its_world(tmp_path, floor, height, top):
    save(tmp_path, {(0, 0): chunk(ground(top, floor), floor=floor, height=height)})
    volume = read_area(tmp_path, ONE).volume
    assert (volume.box.y0, volume.box.y1) == (floor, floor + height - 1)
    assert [volume.state((5, y, 5)).name for y in (floor, top, top + 1)] == ["bedrock", "grass_block", "air"]


@pytest.mark.thorough
@pytest.mark.parametrize("top", [340, -900])
def test_a_village_stands_on_the_real_ground_of_a_tall_world(tmp_path, top):
    save(tmp_path, square(7, chunk(ground(top, -1024), floor=-1024, height=1536)))
    scene = settlement(0, count=3, terrain=load_terrain(tmp_path, (0, 0, 111, 111)))
    doors = [y for (_, y, _), state in scene.blocks.items() if state.name.endswith("_door")]
    assert scene.validate().ok and top < min(doors) <= top + 3


def test_sections_that_a_tool_left_out_do_not_lower_the_build_limit(tmp_path):
    save(tmp_path, {(0, 0): chunk(ground(64), height=144)})
    volume = read_area(tmp_path, ONE).volume
    assert (volume.box.y0, volume.box.y1) == (-64, 319)
    assert not volume.states[:, 129:].any()


def test_a_wide_area_of_a_tall_world_is_read_around_its_ground_or_refused(tmp_path, monkeypatch):
    monkeypatch.setattr("hearth.formats.anvil.area.MAX_AREA_CELLS", 32 * 16 * 400)
    high, low = (chunk(ground(top, -2032), floor=-2032, height=4064) for top in (900, 0))
    save(tmp_path, {(0, 0): high, (1, 0): high, (2, 0): low})
    volume = read_area(tmp_path, TWO).volume
    assert (volume.box.y0, volume.box.size[1]) == (852, 400)
    assert volume.state((20, 900, 5)).name == "grass_block"
    with pytest.raises(FormatError, match="limit of 204,800 cells; give an area of at most 14 a side"):
        read_area(tmp_path, (16, 0, 47, 15))
    assert read_area(tmp_path, (25, 0, 38, 13)).volume.state((38, 0, 5)).name == "grass_block"


@pytest.mark.parametrize(
    ("tags", "lowest_known"),
    [
        ('{Status: "empty", below_zero_retrogen: {target_status: "heightmaps"}}', 0),
        ('{Status: "minecraft:empty", below_zero_retrogen: {target_status: "minecraft:spawn"}}', 0),
        ('{status: "empty", retrogen: {target_status: "minecraft:spawn", has_below_zero_retrogen: 1b}}', 0),
        ('{status: "minecraft:noise_biomes", retrogen: {target_status: "minecraft:full"}}', -64),
        ('{status: "minecraft:full"}', -64),
        ('{Status: "empty", below_zero_retrogen: {target_status: "minecraft:carvers"}}', None),
    ],
)
def test_an_optimised_chunk_is_read_as_far_as_it_was_finished(tmp_path, tags, lowest_known):
    root = Compound({**{key: tag for key, tag in PLAIN.items() if key != "Status"}, **snbt(tags)})
    save(tmp_path, {(0, 0): root, (1, 0): PLAIN})
    known = np.flatnonzero(read_area(tmp_path, TWO).volume.states[0, :, 0] != UNKNOWN) - 64
    assert known.tolist() == ([] if lowest_known is None else list(range(lowest_known, 320)))


def _with_states(**states):
    root = chunk(ground(64))
    root["sections"][1]["block_states"].update(states)
    return root


@pytest.mark.parametrize(
    ("bad", "cause"),
    [
        (chunk(ground(64), version=2730), "from before 1.18"),
        (Compound(Level=Compound()), "from before 1.18"),
        (packed(PLAIN)[:20] + bytes(20) + packed(PLAIN)[40:], "damaged"),
        (packed(PLAIN)[:100], "truncated"),
        (_with_states(data=words([0] * 64, 4)), "4 words cannot hold"),
        (_with_states(data=words([9] * 4096, 4)), "entry 9 of a palette of 2"),
        (_with_states(palette=List[Int]([1, 2])), "other than block states"),
    ],
    ids=range(7),
)
def test_a_chunk_that_cannot_be_read_is_unknown_and_alone_is_refused(tmp_path, bad, cause):
    save(tmp_path, {(0, 0): PLAIN, (1, 0): bad})
    land = load_terrain(tmp_path, TWO)
    assert (land.volume.states[:16] != UNKNOWN).all() and (land.volume.states[16:] == UNKNOWN).all()
    assert [cause in notice and "x 16, z 0" in notice for notice in land.notices] == [True]
    assert cause in invoke("build", "settlement", "--terrain", tmp_path, "--area=16,0,31,15", code=2).stderr


@pytest.mark.parametrize(("length", "cause"), [(0, "not finished 256"), (2, "truncated"), (8230, "truncated")])
def test_an_empty_or_cut_region_file_spoils_only_its_own_chunks(tmp_path, length, cause):
    file = save(tmp_path, {(-1, 0): PLAIN, (0, 0): PLAIN})
    file.write_bytes(file.read_bytes()[:length])
    land = load_terrain(tmp_path, (-16, 0, 15, 15))
    assert (land.volume.states[:16] != UNKNOWN).all() and (land.volume.states[16:] == UNKNOWN).all()
    assert cause in land.notices[0]


def test_a_changed_byte_in_an_lz4_chunk_never_gives_other_blocks(tmp_path):
    save(tmp_path, {(0, 0): PLAIN}, compression=4)
    right, random, refused = read_area(tmp_path, ONE).volume, Random(0), 0
    for _ in range(40):
        data = bytearray(packed(PLAIN, 4))
        data[random.randrange(len(data))] ^= 1 << random.randrange(8)
        save(tmp_path, {(0, 0): bytes(data)}, compression=4)
        try:
            assert read_area(tmp_path, ONE).volume == right
        except FormatError:
            refused += 1
    assert refused > 30


def test_entities_and_their_passengers_are_read_within_the_area(tmp_path):
    file = save(tmp_path, {(-1, 0): chunk(ground(64), entities=snbt('[{id: "pig", Pos: [-9.5d, 65d, 1d]}]'))})
    boat = '{id: "minecraft:boat", Pos: [-0.5d, 65d, 2d], Passengers: [{id: "minecraft:villager"}]}'
    save(tmp_path, {(-1, 0): entity_chunk(boat, '{id: "cow", Pos: [-15d, 65d, 2d]}')}, "entities")
    for path in (tmp_path, file.parent, file):
        found = [(each.kind, each.position) for each in read_area(path, (-10, 0, -1, 15)).volume.entities]
        assert found == [("pig", (-9.5, 65, 1)), ("boat", (-0.5, 65, 2)), ("villager", (-0.5, 65, 2))]


@pytest.mark.parametrize("bad", [b"rubbish", entity_chunk('{id: "cow"}')], ids=range(2))
def test_a_chunk_whose_entities_are_damaged_is_unknown(tmp_path, bad):
    save(tmp_path, square(2, PLAIN))
    save(tmp_path, {(1, 0): bad}, "entities")
    land = load_terrain(tmp_path, TWO)
    assert (land.volume.states[:16] != UNKNOWN).all() and (land.volume.states[16:] == UNKNOWN).all()
    assert "entit" in land.notices[0]


def test_a_schematic_as_land_has_its_entities(tmp_path):
    stands = tuple(Entity("armor_stand", (x, 1, 0.5)) for x in (0.5, 3.5))
    states = np.zeros((4, 3, 4), np.uint16)
    states[:, 0] = block("stone").id
    volume = BlockVolume(Box(0, 0, 0, 3, 2, 3), states, entities=stands)
    (file := tmp_path / "land.litematic").write_bytes(encode(RawSchematic.of(volume, "land"), file))
    assert load_terrain(file).volume.entities == stands
    assert load_terrain(file, (2, 0, 3, 3)).volume.entities == stands[1:]


def test_a_batch_takes_land_whose_animals_have_moved_for_the_same(tmp_path):
    program = tmp_path / "bare.py"
    program.write_text(
        "from hearth import Scene\n"
        "def build(seed, terrain=None):\n"
        "    scene = Scene(seed)\n"
        "    scene.place('land', terrain)\n"
        "    return scene\n"
    )
    save(world := tmp_path / "world", {(0, 0): PLAIN})
    blocks_alone = read_area(world, ONE).volume.digest()
    for x in (1, 9):
        save(world, {(0, 0): entity_chunk(f'{{id: "cow", Pos: [{x}d, 65d, 2d]}}')}, "entities")
        invoke("batch", program, "--seeds=0", "--terrain", world, "--area", 0, 0, 15, 15, "-o", tmp_path / str(x))
        assert json.loads(Path(tmp_path, str(x), "manifest.json").read_text())["terrain"] == blocks_alone


def test_the_biome_at_the_surface_chooses_the_style(tmp_path):
    # The ground fills its top section evenly, and the section under it has a cave.
    root = chunk(["stone"] * 128 + ["sand"] * 16, {(8, 50, 8): "air"}, biome="lush_caves")
    root["sections"][9]["biomes"].update(
        palette=List[String](["minecraft:lush_caves", "minecraft:desert"]), data=words([0] * 48 + [1] * 16, 1)
    )
    save(tmp_path, {(0, 0): root})
    land = load_terrain(tmp_path, ONE)
    assert (land.area.biomes, land.style) == ({"desert": 1}, "desert")


_BY_BLOCK = Compound(palette=List[String](["plains", "taiga"]), data=words([1] * 4096, 1))


@pytest.mark.parametrize(
    ("tags", "style"),
    [
        ({"biomes": _BY_BLOCK}, "nordic"),
        ({"biomes": Byte(0), "noise_biomes": snbt('{palette: ["minecraft:taiga"]}')}, "nordic"),
        ({"biomes": snbt('{palette: ["terralith:desert_canyon"]}')}, "desert"),
        ({"biomes": snbt('{palette: ["savanna"]}')}, "mediterranean"),
        ({"biomes": snbt('{palette: ["mangrove_swamp"]}')}, "swamp"),
        ({"biomes": snbt('{palette: ["cherry_grove"]}')}, "east-asian"),
        ({"biomes": snbt('{palette: ["taiga", "desert"], data: [L; 1L, 2L]}')}, None),
        ({"biomes": Compound()}, None),
    ],
)
def test_biomes_of_other_forms_are_read_or_passed_over(tmp_path, tags, style):
    root = chunk(ground(64))
    root["sections"][9].update(tags)
    save(tmp_path, {(0, 0): root})
    land = load_terrain(tmp_path, ONE)
    assert (land.style, land.notices, land.volume.state((0, 64, 0)).name) == (style, [], "grass_block")


@pytest.mark.parametrize(
    "typed",
    [
        "-12,5,100,-7",
        " -12 5  100 -7 ",
        "-12, 5, +100, -7",
        "\N{MINUS SIGN}12,5,100,\N{EN DASH}7",
        "-11.300 / 64.00000 / 5.999, 100.5 / 71.0 / -6.01",
        "-12 64 5 100 70 -7",
        "(-12, 5) (100, -7)",
    ],
)
def test_an_area_is_taken_as_players_type_it(typed):
    assert corners_of(typed) == (-12, 5, 100, -7)


def test_an_area_that_the_shell_split_is_told_from_the_options_of_the_program():
    area, words = rejoined("-12,", ["--count", "3", "5,", "100", "-7.5", "--style=nordic", "--size", "4"])
    assert (corners_of(area), words) == ((-12, 5, 100, -8), ["--count", "3", "--style=nordic", "--size", "4"])


@pytest.mark.parametrize(
    ("typed", "cause"),
    [("0,0,15", "two corners"), ("0,0,nan,5", "two corners"), ("", "two corners"), ("~ ~ ~9 ~9", "relative")],
)
def test_an_area_that_is_no_two_corners_is_refused(typed, cause):
    with pytest.raises(BadInput, match=cause):
        corners_of(typed)


@pytest.mark.parametrize(
    ("program", "area", "cause"),
    [
        ("settlement", "0,0,600,15", "limit is 512"),
        ("settlement", "2000000,0,2000015,15", "1,000,000"),
        ("settlement", "100,100,115,115", "finished no land"),
        ("inn", "0,0,15,15", "makes its own land"),
    ],
)
def test_options_that_cannot_be_met_name_the_cause(tmp_path, program, area, cause):
    save(tmp_path, {(0, 0): PLAIN})
    assert cause in invoke("build", program, "--terrain", tmp_path, f"--area={area}", code=2).stderr


def test_block_light_matches_what_the_game_stored(samples):
    world, inner = samples / "worlds" / "forest-1.21.1", np.s_[15:-15, :, 15:-15]  # light comes in from beyond
    volume, regions = read_area(world, (0, 0, 63, 63)).volume, World(world).regions
    stored = np.zeros(volume.box.size, np.uint8)
    for x, z in product(range(4), repeat=2):
        for section in parse_nbt(regions.read((x, z)))["sections"]:
            if "BlockLight" in section and 0 <= (y := 16 * int(section["Y"]) + 64) < 384:
                nibbles = np.asarray(section["BlockLight"]).astype(np.uint8)
                cube = np.stack([nibbles & 15, nibbles >> 4], axis=1).reshape(16, 16, 16).transpose(2, 0, 1)
                stored[16 * x : 16 * x + 16, y : y + 16, 16 * z : 16 * z + 16] = cube
    assert np.count_nonzero(stored[inner]) > 1000
    assert np.count_nonzero(block_light(volume, volume.box)[inner] != stored[inner]) == 0


@pytest.mark.parametrize(
    "area", ["0,0,9,9", "0099", 9, (0, 0, 9), (0, 64, 0, 9, 70, 9), (0, 0, 9.5, 9), [(0, 0), (9, 9)]]
)
def test_an_area_that_is_not_four_whole_numbers_is_refused_in_words(tmp_path, area):
    with pytest.raises(ValueError, match=r"area must be four whole numbers \(x0, z0, x1, z1\)"):
        load_terrain(tmp_path, area)
