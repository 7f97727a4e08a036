"""An area of a saved world as blocks of 1.21.1, in the world's own coordinates."""

import os
from collections import Counter
from itertools import product
from typing import NamedTuple

import numpy as np
from nbtlib import Compound, Int, String

from hearth.blocks import UNKNOWN, BlockEntity, BlockVolume, StateIds
from hearth.blocks.registry import NAMESPACE
from hearth.formats.anvil_chunks import SIDE, SavedChunk, blamed_on
from hearth.formats.anvil_regions import Chunk, Regions
from hearth.formats.errors import FormatError
from hearth.formats.nbt import field
from hearth.formats.palette import nearest_state
from hearth.geometry import Box, Pos
from hearth.geometry.keys import COORDINATE_LIMIT

MAX_AREA_SIDE = 512
_LOWEST, _HIGHEST = -64, 319
#: Blocks whose names in 1.21.1 differ from those of an earlier or a later version.
_RENAMED = {"grass": "short_grass", "iron_chain": "chain"}


class SavedArea(NamedTuple):
    #: From bedrock to the build limit. Unfinished chunks, and blocks that 1.21.1 lacks, are `UNKNOWN`.
    volume: BlockVolume
    #: The cells of those blocks, by name.
    foreign: dict[str, list[Pos]]
    #: In how many chunks each biome lies at the surface.
    biomes: Counter[str]
    finished: list[Chunk]


def read_area(path: str | os.PathLike[str], corners: tuple[int, int, int, int]) -> SavedArea:
    """`corners` is x, z, x, z in any order, with both ends included."""
    box = Box.spanning((corners[0], _LOWEST, corners[1]), (corners[2], _HIGHEST, corners[3]))
    if max(map(abs, corners)) > COORDINATE_LIMIT:
        raise FormatError(f"the area lies past the limit of {COORDINATE_LIMIT:,} blocks from 0, 0")
    if max(box.size[::2]) > MAX_AREA_SIDE:
        raise FormatError(f"the area is {box.size[0]} x {box.size[2]}, and the limit is {MAX_AREA_SIDE} each way")
    regions, area = Regions(path), _Assembly(box)
    for place in product(range(box.x0 // SIDE, box.x1 // SIDE + 1), range(box.z0 // SIDE, box.z1 // SIDE + 1)):
        if plain := regions.read(place):
            with blamed_on(place):
                if (chunk := SavedChunk(plain)).finished:
                    area.add(place, chunk)
    if not area.finished:
        raise FormatError(f"the game has finished no land from {box.x0}, {box.z0} to {box.x1}, {box.z1}")
    volume = BlockVolume(box, area.states, area.block_entities, outside=UNKNOWN)
    return SavedArea(volume, area.foreign, area.biomes, area.finished)


class _Assembly:
    def __init__(self, box: Box) -> None:
        self._box, self._ids = box, dict[tuple[object, ...], int]()
        self.states: StateIds = np.full(box.size, UNKNOWN, np.uint16)
        self.block_entities: dict[Pos, BlockEntity] = {}
        self.foreign: dict[str, list[Pos]] = {}
        self.biomes, self.finished = Counter[str](), list[Chunk]()

    def add(self, place: Chunk, chunk: SavedChunk) -> None:
        x, z = SIDE * place[0], SIDE * place[1]
        column = Box(x, _LOWEST, z, x + SIDE - 1, _HIGHEST, z + SIDE - 1)
        part, states = column.clipped(self._box), np.zeros(column.size, np.uint16)
        sections = {each.y: each for each in chunk.sections() if each.palette and _LOWEST <= each.y <= _HIGHEST}
        for y, section in sections.items():
            ids, places = np.array([self._id(entry) for entry in section.palette], np.uint16), section.blocks()
            states[:, y - _LOWEST : y - _LOWEST + SIDE] = ids[places]
            for number in np.flatnonzero(ids == UNKNOWN).tolist():
                cells = (tuple(each) for each in np.add(np.argwhere(places == number), (x, y, z)).tolist())
                if inside := [cell for cell in cells if part.has(cell)]:
                    self.foreign.setdefault(_name(section.palette[number]), []).extend(inside)
        self.states[_window(part, self._box)] = states[_window(part, column)]
        self.biomes.update(chunk.surface_biomes())
        for tag in chunk.block_entities():
            east, up, south = (int(field(tag, axis, Int)) for axis in "xyz")
            if part.has((east, up, south)) and states[east - x, up - _LOWEST, south - z] != UNKNOWN:
                self.block_entities[east, up, south] = BlockEntity.from_nbt(tag)
        self.finished.append(place)

    def _id(self, entry: Compound) -> int:
        name, properties = _name(entry), field(entry, "Properties", Compound, Compound())
        key = (name, *(f"{each}={value}" for each, value in properties.items()))
        if key not in self._ids:
            upgraded = Compound({"Name": String(_RENAMED.get(name, name)), "Properties": properties})
            self._ids[key] = nearest_state(upgraded)[0]
        return self._ids[key]


def _name(entry: Compound) -> str:
    return str(field(entry, "Name", String)).removeprefix(NAMESPACE)


def _window(part: Box, whole: Box) -> tuple[slice, ...]:
    return tuple(slice(low - at, high - at + 1) for low, high, at in zip(part.low, part.high, whole.low, strict=True))
