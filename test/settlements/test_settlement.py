"""Villages. docs/figures.md has the results for hundreds of seeds."""

import math
from collections import Counter
from dataclasses import replace
from itertools import combinations

import pytest
from building_support import of_kind
from sampling import sampled

from hearth import Box, Exhausted, Incompatible, Refused, Scene, repeat
from hearth.components import Building, KeepOut, Pen, Pinned, Settlement, Terrain, Volume, Well
from hearth.components.building.parts.windows import FlowerBox
from hearth.environment import bump, constant, curve, disc, noise, ramp, tube
from hearth.persistence import load_scene
from hearth.programs import settlement_scene
from hearth.styles import STYLES

HUT = Building(style="half-timbered", main=Volume(ground=["hall", "bedroom"]))
PLAIN = Terrain(size=96, height=3 + noise(30, 1.5), floor=-9)
RIVER = Terrain(size=96, height=(2 + noise(30, 1)).carve(curve([(-9, 66), (105, 66)], 10)), water=0)


def settled(land=PLAIN, seed=0, **settings):
    scene = Scene(seed)
    scene.place("land", land)
    scene.place("village", Settlement(**{"home": repeat(HUT, 3), "fields": False, **settings}))
    report = scene.validate()
    assert report.ok, report
    return scene


def blocks_of(scene, name):
    return {cell: scene.blocks[cell] for cell in scene.cells(name, descendants=True)}


def streets(scene):
    return [
        cell
        for node in scene.nodes.values()
        if node.type == "path.street"
        for cell in scene.ports(node.id)["way"].anchors
    ]


def test_an_organisation_that_the_land_does_not_allow_is_refused():
    with pytest.raises(Exhausted, match="no stretch of ground for a waterfront"):
        settled(organisation="waterfront")


def test_a_bridge_joins_the_streets_of_both_banks_and_carries_the_road_that_is_asked_for():
    scene = settled(RIVER, road=(40, 95))
    assert {(link.kind, link.id) for link in scene.related("village/bridge")} >= {
        ("attached_to", "village/street"),
        ("connects", "village/street_2"),
    }
    assert any(abs(x - 40) <= 1 and z >= 94 for x, _, z in streets(scene))


def test_a_pin_and_a_keep_out_zone_are_kept():
    zone, bare = Box(50, -9, 30, 70, 40, 60), Scene()
    bare.place("land", PLAIN)
    scene = settled(mill=Pinned(HUT, (30, 50), "east"), keep_out=[zone])
    door = scene.ports("village/mill/building")["entrance"]
    assert (door.anchors[0][::2], door.facing) == ((30, 50), "east")
    assert (scene.volume().dense(zone) == bare.volume().dense(zone)).all()


def test_nothing_assumes_six_buildings():
    assert len(of_kind(settled(replace(PLAIN, size=144), home=repeat(HUT, 14), villagers=False), "building")) == 14


def test_the_default_village_has_its_amenities_and_a_villager_for_each_bed(village):
    kinds = Counter(node.type for node in village.nodes.values())
    assert all(kinds[kind] for kind in ("amenity.well", "amenity.bell", "amenity.sign", "field.crops", "field.pen"))
    sign = village.at(*village.cells("village/sign")[1]).data
    assert village.nodes["village"].contract.facts["name"] in repr(sign)
    beds = sum(state.name.endswith("_bed") for state in village.blocks.values()) // 2
    entities = Counter(entity.kind for entity in village.volume().entities)
    assert entities["villager"] == beds > 0 and entities["sheep"] + entities["cow"] + entities["pig"] >= 3
    assert not settled(villagers=False).volume().entities


def test_all_farmland_is_within_four_of_water(village):
    water = [
        cell
        for cell, state in village.blocks.items()
        if state.name == "water" or state.properties.get("waterlogged") == "true"
    ]
    moist = {(x + dx, y, z + dz) for x, y, z in water if y > 0 for dx in range(-4, 5) for dz in range(-4, 5)}
    fields = [cell for node in of_kind(village, "field") for cell in village.cells(node.id)]
    tilled = [cell for cell in fields if village.blocks[cell].name == "farmland"]
    assert len(tilled) > 100 and moist.issuperset(tilled)


def test_the_nearest_neighbours_have_different_palettes(village):
    houses = {
        node.contract.claims[0].space.centre: node.contract.facts["palette"]["name"]
        for node in of_kind(village, "plot")
    }
    one, other = min(
        combinations(houses, 2), key=lambda pair: abs(pair[0][0] - pair[1][0]) + abs(pair[0][2] - pair[1][2])
    )
    assert houses[one] != houses[other] and len(set(houses.values())) >= 3


@pytest.mark.parametrize("part", ["village/street", "village/inn/lights"])
def test_a_street_or_yard_without_its_lamps_lets_monsters_spawn(exported, part):
    stored = load_scene(exported)
    lamps = {cell: "air" for cell, state in stored.blocks.items() if state.name == "lantern"}
    faults = stored.validate(stored.volume().with_blocks(lamps)).faults
    assert any((fault.rule, fault.component) == ("light.spawning", part) for fault in faults)


def test_raising_the_ground_under_one_house_regenerates_it_alone_and_cuts_do_not_add_up():
    scene = settled(organisation="street")
    first, others = scene.volume(), {name: blocks_of(scene, f"village/{name}") for name in ("home_2", "home_3")}
    footing, (x, _, z) = (
        blocks_of(scene, "village/home_1/footing"),
        scene.ports("village/home_1")["base"].anchors.bounds.centre,
    )

    change = scene.replace("land", replace(PLAIN, height=PLAIN.height + bump((x, z), radius=7, height=3)))
    assert [cause.component for cause in change.regenerated] == ["land", "village/home_1"]
    assert (
        "it read" in scene.why("village/home_1/path")[0].why and scene.why("village/home_1/footing")[0].source == "land"
    )
    assert blocks_of(scene, "village/home_1/footing") != footing and scene.validate().ok
    assert others == {name: blocks_of(scene, f"village/{name}") for name in others}
    scene.replace("land", PLAIN)
    assert scene.volume() == first


@pytest.mark.parametrize(("seed", "house"), sampled([(5, "village/inn"), (0, "village/trade")], 2))
def test_reseeding_a_house_leaves_the_others_blocks(seed, house):
    scene = settlement_scene(seed)
    others = {node.id: blocks_of(scene, node.id) for node in of_kind(scene, "plot") if node.id != house}
    before = blocks_of(scene, house)
    scene.reseed(house, 12)
    assert others == {name: blocks_of(scene, name) for name in others}
    assert blocks_of(scene, house) != before and scene.validate().ok


def test_no_two_footings_work_the_same_ground():
    scene = settled(Terrain(96, ramp(z=0.22)), home=repeat(HUT, 6))
    dug = (scene.nodes[f"{plot.id}/footing"].contract.permits[0].space for plot in of_kind(scene, "plot"))
    worked = [{(x, z) for x, _, z in cells} for cells in dug]
    assert all(worked) and not any(one & other for one, other in combinations(worked, 2))


def test_the_landmark_stands_on_a_height_in_a_palette_of_its_own():
    knoll = replace(PLAIN, size=128, height=3 + 7 * disc((64, 30), 14).mask(22, 0))
    scene = settled(knoll, landmark=HUT)
    houses = {node.id.split("/")[1]: node for node in of_kind(scene, "building")}
    landmark = houses.pop("landmark")
    assert landmark.frame.origin[1] >= scene.nodes["village/centre"].frame.origin[1] + 4
    assert landmark.contract.facts["palette"]["name"] == STYLES["half-timbered"].palettes[-1].name
    assert all(house.contract.facts["palette"] != landmark.contract.facts["palette"] for house in houses.values())


def test_no_house_stands_between_the_square_and_the_water():
    scene = settled(replace(RIVER, height=RIVER.height + (60 - ramp(z=1)).clamp(0, 60) * 0.05), organisation="street")
    x, _, z = scene.nodes["village/centre"].frame.origin
    view = Box(x - 3, -9, z, x + 3, 60, 66)
    assert not any(scene.cells(house.id, descendants=True) & view for house in of_kind(scene, "building"))


def test_fields_share_their_hedges_and_are_not_rectangles():
    scene = settled(replace(PLAIN, size=128), fields=True)
    fields = [node for node in of_kind(scene, "field") if node.type in ("field.crops", "field.hay", "field.orchard")]
    areas = [node.contract.claims[0].space for node in fields]
    assert len(areas) == 5 and all(len(area) < area.bounds.volume for area in areas)
    assert any(one.with_neighbours() & other for one, other in combinations(areas, 2))


def test_fields_lie_where_a_farmer_can_walk_and_tracks_lead_to_their_gates():
    moat = abs(disc((94, 94), 21)) - 4
    scene = settled(Terrain(size=128, height=constant(2).carve(moat, bank=3), water=0), fields=True, road=(0, 20))
    fields = [node for node in of_kind(scene, "field") if node.type == "field.crops"]
    assert fields and all(math.dist(node.frame.origin[::2], (94, 94)) > 25 for node in fields)
    tracks = [node for node in scene.nodes.values() if node.type == "path.track"]
    assert tracks
    for track in tracks:
        assert {"field", "path"} <= {scene.nodes[link.id].kind for link in scene.related(track.id)}


def test_adding_a_planter_changes_nothing_else():
    scene = settled()
    before = dict(scene.blocks)
    for window in of_kind(scene, "window"):
        with scene.optional():
            scene.attach("planter", FlowerBox(), window.id)
        if "planter" in scene.nodes:
            break
    added = {cell for cell, state in scene.blocks.items() if before.get(cell) != state}
    assert added and added == set(scene.cells("planter"))


@pytest.mark.parametrize(
    ("settings", "error", "cause"),
    [
        ({"road": (40, 25)}, Incompatible, "at the edge of the land"),
        ({"road": (95, 0, 40)}, TypeError, "two whole numbers"),
        ({"keep_out": Box(0, 0, 0, 9, 0, 9)}, TypeError, "a list of boxes"),
        ({"fields": repeat(HUT, 2)}, TypeError, "give buildings another name"),
        ({"center": Well()}, TypeError, "did you mean centre="),
        ({"style": "nordic"}, TypeError, "give each building its style"),
        ({"a": Pinned(repeat(HUT, 2), (40, 40))}, TypeError, "one"),
        ({"a": Pinned(HUT, (40, 3))}, Incompatible, "would reach beyond the land"),
        ({"a": Pinned(HUT, (40, 40)), "b": Pinned(HUT, (44, 40))}, Incompatible, "a and b would overlap"),
        ({"a": Pinned(HUT, (40, 40)), "keep_out": [Box(38, 0, 30, 39, 0, 31)]}, Incompatible, "kept out"),
    ],
)
def test_a_demand_that_cannot_be_met_is_named(settings, error, cause):
    with pytest.raises(error, match=cause):
        settled(**settings)


@pytest.mark.thorough
def test_an_island_needs_no_road():
    island = Terrain(112, bump((56, 56), 70, 10).clamp(0, 7) - 4, water=0)
    for road in (None, False):
        assert len(of_kind(settled(island, home=HUT, road=road), "building")) == 1


def test_a_street_is_carried_down_through_a_cave_and_recut_when_the_land_rises():
    settled(Terrain(80, 4, hollow=tube([(5, 1, 40), (75, 1, 40)], 2.5)), home=HUT)
    scene = settled(land := Terrain(80, noise(40, 3), floor=-20), seed=2, home=HUT)
    scene.replace("land", replace(land, height=land.height + 3))
    assert scene.validate().ok


def test_a_pen_too_small_for_its_herd_is_refused():
    scene = Scene()
    scene.place("land", PLAIN)
    with pytest.raises(Incompatible, match="the pen has space for"):
        scene.place("pen", Pen(5, 5, "sheep", 4), (40, 4, 40))


@pytest.mark.parametrize(
    ("land", "cause"),
    [
        (Terrain(96, -12, water=0), "under water"),
        (Terrain(64, (5 - ramp(x=0.6)).clamp(-12, 1), water=0), "% of the land that is under water"),
        (Terrain(96, ramp(x=1.5)), "too steep"),
        (Terrain(24), "has 24 x 24 of land"),
    ],
)
def test_an_impossible_site_names_its_cause_and_place(land, cause):
    with pytest.raises(Refused, match=cause) as caught:
        settled(land)
    assert caught.value.faults[0].at and caught.value.requests[0]["detail"]["part"]["parameters"]["size"] == land.size


def test_land_that_is_all_protected_is_incompatible():
    scene = Scene()
    scene.place("land", PLAIN)
    scene.place("park", KeepOut(Box(0, 0, 0, 95, 0, 95)))
    with pytest.raises(Incompatible, match="100% of the land is protected"):
        scene.place("village", Settlement(home=HUT))


@pytest.mark.thorough
def test_a_road_that_ends_in_water_short_of_the_edge_is_not_taken_for_a_way_out():
    # Beyond its bridge, this village's road meets the river again at the edge of the land.
    assert settlement_scene(148).validate().ok


def test_the_tree_on_the_green_and_the_shelters_suit_the_style():
    hut = Building(style="mediterranean", main=Volume(ground=["hall", "bedroom"]))
    scene = settled(home=repeat(hut, 3), seed=8, organisation="green", fields=True)
    assert scene.nodes["village/tree"].contract.facts["species"] in ("pine", "olive", "oak")
    assert min(scene.cells(node.id).bounds.size[1] for node in of_kind(scene, "shelter")) == 7
