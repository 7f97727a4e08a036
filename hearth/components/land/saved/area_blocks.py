"""The blocks of a saved area, with the maps that every step of classifying them needs."""

from dataclasses import dataclass
from fnmatch import fnmatchcase
from functools import cached_property
from typing import Any

import numpy as np
from numpy.typing import NDArray

from hearth.blocks import UNKNOWN, StateIds, tables
from hearth.components.land.saved.kinds import AIR, GROUND, LEAVES, PLANT, Kinds, kinds_of_states, same_kind_of_block
from hearth.environment.ground import Heights
from hearth.formats.saved_area import SavedArea
from hearth.geometry import Box
from hearth.geometry.keys import Mask, offset, unpack

#: In blocks under the surface.
_SHALLOW = 4


@dataclass(frozen=True, eq=False)
class AreaBlocks:
    """The state and kind of each cell. Arrays are indexed `[x, y, z]` from the box's low corner, maps `[x, z]`."""

    area: SavedArea
    box: Box
    #: A block that 1.21.1 lacks has a stand-in here. Unfinished chunks are `UNKNOWN`.
    states: StateIds
    kinds: Kinds

    @classmethod
    def of(cls, area: SavedArea, box: Box) -> "AreaBlocks":
        """Take the blocks of a box from a saved area, and give each its kind."""
        states = area.volume.dense(box)
        states[:, area.volume.box.y1 + 1 - box.y0 :] = 0
        for text, cells in area.foreign.items():
            states[unpack((cells & box).keys - offset(*box.low))] = same_kind_of_block(text)
        kinds = kinds_of_states()[states]
        kinds[states == UNKNOWN] = AIR
        return cls(area, box, states, kinds)

    def named(self, *patterns: str) -> Mask:
        """The cells whose blocks match any of the glob patterns."""
        return self.among(tables.named(*patterns))

    def among(self, chosen: Mask) -> Mask:
        """The cells whose states are true in a table."""
        # The chosen states that occur make a few runs at most, and comparing is far quicker than looking each cell up.
        ends = np.flatnonzero(np.diff(np.pad(chosen[self._present], 1)))
        cells = np.zeros(self.box.size, np.bool_)
        for first, last in zip(self._present[ends[::2]], self._present[ends[1::2] - 1], strict=True):
            if first == last:
                cells |= self.states == first
            else:
                cells |= (self.states >= first) & (self.states <= last)
        return cells

    @cached_property
    def _present(self) -> StateIds:
        """The states that occur, in order."""
        present = np.zeros(UNKNOWN + 1, np.bool_)
        present[self.states] = True
        return np.flatnonzero(present).astype(np.uint16)

    def has_biome(self, *patterns: str) -> bool:
        """Whether any biome of the area matches one of the glob patterns."""
        return any(fnmatchcase(biome, pattern) for biome in self.area.biomes for pattern in patterns)

    @property
    def biomes_known(self) -> bool:
        """Whether the biomes tell what grows wild. A schematic has no biomes, and those of a data pack are unknown."""
        return bool(self.area.biomes) and not any(":" in biome for biome in self.area.biomes)

    @cached_property
    def ground(self) -> Mask:
        return np.asarray(self.kinds == GROUND)

    @cached_property
    def open(self) -> Mask:
        """The cells that hold air, small plants or leaves."""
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
        """For each column, the state in the given layer, or that cell's value in `values`."""
        places = layer.clip(0, self.box.size[1] - 1)[:, None]
        return np.take_along_axis(self.states if values is None else values, places, axis=1)[:, 0]

    def cells(self, columns: Mask, layer: Heights) -> Mask:
        """A mask with one cell, in the given layer, for each of some columns."""
        cells = np.zeros(self.box.size, np.bool_)
        x, z = np.nonzero(columns)
        cells[x, layer[x, z], z] = True
        return cells


def highest(cells: Mask) -> Heights:
    """For each column, the highest layer in which the mask is true; -1 where there is none."""
    return np.where(cells.any(axis=1), cells.shape[1] - 1 - cells[:, ::-1].argmax(axis=1).astype(np.int64), -1)
