"""The blocks and biomes in one chunk of a save from 1.18 or later."""

from collections.abc import Iterator
from contextlib import contextmanager
from functools import cached_property

import numpy as np
from nbtlib import Byte, Compound, Int, List, LongArray, String
from numpy.typing import NDArray

from hearth.blocks.registry import NAMESPACE
from hearth.formats.anvil.regions import Chunk
from hearth.formats.errors import FormatError
from hearth.formats.nbt import compounds, field, parse_nbt
from hearth.formats.palette import read_entries

#: The data version of 1.18.
OLDEST = 2860
SIDE, _BIOME_SIDE = 16, 4
_UNUSED = ("block_ticks", "fluid_ticks", "PostProcessing", "structures", "Heightmaps", "Lights")

Indices = NDArray[np.uint16]


class OldChunk(FormatError):
    """A world that has been upgraded keeps these wherever no player has been since."""


class Section:
    """A cube of 16. Arrays are indexed `[x, y, z]`."""

    def __init__(self, tag: Compound) -> None:
        self._tag, self.y = tag, SIDE * int(field(tag, "Y", Byte))

    @cached_property
    def palette(self) -> list[Compound]:
        """Empty for a section that holds only light."""
        return read_entries(field(self._tag, "block_states", Compound, Compound()), "palette")

    def blocks(self) -> Indices:
        """Places in the palette."""
        return _cube(field(self._tag, "block_states", Compound), len(self.palette), SIDE, least_bits=4)

    def biome(self, x: int, y: int, z: int) -> str:
        biomes = field(self._tag, "biomes", Compound)
        names = field(biomes, "palette", List)
        place = _cube(biomes, len(names), _BIOME_SIDE, least_bits=1)[x // 4, y // 4, z // 4]
        return str(names[int(place)]).removeprefix(NAMESPACE)


class SavedChunk:
    def __init__(self, plain: bytes) -> None:
        self._root = parse_nbt(plain, unwanted=_UNUSED)
        self.data_version = int(field(self._root, "DataVersion", Int, Int(0)))
        if "Level" in self._root or self.data_version < OLDEST:
            raise OldChunk("it was last saved before 1.18; open the world in 1.18 or later, and visit or optimise it")

    @property
    def finished(self) -> bool:
        return str(field(self._root, "Status", String, String(""))).removeprefix(NAMESPACE) == "full"

    @cached_property
    def sections(self) -> list[Section]:
        return list(map(Section, compounds(self._root, "sections")))

    def block_entities(self) -> list[Compound]:
        return compounds(self._root, "block_entities")

    def entities(self) -> list[Compound]:
        """Those that the game has not yet moved to the save's `entities` folder."""
        return compounds(self._root, "entities")

    def surface_biomes(self) -> list[str]:
        """The biome in the middle of the highest section that holds blocks; none for an empty chunk."""
        filled = [each for each in self.sections if len(each.palette) > 1]
        return [each.biome(SIDE // 2, 0, SIDE // 2) for each in sorted(filled, key=lambda each: each.y)[-1:]]


@contextmanager
def blamed_on(place: Chunk) -> Iterator[None]:
    try:
        yield
    except FormatError as error:
        raise type(error)(f"the chunk at {SIDE * place[0]}, {SIDE * place[1]}: {error}") from error


def _cube(container: Compound, options: int, side: int, least_bits: int) -> Indices:
    """No value straddles two words, and a palette of one needs none."""
    count = side * side * side
    if not 1 <= options <= count:
        raise FormatError(f"a palette has {options} entries, for {count} cells")
    if options == 1:
        return np.zeros((side,) * 3, np.uint16)
    bits = max(least_bits, (options - 1).bit_length())
    words, each = np.asarray(field(container, "data", LongArray)).astype(np.uint64), 64 // bits
    if len(words) != -(-count // each):
        raise FormatError(f"{len(words)} words cannot hold {count} values of {bits} bits")
    values = (words[:, None] >> np.arange(0, each * bits, bits, dtype=np.uint64)) & np.uint64((1 << bits) - 1)
    places = values.ravel()[:count].astype(np.uint16)
    if places.max() >= options:
        raise FormatError(f"a cell names entry {places.max()} of a palette of {options}")
    return places.reshape((side,) * 3).transpose(2, 0, 1)
