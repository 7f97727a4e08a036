"""Writing a mesh as binary glTF 2.0. A block is one metre, and ambient occlusion is in the vertex colours."""

import json
import struct
from typing import Any

import numpy as np
from numpy.typing import NDArray

from hearth.render.faces import Texture
from hearth.render.mesh import Mesh
from hearth.render.picture import png_bytes

_COMPONENT_TYPES = {"uint8": 5121, "uint32": 5125, "float32": 5126}
_VERTICES = 34962  # ARRAY_BUFFER
_INDICES = 34963  # ELEMENT_ARRAY_BUFFER
_NEAREST = 9728  # a texture filter
_CLAMP = 33071  # CLAMP_TO_EDGE
_TRIANGLES = np.array([0, 1, 2, 0, 2, 3], np.uint32)
#: glTF multiplies vertex colours in linear light, where the same shade is a smaller number.
_GAMMA = 2.2


class _Buffer:
    def __init__(self) -> None:
        self.data = bytearray()
        self.views: list[dict[str, Any]] = []
        self.accessors: list[dict[str, Any]] = []

    def view(self, data: bytes, **more: int) -> int:
        self.views.append({"buffer": 0, "byteOffset": len(self.data), "byteLength": len(data), **more})
        self.data += data + bytes(-len(data) % 4)
        return len(self.views) - 1

    def accessor(self, values: NDArray[Any], **more: Any) -> int:
        scalar = values.ndim == 1
        self.accessors.append(
            {
                "bufferView": self.view(values.tobytes(), target=_INDICES if scalar else _VERTICES),
                "componentType": _COMPONENT_TYPES[values.dtype.name],
                "count": len(values) if scalar else 4 * len(values),
                "type": "SCALAR" if scalar else f"VEC{values.shape[2]}",
                **more,
            }
        )
        return len(self.accessors) - 1


def glb_bytes(mesh: Mesh) -> bytes:
    document: dict[str, Any] = {"asset": {"version": "2.0", "generator": "Hearth"}, "scene": 0, "scenes": [{}]}
    buffer = _Buffer()
    if len(mesh):
        document |= _content(mesh, buffer)
    text = json.dumps(document, separators=(",", ":")).encode()
    chunks = ((b"JSON", text + b" " * (-len(text) % 4)), (b"BIN\0", bytes(buffer.data)))
    body = b"".join(struct.pack("<I4s", len(data), kind) + data for kind, data in chunks if data)
    return struct.pack("<4sII", b"glTF", 2, 12 + len(body)) + body


def _content(mesh: Mesh, buffer: _Buffer) -> dict[str, Any]:
    """Describe the mesh with one primitive for each texture. An atlas would bleed between blocks in mipmaps."""
    from PIL import Image

    primitives: list[dict[str, Any]] = []
    materials = []
    images = []
    texture_ids = mesh.table.texture_ids[mesh.faces]
    for number, texture_id in enumerate(np.unique(texture_ids).tolist()):
        texture = mesh.table.textures[texture_id]
        primitives.append(_primitive(mesh.only(texture_ids == texture_id), buffer) | {"material": number})
        images.append({"bufferView": buffer.view(png_bytes(Image.fromarray(texture.pixels))), "mimeType": "image/png"})
        materials.append(
            {
                "pbrMetallicRoughness": {"baseColorTexture": {"index": number}, "metallicFactor": 0},
                "alphaMode": _alpha_mode(texture),
            }
        )
    return {
        "scenes": [{"nodes": [0]}],
        "nodes": [{"mesh": 0}],
        "meshes": [{"primitives": primitives}],
        "materials": materials,
        "textures": [{"sampler": 0, "source": number} for number in range(len(images))],
        "samplers": [{"magFilter": _NEAREST, "wrapS": _CLAMP, "wrapT": _CLAMP}],
        "images": images,
        "accessors": buffer.accessors,
        "bufferViews": buffer.views,
        "buffers": [{"byteLength": len(buffer.data)}],
    }


def _alpha_mode(texture: Texture) -> str:
    if texture.opaque:
        return "OPAQUE"
    return "BLEND" if texture.translucent else "MASK"


def _primitive(mesh: Mesh, buffer: _Buffer) -> dict[str, Any]:
    corners = mesh.corners
    colours = np.full((len(mesh), 4, 4), 255, np.uint8)
    colours[..., :3] = 255 * mesh.light[..., None] ** _GAMMA
    attributes = {
        "POSITION": buffer.accessor(corners, min=corners.min((0, 1)).tolist(), max=corners.max((0, 1)).tolist()),
        "NORMAL": buffer.accessor(mesh.table.normals[mesh.faces, None].repeat(4, 1)),
        "TEXCOORD_0": buffer.accessor(mesh.table.uvs[mesh.faces]),
        "COLOR_0": buffer.accessor(colours, normalized=True),
    }
    indices = (np.arange(0, 4 * len(mesh), 4, dtype=np.uint32)[:, None] + _TRIANGLES).ravel()
    return {"attributes": attributes, "indices": buffer.accessor(indices)}
