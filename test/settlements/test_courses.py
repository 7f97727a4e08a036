"""Lanes, boardwalks, arcades, ramparts, rows and upper doors, on land other than that of the examples."""

import pytest
from building_support import of_kind
from sampling import sampled

from hearth import Incompatible, Refused, Scene, repeat
from hearth.components import (
    Arcade,
    Boardwalk,
    Bridge,
    Building,
    Jetty,
    Landing,
    Lane,
    Plinth,
    Plot,
    Rampart,
    RoofForm,
    Row,
    Square,
    Terrain,
    Tower,
    UpperDoor,
    Volume,
    Well,
    Wing,
)
from hearth.environment import constant, curve, noise, ramp
from hearth.physics import block_light
from hearth.render.cutaways import above_storey
from hearth.rules.lighting import roofed_floor, spawning_places
from hearth.styles import STYLES

HOUSE = Building(style="half-timbered", main=Volume(upstairs=["bedroom"]))


def on(height=0, water=None, size=64):
    scene = Scene()
    scene.place("land", Terrain(size, height, water))
    return scene


def row_on_a_slope(row, facing="south"):
    scene = on(ramp(x=0.15, z=0.1), size=72)
    line, corner = {"south": ([(0, 46), (71, 46)], (16, 0, 36)), "west": ([(24, 0), (24, 71)], (34, 0, 16))}[facing]
    scene.place("street", Lane(line))
    scene.place("row", row, corner, facing)
    return scene


def test_a_lane_that_touches_another_meets_it_at_its_level():
    scene = on(noise(20, 4))
    scene.place("high_street", Lane([(2, 30), (61, 30)]))
    scene.place("side_street", Lane([(30, 32), (34, 61)], paved=False))
    main = {(x, z): y for x, y, z in scene.ports("high_street")["way"].anchors}
    steps = [y - main[x, z - 1] for x, y, z in scene.ports("side_street")["way"].anchors if (x, z - 1) in main]
    assert scene.validate().ok and steps and not any(steps)


def test_two_lanes_carry_a_bridge_that_slants():
    scene = on(constant(2).carve(curve([(-9, 32), (80, 32)], 10), bank=3), water=0)
    scene.place("north", Lane([(30, 2), (30, 22)]))
    scene.place("south", Lane([(33, 61), (33, 42)]))
    scene.attach("bridge", Bridge(), "north:end", joins={"far": "south:end"})
    assert scene.validate().ok


def test_a_bridge_says_how_far_out_of_line_its_landings_are():
    scene = on()
    scene.place("near", Landing(), (10, 1, 10))
    scene.place("far", Landing(), (20, 1, 20), "north")
    with pytest.raises(Incompatible, match="10 ahead, 0 up and 10 aside"):
        scene.attach("bridge", Bridge(), "near", joins={"far": "far"})


def test_a_rampart_follows_a_slope_and_leaves_a_lane_open():
    scene = on(ramp(x=0.2))
    scene.place("lane", Lane([(30, 2), (30, 61)]))
    scene.place("wall", Rampart([(8, 30), (56, 36)]))
    columns = {x for x, _, _ in scene.cells("wall")}
    assert scene.validate().ok and columns >= set(range(8, 57))
    assert scene.cells("wall").bounds.size[1] > 12


@pytest.mark.parametrize("towers", [5, 7])
@pytest.mark.parametrize("end", [(44, 20), (44, 44)])
def test_the_ground_under_a_turrets_overhang_is_lit_whatever_shades_it(towers, end):
    scene = on(ramp(x=0.3))
    scene.place("wall", Rampart([(20, 20), end], height=12, towers=towers))
    blocks = scene.volume()
    sheltered = roofed_floor(blocks.states, spawning_places(blocks.states))
    sheltered &= scene.cells("land").moved(dy=1).mask(blocks.box)
    assert sheltered.any() and block_light(blocks, blocks.box)[sheltered].all()
    assert scene.validate().ok


@pytest.mark.parametrize(
    ("land", "part", "at", "cause"),
    [
        ((0, None), Lane([(2, 2), (70, 2)]), 0, r"its corner \(70, 2\) beyond the land"),
        ((ramp(x=1.2), None), Lane([(2, 9), (60, 9)]), 0, "more than 5 from the ground"),
        ((constant(2).carve(curve([(-9, 32), (80, 32)], 10)), 0), Lane([(9, 2), (9, 60)]), 0, "cuts in two"),
        ((-3, 0), Boardwalk([(9, 9), (9, 40)]), 0, "above the water"),
        ((0, None), Arcade([(9, 9), (9, 40)]), 5, "here it is at y = 0"),
    ],
)
def test_a_course_that_cannot_be_laid_says_why(land, part, at, cause):
    with pytest.raises(Incompatible, match=cause):
        on(*land).place("way", part, (0, at, 0))


def test_mistaken_columns_are_named():
    with pytest.raises(TypeError, match="two or more columns"):
        Lane([(1, 2)])
    with pytest.raises(TypeError, match="two whole numbers"):
        Lane([(1, 0, 2), (9, 0, 2)])
    with pytest.raises(ValueError, match="runs along x or z"):
        on().place("walk", Arcade([(9, 9), (20, 30)]), (0, 1, 0))


@pytest.mark.parametrize("style", sampled(STYLES, 2))
def test_a_row_stands_in_every_style_and_facing(style):
    scene = row_on_a_slope(Row(home=repeat(HOUSE.but(style=style), 3)), "west")
    assert scene.validate().ok and len([node for node in scene.nodes.values() if node.type == "wall.party"]) == 4


def test_a_house_of_a_row_can_be_reseeded_or_removed_and_its_neighbours_stay_sealed():
    scene = row_on_a_slope(Row(home=repeat(HOUSE, 3), frontage=9))
    first = {cell: scene.blocks[cell] for cell in scene.cells("row/home_1", descendants=True)}
    scene.reseed("row/home_2", 7)
    assert scene.validate().ok and all(scene.blocks[cell] == state for cell, state in first.items())
    scene.remove("row/home_2")
    assert scene.validate().ok and len(of_kind(scene, "building")) == 2


@pytest.mark.parametrize(
    ("house", "cause"),
    [
        (HOUSE.but(main=Volume(length=15)), "is 15 long, and its frontage in the row is 9"),
        (HOUSE.but(wing=Wing(side="right")), "a side on which the building shares a wall"),
    ],
)
def test_a_house_that_cannot_stand_in_a_row_says_why(house, cause):
    with pytest.raises(Refused, match=cause):
        row_on_a_slope(Row(home=repeat(house, 2), frontage=9))


def test_an_upper_door_must_lead_somewhere_and_needs_an_upper_storey():
    scene = on()
    scene.place("lane", Lane([(2, 40), (61, 40)]))
    scene.place("tower", Plot(Building(shaft=Tower(), high=UpperDoor("left"))), (30, 0, 35))
    assert [fault.why for fault in scene.validate().faults] == ["nothing is connected to tower/building:high"]
    with pytest.raises(Refused, match="high needs an upper storey"):
        on().place("hall", Plot(Building(high=UpperDoor())), (30, 0, 35))


def test_lanes_cross():
    scene = on(noise(20, 3))
    scene.place("one", Lane([(4, 30), (60, 30)]))
    scene.place("other", Lane([(30, 4), (30, 60)]))
    assert scene.validate().ok and set(scene.ports("other")) == {"way", "way_2", "start", "end"}


@pytest.mark.parametrize("length", [3, 4, 12])
def test_a_jetty_of_any_length_stands(length):
    scene = on(-3, 0)
    scene.place("walk", Boardwalk([(30, 4), (30, 20)]), (0, 2, 0))
    scene.attach("jetty", Jetty(length), "walk:end")
    assert scene.validate().ok


def test_a_door_that_faces_a_pier_has_a_path_round_it():
    scene = on()
    scene.place("walk", Arcade([(8, 40), (56, 40)]), (0, 1, 0))
    scene.place("house", Plot(HOUSE), (30, 0, 36))
    assert scene.at(30, 1, 38).instance == "walk" and scene.validate().ok


@pytest.mark.parametrize("branch", [[(30, 24), (5, 24)], [(5, 35), (55, 35)], [(30, 55), (5, 55), (5, 40)]])
def test_a_boardwalk_branches_from_another_or_crosses_it(branch):
    scene = on(-3, 0)
    scene.place("main", Boardwalk([(30, 5), (30, 60)]), (0, 2, 0))
    scene.place("branch", Boardwalk(branch), (0, 2, 0))
    assert scene.validate().ok and scene.cells("branch").with_neighbours() & scene.cells("main")


def test_a_boardwalk_may_double_back_to_make_a_branch():
    scene = on(-3, 0)
    scene.place("walk", Boardwalk([(30, 5), (30, 30), (5, 30), (30, 30), (30, 55)]), (0, 2, 0))
    assert scene.validate().ok


def test_a_square_levels_the_ground_for_a_well():
    scene = on(noise(9, 2))
    scene.place("square", Square(3, Well()), (30, 1, 30))
    assert scene.validate().ok and scene.nodes["square/centre"].type == "amenity.well"


def test_mistakes_in_a_roof_or_footing_of_ones_own_are_named():
    class Fractional(RoofForm):
        def heights(self, plan):
            return plan.across * 1.5

    class Undecorated(Plinth):
        fill: int = 9

    for plot, cause in (
        (Plot(Building(main=Volume(roof=Fractional("odd")))), "heights\\(\\) of the roof 'odd'"),
        (Plot(Building(main=Volume(roof=Fractional))), "Fractional is a class"),
        (Plot(HOUSE, footings=[Undecorated]), "Undecorated sets fill"),
    ):
        with pytest.raises(TypeError, match=cause):
            on().place("plot", plot, (30, 0, 40))


def test_a_cutaway_of_a_row_opens_its_shared_walls_too():
    scene = row_on_a_slope(Row(home=repeat(HOUSE, 2)), "south")
    wall = scene.cells(next(node.id for node in scene.nodes.values() if node.type == "wall.party"))
    highest_floor = max(node.frame.origin[1] for node in scene.nodes.values() if node.kind == "building")
    assert (wall - above_storey(scene, 1)).bounds.y1 <= highest_floor + 5 < wall.bounds.y1
