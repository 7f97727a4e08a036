"""Fire and lava are tried at the last cell that they reach and at the first that they do not."""

import numpy as np
import pytest
from formats_support import write_litematic
from toys import toy

from hearth import Box, Scene
from hearth.blocks import BlockVolume, block
from hearth.kernel import Check
from hearth.persistence import check_file
from hearth.rules import fireproof

SPACE = Box(-6, -6, -6, 6, 8, 6)
HOME, BELOW = (0, 0, 0), (0, -1, 0)
HEARTH = {HOME: "fire", BELOW: "netherrack"}
LAVA = {HOME: "lava"}
LID = [(x, 1, z) for x in (-1, 0, 1) for z in (-1, 0, 1)]


def volume(blocks, fill="air"):
    return BlockVolume(SPACE, np.full(SPACE.size, block(fill).id, np.uint16)).with_blocks(blocks)


def alight(blocks, fill="air"):
    return [at for at, _ in fireproof.check(Check(volume(blocks, fill), SPACE, {}, {}, None, Scene()))]


def turns(x, y, z):
    return [(x, y, z), (-z, y, x), (-x, y, -z), (z, y, -x)]


@pytest.mark.parametrize(
    ("source", "reached", "spared"),
    [
        (HEARTH, (2, 0, 0), (3, 0, 0)),
        (HEARTH, (2, 0, 1), (2, 0, 2)),
        (HEARTH, (0, 5, 0), (0, 6, 0)),
        (HEARTH, (1, 5, 1), (2, 5, 1)),
        (HEARTH, (2, 4, 1), (2, 5, 0)),
        (HEARTH, (1, -2, 1), (1, -3, 1)),
        (HEARTH, (2, -1, 0), (2, -2, 0)),
        (HEARTH, (1, -2, 0), (0, -2, 0)),
        (LAVA, (1, 0, 1), (2, 0, 0)),
        (LAVA, (1, 0, 0), BELOW),
        (LAVA, (2, 1, 2), (3, 1, 0)),
        (LAVA, (3, 2, 2), (4, 2, 0)),
        (LAVA, (2, 2, 2), (3, 2, 3)),
        (LAVA, (0, 3, 0), (0, 4, 0)),
        (LAVA, (2, 3, 2), (3, 3, 0)),
    ],
)
def test_the_edge_of_the_reach(source, reached, spared):
    for near, far in zip(turns(*reached), turns(*spared), strict=True):
        assert alight({**source, near: "oak_planks"}) == [near]
        assert alight({**source, far: "oak_planks"}) == []


def test_fire_leaps_a_wall_but_needs_air_beside_the_fuel():
    beam = {**HEARTH, (0, 5, 0): "oak_log"}
    assert alight(beam, fill="stone") == []
    assert alight({**beam, (0, 4, 0): "cave_air"}, fill="stone") == [(0, 5, 0)]
    assert alight({**HEARTH, (1, 0, 0): "oak_log"}, fill="stone") == [(1, 0, 0)]


def test_only_a_fire_that_lasts_leaps():
    fire = {HOME: "fire[age=3]", (0, 3, 0): "white_wool"}
    assert alight({**fire, BELOW: "stone"}) == []
    assert alight({**fire, BELOW: "magma_block"}) == [(0, 3, 0)]
    assert alight({**fire, BELOW: "oak_log"}) == [BELOW, (0, 3, 0)]


@pytest.mark.parametrize(("lid", "stops"), [("glass", True), ("iron_bars", True), ("cobweb", False), ("torch", False)])
def test_a_solid_lid_stops_lava(lid, stops):
    assert alight({**LAVA, **dict.fromkeys(LID, lid), (0, 3, 0): "oak_planks"}) == ([] if stops else [(0, 3, 0)])


def test_a_spark_finds_a_gap_at_the_corner_of_a_lid():
    assert alight({**LAVA, **dict.fromkeys(LID[1:], "stone"), (-2, 3, -2): "oak_planks"}) == [(-2, 3, -2)]


@pytest.mark.parametrize(
    ("fuel", "by_fire", "by_lava"),
    [
        ("spruce_stairs", True, True),
        ("birch_leaves", True, True),
        ("red_carpet", True, True),
        ("hay_block", True, False),
        ("poppy", True, False),
        ("chest", False, True),
        ("oak_door", False, True),
        ("oak_slab[waterlogged=true]", False, True),
        ("crimson_planks", False, False),
        ("warped_stem", False, False),
        ("moss_carpet", False, False),
        ("potted_red_tulip", False, False),
        ("petrified_oak_slab", False, False),
    ],
)
def test_fire_and_lava_have_their_own_fuels(fuel, by_fire, by_lava):
    assert [bool(alight({**source, (0, 2, 0): fuel})) for source in (HEARTH, LAVA)] == [by_fire, by_lava]


@pytest.mark.parametrize("source", ["campfire", "soul_campfire", "soul_fire", "lava_cauldron", "torch", "magma_block"])
def test_other_flames_do_not_spread(source):
    assert alight({HOME: source, (0, 1, 0): "air"}, fill="oak_planks") == []


def test_every_scene_is_checked_and_the_fault_names_what_would_burn():
    scene = Scene()
    scene.place("hearth", toy(netherrack=Box(0, -1, 0, 3, -1, 0), fire=HOME))
    scene.place("far", toy(oak_log=(3, 0, 0)))
    assert scene.validate().ok
    scene.place("near", toy(oak_log=(2, 0, 0)))
    assert [(fault.rule, fault.component, fault.at) for fault in scene.validate().faults] == [
        ("fire.contained", "near", (2, 0, 0))
    ]


def test_a_file_without_contracts_is_checked(tmp_path):
    (file := tmp_path / "bare.litematic").write_bytes(write_litematic(volume({**HEARTH, (2, 0, 0): "oak_log"}), "bare"))
    assert [fault.at for fault in check_file(file).faults if fault.rule == fireproof.id] == [(8, 6, 6)]
