import csv
import io

import numpy as np
import pytest
from formats_support import hearth
from legacy_support import read, structure
from nbtlib import Int

from hearth.blocks import BlockVolume, Entity, State, block
from hearth.blocks.registry import KINDS, STACK_SIZES
from hearth.formats import RawSchematic, encode
from hearth.formats.materials import items_for, materials_of
from hearth.formats.palette import parsed_entry
from hearth.geometry import Box


def row_of(*blocks, entities=()):
    states = np.array([block(each).id for each in blocks], np.uint16).reshape(-1, 1, 1)
    return RawSchematic.of(BlockVolume(Box(1, 0, 0, len(blocks), 0, 0), states, entities=entities), "a")


def saved(content, path):
    path.write_bytes(encode(content, path))
    return path


@pytest.mark.parametrize(
    ("blocks", "items"),
    [
        (["oak_door[half=lower]", "oak_door[half=upper]"], {"oak_door": 1}),
        (["red_bed[part=head]", "red_bed[part=foot]"], {"red_bed": 1}),
        (["lilac[half=lower]", "lilac[half=upper]", "oak_stairs[half=top]"], {"lilac": 1, "oak_stairs": 1}),
        (["oak_slab[type=double]", "oak_slab[type=top]"], {"oak_slab": 3}),
        (["candle[candles=3]", "candle_cake", "snow[layers=5]"], {"candle": 4, "cake": 1, "snow": 5}),
        (["torch", "wall_torch", "oak_wall_sign", "mud_brick_wall"], {"torch": 2, "oak_sign": 1, "mud_brick_wall": 1}),
        (["potted_azalea_bush", "wheat", "farmland"], {"flower_pot": 1, "azalea": 1, "wheat_seeds": 1, "dirt": 1}),
        (["water", "water[level=3]", "water_cauldron"], {"water_bucket": 2, "cauldron": 1}),
        (["vine[north=true,east=true]", "piston", "piston_head"], {"vine": 2, "piston": 1}),
        (["air", "cave_air", "structure_void", "fire"], {}),
    ],
)
def test_blocks_are_counted_as_the_items_that_place_them(blocks, items, tmp_path):
    found = hearth("materials", saved(row_of(*blocks), tmp_path / "a.schem"), "--json")
    assert {each["item"]: each["count"] for each in found["materials"]} == items


def test_every_block_asks_only_for_items_that_exist():
    states = [State.of(kind.default) for kind in KINDS.values()]
    assert {item for state in states for item in items_for(state.name, state.properties)} <= STACK_SIZES.keys()


def test_the_table_and_the_csv_give_stacks(tmp_path):
    entities = (Entity("boat", (1, 0, 0), data={"Type": "birch"}), Entity("cow", (1, 0, 0)))
    path = saved(row_of(*["stone"] * 130, *["oak_sign"] * 16, entities=entities), tmp_path / "a.nbt")
    assert hearth("materials", path).splitlines() == [
        "item        count  stacks",
        "stone         130  2 x 64 + 2",
        "oak_sign       16  1 x 16",
        "birch_boat      1",
        "Items: 147. Slots: 5. Chests or shulker boxes: 1.",
    ]
    assert hearth("materials", path, "--csv").splitlines()[:2] == [
        "item,count,stack_size,stacks,rest",
        "stone,130,64,2,2",
    ]
    assert "not both" in hearth("materials", path, "--csv", "--json", code=2)["error"]


def test_a_name_from_the_file_stays_text_in_the_csv(tmp_path):
    content = row_of("stone")
    content.palette[1] = parsed_entry('=SUM(1,"2")')
    rows = list(csv.reader(io.StringIO(hearth("materials", saved(content, tmp_path / "a.nbt"), "--csv"))))
    assert rows[1] == ['\'=SUM(1,"2")', "1", "64", "0", "1"]


@pytest.mark.parametrize(
    ("version", "states", "needed"),
    [
        (2230, ["cauldron[level=3]"], {"cauldron": (1, 64), "water_bucket": (1, 1)}),
        (1631, ["stone_slab[type=double]", "wall_sign"], {"smooth_stone_slab": (2, 64), "oak_sign": (1, 16)}),
        (1343, ["grass[snowy=false]", "wool[color=red]"], {"grass_block": (1, 64), "red_wool": (1, 64)}),
        (4671, ["copper_torch", "copper_wall_torch"], {"copper_torch": (2, 64)}),
        (4671, ["pale_oak_wall_hanging_sign"], {"pale_oak_hanging_sign": (1, 16)}),
        (4671, ["leaf_litter[segment_amount=4]"], {"leaf_litter": (4, 64)}),
        (4671, ["wildflowers[flower_amount=3]"], {"wildflowers": (3, 64)}),
        (4671, ["resin_clump[up=true,east=true,west=false]"], {"resin_clump": (2, 64)}),
        (4671, ["pale_moss_carpet[bottom=true]", "pale_moss_carpet[bottom=false]"], {"pale_moss_carpet": (1, 64)}),
        (4671, ["potted_open_eyeblossom"], {"flower_pot": (1, 64), "open_eyeblossom": (1, 64)}),
        (5023, ["poplar_door[half=lower]", "poplar_door[half=upper]"], {"poplar_door": (1, 64)}),
        (5023, ["red_wool_slab[type=double]"], {"red_wool_slab": (2, 64)}),
        (
            3955,
            ["mod:fir_wall_sign", "mod:potted_fir"],
            {"mod:fir_sign": (1, 16), "mod:fir": (1, 64), "flower_pot": (1, 64)},
        ),
        (3955, ["mod:wall_lamp[type=double]", "mod:press[layers=4]"], {"mod:wall_lamp": (1, 64), "mod:press": (1, 64)}),
    ],
)
def test_blocks_of_other_versions_and_of_mods(version, states, needed):
    materials = materials_of(read(structure(states, DataVersion=Int(version))))
    assert {each.item: (each.count, each.stack_size) for each in materials} == needed
