"""A building that names no style draws one that suits the land."""

import pytest
from building_support import HOUSE, of_kind, stood

from hearth import Scene, repeat
from hearth.components import Building, Settlement, Terrain, Wilds
from hearth.styles import STYLES
from hearth.styles.climates import CLIMATES


def style_on(land, seed):
    scene = Scene(seed)
    scene.place("land", land)
    scene.place("house", Building(), (12, 1, 10))
    return scene.nodes["house"].contract.facts["style"]


def test_each_climate_is_the_first_of_one_bundled_style():
    assert sorted(style.climates[0] for style in STYLES.values()) == sorted(CLIMATES)


def test_green_land_draws_no_desert_or_swamp_house():
    drawn = {style_on(Terrain(40), seed) for seed in range(12)}
    assert drawn == {"half-timbered", "nordic", "mediterranean", "east-asian"}


@pytest.mark.parametrize(("climate", "style"), [("arid", "desert"), ("wet", "swamp"), ("cold", "nordic")])
def test_land_of_another_climate_draws_its_style(climate, style):
    assert {style_on(Terrain(40, climate=climate), seed) for seed in range(2)} == {style}


def test_a_lone_building_draws_any_style():
    assert {stood(Building(), seed).nodes[HOUSE].contract.facts["style"] for seed in range(20)} == set(STYLES)


def test_a_misspelt_climate_is_named():
    with pytest.raises(ValueError, match="did you mean 'arid'"):
        style_on(Terrain(40, climate="aird"), 0)


def test_a_users_style_chooses_the_trees_and_the_name_of_its_village(tmp_path):
    (file := tmp_path / "mine.toml").write_text('climates = "arid"\nname_starts = ["Zz"]\nname_ends = ["top"]')
    scene = Scene(1)
    scene.place("land", Terrain(96, 3, floor=-9))
    scene.place("village", Settlement(home=repeat(Building(style=file), 3), fields=False))
    scene.place("wilds", Wilds())
    species = {node.contract.facts["species"] for node in of_kind(scene, "tree")}
    assert "palm" in species and species <= {"palm", "acacia", "olive"}
    assert any("Zztop" in str(node.parameters) for node in scene.nodes.values())
