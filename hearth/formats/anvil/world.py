"""One dimension of a save, from which chunks are read."""

import os
from collections.abc import Callable
from pathlib import Path

from nbtlib import Compound

from hearth.formats.anvil.chunks import OldChunk, SavedChunk, UnfinishedChunk
from hearth.formats.anvil.folders import region_files
from hearth.formats.anvil.level import read_level
from hearth.formats.anvil.regions import Place, Regions
from hearth.formats.anvil.sections import SIDE, PaletteUpgrader
from hearth.formats.encoding.nbt import compounds, parse_nbt
from hearth.formats.errors import FormatError

#: How many folders up from a region file its level.dat may be, as in dimensions/minecraft/overworld/region.
_LEVEL_DEPTH = 5


class World:
    """Reads chunks from a world folder, a region folder or one .mca file. Any other path raises `FormatError`.

    `stand_in` gives the id to use for the text of a state that 1.21.1 lacks, in place of `UNKNOWN`.
    """

    def __init__(self, path: str | os.PathLike[str], stand_in: Callable[[str], int] | None = None) -> None:
        source = region_files(Path(path))
        self.regions = Regions(source.files)
        self.dimension = source.dimension
        self.notices = source.notices
        self._entities = Regions(source.entity_files())
        self._folders = source.files[0].resolve().parents[:_LEVEL_DEPTH]
        self._upgrader = PaletteUpgrader(stand_in)

    def spawn(self) -> tuple[int, int] | None:
        """The x and z at which players first appear, if the save says."""
        return next((spawn for folder in self._folders if (spawn := read_level(folder).spawn)), None)

    def chunk(self, place: Place) -> SavedChunk:
        """Read a chunk. If it is unfinished, old or damaged, raise a `FormatError` that `Gaps.note` can record."""
        plain = self.regions.read(place)
        if plain is None:
            raise UnfinishedChunk
        return SavedChunk(plain, self._upgrader)

    def entities(self, place: Place) -> list[Compound]:
        plain = self._entities.read(place)
        if plain is None:
            return []
        try:
            return compounds(parse_nbt(plain), "Entities")
        except FormatError as error:
            raise FormatError(f"its entities cannot be read: {error}") from error


class Gaps:
    """The chunks that could not be read, by cause."""

    def __init__(self) -> None:
        self.unfinished: list[Place] = []
        self.old: list[Place] = []
        self.damaged: dict[Place, str] = {}

    def note(self, place: Place, error: FormatError) -> None:
        if isinstance(error, UnfinishedChunk):
            self.unfinished.append(place)
        elif isinstance(error, OldChunk):
            self.old.append(place)
        else:
            self.damaged[place] = str(error)

    def faults(self) -> list[str]:
        """Return a sentence about the old chunks and one about the damaged ones, if there are any."""
        sentences = []
        if self.old:
            sentences.append(f"{_left_out(self.old, 'from before 1.18')}; to use that land, go there in 1.18 or later")
        if self.damaged:
            sentences.append(f"{_left_out(list(self.damaged), 'damaged')}: {next(iter(self.damaged.values()))}")
        return sentences


def _left_out(places: list[Place], why: str) -> str:
    first = f"x {SIDE * places[0][0]}, z {SIDE * places[0][1]}"
    if len(places) == 1:
        return f"the chunk at {first} is {why} and is left out"
    return f"{len(places):,} chunks are {why} and are left out, the first at {first}"
