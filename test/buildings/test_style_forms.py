"""The forms of the desert and swamp styles, which any style file can choose."""

import re
from dataclasses import replace
from pathlib import Path

import pytest
from building_support import HOUSE, blocks_of, extent, house, of_kind, structure, types

import hearth
from hearth import Box, Scene, constrain
from hearth.components import Building, Plot, Square, Terrain, Tower, Volume, Wing
from hearth.components.building.exterior.parapets import LOW, PARAPETS
from hearth.components.building.exterior.rooftops import PERGOLA, ROOFTOPS
from hearth.environment import ramp
from hearth.styles import STYLES, StyleError

FLAT = Volume(width=13, length=17, roof="flat")


@pytest.fixture
def own(tmp_path):
    """Writes a user's style, which is like neither of the two."""

    def write(text):
        (file := tmp_path / "mine.toml").write_text(
            f'like = "half-timbered"\nyards = {{ none = 1 }}\ncovers = {{ shade = 1 }}\n{text}'
        )
        return file

    return write


def names(scene, part=""):
    cells = scene.cells(f"{HOUSE}/{part}".rstrip("/"), descendants=True)
    return {scene.blocks[cell].name for cell in cells}


def name_at(scene, *cell):
    return scene.blocks[cell].name if cell in scene.blocks else "air"


def test_no_code_names_a_style():
    """Only the list of bundled files does, and the locked briefs; a docstring or message may give one as an example."""
    root = Path(hearth.__file__).parent
    tested = re.compile(rf"""(==|!=|\bin \(?) ?"({"|".join(STYLES)})"|^ *"({"|".join(STYLES)})":""", re.MULTILINE)
    assert [file.name for file in root.rglob("*.py") if tested.search(file.read_text("utf-8"))] == ["reading.py"]


@pytest.mark.parametrize("kind", [kind for kind in PARAPETS if kind != LOW])
def test_a_parapet_closes_the_edge_and_is_highest_at_the_corners(own, kind):
    scene = house(style=own(f"parapets = {{ {kind} = 1 }}\nchimneys = 0"), main=FLAT)
    cells = blocks_of(scene, "main_parapet")
    xs, ys, zs = extent(scene, "main_parapet")
    assert sum(y == ys[0] for _, y, _ in cells) == 2 * (13 + 17) - 4
    assert {(x, z) for x, y, z in cells if y == ys[-1]} == {(x, z) for x in (xs[0], xs[-1]) for z in (zs[0], zs[-1])}


@pytest.mark.parametrize("kind", [kind for kind in ROOFTOPS if kind != PERGOLA])
def test_a_piece_stands_on_the_roof_in_place_of_the_pergola(own, kind):
    scene = house(style=own(f"rooftops = {{ {kind} = 1 }}"), main=FLAT)
    (piece,) = of_kind(scene, "rooftop")
    assert piece.type == f"rooftop.{kind}" and not of_kind(scene, "terrace")
    assert scene.cells(piece.id).bounds.y0 == extent(scene, "main_roof")[1][0] + 1


def test_a_roof_stair_climbs_a_block_at_a_time_to_a_gap_in_the_parapet(own):
    scene = house(style=own("roof_stairs = 1\nparapets = { battlements = 1 }"), main=FLAT)
    deck = scene.cells(f"{HOUSE}/main_roof").bounds.y0
    stair = blocks_of(scene, "main_roof_stairs")
    assert sorted(y for (_, y, _), state in stair.items() if state.name.endswith("stairs")) == list(range(deck + 1))
    ((x, _, z),) = (cell for cell, state in stair.items() if cell[1] == deck and not state.name.endswith("stairs"))
    gaps = [(x + dx, z + dz) for dx, dz in ((1, 0), (-1, 0), (0, 1), (0, -1)) if (x + dx, deck, z + dz) not in stair]
    assert any(name_at(scene, a, deck, b) != "air" and name_at(scene, a, deck + 1, b) == "air" for a, b in gaps)


def test_a_top_storey_leaves_a_terrace_with_a_door(own):
    main = Volume(ground=["hall", "kitchen"], upstairs=["bedroom"], roof="flat")
    scene = house(style=own("terraces = 1\njetty = 0"), main=main)
    ground, upper = (len(scene.cells(f"{HOUSE}/main_floor_{level}")) for level in (0, 1))
    assert upper < 0.8 * ground
    assert blocks_of(scene, "main_terrace_parapet") and f"{HOUSE}/terrace_door" in scene.nodes


def test_a_stated_size_is_not_cut_back():
    scene = house(style="desert", main=Volume(upstairs=["bedroom"], width=9, length=17))
    assert extent(scene, "main_floor_1")[::2] == extent(scene, "main_floor_0")[::2]


@pytest.mark.parametrize("seed", range(3))
def test_a_desert_house_has_flat_roofs_and_no_glass_or_flowers(seed):
    scene = house(seed, style=replace(STYLES["desert"], buttresses=1), main=Volume(attic=["bedroom"]), wing=Wing())
    assert {volume["roof"] for volume in structure(scene)["volumes"]} <= {"flat", "dome"}
    assert types(scene, "window") <= {"grille", "screened-bay"} and not of_kind(scene, "planter")
    assert {"buttresses", "beam-ends"} <= types(scene, "trim")
    assert not [name for name in names(scene) if "pane" in name or "azalea" in name]


def test_stilts_leave_lit_air_under_the_floor(own):
    scene = house(style=own("stilts = 1\nplinth = 4\nchimneys = 0"), main=Volume(width=11, length=15))
    xs, ys, zs = extent(scene, "main_floor_0")
    under = [name_at(scene, x, 1, z) for x in xs for z in zs]
    assert ys[0] == 3 and under.count("air") > 0.8 * len(under)
    assert "lantern" in names(scene, "plinth") and scene.nodes[f"{HOUSE}/steps"].type == "steps.timber"


def test_a_low_floor_keeps_its_plinth(own):
    assert house(style=own("stilts = 1")).nodes[f"{HOUSE}/plinth"].type == "plinth.stone"


@pytest.mark.parametrize("seed", range(3))
def test_a_gallery_is_railed_on_every_open_side(seed):
    scene = house(seed, style=replace(STYLES["swamp"], galleries=1))
    (claim,) = scene.nodes[f"{HOUSE}/gallery"].contract.claims
    beside = {(x + dx, y, z + dz) for x, y, z in claim.space for dx, dz in ((1, 0), (-1, 0), (0, 1), (0, -1))}
    assert len(claim.space) > 6
    assert all(name_at(scene, x, y - 1, z) != "air" for x, y, z in beside)


def test_a_saddle_rises_and_leans_out_at_both_ends():
    scene = house(main=Volume(width=11, length=17, roof="saddle", gable_to_street=False))
    roof = blocks_of(scene, "main_roof")
    xs, _, zs = extent(scene, "main_roof")
    top = {x: max(y for east, y, _ in roof if east == x) for x in xs}
    assert min(top[xs[0]], top[xs[-1]]) >= top[xs[len(xs) // 2]] + 4
    assert len({x for x, _, z in roof if z == zs[0]}) <= len(xs) - 4
    assert "lantern" in names(scene, "gable_lamps")


@pytest.mark.parametrize(("planting", "block"), [("pots", "decorated_pot"), ("vines", "vine")])
def test_a_planting_replaces_the_shrubs(own, planting, block):
    scene = house(style=own(f'planting = "{planting}"\ngreenery = 1'), main=Volume(width=13, length=19))
    assert block in names(scene, planting) and f"{HOUSE}/surround" not in scene.nodes


@pytest.mark.parametrize(
    ("text", "meant"),
    [("parapets = { horn = 1 }", "horns"), ("rooftops = { shades = 1 }", "shade"), ('planting = "vine"', "vines")],
)
def test_a_misspelt_form_is_named(own, text, meant):
    with pytest.raises(StyleError, match=f"did you mean '{meant}'"):
        house(style=own(text))


@pytest.mark.parametrize("style", ["desert", "swamp"])
@pytest.mark.parametrize("main", [Tower(shape="round", width=9), Volume(shape="L"), Volume(heading=45)])
def test_the_forms_follow_any_footprint(style, main):
    scene = house(style=style, main=main)
    assert of_kind(scene, "parapet") if style == "desert" else "stilts" in types(scene, "plinth")


@pytest.mark.parametrize("style", ["desert", "swamp"])
def test_the_forms_give_way_to_a_box(style):
    box = Box(-2, -1, -2, 18, 17, 18)
    scene = Scene(1)
    scene.place("house", constrain(Building(style=style), within=box))
    assert scene.validate().ok and box.encloses(scene.cells("house", descendants=True).bounds)


@pytest.mark.parametrize("style", ["desert", "swamp"])
@pytest.mark.parametrize("water", [None, -1])
def test_a_house_stands_on_a_slope_and_over_water(style, water):
    scene = Scene(1)
    scene.place("land", Terrain(size=64, height=ramp(z=0.25) - 8, water=water))
    scene.place("square", Square(4), (32, 4, 46))
    scene.place("plot", Plot(Building(style=style, main=Volume(upstairs=["bedroom"]))), (32, 0, 36))
    assert scene.validate().ok
