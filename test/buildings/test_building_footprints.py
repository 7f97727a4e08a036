"""Volumes of any shape, size, taper and heading, judged on their blocks."""

import random
from itertools import product

import numpy as np
import pytest
from building_support import HOUSE, blocks_of, house, of_kind, refusal, structure
from hearth_garden import ONION, Apse, Diaper, DogLeg

from hearth import Incompatible, Scene, between
from hearth.components import (
    Building,
    Chimney,
    Footprint,
    Lane,
    LeanTo,
    Plot,
    Polygon,
    Porch,
    Terrain,
    Tower,
    Volume,
    Wing,
    hanging_sign,
    yard,
)
from hearth.components.building.forms.built_in_roofs import ROOFS
from hearth.components.building.plan.outlines.wall_runs import post_offsets
from hearth.environment import ramp
from hearth.styles import STYLES

HEXAGON = Polygon([(0, 1), (1, 0), (3, 0), (4, 1), (3, 2), (1, 2)])
SHAPES = ["rectangle", "octagon", "round", "L", "T", HEXAGON, Apse()]


def floor_of(scene, volume="main", level=0):
    """The columns inside a storey's walls, the well of any stair included."""
    rooms = [room for room in of_kind(scene, "room") if room.frame.origin[1] == floor_y(scene, volume, level) + 1]
    return {
        (x, z) for room in rooms for port in room.contract.ports if port.kind == "floor" for x, _, z in port.anchors
    }


def floor_y(scene, volume, level):
    return scene.cells(f"{HOUSE}/{volume}_floor_{level}").bounds.y0


def spread_of(values):
    return max(values) - min(values) + 1


def size_of(columns):
    return tuple(spread_of(axis) for axis in zip(*columns, strict=True))


@pytest.mark.parametrize(("width", "length"), [(10, 12), (6, 8), (8, 9), (7, 14), (12, 12)])
def test_a_rectangle_is_built_at_the_size_given_whether_even_or_odd(width, length):
    scene = house(main=Volume(width=width, length=length, gable_to_street=False))
    assert floor_of(scene) and size_of(floor_of(scene)) == (length - 2, width - 2)
    assert len(floor_of(scene)) == (length - 2) * (width - 2)


@pytest.mark.parametrize("length", range(5, 42))
def test_the_posts_of_a_wall_are_symmetric_and_leave_bays(length):
    posts = post_offsets(length)
    assert posts == sorted(length - 1 - post for post in posts)
    assert posts[0] == 0 and min(np.diff(posts)) >= 3


def test_a_round_tower_is_round_and_an_octagon_has_eight_sides():
    for shape, reach in (("round", np.hypot), ("octagon", lambda x, z: (abs(x) + abs(z)) / 1.45)):
        floor = floor_of(house(main=Tower(["hall"], storeys=1, width=15, shape=shape, taper=0)))
        middle = np.mean(list(floor), axis=0)
        distances = [reach(*(column - middle)) for column in floor]
        assert size_of(floor) == (13, 13) and 6 <= max(distances) < 6.75


@pytest.mark.parametrize(("shape", "missing_corners"), [("L", 1), ("T", 2)])
def test_an_l_or_a_t_is_one_room_of_that_shape(shape, missing_corners):
    scene = house(main=Volume(shape=shape, width=13, length=17))
    floor = floor_of(scene)
    xs, zs = zip(*floor, strict=True)
    corners = product((min(xs), max(xs)), (min(zs), max(zs)))
    assert len(of_kind(scene, "room")) == 1
    assert sum(corner not in floor for corner in corners) == missing_corners


@pytest.mark.parametrize("shape", ["square", "octagon", "round"])
def test_a_tower_tapers_by_as_much_as_it_is_asked(shape):
    scene = house(main=Tower(["hall"], storeys=3, width=13, taper=2, shape=shape, jetty=False))
    assert [size_of(floor_of(scene, level=level)) for level in range(3)] == [(11, 11), (9, 9), (7, 7)]


@pytest.mark.parametrize("heading", [45, -45])
def test_a_heading_turns_the_house_and_leaves_its_door_to_the_street(heading):
    scene = house(main=Volume(width=7, length=17, gable_to_street=False, heading=heading))
    floor = floor_of(scene)
    clockwise, anticlockwise = spread_of([x + z for x, z in floor]), spread_of([x - z for x, z in floor])
    along, across = (clockwise, anticlockwise) if heading > 0 else (anticlockwise, clockwise)
    # A diagonal step is 0.71 of a block, and a nook may add up to three.
    assert 15 <= along * 0.71 + 0.8 <= 18 and 5 <= across * 0.71 + 0.8 <= 8
    assert {state["facing"] for state in blocks_of(scene, "door").values() if state.name.endswith("_door")} == {"south"}


def test_a_slanted_wing_has_walls_and_windows_of_its_own_on_a_square_house():
    scene = house(main=Volume(upstairs=["bedroom"]), wing=Wing(["bedroom"], side="right", heading=45))
    walls = {node.id.rpartition("/")[2] for node in of_kind(scene, "wall")}
    assert {"main_north_wall_0", "wing_southeast_wall_0", "wing_northeast_wall_0", "wing_southwest_wall_0"} <= walls
    windows = [node for node in of_kind(scene, "window") if "/wing_" in node.id]
    assert windows
    for window in windows:
        chain = scene.at(*window.frame.origin)
        assert chain.instance == window.id and scene.blocks[window.frame.origin].name.endswith("glass")


def roofs_and_shapes():
    roofs = [*ROOFS.values(), ONION]
    for (row, roof), (column, shape), heading in product(enumerate(roofs), enumerate(SHAPES), (0, 45)):
        quick = (row + column) % len(SHAPES) == 0 and row % 2 == bool(heading)
        name = f"{roof.name}-{getattr(shape, 'name', shape)}-{heading}"
        yield pytest.param(roof, shape, heading, marks=() if quick else pytest.mark.corpus, id=name)


@pytest.mark.parametrize(("roof", "shape", "heading"), list(roofs_and_shapes()))
def test_every_roof_closes_over_every_shape(roof, shape, heading):
    scene = house(main=Volume(shape=shape, roof=roof, heading=heading, width=11, length=14))
    assert structure(scene)["volumes"][0]["roof"] == roof.name
    covered = {(x, z) for x, _, z in blocks_of(scene, "main_roof")}
    nooks = 6
    assert len(floor_of(scene) - covered) <= nooks


@pytest.mark.parametrize(
    "seed", [*range(6), *(pytest.param(seed, marks=pytest.mark.thorough) for seed in range(6, 24))]
)
def test_shapes_that_no_one_chose_join_into_a_valid_house(seed):
    draw = random.Random(seed).choice
    heading = draw([0, 45, -45])
    main = Volume(["hall"], upstairs=draw([None, ["bedroom"]]), shape=draw(SHAPES), heading=heading)
    other = draw([Wing(heading=0 if heading else draw([45, -45])), Tower(shape="round", taper=1), LeanTo()])
    feature = draw([Chimney(), Porch(), hanging_sign("Open"), yard("garden")])
    scene = house(seed, draw(list(STYLES)), main=main, other=other, feature=feature)
    assert len(structure(scene)["volumes"]) == 2 and f"{HOUSE}/feature" in scene.nodes


def test_an_outside_footprint_stair_and_finish_stand_together_on_a_slope():
    scene = Scene(2)
    scene.place("land", Terrain(size=48, height=ramp(x=0.2)))
    scene.place("lane", Lane([(0, 40), (47, 40)]))
    main = Volume(upstairs=["bedroom"], shape=Apse(), walls=Diaper(), width=9, length=15)
    scene.place("plot", Plot(Building(style="nordic", main=main, stairs=DogLeg())), (24, 0, 32))
    assert scene.validate().ok
    floor = floor_of(scene)
    xs, zs = zip(*floor, strict=True)
    assert (min(xs), min(zs)) in floor and (max(xs), min(zs)) not in floor


def test_a_new_kind_of_volume_is_sized_by_its_own_attributes():
    class Barn(Wing):
        kind = "barn"
        usual_widths = (7,)
        usual_lengths = (12,)

    scene = house(main=Volume(width=9, length=15), barn=Barn(["stable"], side="back"))
    assert [volume["kind"] for volume in structure(scene)["volumes"]] == ["body", "barn"]
    assert scene.cells(f"{HOUSE}/barn_floor_0").bounds.size[::2] == (5, 10)


@pytest.mark.parametrize(
    ("attributes", "cause"),
    [
        ({"kind": "grain silo"}, "one word"),
        ({"upright": True, "leaning": True}, "only one of"),
        ({"usual_widths": (3,)}, "usual size"),
        ({"usual_widths": between(9, 11)}, "tuples of numbers"),
    ],
)
def test_a_kind_of_volume_that_cannot_be_is_refused_where_it_is_defined(attributes, cause):
    with pytest.raises(ValueError, match=cause):
        type("Silo", (Volume,), attributes)


def test_a_form_cannot_change_once_a_program_holds_it():
    shape = Apse()
    shape.smallest = 9
    Volume(shape=shape)
    with pytest.raises(AttributeError, match="cannot change"):
        shape.smallest = 11


class Islands(Footprint):
    def covers(self, plan):
        return abs(plan.along) > 1


class Nothing(Footprint):
    def covers(self, plan):
        return plan.along > plan.length


class Numbers(Footprint):
    def covers(self, plan):
        return plan.along


@pytest.mark.parametrize(("shape", "cause"), [(Islands(), "floor in several pieces"), (Nothing(), "no floor")])
def test_a_footprint_that_makes_no_floor_is_refused_by_name(shape, cause):
    message = str(refusal(main=Volume(shape=shape, width=9, length=13)))
    assert f"'{shape.name}'" in message and cause in message


def test_a_footprint_that_answers_wrongly_is_named():
    with pytest.raises(ValueError, match="the shape 'numbers' must give True or False"):
        house(main=Volume(shape=Numbers()))
    with pytest.raises(ValueError, match="enclose an area"):
        Polygon([(0, 0), (1, 0), (2, 0)])


@pytest.mark.parametrize(
    ("parts", "cause"),
    [
        ({"main": Volume(taper=1)}, "tapers, and has no upper storey"),
        ({"main": Tower(width=7, taper=2)}, "need 9 or more"),
        ({"main": Volume(shape="L", width=7)}, "need 9 or more"),
        ({"main": Volume(heading=30)}, "45, -45 or 0"),
        ({"main": Volume(heading=45), "wing": Wing(heading=45)}, "already turns with main"),
    ],
)
def test_a_shape_that_cannot_be_is_refused_with_its_cause(parts, cause):
    refused = refusal(**parts)
    assert isinstance(refused, Incompatible) and cause in str(refused)
