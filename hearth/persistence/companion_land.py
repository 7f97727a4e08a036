"""What a companion holds for a scene on saved land: all its blocks, and the land as it was read."""

import json
from collections import Counter
from collections.abc import Callable, Mapping
from typing import Any

import numpy as np
from nbtlib import Compound, IntArray, List

from hearth.blocks import UNKNOWN, BlockEntity, BlockVolume, Entity, State, block
from hearth.formats.encoding.nbt import compounds, read_nbt, triple, write_nbt
from hearth.formats.limits import checked_box
from hearth.formats.raw_schematic import tally
from hearth.formats.saved_area import SavedArea
from hearth.geometry import Box, Region

LAND = "land.json"
_BLOCKS = "blocks.u16"
_DATA = "blocks.nbt"
#: In a palette, a cell that the game has not finished.
_UNFINISHED = ""


def land_members(blocks: BlockVolume, lands: Mapping[str, SavedArea]) -> dict[str, bytes]:
    """Return the zip members by name. Only the part of each land within the scene's box is kept."""
    grid, cells = _grid(blocks, blocks.box, {})
    members = {_BLOCKS: cells, _DATA: _entities_nbt(blocks)}
    described = []
    for number, (component, land) in enumerate(lands.items()):
        part, members[f"land-{number}.u16"] = _grid(land.volume, land.volume.box.clipped(blocks.box), land.foreign)
        source = {"in_world": land.in_world, "dimension": land.dimension, "versions": sorted(land.versions)}
        described.append({"component": component, **part, **source, "biomes": dict(sorted(land.biomes.items()))})
    return {LAND: json.dumps({"blocks": grid, "lands": described}).encode(), **members}


def read_land_members(read: Callable[[str], bytes]) -> tuple[BlockVolume, dict[str, SavedArea]]:
    """Read what `land_members` wrote. Malformed data raises a built-in error, such as `KeyError`."""
    document = json.loads(read(LAND))
    data = read_nbt(read(_DATA))
    blocks, _ = _volume(document["blocks"], read(_BLOCKS))
    blocks.block_entities = {
        triple(each, "at"): BlockEntity.from_nbt(each["data"]) for each in compounds(data, "block_entities")
    }
    blocks.entities = tuple(map(Entity.from_nbt, compounds(data, "entities")))
    lands = {}
    for number, land in enumerate(document["lands"]):
        volume, foreign = _volume(land, read(f"land-{number}.u16"))
        volume.outside = UNKNOWN
        lands[str(land["component"])] = SavedArea(
            volume,
            foreign,
            Counter(dict(land["biomes"])),
            frozenset(map(int, land["versions"])),
            in_world=bool(land["in_world"]),
            dimension=str(land["dimension"]),
        )
    return blocks, lands


def _grid(volume: BlockVolume, box: Box, foreign: Mapping[str, Region]) -> tuple[dict[str, Any], bytes]:
    """Encode a box as a JSON description with a palette, and each cell's index into that palette as bytes.

    The `foreign` blocks, which 1.21.1 lacks, are numbered after the others.
    """
    states = volume.dense(box)
    used = np.flatnonzero(tally(states, UNKNOWN + 1))
    indices = np.zeros(UNKNOWN + 1, "<u2")
    indices[used] = np.arange(len(used))
    cells = indices[states]
    palette = [_UNFINISHED if n == UNKNOWN else State.of(n).text for n in used.tolist()]
    texts = sorted(text for text, region in foreign.items() if region & box)
    for index, text in enumerate(texts, len(palette)):
        cells[foreign[text].mask(box)] = index
    return {"box": list(box), "palette": palette, "foreign": texts}, cells.tobytes()


def _volume(grid: Mapping[str, Any], data: bytes) -> tuple[BlockVolume, dict[str, Region]]:
    """Decode what `_grid` wrote into the blocks, and the cells of each block that 1.21.1 lacks."""
    box = Box(*map(int, grid["box"]))
    cells = np.frombuffer(data, "<u2").reshape(checked_box(box.size).size)
    ids = [UNKNOWN if text == _UNFINISHED else block(text).id for text in grid["palette"]]
    numbered = enumerate(grid["foreign"], len(ids))
    foreign = {str(text): Region.from_mask(cells == index, box.low) for index, text in numbered}
    return BlockVolume(box, np.array(ids + [UNKNOWN] * len(foreign), np.uint16)[cells]), foreign


def _entities_nbt(blocks: BlockVolume) -> bytes:
    block_entities = (
        Compound(at=IntArray(at), data=data.nbt(blocks.state(at))) for at, data in sorted(blocks.block_entities.items())
    )
    entities = (entity.nbt() for entity in blocks.entities)
    return write_nbt(Compound(block_entities=List[Compound](block_entities), entities=List[Compound](entities)))
