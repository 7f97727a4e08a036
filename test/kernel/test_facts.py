"""Typed facts, and the fields of a contract that used to be facts."""

import json
import zipfile
from itertools import permutations

import pytest
from toys import Slab, group, toy

from hearth import Box, Claim, Contract, Fact, Incompatible, Scene, one_of
from hearth.components import Building, Settlement, Terrain, Volume
from hearth.persistence import export_scene, load_scene

YARD = Fact[Box]("yard", list, lambda sides: Box(*sides))
HUT = Building(main=Volume(ground=["bedroom"]))


def test_a_typed_fact_is_stored_as_json_and_read_as_its_type(tmp_path):
    box, seen = Box(1, 2, 3, 4, 5, 6), []
    child = group(lambda build: seen.extend([build.site.fact(YARD), build.site.fact("yard")]))
    scene = Scene()
    scene.place("land", Slab())
    scene.place("farm", group(lambda build: build.place("child", child), Contract(facts=YARD.stating(box))))
    assert seen == [box, [1, 2, 3, 4, 5, 6]] and isinstance(seen[0], Box)
    assert [read.query for read in scene.dependencies("farm/child")] == ["fact yard"]
    stored = load_scene(export_scene(scene, tmp_path / "farm.litematic").output)
    assert stored.nodes["farm"].contract.fact(YARD) == box and stored.nodes["land"].contract.fact(YARD) is None


def test_a_fact_of_another_shape_is_named():
    with pytest.raises(TypeError, match="the fact 'yard' cannot be read from 3"):
        Contract(facts={"yard": 3}).fact(YARD)


def test_facts_of_a_program_do_not_pass_for_orders_to_plots():
    contract = Contract(facts={"lots": 3, "frontages": "wide", "bounds": "none"})
    scene = Scene()
    scene.place("estate", group(lambda build: build.place("hut", HUT), contract))
    assert scene.validate().ok


@pytest.mark.parametrize("contract", [Contract(existing=True), Contract(facts={"found": True})])
def test_existing_blocks_are_laid_unchecked_and_keep_their_faults(contract, tmp_path):
    scene = Scene()
    scene.place("land", Slab())
    scene.place("ruin", toy(contract, torch=(3, 9, 3)))
    stored = load_scene(export_scene(scene, tmp_path / "ruin.litematic").output)
    for report in (scene.validate(), stored.validate()):
        assert report.ok and "blocks.support" in {fault.rule for fault in report.inherited}


@pytest.mark.parametrize("value", [1, 1820, "a coin", ["gold"], {"by": "chance"}, False])
def test_an_unrelated_fact_switches_off_no_check(value):
    contract = Contract(facts={"found": value, "airborne": value, "world_heights": value})
    scene = Scene()
    scene.place("land", Slab(facts={"world_heights": value}))
    with pytest.raises(Incompatible, match=r"blocks\.support"):
        scene.place("torch", toy(contract, torch=(3, 9, 3)))
    scene.place("cloud", toy(contract, white_wool=(3, 9, 3)))
    assert [fault.rule for fault in scene.validate().faults] == ["blocks.floating"]


def test_the_fields_move_with_the_component_and_are_stored(tmp_path):
    known = [Claim("known", Box(0, 0, 0, 9, 30, 9))]
    scene = Scene()
    scene.place("land", toy(Contract(claims=known, world_heights=(0, 9)), stone=(0, 0, 0)), (0, 10, 0))
    cloud = toy(Contract(airborne=True, bounds=Box(0, 0, 0, 2, 0, 0)), white_wool=(0, 0, 0))
    scene.place("cloud", cloud, (5, 19, 5), "north")
    with pytest.raises(Incompatible, match="build limit, y = 19"):
        scene.place("higher", cloud, (5, 20, 5))
    stored = load_scene(export_scene(scene, tmp_path / "cloud.litematic").output)
    for each in (scene, stored):
        assert each.validate().ok and each.nodes["land"].contract.world_heights == (10, 19)
        assert each.nodes["cloud"].contract.bounds == Box(3, 19, 5, 5, 19, 5)


@pytest.mark.parametrize("field", [{"bounds": [0, 0, 0, 1, 1, 1]}, {"world_heights": 319}, {"world_heights": (9, 0)}])
def test_a_field_of_the_wrong_shape_is_named(field):
    with pytest.raises(TypeError, match=next(iter(field))):
        Scene().place("thing", toy(Contract(**field)))


def test_a_companion_of_format_1_took_any_true_fact_for_the_switch(tmp_path):
    scene = Scene()
    scene.place("land", Slab())
    scene.place("cloud", toy(Contract(airborne=True, facts={"airborne": "yes"}), white_wool=(3, 9, 3)))
    output = export_scene(scene, tmp_path / "cloud.litematic").output
    with zipfile.ZipFile(companion := tmp_path / "cloud.hearth") as archive:
        members = {name: archive.read(name) for name in archive.namelist()}
    document = json.loads(members["scene.json"])
    del document["nodes"][1]["contract"]["airborne"]
    for version, ok in ((1, True), (2, False)):
        manifest = json.loads(members["manifest.json"]) | {"version": version}
        with zipfile.ZipFile(companion, "w") as archive:
            for name, data in (
                members | {"manifest.json": json.dumps(manifest), "scene.json": json.dumps(document)}
            ).items():
                archive.writestr(name, data)
        assert load_scene(output).validate().ok == ok


NORDIC = HUT.but(style="nordic")
ASIAN = HUT.but(style="east-asian")


@pytest.mark.parametrize("buildings", [{"a": NORDIC, "b": ASIAN}, {"a": one_of(NORDIC), "b": one_of(ASIAN)}])
def test_the_order_of_keywords_does_not_decide_the_style_of_a_settlement(buildings):
    looks = []
    for keywords in permutations(buildings.items()):
        scene = Scene(0)
        scene.place("land", Terrain(size=80, height=4))
        scene.place("village", Settlement(fields=False, villagers=False, **dict(keywords)))
        facts = scene.nodes["village"].contract.facts
        looks.append((facts["style"], facts["palette"]))
    assert looks[0] == looks[1]
