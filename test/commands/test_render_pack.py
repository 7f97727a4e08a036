"""Resource packs, each made here of a few files."""

import io
import json
import zipfile

import numpy as np
import pytest
from PIL import Image

from hearth.blocks import block
from hearth.render.block_shapes import built_in_faces
from hearth.render.errors import RenderError
from hearth.render.pack_files import MAX_FILE, PackFiles
from hearth.render.pack_models import PackModels

RED, BLUE = (255, 0, 0, 255), (0, 0, 255, 255)


def png(*frames):
    stream = io.BytesIO()
    Image.fromarray(np.array(frames, np.uint8).repeat(4, 0)[:, None].repeat(4, 1)).save(stream, "PNG")
    return stream.getvalue()


PEG = {"from": [7, 7, 0], "to": [9, 9, 4], "faces": {"north": {"texture": "#tip", "uv": [0, 0, 4, 8]}}}
FILES = {
    "blockstates/furnace.json": {
        "variants": {"facing=north": {"model": "block/red"}, "facing=east": [{"model": "minecraft:block/red", "y": 90}]}
    },
    "blockstates/oak_fence.json": {
        "multipart": [
            {"apply": {"model": "block/red"}},
            {"when": {"OR": [{"south": "true"}, {"west": "true"}]}, "apply": {"model": "block/red", "x": 90}},
        ]
    },
    "models/block/peg.json": {"textures": {"tip": "#all", "all": "block/stone"}, "elements": [PEG]},
    "models/block/red.json": {"parent": "block/peg", "textures": {"all": "block/red"}},
    "textures/block/red.png": png(RED, BLUE),
    "textures/block/stone.png": png(BLUE),
    "textures/block/oak_leaves.png": png((200, 200, 200, 255)),
}


def pack(path, files=FILES):
    contents = {
        f"assets/minecraft/{name}": data if isinstance(data, bytes) else json.dumps(data).encode()
        for name, data in files.items()
    }
    if path.suffix:
        with zipfile.ZipFile(path, "w", zipfile.ZIP_DEFLATED) as archive:
            for name, data in contents.items():
                archive.writestr(name, data)
    else:
        for name, data in contents.items():
            (path / name).parent.mkdir(parents=True, exist_ok=True)
            (path / name).write_bytes(data)
    return path


def faces(state, *packs):
    with PackFiles(packs) as files:
        return PackModels(files)(block(state))


@pytest.mark.parametrize("name", ["a földer", "pack.ZIP", "client.jar"])
def test_a_variant_turns_an_inherited_model_in_the_first_frame_of_its_texture(tmp_path, name):
    (face,) = faces("furnace[facing=east]", pack(tmp_path / name))
    assert (face.corners[:, 0] == 16).all()
    assert face.uvs.tolist() == [[0, 0], [0, 8], [4, 8], [4, 0]]
    assert (face.texture.pixels == RED).all()


def test_parts_are_drawn_when_their_conditions_hold(tmp_path):
    path = pack(tmp_path / "pack")
    assert len(faces("oak_fence", path)) == 1
    assert (faces("oak_fence[west=true]", path)[1].corners[:, 1] == 0).all()


def test_a_pack_of_textures_alone_dresses_the_built_in_shapes(tmp_path):
    path = pack(tmp_path / "pack")
    assert all((face.texture.pixels == BLUE).all() for face in faces("stone_stairs", path))
    red, green, blue, _ = faces("oak_leaves", path)[0].texture.pixels[0, 0]
    assert green > red > blue
    assert faces("dirt", path)[0].texture is built_in_faces(block("dirt"))[0].texture


def test_the_first_pack_wins(tmp_path):
    over = pack(tmp_path / "over.zip", {"textures/block/red.png": png(BLUE)})
    assert (faces("furnace", over, pack(tmp_path / "under"))[0].texture.pixels == BLUE).all()


def test_a_model_cannot_name_a_file_outside_its_pack(tmp_path):
    (tmp_path / "outside.png").write_bytes(png(RED))
    model = {"parent": "block/peg", "textures": {"all": "../../../../outside"}}
    (face,) = faces("furnace", pack(tmp_path / "pack", FILES | {"models/block/red.json": model}))
    assert face.texture is built_in_faces(block("furnace"))[0].texture


@pytest.mark.parametrize(
    ("name", "content", "cause"),
    [
        ("models/block/red.json", b"{", "red.json is not valid JSON"),
        ("models/block/red.json", b" " * (MAX_FILE + 1), "larger than 16 MiB"),
        ("models/block/red.json", {"parent": "block/red"}, "loop"),
        ("models/block/red.json", {"elements": [{"from": 3}]}, "model of furnace is malformed"),
        ("models/block/red.json", {"elements": [PEG | {"to": [1e6, 9, 4]}]}, "outside -16 to 32"),
        ("textures/block/red.png", b"words", "not a PNG"),
        ("textures/block/red.png", png(RED)[:45], "red.png"),
    ],
    ids=["json", "large", "loop", "element", "far", "text", "truncated"],
)
def test_a_damaged_file_is_named(tmp_path, name, content, cause):
    with pytest.raises(RenderError, match=cause):
        faces("furnace", pack(tmp_path / "pack.zip", FILES | {name: content}))


def test_a_bell_is_more_than_the_frame_that_its_model_gives(tmp_path):
    files = FILES | {"blockstates/bell.json": {"variants": {"": {"model": "block/red"}}}}
    with PackFiles([pack(tmp_path / "pack", files)]) as packs:
        assert len(PackModels(packs)(block("bell"))) == len(built_in_faces(block("bell"))) > 6
