"""Reading an area of a saved world as blocks of 1.21.1, in the world's own coordinates."""

import math
import os
from collections import Counter, defaultdict
from collections.abc import Collection
from itertools import product
from typing import NamedTuple

import numpy as np

from hearth.blocks import UNKNOWN, BlockEntity, BlockVolume, Entity, tables
from hearth.blocks.existing_terrain import firm_ground
from hearth.formats.anvil.chunks import USUAL_CEILING, USUAL_FLOOR, SavedChunk
from hearth.formats.anvil.regions import Place
from hearth.formats.anvil.sections import SIDE
from hearth.formats.anvil.world import Gaps, World
from hearth.formats.encoding.nbt import xyz
from hearth.formats.errors import FormatError
from hearth.formats.saved_area import MAX_AREA_SIDE, Corners, SavedArea, area_box, entities_of, entities_within
from hearth.geometry import Box, Pos, Region
from hearth.geometry.box import slices

#: The cells of the largest area, at the Overworld's usual height.
MAX_AREA_CELLS = MAX_AREA_SIDE**2 * (USUAL_CEILING - USUAL_FLOOR + 1)
#: Where a world's whole height is past that limit, this many layers are read under the lowest ground.
_DEPTH_READ = 48
#: And at least this many over the highest block.
_SKY_READ = 80


class _LoadedChunk(NamedTuple):
    """A chunk with its block entities and entities."""

    chunk: SavedChunk
    #: From the floor of its world to the build limit.
    box: Box
    block_entities: dict[Pos, BlockEntity]
    entities: list[Entity]


def read_area(path: str | os.PathLike[str], corners: Corners) -> SavedArea:
    """Read an area from the world's floor to its build limit. Unfinished, old and damaged chunks become `UNKNOWN`."""
    area = area_box(corners, 0, 0)
    world = World(path)
    gaps = Gaps()
    chunks: list[_LoadedChunk] = []
    for place in product(range(area.x0 // SIDE, area.x1 // SIDE + 1), range(area.z0 // SIDE, area.z1 // SIDE + 1)):
        try:
            chunks.append(_loaded_chunk(world, place))
        except FormatError as error:
            gaps.note(place, error)
    where = f"from x {area.x0}, z {area.z0} to x {area.x1}, z {area.z1}"
    if not chunks and gaps.faults():
        raise FormatError("\n".join([f"no land {where} can be read", *gaps.faults()]))
    if not chunks:
        raise FormatError(f"the game has finished no land {where}; it makes land only where a player has been")
    notices = [*world.notices, *gaps.faults()]
    unfinished = sum(_chunk_box(place, 0, 0).clipped(area).volume for place in gaps.unfinished)
    if unfinished:
        notices.append(f"the game has not finished {unfinished:,} columns of the area, so nothing is built there")
    volume, foreign = _assembled(chunks, _box_within_limit(area, chunks))
    return SavedArea(
        volume,
        foreign,
        biomes=Counter(biome for loaded in chunks if (biome := loaded.chunk.surface_biome())),
        versions=frozenset(loaded.chunk.data_version for loaded in chunks),
        in_world=True,
        dimension=world.dimension,
        notices=tuple(notices),
    )


def _chunk_box(place: Place, lowest: int, highest: int) -> Box:
    x, z = SIDE * place[0], SIDE * place[1]
    return Box(x, lowest, z, x + SIDE - 1, highest, z + SIDE - 1)


def _loaded_chunk(world: World, place: Place) -> _LoadedChunk:
    """Read a chunk, or raise if any of it is damaged, even its entities: something of a player's may be there."""
    chunk = world.chunk(place)
    for section in chunk.sections.values():
        section.blocks.indices()  # raises if it is damaged
    block_entities = {xyz(tag): BlockEntity.from_nbt(tag) for tag in chunk.block_entities}
    entities = entities_of([*chunk.entities, *world.entities(place)])
    return _LoadedChunk(chunk, _chunk_box(place, chunk.floor, chunk.ceiling), block_entities, entities)


def _box_within_limit(area: Box, chunks: Collection[_LoadedChunk]) -> Box:
    """Return the area at the world's full height. If that has too many cells, drop deep rock, then high sky."""
    whole = Box.around(loaded.box for loaded in chunks)
    layers = MAX_AREA_CELLS // area.volume
    if whole.size[1] <= layers:
        return area.layers(whole.y0, whole.y1)
    firm = firm_ground()
    grounds = np.concatenate([heights[states != 0] for heights, states in (each.chunk.tops(firm) for each in chunks)])
    highest = max(int(loaded.chunk.tops(~tables.air())[0].max()) for loaded in chunks)
    lowest = max(whole.y0, int(grounds.min(initial=highest)) - _DEPTH_READ)
    needed = min(whole.y1, highest + _SKY_READ) - lowest + 1
    if needed > layers:
        raise FormatError(
            f"the land there needs {needed:,} layers, from y {lowest} up, which for this area is past the limit of "
            f"{MAX_AREA_CELLS:,} cells; give an area of at most {math.isqrt(MAX_AREA_CELLS // needed)} a side"
        )
    return area.layers(lowest, min(whole.y1, lowest + layers - 1))


def _assembled(chunks: Collection[_LoadedChunk], box: Box) -> tuple[BlockVolume, dict[str, Region]]:
    """Copy the chunks into one volume. Also return the cells of each state that 1.21.1 lacks."""
    volume = BlockVolume(box, np.full(box.size, UNKNOWN, np.uint16), outside=UNKNOWN)
    foreign = defaultdict[str, list[Region]](list)
    for loaded in chunks:
        known = loaded.box.layers(0 if loaded.chunk.ends_at_zero else box.y0, box.y1).clipped(box)
        volume.states[slices(known, box)] = 0
        for y, section in loaded.chunk.sections.items():
            cube = loaded.box.layers(y, y + SIDE - 1)
            if (part := cube.clipped(known)).empty:
                continue
            volume.states[slices(part, box)] = section.states()[slices(part, cube)]
            for text, cells in section.foreign().items():
                if inside := Region.from_mask(cells[slices(part, cube)], part.low):
                    foreign[text].append(inside)
        for at, data in loaded.block_entities.items():
            if known.has(at) and volume.states[at[0] - box.x0, at[1] - box.y0, at[2] - box.z0] != UNKNOWN:
                volume.block_entities[at] = data
    volume.entities = entities_within(box, (entity for loaded in chunks for entity in loaded.entities))
    return volume, {text: Region.of(*parts) for text, parts in foreign.items()}
