"""Small block volumes written out by hand."""

import numpy as np

from hearth.blocks import BlockVolume, block
from hearth.geometry import Box


def built(box, *fills):
    """A volume of air, then each `(box or position, block)` in turn."""
    states = np.zeros(box.size, np.uint16)
    for where, spec in fills:
        part = (where if isinstance(where, Box) else Box(*where, *where)).moved(-box.x0, -box.y0, -box.z0)
        states[part.x0 : part.x1 + 1, part.y0 : part.y1 + 1, part.z0 : part.z1 + 1] = block(spec).id
    return BlockVolume(box, states)
