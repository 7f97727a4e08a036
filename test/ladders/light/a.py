"""Hearth's light model."""

import numpy as np

from hearth.blocks import BlockVolume
from hearth.geometry import Box
from hearth.physics import block_light, sky_light


def light(size, blocks):
    box = Box(0, 0, 0, *(side - 1 for side in size))
    volume = BlockVolume(box, np.zeros(size, np.uint16)).with_blocks(blocks)
    return {"block": block_light(volume, box), "sky": sky_light(volume, box)}
