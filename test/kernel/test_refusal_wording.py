"""What a user reads when a request is refused."""

from dataclasses import dataclass

import pytest
from toys import Slab, toy

from hearth import Box, Component, Contract, Exhausted, Fault, Refused, Scene, constrain, maybe, one_of, repeat
from hearth.components import (
    Boulder,
    Building,
    Bush,
    KeepOut,
    Pen,
    Plot,
    Rampart,
    Settlement,
    Square,
    Terrain,
    Tree,
    Volume,
)
from hearth.programs import chapel, inn

HUT = Building(style="nordic", main=Volume(ground=["bedroom"]))


@pytest.fixture
def scene():
    scene = Scene(1)
    scene.place("land", Terrain(size=56, height=4))
    scene.place("street", Square(3), (28, 5, 48))
    return scene


def refusal(request, *arguments):
    with pytest.raises(Refused) as caught:
        request(*arguments)
    assert "Building(" not in str(caught.value) and len(str(caught.value)) < 600
    return caught.value


@pytest.mark.parametrize(
    "part, at",
    [
        (Plot(HUT), (28, 0, 38)),
        (Plot(one_of(HUT, inn, chapel)), (28, 0, 38)),
        (one_of(HUT, chapel), (24, 5, 24)),
        (Square(3), (28, 5, 28)),
        (Pen(), (25, 5, 28)),
        (Rampart([(4, 28), (50, 28)]), (0, 0, 0)),
    ],
)
def test_a_reserve_in_the_way_is_named_once(scene, part, at):
    scene.place("shrine", KeepOut(Box(20, 0, 20, 36, 30, 36)))
    refused = refusal(scene.place, "new", part, at)
    assert str(refused).count("shrine") == 1 and "shrine has reserved this cell" in str(refused)
    assert refused.faults[0].against == "shrine"


def test_a_house_on_another_names_the_other_and_still_shows_the_limit(scene):
    scene.place("first", Plot(HUT), (28, 0, 38))
    _, obstacle, limit = str(refusal(scene.place, "second", Plot(HUT), (30, 0, 38))).splitlines()
    assert "first has reserved this cell" in obstacle and "more like it" in obstacle
    assert "Limits(draws=16)" in limit


@pytest.mark.parametrize("part", [Tree(), Bush(), Boulder()])
def test_a_block_in_the_way_is_named_with_its_owner(scene, part):
    scene.place("altar", toy(gold_block=(10, 5, 10)))
    assert "the gold_block of altar is in the way" in str(refusal(scene.attach, "new", part, "land", (10, 10)))


def test_a_house_among_trees_names_the_tree_once(scene):
    scene.attach("oak", Tree("oak"), "land", (23, 23))
    assert str(refusal(scene.place, "house", HUT, (20, 5, 20))).count("of oak:") == 1


def test_a_house_on_deep_water_says_once_that_it_finds_no_ground():
    scene = Scene(1)
    scene.place("land", Terrain(size=56, height=-30, water=4, floor=-34))
    assert str(refusal(scene.place, "house", Plot(HUT), (28, 0, 38))).count("no dry ground") == 1


def test_an_envelope_is_named_by_the_outermost_component_that_it_breaks(scene):
    short_of_the_street = Box(-12, 0, -24, 12, 30, 2)
    text = str(refusal(scene.place, "house", constrain(Plot(HUT), within=short_of_the_street), (28, 0, 38)))
    assert text.count("outside the envelope of house, which is (16, 0, 14) to (40, 30, 40)") == 1


def test_reasons_that_differ_only_in_numbers_are_given_once():
    text = str(refusal(Scene().place, "chapel", constrain(chapel, within=Box(0, 0, 0, 6, 6, 6))))
    assert text.count("the walls of nave alone take") == 1


def test_a_missed_anchor_says_where_the_anchors_are(scene):
    text = str(refusal(scene.attach, "oak", Tree(), "land", (200, 3)))
    assert "land:surface has no anchor there; the anchors lie within (0, 5, 0) to (55, 5, 55)" in text


def test_a_settlement_on_tiny_land_says_how_much_it_needs():
    scene = Scene()
    scene.place("land", Terrain(size=16))
    assert "has 16 x 16 of land" in str(refusal(scene.place, "village", Settlement(home=repeat(inn, 3))))


def test_the_other_party_is_named_where_the_reason_leaves_it_out():
    scene = Scene()
    scene.place("land", Slab())
    scene.place("lamp", toy(torch=(1, 3, 1)))
    fault = Fault("walk.route", "house", None, "the walk ends here", against="barrel")
    assert str(Exhausted([fault])).endswith("the walk ends here, in conflict with barrel")
    assert str(refusal(scene.place, "rock", toy(Contract(), stone=(1, 3, 1)))).count("lamp") == 1


def test_different_obstacles_and_parts_keep_their_own_lines():
    faults = [Fault("a.rule", "village", None, f"has no space for home_{number}") for number in (1, 2)]
    faults += [Fault("a.rule", "village", None, f"{name} is in the way", name) for name in ("ash", "elm")]
    assert len(str(Exhausted(faults)).splitlines()) == 5


@dataclass(frozen=True)
class Choosy(Component):
    type = "toy.choosy"
    part: object

    def negotiate(self, site):
        site.choose("part", self.part, lambda part: False, "it is too large")


@pytest.mark.parametrize("part", [inn, one_of(inn, chapel), maybe(inn), repeat(inn, 30), [inn, chapel], {"a": inn}])
def test_a_refused_value_is_quoted_briefly(part):
    with pytest.raises(Refused, match="it is too large") as caught:
        Scene().place("choosy", Choosy(part))
    assert len(str(caught.value)) < 300


@pytest.mark.parametrize(
    "make", [lambda: repeat(inn, 2), lambda: [inn], lambda: HUT.but(window=inn), lambda: HUT.but(wing=inn)]
)
def test_a_building_in_the_wrong_place_is_named_by_its_class(make):
    with pytest.raises(TypeError, match=r"Building\(\.\.\.\)") as caught:
        Scene().place("house", make())
    assert len(str(caught.value)) < 200
