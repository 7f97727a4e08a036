import math

import nbtlib
import pytest

from hearth.blocks import BlockError, Entity
from hearth.geometry import Frame


def hanging(kind, **data):
    return Entity(kind, (2.5, 1.5, 0.03125), data={"TileX": 2, "TileY": 1, "TileZ": 0, **data})


def tile(entity):
    return tuple(int(entity.data[f"Tile{axis}"]) for axis in "XYZ")


def test_an_entity_has_the_tags_of_the_game_and_reads_back():
    cow = Entity("minecraft:cow", (1.5, 2, 3.5), yaw=-90, data={"NoAI": True})
    assert cow.nbt().snbt(compact=True) == '{NoAI:1b,id:"minecraft:cow",Pos:[1.5d,2.0d,3.5d],Rotation:[270.0f,0.0f]}'
    assert {Entity.from_nbt(cow.nbt())} == {cow}


def test_a_file_may_hold_kinds_that_a_program_may_not_name():
    assert Entity.from_nbt({"id": "mod:yak", "Pos": [0, 0, 0]}).nbt()["id"] == "mod:yak"
    with pytest.raises(BlockError, match="did you mean 'armor_stand'"):
        Entity("armour_stand", (0, 0, 0))


@pytest.mark.parametrize("position", [(0, 0), (0, math.nan, 0), (math.inf, 0, 0)])
def test_a_position_is_three_finite_numbers(position):
    with pytest.raises(BlockError, match="three finite numbers"):
        Entity("cow", position)


@pytest.mark.parametrize(
    ("frame", "position", "yaw"),
    [
        (Frame((10, 1, -5)), (12.25, 1, -4.5), 30),
        (Frame(turns=1), (0.5, 0, 2.25), 120),
        (Frame(mirrored=True), (-1.25, 0, 0.5), 330),
        (Frame((10, 0, 0), 1, True), (10.5, 0, -1.25), 60),
    ],
)
def test_an_entity_moves_and_turns_with_its_cell(frame, position, yaw):
    moved = Entity("cow", (2.25, 0, 0.5), yaw=30, pitch=10).transformed(frame)
    assert (moved.position, moved.yaw, moved.pitch) == (position, yaw, 10)


@pytest.mark.parametrize("turns", range(4))
@pytest.mark.parametrize("mirrored", [False, True])
def test_the_inverse_frame_brings_an_entity_back(turns, mirrored):
    frame = Frame((1001, -7, 33), turns, mirrored)
    for entity in (Entity("pig", (0.1, 0.2, 0.3), 12.3), hanging("painting", facing=nbtlib.Byte(0), variant="pool")):
        assert entity.transformed(frame).transformed(frame.inverse()) == entity


@pytest.mark.parametrize(
    ("kind", "key", "south", "west"), [("item_frame", "Facing", 3, 4), ("painting", "facing", 0, 1)]
)
def test_a_hanging_entity_turns_with_its_wall(kind, key, south, west):
    turned = hanging(kind, **{key: nbtlib.Byte(south)}).transformed(Frame((0, 5, 0), 1))
    assert (turned.data[key].snbt(), tile(turned)) == (f"{west}b", (0, 6, 2))


@pytest.mark.parametrize(("variant", "x"), [("minecraft:kebab", -2), ("minecraft:pool", -3)])
def test_a_mirrored_painting_covers_the_mirrored_cells(variant, x):
    # Facing south, one two wide covers its own cell and the next to the east: 2 and 3, which become -3 and -2.
    painting = hanging("painting", facing=nbtlib.Byte(0), variant=variant)
    assert tile(painting.transformed(Frame(mirrored=True))) == (x, 1, 0)
