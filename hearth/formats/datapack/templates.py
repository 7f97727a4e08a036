"""The structure files that carry out a pack's passes."""

from collections import defaultdict
from collections.abc import Iterable, Iterator
from dataclasses import replace

import numpy as np
from nbtlib import Compound, String
from numpy.typing import NDArray

from hearth.blocks import BlockVolume
from hearth.blocks.neighbours.pairs import steps_to_partners
from hearth.formats.datapack.passes import Pass
from hearth.formats.datapack.script import Placement
from hearth.formats.entity_positions import cell_of, shifted_entity
from hearth.formats.palette import VOID, StatePalette, entry_parts, palette_entry
from hearth.formats.raw_schematic import RawSchematic
from hearth.formats.schematics.structure_file import STRUCTURE_BLOCK_SIDE, encode_structure
from hearth.geometry import Box, Pos, Region
from hearth.geometry.keys import pack, unpack

#: One less than a structure may be, since the second half of a bed or door stays with the first.
TILE_SIDE = STRUCTURE_BLOCK_SIDE - 1


class Templates:
    """Cuts passes into tiles, and keeps one structure file for each distinct tile.

    Positions count from the content's lowest corner.
    """

    def __init__(self, content: RawSchematic, states: BlockVolume, containers: Iterable[Pos]) -> None:
        """`states` is the content as blocks of 1.21.1. `containers` are the cells that already have block entities."""
        self._content = content
        self._states = states
        self._containers = Region.of(containers)
        self._with_block_entity = Region.of(content.block_entities)
        palette = StatePalette()
        self._indices = {"block": palette.add(content.palette), "dry": palette.add(map(_dry, content.palette))}
        self._indices["air"] = np.zeros(len(content.palette), np.uint16)
        self._void = palette.add([palette_entry(VOID)])[0]
        self._palette = palette.entries
        self._numbers: dict[bytes, int] = {}

    @property
    def files(self) -> list[bytes]:
        """The structure files, in the order of their template numbers."""
        return list(self._numbers)

    def for_passes(self, passes: Iterable[Pass]) -> list[Placement]:
        return [self._for_cells(tile, each.sets) for each in passes for tile in self._tiles(each.cells)]

    def for_entities(self) -> list[Placement]:
        by_tile: dict[Pos, list[Compound]] = defaultdict(list)
        for entity in self._content.entities:
            x, y, z = (min(max(n, 0), side - 1) for n, side in zip(cell_of(entity), self._states.box.size, strict=True))
            by_tile[x - x % TILE_SIDE, y - y % TILE_SIDE, z - z % TILE_SIDE].append(entity)
        placements = []
        for (x, y, z), entities in sorted(by_tile.items()):
            box = Box(x, y, z, x + TILE_SIDE - 1, y + TILE_SIDE - 1, z + TILE_SIDE - 1).clipped(self._states.box)
            moved = [shifted_entity(entity, (-x, -y, -z)) for entity in entities]
            placements.append(self._placement(box, np.full(box.size, self._void), {}, moved))
        return placements

    def _tiles(self, cells: Region) -> Iterator[Region]:
        """Split cells into tiles, from the ground up. Both halves of a bed or door go into the same tile."""
        first_halves = cells.keys + np.minimum(steps_to_partners(self._states.read(cells.keys)), 0)
        x, y, z = (axis // TILE_SIDE for axis in unpack(first_halves))
        tiles = pack(y, x, z)
        order = tiles.argsort(kind="stable")
        for chosen in np.split(order, np.flatnonzero(np.diff(tiles[order])) + 1) if cells else ():
            yield Region(cells.keys[chosen])

    def _for_cells(self, cells: Region, sets: str) -> Placement:
        box = cells.bounds
        at = unpack(cells.keys)
        indices = np.full(box.size, self._void)
        indices[cells.mask(box)] = self._indices[sets][self._content.cells[at]]
        if sets == "air":  # the game empties a container only for a block with data, and otherwise spills it
            data = {pos: Compound() for pos in cells & self._containers}
        else:
            data = {pos: self._content.block_entities[pos] for pos in cells & self._with_block_entity}
        local = {(x - box.x0, y - box.y0, z - box.z0): tag for (x, y, z), tag in data.items()}
        return self._placement(box, indices, local, [])

    def _placement(
        self, box: Box, indices: NDArray[np.uint16], data: dict[Pos, Compound], entities: list[Compound]
    ) -> Placement:
        tile = replace(self._content, palette=self._palette, cells=indices, block_entities=data, entities=entities)
        return Placement(self._numbers.setdefault(encode_structure(tile), len(self._numbers)), *box.low)


def _dry(entry: Compound) -> Compound:
    if entry_parts(entry)[1].get("waterlogged") != "true":
        return entry
    return Compound({**entry, "Properties": Compound({**entry["Properties"], "waterlogged": String("false")})})
