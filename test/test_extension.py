"""Substitution, and an outside package that changes no library file."""

import ast
from pathlib import Path

import garden_village
import hearth_garden
import pytest
from hearth_garden import FlowerStand, StainedWindow, flowering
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


@pytest.mark.parametrize("seed", [0, 1])
def test_an_outside_rule_is_unverified_after_reload_unless_it_is_given(seed, tmp_path):
    export_scene(garden_village.build(seed), tmp_path / "garden.litematic")
    report = load_scene(tmp_path / "garden.litematic").validate()
    assert not report.ok and not report.faults and {each.rule for each in report.unverified} == {"garden.flowering"}
    assert load_scene(tmp_path / "garden.litematic", rules=[flowering]).validate().ok


@pytest.mark.parametrize(
    "root", [Path(hearth_garden.__file__).parent, Path(__file__).parent.parent / "hearth/components"]
)
def test_components_use_only_the_kernels_public_names(root):
    for file in root.rglob("*.py"):
        for node in ast.walk(ast.parse(file.read_text())):
            if isinstance(node, ast.ImportFrom):
                assert not node.module.startswith("hearth.kernel."), file
            if (
                isinstance(node, ast.Attribute)
                and isinstance(node.value, ast.Name)
                and node.value.id in ("site", "build")
            ):
                assert not node.attr.startswith("_"), file
