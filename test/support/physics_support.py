"""Small block volumes written out by hand."""

import numpy as np

from hearth.blocks import BlockVolume, block
from hearth.geometry import Box, Region


def built(box, *fills):
    """A volume of air, then each `(box or position, block)` in turn."""
    states = np.zeros(box.size, np.uint16)
    for where, spec in fills:
        part = (where if isinstance(where, Box) else Box(*where, *where)).moved(-box.x0, -box.y0, -box.z0)
        states[part.x0 : part.x1 + 1, part.y0 : part.y1 + 1, part.z0 : part.z1 + 1] = block(spec).id
    return BlockVolume(box, states)


def scattered(cells, outside=0):
    """The smallest volume that holds a mapping of positions to blocks."""
    volume = built(Region.of(list(cells)).bounds, *cells.items())
    volume.outside = outside
    return volume


def reported(rule, cells, outside=0):
    """The reasons that a neighbour rule gives for such a mapping, by position."""
    return dict(rule(scattered(cells, outside).read, Region.of(list(cells)).keys))
