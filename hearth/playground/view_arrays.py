"""What the 3D view draws and walks on, as flat arrays. Positions are in the scene's coordinates."""

from typing import Any

import numpy as np

from hearth.blocks import BlockVolume, tables
from hearth.physics.obstacles import opened
from hearth.render.mesh import Look, Mesh, mesh_of

_UP = 3


def quads_of(mesh: Mesh) -> dict[str, Any]:
    """Ordered by texture. Each names one of a few faces, and the page sets out its corners."""
    table = mesh.table
    texture_ids = table.texture_ids[mesh.faces]
    order, counts = np.argsort(texture_ids, kind="stable"), np.bincount(texture_ids, minlength=len(table.textures))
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
    """The tops of one layer, which close what a cut above it lays open."""
    box = volume.box.layers(y)
    mesh = mesh_of(BlockVolume(box, volume.dense(box)), look)
    on_top = (mesh.table.sides == _UP) & (mesh.table.corners[..., 1].min(axis=1) >= 1)
    return quads_of(mesh.only(on_top[mesh.faces]))


def obstacles_of(volume: BlockVolume) -> dict[str, Any]:
    """The collision boxes of each cell, with doors open, as the library's own walk has them."""
    states, climbable = opened(volume.states)
    shapes = tables.shape_ids().take(states).astype(np.uint16)
    return {
        "shapes": tables.shapes(),
        "cells": shapes,
        "buoyant": (climbable | tables.wet().take(states)).astype(np.uint8),
    }
