import csv
import io

import numpy as np
import pytest
from formats_support import hearth

from hearth.blocks import BlockVolume, Entity, State, block
from hearth.blocks.registry import KINDS, STACK_SIZES
from hearth.formats import Verbatim, encode
from hearth.formats.materials import items_for
from hearth.formats.palette import parsed_entry
from hearth.geometry import Box


def row_of(*blocks, entities=()):
    states = np.array([block(each).id for each in blocks], np.uint16).reshape(-1, 1, 1)
    return Verbatim.of(BlockVolume(Box(1, 0, 0, len(blocks), 0, 0), states, entities=entities), "a")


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
