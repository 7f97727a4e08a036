from dataclasses import replace

import numpy as np
import pytest
from physics_support import built

from hearth.blocks import AIR, UNKNOWN, BlockVolume, Entity, block, container
from hearth.geometry import Box, Region

BOX = Box(-2, 3, 10, 1, 4, 12)
CHEST = (0, 4, 11)
COW, PIG = Entity("cow", (-1.3, 4, 10.5)), Entity("pig", (1.5, 4, 12.5))


def farm():
    volume = built(BOX, (BOX.layers(3), "dirt"), (CHEST, "chest"), ((1, 4, 10), "cave_air"))
    return replace(volume, block_entities={CHEST: container({"wheat": 9})}, entities=(COW, PIG))


@pytest.mark.parametrize("outside", [0, UNKNOWN])
def test_every_way_of_reading_agrees_inside_and_out(outside):
    states = np.arange(1, BOX.volume + 1, dtype=np.uint16).reshape(BOX.size)
    volume, around = BlockVolume(BOX, states, outside=outside), BOX.grown(2)
    expected = np.pad(states, 2, constant_values=outside)
    assert np.array_equal(volume.dense(around), expected)
    assert np.array_equal(volume.read(Region.of(around).keys.reshape(around.size)), expected)
    assert [volume.state(pos).id for pos in Region.of(BOX)] == states.ravel().tolist()
    assert volume.state(around.low) is AIR


def test_far_cells_are_outside():
    far = Region.of((-999_999, 3, 10), (999_999, 3, 10), (0, -999_999, 10), (0, 3, 999_999))
    assert farm().read(far.keys).tolist() == [0] * 4
    assert not farm().dense(BOX.moved(100)).any()


def test_states_must_fill_the_box():
    with pytest.raises(ValueError, match=r"shape \(4, 2, 3\)"):
        BlockVolume(BOX, np.zeros((3, 2, 4), np.uint16))


def test_neither_air_nor_unknown_is_counted():
    volume = farm()
    volume.states[0, 0, 0] = UNKNOWN
    assert volume.count == 12


def test_a_changed_copy_keeps_block_entities_only_where_they_fit():
    volume = farm()
    assert volume.with_blocks({CHEST: "barrel"}).block_entities == volume.block_entities
    assert volume.with_blocks({CHEST: block("stone")}).block_entities == {}
    assert volume == farm()
    with pytest.raises(ValueError, match="outside the volume"):
        volume.with_blocks({(0, 0, 0): "stone"})


def test_moving_takes_everything_along_and_keeps_the_digest():
    moved = farm().moved(1000, -3, 5)
    assert moved.state((1000, 1, 16)).name == "chest"
    assert list(moved.block_entities) == [(1000, 1, 16)]
    assert moved.entities[1].position == (1001.5, 1, 17.5)
    assert moved.digest() == farm().digest()
    assert moved != farm()


def test_the_digest_is_the_same_on_every_platform_and_in_any_entity_order():
    assert farm().digest() == "daf78656696c1c06c6b7b82e020f3cac70844f6ce257ff9df5690f6091730704"
    assert replace(farm(), entities=(PIG, COW)) == farm()


def test_every_kind_of_change_alters_the_digest():
    variants = [
        farm(),
        farm().with_blocks({CHEST: "chest[facing=east]"}),
        farm().with_blocks({(1, 4, 10): "air", (1, 4, 11): "cave_air"}),
        replace(farm(), block_entities={CHEST: container({"wheat": 8})}),
        replace(farm(), entities=(COW,)),
        replace(farm(), entities=(COW, Entity("pig", PIG.position, yaw=1))),
        built(Box(0, 0, 0, 1, 0, 0)),
        built(Box(0, 0, 0, 0, 0, 1)),
    ]
    assert len({volume.digest() for volume in variants}) == len(variants)
