"""The blocks of an area, with the maps that every step of sorting them needs."""

from dataclasses import dataclass
from fnmatch import fnmatchcase
from functools import cached_property
from typing import Any

import numpy as np
from numpy.typing import NDArray

from hearth.blocks import UNKNOWN, StateIds, tables
from hearth.components.land.saved.kinds import AIR, GROUND, LEAVES, PLANT, Kinds, kinds_of_states, stand_in
from hearth.environment.ground import Heights
from hearth.formats.saved_area import SavedArea
from hearth.geometry import Box
from hearth.geometry.keys import Mask, offset, unpack

#: In blocks under the surface.
_SHALLOW = 4


@dataclass(frozen=True, eq=False)
class AreaBlocks:
    """Arrays are indexed `[x, y, z]` from the low corner of the box, and maps `[x, z]`."""

    area: SavedArea
    box: Box
    #: A block that 1.21.1 lacks has a stand-in here. Unfinished chunks are `UNKNOWN`.
    states: StateIds
    kinds: Kinds

    @classmethod
    def of(cls, area: SavedArea, box: Box) -> "AreaBlocks":
        states = area.volume.dense(box)
        states[:, area.volume.box.y1 + 1 - box.y0 :] = 0
        for text, cells in area.foreign.items():
            states[unpack((cells & box).keys - offset(*box.low))] = stand_in(text)
        kinds = kinds_of_states()[states]
        kinds[states == UNKNOWN] = AIR
        return cls(area, box, states, kinds)

    def named(self, *patterns: str) -> Mask:
        return self.among(tables.named(*patterns))

    def among(self, chosen: Mask) -> Mask:
        """The cells whose states a table chooses."""
        # The chosen states that occur make a few runs at most, and comparing is far quicker than looking each cell up.
        ends = np.flatnonzero(np.diff(np.pad(chosen[self._present], 1)))
        found = np.zeros(self.box.size, np.bool_)
        for first, last in zip(self._present[ends[::2]], self._present[ends[1::2] - 1], strict=True):
            found |= self.states == first if first == last else (self.states >= first) & (self.states <= last)
        return found

    @cached_property
    def _present(self) -> StateIds:
        """The states that occur, in order."""
        present = np.zeros(UNKNOWN + 1, np.bool_)
        present[self.states] = True
        return np.flatnonzero(present).astype(np.uint16)

    def has_biome(self, *patterns: str) -> bool:
        return any(fnmatchcase(biome, pattern) for biome in self.area.biomes for pattern in patterns)

    @property
    def biomes_known(self) -> bool:
        """A schematic has none, and what grows in those of a data pack cannot be told."""
        return bool(self.area.biomes) and not any(":" in biome for biome in self.area.biomes)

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
    def layers(self) -> Heights:
        """The number of each layer, shaped to compare with `tops[:, None]` cell by cell."""
        return np.arange(self.box.size[1], dtype=np.int64)[:, None]

    @cached_property
    def covered(self) -> Mask:
        """The cells that have ground somewhere above them."""
        return self.layers < self.tops[:, None]

    @cached_property
    def shallow(self) -> Mask:
        """The cells that are above the ground, or so near under its surface that earthworks reach them."""
        return self.layers >= self.tops[:, None] - _SHALLOW

    def at(self, layer: Heights, values: NDArray[Any] | None = None) -> NDArray[Any]:
        """One cell's state in each column, or its value in another array."""
        places = layer.clip(0, self.box.size[1] - 1)[:, None]
        return np.take_along_axis(self.states if values is None else values, places, axis=1)[:, 0]

    def cells(self, columns: Mask, layer: Heights) -> Mask:
        """One cell in each of some columns."""
        found, (x, z) = np.zeros(self.box.size, np.bool_), np.nonzero(columns)
        found[x, layer[x, z], z] = True
        return found


def highest(cells: Mask) -> Heights:
    """The highest layer of each column that has one of some cells; -1 where none has."""
    return np.where(cells.any(axis=1), cells.shape[1] - 1 - cells[:, ::-1].argmax(axis=1).astype(np.int64), -1)
