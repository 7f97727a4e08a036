import json

import nbtlib
import pytest

from hearth.blocks import BlockEntity, BlockError, Item, block, block_entity_id, container, sign
from hearth.blocks.registry import KINDS


def stacks(contents):
    return [(item["Slot"], item["id"], item["count"]) for item in contents.nbt(block("chest")).unpack()["Items"]]


def test_the_game_has_44_kinds_of_block_entity():
    assert len({block_entity_id(block(name)) for name in KINDS} - {None}) == 44


@pytest.mark.parametrize(
    ("name", "kind"),
    [
        *[(name, "minecraft:sign") for name in ("oak_sign", "cherry_wall_sign")],
        *[(name, "minecraft:hanging_sign") for name in ("oak_hanging_sign", "oak_wall_hanging_sign")],
        ("barrel", "minecraft:barrel"),
        ("red_bed", "minecraft:bed"),
        ("soul_campfire", "minecraft:campfire"),
        ("spawner", "minecraft:mob_spawner"),
        ("zombie_wall_head", "minecraft:skull"),
        *[(name, None) for name in ("piston_head", "crafting_table", "flower_pot", "bedrock")],
    ],
)
def test_block_entity_ids(name, kind):
    assert block_entity_id(block(name)) == kind


def test_a_container_has_the_tags_of_the_game():
    compound = container({"bread": 3}, name="Larder").nbt(block("barrel"))
    assert compound.snbt(compact=True) == nbtlib.parse_nbt(
        """{id:"minecraft:barrel",CustomName:'"Larder"',Items:[{Slot:0b,count:3,id:"minecraft:bread"}]}"""
    ).snbt(compact=True)


def test_items_are_split_into_stacks_around_those_with_a_slot():
    contents = container([Item("minecraft:egg", 20), Item("iron_axe", 2), Item("wheat", 64, slot=1)])
    names = ["egg", "wheat", "egg", "iron_axe", "iron_axe"]
    assert stacks(contents) == list(zip(range(5), (f"minecraft:{n}" for n in names), [16, 64, 4, 1, 1], strict=True))


@pytest.mark.parametrize(
    ("make", "message"),
    [
        (lambda: container({"bred": 1}), "did you mean 'bread'"),
        (lambda: container({"water": 1}), "unknown item"),
        (lambda: container({"bread": 0}), "whole number"),
        (lambda: container({"bread": 1.5}), "whole number"),
        (lambda: container({"bread": 27 * 64 + 1}), "no free slot"),
        (lambda: container([Item("egg", 17, slot=0)]), "holds 16"),
        (lambda: container([Item("egg", slot=27)]), "0 to 26"),
        (lambda: container([Item("egg", slot=2), Item("bread", slot=2)]), "taken"),
        (lambda: sign(*"abcde"), "4 lines, not 5"),
        (lambda: sign("Inn", colour="grey"), "did you mean 'gray'"),
        (lambda: sign("Inn").nbt(block("stone")), "cannot carry"),
        (lambda: BlockEntity.from_nbt({"mixed": [1, "a"]}), "one type"),
        (lambda: BlockEntity.from_nbt({"seed": 2**40}), "nbtlib.Long"),
        (lambda: BlockEntity.from_nbt({"nothing": None}), "cannot be stored"),
    ],
)
def test_a_mistake_is_named(make, message):
    with pytest.raises(BlockError, match=message):
        make()


@pytest.mark.parametrize(
    ("data", "fitting"),
    [
        (container({"coal": 5 * 64}), ["chest", "hopper"]),
        (container({"coal": 5 * 64 + 1}), ["chest"]),
        (container(), ["chest", "hopper", "furnace"]),
        (sign("Inn"), ["oak_sign", "oak_wall_hanging_sign"]),
        (BlockEntity.from_nbt({"id": "minecraft:furnace"}), ["furnace"]),
    ],
)
def test_data_fits_only_blocks_that_can_carry_it(data, fitting):
    tried = ["stone", "chest", "hopper", "furnace", "ender_chest", "oak_sign", "oak_wall_hanging_sign"]
    assert [name for name in tried if data.fits(block(name))] == fitting


def test_a_sign_has_four_lines_of_json_on_each_side():
    assert sign("The", "Inn", back="Out", colour="red", glowing=True).nbt(block("oak_sign")).unpack() == {
        "id": "minecraft:sign",
        "is_waxed": 0,
        "front_text": {"messages": ['"The"', '"Inn"', '""', '""'], "color": "red", "has_glowing_text": 1},
        "back_text": {"messages": ['"Out"', '""', '""', '""'], "color": "red", "has_glowing_text": 1},
    }


@pytest.mark.parametrize("text", ['{"text":"a","bold":true}', '"},{"', "back\\slash", "[1]", "null", "Café 🍺", "a\0b"])
def test_what_a_user_writes_stays_text(text):
    line = sign(text).nbt(block("oak_sign")).unpack()["front_text"]["messages"][0]
    title = container(name=text).nbt(block("chest")).unpack()["CustomName"]
    assert json.loads(line) == json.loads(title) == text


def test_data_is_a_value_that_ignores_position_and_key_order_but_not_tag_types():
    text = '{id:"minecraft:furnace",x:1,y:2,z:3,BurnTime:5s,a:[I;1,2],b:[[1.5d],["s"]],c:{d:7L,e:0.1f}}'
    compound, furnace = nbtlib.parse_nbt(text), block("furnace")
    data = BlockEntity.from_nbt(compound)
    data.nbt(furnace)["c"].clear()
    assert {data} == {BlockEntity.from_nbt(dict(reversed({**compound, "x": 9}.items())))}
    assert data == BlockEntity.from_nbt(data.nbt(furnace))
    assert data != BlockEntity.from_nbt({**compound, "BurnTime": 5})
