"""Finding a file's front door and ground level."""

import pytest
from prefab_support import DOOR, GROUND, Drawing, cells_of, hut, names, own_blocks, shown, turned

from hearth.components import Prefab
from hearth.geometry import turned as turned_side


def found(drawing, path, **arguments):
    parameters = Prefab(drawing.saved(path), **arguments).parameters
    return parameters["door"], parameters["front"], parameters["ground"]


@pytest.mark.parametrize("name", ["hut.litematic", "hut.schem", "HUT.NBT"])
@pytest.mark.parametrize("ground", [True, False])
def test_the_door_and_the_ground_are_found_in_every_format(tmp_path, name, ground):
    assert found(hut(ground), tmp_path / name) == (DOOR, "east", GROUND)


@pytest.mark.parametrize("turns", [1, 2, 3])
def test_a_file_gives_the_same_blocks_whichever_way_it_was_saved(tmp_path, turns):
    drawing = hut()
    drawing[5, 5, 6] = "oak_stairs[facing=north]"
    drawing[11, 6, 7] = "wall_torch[facing=east]"
    one = Prefab(drawing.saved(tmp_path / "one.schem"))
    other = Prefab(turned(drawing, turns).saved(tmp_path / "other.schem"))
    assert other.parameters["front"] == turned_side("east", turns)
    assert own_blocks(shown(other)) == own_blocks(shown(one))


def test_the_front_door_is_not_one_upstairs_indoors_or_behind_a_fence(tmp_path):
    drawing = hut()
    drawing.door(4, 5, 8, "east")
    drawing[1, 5, 4:13] = drawing[1:5, 5, 4] = drawing[1:5, 5, 12] = "oak_fence"
    drawing[7, 5:8, 6:11] = "oak_planks"
    drawing.door(7, 5, 8)
    drawing[4:11, 9:13, 5:12] = "oak_planks"
    drawing[5:10, 9:12, 6:11] = "air"
    drawing.door(7, 9, 11, "north")
    assert found(drawing, tmp_path / "hut.schem") == (DOOR, "east", GROUND)
    assert found(drawing, tmp_path / "hut.schem", front="west") == ((4, 5, 8), "west", GROUND)


def test_a_door_that_was_set_from_inside_still_faces_out(tmp_path):
    drawing = hut()
    drawing.door(*DOOR, "east")
    assert found(drawing, tmp_path / "hut.schem") == (DOOR, "east", GROUND)


def test_an_opening_serves_where_there_is_no_door(tmp_path):
    drawing = hut()
    drawing[10, 5:7, 8] = "air"
    assert found(drawing, tmp_path / "hut.schem") == (DOOR, "east", GROUND)


def test_without_saved_ground_the_steps_show_where_it_was(tmp_path):
    drawing = hut(ground=False, lift=1)
    drawing[11, 5, 8] = drawing[12, 4, 8] = "stone_stairs[facing=west]"
    assert found(drawing, tmp_path / "hut.schem") == ((10, 6, 8), "east", 4)


def test_a_cellar_that_was_saved_without_its_ground_goes_underground(tmp_path):
    drawing = hut(ground=False)
    drawing[4:11, :4, 5:12] = "stone_bricks"
    drawing[5:10, 1:4, 6:11] = "air"
    assert found(drawing, tmp_path / "hut.schem") == (DOOR, "east", GROUND)


@pytest.mark.parametrize("lift", [1, 2, 3])
def test_a_door_above_the_lawn_gets_steps_and_is_not_sunk(tmp_path, lift):
    prefab = Prefab(hut(lift=lift).saved(tmp_path / "hut.schem"))
    scene = shown(prefab)
    assert min(y for _, y, _ in cells_of(scene, "oak_door")) == lift
    assert "cobblestone_stairs" in names(scene) and not scene.validate().inherited
    assert any("so that a player can walk to the door" in notice for notice in prefab.notices)


def test_a_fence_without_a_gate_gets_one(tmp_path):
    drawing = hut()
    drawing[1:15, 5, 2] = drawing[1:15, 5, 14] = drawing[1, 5, 2:15] = drawing[14, 5, 2:15] = "birch_fence"
    scene = shown(Prefab(drawing.saved(tmp_path / "hut.schem")))
    assert len(cells_of(scene, "birch_fence_gate")) == 1 and not scene.validate().inherited


def test_a_village_jigsaw_gives_the_level_and_becomes_its_final_state(tmp_path):
    drawing = hut(ground=False)
    data = '{name:"minecraft:building_entrance",final_state:"minecraft:oak_stairs[facing=west]"}'
    drawing.put((11, 4, 8), "jigsaw[orientation=east_up]", data)
    drawing.put((6, 4, 7), "jigsaw[orientation=up_north]", '{name:"minecraft:bottom",final_state:"minecraft:bricks"}')
    prefab = Prefab(drawing.saved(tmp_path / "hut.nbt"))
    scene = shown(prefab)
    (step,) = cells_of(scene, "oak_stairs")
    assert prefab.parameters["ground"] == 4 and step[1] == 0 and scene.blocks[step]["facing"] == "north"
    assert "bricks" in names(scene) and "jigsaw" not in names(scene) and not prefab.notices


def test_a_gap_in_a_wall_may_be_named_as_the_door(tmp_path):
    drawing = hut()
    drawing[7, 5:7, 5] = "air"
    assert found(drawing, tmp_path / "hut.schem", door=(7, 5, 5)) == ((7, 5, 5), "north", GROUND)


def test_arguments_overrule_what_would_be_found(tmp_path):
    drawing = hut()
    drawing.door(7, 5, 5, "south")
    assert found(drawing, tmp_path / "hut.schem", door=(7, 6, 5), ground=4) == ((7, 5, 5), "north", 4)
    assert found(drawing, tmp_path / "hut.schem", door=[*DOOR]) == (DOOR, "east", GROUND)


@pytest.mark.parametrize(
    ("arguments", "message"),
    [
        ({"door": (10, 64, 8)}, r"door=\(10, 64, 8\) is outside the blocks of hut.schem"),
        ({"door": (10, 8, 8)}, r"no door or opening at \(10, 8, 8\), but oak_planks; .* door is at \(10, 5, 8\)"),
        ({"door": (12, 7, 8)}, "no door or opening at .*, but air"),
        ({"door": (16, 5, 1)}, "no door or opening at .*, but air"),
        ({"age": "ancient"}, "ruined"),
        ({"door": (10, 8)}, "door= takes the"),
        ({"ground": 64}, "ground=64 is outside the layers of hut.schem, which are 0 to 8"),
        ({"ground": "5"}, "ground= takes the y"),
        ({"front": "up"}, "front= is one of north"),
        ({"keep": ["larva"]}, "unknown block 'larva'.*lava"),
        ({"swaps": {"oak": "spruse"}}, "spruce"),
    ],
)
def test_a_bad_argument_is_named(tmp_path, arguments, message):
    with pytest.raises((TypeError, ValueError), match=message):
        Prefab(hut().saved(tmp_path / "hut.schem"), **arguments)


def test_files_that_cannot_be_a_prefab_say_why(tmp_path):
    with pytest.raises(ValueError, match=r"empty\.schem holds no blocks"):
        Prefab(Drawing().saved(tmp_path / "empty.schem"))
    lawn = Drawing()
    lawn[:, :3] = "grass_block"
    with pytest.raises(ValueError, match=r"lawn\.schem holds nothing but ground"):
        Prefab(lawn.saved(tmp_path / "lawn.schem"))
    wall = Drawing((129, 2, 2))
    wall[:] = "bricks"
    with pytest.raises(ValueError, match=r"wall\.schem is too large for a prefab: its blocks span 129 x 2 x 2"):
        Prefab(wall.saved(tmp_path / "wall.schem"))
    (tmp_path / "page.schem").write_text("<!DOCTYPE html>")
    with pytest.raises(ValueError, match=r"page\.schem: this is a web page"):
        Prefab(str(tmp_path / "page.schem"))
