"""Blocks from before 1.13, in MCEdit's files and in palettes."""

import numpy as np
import pytest
from legacy_support import byte_array, mcedit, read, row_of, structure, volume_of
from nbtlib import Int, String, parse_nbt

from hearth.blocks import block
from hearth.formats import FormatError
from hearth.formats.palette import entry_text


def texts(data):
    content = read(data)
    return [entry_text(content.palette[place]).removeprefix("minecraft:") for place in content.cells[:, 0, 0]]


def test_every_id_and_data_value_gives_a_complete_state():
    ids = [*range(253), 255]
    volume = volume_of(mcedit({(2 * x, 0, 2 * data): (x, data) for x in ids for data in range(16)}))
    assert volume.count == 16 * (len(ids) - 1)


@pytest.mark.parametrize(
    ("old", "tile", "new"),
    [
        ((1, 1), None, "granite"),
        ((2, 0), None, "grass_block"),
        ((31, 1), None, "short_grass"),
        ((44, 8), None, "smooth_stone_slab[type=top]"),
        ((53, 6), None, "oak_stairs[facing=south,half=top]"),
        ((50, 0), None, "torch"),
        ((50, 2), None, "wall_torch[facing=west]"),
        ((69, 6), None, "lever[face=floor,facing=west]"),
        ((118, 2), None, "water_cauldron[level=2]"),
        ((149, 9), None, "comparator[facing=west,powered=true]"),
        ((26, 8), None, "red_bed[facing=south,part=head]"),
        ((26, 8), '{id: "minecraft:bed", color: 11}', "blue_bed[facing=south,part=head]"),
        ((176, 4), '{id: "Banner", Base: 1}', "red_banner[rotation=4]"),
        ((177, 5), '{id: "Banner", Base: 0}', "black_wall_banner[facing=east]"),
        ((140, 0), '{id: "FlowerPot", Item: 38, Data: 2}', "potted_allium"),
        ((140, 0), '{id: "minecraft:flower_pot", Item: "minecraft:sapling", Data: 5}', "potted_dark_oak_sapling"),
        ((140, 9), '{id: "minecraft:flower_pot", Item: "minecraft:air", Data: 0}', "flower_pot"),
        ((140, 9), None, "potted_cactus"),
        ((144, 1), '{id: "Skull", SkullType: 4b, Rot: 7b}', "creeper_head[rotation=7]"),
        ((144, 4), '{id: "Skull", SkullType: 1b, Rot: 0b}', "wither_skeleton_wall_skull[facing=west]"),
        ((25, 0), '{id: "Music", note: 12b}', "note_block[note=12]"),
        ((146, 3), '{id: "Chest"}', "trapped_chest[facing=south]"),
    ],
)
def test_a_block_by_itself(old, tile, new):
    assert row_of(mcedit({(0, 0, 0): old}, tile and {(0, 0, 0): tile})) == [block(new)]


#: Blocks round (1, 1, 1), by their steps from it, and what that cell then holds.
SURROUNDED = [
    ({(0, 0, 0): (64, 5), (0, 1, 0): (64, 9)}, "oak_door[facing=south,half=lower,hinge=right,open=true]"),
    ({(0, -1, 0): (64, 5), (0, 0, 0): (64, 9)}, "oak_door[facing=south,half=upper,hinge=right,open=true]"),
    ({(0, -1, 0): (175, 4), (0, 0, 0): (175, 10)}, "rose_bush[half=upper]"),
    ({(0, 0, 0): 85, (1, 0, 0): 1, (0, 0, 1): 188, (-1, 0, 0): 113}, "oak_fence[east=true,south=true]"),
    ({(0, 0, 0): 102, (0, 0, -1): 101}, "glass_pane[north=true]"),
    ({(0, 0, 0): 139, (1, 0, 0): 139, (-1, 0, 0): 1}, "cobblestone_wall[east=low,west=low,up=false]"),
    ({(0, 0, 0): 139, (1, 0, 0): 139, (-1, 0, 0): 1, (0, 1, 0): 1}, "cobblestone_wall[east=low,west=low,up=true]"),
    ({(0, 0, 0): (53, 0), (1, 0, 0): (53, 2)}, "oak_stairs[facing=east,shape=outer_right]"),
    ({(0, 0, 0): (54, 2), (1, 0, 0): (54, 2)}, "chest[facing=north,type=left]"),
    ({(0, 0, 0): (54, 2), (-1, 0, 0): (54, 2), (1, 0, 0): (54, 2)}, "chest[facing=north,type=right]"),
    ({(0, 0, 0): (54, 2), (1, 0, 0): (146, 2)}, "chest[facing=north,type=single]"),
    ({(0, 0, 0): 55}, "redstone_wire[east=side,north=side,south=side,west=side]"),
    ({(0, 0, 0): 55, (1, 0, 0): 1, (1, 1, 0): 55, (0, -1, 1): 55}, "redstone_wire[east=up,south=side]"),
    ({(0, 0, 0): 55, (1, 0, 0): (93, 1), (0, 0, 1): (93, 1)}, "redstone_wire[east=side,west=side]"),
    ({(0, 0, 0): (93, 0), (1, 0, 0): (94, 3)}, "repeater[facing=south,locked=true]"),
    ({(0, 0, 0): 132, (1, 0, 0): 132, (-1, 0, 0): (131, 3)}, "tripwire[east=true,west=true]"),
    ({(0, 0, 0): 25, (0, -1, 0): 5}, "note_block[instrument=bass]"),
    ({(0, 0, 0): 2, (0, 1, 0): 78}, "grass_block[snowy=true]"),
    ({(0, 0, 0): 18, (1, 0, 0): 17}, "oak_leaves[distance=1,persistent=false]"),
    ({(0, 0, 0): 18}, "oak_leaves[distance=7,persistent=true]"),
    ({(0, 0, 0): (105, 7), (0, 0, 1): 103}, "attached_melon_stem[facing=south]"),
    ({(0, 0, 0): 86, (0, 0, 1): (104, 7)}, "pumpkin"),
    ({(0, 0, 0): 199, (0, -1, 0): 121, (0, 1, 0): 200}, "chorus_plant[down=true,up=true]"),
    ({(0, 0, 0): 51, (1, 0, 0): 5}, "fire[east=true]"),
    ({(0, 0, 0): 106, (0, 1, 0): 1}, "vine[up=true]"),
]


@pytest.mark.parametrize(("near", "new"), SURROUNDED)
def test_a_block_among_its_neighbours(near, new):
    volume = volume_of(mcedit({(x + 1, y + 1, z + 1): old for (x, y, z), old in near.items()}))
    assert volume.state((1, 1, 1)) == block(new)


def test_the_palette_is_that_of_the_version_that_is_stamped():
    data = mcedit({(0, 0, 0): (31, 1), (1, 0, 0): 118, (2, 0, 0): (66, 1), (3, 0, 0): (44, 0)})
    assert read(data).data_version == 1631
    assert texts(data) == [
        "grass",
        "cauldron[level=0]",
        "rail[shape=east_west]",
        "stone_slab[type=bottom,waterlogged=false]",
    ]


@pytest.mark.parametrize(
    "more",
    [
        {"AddBlocks": byte_array([0x10, 0, 0]), "WEOriginX": Int(0)},
        {"AddBlocks": byte_array([0x01, 0]), "SchematicaMapping": parse_nbt('{"minecraft:stone": 1s}')},
        {"AddBlocks": byte_array([0, 1, 0, 0])},
        {"Add": byte_array([0, 1, 0, 0])},
    ],
)
def test_each_tools_high_bits_of_an_id(more):
    data = mcedit({(0, 0, 0): 1, (1, 0, 0): (137, 3), (3, 0, 0): 1}, **more)
    assert texts(data) == ["stone", "unknown:id_393[data=3]", "air", "stone"]


@pytest.mark.parametrize("nibbles", [[0x01, 0x10, 0, 0], [0x10, 0x01, 0, 0]])
def test_without_a_tools_mark_the_order_that_makes_up_no_ids_is_taken(nibbles):
    data = mcedit({(x, 0, 0): each for x, each in enumerate([1, 9, 9, 2, 1, 2, 0])}, AddBlocks=byte_array(nibbles))
    assert texts(data)[:4] == ["stone", "unknown:id_265", "unknown:id_265", "grass_block[snowy=false]"]


@pytest.mark.parametrize(
    ("key", "names"),
    [
        ("SchematicaMapping", '{"minecraft:wool": 1s, "Some:Big Pipe": 2s}'),
        ("BlockIDs", '{"1": "minecraft:wool", "2": "Some:Big Pipe"}'),
        ("Palette", '["minecraft:air", "minecraft:wool", "Some:Big Pipe"]'),
    ],
)
def test_a_files_own_names_for_its_ids_count(key, names):
    data = mcedit({(0, 0, 0): (1, 14), (1, 0, 0): 2}, **{key: parse_nbt(names)})
    assert texts(data) == ["red_wool", "some:big_pipe"]
    assert "WorldEdit would ignore" in read(data).ambiguities[0]


def test_cells_run_along_x_then_z_then_y():
    ids = np.arange(12) % 5 + 1
    volume = volume_of(mcedit({(1, 1, 2): 0}, Blocks=byte_array(ids)))
    assert [volume.state(pos).name for pos in ((1, 0, 0), (0, 0, 1), (1, 1, 1))] == [
        "grass_block",
        "dirt",
        "oak_planks",
    ]


@pytest.mark.parametrize(
    ("more", "cause"),
    [
        ({"Materials": String("Pocket")}, "Bedrock"),
        ({"Materials": String("Classic")}, "Classic"),
        ({"Data": byte_array([0])}, "Data is truncated"),
        ({"Width": String("2")}, "lacks Width"),
        ({"Width": Int(60_000), "Length": Int(60_000)}, "past the limit"),
    ],
)
def test_a_wrong_file_names_its_cause(more, cause):
    with pytest.raises(FormatError, match=cause):
        read(mcedit({(1, 0, 0): 1}, **more))


OLD_STATES = {
    "stone[variant=granite]": "granite",
    "grass[snowy=false]": "grass_block",
    "carpet[color=silver]": "light_gray_carpet",
    "snow": "snow_block",
    "snow_layer[layers=3]": "snow[layers=3]",
    "stone_slab[half=top,variant=brick]": "brick_slab[type=top]",
    "double_stone_slab[seamless=true,variant=stone]": "smooth_stone",
    "log2[axis=x,variant=dark_oak]": "dark_oak_log[axis=x]",
    "log[axis=none,variant=birch]": "birch_wood",
    "quartz_block[variant=lines_z]": "quartz_pillar[axis=z]",
    "torch[facing=north]": "wall_torch[facing=north]",
    "wooden_button[facing=up,powered=false]": "oak_button[face=floor]",
    "lit_furnace[facing=east]": "furnace[facing=east,lit=true]",
    "anvil[damage=2,facing=west]": "damaged_anvil[facing=west]",
    "trapdoor[facing=east,half=top,open=true]": "oak_trapdoor[facing=east,half=top,open=true]",
}


@pytest.mark.parametrize("marks", [{"DataVersion": Int(1343)}, {"version": Int(1)}, {}])
def test_a_structure_of_1_12_or_before(marks):
    assert row_of(structure(OLD_STATES, **marks)) == list(map(block, OLD_STATES.values()))


def test_a_name_that_both_ages_have_goes_by_the_data_version():
    assert row_of(structure(["snow"], DataVersion=Int(1343))) == [block("snow_block")]
    assert row_of(structure(["snow[layers=1]"], DataVersion=Int(1631))) == [block("snow")]
