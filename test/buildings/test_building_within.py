"""A building that `constrain` holds to a box."""

import pytest
from building_support import HOUSE, stood

from hearth import Box, Exhausted, Incompatible, Limits, Region, Scene, constrain, programs
from hearth.components import Building, Plot, Settlement, Showcase, Terrain, Volume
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


def test_a_box_round_its_ground_is_not_called_incompatible_either():
    with pytest.raises(Exhausted):
        Scene(0).place("plot", constrain(Showcase(cottage()), within=Box(-6, -5, -6, 12, 30, 14)))


def test_a_sketch_that_was_cut_short_says_so():
    scene = Scene(0, Limits(draws=4))
    scene.place("land", Terrain(size=80))
    with pytest.raises(Exhausted, match=r"village/home/building: stopped with choices untried"):
        scene.place("village", Settlement(home=constrain(cottage(), where=lambda contract: False)))
