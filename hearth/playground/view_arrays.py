"""What the 3D view draws and walks on, as flat arrays. Positions are in the scene's coordinates."""

from typing import Any

import numpy as np

from hearth.blocks import BlockVolume, tables
from hearth.physics.obstacles import opened
from hearth.render.faces import SIDES
from hearth.render.mesh import Look, Mesh, mesh_of

_UP = SIDES.index("up")


def quads_of(mesh: Mesh) -> dict[str, Any]:
    """Return a mesh's quads, ordered by texture. Each names a face, from which the page computes its corners."""
    table = mesh.table
    texture_ids = table.texture_ids[mesh.faces]
    order = np.argsort(texture_ids, kind="stable")
    counts = np.bincount(texture_ids, minlength=len(table.textures))
    return {
        "textures": [
            {
                "pixels": each.pixels,
                "side": len(each.pixels),
                "quads": count,
                "opaque": each.opaque,
                "translucent": each.translucent,
            }
            for each, count in zip(table.textures, counts.tolist(), strict=True)
        ],
        "corners": table.corners.astype(np.float32),
        "uvs": table.uvs.astype(np.float32),
        # Plants and lamps are lit evenly, as if they faced the sky.
        "normals": np.where((table.shaded & ~table.glows)[:, None], table.normals, (0, 1, 0)).astype(np.float32),
        "faces": mesh.faces[order].astype(np.int32),
        "cells": mesh.cells[order],
        "light": (255 * mesh.light[order] ** 2).astype(np.uint8),
    }


def lid_of(volume: BlockVolume, y: int, look: Look) -> dict[str, Any]:
    """Return the top faces of one layer, which close the holes that a cut above it would show."""
    box = volume.box.layers(y)
    mesh = mesh_of(BlockVolume(box, volume.dense(box)), look)
    on_top = (mesh.table.sides == _UP) & (mesh.table.corners[..., 1].min(axis=1) >= 1)
    return quads_of(mesh.only(on_top[mesh.faces]))


def obstacles_of(volume: BlockVolume) -> dict[str, Any]:
    """Return each cell's collision shape, with doors open, as in the library's own walking check."""
    states, climbable = opened(volume.states)
    shapes = tables.shape_ids().take(states).astype(np.uint16)
    return {
        "shapes": tables.shapes(),
        "cells": shapes,
        "buoyant": (climbable | tables.wet().take(states)).astype(np.uint8),
    }
