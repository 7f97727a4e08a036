"""Whole settlements at each age, and houses that are of another age than their neighbours."""

from functools import cache

import pytest
from prefab_support import hut

from hearth import Scene, offer_of
from hearth.blocks import tables
from hearth.components import Building, Prefab, Row, Settlement, Terrain, Town, Volume
from hearth.persistence import export_scene, load_scene
from hearth.programs import town_scene

HOUSE = Building(style="half-timbered", main=Volume(ground=["hall"], attic=["bedroom"]))


def built(age, second=HOUSE):
    scene = Scene(1)
    scene.place("land", Terrain(size=(88, 88)))
    scene.place("village", Settlement(first=HOUSE, second=second, age=age))
    report = scene.validate()
    assert report.ok, report
    return scene


village = cache(built)


def rules_of(scene, component):
    nodes = [node for node in scene.nodes.values() if node.id.startswith(component)]
    return {each.rule for node in nodes for each in node.contract.obligations}


def lights(scene, component):
    return [at for at in scene.cells(component, descendants=True) if tables.emission()[scene.blocks[at].id]]


@pytest.mark.parametrize("age", ["worn", "patched", "ruined"])
def test_it_is_the_same_village_at_every_age(age):
    new, old = village(None), village(age)
    for node in old.nodes.values():
        if node.kind != "age":
            assert (node.type, node.frame) == (new.nodes[node.id].type, new.nodes[node.id].frame)
    for house in ("village/first/building", "village/second/building"):
        cells = old.cells(house, descendants=True)
        assert 10 * sum(old.blocks[at] != new.blocks.get(at) for at in cells) > len(cells) / 3
    if age != "ruined":
        assert rules_of(old, "village") == rules_of(new, "village")
        assert len(old.volume().entities) == len(new.volume().entities) > 0


def test_a_ruined_village_is_dark_empty_and_overgrown_and_its_streets_can_be_walked(tmp_path):
    new, ruin = village(None), village("ruined")
    assert lights(new, "village") and not lights(ruin, "village") and not ruin.volume().entities
    names = {state.name for state in ruin.blocks.values()}
    assert "farmland" in {state.name for state in new.blocks.values()} and not names & {"farmland", "wheat"}
    assert "short_grass" in {ruin.blocks[at].name for at in ruin.cells("village/street")}
    assert rules_of(ruin, "village") == {"walk.route", "port.connected"}
    assert not rules_of(ruin, "village/first/building")
    assert not ruin.nodes["village/first/building"].offer.guarantees and not ruin.nodes["village"].offer.guarantees
    assert not offer_of(Town(detached={"home": HOUSE}, age="ruined")).guarantees
    export_scene(ruin, tmp_path / "ruin.litematic")
    assert load_scene(tmp_path / "ruin.litematic").validate().ok


def test_a_house_with_an_age_of_its_own_keeps_it():
    kept = built("ruined", HOUSE.but(age="new"))
    house = "village/second/building"
    assert kept.cells(house, descendants=True) == village(None).cells(house, descendants=True)
    assert {"seal.enclosed", "light.lit"} <= rules_of(kept, house) and not lights(kept, "village/first")

    lone = built(None, HOUSE.but(age="ruined"))
    assert not lights(lone, "village/second") and "village/second/residents" not in lone.nodes
    assert "walk.access" in rules_of(lone, "village") and lights(lone, "village/first")
    assert {each.against for each in lone.validate().given_up} <= {f"{house}/age"}


@pytest.mark.parametrize("age", ["patched", "ruined"])
def test_a_reseeded_house_is_aged_again_and_its_neighbour_stays(age):
    scene = built(age)

    def blocks(component):
        return {at: scene.blocks[at] for at in scene.cells(component, descendants=True)}

    first, neighbour = blocks("village/first"), blocks("village/second")
    scene.reseed("village/first", 5)
    assert scene.validate().ok and blocks("village/second") == neighbour and blocks("village/first") != first
    assert "vine" in {state.name for state in blocks("village/first").values()}
    assert bool(lights(scene, "village/first")) == (age != "ruined")
    scene.remove("village/first")
    assert scene.validate().ok and blocks("village/second") == neighbour


def test_a_ruin_in_a_row_leaves_its_neighbours_sealed():
    scene = Scene(0)
    scene.place("land", Terrain(size=(64, 64)))
    scene.place("row", Row(left=HOUSE, middle=HOUSE.but(age="ruined"), right=HOUSE.but(age="patched")), (14, 0, 36))
    assert {fault.rule for fault in scene.validate().faults} <= {"port.connected"}
    assert "seal.enclosed" in rules_of(scene, "row/left") and "seal.enclosed" not in rules_of(scene, "row/middle")


@pytest.mark.thorough
@pytest.mark.parametrize("age", ["patched", "ruined"])
def test_a_town_is_valid_when_old(age):
    scene = town_scene(0, count=8, wall=True, age=age)
    assert scene.validate().ok and bool(lights(scene, "town")) == (age != "ruined")


@pytest.mark.parametrize("age", ["patched", "ruined"])
def test_a_prefab_is_aged_with_its_village(age, tmp_path):
    scene = built(age, Prefab(hut().saved(tmp_path / "hut.schem")))
    cells = scene.cells("village/second/building")
    assert any(scene.at(*at).history[0].verb == "alter" for at in cells)
    assert bool(lights(scene, "village/second")) == (age != "ruined")
