"""Building on found land: what is felled, what is spared, and whose a fault is."""

from dataclasses import dataclass
from itertools import product

import numpy as np
import pytest

from hearth import Box, Component, Contract, Permit, Refused, Region, Scene, encapsulate, repeat
from hearth.blocks import UNKNOWN, BlockVolume, block, tables
from hearth.components import Building, CutAndFill, LampPost, Lane, Plot, SavedLand, Settlement, Volume
from hearth.components.foundations.earthworks import regraded
from hearth.components.land.saved.classify import classify_blocks
from hearth.components.survey.clearing import Clearing
from hearth.environment import EXCAVATE, survey
from hearth.formats.saved_area import SavedArea
from hearth.persistence import load_terrain
from hearth.programs import dwelling, settlement_scene
from hearth.rules import accessible, no_dark_corners


def grove():
    """Two trees whose crowns touch, a log hut, and sand over a hollow."""
    box = Box(0, 0, 0, 23, 11, 11)
    states = np.zeros(box.size, np.uint16)
    states[:, :3] = block("dirt").id
    states[2:13, 7:9, 3:8] = block("oak_leaves[distance=1,persistent=false]").id
    states[4, 3:8, 5] = states[11, 3:8, 5] = states[19, 3:6, 5] = block("oak_log").id
    states[16, 1, 9], states[16, 2, 9] = 0, block("sand").id
    scene = Scene(0)
    scene.place("land", SavedLand(SavedArea(BlockVolume(box, states))))
    return scene


def test_a_tree_in_the_way_goes_whole_and_its_neighbour_stays():
    scene = grove()
    scene.place("clearing", Clearing(Region.of([(2, 8, 3)])))
    standing = {x for (x, y, _), state in scene.blocks.items() if y > 2 and state.name.startswith("oak")}
    assert standing == {*range(8, 13), 19}
    assert scene.validate().ok


def test_logs_that_bear_no_leaves_are_no_tree():
    scene = grove()
    scene.place("clearing", Clearing(Region.of([(19, 3, 5), (4, 3, 5)])))
    assert scene.blocks[19, 3, 5].name == "oak_log"


def lawn(size=24):
    """Grass at y = 7, as states to build on."""
    states = np.zeros((size, 20, size), np.uint16)
    states[:, :7], states[:, 7] = block("dirt").id, block("grass_block").id
    return states


def add_tree(states, x, z):
    states[max(0, x - 2) : x + 3, 12:14, z - 2 : z + 3] = block("oak_leaves[distance=1,persistent=false]").id
    states[x, 8:13, z] = block("oak_log").id


def add_hut(states, name, x, z):
    states[x : x + 5, 8:13, z : z + 5] = block(name).id
    states[x + 1 : x + 4, 8:12, z + 1 : z + 4] = 0


def add_knoll(states, x, z, height):
    """Five across, and too round to be taken for something built."""
    east, y, south = np.indices(states.shape)
    states[(abs(east - x) + abs(south - z) <= 2) & (y >= 7) & (y < 8 + height)] = block("dirt").id


def as_land(states):
    return SavedLand(SavedArea(BlockVolume(Box(0, 0, 0, *(side - 1 for side in states.shape)), states)))


@pytest.mark.parametrize("name", ["oak_log", "sandstone", "white_terracotta", "snow_block", "dirt"])
def test_a_hut_of_natural_blocks_beside_a_tree_counts_as_built(name):
    states = lawn()
    add_hut(states, name, 10, 10)
    add_tree(states, 7, 12)
    area = as_land(states).area
    found = classify_blocks(area, area.volume.box)
    assert found.built[10, 8:12, 11:14].all() and found.built[11:14, 8:12, 14].all()
    assert found.wild[7, 8, 12] and not found.built[:, :8].any()


def test_a_vine_that_reaches_a_spared_tree_goes_with_the_one_that_it_hangs_from():
    states = lawn()
    add_tree(states, 5, 12)
    states[0, 8, 9] = block("oak_log").id
    states[1:4, 8, 9] = [block("oak_leaves", distance=n, persistent=False).id for n in (1, 2, 3)]
    states[4, 8:13, 9] = block("vine[south=true]").id
    scene = Scene(0)
    scene.place("land", as_land(states))
    scene.place("clearing", Clearing(Region.of([(5, 8, 12)])))
    assert {state.name for (_, y, _), state in scene.blocks.items() if y > 7} == {"oak_log", "oak_leaves"}


def test_a_wrong_leaf_distance_that_felling_passes_on_is_still_the_lands():
    states = lawn()
    states[4, 8:13, 12] = states[12, 8:13, 12] = block("oak_log").id
    states[5:12, 12, 12] = [block("oak_leaves", distance=n, persistent=False).id for n in (1, 2, 3, 4, 4, 3, 1)]
    scene = Scene(0)
    scene.place("land", as_land(states))
    scene.place("clearing", Clearing(Region.of([(4, 8, 12)])))
    report = scene.validate()
    assert report.ok and [fault.at for fault in report.inherited] == [(x, 12, 12) for x in (8, 9, 10)]


def test_mushrooms_go_with_the_trees_that_shaded_them():
    states, trees = lawn(96), list(product(range(6, 96, 12), repeat=2))
    for x, z in trees:
        add_tree(states, x, z)
        states[x - 3 : x + 4, 12, z - 3 : z + 4] = states[x, 13, z]
        states[x, 12, z], states[x + 1, 8, z] = block("oak_log").id, block("brown_mushroom").id
    scene = Scene(0)
    scene.place("land", as_land(states))
    assert "blocks.growth" not in {fault.rule for fault in scene.validate().inherited}
    scene.place("village", Settlement(home=dwelling, fields=False))
    assert 0 < sum(scene.at(x + 1, 8, z).state.name == "brown_mushroom" for x, z in trees) < len(trees)
    assert scene.validate().ok


def test_a_tree_whose_crown_leaves_the_area_is_not_felled():
    states = lawn()
    add_tree(states, 1, 12)
    scene = Scene(0)
    scene.place("land", as_land(states))
    scene.place("clearing", Clearing(Region.of([(1, 8, 12)])))
    assert scene.blocks[1, 8, 12].name == "oak_log"


def test_trees_that_reach_into_protected_space_stay_and_the_village_goes_round():
    states = lawn(112)
    lit, fenced = [(50, 56), (62, 50), (58, 66)], (34, 40)
    for x, z in [*lit, fenced]:
        add_tree(states, x, z)
    for x, z in lit:
        states[x + 1, 8, z] = block("torch").id
    scene = Scene(0)
    scene.place("land", as_land(states))
    scene.place("village", Settlement(home=repeat(dwelling, 3), keep_out=[Box(36, 0, 40, 38, 0, 42)], fields=False))
    assert scene.validate().ok
    assert all(scene.blocks[x, 8, z].name == "oak_log" for x, z in [*lit, fenced])


def test_a_house_is_not_footed_on_the_crust_of_a_cave():
    states = lawn(48)
    x, y, z = np.indices(states.shape)
    states[(abs(x - 24) + abs(z - 26) < 21) & (y >= 3) & (y < 7)] = 0
    scene = Scene(0)
    scene.place("land", as_land(states))
    scene.place("plot", Plot(Building(main=Volume(ground=["hall"]))), (24, 0, 32))
    assert any(y == 3 for _, y, _ in scene.cells("plot", descendants=True))


def test_earthworks_leave_no_pumpkin_or_overhang_in_the_air():
    states = lawn(48)
    add_knoll(states, 21, 21, 4)
    add_knoll(states, 30, 37, 3)
    states[21, 12, 21], states[33, 10, 37] = block("pumpkin").id, block("stone").id
    scene = Scene(0)
    scene.place("land", as_land(states))
    scene.place("lane", Lane([(0, 21), (47, 21)]))
    scene.place("pad", CutAndFill(Region.of(Box(0, -1, -4, 4, -1, -1))), (28, 8, 40))
    assert scene.validate().ok and (21, 12, 21) not in scene.blocks and (33, 10, 37) not in scene.blocks


@dataclass(frozen=True)
class Fence(Component):
    """Round the hut at 10, 10, with a wish that all on the land can be reached."""

    type = "test.fence"

    def negotiate(self, site):
        return Contract(obligations=[accessible(Box(0, 0, 0, 23, 12, 23), start=(1, 8, 1)).owed_by("scene")])

    def realise(self, build, plan):
        build.put(Region.of(Box(6, 8, 6, 18, 9, 18)) - Box(7, 8, 7, 17, 9, 17), "cobblestone")


def test_a_chest_that_was_buried_is_not_blamed_on_what_is_built_over_it():
    states = lawn()
    states[6, 1, 6] = block("chest").id
    scene = Scene(0)
    scene.place("land", as_land(states))
    scene.place("fence", Fence())
    report = scene.validate()
    assert report.ok and [(fault.rule, fault.at) for fault in report.inherited] == [("walk.access", (6, 1, 6))]


def test_a_dark_cave_is_the_lands_whatever_lies_on_its_roof():
    def open_and_plant(build):
        build.put(Box(2, 8, 12, 2, 9, 12), "air")
        build.put((20, 11, 12), "moss_block")

    states = lawn()
    states[2:, 7:11] = block("dirt").id
    states[3:22, 8:10, 12] = states[4:22:3, 8:10, 13] = states[5:22:3, 8, 11] = 0
    scene = Scene(0)
    scene.place("land", as_land(states))
    owed = no_dark_corners(Box(0, 0, 0, 23, 12, 23), start=(1, 8, 1)).owed_by("scene")
    scene.place("farm", encapsulate("farm", open_and_plant, Contract(permits=[Permit(EXCAVATE)], obligations=[owed])))
    report = scene.validate()
    assert report.ok and ("light.dark", (20, 8, 12)) in {(fault.rule, fault.at) for fault in report.inherited}


def test_walling_in_a_players_door_is_not_blamed_on_the_land():
    states = lawn()
    add_hut(states, "oak_planks", 10, 10)
    states[12, 8:10, 14] = [block("oak_door", half=half).id for half in ("lower", "upper")]
    scene = Scene(0)
    scene.place("land", as_land(states))
    scene.place("fence", Fence())
    assert ("walk.access", (12, 8, 14)) in {(fault.rule, fault.at) for fault in scene.validate().faults}


def test_faults_that_the_land_had_are_reported_apart():
    report = grove().validate()
    assert report.ok
    assert ("blocks.support", (16, 2, 9)) in {(fault.rule, fault.at) for fault in report.inherited}


def test_a_crown_that_reaches_in_from_beyond_the_area_is_not_afloat():
    box = Box(0, 0, 0, 7, 7, 7)
    states = np.zeros(box.size, np.uint16)
    states[:, 0] = block("dirt").id
    states[0, 5, 3] = states[4, 5, 3] = block("oak_leaves[distance=1,persistent=false]").id
    scene = Scene(0)
    scene.place("land", SavedLand(SavedArea(BlockVolume(box, states))))
    assert [fault.at for fault in scene.validate().inherited if fault.rule == "blocks.floating"] == [(4, 5, 3)]


@pytest.mark.thorough
def test_a_village_that_was_there_stays_whole(samples):
    land = load_terrain(samples / "worlds" / "snow-village", (48, 16, 175, 143))
    scene = settlement_scene(0, terrain=land)
    before, after = land.volume.dense(scene.bounds), scene.volume().dense(scene.bounds)
    built = tables.named("*_planks", "*_door", "*_bed", "*_fence", "stripped_*", "*_pane", "*torch", "*_stairs")[before]
    assert scene.validate().ok
    assert tables.named("*_door")[before[built]].any()
    assert (after[built] == before[built]).all()


def test_nothing_is_built_where_open_lava_could_set_it_alight():
    states = lawn(40)
    states[20, 7, 20] = states[8, 1, 8] = block("lava").id
    scene = Scene()
    scene.place("land", as_land(states))
    with pytest.raises(Refused, match="reserve"):
        scene.place("near", LampPost(), (23, 8, 20))
    scene.place("clear", LampPost(), (24, 8, 20))
    scene.place("over_the_buried", LampPost(), (8, 8, 8))
    assert scene.validate().ok


def test_a_cut_through_a_crust_lays_no_turf_in_the_hollow_beneath():
    states = lawn()
    states[:, 3:7, 12:16] = 0
    scene = Scene()
    scene.place("land", as_land(states))

    def dig(build):
        ground = survey(build.site, Box(4, 0, 10, 4, 12, 13))
        blocks = regraded(ground, ground.height - 2, ground.vacant, ground.height)
        build.put(Region.from_mask(blocks != UNKNOWN, ground.box.low), blocks[blocks != UNKNOWN])

    scene.place("cut", encapsulate("cut", dig, Contract(permits=[Permit(EXCAVATE)])))
    assert [scene.at(4, 5, z).state.name for z in (10, 13)] == ["grass_block", "air"]
