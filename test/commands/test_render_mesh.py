"""Shapes, colours, culling and ambient occlusion."""

import subprocess
import sys
from pathlib import Path

import numpy as np
import pytest

from hearth.blocks import UNKNOWN, BlockVolume, State, block
from hearth.blocks.colours import colour_of
from hearth.blocks.registry import KINDS
from hearth.geometry import Box
from hearth.render.block_shapes import built_in_faces
from hearth.render.mesh import mesh_of

INVISIBLE = {"air", "cave_air", "void_air", "barrier", "light", "structure_void", "moving_piston", "bubble_column"}


def meshed(blocks):
    box = Box(-2, -2, -2, 2, 2, 2)
    return mesh_of(BlockVolume(box, np.zeros(box.size, np.uint16)).with_blocks(blocks))


def extent(state):
    corners = 16 * meshed({(0, 0, 0): state}).corners
    return (*corners.min((0, 1)).round(2), *corners.max((0, 1)).round(2))


def test_every_block_has_a_colour_and_all_but_the_invisible_have_faces():
    assert all(0 <= part <= 255 for name in KINDS for part in colour_of(name))
    drawn = {name for name, kind in KINDS.items() if built_in_faces(State.of(kind.first))}
    assert set(KINDS) - drawn == INVISIBLE


def test_a_spread_of_all_states_gives_finite_quads_of_some_area():
    states = np.arange(0, UNKNOWN, 13, np.uint16).reshape(-1, 1, 1)
    mesh = mesh_of(BlockVolume(Box(0, 0, 0, len(states) - 1, 0, 0), states))
    assert np.allclose(np.linalg.norm(mesh.table.normals, axis=1), 1)
    assert ((mesh.light > 0) & (mesh.light <= 1)).all()


@pytest.mark.parametrize(
    ("name", "material"),
    [
        ("dark_oak_stairs", "dark_oak_planks"),
        ("stone_brick_wall", "stone"),
        ("red_sandstone_slab", "red_sand"),
        ("light_gray_carpet", "light_gray_wool"),
        ("waxed_oxidized_cut_copper", "oxidized_copper"),
        ("stripped_birch_log", "birch_planks"),
    ],
)
def test_a_block_has_the_colour_of_its_material(name, material):
    assert colour_of(name) == colour_of(material)


@pytest.mark.parametrize(
    ("state", "box"),
    [
        ("oak_slab[type=top]", (0, 8, 0, 16, 16, 16)),
        ("oak_fence[east=true]", (6, 0, 6, 16, 16, 10)),
        ("cobblestone_wall[up=false,north=low,south=low]", (5, 0, 0, 11, 14, 16)),
        ("glass_pane[west=true]", (0, 0, 7, 9, 16, 9)),
        ("oak_wall_sign[facing=east]", (0, 4, 0, 2, 12, 16)),
        ("stone_button[face=floor]", (5, 0, 6, 11, 2, 10)),
        ("lantern[hanging=true]", (5, 1, 5, 11, 16, 11)),
        ("snow[layers=1]", (0, 0, 0, 16, 2, 16)),
        ("water", (0, 0, 0, 16, 14, 16)),
    ],
)
def test_a_block_takes_the_space_that_it_is_seen_to(state, box):
    assert extent(state) == box


def test_crops_grow_and_wall_torches_lean_out():
    assert extent("wheat[age=1]")[4] < extent("wheat[age=7]")[4]
    corners = meshed({(0, 0, 0): "wall_torch[facing=east]"}).corners.reshape(-1, 3)
    assert corners[corners[:, 1].argmin(), 0] < 0.1 < corners[corners[:, 1].argmax(), 0]


@pytest.mark.parametrize(
    ("west", "east", "quads"),
    [
        ("stone", "dirt", 10),
        ("stone", "oak_slab", 11),
        ("oak_slab", "stone_slab", 10),
        ("oak_slab", "oak_slab[type=top]", 12),
        ("stone", "glass", 11),
        ("glass", "glass", 10),
        ("glass", "red_stained_glass", 12),
        ("water", "water", 10),
        ("water", "stone", 11),
        ("oak_leaves", "oak_leaves", 12),
    ],
)
def test_only_hidden_faces_are_culled(west, east, quads):
    assert len(meshed({(0, 0, 0): west, (1, 0, 0): east})) == quads


def test_a_waterlogged_block_joins_the_water_round_it():
    wet = meshed({(0, 0, 0): "water", (0, 1, 0): "oak_fence[waterlogged=true]"})
    assert wet.table.translucent[wet.faces].sum() == 10


def test_each_quad_knows_its_cell_and_faces_outward():
    mesh = meshed({(-2, 1, 2): "stone"})
    assert mesh.cells.tolist() == [[-2, 1, 2]] * 6
    assert np.allclose(mesh.corners.mean(1) - (-1.5, 1.5, 2.5), mesh.table.normals[mesh.faces] / 2)


def test_corners_are_darker_only_beside_a_block():
    mesh = meshed({(0, 0, 0): "stone", (1, 1, 0): "stone"})
    top = mesh.only((mesh.cells == 0).all(1) & (mesh.table.normals[mesh.faces, 1] == 1))
    assert ((top.light < 1) == (top.corners[..., 0] == 1)).all()
    assert (meshed({(0, 0, 0): "oak_slab"}).light == 1).all()


@pytest.mark.parametrize("state_id", [block("air").id, UNKNOWN])
def test_air_and_unknown_cells_give_no_quads(state_id):
    assert len(mesh_of(BlockVolume(Box(0, 0, 0, 0, 0, 0), np.full((1, 1, 1), state_id)))) == 0


def test_pillow_is_not_imported_until_it_is_used():
    code = "import sys, hearth.cli.scenes.render; print('PIL' in sys.modules)"
    done = subprocess.run([sys.executable, "-c", code], cwd=Path(__file__).parents[2], capture_output=True)
    assert done.stdout.strip() == b"False"
