"""Villages on land that has less room than the planner would like."""

from dataclasses import dataclass

import pytest
from building_support import of_kind
from lawn_support import Lawn

from hearth import Box, Claim, Component, Contract, Exhausted, Refused, Scene, one_of, repeat, spare_parts
from hearth.components import Building, Lane, Settlement, Terrain, Volume
from hearth.environment import constant, curve, noise, ramp, tube

HUT = Building(style="half-timbered", main=Volume(ground=["bedroom"], width=7, length=7))


def settled(land, **settings):
    scene = Scene(0)
    scene.place("land", land)
    scene.place("village", Settlement(fields=False, **settings))
    assert scene.validate().ok
    return scene


def organisation(scene):
    return scene.nodes["village"].contract.facts["tally"]["organisation"]


def test_only_the_counts_that_a_repeat_allows_are_spare():
    parts = {"home": repeat(HUT, one_of(0, 2, 3, 4)), "barn": repeat(HUT, 2), "inn": HUT}
    drawn = dict.fromkeys(["home_1", "home_2", "home_3", "home_4", "barn_1", "barn_2", "inn"], HUT)
    assert spare_parts(parts, drawn) == ["home_4", "home_3"]


def test_small_land_gets_fewer_buildings_if_their_number_is_left_to_the_seed():
    scene = settled(Terrain(48), home=repeat(HUT, one_of(*range(1, 13), weights=(*[1] * 11, 10**6))))
    assert 2 <= len(of_kind(scene, "building")) < 12


@pytest.mark.thorough
def test_a_number_that_is_given_is_never_cut():
    with pytest.raises(Exhausted, match=r"has no space left for home_\d+, which takes \d+ x \d+"):
        settled(Terrain(40), home=repeat(HUT, 6))


def test_a_swamp_gets_a_hamlet_on_causeways():
    scene = settled(Terrain(64, noise(9, 2).clamp(-1, 1), water=0, floor=-9), home=repeat(HUT, 2))
    assert organisation(scene) == "hamlet" and len(of_kind(scene, "building")) == 2


def test_a_steep_slope_gets_a_hamlet():
    scene = settled(Terrain(64, ramp(x=0.5), floor=-9), home=repeat(HUT, 2))
    assert organisation(scene) == "hamlet" and len(of_kind(scene, "building")) == 2


def test_a_hamlet_can_be_asked_for():
    river = Terrain(64, constant(2).carve(curve([(-9, 56), (80, 56)], 8)), water=0)
    assert organisation(settled(river, home=HUT, organisation="hamlet")) == "hamlet"


def test_a_street_does_not_fill_what_is_protected_in_a_cave_beneath_it():
    scene = Scene(0)
    scene.place("land", Terrain(48, 0, floor=-12, hollow=tube([(4, -4, 24), (44, -4, 24)], 3.4)))
    scene.place("den", Den())
    scene.place("lane", Lane([(24, 8), (24, 40)]))
    assert scene.validate().ok and (24, -6, 24) not in scene.blocks and (24, -2, 24) in scene.blocks


@dataclass(frozen=True)
class Den(Component):
    type = "test.den"

    def negotiate(self, site):
        return Contract(claims=[Claim("reserve", Box(20, -7, 20, 28, -5, 28))])

    def realise(self, build, plan):
        pass


@dataclass(frozen=True)
class Balloon(Component):
    type = "test.balloon"

    def negotiate(self, site):
        return Contract()

    def realise(self, build, plan):
        build.put((0, 9, 0), "white_wool")


def test_a_village_on_a_save_is_refused_rather_than_left_invalid():
    scene = Lawn(56).scene()
    with pytest.raises(Refused, match="white_wool hangs in the air"):
        scene.place("village", Settlement(home=HUT, centre=Balloon(), fields=False))


def test_the_smallest_of_some_buildings_stands_where_the_one_that_was_drawn_has_no_room():
    hall = Building(style="half-timbered", main=Volume(ground=["hall"], width=15, length=41))
    scene = settled(Terrain(42), home=one_of(hall, HUT, weights=(10**6, 1)))
    assert max(scene.nodes["village/home"].contract.claims[0].space.size[::2]) < 20
