"""What a prefab keeps of its file, and what it drops."""

import pytest
from prefab_support import Drawing, cells_of, hut, names, own_blocks, shown

from hearth import Scene
from hearth.components import Prefab

HUT = {"cobblestone", "oak_planks", "glowstone", "oak_door", "dirt_path"}
LEAVES = "oak_leaves[distance=1,persistent=false]"


def scene_of(drawing, tmp_path, name="hut.schem", **arguments):
    return shown(Prefab(drawing.saved(tmp_path / name), **arguments))


@pytest.mark.parametrize("surface", ["grass_block", "sand", "stone", "snow_block", "white_concrete", "sandstone"])
def test_the_saved_ground_is_dropped_and_the_floor_stays(tmp_path, surface):
    drawing = hut()
    drawing[drawing.cells == drawing.cells[0, 4, 0]] = surface
    scene = scene_of(drawing, tmp_path)
    assert names(scene) == HUT
    assert {y for _, y, _ in cells_of(scene, "cobblestone")} == {-1} and len(cells_of(scene, "cobblestone")) == 49
    assert scene.nodes["shown/building"].contract.bounds.size[0] == 7


def test_a_slope_weeds_and_a_tree_that_was_cut_through_are_dropped(tmp_path):
    drawing = hut()
    drawing[:4, 4:6] = "dirt"
    drawing[:4, 6] = "grass_block"
    drawing[12:, 5, :] = "short_grass"
    drawing[14:, 8:11, :4] = LEAVES
    drawing[16, 5:10, 1] = "oak_log"
    assert names(scene_of(drawing, tmp_path)) == HUT


def test_markers_are_dropped(tmp_path):
    drawing = hut()
    drawing[0, 5, 0] = drawing[17, 13, 16] = "red_wool"
    drawing[17, 5:14, 0] = "dirt"
    drawing.put((2, 5, 8), "structure_block", '{mode:"SAVE"}')
    drawing[5, 5, 6] = "structure_void"
    drawing[6, 5, 6] = "barrier"
    assert names(scene_of(drawing, tmp_path)) == HUT


def test_a_marker_that_touches_the_roof_goes_but_a_lamp_post_in_the_corner_stays(tmp_path):
    drawing = hut(ground=False)
    drawing[3, 9, 4] = "red_wool"
    drawing[11, 5:7, 12] = "oak_fence"
    drawing[11, 7, 12] = "lantern"
    assert names(scene_of(drawing, tmp_path)) == HUT | {"oak_fence", "lantern"}


def test_a_cellar_stays_and_a_cave_does_not(tmp_path):
    drawing = hut()
    drawing[5:10, 1:4, 6:11] = "air"
    drawing[5, 1:5, 6] = "ladder[facing=south]"
    drawing[9, 1, 10] = "barrel"
    drawing[7, 1, 8] = "torch"
    drawing[13:16, 1:3, 1:4] = "cave_air"
    scene = scene_of(drawing, tmp_path)
    ((x, y, z),) = cells_of(scene, "torch")
    assert y == -4 and scene.at(x, y + 1, z).state.name == "air" and len(cells_of(scene, "ladder")) == 4
    assert not scene.validate().inherited
    assert scene.nodes["shown/building"].contract.bounds.size[0] == 7


def test_a_garden_stays_with_its_soil_pond_and_tree(tmp_path):
    drawing = hut()
    drawing[4:11, 5, 15] = drawing[4, 5, 12:16] = drawing[10, 5, 12:16] = "oak_fence"
    drawing[5, 4, 13] = "farmland[moisture=7]"
    drawing[5, 5, 13] = "wheat[age=7]"
    drawing[6, 3:5, 13] = "water"
    drawing[7, 5, 14] = "poppy"
    drawing[8:11, 9:11, 12:15] = LEAVES
    drawing[9, 5:10, 13] = "birch_log"
    scene = scene_of(drawing, tmp_path)
    assert {"farmland", "wheat", "poppy", "grass_block", "birch_log", "oak_leaves"} <= names(scene)
    assert len(cells_of(scene, "water")) == 2 and not scene.validate().inherited


def test_walls_and_a_roof_of_natural_blocks_are_not_taken_for_land(tmp_path):
    drawing = hut()
    drawing[drawing.cells == drawing.cells[4, 5, 5]] = "stone"
    drawing[4:11, 9, 5:12] = "grass_block"
    blocks = own_blocks(scene_of(drawing, tmp_path))
    assert sum(state.name == "stone" for state in blocks.values()) == 49 * 4 - 75 - 3
    assert sum(state.name == "grass_block" and y == 4 for (_, y, _), state in blocks.items()) == 49


def test_the_sea_round_a_house_is_dropped(tmp_path):
    drawing = hut()
    drawing[drawing.cells == drawing.cells[0, 4, 0]] = "water"
    drawing[11, 4, 8] = "oak_slab[type=top,waterlogged=true]"
    scene = scene_of(drawing, tmp_path)
    assert "water" not in names(scene) and not scene.validate().inherited


def test_what_was_saved_without_ground_gets_a_floor_and_soil(tmp_path):
    drawing = hut(ground=False)
    drawing[:, 4] = "air"
    drawing[11, 5, 6] = "poppy"
    scene = scene_of(drawing, tmp_path)
    ((x, _, z),) = cells_of(scene, "poppy")
    assert scene.blocks[x, -1, z].name == "grass_block" and scene.blocks[0, -1, 0].name == "oak_planks"


def test_a_structure_that_omits_its_air_is_the_same_house(tmp_path):
    drawing = hut()
    drawing[5:10, 1:4, 6:11] = "air"
    drawing[5, 1:5, 6] = "ladder[facing=south]"
    whole = own_blocks(scene_of(drawing, tmp_path, "whole.nbt"))
    drawing[drawing.cells == 0] = "structure_void"
    assert own_blocks(scene_of(drawing, tmp_path, "sparse.nbt")) == whole


@pytest.mark.parametrize("ground", [True, False])
def test_a_statue_is_a_prop_that_stands_on_the_ground(tmp_path, ground):
    drawing = Drawing((9, 9, 9))
    drawing[:, :2] = "grass_block" if ground else "air"
    drawing[3:6, 2, 3:6] = "stone"
    drawing[4, 3:6, 4] = "snow_block"
    prefab = Prefab(drawing.saved(tmp_path / "statue.litematic"))
    blocks = own_blocks(shown(prefab))
    assert prefab.type == "prop.prefab" and prefab.parameters["door"] is None
    assert len(blocks) == 12 and blocks[0, 0, 0].name == "stone" and blocks[0, 3, 0].name == "snow_block"


def test_a_prop_does_not_float_where_a_marker_was_the_lowest_block(tmp_path):
    drawing = Drawing((9, 9, 9))
    drawing[0, 0, 0] = "red_wool"
    drawing[4:6, 3:5, 4:6] = "bricks"
    assert {y for _, y, _ in own_blocks(scene_of(drawing, tmp_path))} == {0, 1}
    with pytest.raises(ValueError, match="in the air: it starts at y = 3"):
        scene_of(drawing, tmp_path, ground=0)


def test_a_tree_can_be_a_prop(tmp_path):
    drawing = Drawing((5, 7, 5))
    drawing[:, 0] = "grass_block"
    drawing[:, 4:6] = LEAVES
    drawing[2, 1:5, 2] = "oak_log"
    assert len(own_blocks(scene_of(drawing, tmp_path))) == 53


def test_it_can_be_placed_with_no_land_at_all(tmp_path):
    drawing = hut()
    drawing[13, 5, 6] = "torch"
    scene = Scene()
    scene.place("hut", Prefab(drawing.saved(tmp_path / "hut.schem")), facing="west")
    assert scene.validate().ok and {"torch", "oak_door"} <= names(scene, "hut")
