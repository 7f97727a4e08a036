"""Facts about every state, as read-only arrays indexed by state id: `tables.collides()[ids]`.

Each is built on first use. `UNKNOWN` is in no class, has no shape, and neither gives nor stops light.
"""

from hearth.blocks.classes import (
    air,
    climbable,
    collides,
    full_cube,
    leaves,
    logs,
    replaceable,
    soil,
    solid,
    sturdy,
    waterloggable,
    wet,
)
from hearth.blocks.faces import FULL_FACE, shape_ids, shapes
from hearth.blocks.flammability import burns, lit_by_lava
from hearth.blocks.light import emission, light_faces, opacity
from hearth.blocks.neighbours import sensitive
from hearth.blocks.selection import block_ids, having, named

__all__ = [
    "FULL_FACE",
    "air",
    "block_ids",
    "burns",
    "climbable",
    "collides",
    "emission",
    "full_cube",
    "having",
    "leaves",
    "light_faces",
    "lit_by_lava",
    "logs",
    "named",
    "opacity",
    "replaceable",
    "sensitive",
    "shape_ids",
    "shapes",
    "soil",
    "solid",
    "sturdy",
    "waterloggable",
    "wet",
]
