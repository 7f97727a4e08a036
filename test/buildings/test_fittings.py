"""Fittings, by which a building shows its trade, and the ornaments that keep houses from looking alike."""

from collections import Counter
from importlib import import_module
from pathlib import Path

import pytest
from building_support import HOUSE, blocks_of, extent, house, of_kind, refusal, stood, types

from hearth import Box, Scene, constrain, programs
from hearth.blocks import tables
from hearth.components import (
    Building,
    Fitting,
    Porch,
    Purpose,
    Row,
    Terrain,
    Tower,
    Volume,
    Wing,
    building,
    hanging_sign,
)
from hearth.components.building.fittings.kinds import FITTINGS
from hearth.rules.walking import USED
from hearth.styles import STYLES
from hearth.toolkit.stamps import Stamp, state_of

BUILDING = Path(building.__file__).parent
PALETTE = STYLES["half-timbered"].palettes[0]
SHOWN = {
    "dwelling": set(),
    "farmstead": {"barn_doors"},
    "inn": {"tables", "tankard"},
    "smithy": {"forge"},
    "shop": {"shopfront"},
    "chapel": {"rose_window", "cross", "buttresses"},
    "watchtower": {"battlements", "beacon"},
    "manor": {"portico"},
}
#: A block that each kind of fitting cannot do without.
MARKS = {
    "shopfront": "glass",
    "forge": "anvil",
    "tables": "beehive",
    "tankard": "chain",
    "barn-doors": "hay_block",
    "rose-window": "yellow_stained_glass",
    "cross": "diorite_wall",
    "buttresses": "stone_brick_stairs",
    "battlements": PALETTE.base[-1],
    "beacon": "campfire",
    "portico": "lantern",
}


def names_in(scene, part):
    return Counter(state.name for state in blocks_of(scene, part).values())


def must_be_reached(states):
    return {state.name for state in states if tables.named(*USED)[state.id]}


def stamps_in(value):
    if isinstance(value, Stamp):
        yield value
    elif isinstance(value, dict | tuple):
        for key, each in value.items() if isinstance(value, dict) else enumerate(value):
            yield from () if key == "__builtins__" else stamps_in(each)


def door_of(scene):
    return scene.nodes[f"{HOUSE}/door"].frame.origin


def test_every_kind_has_a_mark_to_be_tested_by():
    assert set(FITTINGS) == set(MARKS)


@pytest.mark.parametrize("name", SHOWN)
@pytest.mark.parametrize(
    "style", [*list(STYLES)[:1], *(pytest.param(s, marks=pytest.mark.thorough) for s in list(STYLES)[1:])]
)
def test_each_bundled_building_shows_its_own_trade_and_no_other(name, style):
    scene = stood(getattr(programs, name).but(style=style), seed=len(name) + len(style))
    assert types(scene, "fitting") == SHOWN[name]
    for fitting in of_kind(scene, "fitting"):
        if fitting.type in ("fitting.forge", "fitting.shopfront", "fitting.barn_doors", "fitting.tables"):
            assert max(z for _, _, z in scene.cells(fitting.id)) > door_of(scene)[2]


@pytest.mark.parametrize("kind", MARKS)
def test_a_fitting_goes_on_a_plain_house_under_the_name_given(kind):
    roof = "flat" if kind in ("battlements", "beacon") else "steep"
    main = Volume(upstairs=["bedroom"], width=11, length=17, roof=roof, jetty=False)
    scene = house(main=main, mark=Fitting(kind), palette=PALETTE.name)
    assert MARKS[kind] in names_in(scene, "mark")
    assert not must_be_reached(blocks_of(scene, "mark").values())


def test_no_stamp_outdoors_holds_a_block_that_a_player_must_reach():
    """The land round a building is not its own, so it cannot promise a way to them."""
    files = [*BUILDING.glob("exterior/*.py"), *BUILDING.glob("fittings/*.py"), BUILDING / "yards.py"]
    modules = [import_module(".".join(file.relative_to(BUILDING.parents[2]).with_suffix("").parts)) for file in files]
    words = {word for module in modules for stamp in stamps_in(vars(module)) for word in stamp.words.values()}
    assert {"anvil>", "beehive^", "composter"} <= words
    assert not must_be_reached(state_of(word, PALETTE) for word in words)


@pytest.mark.parametrize("kind", ["shopfront", "forge", "tables", "tankard", "barn-doors", "cross"])
@pytest.mark.parametrize("scale", ["modest", "humble"])
def test_a_fitting_adapts_to_a_low_house(kind, scale):
    main = Volume(upstairs=["bedroom"], width=7, length=11, gable_to_street=False)
    assert blocks_of(house(main=main, mark=Fitting(kind), scale=scale), "mark")


def test_a_house_too_low_for_a_bracket_has_its_tankard_on_a_post():
    scene = house(main=Volume(ground=["taproom"], roof="flat"), scale="humble")
    assert min(y for _, y, _ in blocks_of(scene, "tankard")) == 0 and "white_wool" in names_in(scene, "tankard")


@pytest.mark.parametrize("shape", ["octagon", "round"])
def test_battlements_follow_the_edge_of_any_tower(shape):
    scene = house(tower=Tower(upstairs=["lookout"], shape=shape, width=11, roof="flat", jetty=False))
    cells = blocks_of(scene, "battlements")
    deck = min(y for _, y, _ in cells)
    wall = [(x, z) for x, y, z in cells if y == deck]
    merlons = [(x, z) for x, y, z in cells if y == deck + 1]
    assert all(scene.blocks[x, deck - 1, z].name != "air" for x, z in wall)
    assert len(wall) >= 24 and len(wall) / 4 <= len(merlons) <= len(wall) * 3 / 4


def test_a_shopfront_is_as_wide_as_its_wall_allows():
    def glazed(length):
        main = Volume(ground=["shop"], upstairs=["bedroom"], width=9, length=length, gable_to_street=False)
        return names_in(house(main=main, scale="grand"), "shopfront")["glass"]

    assert 0 < glazed(9) < glazed(13)


def test_a_room_brings_its_fitting_only_behind_the_front_door_and_none_turns_it_off():
    assert types(house(main=Volume(ground=["bakery"])), "fitting") == {"shopfront"}
    assert not of_kind(house(main=Volume(ground=["hall", "shop"])), "fitting")
    assert not of_kind(house(main=Volume(ground=["shop"]), plain=Fitting("none")), "fitting")


def test_a_purpose_brings_the_fittings_that_it_lists_whatever_its_name():
    butcher = Purpose("butcher", fittings="shopfront")
    assert types(house(main=Volume(ground=[butcher])), "fitting") == {"shopfront"}
    assert not of_kind(house(main=Volume(ground=[Purpose("shop")])), "fitting")
    shrine = Purpose("shrine", fittings=["cross", "rose-window"])
    assert types(house(main=Volume(), wing=Wing(ground=[shrine])), "fitting") == {"cross"}
    with pytest.raises(ValueError, match=r"Purpose\('butcher', fittings=.*did you mean 'shopfront'"):
        Building(main=Volume(ground=[Purpose("butcher", fittings="shopfrnt")]))


def test_barn_doors_go_on_the_volume_that_has_stalls():
    byre = Wing(ground=[Purpose("byre", pieces="stall")], side="left", width=9, length=9)
    scene = house(main=Volume(), byre=byre, doors=Fitting("barn-doors"))
    assert set(extent(scene, "doors")[0]) <= set(extent(scene, "byre_roof")[0])


def test_a_fitting_that_a_room_brings_is_left_out_and_a_stated_one_is_refused():
    tower = Tower(upstairs=["lookout"], roof="spire")
    assert not of_kind(house(tower=tower), "fitting")
    assert "finds no place for fire, a beacon fitting" in str(refusal(tower=tower, fire=Fitting("beacon")))


def test_a_stated_porch_and_sign_are_built_beside_a_fitting():
    scene = house(main=Volume(ground=["smithy"], length=17), porch=Porch("porch"), sign=hanging_sign("Smith"))
    assert types(scene, "fitting") == {"forge"} and blocks_of(scene, "porch") and blocks_of(scene, "sign")


def test_misspelt_kinds_and_volumes_are_named():
    with pytest.raises(ValueError, match="shopfront"):
        Fitting("shopfrnt")
    with pytest.raises(ValueError, match="main"):
        Building(main=Volume(), front=Fitting("forge", on="mainn"))


def test_fittings_keep_within_a_box():
    box = Box(0, -1, 0, 16, 24, 16)
    scene = stood(constrain(Building(style="nordic", main=Volume(ground=["smithy"])), within=box))
    assert all(box.has(cell) for cell in scene.cells(HOUSE, descendants=True))


def test_shops_in_a_row_each_keep_their_front_between_the_shared_walls():
    shop = Building(
        style="half-timbered", main=Volume(ground=["shop"], upstairs=["bedroom"]), sign=hanging_sign("Shop")
    )
    scene = Scene(1)
    scene.place("land", Terrain(size=64))
    scene.place("row", Row(a=shop, b=shop, c=shop, frontage=9), (16, 0, 36))
    assert {fault.rule for fault in scene.validate().faults} == {"port.connected"}  # it has no street
    spans = [{x for x, _, _ in scene.cells(node.id)} for node in of_kind(scene, "fitting")]
    assert len(spans) == 3 and all(len(span) <= 9 for span in spans)


def test_a_manor_is_symmetrical_about_its_door():
    for seed, style in enumerate(("mediterranean", "nordic", "mediterranean")):
        scene = stood(programs.manor.but(style=style, tower=None), seed)
        x = door_of(scene)[0]
        one, other = (extent(scene, f"{wing}_floor_0")[0] for wing in ("wing", "twin"))
        assert one[0] + other[-1] == 2 * x
        assert scene.nodes[f"{HOUSE}/wing_roof"].type == scene.nodes[f"{HOUSE}/twin_roof"].type


@pytest.fixture(scope="module")
def homes():
    main = Volume(
        ground=["hall", "kitchen"], upstairs=["bedroom"], width=11, length=17, roof="steep", gable_to_street=False
    )
    return [house(seed, main=main, palette="slate") for seed in range(8)]


def test_ridges_are_slabs_and_their_ends_vary(homes):
    ends = set()
    for scene in homes:
        roof = blocks_of(scene, "main_roof")
        xs, _, zs = extent(scene, "main_roof")
        x, z = xs[len(xs) // 2], zs[len(zs) // 2]
        ridge = max(y for east, y, south in roof if (east, south) == (x, z))
        assert roof[x, ridge, z].name == "spruce_slab"
        end = [roof.get((xs[0], y, z)) for y in range(ridge, ridge + 3)]
        assert end[1] is None or not end[0].name.endswith("_slab")
        ends.add(tuple(state.name for state in end if state))
    assert len(ends) >= 3


def test_chimney_pots_vary_and_keep_off_the_front(homes):
    chimneys = [(scene, node) for scene in homes for node in of_kind(scene, "chimney")]
    assert all(node.frame.facing != "south" for _, node in chimneys)
    assert (
        len({scene.blocks[max(scene.cells(node.id), key=lambda cell: cell[1])].name for scene, node in chimneys}) >= 3
    )


def test_lanterns_hang_from_most_eaves(homes):
    assert sum("lantern" in names_in(scene, "main_roof") for scene in homes) >= len(homes) // 2


def test_flower_boxes_are_few_and_on_the_front(homes):
    boxes = [of_kind(scene, "planter") for scene in homes]
    assert any(boxes) and all(len(each) <= 2 and {box.frame.facing for box in each} <= {"south"} for each in boxes)


def test_a_dormer_window_stands_a_block_above_the_eaves(homes):
    dormers = [(scene, node) for scene in homes for node in of_kind(scene, "dormer")]
    assert dormers
    for scene, dormer in dormers:
        assert scene.nodes[f"{dormer.id}/window"].frame.origin[1] == dormer.frame.origin[1] + 1


def test_at_most_a_third_of_the_styles_have_a_landmark_with_a_green_roof():
    green = ("oxidized", "weathered", "prismarine")
    assert (
        sum(any(word in style.palettes[-1].roof[-1] for word in green) for style in STYLES.values()) <= len(STYLES) / 3
    )
