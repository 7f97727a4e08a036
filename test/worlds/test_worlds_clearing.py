"""Clearing and digging on found land leaves no water running and nothing hanging, and can be undone."""

from dataclasses import dataclass

import numpy as np
import pytest
from lawn_support import LEAVES, Lawn

from hearth import Box, Claim, Component, Contract, Grant, Permit, Refused, Region, Scene
from hearth.components import Building, KeepOut, Lane, Plot, Settlement, Terrain, Volume
from hearth.components.survey.clearing import Clearing
from hearth.environment import CLEAR, EXCAVATE, FELL, layer, ramp, survey
from hearth.persistence import semantic_digest

HUT = Building(style="half-timbered", main=Volume(ground=["bedroom"], width=7, length=7))


@dataclass(frozen=True)
class Dig(Component):
    type = "test.dig"
    box: Box
    purposes: tuple[str, ...] = ()
    leaving: str = "air"

    def negotiate(self, site):
        return Contract(permits=[Permit(each) for each in self.purposes])

    def realise(self, build, plan):
        build.put(self.box, self.leaving)


def names(scene, box):
    return {scene.blocks[at].name for at in Region.of(box) if at in scene.blocks}


def test_water_closes_over_a_tree_that_stood_in_it():
    lawn = Lawn()
    lawn[6:15, 14:16, 6:15] = "water"
    lawn.add_tree(10, 10)
    lawn[10, 14:16, 10] = "oak_log"
    scene = lawn.scene()
    scene.place("clearing", Clearing(Region.of([(10, 19, 10)])))
    assert names(scene, Box(6, 14, 6, 14, 24, 14)) == {"water"} and (10, 15, 10) in scene.blocks
    assert scene.validate().ok


def test_seagrass_goes_with_the_root_that_it_grew_on():
    lawn = Lawn(biome="mangrove_swamp")
    lawn[6:15, 13:16, 6:15] = "water"
    lawn.add_tree(10, 10)
    lawn[10, 13:16, 10] = lawn[11, 13, 10] = "mangrove_roots[waterlogged=true]"
    lawn[11, 14, 10] = "seagrass"
    scene = lawn.scene()
    scene.place("clearing", Clearing(Region.of([(10, 19, 10)])))
    assert names(scene, Box(6, 13, 6, 14, 24, 14)) == {"water"} and scene.validate().ok


def test_earth_takes_the_place_of_a_trunk_that_held_water_back():
    lawn = Lawn()
    lawn.add_tree(10, 10)
    lawn[10, 15, 10], lawn[9, 15, 10], lawn[11, 15, 10] = "oak_log", "water", "air"
    scene = lawn.scene()
    scene.place("clearing", Clearing(Region.of([(10, 19, 10)])))
    assert names(scene, Box(10, 15, 10, 11, 24, 10)) == {"mud"} and scene.validate().ok


def test_a_tree_that_cannot_go_is_left_standing_and_the_others_are_felled():
    lawn = Lawn()
    lawn.add_tree(6, 6)
    lawn.add_tree(24, 24)
    scene = lawn.scene()
    scene.place("keep", KeepOut(Box(7, 20, 7, 7, 20, 7)))
    scene.place("clearing", Clearing(Region.of([(6, 17, 6), (24, 17, 24)])))
    assert names(scene, Box(4, 16, 4, 8, 24, 8)) == {"oak_log", "oak_leaves"}
    assert not names(scene, Box(22, 16, 22, 26, 24, 26)) and scene.validate().ok


@pytest.mark.parametrize("beneath", ["air", "water"])
def test_nothing_changes_next_to_sand_that_would_fall(beneath):
    lawn = Lawn(biome="desert")
    lawn[10, 9, 10] = lawn[20, 9, 20] = "sand"
    lawn[10, 8, 10] = beneath
    scene = lawn.scene()
    scene.place("beside_firm_sand", Dig(Box(21, 9, 20, 21, 15, 20), (EXCAVATE,)))
    with pytest.raises(Refused, match="near_hanging_sand"):
        scene.place("beside_hanging_sand", Dig(Box(11, 9, 10, 11, 15, 10), (EXCAVATE,)))


@pytest.mark.parametrize(("laid", "stays"), [("cobblestone", False), ("air", False), ("coarse_dirt", True)])
def test_a_plant_of_a_later_version_goes_with_its_soil(laid, stays):
    lawn = Lawn(version=4671)
    lawn.add_foreign(Box(10, 16, 10, 10, 16, 10), "minecraft:wildflowers[facing=east,flower_amount=1]")
    scene = lawn.scene()
    scene.place("paving", Dig(Box(10, 15, 10, 10, 15, 10), (EXCAVATE, CLEAR), laid))
    assert ((10, 16, 10) in scene.blocks) == stays


def test_ice_is_the_top_of_the_water():
    lawn, seen = Lawn(), []
    lawn[4:9, 13:15, :], lawn[4:9, 15, :] = "water", "ice"

    class Look(Dig):
        def negotiate(self, site):
            seen.append(survey(site, self.box))
            return Contract()

        def realise(self, build, plan):
            pass

    lawn.scene().place("look", Look(Box(0, 5, 0, 20, 25, 20)))
    ground = seen[0]
    assert (ground.flooded[6, 6], ground.height[6, 6], ground.water[6, 6]) == (True, 12, 15)
    assert ground.unobstructed.all()


@dataclass(frozen=True)
class Found(Component):
    type = "test.found"
    cells: Region
    name: str
    grant: Grant

    def negotiate(self, site):
        return Contract(claims=[Claim("known", Box(0, 0, 0, 31, 40, 31))], grants=[self.grant], facts={"found": True})

    def realise(self, build, plan):
        build.put(self.cells, self.name)


def overhang():
    """A crag whose lip runs on to x 17, and bears a tree. It is not read as a save, which might take it for built."""
    scene = Scene()
    rock = Region.of(Box(0, 0, 0, 31, 15, 31), Box(5, 16, 8, 11, 19, 14), Box(12, 19, 11, 17, 19, 11))
    scene.place("rock", Found(rock, "stone", Grant(EXCAVATE)))
    scene.place("tree", Found(Region.of(Box(17, 20, 11, 17, 24, 11)), "oak_log", Grant(FELL, whole=True)))
    return scene


def test_a_tree_goes_with_the_overhang_that_it_stood_on():
    scene = overhang()
    scene.place("cut", Dig(Box(14, 19, 11, 14, 19, 11), (EXCAVATE, FELL)))
    assert not names(scene, Box(14, 19, 5, 25, 30, 20)) and scene.validate().ok


def test_a_cut_is_refused_if_it_may_not_take_what_it_would_leave_hanging():
    with pytest.raises(Refused, match="would hang in the air"):
        overhang().place("cut", Dig(Box(14, 19, 11, 14, 19, 11), (EXCAVATE,)))


def test_what_reaches_in_from_beyond_the_land_is_not_taken_to_hang():
    lawn = Lawn()
    lawn.add_tree(4, 10)
    lawn[0:2, 21, 10], lawn[2, 21, 10] = "oak_log[axis=x]", LEAVES
    scene = lawn.scene()
    scene.place("clearing", Clearing(Region.of([(4, 16, 10)])))
    assert (4, 16, 10) not in scene.blocks and (0, 21, 10) in scene.blocks


def test_leaves_whose_tree_stands_beyond_the_land_are_not_made_to_decay():
    lawn = Lawn()
    lawn[0, 17, 10], lawn[0, 16, 10] = (
        "oak_leaves[distance=3,persistent=false]",
        "oak_leaves[distance=4,persistent=false]",
    )
    lawn[1, 16, 10] = "short_grass"
    scene = lawn.scene()
    scene.place("cut", Dig(Box(1, 16, 10, 1, 16, 10), (CLEAR,)))
    assert [scene.blocks[0, y, 10]["distance"] for y in (16, 17)] == ["4", "3"] and scene.validate().ok


def test_a_removal_gives_back_the_land_with_its_own_faults():
    lawn = Lawn()
    lawn.add_tree(10, 10)
    lawn[9, 20, 9], lawn[20, 17, 20] = "oak_leaves[distance=7,persistent=false]", "poppy"
    lawn[20, 16, 20] = "short_grass"
    scene = lawn.scene()
    scene.place("clearing", Clearing(Region.of([(10, 16, 10), (20, 16, 20), (20, 17, 20)])))
    assert max(y for _, y, _ in scene.blocks) == 15
    scene.remove("clearing")
    assert semantic_digest(scene) == semantic_digest(lawn.scene()) and scene.validate().inherited


@pytest.mark.parametrize("growth", ["trees", "bamboo"])
def test_a_lane_and_a_plot_clear_their_own_ground_and_no_more(growth):
    lawn = Lawn(56, biome="bamboo_jungle")
    places = [(4, 5), *(tuple(each) for each in np.random.default_rng(3).integers(8, 52, (70, 2)).tolist())]
    for number, (x, z) in enumerate(places):
        if any(abs(x - a) < 4 and abs(z - b) < 4 for a, b in places[:number]):
            continue
        if growth == "trees":
            lawn.add_tree(x, z)
        else:
            lawn[x, 16:29, z] = "bamboo"
    scene = lawn.scene()
    scene.place("lane", Lane([(18, 38), (38, 38)]))
    scene.place("plot", Plot(HUT), (28, 0, 32))
    assert scene.validate().ok
    yard = scene.nodes["plot"].contract.claims[0].space
    owners = {scene.at(*at).chain[-1].id for at in Region.of(yard.layers(16, 30)) if at in scene.blocks}
    assert owners == {"plot"} and (4, 16, 5) in scene.blocks


def test_earthworks_in_a_desert_are_of_sand():
    scene = Scene()
    scene.place("land", Terrain(40, ramp(z=0.3), layers=[layer("sand", thickness=4)], floor=-9))
    scene.place("lane", Lane([(6, 20), (34, 22)], width=9))
    verges = {scene.blocks[at].name for at in scene.cells("lane/street")}
    assert "sand" in verges and not verges & {"grass_block", "moss_block"} and scene.validate().ok


def test_mud_under_the_eaves_is_no_dark_corner():
    lawn = Lawn(44, biome="mangrove_swamp")
    lawn[:, 13:16] = "mud"
    scene = lawn.scene()
    scene.place("village", Settlement(home=HUT, fields=False, organisation="hamlet"))
    assert scene.validate().ok
