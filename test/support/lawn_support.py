"""Small made-up land, to set blocks on and read as a saved world."""

from collections import Counter

import numpy as np

from hearth import Box, Region, Scene
from hearth.blocks import UNKNOWN, BlockVolume, block
from hearth.components import SavedLand
from hearth.components.land.saved.classify import classify_blocks
from hearth.formats.saved_area import SavedArea

LEAVES = "oak_leaves[distance=1,persistent=false]"


class Lawn:
    """Grass at y = 15 on dirt and stone. `lawn[x, y, z] = name` sets blocks, and takes slices."""

    def __init__(self, size=32, biome="plains", version=3955):
        self.states = np.zeros((size, 32, size), np.uint16)
        self.biome, self.version, self.foreign, self.entities = biome, version, {}, []
        self[:, :12], self[:, 12:15], self[:, 15] = "stone", "dirt", "grass_block"

    def __setitem__(self, where, name):
        self.states[where] = block(name).id

    def add_foreign(self, box, text):
        self.foreign[text] = Region.of(box)
        self.states[box.x0 : box.x1 + 1, box.y0 : box.y1 + 1, box.z0 : box.z1 + 1] = UNKNOWN

    def add_tree(self, x, z):
        self[x - 1 : x + 2, 19:21, z - 1 : z + 2] = LEAVES
        self[x, 16:20, z] = "oak_log"

    def area(self):
        box = Box(0, 0, 0, *(side - 1 for side in self.states.shape))
        volume = BlockVolume(box, self.states, entities=tuple(self.entities))
        return SavedArea(volume, self.foreign, Counter([self.biome]), frozenset({self.version}))

    def sorted(self):
        area = self.area()
        return classify_blocks(area, area.volume.box)

    def reserved(self):
        return np.logical_or.reduce(list(self.sorted().reserves.values()))

    def scene(self):
        scene = Scene(0)
        scene.place("land", SavedLand(self.area()))
        return scene
