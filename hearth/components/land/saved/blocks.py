"""The blocks of an area, with the maps that every step of sorting them needs."""

from dataclasses import dataclass
from fnmatch import fnmatchcase
from functools import cached_property

import numpy as np

from hearth.blocks import UNKNOWN, StateIds, tables
from hearth.components.land.saved.kinds import AIR, GROUND, LEAVES, PLANT, Kinds, kinds_of_states, stand_in
from hearth.environment.ground import Heights
from hearth.formats.saved_area import SavedArea
from hearth.geometry import Box
from hearth.geometry.keys import Mask, offset, unpack


@dataclass(frozen=True, eq=False)
class Blocks:
    """Arrays are indexed `[x, y, z]` from the low corner of the box, and maps `[x, z]`."""

    area: SavedArea
    box: Box
    #: A block that 1.21.1 lacks has a stand-in here. Unfinished chunks are `UNKNOWN`.
    states: StateIds
    kinds: Kinds

    @classmethod
    def of(cls, area: SavedArea, box: Box) -> "Blocks":
        states = area.volume.dense(box)
        for text, cells in area.foreign.items():
            states[unpack((cells & box).keys - offset(*box.low))] = stand_in(text)
        kinds = kinds_of_states()[states]
        kinds[states == UNKNOWN] = AIR
        return cls(area, box, states, kinds)

    def named(self, *patterns: str) -> Mask:
        return tables.named(*patterns).take(self.states)

    def has_biome(self, *patterns: str) -> bool:
        return any(fnmatchcase(biome, pattern) for biome in self.area.biomes for pattern in patterns)

    @cached_property
    def ground(self) -> Mask:
        return np.asarray(self.kinds == GROUND)

    @cached_property
    def open(self) -> Mask:
        """Air, and what grows in it but for trunks."""
        return np.asarray(
            (self.kinds == AIR) & (self.states != UNKNOWN) | (self.kinds == PLANT) | (self.kinds == LEAVES)
        )

    @cached_property
    def tops(self) -> Heights:
        """The layer of each column's highest ground; -1 where it has none."""
        return highest(self.ground)

    @cached_property
    def depth(self) -> Heights:
        """How far each cell lies under its column's highest ground; negative above it."""
        return self.tops.astype(np.int16)[:, None] - np.arange(self.box.size[1], dtype=np.int16)[:, None]


def highest(cells: Mask) -> Heights:
    """The highest layer of each column that has one of some cells; -1 where none has."""
    return np.where(cells.any(axis=1), cells.shape[1] - 1 - cells[:, ::-1].argmax(axis=1).astype(np.int64), -1)
