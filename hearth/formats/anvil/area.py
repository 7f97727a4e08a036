"""An area of a saved world as blocks of 1.21.1, in the world's own coordinates."""

import math
import os
from collections import Counter, defaultdict
from collections.abc import Collection
from itertools import product
from typing import NamedTuple

import numpy as np

from hearth.blocks import UNKNOWN, BlockEntity, BlockVolume, Entity, tables
from hearth.formats.anvil.chunks import USUAL_CEILING, USUAL_FLOOR, SavedChunk
from hearth.formats.anvil.regions import Place
from hearth.formats.anvil.sections import SIDE
from hearth.formats.anvil.world import Gaps, World
from hearth.formats.encoding.nbt import xyz
from hearth.formats.errors import FormatError
from hearth.formats.saved_area import MAX_AREA_SIDE, Corners, SavedArea, area_box, entities_of, entities_within
from hearth.geometry import Box, Pos, Region
from hearth.geometry.box import slices

#: The largest area at the usual height.
MAX_AREA_CELLS = MAX_AREA_SIDE**2 * (USUAL_CEILING - USUAL_FLOOR + 1)
#: Where a world's whole height is past that limit, this many layers are read under the lowest ground.
_DEPTH_READ = 48
#: And at least this many over the highest block.
_SKY_READ = 80


class _Column(NamedTuple):
    """A chunk with what stands in it."""

    chunk: SavedChunk
    #: From the floor of its world to the build limit.
    box: Box
    block_entities: dict[Pos, BlockEntity]
    entities: list[Entity]


def read_area(path: str | os.PathLike[str], corners: Corners) -> SavedArea:
    """From the floor of the world to its build limit. A chunk that is unfinished, old or damaged is unknown space."""
    plan = area_box(corners, 0, 0)
    world, gaps, columns = World(path), Gaps(), list[_Column]()
    for place in product(range(plan.x0 // SIDE, plan.x1 // SIDE + 1), range(plan.z0 // SIDE, plan.z1 // SIDE + 1)):
        try:
            columns.append(_column(world, place))
        except FormatError as error:
            gaps.note(place, error)
    where = f"from x {plan.x0}, z {plan.z0} to x {plan.x1}, z {plan.z1}"
    if not columns and gaps.faults():
        raise FormatError("\n".join([f"no land {where} can be read", *gaps.faults()]))
    if not columns:
        raise FormatError(f"the game has finished no land {where}; it makes land only where a player has been")
    notices = [*world.notices, *gaps.faults()]
    if unfinished := sum(_chunk_box(place, 0, 0).clipped(plan).volume for place in gaps.unfinished):
        notices.append(f"the game has not finished {unfinished:,} columns of the area, so nothing is built there")
    volume, foreign = _assembled(columns, _affordable(plan, columns))
    return SavedArea(
        volume,
        foreign,
        biomes=Counter(biome for column in columns if (biome := column.chunk.surface_biome())),
        versions=frozenset(column.chunk.data_version for column in columns),
        in_world=True,
        dimension=world.dimension,
        notices=tuple(notices),
    )


def _chunk_box(place: Place, lowest: int, highest: int) -> Box:
    x, z = SIDE * place[0], SIDE * place[1]
    return Box(x, lowest, z, x + SIDE - 1, highest, z + SIDE - 1)


def _column(world: World, place: Place) -> _Column:
    """Any damage makes the whole chunk unknown, even in its entities: something of a player's may stand there."""
    chunk = world.chunk(place)
    for section in chunk.sections.values():
        section.blocks.places()  # raises if it is damaged
    block_entities = {xyz(tag): BlockEntity.from_nbt(tag) for tag in chunk.block_entities}
    entities = entities_of([*chunk.entities, *world.entities(place)])
    return _Column(chunk, _chunk_box(place, chunk.floor, chunk.ceiling), block_entities, entities)


def _affordable(plan: Box, columns: Collection[_Column]) -> Box:
    """The area at the world's whole height; or, if that is too many cells, without deep rock and then high sky."""
    whole = Box.around(column.box for column in columns)
    layers = MAX_AREA_CELLS // plan.volume
    if whole.size[1] <= layers:
        return plan.layers(whole.y0, whole.y1)
    firm = tables.full_cube() & ~tables.leaves() & ~tables.logs() & ~tables.named("*ice")
    grounds = np.concatenate([heights[states != 0] for heights, states in (each.chunk.tops(firm) for each in columns)])
    highest = max(int(column.chunk.tops(~tables.air())[0].max()) for column in columns)
    lowest = max(whole.y0, int(grounds.min(initial=highest)) - _DEPTH_READ)
    if (needed := min(whole.y1, highest + _SKY_READ) - lowest + 1) > layers:
        raise FormatError(
            f"the land there needs {needed:,} layers, from y {lowest} up, which for this area is past the limit of "
            f"{MAX_AREA_CELLS:,} cells; give an area of at most {math.isqrt(MAX_AREA_CELLS // needed)} a side"
        )
    return plan.layers(lowest, min(whole.y1, lowest + layers - 1))


def _assembled(columns: Collection[_Column], box: Box) -> tuple[BlockVolume, dict[str, Region]]:
    """The blocks, and the cells of each state that 1.21.1 lacks."""
    volume = BlockVolume(box, np.full(box.size, UNKNOWN, np.uint16), outside=UNKNOWN)
    foreign = defaultdict[str, list[Region]](list)
    for column in columns:
        known = column.box.layers(0 if column.chunk.ends_at_zero else box.y0, box.y1).clipped(box)
        volume.states[slices(known, box)] = 0
        for y, section in column.chunk.sections.items():
            cube = column.box.layers(y, y + SIDE - 1)
            if (part := cube.clipped(known)).empty:
                continue
            volume.states[slices(part, box)] = section.states()[slices(part, cube)]
            for text, cells in section.foreign().items():
                if inside := Region.from_mask(cells[slices(part, cube)], part.low):
                    foreign[text].append(inside)
        for at, data in column.block_entities.items():
            if known.has(at) and volume.states[at[0] - box.x0, at[1] - box.y0, at[2] - box.z0] != UNKNOWN:
                volume.block_entities[at] = data
    volume.entities = entities_within(box, (entity for column in columns for entity in column.entities))
    return volume, {text: Region.of(*parts) for text, parts in foreign.items()}
