"""An area of a saved world as blocks of 1.21.1, in the world's own coordinates."""

import os
from collections import Counter
from itertools import product

import numpy as np
from nbtlib import Compound

from hearth.blocks import UNKNOWN, BlockEntity, BlockVolume, Entity, StateIds
from hearth.formats.anvil.chunks import SIDE, SavedChunk, blamed_on
from hearth.formats.anvil.regions import Chunk, Regions
from hearth.formats.errors import FormatError
from hearth.formats.nbt import compounds, parse_nbt, xyz
from hearth.formats.palette import entry_text
from hearth.formats.saved_area import Corners, SavedArea, area_box, entities_within, upgraded_id
from hearth.geometry import Box, Pos, Region
from hearth.geometry.box import slices

_LOWEST, _HIGHEST = -64, 319


def read_area(path: str | os.PathLike[str], corners: Corners) -> SavedArea:
    """From bedrock to the build limit."""
    box = area_box(corners, _LOWEST, _HIGHEST)
    regions, area = Regions(path), _Assembly(box)
    entity_regions = regions.entities()
    for place in product(range(box.x0 // SIDE, box.x1 // SIDE + 1), range(box.z0 // SIDE, box.z1 // SIDE + 1)):
        if plain := regions.read(place):
            with blamed_on(place):
                if (chunk := SavedChunk(plain)).finished:
                    try:
                        stored = entity_regions and entity_regions.read(place)
                        tags = compounds(parse_nbt(stored), "Entities") if stored else []
                        area.entities += entities_within(box, [*chunk.entities(), *tags])
                    except FormatError:
                        continue  # what stands there is unknown, so the chunk is too
                    area.add(place, chunk)
    if not area.versions:
        raise FormatError(f"the game has finished no land from {box.x0}, {box.z0} to {box.x1}, {box.z1}")
    volume = BlockVolume(box, area.states, area.block_entities, tuple(area.entities), outside=UNKNOWN)
    foreign = {text: Region.of(cells) for text, cells in area.foreign.items()}
    return SavedArea(volume, foreign, area.biomes, frozenset(area.versions), in_world=True)


class _Assembly:
    def __init__(self, box: Box) -> None:
        self._box, self._ids = box, dict[str, int]()
        self.states: StateIds = np.full(box.size, UNKNOWN, np.uint16)
        self.block_entities: dict[Pos, BlockEntity] = {}
        self.entities: list[Entity] = []
        self.foreign: dict[str, list[Pos]] = {}
        self.biomes, self.versions = Counter[str](), set[int]()

    def add(self, place: Chunk, chunk: SavedChunk) -> None:
        x, z = SIDE * place[0], SIDE * place[1]
        column = Box(x, _LOWEST, z, x + SIDE - 1, _HIGHEST, z + SIDE - 1)
        part, states = column.clipped(self._box), np.zeros(column.size, np.uint16)
        sections = {each.y: each for each in chunk.sections if each.palette and _LOWEST <= each.y <= _HIGHEST}
        for y, section in sections.items():
            ids, places = np.array([self._id(entry) for entry in section.palette], np.uint16), section.blocks()
            states[:, y - _LOWEST : y - _LOWEST + SIDE] = ids[places]
            for number in np.flatnonzero(ids == UNKNOWN).tolist():
                cells = (tuple(each) for each in np.add(np.argwhere(places == number), (x, y, z)).tolist())
                if inside := [cell for cell in cells if part.has(cell)]:
                    self.foreign.setdefault(entry_text(section.palette[number]), []).extend(inside)
        self.states[slices(part, self._box)] = states[slices(part, column)]
        self.biomes.update(chunk.surface_biomes())
        for tag in chunk.block_entities():
            east, up, south = xyz(tag)
            if part.has((east, up, south)) and states[east - x, up - _LOWEST, south - z] != UNKNOWN:
                self.block_entities[east, up, south] = BlockEntity.from_nbt(tag)
        self.versions.add(chunk.data_version)

    def _id(self, entry: Compound) -> int:
        key = entry_text(entry)
        if key not in self._ids:
            self._ids[key] = upgraded_id(entry)
        return self._ids[key]
