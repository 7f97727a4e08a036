"""A building that `constrain` holds to a box."""

from random import Random

import pytest
from building_support import HOUSE, stood, structure

from hearth import Box, Exhausted, Incompatible, Limits, Region, Scene, constrain, programs
from hearth.components import Building, Plot, Settlement, Showcase, Terrain, Tower, Volume
from hearth.styles import STYLES

CLAIM = Box(-2, -5, -2, 13, 30, 13)


def cottage(style="half-timbered", **size):
    return Building(style=style, main=Volume(ground=["hall"], attic=["bedroom"], **size))


def bounds(scene, building=HOUSE):
    return Region.of(scene.cells(building, descendants=True)).bounds


@pytest.mark.parametrize("seed", range(6))
def test_open_sizes_are_drawn_to_fit(seed):
    assert CLAIM.encloses(bounds(stood(constrain(cottage(), within=CLAIM), seed)))


@pytest.mark.parametrize("style", STYLES)
@pytest.mark.parametrize("box", [Box(0, 0, 0, 15, 30, 15), Box(-120, -3, -90, -105, 30, -75)], ids=str)
def test_a_house_moves_into_its_box(style, box):
    assert box.encloses(bounds(stood(constrain(cottage(style), within=box))))


@pytest.mark.parametrize("box", [Box(-1, 0, -1, 8, 30, 14), Box(-1, 0, -1, 20, 30, 10), Box(-3, 0, -3, 20, 14, 20)])
def test_a_narrow_shallow_or_low_box_gets_a_house_to_suit(box):
    assert box.encloses(bounds(stood(constrain(cottage(), within=box))))


def test_a_box_with_room_to_spare_changes_nothing():
    inn = programs.inn.but(style="nordic")
    assert dict(stood(constrain(inn, within=Box(-60, -20, -60, 60, 80, 60))).blocks) == dict(stood(inn).blocks)


def test_a_court_and_a_cellar_move_with_their_house():
    manor, box = programs.manor.but(style="half-timbered"), Box(-160, -20, -160, -100, 80, -100)
    moved = bounds(stood(constrain(manor, within=box)))
    assert box.encloses(moved) and moved.size == bounds(stood(manor)).size


def test_a_plot_stands_the_fitted_house():
    scene = Scene(0)
    scene.place("land", Terrain(size=48))
    scene.place("plot", Plot(constrain(cottage(), within=Box(0, 0, 0, 15, 30, 15))), (24, 0, 36))
    assert max(bounds(scene).size[::2]) <= 16


@pytest.mark.parametrize(
    ("building", "box"),
    [(cottage(), Box(0, 0, 0, 3, 30, 30)), (cottage(), CLAIM.layers(0, 2)), (cottage(length=21), CLAIM)],
)
def test_a_box_too_small_for_the_walls_is_incompatible(building, box):
    with pytest.raises(Incompatible, match="the walls of main alone"):
        stood(constrain(building, within=box))


def test_a_failed_search_is_not_taken_for_a_proof():
    scene = Scene(0, Limits(draws=5))
    with pytest.raises(Exhausted, match="eaves and steps"):
        scene.place("house", constrain(cottage(), within=Box(0, 0, 0, 4, 30, 4)))
    with pytest.raises(Exhausted, match="choices untried"):
        scene.place("house", constrain(cottage(), where=lambda contract: contract.envelope.size[0] < 12))


def all_within(scene, box):
    assert {fault.rule for fault in scene.validate().faults} <= {"port.connected"}  # there is no street
    assert box.encloses(bounds(scene, "plot"))


@pytest.mark.parametrize("box", [Box(-6, -5, -6, 12, 30, 14), Box(3, -1, 4, 12, 11, 14), Box(-9, -2, -9, -2, 9, 0)])
def test_a_box_round_a_showcase_steers_its_house(box):
    scene = Scene(0)
    scene.place("plot", constrain(Showcase(cottage()), within=box))
    all_within(scene, box)


@pytest.mark.parametrize("box", [Box(-6, -9, -11, 6, 22, 1), Box(0, -9, 0, 15, 30, 15), Box(-4, -9, -9, 5, 14, 0)])
def test_a_box_round_a_plot_steers_its_house(box):
    scene = Scene(0)
    scene.place("land", Terrain(size=48))
    scene.place("plot", constrain(Plot(cottage()), within=box), (24, 0, 24))
    all_within(scene, box.moved(24, 0, 24))


@pytest.mark.parametrize("seed", range(12))
def test_a_small_box_of_any_size_and_place_gets_a_house(seed):
    draw = Random(seed)
    x, y, z = draw.randint(-30, 30), draw.choice([0, -1, -4]), draw.randint(-30, 30)
    box = Box(x, y, z, x + draw.randint(6, 10), draw.randint(7, 10), z + draw.randint(6, 10))
    house = Building(style=draw.choice(list(STYLES)), main=Volume(ground=[draw.choice(["bedroom", "hall", "cabin"])]))
    assert box.encloses(bounds(stood(constrain(house, within=box), seed)))


@pytest.mark.parametrize("seed", range(3))
def test_optional_parts_are_dropped_to_fit(seed):
    box = Box(0, -1, 0, 8, 10, 8)
    scene = stood(constrain(programs.dwelling.but(style="half-timbered"), within=box), seed)
    assert box.encloses(bounds(scene)) and len(structure(scene)["volumes"]) == 1


def test_a_tower_loses_the_storeys_that_no_one_asked_for():
    box = Box(0, -1, 0, 12, 11, 12)
    scene = stood(constrain(Building(tower=Tower(ground=["guardroom"])), within=box))
    assert box.encloses(bounds(scene)) and structure(scene)["volumes"][0]["storeys"] == 2


def test_a_loft_is_lowered_to_fit():
    box = Box(0, -1, 0, 6, 6, 8)
    assert box.encloses(bounds(stood(constrain(cottage(), within=box))))


def test_eaves_go_last():
    box = Box(0, -1, 0, 6, 9, 5)
    assert box.encloses(bounds(stood(constrain(Building(style="nordic", main=Volume(width=5, length=7)), within=box))))


def test_a_stated_scale_is_not_lowered():
    with pytest.raises(Exhausted):
        Scene(0, Limits(draws=2)).place("house", constrain(Building(scale="grand"), within=Box(0, -1, 0, 8, 6, 8)))


def test_a_sketch_that_was_cut_short_says_so():
    scene = Scene(0, Limits(draws=4))
    scene.place("land", Terrain(size=80))
    with pytest.raises(Exhausted, match=r"village/home/building: stopped with choices untried"):
        scene.place("village", Settlement(home=constrain(cottage(), where=lambda contract: False)))


def test_a_box_above_a_showcases_ground_is_told_where_to_start():
    house = Showcase(Building(main=Volume(["cabin"])))
    with pytest.raises(Incompatible, match=r"within \(0, 0, 0\) to \(15, 15, 15\), since its ground is at y = -1"):
        Scene(1).place("house", constrain(house, within=Box(0, 0, 0, 15, 15, 15)))
    Scene(1).place("house", constrain(house, within=Box(0, -1, 0, 15, 15, 15)))


def test_a_plots_box_in_the_scenes_coordinates_is_told_that_it_counts_from_the_plot():
    scene = Scene(1)
    scene.place("land", Terrain(size=40))
    plot = constrain(Plot(Building(main=Volume(["cabin"]))), within=Box(24, 0, 23, 39, 20, 38))
    with pytest.raises(Incompatible, match="the box counts from the plot's position"):
        scene.place("plot", plot, (32, 0, 38))
