"""Facts about every block state, as read-only arrays indexed by state id: `tables.collides()[ids]`.

Each array is built on first use. The entry for `UNKNOWN` is false or 0 in all of them.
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
    wet,
)
from hearth.blocks.classes import waterloggable as waterloggable
from hearth.blocks.faces import FULL_FACE as FULL_FACE
from hearth.blocks.faces import shape_ids as shape_ids
from hearth.blocks.faces import shapes as shapes
from hearth.blocks.flammability import burns as burns
from hearth.blocks.flammability import lit_by_lava as lit_by_lava
from hearth.blocks.light import emission, opacity
from hearth.blocks.light import light_faces as light_faces
from hearth.blocks.neighbours import sensitive as sensitive
from hearth.blocks.selection import block_ids as block_ids
from hearth.blocks.selection import having, named

# The other names above are for Hearth itself.
__all__ = [
    "air",
    "climbable",
    "collides",
    "emission",
    "full_cube",
    "having",
    "leaves",
    "logs",
    "named",
    "opacity",
    "replaceable",
    "soil",
    "solid",
    "sturdy",
    "wet",
]
