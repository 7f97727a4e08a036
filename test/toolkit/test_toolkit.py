"""`hearth.toolkit`, used as an outside package would."""

from itertools import pairwise

import numpy as np
import pytest

from hearth import Box, Component, Contract, Frame, Scene
from hearth.components import PALETTE, Casement, KeepOut, Lane, Square, Terrain, Wall
from hearth.environment import bump, constant, curve, noise, ramp, survey
from hearth.styles import STYLES
from hearth.toolkit import beside, columns_along, find_road, is_masonry, patch_noise, side_towards

AREA = Box(0, -12, 0, 63, 40, 63)


class Surveyor(Component):
    type = "survey.test"

    def negotiate(self, site):
        self.ground = survey(site.overview, AREA, felling=True)
        return Contract()


def land(height=2, water=None, seed=0):
    scene = Scene(seed)
    scene.place("land", Terrain(64, height, water))
    return scene


def ground_of(scene, at=(0, 0, 0)):
    surveyor = Surveyor()
    scene.place("surveyor", surveyor, at)
    scene.remove("surveyor")
    return surveyor.ground


def test_a_road_over_level_ground_has_no_corner():
    assert find_road(ground_of(land()), (4, 30), (58, 30)) == [(4, 30), (58, 30)]


def test_a_road_is_in_the_coordinates_of_the_survey():
    scene = land()
    scene.place("kept", KeepOut(Box(0, -12, 0, 63, 40, 9)))
    assert find_road(ground_of(scene, at=(-20, 0, 10)), (24, 4), (60, 4)) == [(24, 4), (60, 4)]


@pytest.mark.parametrize("seed", range(4))
def test_a_road_goes_round_a_hill_and_a_lane_can_be_built_on_it(seed):
    scene = land(4 + noise(25, 3) + bump((32, 32), 16, 18), seed=seed)
    road = find_road(ground_of(scene), (5, 30 + seed), (57 + seed, 33))
    assert (road[0], road[-1]) == ((5, 30 + seed), (57 + seed, 33))
    assert min(np.hypot(x - 32, z - 32) for x, z in columns_along(road)) > 10
    scene.place("lane", Lane(road))
    assert scene.validate().ok


@pytest.mark.parametrize("height", [constant(2).carve(curve([(32, -9), (32, 80)], 6)), 2 + 12 * ramp(x=1).mask(31, 33)])
def test_no_road_crosses_a_river_or_a_cliff(height):
    assert find_road(ground_of(land(height, water=0)), (5, 30), (58, 30)) is None


@pytest.mark.parametrize("slope", [0, 1, -1, 2])
def test_a_road_does_not_leap_a_thin_barrier_but_finds_a_gap_in_it(slope):
    ground = ground_of(land())
    x, z = ground.coordinates
    barrier = x - 32 == slope * (z - 32) // 2
    assert find_road(ground, (3, 32), (60, 32), avoid=barrier) is None
    barrier &= np.abs(z - 46) > 7
    road = find_road(ground, (3, 32), (60, 32), avoid=barrier)
    assert not any(barrier[a - 1 : a + 2, b - 1 : b + 2].any() for a, b in columns_along(road))


def test_a_road_crosses_a_lane_and_cannot_start_on_reserved_ground():
    scene = land()
    scene.place("first", Lane([(32, 0), (32, 63)]))
    scene.place("kept", KeepOut(Box(0, -12, 0, 9, 40, 9)))
    ground = ground_of(scene)
    assert find_road(ground, (4, 4), (58, 30)) is None
    scene.place("second", Lane(find_road(ground, (4, 30), (58, 30))))
    assert scene.validate().ok


def test_a_road_between_neighbouring_columns_is_those_two():
    assert find_road(ground_of(land()), (10, 10), (11, 10)) == [(10, 10), (11, 10)]


@pytest.mark.parametrize(
    ("arguments", "error", "words"),
    [
        (((4, 4), (64, 4)), ValueError, r"the end of a road, \(64, 4\), lies outside"),
        (((4, 0, 4), (9, 4)), TypeError, r"find_road\(start=...\) takes a column"),
        (((4, 4), (4, 4)), ValueError, "different columns"),
        (((4, 4), (9, 4), np.zeros((3, 3))), ValueError, r"ground's shape, \(64, 64\)"),
    ],
)
def test_bad_arguments_of_a_road_are_named(arguments, error, words):
    with pytest.raises(error, match=words):
        find_road(ground_of(land()), *arguments)


def test_the_columns_along_a_line_touch_and_include_its_corners():
    line = [(0, 0), (7, -3), (7, 5), (-2, 5)]
    columns = columns_along(line)
    assert [at for at in columns if at in line] == line
    assert {max(abs(x - a), abs(z - b)) for (a, b), (x, z) in pairwise(columns)} == {1}


@pytest.mark.parametrize("side", ["north", "east", "south", "west"])
def test_the_side_towards_a_direction_is_the_facing_of_a_frame(side):
    dx, _, dz = Frame.at((0, 0, 0), side).pos((2, 0, 3))
    assert side_towards(dx, dz) == side


def test_beside_lists_west_east_north_and_south():
    grid = np.arange(9).reshape(3, 3)
    assert beside(grid)[:, 1, 1].tolist() == [grid[0, 1], grid[2, 1], grid[1, 0], grid[1, 2]]


def test_patch_noise_is_alike_nearby_and_depends_on_the_seed():
    x, z = np.indices((16, 16)) - 8
    values = patch_noise(x, 0, z, 5)
    assert values[3, 4] == patch_noise(-5, 0, -4, 5) and (values != patch_noise(x, 0, z, 6)).any()
    assert np.corrcoef(values[1:].ravel(), values[:-1].ravel())[0, 1] > 0.4


@pytest.mark.parametrize(("finish", "masonry"), [("stone", True), ("stucco", True), ("logs", False)])
def test_a_window_can_tell_masonry_from_wood(finish, masonry):
    answers = set()

    class Asking(Casement):
        def negotiate(self, site):
            answers.add(is_masonry(site.port))
            return super().negotiate(site)

    scene = land()
    scene.attach("window", Asking(), scene.place("wall", Wall(finish=finish), (9, 3, 9)))
    assert answers == {masonry}


def test_a_layout_hands_its_palette_to_its_parts():
    palette = STYLES["mediterranean"].palettes[0]

    class Market(Component):
        type = "settlement.market"

        def negotiate(self, site):
            return Contract(facts=PALETTE.stating(palette))

        def realise(self, build, plan):
            build.place("square", Square(), (30, 3, 30))

    scene = land()
    scene.place("market", Market())
    assert {scene.at(x, 2, 31).state.name for x in range(27, 34)} <= set(palette.paving)
