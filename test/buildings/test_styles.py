"""Styles as data."""

import re
from dataclasses import fields, replace
from pathlib import Path

import pytest
from building_support import HOUSE, blocks_of, house, of_kind, structure

from hearth.components import Tower, Volume
from hearth.components.building.forms.built_in_roofs import ROOFS
from hearth.corpus import BadInput, Batch, Program, replay, run_batch
from hearth.styles import STYLES, Palette, Style, StyleError, read_style
from hearth.styles.palette import ROLES

DOCS = Path(__file__).parents[2] / "docs"
GUIDE = (DOCS / "guides/buildings.md").read_text("utf-8")
REFERENCE = (DOCS / "reference/formats.md").read_text("utf-8").partition("## Style files")[2].partition("\n## ")[0]
BARN = re.search(r"```toml\n(.*?)```", GUIDE, re.DOTALL)[1]


@pytest.mark.parametrize(("encoding", "newline"), [("utf-8", "\n"), ("utf-8-sig", "\r\n")])
def test_a_users_file_changes_form_and_material(tmp_path, encoding, newline):
    (file := tmp_path / "barn.toml").write_text(BARN, encoding=encoding, newline=newline)
    scene = house(style=file, main=Volume(upstairs=["bedroom"]))
    assert scene.nodes[HOUSE].contract.facts["style"] == "barn"
    assert structure(scene)["volumes"][0]["roof"] in ("gambrel", "steep")
    assert "stripped_mangrove_log" in {state.name for state in blocks_of(scene, "main_south_wall_1").values()}


@pytest.mark.parametrize(
    ("text", "cause"),
    [
        ('like = "nordik"', "did you mean 'nordic'"),
        ("jety = 1", "did you mean 'jetty'"),
        ("jetty = 70", "a chance from 0 to 1"),
        ("storey = 9", "from 5 to 6"),
        ('roofs = "steep"', "a table of options"),
        ("roofs = { stepe = 1 }", "did you mean 'steep'"),
        ('furniture = { settle = "sofa" }', "no option 'sofa'"),
        ('[palettes.a]\nroof = ["brick"]', "palette a: roof:.*bricks"),
        ('[palettes.a]\ntrim = "calcite"', "calcite has no stairs"),
        ('[palettes.a]\nroof = ["brick_stairs"]', "a full block"),
        ('[palettes.a]\njoinery = "oak_planks"', "a kind of wood"),
        ("[palettes.a]\njetty = 0.5", "move it above"),
        ('[palettes.a]\nfurniture = { settle = "plant" }', "move it above"),
        ('furniture = "oak"', "move it under"),
        ('roof = ["bricks"]', "move it under"),
        ('climates = ["arrid"]', "did you mean 'arid'"),
        ("name_ends = []", "a list of words"),
        ("roofs = {", "mine.toml"),
        ("", "mine.toml: is empty"),
        ("# to do\n", "mine.toml: is empty"),
        ("\ufeff\r\n", "mine.toml: is empty"),
        ("[materials]\n# roof = 'bricks'\n", "mine.toml: is empty"),
        ("[palettes]\n[palettes.mine]\n[furniture]\n", "mine.toml: is empty"),
        ('like = ""', "mine.toml: is empty"),
    ],
)
def test_a_mistake_is_named(tmp_path, text, cause):
    (file := tmp_path / "mine.toml").write_text(text)
    with pytest.raises(StyleError, match=cause):
        house(style=file)


def test_a_file_that_is_not_utf8_or_too_large_is_refused(tmp_path):
    (file := tmp_path / "mine.toml").write_text(BARN, encoding="utf-16")
    with pytest.raises(StyleError, match="UTF-8"):
        read_style(file)
    file.write_text("#" * 2**21)
    with pytest.raises(StyleError, match="at most 1 MB"):
        read_style(file)


@pytest.mark.parametrize("style", STYLES.values())
def test_every_palette_builds_and_looks_different(style):
    looks = {
        frozenset(state.name for state in blocks_of(house(style=style, palette=each.name), "main_roof").values())
        | {each.infill}
        for each in style.palettes
    }
    assert len(looks) == len(style.palettes) >= 3


def test_a_palette_of_another_style_is_refused_with_those_there_are():
    with pytest.raises(ValueError, match="there are slate, tile"):
        house(palette="vermilion")


def test_a_palette_alone_brings_its_style():
    assert house(style=None, palette="vermilion").nodes[HOUSE].contract.facts["style"] == "east-asian"


def test_a_frame_need_not_be_of_logs():
    scene = house(palette=Palette(frame="bricks", timber="oak_planks"), main=Volume(walls="logs"))
    assert {"bricks", "oak_planks"} <= {state.name for state in blocks_of(scene, "main_south_wall_0").values()}


def test_the_docs_name_every_setting_and_palette():
    names = [each.name for record in (Style, Palette) for each in fields(record)]
    assert {name for name in names if f"`{name}`" not in REFERENCE} == {"name", "palettes"}
    assert all(f"`{palette.name}`" in GUIDE for style in STYLES.values() for palette in style.palettes)


@pytest.mark.thorough
def test_a_batch_finds_its_style_file_again_and_notices_a_change(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    Path("barn.toml").write_text(BARN)
    run_batch(Batch(Program.named("smithy"), [0], ["barn.toml"]), "run")
    monkeypatch.chdir("run")
    assert replay("manifest.json").ok
    Path("../barn.toml").write_text('like = "nordic"')
    assert replay("manifest.json").changes == ("the file of the style barn.toml has changed",)
    with pytest.raises(BadInput, match="did you mean 'nordic'"):
        Batch(Program.named("smithy"), [0], ["nordik"])


def test_materials_hold_for_every_palette_that_does_not_give_them(tmp_path):
    file = tmp_path / "mine.toml"
    file.write_text('[materials]\nfloor = "birch"\n[palettes.one]\n[palettes.two]\nfloor = "cherry"\n')
    assert [palette.floor for palette in read_style(file).palettes] == ["birch", "cherry"]
    file.write_text('like = "nordic"\n[materials]\nfloor = "birch"\n')
    assert {palette.floor for palette in read_style(file).palettes} == {"birch"}


@pytest.mark.parametrize("table", ["palettes.mine", "materials"])
@pytest.mark.parametrize("role", ROLES)
def test_every_role_can_be_set_in_a_file(tmp_path, table, role):
    woods = dict.fromkeys(("joinery", "floor", "furniture", "shutter"), "cherry")
    value = (woods | {"cloth": "pink", "foliage": "cherry_leaves"}).get(role, "prismarine")
    (file := tmp_path / "mine.toml").write_text(f'like = "half-timbered"\n[{table}]\n{role} = "{value}"')
    assert getattr(read_style(file).palettes[0], role) in (value, (value,))


def test_tables_are_of_the_furnitures_wood_even_on_a_floor_of_the_same():
    scene = house(palette=Palette(furniture="oak", floor="oak"), main=Volume(ground=["hall", "kitchen", "study"]))
    states = {scene.blocks[cell] for piece in of_kind(scene, "furniture") for cell in scene.cells(piece.id)}
    tables = {state.name for state in states if state.name.endswith("_stairs") and "half=top" in state.text}
    assert "oak_stairs" in tables and not {"birch_stairs", "dark_oak_stairs"} & {state.name for state in states}


def roofed_with(material):
    style = STYLES["half-timbered"]
    return replace(style, palettes=(Palette(roof=(material,)),))


@pytest.mark.parametrize("form", [name for name in ROOFS if not ROOFS[name].decked])
def test_any_roof_can_be_thatched(form):
    scene = house(style=roofed_with("hay_block"), main=Volume(roof=form))
    assert "hay_block" in {state.name for state in blocks_of(scene, "main_roof").values()}


@pytest.mark.parametrize("material", ["hay_block", "moss_block"])
def test_a_spire_of_whole_blocks_keeps_its_tip(material):
    scene = house(style=roofed_with(material), tower=Tower(roof="spire"))
    spire = blocks_of(scene, "tower_roof")
    x, y, z = max((cell for cell, state in spire.items() if state.name == material), key=lambda cell: cell[1])
    assert spire[x, y + 1, z].name == "stone_brick_wall" and (x, y + 3, z) in spire
    assert ("short_grass" in {state.name for state in spire.values()}) == (material == "moss_block")
