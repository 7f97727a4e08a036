"""A house on a slope gains a storey in place of a tall base."""

import pytest

from hearth import Scene
from hearth.components import Building, Lane, Plot, Row, Settlement, SteppedFoundation, Terrain, Volume
from hearth.environment import ramp

HOUSE = "plot/building"
FARM = Building(style="half-timbered", main=Volume(ground=["hall", "store"], upstairs=["bedroom"]))


def hillside(height, seed=0):
    scene = Scene(seed)
    scene.place("land", Terrain(size=48, height=height))
    scene.place("lane", Lane([(4, 37), (40, 37)]))
    return scene


def on_slope(building, height, seed=0, **settings):
    scene = hillside(height, seed)
    scene.place("plot", Plot(building, **settings), (22, 0, 32))
    assert scene.validate().ok
    return scene


def rooms_below(scene, house=HOUSE):
    return [room["purpose"] for room in scene.nodes[house].contract.facts["structure"]["rooms"] if room["level"] < 0]


def lower_windows(scene):
    return [node for name, node in scene.nodes.items() if node.kind == "window" and "_cellar_" in name]


@pytest.mark.parametrize(
    ("building", "height"),
    [
        (FARM, ramp(z=0.45)),
        (FARM.but(style="mediterranean"), ramp(x=0.2, z=0.35)),
        (Building(style="nordic", main=Volume(ground=["cabin"], width=7, length=9)), ramp(z=0.7)),
    ],
)
def test_the_low_side_gets_a_furnished_room_with_a_stair_and_windows_in_the_open(building, height):
    scene = on_slope(building, height)
    assert "workroom" in rooms_below(scene)
    assert "crafting_table" in {scene.blocks[cell].name for cell in scene.cells(f"{HOUSE}/workroom", descendants=True)}
    assert f"{HOUSE}/main_stairs_0" in scene.nodes and lower_windows(scene)
    for window in lower_windows(scene):
        outside = window.frame.pos((0, 0, 1))
        assert outside not in scene.cells("land") and outside not in scene.cells("plot/footing")


def test_a_low_door_opens_on_to_firm_ground():
    scenes = [on_slope(FARM, ramp(z=slope), seed) for seed, slope in enumerate((0.3, 0.35, 0.4))]
    doors = [(scene, scene.nodes[name]) for scene in scenes if (name := f"{HOUSE}/lower_door") in scene.nodes]
    assert doors
    for scene, door in doors:
        assert scene.blocks[door.frame.pos((0, -1, 1))].boxes
        assert not any(door.frame.pos((0, y, 1)) in scene.blocks for y in (0, 1))


def test_the_rooms_above_keep_their_ids_and_the_door_its_place():
    plain, deeper = (on_slope(FARM, ramp(z=0.45), lower_storey=wanted) for wanted in (False, True))
    assert not rooms_below(plain)
    assert {name for name, node in plain.nodes.items() if node.kind == "room"} < set(deeper.nodes)
    assert plain.nodes[f"{HOUSE}/door"].frame == deeper.nodes[f"{HOUSE}/door"].frame


def test_level_ground_and_a_stated_footing_get_none():
    assert not rooms_below(on_slope(FARM, 0))
    assert not rooms_below(on_slope(FARM, ramp(z=0.45), footings=[SteppedFoundation]))


def test_a_cellar_keeps_its_rooms_and_gets_windows():
    scene = on_slope(FARM.but(main=Volume(ground=["hall", "kitchen"], cellar=["store"])), ramp(z=0.45))
    assert "store" in rooms_below(scene) and lower_windows(scene)


def test_it_can_be_reseeded_and_removed():
    scene = hillside(ramp(z=0.45))
    bare = scene.volume()
    scene.place("plot", Plot(FARM), (22, 0, 32))
    scene.reseed(HOUSE, 5)
    assert scene.validate().ok and rooms_below(scene)
    scene.remove("plot")
    assert scene.volume() == bare


def test_houses_in_a_row_get_one():
    scene = hillside(ramp(z=0.4))
    scene.place("row", Row(frontage=11, first=FARM, second=FARM), (12, 0, 27))
    assert scene.validate().ok
    assert rooms_below(scene, "row/first/building") or rooms_below(scene, "row/second/building")


def test_a_village_on_a_ridge_has_some():
    scene = Scene(1)
    scene.place("land", Terrain(size=80, height=-abs(ramp(z=0.35) - 14)))
    scene.place("village", Settlement(a=FARM, b=FARM, c=FARM))
    assert scene.validate().ok and lower_windows(scene)
