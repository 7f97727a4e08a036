"""Any full block in any role of a palette either builds, or is refused by name when the palette is made."""

from dataclasses import replace

import pytest
from building_support import blocks_of, house

from hearth.blocks import BlockError
from hearth.components import Volume
from hearth.styles import STYLES, Palette, StyleError, read_style

ROLES = ("roof", "dome", "frame", "timber", "infill", "base", "chimney", "paving", "tiles", "glass")


@pytest.mark.parametrize(
    ("name", "style"),
    [
        ("white_wool", "half-timbered"),
        ("red_concrete", "mediterranean"),
        ("terracotta", "east-asian"),
        ("oak_log", "nordic"),
        ("moss_block", "half-timbered"),
    ],
)
def test_a_house_can_be_all_of_one_block(name, style):
    palette = Palette(**dict.fromkeys(ROLES, name))
    scene = house(style=replace(STYLES[style], palettes=(palette,)), main=Volume(roof="gable"))
    assert scene.validate().ok
    assert name in {state.name for state in blocks_of(scene, "main_roof").values()}


@pytest.mark.parametrize(
    ("role", "value", "why"),
    [
        ("roof", "sand", "sand would fall"),
        ("infill", "white_concrete_powder", "white_concrete_powder would fall"),
        ("base", ["gravel"], "gravel would fall"),
        ("base", ["stone", "gravel"], "gravel would fall"),
        ("roof", "oak_leaves", "oak_leaves would decay"),
        ("chimney", "fire_coral_block", "fire_coral_block would die"),
        ("tiles", "magma_block", "magma_block burns"),
        ("timber", "pumpkin", "pumpkin does not join panes"),
        ("glass", "oak_fence", "not 'oak_fence'"),
        ("glass", "air", "not 'air'"),
        ("trim", "hay_block", "hay_block has no stairs"),
        ("joinery", "nether_brick", "not 'nether_brick'"),
        ("floor", "*", r"not '\*'"),
    ],
)
def test_a_block_that_cannot_serve_is_refused_by_name(role, value, why):
    with pytest.raises(BlockError, match=f"{role}.*{why}"):
        Palette(**{role: value})


def test_a_style_file_is_refused_when_it_is_read(tmp_path):
    (file := tmp_path / "dunes.toml").write_text('[palettes.dune]\nroof = ["sand"]\n')
    with pytest.raises(StyleError, match="palette dune: roof: sand would fall"):
        read_style(file)


def test_gravel_may_lie_on_the_ground():
    assert house(palette=Palette(base=("gravel", "cobblestone", "stone"), paving=("gravel",))).validate().ok


def test_thatch_runs_down_the_slope():
    scene = house(palette=Palette(roof=("hay_block",)), main=Volume(roof="gable", width=9, length=15))
    hay = {cell: state for cell, state in blocks_of(scene, "main_roof").items() if state.name == "hay_block"}
    top = max(y for _, y, _ in hay)
    ridge_runs_east = len({x for x, y, _ in hay if y == top}) > len({z for _, y, z in hay if y == top})
    downhill = [state["axis"] == ("z" if ridge_runs_east else "x") for state in hay.values()]
    assert sum(downhill) > 0.95 * len(downhill)
