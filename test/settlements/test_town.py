"""Towns: what is promised of their plan, on their blocks."""

from collections import Counter
from dataclasses import dataclass

import pytest
from toys import refused

from hearth import Box, Exhausted, Scene, repeat
from hearth.components import Building, Terrain, Town, Volume
from hearth.corpus import signature
from hearth.environment import curve, ramp
from hearth.persistence import export_scene, load_scene
from hearth.programs import town_scene

HOUSE = Building(style="half-timbered", main=Volume(ground=["hall"], upstairs=["bedroom"]))


@pytest.fixture(scope="module")
def town():
    return town_scene(3, 14, wall=True, villagers=False)


def of_kind(scene, kind):
    return [node for node in scene.nodes.values() if node.kind == kind]


def blocks_of(scene, component):
    return {pos: scene.blocks[pos].name for pos in scene.cells(component, descendants=True)}


def on_a_plain(size=130, **wishes):
    scene = Scene(1)
    scene.place("land", Terrain(size=size, height=ramp(x=0.04)))
    scene.place("town", Town(fields=False, villagers=False, **wishes))
    return scene


def test_it_has_the_buildings_asked_for_and_all_that_makes_a_town(town):
    types = Counter(node.type for node in town.nodes.values())
    assert types["building.rooms"] == 14 and town.validate().ok
    assert all(types[each] for each in ("bridge.humped", "wall.rampart", "amenity.stall", "field.crops", "wall.party"))
    assert not types["residents.villagers"]


def test_a_block_names_its_house_terrace_and_district(town, tmp_path):
    export_scene(town, tmp_path / "town.litematic")
    stored = load_scene(tmp_path / "town.litematic")
    window = next(node for node in of_kind(town, "window") if "/terrace_" in node.id)
    chain = [node.kind for node in stored.at(*town.cells(window.id)[0]).chain]
    assert chain[-5:] == ["building", "plot", "group", "district", "settlement"]
    assert signature(stored) == signature(town)


def test_neighbours_in_a_terrace_share_their_wall(town):
    terrace = max(
        (node for node in town.nodes.values() if node.type == "group.terrace"),
        key=lambda node: len(town.members(node.id)),
    )
    left, right = town.members(terrace.id)[:2]
    assert len(town.cells(f"{left.id}/east_wall") & town.cells(f"{right.id}/west_wall")) > 40


def test_the_wall_has_a_gate_over_a_street(town):
    walls = {(x, z) for node in town.nodes.values() if node.type == "wall.rampart" for x, _, z in town.cells(node.id)}
    streets = {(x, z) for node in town.nodes.values() if node.type == "path.street" for x, _, z in town.cells(node.id)}
    assert len(walls) > 100 and len(walls & streets) >= 3


@pytest.mark.thorough
def test_reseeding_a_house_leaves_every_other_building_as_it_was():
    scene = on_a_plain(terraced={"house": repeat(HOUSE, 5)}, detached={"home": repeat(HOUSE, 2)})
    for name in ("house_2", "home_1"):
        plot = next(node.id for node in of_kind(scene, "plot") if node.id.endswith(name))
        before = {node.id: blocks_of(scene, node.id) for node in of_kind(scene, "building")}
        scene.reseed(plot, 12)
        changed = [each for each, blocks in before.items() if blocks_of(scene, each) != blocks]
        assert changed == [f"{plot}/building"]
    assert scene.validate().ok


@pytest.mark.thorough
def test_a_house_too_deep_for_a_terrace_stands_by_itself():
    deep = HOUSE.but(main=Volume(ground=["hall"], upstairs=["bedroom"], width=17))
    scene = on_a_plain(terraced={"deep": deep, "house": repeat(HOUSE, 3)})
    assert len(of_kind(scene, "building")) == 4 and "town/deep/building" in scene.nodes
    assert "building.lot" in {each.fault.rule for each in scene.omissions} and scene.validate().ok


@pytest.mark.thorough
def test_what_is_kept_out_stays_as_it_was_and_a_river_is_bridged():
    scene, spared = Scene(2), Box(40, -20, 20, 62, 60, 50)
    scene.place("land", Terrain(size=150, height=(ramp(z=0) + 2).carve(curve([(0, 100), (149, 96)], 11)), water=0))
    before = scene.volume().dense(spared)
    scene.place("town", Town(terraced={"house": repeat(HOUSE, 4)}, keep_out=[spared], fields=False))
    assert (scene.volume().dense(spared) == before).all() and of_kind(scene, "bridge") and scene.validate().ok


@pytest.mark.thorough
def test_too_little_land_is_refused_after_one_search(monkeypatch):
    surveys, scene = [], Scene(0)
    scene.place("land", Terrain(size=90))

    @dataclass(frozen=True, eq=False)
    class Counted(Town):
        def negotiate(self, site):
            surveys.append(site.id)
            return super().negotiate(site)

    faults = refused(scene, lambda: scene.place("town", Counted(terraced={"house": repeat(HOUSE, 60)})), Exhausted)
    assert "has no space left" in faults[0].why and surveys == ["town"]


@pytest.mark.parametrize(
    ("wishes", "error", "cause"),
    [
        ({}, ValueError, "no buildings"),
        ({"terraced": HOUSE}, TypeError, "by name"),
        ({"terraced": {"a": HOUSE}, "detached": {"a": HOUSE}}, ValueError, "named 'a'"),
        ({"detached": {"centre": HOUSE}}, ValueError, "districts"),
        ({"landmarks": {"terrace": repeat(HOUSE, 1)}}, ValueError, "terraces"),
        ({"detached": {"a": Volume()}}, TypeError, "not one building"),
    ],
)
def test_wishes_that_make_no_sense_are_named(wishes, error, cause):
    with pytest.raises(error, match=cause):
        on_a_plain(60, **wishes)


@pytest.mark.parametrize("count", [6, 501])
def test_the_program_names_its_range(count):
    with pytest.raises(ValueError, match="7 to 500"):
        town_scene(0, count)
