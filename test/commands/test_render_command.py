"""`hearth render`, and the pictures and models that it writes."""

import json
import struct

import numpy as np
import pytest
from formats_support import write_litematic
from PIL import Image
from typer.testing import CliRunner

from hearth import Scene
from hearth.blocks import BlockVolume
from hearth.cli import app
from hearth.components import Building, Volume
from hearth.geometry import Box
from hearth.persistence import export_scene, load_scene
from hearth.render.contact_sheet import contact_sheet
from hearth.render.cutaways import above_storey, without
from hearth.render.mesh import mesh_of
from hearth.render.picture import VIEWS, picture


def run(*arguments):
    return CliRunner().invoke(app, ["render", *map(str, arguments), "--json"])


def volume(size, blocks):
    box = Box(0, 0, 0, *(side - 1 for side in size))
    return BlockVolume(box, np.zeros(size, np.uint16)).with_blocks(blocks)


def saved(folder, blocks):
    (folder / "blocks.litematic").write_bytes(write_litematic(blocks, "blocks"))
    return folder / "blocks.litematic"


def reds(image):
    red, green, blue = np.array(image, np.int64).transpose(2, 0, 1)
    return (red > 2 * green) & (red > 2 * blue)


@pytest.fixture(scope="module")
def house(tmp_path_factory):
    scene, path = Scene(1), tmp_path_factory.mktemp("render") / "a hôuse.litematic"
    scene.place("house", Building(main=Volume(ground=["hall"], upstairs=["bedroom"])))
    export_scene(scene, path)
    return path


@pytest.mark.parametrize(
    ("view", "right", "low"),
    [("se", True, True), ("sw", True, False), ("nw", False, False), ("ne", False, True), ("top", True, True)],
)
def test_each_view_shows_the_east_side_where_it_belongs(view, right, low):
    floor = {(x, 0, z): "stone" for x in range(9) for z in range(9)}
    marker = (8, 0, 5)
    rows, columns = np.nonzero(reds(picture(mesh_of(volume((9, 1, 9), floor | {marker: "red_wool"})), view, (99, 99))))
    assert (columns.mean() > 49, rows.mean() > 49) == (right, low)


@pytest.mark.parametrize(("cover", "seen"), [("stone", False), ("air", True), ("oak_fence", True)])
def test_what_is_nearer_hides_what_is_further(cover, seen):
    blocks = volume((1, 3, 1), {(0, 0, 0): "red_wool", (0, 2, 0): cover})
    assert reds(picture(mesh_of(blocks), "top", (64, 64))).any() == seen


def test_glass_is_seen_through():
    red, green = (
        np.array(picture(mesh_of(volume((1, 2, 1), {(0, 0, 0): wool, (0, 1, 0): "glass"})), "top", (32, 32)))[16, 16]
        for wool in ("red_wool", "green_wool")
    )
    assert red[0] > green[0]


def test_a_roof_casts_a_shadow_on_a_floor_that_it_does_not_touch():
    floor = {(x, 0, z): "white_wool" for x in range(9) for z in range(9)}
    sunny, shaded = (
        np.array(picture(mesh_of(volume((9, 6, 9), floor | more)), "top", (94, 94)), np.int64)[6:45, 6:-6, 0]
        for more in ({}, {(2, 5, 6): "white_wool"})
    )
    assert (sunny - shaded).max() > 50


@pytest.mark.parametrize("view", VIEWS)
@pytest.mark.parametrize("state", ["air", "poppy", "water"])
def test_a_thin_tall_or_empty_volume_is_drawn(view, state):
    blocks = volume((1, 300, 1), {(0, 0, 0): state, (0, 299, 0): state})
    assert picture(mesh_of(blocks), view, (200, 100)).size == (200, 100)


def test_a_contact_sheet_is_in_reading_order():
    cards = [("a very long caption " * 9, Image.new("RGB", (40, 30), colour)) for colour in ("blue", "blue", "red")]
    sheet = contact_sheet(cards)
    rows, columns = np.nonzero(reds(sheet))
    assert len(rows) == 40 * 30
    assert columns.max() < sheet.width / 2
    assert rows.min() > sheet.height / 2


def test_it_writes_one_view_or_a_sheet(house, tmp_path):
    output = tmp_path / "new" / "house.PNG"
    result = run(house, "-o", output, "--size", "120x90")
    assert (result.exit_code, json.loads(result.stdout)["views"]) == (0, ["se"])
    assert Image.open(output).size == (120, 90)
    assert json.loads(run(house, "-o", output, "--size", "120x90", "--view", "all").stdout)["views"] == list(VIEWS)
    assert Image.open(output).width > 3 * 120


def test_a_cut_keeps_its_own_layer(tmp_path):
    file, output = saved(tmp_path, volume((1, 2, 1), {(0, 0, 0): "red_wool", (0, 1, 0): "stone"})), tmp_path / "a.png"
    for cut, seen in ((0, True), (1, False)):
        run(file, "-o", output, "--view", "top", "--size", "32x32", "--cut", cut)
        assert reds(Image.open(output)).any() == seen


def test_a_storey_is_opened_above_its_furniture(house, tmp_path):
    scene = load_scene(house)
    for storey, has_bed in ((1, False), (2, True)):
        left = without(scene.volume(), above_storey(scene, storey))
        beds = [pos for pos in scene.cells("house", descendants=True) if left.state(pos).name.endswith("_bed")]
        assert bool(beds) == has_bed
        assert left.count < scene.volume().count
        result = run(house, "-o", tmp_path / "a.glb", "--storey", storey)
        assert json.loads(result.stdout)["quads"] == len(mesh_of(left))


def test_a_highlighted_room_shows_through_the_walls(house, tmp_path):
    warmest = []
    for part in ("house/bedroom", "house/hall"):
        result = run(house, "-o", tmp_path / "a.png", "--size", "200x200", "--highlight", part)
        assert json.loads(result.stdout)["highlighted"] > 0
        red, _, blue = np.array(Image.open(tmp_path / "a.png"), np.int64).transpose(2, 0, 1)
        warmest.append(np.nonzero(red - blue > 60)[0].mean())
    assert warmest[0] < warmest[1]


def test_a_pack_gives_its_textures(tmp_path):
    textures = tmp_path / "pack/assets/minecraft/textures/block"
    textures.mkdir(parents=True)
    Image.new("RGB", (16, 16), "red").save(textures / "stone.png")
    file = saved(tmp_path, volume((1, 1, 1), {(0, 0, 0): "stone"}))
    run(file, "-o", tmp_path / "a.png", "--size", "32x32", "--resource-pack", tmp_path / "pack")
    assert reds(Image.open(tmp_path / "a.png"))[16, 16]


def test_a_model_holds_the_quads_of_the_mesh(tmp_path):
    blocks = volume((3, 1, 1), {(0, 0, 0): "stone", (1, 0, 0): "glass", (2, 0, 0): "poppy"})
    assert run(saved(tmp_path, blocks), "-o", tmp_path / "a.glb").exit_code == 0
    data = (tmp_path / "a.glb").read_bytes()
    magic, version, length, text_length = struct.unpack_from("<4sIII", data)
    assert (magic, version, length) == (b"glTF", 2, len(data))
    document, binary = json.loads(data[20 : 20 + text_length]), data[28 + text_length :]
    corners = []
    for primitive in document["meshes"][0]["primitives"]:
        accessor = document["accessors"][primitive["attributes"]["POSITION"]]
        start = document["bufferViews"][accessor["bufferView"]]["byteOffset"]
        corners += np.frombuffer(binary, "<f4", 3 * accessor["count"], start).reshape(-1, 4, 3).tolist()
    assert sorted(corners) == sorted(mesh_of(blocks).corners.tolist())
    assert [material["alphaMode"] for material in document["materials"]] == ["OPAQUE", "BLEND", "MASK"]


@pytest.mark.parametrize(
    ("arguments", "cause"),
    [
        (["-o", "a.jpg"], ".png or .glb"),
        (["-o", "a.glb", "--view", "top"], "for pictures"),
        (["--view", "se,up"], "no view 'up'"),
        (["--size", "9000x10"], "WIDTHxHEIGHT"),
        (["--storey", "9"], "no building has a storey 9"),
        (["--highlight", "shed"], "no component 'shed'"),
        (["--resource-pack", "."], "no assets/minecraft"),
        (["--resource-pack", "absent.zip"], "absent.zip"),
        (["--resource-pack", __file__], "not a resource pack"),
    ],
)
def test_bad_input_names_its_cause_and_writes_nothing(house, tmp_path, monkeypatch, arguments, cause):
    monkeypatch.chdir(tmp_path)
    result = run(house, *arguments)
    assert result.exit_code == 2
    assert cause in json.loads(result.stdout)["error"]
    assert not list(tmp_path.iterdir())


def test_a_storey_needs_the_companion(tmp_path):
    result = run(saved(tmp_path, volume((1, 1, 1), {})), "-o", tmp_path / "a.png", "--storey", 1)
    assert result.exit_code == 2
    assert "no blocks.hearth" in result.stderr


def test_an_interrupt_leaves_the_earlier_file(house, tmp_path, monkeypatch):
    def interrupt(_):
        raise KeyboardInterrupt

    (tmp_path / "a.png").write_bytes(b"earlier")
    monkeypatch.setattr("os.fsync", interrupt)
    assert run(house, "-o", tmp_path / "a.png", "--size", "32x32").exit_code == 130
    assert [(path.name, path.read_bytes()) for path in tmp_path.iterdir()] == [("a.png", b"earlier")]


@pytest.mark.thorough
def test_a_batch_draws_its_scenes_sixteen_to_a_sheet(tmp_path):
    (program := tmp_path / "land.py").write_text(
        "from hearth import Scene\nfrom hearth.components import Terrain\n"
        "def build(seed):\n    scene = Scene(seed)\n    scene.place('land', Terrain(size=4))\n    return scene\n"
    )
    options = ["--seeds", "0-16", "--output", str(tmp_path / "run"), "--sheets", "--json"]
    sheets = json.loads(CliRunner().invoke(app, ["batch", str(program), *options]).stdout)["sheets"]
    assert [Image.open(tmp_path / "run" / name).width // 480 for name in sheets] == [4, 1]
