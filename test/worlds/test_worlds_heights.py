"""Superflat worlds, the floor and the build limit of a world, and land without ground."""

import numpy as np
import pytest
from nbtlib import String

from hearth import Box, Contract, Permit, Refused, Scene, encapsulate
from hearth.blocks import BlockEntity, BlockVolume, block, tables
from hearth.components import SavedLand, Settlement
from hearth.environment import EXCAVATE
from hearth.formats.saved_area import SavedArea
from hearth.programs import dwelling

CLASSIC = ["bedrock", "dirt", "dirt", "grass_block"]


def superflat(layers, size=64, height=96):
    states = np.zeros((size, height, size), np.uint16)
    states[:, : len(layers)] = np.array([block(name).id for name in layers])[:, None]
    return BlockVolume(Box(0, -64, 0, size - 1, height - 65, size - 1), states)


def scene_on(volume):
    scene = Scene(0)
    scene.place("land", SavedLand(SavedArea(volume, in_world=True)))
    return scene


@pytest.mark.parametrize(
    "layers",
    [
        CLASSIC,
        ["bedrock", "grass_block"],
        ["white_concrete"],
        ["cut_sandstone"] * 12,
        ["bedrock", "dirt", "dirt", "gravel"],
        ["bedrock", "stone", "glass", "oak_planks"],
    ],
    ids=lambda layers: f"{len(layers)} to {layers[-1]}",
)
def test_a_village_stands_on_a_superflat_world_and_leaves_its_floor_whole(layers):
    volume = superflat(layers)
    scene = scene_on(volume)
    scene.place("village", Settlement(home=dwelling))
    assert scene.validate().ok and scene.bounds.y0 == -64
    floor = scene.volume().dense(volume.box.layers(-64, -64))
    assert tables.collides()[floor].all() and (layers[0] != "bedrock" or (floor == block("bedrock").id).all())


def test_a_house_of_the_same_block_as_its_superflat_world_is_built():
    volume = superflat(["stone_bricks"] * 4, size=32)
    volume.states[10:14, 4:7, 10] = block("stone_bricks").id
    scene = scene_on(volume)
    assert [scene.at(10, y, 10).chain[0].type for y in (-61, -60)] == ["terrain.found", "structure.found"]


def writing(at, name, how="put"):
    return encapsulate("mark", lambda build: getattr(build, how)(at, name), Contract(permits=[Permit(EXCAVATE)]))


@pytest.mark.parametrize(
    ("at", "name", "said"),
    [
        (Box(5, -63, 5, 5, 32, 5), "stone", "build limit, y = 31"),
        ((5, -65, 5), "stone", "bottom of the world, at y = -64"),
        ((5, -64, 5), "air", "bottom of the world"),
    ],
)
def test_nothing_is_written_past_the_floor_or_the_build_limit(at, name, said):
    scene = scene_on(superflat(["stone"], size=16))
    scene.place("tallest", writing(Box(2, -63, 2, 2, 31, 2), "stone"))
    with pytest.raises(Refused, match=said):
        scene.place("past", writing(at, name))


def test_ornament_past_the_build_limit_is_left_out():
    scene = scene_on(superflat(["stone"], size=16))
    scene.place("pole", writing(Box(2, -63, 2, 2, 40, 2), "stone", "adorn"))
    assert scene.bounds.y1 == 31


def test_a_village_under_the_build_limit_is_refused_with_the_limit():
    with pytest.raises(Refused, match="build limit, y = -57"):
        scene_on(superflat(CLASSIC, height=8)).place("village", Settlement(home=dwelling))


@pytest.mark.parametrize(("name", "said"), [("air", "it is empty"), ("oak_planks", "its blocks are oak_planks")])
def test_land_without_ground_is_refused(name, said):
    volume = superflat(["air"], size=32)
    volume.states[4:12, 20, 4:12] = block(name).id
    with pytest.raises(Refused, match=f"no ground to build on: .*{said}"):
        scene_on(volume)


@pytest.mark.parametrize(("at", "carried"), [((0, 0, 0), True), ((40, 0, 0), False)])
def test_a_moved_copy_of_old_land_carries_no_old_data(at, carried):
    volume = superflat(CLASSIC, size=16)
    volume.states[3, 4, 3] = block("chest").id
    volume.block_entities[3, -60, 3] = BlockEntity.from_nbt({"Lock": String("key")})
    scene = Scene(0)
    scene.place("land", SavedLand(SavedArea(volume, versions=frozenset({3465}))), at)
    assert bool(scene.volume().block_entities) == carried
