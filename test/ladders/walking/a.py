"""Hearth's model of walking."""

import numpy as np

from hearth.blocks import BlockVolume
from hearth.geometry import Box
from hearth.physics import WalkMap


def reached(size, blocks, start):
    box = Box(0, 0, 0, *(side - 1 for side in size))
    volume = BlockVolume(box, np.zeros(size, np.uint16)).with_blocks(blocks)
    return sorted(WalkMap(volume, box).reach(start).cells)
