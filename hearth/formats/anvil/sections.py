"""Sections: the cubes of 16 blocks a side that a chunk is stacked from."""

from collections.abc import Callable
from contextlib import suppress
from dataclasses import dataclass
from typing import Generic, TypeVar

import numpy as np
from nbtlib import Compound, List, LongArray
from numpy.typing import NDArray

from hearth.blocks import UNKNOWN, StateIds, tables
from hearth.blocks.registry import NAMESPACE
from hearth.formats.encoding.nbt import field
from hearth.formats.errors import FormatError
from hearth.formats.palette import entry_text, read_entries
from hearth.formats.saved_area import upgraded_id

#: Of a section, and of a chunk seen from above, in blocks.
SIDE = 16
_LEAST_BLOCK_BITS = 4
_LEAST_BIOME_BITS = 1
#: Biomes are stored for cubes of 4 blocks, and from 26.4 for each block.
_BIOME_GRIDS = (4, SIDE)

_Value = TypeVar("_Value")


@dataclass(frozen=True, eq=False)
class Packed(Generic[_Value]):
    """A cube of palette indices, packed into 64-bit words.

    No index straddles two words, and a palette with one entry needs no words.
    """

    palette: list[_Value]
    words: NDArray[np.uint64]
    side: int
    least_bits: int

    def __post_init__(self) -> None:
        cells = self.side**3
        if not 1 <= len(self.palette) <= cells:
            raise FormatError(f"a palette has {len(self.palette)} entries, for {cells} cells")
        if len(self.palette) > 1 and len(self.words) != -(-cells // (64 // self._bits)):
            raise FormatError(f"{len(self.words)} words cannot hold {cells} values of {self._bits} bits")

    @property
    def _bits(self) -> int:
        return max(self.least_bits, (len(self.palette) - 1).bit_length())

    def indices(self) -> NDArray[np.uint16]:
        """Unpack the palette index of each cell, as an array indexed `[x, y, z]`."""
        if len(self.palette) == 1:
            return np.zeros((self.side,) * 3, np.uint16)
        shifts = np.arange(64 // self._bits, dtype=np.uint64) * np.uint64(self._bits)
        values = (self.words[:, None] >> shifts) & np.uint64((1 << self._bits) - 1)
        indices = values.ravel()[: self.side**3].astype(np.uint16)
        if indices.max() >= len(self.palette):
            raise FormatError(f"a cell names entry {indices.max()} of a palette of {len(self.palette)}")
        return indices.reshape((self.side,) * 3).transpose(2, 0, 1)


class PaletteUpgrader:
    """Converts a save's block states to ids of 1.21.1. One that 1.21.1 lacks is `UNKNOWN`, or `stand_in(text)`."""

    def __init__(self, stand_in: Callable[[str], int] | None = None) -> None:
        self._stand_in = stand_in
        self._ids: dict[str, int] = {}

    def state_id(self, text: str, entry: Compound) -> int:
        if text not in self._ids:
            upgraded = upgraded_id(entry)
            self._ids[text] = self._stand_in(text) if upgraded == UNKNOWN and self._stand_in else upgraded
        return self._ids[text]


class Section:
    """A section that has block data, even if that is all air."""

    def __init__(self, tag: Compound, upgrader: PaletteUpgrader) -> None:
        stored = field(tag, "block_states", Compound)
        entries = read_entries(stored, "palette")
        texts = [entry_text(entry) for entry in entries]
        #: Its palette has the text of each state, as it was saved.
        self.blocks = Packed(texts, _words(stored), SIDE, _LEAST_BLOCK_BITS)
        #: The id in 1.21.1 of each entry of that palette.
        self.ids: StateIds = np.array(list(map(upgrader.state_id, texts, entries)), np.uint16)
        self._biomes = _biomes(tag)

    @property
    def empty(self) -> bool:
        return bool(tables.air()[self.ids].all())

    def states(self) -> StateIds:
        """Indexed `[x, y, z]`."""
        return self.ids[self.blocks.indices()]

    def foreign(self) -> dict[str, NDArray[np.bool_]]:
        """Return a mask of the cells of each state that 1.21.1 lacks, by the state's text."""
        numbers = np.flatnonzero(self.ids == UNKNOWN).tolist()
        if not numbers:
            return {}
        indices = self.blocks.indices()
        cells: dict[str, NDArray[np.bool_]] = {}
        for number in numbers:
            text = self.blocks.palette[number]
            cells[text] = (indices == number) | cells.get(text, False)
        return cells

    def biome(self, x: int, y: int, z: int) -> str | None:
        """Return the biome at a cell, or None if it cannot be read.

        That is no error, as biomes only guide the style.
        """
        with suppress(FormatError):
            if self._biomes:
                step = SIDE // self._biomes.side
                return self._biomes.palette[int(self._biomes.indices()[x // step, y // step, z // step])]
        return None


def _words(stored: Compound) -> NDArray[np.uint64]:
    return np.asarray(field(stored, "data", LongArray) if "data" in stored else []).astype(np.uint64)


def _biomes(section: Compound) -> Packed[str] | None:
    for key in ("noise_biomes", "biomes"):
        for side in _BIOME_GRIDS:
            with suppress(FormatError):
                stored = field(section, key, Compound)
                names = [str(name).removeprefix(NAMESPACE) for name in field(stored, "palette", List)]
                return Packed(names, _words(stored), side, _LEAST_BIOME_BITS)
    return None
