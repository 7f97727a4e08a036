"""Dressing a whole landscape."""

from collections import Counter

import pytest

from hearth import Box, Contract, Scene, constrain, encapsulate, repeat
from hearth.components import Building, Settlement, Terrain, Wilds
from hearth.environment import noise, ramp


def dressed(wilds=None, seed=0, size=64, **terrain):
    scene = Scene(seed)
    scene.place("land", Terrain(size=size, **terrain))
    scene.place("wilds", wilds or Wilds())
    return scene


def trees(scene):
    return [node for node in scene.nodes.values() if node.kind == "tree"]


def species_in(scene):
    return Counter(tree.contract.facts["species"] for tree in trees(scene))


def shade(scene):
    return {(x, z) for tree in trees(scene) for x, _, z in scene.cells(tree.id)}


def slab(kind, box):
    return encapsulate(f"{kind}.toy", lambda build: build.put(box, "stone"), Contract(box))


@pytest.mark.parametrize("seed", range(3))
def test_crowns_cover_a_fifth_of_the_land(seed):
    scene = dressed(seed=seed, size=96, height=noise(40, 6))
    assert 0.18 <= len(shade(scene)) / (96 * 96) <= 0.25
    assert len({tree.parameters["height"] for tree in trees(scene)}) > 5 and len(species_in(scene)) > 2
    assert {"bush", "boulder", "log", "grass"} <= {node.kind for node in scene.nodes.values()}
    assert all(tree.id == "wilds/tree_{0}_{2}".format(*tree.frame.origin) for tree in trees(scene))
    assert len(scene.omissions) <= 3 and scene.validate().ok


def test_density_scales_the_woods():
    none, few, many = (len(shade(dressed(Wilds(density)))) for density in (0, 0.5, 1.5))
    assert none == 0 < 2 * few < many


def test_conifers_take_the_heights():
    scene = dressed(Wilds(2, {"oak": 1, "spruce": 1}), size=96, height=ramp(x=0.3))
    levels = {
        name: [tree.frame.origin[1] for tree in trees(scene) if tree.contract.facts["species"] == name]
        for name in species_in(scene)
    }
    assert levels.keys() == {"oak", "spruce"}
    assert sum(levels["spruce"]) / len(levels["spruce"]) > sum(levels["oak"]) / len(levels["oak"]) + 3


@pytest.mark.parametrize(("style", "typical"), [("nordic", "spruce"), ("mediterranean", "cypress")])
def test_a_style_chooses_the_trees(style, typical):
    assert species_in(dressed(Wilds(style=style)))[typical] > species_in(dressed())[typical]


@pytest.mark.parametrize(
    "terrain",
    [
        {"size": 1},
        {"size": 5},
        {"size": 32, "water": 6},
        {"size": 32, "height": ramp(x=4)},
        {"size": 48, "height": noise(6, 14), "water": 0},
    ],
)
def test_hostile_land_stays_valid(terrain):
    assert dressed(**terrain).validate().ok


def test_without_land_nothing_grows():
    scene = Scene()
    scene.place("wilds", Wilds())
    assert not scene.members("wilds")


def test_it_keeps_within_a_constraint():
    box = Box(0, -8, 0, 31, 40, 63)
    scene = dressed(constrain(Wilds(), within=box))
    assert trees(scene) and box.encloses(scene.cells("wilds", descendants=True).bounds) and not scene.omissions


def test_the_view_downhill_stays_open_and_fields_keep_their_sun():
    scene = Scene(1)
    scene.place("land", Terrain(size=96, height=(ramp(z=-0.2) + 8).clamp(-9, 0)))
    scene.place("house", slab("building", Box(40, 1, 30, 55, 8, 38)))
    scene.place("field", slab("field", Box(8, 1, 8, 28, 1, 28)))
    scene.place("road", slab("path", Box(57, 1, 33, 95, 1, 35)))
    scene.place("wilds", Wilds(2))
    in_front = [tree for tree in trees(scene) if Box(38, -20, 39, 57, 20, 72).has(tree.frame.origin)]
    assert len(in_front) < 6
    assert all(tree.parameters["height"] <= 8 + max(0, tree.frame.origin[2] - 52) / 3 for tree in in_front)
    assert not any(8 <= x <= 28 and 8 <= z <= 28 for x, z in shade(scene))
    assert species_in(scene)["cherry"] == 1 and species_in(scene)["poplar"] >= 2


def test_willows_stand_on_the_bank():
    scene = dressed(height=(ramp(x=0.4) - 8).clamp(-3, 2), water=0)
    willows = [tree.frame.origin[0] for tree in trees(scene) if tree.contract.facts["species"] == "willow"]
    assert willows and max(willows) < 25


def test_editing_a_house_changes_only_the_plants_in_its_way():
    scene = Scene(2)
    scene.place("land", Terrain(size=96))
    scene.place("village", Settlement(home=repeat(Building(style="nordic"), 3)))
    scene.place("wilds", Wilds())
    assert scene.validate().ok
    before = {node.id: scene.cells(node.id) for node in trees(scene)}
    change = scene.reseed("village/home_1", 5)
    moved = [
        cause.component
        for cause in change.regenerated
        if cause.component.startswith(("village/home", "village/shelter"))
    ]
    near = [scene.cells(name, descendants=True).bounds.grown(3) for name in moved]
    assert "wilds" not in {cause.component for cause in change.regenerated}
    far = {name: cells for name, cells in before.items() if not any(map(cells.bounds.overlaps, near))}
    assert len(far) > len(before) // 2 and all(scene.cells(name) == cells for name, cells in far.items())
    assert scene.validate().ok


@pytest.mark.parametrize(
    ("species", "error"), [({"oke": 1}, ValueError), ({"oak": -1}, ValueError), (["oak"], TypeError)]
)
def test_bad_weights_are_named(species, error):
    with pytest.raises(error, match=r"oak"):
        Wilds(species=species)
