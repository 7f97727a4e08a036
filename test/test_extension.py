"""Substitution, and an outside package that changes no library file."""

import garden_village
import pytest
from hearth_garden import FlowerStand, StainedWindow, flowering, ripe
from toys import refused, rules_of, toy

from hearth import Offer, Scene, arrange, repeat
from hearth.components import Building, ShutteredWindow, Terrain, WideWindow
from hearth.persistence import export_scene, load_scene


def test_three_unlike_windows_serve_one_parent_program():
    looks = set()
    for window in (ShutteredWindow(), WideWindow(), StainedWindow()):
        scene = Scene(1)
        scene.place("house", Building(window=window))
        found = [node for node in scene.nodes.values() if node.kind == "window"]
        assert scene.validate().ok and {node.type for node in found} == {window.type}
        looks.add(tuple(sorted(scene.blocks[cell].name for cell in scene.cells(found[0].id))))
    assert len(looks) == 3


def test_a_composite_is_a_part_like_any_other():
    scene = Scene()
    scene.place("town", arrange("south", gap=3, street=repeat(arrange(house=repeat(Building(), 2)), 2)))
    houses = [node.id for node in scene.nodes.values() if node.kind == "building"]
    assert houses == [f"town/street_{street}/house_{house}" for street in (1, 2) for house in (1, 2)]
    assert scene.validate().ok


def test_an_outside_rule_guards_its_component():
    scene = Scene()
    scene.place("land", Terrain(size=8))
    bare = FlowerStand(2, pot=toy(offer=Offer(needs="shelf"), flower_pot=(0, 0, 0)))
    assert rules_of(refused(scene, lambda: scene.attach("stand", bare, "land", (3, 3)))) == {"garden.flowering"}


@pytest.fixture(scope="module")
def garden():
    return garden_village.build(0)


def test_an_outside_rule_is_unverified_after_reload_unless_it_is_given(garden, tmp_path):
    export_scene(garden, tmp_path / "garden.litematic")
    report = load_scene(tmp_path / "garden.litematic").validate()
    assert not report.ok and not report.faults and {each.rule for each in report.unverified} >= {"garden.flowering"}
    assert load_scene(tmp_path / "garden.litematic", rules=[flowering, ripe]).validate().ok


def test_an_outside_roof_footing_and_style_are_built(garden):
    assert (garden.nodes["folly/building/tower_roof"].type, garden.nodes["folly/footing"].type) == (
        "roof.onion",
        "footing.gabions",
    )
    assert "iron_bars" in {garden.blocks[cell].name for cell in garden.cells("folly/footing")}
    assert garden.nodes["village/home_1/building"].contract.facts["palette"]["name"] == "orangery"


def test_an_outside_stair_and_finish_are_built(garden):
    built = {}
    for node in garden.included("folly/building/tower"):
        built.setdefault(node.type, set()).update(garden.blocks[cell].name for cell in garden.cells(node.id))
    assert "brick_stairs" in built["stairs.dog-leg"]
    assert {"bricks", "mud_bricks"} <= built["wall.diaper"]


def test_an_outside_validator_judges_the_whole_scene(garden):
    at = next(cell for cell, state in garden.blocks.items() if state.name == "wheat")
    faults = garden.validate(garden.volume().with_blocks({at: "wheat[age=2]"})).faults
    assert [(fault.rule, fault.at) for fault in faults] == [("garden.ripe", at)]
