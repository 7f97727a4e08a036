"""Where the game has finished the land of a save, so that a player can choose an area."""

import os
from collections import Counter
from typing import NamedTuple

from hearth.formats.anvil.chunks import SIDE, OldChunk, SavedChunk, blamed_on
from hearth.formats.anvil.regions import Chunk, Regions

#: A region takes some seconds to read, and a played world has hundreds.
MAX_REGIONS = 4


class Extent(NamedTuple):
    #: The largest square of finished land, as x, z, x, z; None if there is none.
    square: tuple[int, int, int, int] | None
    finished: int
    biomes: Counter[str]
    regions_read: int
    regions: int
    #: Chunks from before 1.18.
    old: int


def finished_land(path: str | os.PathLike[str]) -> Extent:
    """Of the fullest regions, which is where players have been."""
    regions, finished, biomes = Regions(path), list[Chunk](), Counter[str]()
    fullest = sorted(regions.files, key=lambda place: (-regions.files[place].stat().st_size, place))[:MAX_REGIONS]
    old: list[OldChunk] = []
    for place in (place for region in fullest for place in regions.chunks(region)):
        plain = regions.read(place)
        try:
            with blamed_on(place):
                if plain and (chunk := SavedChunk(plain)).finished:
                    finished.append(place)
                    biomes.update(chunk.surface_biomes())
        except OldChunk as error:
            old.append(error)
    if old and not finished:
        raise old[0]
    return Extent(largest_square(finished), len(finished), biomes, len(fullest), len(regions.files), len(old))


def largest_square(chunks: list[Chunk]) -> tuple[int, int, int, int] | None:
    sides: dict[Chunk, int] = {}
    for x, z in sorted(chunks):
        sides[x, z] = 1 + min(sides.get(before, 0) for before in ((x - 1, z), (x, z - 1), (x - 1, z - 1)))
    if not sides:
        return None
    (x, z), side = max(sides.items(), key=lambda each: each[1])
    return SIDE * (x - side + 1), SIDE * (z - side + 1), SIDE * (x + 1) - 1, SIDE * (z + 1) - 1
