"""What the natural blocks of a saved world are taken for."""

import numpy as np
import pytest
from lawn_support import LEAVES, Lawn

from hearth import Box, Region
from hearth.components.common.groups import grouped
from hearth.components.survey.clearing import Clearing


def test_groups_are_those_that_a_plain_flood_finds():
    cells = np.random.default_rng(1).random((9, 8, 7)) < 0.35
    labels = grouped(cells)
    for number in range(1, labels.max() + 1):
        flood = Region.of([tuple(np.argwhere(labels == number)[0].tolist())])
        while (wider := flood.with_neighbours() & Region.from_mask(cells, (0, 0, 0))) != flood:
            flood = wider
        assert flood == Region.from_mask(labels == number, (0, 0, 0))
    assert ((labels > 0) == cells).all()


def test_something_built_beside_lava_is_kept_with_it():
    lawn = Lawn()
    lawn[10, 15, 10], lawn[12, 16, 10] = "lava", "stone_bricks"
    scene = lawn.scene()
    assert [scene.blocks[at].name for at in ((10, 15, 10), (12, 16, 10))] == ["lava", "stone_bricks"]
    assert lawn.reserved()[7:15, 16, 10].all() and scene.validate().ok


def test_a_tree_is_either_felled_or_kept():
    lawn = Lawn()
    for x in (6, 14, 23):
        lawn.add_tree(x, 10)
    lawn[9, 16, 10], lawn[14, 18, 11] = "torch", "bee_nest"
    scene = lawn.scene()
    scene.place("clearing", Clearing(Region.of([(x, 16, 10) for x in (6, 14, 23)])))
    assert [(x, 16, 10) in scene.blocks for x in (6, 14, 23)] == [True, True, False]


def test_ice_on_water_is_water_and_a_spike_stays():
    lawn = Lawn(biome="ice_spikes")
    lawn[4:9, 13:15, :], lawn[3:10, 15, :] = "water", "ice"
    lawn[20:22, 15:24, 20:23], lawn[14:17, 15, 5:7] = "packed_ice", "packed_ice"
    found = lawn.sorted()
    assert found.water[3:10, 15].all() and found.wild[20:22, 15:24, 20:23].all() and found.ground[14:17, 15, 5:7].all()


def test_a_giant_mushroom_is_felled_like_a_tree():
    lawn = Lawn()
    lawn[10, 16:20, 10], lawn[9:12, 20, 9:12] = "mushroom_stem", "red_mushroom_block"
    lawn[8, 18:20, 9:12] = "red_mushroom_block"
    scene = lawn.scene()
    scene.place("clearing", Clearing(Region.of([(10, 16, 10)])))
    assert max(y for _, y, _ in scene.blocks) == 15


def test_a_mangrove_goes_with_its_roots_and_their_moss():
    lawn = Lawn()
    lawn.add_tree(10, 10)
    lawn[10, 16:18, 10], lawn[8:13, 16, 10], lawn[8, 17, 10] = "mangrove_roots", "mangrove_roots", "moss_carpet"
    trees = lawn.sorted().trees
    assert trees[8, 17, 10] == trees[12, 16, 10] == trees[10, 19, 10] > 0


def test_bushes_in_a_line_are_no_wall():
    lawn = Lawn(biome="jungle")
    lawn[9:14, 16:18, 9:12], lawn[10:13, 16, 10] = LEAVES, "jungle_log"
    assert lawn.sorted().trees[10:13, 16, 10].all() and not lawn.reserved().any()


@pytest.mark.parametrize(("version", "natural"), [(3955, False), (4671, True)])
def test_a_log_in_line_with_a_stump_has_fallen_where_the_game_lays_such(version, natural):
    lawn = Lawn(version=version)
    lawn[8, 16, 10], lawn[10:14, 16, 10], lawn[10:14, 16, 20] = "birch_log", "birch_log[axis=x]", "birch_log[axis=x]"
    found = lawn.sorted()
    assert found.trees[[8, 10, 13], 16, 10].all() == natural and found.built[10:14, 16, 20].all()


def test_a_tree_of_a_later_version_is_a_tree():
    lawn = Lawn(biome="pale_garden", version=4671)
    lawn.add_foreign(Box(10, 16, 10, 11, 19, 11), "minecraft:pale_oak_log[axis=y]")
    lawn.add_foreign(Box(8, 20, 8, 13, 20, 13), "minecraft:pale_oak_leaves[distance=1,persistent=false]")
    lawn.add_foreign(Box(20, 16, 20, 20, 16, 20), "minecraft:copper_chest")
    found = lawn.sorted()
    assert found.trees[8, 20, 8] == found.trees[10, 16, 10] > 0 and found.built.sum() == 1
