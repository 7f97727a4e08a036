"""Hearth's neighbour rules."""

import numpy as np

from hearth.blocks import BlockVolume, State, neighbour_updates
from hearth.geometry import Box, Region


def settled(size, blocks):
    box = Box(0, 0, 0, *(side - 1 for side in size))
    volume = BlockVolume(box, np.zeros(size, np.uint16)).with_blocks(blocks)
    keys, ids = neighbour_updates(volume.read, Region.of(box).keys)
    volume = volume.with_blocks(dict(zip(Region(keys), map(State.of, ids), strict=True)))
    return {pos: dict(volume.state(pos).properties) for pos in blocks}
