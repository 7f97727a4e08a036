"""The faces of the states that a volume uses, as arrays, with what each hides of its neighbours."""

from collections.abc import Sequence
from dataclasses import dataclass

import numpy as np
from numpy.typing import NDArray

from hearth.blocks import State
from hearth.render.faces import Face, Floats, Texture

_EIGHTHS = np.arange(8, dtype=np.float32) / 8
_BITS = (np.uint64(1) << np.arange(64, dtype=np.uint64)).reshape(8, 8)
_OCTANTS = [(x, y, z) for x in (0.25, 0.75) for y in (0.25, 0.75) for z in (0.25, 0.75)]
_SLACK = 1e-4  # blocks
#: A block that gives at least this light level is drawn evenly lit.
_GLOWING_LIGHT = 10


@dataclass(frozen=True)
class FaceTable:
    """The faces of some block states, as arrays. Lengths are in blocks.

    A part of a cell's side is stored as 64 bits, one for each square of an 8 by 8 grid.
    """

    textures: list[Texture]
    # One row for each face:
    corners: Floats
    uvs: Floats
    normals: Floats
    texture_ids: NDArray[np.intp]
    shaded: NDArray[np.bool_]
    glows: NDArray[np.bool_]
    translucent: NDArray[np.bool_]
    #: The side of the cell towards which it looks, and the part of that side which it touches, if any.
    sides: NDArray[np.intp]
    footprints: NDArray[np.uint64]
    # One row for each state:
    #: The row of its first face, and how many faces it has.
    starts: NDArray[np.intp]
    counts: NDArray[np.intp]
    #: By side, the part of any neighbour that it hides.
    covers: NDArray[np.uint64]
    #: By side, the part that it hides of a neighbour that is the same block, as glass hides glass.
    covers_same: NDArray[np.uint64]
    #: Equal for all states of one block.
    block_numbers: NDArray[np.intp]
    #: A bit for each eighth of the cell that keeps light out.
    octants: NDArray[np.uint8]


def face_table(states: Sequence[State], looks: Sequence[list[Face]]) -> FaceTable:
    faces = [face for look in looks for face in look]
    counts = np.array([len(look) for look in looks], np.intp)
    owners = np.arange(len(states)).repeat(counts)
    textures = {texture: n for n, texture in enumerate(dict.fromkeys(face.texture for face in faces))}
    corners = np.array([face.corners for face in faces], np.float32).reshape(-1, 4, 3) / np.float32(16)
    normals = np.cross(corners[:, 1] - corners[:, 0], corners[:, 3] - corners[:, 0]).astype(np.float32)
    normals /= np.linalg.norm(normals, axis=1, keepdims=True)
    axes = abs(normals).argmax(1)
    sides = 2 * axes + (normals[np.arange(len(faces)), axes] > 0)
    touched, filled = _on_the_side(corners, sides)
    opaque = np.array([face.texture.opaque for face in faces], np.bool_)
    translucent = np.array([face.texture.translucent for face in faces], np.bool_)
    # Leaves keep their inner faces, or one would see through a whole crown.
    merges = ~np.array([state.name.endswith("_leaves") for state in states], np.bool_)[owners]
    covers, covers_same = np.zeros((2, len(states), 6), np.uint64)
    np.bitwise_or.at(covers, (owners[opaque], sides[opaque]), filled[opaque])
    np.bitwise_or.at(covers_same, (owners[merges], sides[merges]), touched[merges])
    names = {state.name: n for n, state in enumerate(states)}
    return FaceTable(
        textures=list(textures),
        corners=corners,
        uvs=np.array([face.uvs for face in faces], np.float32).reshape(-1, 4, 2) / np.float32(16),
        normals=normals,
        texture_ids=np.array([textures[face.texture] for face in faces], np.intp),
        shaded=np.array([face.shaded for face in faces], np.bool_),
        glows=np.array([state.light >= _GLOWING_LIGHT for state in states], np.bool_)[owners],
        translucent=translucent,
        sides=sides,
        footprints=touched,
        starts=np.cumsum(counts) - counts,
        counts=counts,
        covers=covers,
        covers_same=covers_same,
        block_numbers=np.array([names[state.name] for state in states], np.intp),
        octants=np.array([_octants(state, look) for state, look in zip(states, looks, strict=True)], np.uint8),
    )


def _on_the_side(corners: Floats, sides: NDArray[np.intp]) -> tuple[NDArray[np.uint64], NDArray[np.uint64]]:
    """The squares of its cell's side that each face touches, and those that it fills."""
    order = (sides[:, None] // 2 + np.arange(3)) % 3
    low, high = (np.take_along_axis(ends, order, 1)[..., None] for ends in (corners.min(1), corners.max(1)))
    plane = (sides % 2)[:, None]
    flush = (abs(low[:, 0] - plane) < _SLACK) & (abs(high[:, 0] - plane) < _SLACK)
    flush &= (low > -_SLACK).all(1) & (high < 1 + _SLACK).all(1)
    touched = (low < _EIGHTHS + 1 / 8 - _SLACK) & (high > _EIGHTHS + _SLACK)
    filled = (low < _EIGHTHS + _SLACK) & (high > _EIGHTHS + 1 / 8 - _SLACK)

    def as_bits(spans: NDArray[np.bool_]) -> NDArray[np.uint64]:
        squares = spans[:, 1, :, None] & spans[:, 2, None] & flush[..., None]
        return np.asarray((squares * _BITS).sum((1, 2), np.uint64))

    return as_bits(touched), as_bits(filled)


def _octants(state: State, look: list[Face]) -> int:
    """Return a bit for each eighth of the cell that the block fills and that keeps light out."""
    if all(face.texture.translucent for face in look):
        return 0
    # A box taller than its cell is that of a fence or wall, which looks far slimmer than it collides.
    boxes = [box for box in state.boxes if box[4] <= 1]
    return sum(
        1 << bit
        for bit, (x, y, z) in enumerate(_OCTANTS)
        if any(x0 < x < x1 and y0 < y < y1 and z0 < z < z1 for x0, y0, z0, x1, y1, z1 in boxes)
    )
