"""A box of a world: its blocks, block entities and entities, and the items that have come loose in it."""

import copy
import math
from dataclasses import dataclass, field

import numpy as np

from game.blocks import AIR, JAVA_1_21_1, PALETTE, UNREAD, state
from hearth.blocks import UNKNOWN, BlockVolume
from hearth.geometry import Box

OVERWORLD = "minecraft:overworld"
FLOOR = -64
HEIGHT = 384


@dataclass(eq=False)
class Entity:
    kind: str
    position: tuple
    tags: set = field(default_factory=set)
    nbt: dict = field(default_factory=dict)
    riders: list = field(default_factory=list)

    @classmethod
    def of(cls, nbt, position):
        tags = set(map(str, nbt.get("Tags", ())))
        return cls(str(nbt["id"]).removeprefix("minecraft:"), tuple(map(float, position)), tags, nbt)

    @property
    def chunk(self):
        return chunk_of(self.position)


def chunk_of(position):
    return math.floor(position[0]) >> 4, math.floor(position[2]) >> 4


def plus(position, step):
    return position[0] + step[0], position[1] + step[1], position[2] + step[2]


def numbers(blocks):
    return np.array([each.number for each in blocks], np.uint16)


class World:
    """The columns from x0, z0 to x1, z1, as a game of some data version holds them. At first they are air."""

    def __init__(self, x0, z0, x1, z1, version=JAVA_1_21_1, dimension=OVERWORLD):
        self.box = Box(x0, FLOOR, z0, x1, FLOOR + HEIGHT - 1, z1)
        self.version = version
        self.dimension = dimension
        #: Places in `PALETTE`, indexed [x, y, z] from the low corner.
        self.cells = np.full(self.box.size, AIR.number, np.uint16)
        self.block_entities = {}
        self.entities = []
        #: The position and name of each block or mob that left its loot.
        self.drops = []
        #: The position and id of each stack that fell out of a container.
        self.spills = []
        self._low = self.box.low
        self._size = self.box.size

    def __getitem__(self, position):
        x, y, z = position[0] - self._low[0], position[1] - self._low[1], position[2] - self._low[2]
        if 0 <= x < self._size[0] and 0 <= y < self._size[1] and 0 <= z < self._size[2]:
            return PALETTE[self.cells.item(x, y, z)]
        return UNREAD

    def __setitem__(self, position, block):
        assert self[position] is not UNREAD, f"{block} is written at {position}, where the world is not known"
        self.cells[self._index(position)] = block.number

    def fill(self, low, high, text):
        """Set the cells between two corners, with no updates."""
        size = [end - start + 1 for start, end in zip(low, high, strict=True)]
        self.window(low, size)[...] = state(text).number

    def window(self, low, size):
        """A view of some of `cells`."""
        start = self._index(low)
        view = self.cells[tuple(slice(first, first + length) for first, length in zip(start, size, strict=True))]
        assert min(start) >= 0 and view.shape == tuple(size), f"{size} cells from {low} reach outside the world"
        return view

    def overwrite(self, low, cells, chosen):
        """Set the chosen cells of an array, with no updates. What their block entities held is gone."""
        view = self.window(low, cells.shape)
        assert not (view[chosen] == UNREAD.number).any(), "blocks are written where the world is not known"
        view[chosen] = cells[chosen]
        for position in list(self.block_entities):
            within = tuple(at - start for at, start in zip(position, low, strict=True))
            if all(0 <= at < length for at, length in zip(within, cells.shape, strict=True)) and chosen[within]:
                del self.block_entities[position]

    def copy(self):
        twin = copy.copy(self)
        twin.cells = self.cells.copy()
        twin.block_entities = dict(self.block_entities)
        twin.entities = [Entity(each.kind, each.position, set(each.tags), each.nbt) for each in self.entities]
        twin.drops = list(self.drops)
        twin.spills = list(self.spills)
        return twin

    def differences(self, other):
        """For each cell that differs, the block here and the block in the other world."""
        places = np.unravel_index(np.flatnonzero(self.cells != other.cells), self.cells.shape)
        positions = map(tuple, (np.transpose(places) + self._low).tolist())
        return {position: (self[position], other[position]) for position in positions}

    def volume(self):
        """The blocks as Hearth's rules take them."""
        ids = np.array([each.id for each in PALETTE], np.uint16)
        return BlockVolume(self.box, ids[self.cells], outside=UNKNOWN)

    def _index(self, position):
        return position[0] - self._low[0], position[1] - self._low[1], position[2] - self._low[2]
