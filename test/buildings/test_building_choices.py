"""What a program states is built, or refused with the conflict."""

import pytest
from building_support import HOUSE, blocks_of, extent, house, of_kind, refusal, structure, types

from hearth import Incompatible, one_of
from hearth.blocks import sign
from hearth.components import (
    Balcony,
    Chimney,
    Courtyard,
    LeanTo,
    Link,
    Porch,
    Purpose,
    Tower,
    Tree,
    Volume,
    Wing,
    bell,
    hanging_sign,
    yard,
)
from hearth.components.building.yards import YARDS
from hearth.programs import inn
from hearth.styles import STYLES

TWO_STOREYS = Volume(ground=["hall", "kitchen"], upstairs=["bedroom"])


@pytest.mark.parametrize("style", STYLES)
def test_size_storeys_roof_and_walls_are_kept_in_every_style(style):
    main = Volume(width=11, length=15, storeys=3, roof="gambrel", walls="logs", jetty=False, cellar=["store"])
    scene = house(style=style, main=main)
    (built,) = structure(scene)["volumes"]
    assert (built["storeys"], built["roof"], built["cellar"]) == (3, "gambrel", True)
    for level in range(3):
        walls = [scene.nodes[f"{HOUSE}/main_{side}_wall_{level}"] for side in ("south", "east")]
        assert sorted(wall.parameters["length"] for wall in walls) == [11, 15]
        assert {wall.type for wall in walls} == {"wall.logs"}


@pytest.mark.parametrize("style", STYLES)
def test_a_jetty_steps_out(style):
    scene = house(style=style, main=Volume(upstairs=["bedroom"], jetty=True))
    assert extent(scene, "main_south_wall_1")[2][-1] == extent(scene, "main_south_wall_0")[2][-1] + 1


@pytest.mark.parametrize(("side", "axis", "end"), [("left", 0, 0), ("right", 0, -1), ("back", 2, 0), ("front", 2, -1)])
def test_a_wing_stands_at_its_side(side, axis, end):
    scene = house(main=TWO_STOREYS, wing=Wing(side=side))
    beyond = extent(scene, "wing_floor")[axis][end] - extent(scene, "main_floor_0")[axis][end]
    assert beyond * (1 if end else -1) >= 5


def test_volumes_form_a_graph_and_any_may_hold_the_door():
    scene = house(main=Volume(), way=Link(side="left"), far=Volume(ground=["library"], of="way", entrance=True))
    built = structure(scene)
    assert [(volume["kind"], volume["of"]) for volume in built["volumes"]] == [("body", None), ("link", 0), ("wing", 1)]
    assert built["rooms"][built["entrance"]]["purpose"] == "library"


@pytest.mark.parametrize(("shape", "corners"), [("square", 4), ("octagon", 0)])
def test_a_tower_has_its_shape(shape, corners):
    scene = house(tower=Tower(width=9, shape=shape, jetty=False))
    xs, _, zs = extent(scene, "plinth")
    assert sum((x, 0, z) in blocks_of(scene, "plinth") for x in (xs[0], xs[-1]) for z in (zs[0], zs[-1])) == corners


@pytest.mark.parametrize("style", STYLES)
@pytest.mark.parametrize("form", ["straight", "turning", "spiral"])
def test_every_flight_has_the_form_asked_for(form, style):
    scene = house(style=style, main=Volume(upstairs=["bedroom"], cellar=["store"]), stairs=form)
    flights = [node for node in of_kind(scene, "stairs") if node.type != "stairs.outside"]
    assert [node.type for node in flights] == [f"stairs.{form}"] * 2
    assert all(any(scene.blocks[cell].name.endswith("fence") for cell in scene.cells(node.id)) for node in flights)


@pytest.mark.parametrize("style", STYLES)
@pytest.mark.parametrize("form", ["porch", "veranda", "canopy", "balcony"])
def test_the_door_has_the_cover_asked_for(form, style):
    scene = house(style=style, main=TWO_STOREYS, cover=Porch(form))
    assert scene.nodes[f"{HOUSE}/cover"].type == ("balcony.railed" if form == "balcony" else f"porch.{form}")


@pytest.mark.parametrize("style", STYLES)
def test_a_chimney_rises_from_a_fire_in_its_room_to_above_the_eaves(style):
    scene = house(style=style, main=TWO_STOREYS, stack=Chimney(serves="kitchen"))
    (x, y, z), stack = (
        next(cell for cell, state in blocks_of(scene, "kitchen").items() if state.name == "campfire"),
        blocks_of(scene, "stack"),
    )
    assert any((x + dx, y, z + dz) in stack for dx, dz in ((1, 0), (-1, 0), (0, 1), (0, -1)))
    assert max(cell[1] for cell in stack) > extent(scene, "main_roof")[1][0] + 2


@pytest.mark.parametrize("style", STYLES)
def test_a_balcony_may_have_stairs_to_the_ground(style):
    scene = house(style=style, main=TWO_STOREYS, deck=Balcony(stairs=True), court=Courtyard())
    steps = {
        y for (_, y, _), state in blocks_of(scene, "deck_stairs").items() if state.properties.get("half") == "bottom"
    }
    assert sorted(steps) == list(range(scene.nodes[f"{HOUSE}/deck"].frame.origin[1]))
    assert f"{HOUSE}/court" in scene.nodes


@pytest.mark.parametrize("kind", YARDS)
def test_a_yard_stands_on_the_buildings_base(kind):
    scene = house(main=TWO_STOREYS, outside=yard(kind))
    feet = [(x, y - 1, z) for x, y, z in blocks_of(scene, "outside") if y == 0]
    assert feet and all(foot in scene.ports(HOUSE)["base"].anchors for foot in feet)


@pytest.mark.parametrize("seed", range(4))
def test_rooms_that_are_to_be_adjacent_share_a_door(seed):
    built = structure(house(seed, main=Volume(ground=["hall", "study", "store"]), adjacent=[("study", "store")]))
    names = [room["purpose"] for room in built["rooms"]]
    assert {"study", "store"} in [{names[one], names[other]} for one, other, _ in built["ways"]]


def test_a_room_too_large_for_the_usual_size_of_its_volume_gets_a_larger_one():
    assert {"taproom", "library"} <= types(
        house(main=Volume(), shed=LeanTo(["taproom"]), way=Link(["library"])), "room"
    )


def test_a_feature_keeps_its_name_even_that_of_a_room_or_a_part():
    scene = house(main=Volume(upstairs=["study"]), study=Balcony(), steps=bell(), base=yard("stall"))
    found = {name: scene.nodes[f"{HOUSE}/{name}"].kind for name in ("study", "study_2", "steps", "steps_2", "base")}
    assert list(found.values()) == ["balcony", "room", "fixture", "steps", "fixture"]


@pytest.mark.parametrize("side", ["front", "back"])
@pytest.mark.parametrize("style", STYLES)
def test_a_body_grows_to_take_two_wings_on_one_side(side, style):
    scene = house(style=style, main=Volume(), one=Wing(side=side), other=Wing(side=side), court=Courtyard())
    assert len(structure(scene)["volumes"]) == 3


@pytest.mark.parametrize("seed", range(4))
def test_the_length_of_a_lean_to_is_kept(seed):
    scene = house(seed, main=Volume(width=9), shed=LeanTo(ground=["workshop"], length=5, side="left"))
    assert scene.nodes[f"{HOUSE}/shed_south_wall_0"].parameters["length"] == 5


def test_flags_and_names_may_be_domains():
    wing = Wing(of=one_of("main"), entrance=one_of(False))
    scene = house(main=TWO_STOREYS, wing=wing, deck=Balcony(one_of("main"), stairs=one_of(False)))
    built = structure(scene)
    assert built["rooms"][built["entrance"]]["purpose"] == "hall" and f"{HOUSE}/deck_stairs" not in scene.nodes


def test_only_a_part_that_is_there_can_be_taken_away():
    assert inn.but(chimney=None).parts["chimney"] is None
    with pytest.raises(ValueError, match="did you mean 'chimney'"):
        inn.but(chimny=None)


@pytest.mark.parametrize(
    ("parts", "conflict"),
    [
        ({"main": Volume(attic=["store"], roof="flat")}, "attic, for which a flat roof has no room"),
        ({"main": Volume(jetty=True)}, "jetty, and no upper storey"),
        ({"main": Volume(upstairs=["bedroom"], storeys=1)}, "need 2 or more"),
        ({"main": Volume(width=4)}, "from 5 to 41"),
        ({"main": Volume(ground=[Purpose("gym", min_width=6)], width=7)}, "gym cannot be less than 6"),
        ({"main": Volume(), "wing": Wing(of="barn")}, "joins 'barn'"),
        ({"main": Volume(), "stack": Chimney("smithy")}, "serves a smithy, and the ground floor has none"),
        ({"main": Volume(), "deck": Balcony()}, "needs an upper storey"),
        ({"main": TWO_STOREYS, "adjacent": [("kitchen", "bedroom")]}, "no level has both"),
        ({"shed": LeanTo()}, "no earlier volume"),
        ({"main": Volume(ground=["store"] * 7)}, "7 rooms on one level"),
        ({"main": Volume(), "wing": Wing(), "bell": bell("wing", "door")}, "by the front door, which is in main"),
        ({"main": Volume(), "one": Porch(), "other": Porch()}, "more than one porch"),
    ],
)
def test_a_contradiction_is_refused_with_both_its_sides(parts, conflict):
    refused = refusal(**parts)
    assert isinstance(refused, Incompatible) and conflict in str(refused)


@pytest.mark.parametrize("seed", range(4))
def test_a_domain_is_drawn_again_rather_than_refused(seed):
    scene = house(seed, main=Volume(attic=["store"], roof=one_of("flat", "dome", "gable")))
    assert structure(scene)["volumes"][0]["roof"] == "gable"


@pytest.mark.parametrize(
    ("parts", "error", "cause"),
    [
        ({"stairs": "winding"}, ValueError, "there are straight, turning, spiral"),
        ({"main": Volume(jetty="no")}, TypeError, "main.jetty is True or False"),
        ({"main": Volume(attic=True)}, TypeError, "one flat list of purposes"),
        ({"stack": Chimney("kitchn")}, ValueError, "did you mean 'kitchen'"),
        ({"adjacent": ("hall", "kitchen")}, TypeError, "a list of pairs"),
        ({"roof": "hip"}, TypeError, "belongs in a volume"),
        ({"window": "arch"}, ValueError, "did you mean 'arched'"),
        ({"window": Tree()}, TypeError, "needs a window port"),
        ({"stairs": Balcony()}, TypeError, "is a setting"),
        ({"oak": Tree()}, TypeError, "wrap it in a Fixture"),
    ],
)
def test_a_slip_is_named(parts, error, cause):
    with pytest.raises(error, match=cause):
        house(**parts)


def test_a_sign_keeps_its_text():
    scene = house(sign=hanging_sign('Ye "Olde" Café'))
    (cell,) = (cell for cell, state in blocks_of(scene, "sign").items() if state.name.endswith("sign"))
    assert scene.at(*cell).data == sign(*(lines := ("", 'Ye "Olde"', "Café")), back=lines)


@pytest.mark.parametrize(("style", "skirts"), [("half-timbered", True), ("east-asian", False)])
def test_skirts_are_as_asked_in_any_style(style, skirts):
    scene = house(style=style, main=Volume(upstairs=["bedroom"], storeys=3, skirts=skirts), porch=Porch("canopy"))
    upper_floor = scene.cells(f"{HOUSE}/main_floor_2").bounds.y0
    assert (scene.cells(f"{HOUSE}/main_roof").bounds.y0 < upper_floor) == skirts


@pytest.mark.parametrize("turned", [True, False])
def test_the_ridge_runs_as_asked(turned):
    for seed in range(4):
        x, _, z = extent(house(seed, main=Volume(width=9, length=17, gable_to_street=turned)), "main_floor_0")
        assert (len(z) > len(x)) == turned
