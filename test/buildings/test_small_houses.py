"""Humble and modest houses: their size, their doors, their furniture, and the settings that ask for them."""

from random import Random

import pytest
from building_support import HOUSE, house, of_kind, stood, structure

from hearth import Incompatible, Region, Scene, programs
from hearth.components import (
    Building,
    Chimney,
    Courtyard,
    Lane,
    LeanTo,
    Plot,
    Porch,
    Purpose,
    Row,
    Terrain,
    Volume,
    Wing,
    hanging_sign,
    hoist,
    yard,
)
from hearth.styles import STYLES

HOME = Purpose("home", main=("bed",), pieces=("chest", "workbench"), needs=("*_bed", "chest", "crafting_table"))
COTTAGES = {
    "bedroom": {"ground": ["bedroom"]},
    "hall": {"ground": ["hall"]},
    "loft": {"ground": ["hall"], "attic": ["bedroom"]},
    "own purpose": {"ground": [HOME]},
}


def cells(scene):
    return Region.of(scene.cells(HOUSE, descendants=True))


def names(scene):
    return {scene.blocks[cell].name for cell in cells(scene) if cell in scene.blocks}


def has_the_essentials(scene):
    return {"chest", "crafting_table"} <= names(scene) and any(name.endswith("_bed") for name in names(scene))


def door_y(scene):
    return scene.nodes[f"{HOUSE}/door"].frame.origin[1]


def floor_y(scene, level):
    return Region.of(scene.cells(f"{HOUSE}/main_floor_{level}")).bounds.y0


@pytest.mark.parametrize("style", STYLES)
@pytest.mark.parametrize("kind", COTTAGES)
@pytest.mark.parametrize("seed", [0, *(pytest.param(seed, marks=pytest.mark.thorough) for seed in range(1, 6))])
def test_a_cottage_of_5_by_7_covers_90_columns_and_is_10_high_at_most(kind, style, seed):
    scene = house(
        Random(f"{kind} {style} {seed}").randrange(1000), style, main=Volume(**COTTAGES[kind], width=5, length=7)
    )
    width, height, depth = cells(scene).bounds.size
    assert width * depth <= 90 and height <= 10
    assert door_y(scene) == 0 and of_kind(scene, "window")
    assert kind == "hall" or has_the_essentials(scene)


@pytest.mark.parametrize("seed", range(12))
def test_a_small_house_of_any_size_has_its_door_on_the_ground_and_short_eaves(seed):
    draw = Random(seed)
    width = draw.randint(5, 8)
    length = draw.randint(width, 10)
    rooms = draw.choice([{"ground": ["cabin"]}, {"ground": ["hall"], "upstairs": ["bedroom"]}])
    scene = house(seed, draw.choice(list(STYLES)), main=Volume(**rooms, width=width, length=length, jetty=False))
    roof = Region.of(scene.cells(f"{HOUSE}/main_roof")).bounds
    assert door_y(scene) == 0 and has_the_essentials(scene)
    assert all(side <= wall + 2 for side, wall in zip(sorted(roof.size[::2]), (width, length), strict=True))


@pytest.mark.parametrize("style", STYLES)
def test_the_smallest_house_holds_a_bed_a_chest_and_a_workbench(style):
    assert has_the_essentials(house(3, style, main=Volume(ground=["cabin"], width=5, length=5)))


@pytest.mark.parametrize("seed", range(12))
def test_the_bundled_cottage_has_them_too_and_is_as_small(seed):
    scene = stood(programs.cottage.but(style=list(STYLES)[seed % len(STYLES)]), seed)
    width, height, depth = cells(scene).bounds.size
    assert has_the_essentials(scene) and width * depth <= 90 and height <= 10
    assert any("_south_window_" in name for name in scene.nodes)


def test_a_loft_too_small_for_a_stair_and_a_bed_gets_a_ladder():
    scene = house(main=Volume(**COTTAGES["loft"], width=5, length=5))
    assert has_the_essentials(scene) and "ladder" in names(scene)


def test_two_rooms_share_a_cottage_of_5_by_7():
    assert has_the_essentials(house(main=Volume(ground=["workshop", "bedroom"], width=5, length=7)))


@pytest.mark.parametrize("room", ["kitchen", "smithy", "shop", "taproom", "bakery", "library", "mill", "chapel"])
def test_a_trade_fits_in_a_hut(room):
    scene = house(1, main=Volume(ground=[room], width=5, length=7))
    assert len(of_kind(scene, "furniture")) >= 2


def test_a_small_kitchen_has_somewhere_to_sit_and_to_work():
    scene = house(main=Volume(ground=["kitchen"], width=6, length=7))
    assert {"smoker", "crafting_table"} <= names(scene) and f"{HOUSE}/kitchen/table_and_chair" in scene.nodes


@pytest.mark.parametrize("seed", range(4))
def test_a_villager_can_climb_to_a_bed_in_the_attic(seed):
    scene = house(seed, main=Volume(**COTTAGES["loft"], width=5, length=7))
    assert "ladder" not in names(scene)


@pytest.mark.parametrize(("width", "length", "storeys"), [(7, 9, 2), (8, 10, 2), (5, 9, 2), (6, 7, 3)])
def test_two_bedrooms_do_without_a_landing_that_would_not_fit(width, length, storeys):
    main = Volume(ground=["hall"], upstairs=["bedroom"] * 2, width=width, length=length, storeys=storeys)
    assert [room["purpose"] for room in structure(house(main=main))["rooms"]].count("bedroom") == 2


def test_a_house_of_two_storeys_may_be_modest():
    scene = house(main=Volume(ground=["hall", "kitchen"], upstairs=["bedroom"], width=7, length=9))
    assert (door_y(scene), floor_y(scene, 1) - floor_y(scene, 0)) == (0, 4)


@pytest.mark.parametrize(("room_height", "plinth"), [(3, 0), (3, 1), (6, 0), (4, 4)])
@pytest.mark.parametrize("scale", ["humble", "grand"])
def test_stated_heights_are_built_at_any_scale(scale, room_height, plinth):
    main = Volume(ground=["hall"], upstairs=["bedroom"])
    scene = house(main=main, scale=scale, room_height=room_height, plinth=plinth)
    assert (door_y(scene), floor_y(scene, 1) - floor_y(scene, 0) - 1) == (plinth, room_height)


def test_a_scale_draws_sizes_to_suit():
    main = Volume(ground=["hall"], attic=["bedroom"])
    humble, modest, grand = (
        cells(house(main=main, scale=scale)).bounds.volume for scale in ("humble", "modest", "grand")
    )
    assert humble < grand and modest < grand


@pytest.mark.parametrize("setting", [{"room_height": 2}, {"room_height": 40}, {"plinth": -1}])
def test_a_height_out_of_range_is_refused(setting):
    with pytest.raises(Incompatible, match="a whole number from"):
        house(**setting)


def test_a_misspelt_scale_is_named():
    with pytest.raises(ValueError, match="humble"):
        Building(scale="humbel")


@pytest.mark.parametrize(
    "parts",
    [
        {"porch": Porch()},
        {"porch": Porch("veranda")},
        {"porch": Porch("canopy")},
        {"court": Courtyard()},
        {"flue": Chimney()},
        {"sign": hanging_sign("Eggs")},
        {"shed": LeanTo()},
        {"wing": Wing(ground=["bedroom"])},
    ],
    ids=str,
)
def test_a_small_house_gets_what_its_program_asks_for(parts):
    scene = house(main=Volume(ground=["hall"], width=5, length=7), **parts)
    assert f"{HOUSE}/{next(iter(parts))}" in scene.nodes


@pytest.mark.parametrize("kind", ["woodshed", "forge", "stall"])
def test_a_yard_too_tall_for_low_eaves_stands_beyond_them(kind):
    scene = house(main=Volume(ground=["hall"], width=5, length=7, roof="hip"), beside=yard(kind))
    assert f"{HOUSE}/beside" in scene.nodes and door_y(scene) == 0


def test_a_house_is_raised_for_a_part_that_low_walls_cannot_take():
    scene = house(main=Volume(ground=["hall"], width=5, length=7, roof="low-hip"), crane=hoist())
    assert f"{HOUSE}/crane" in scene.nodes and door_y(scene) > 0


def test_a_stated_door_and_a_cellar_are_built():
    scene = house(main=Volume(ground=["hall"], cellar=["store"], width=5, length=7), door="arched")
    assert scene.nodes[f"{HOUSE}/door"].type == "door.arched" and structure(scene)["volumes"][0]["cellar"]


def test_a_cottage_stands_on_a_plot_with_its_villager():
    scene = Scene(0)
    scene.place("land", Terrain(size=32))
    scene.place("lane", Lane([(2, 24), (29, 24)]))
    scene.place("plot", Plot(programs.cottage, villagers=True), (16, 0, 20))
    assert scene.validate().ok and scene.nodes["plot/residents"].contract.facts["measures"]["villagers"] >= 1


@pytest.mark.parametrize("scale", ["modest", "humble"])
def test_small_houses_share_walls_in_a_row(scale):
    home = Building(main=Volume(ground=["hall"], upstairs=["bedroom"]), scale=scale, style="half-timbered")
    scene = Scene(1)
    scene.place("land", Terrain(size=36))
    scene.place("lane", Lane([(2, 26), (33, 26)]))
    scene.place("row", Row(frontage=7, first=home, second=home, third=home), (6, 0, 21))
    assert scene.validate().ok
