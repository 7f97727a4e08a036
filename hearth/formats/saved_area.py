"""An area of land that was read from a world or a schematic, as blocks of 1.21.1."""

from collections import Counter
from collections.abc import Iterable, Iterator, Mapping
from dataclasses import dataclass, field
from pathlib import Path

import numpy as np
from nbtlib import Compound

from hearth.blocks import UNKNOWN, BlockEntity, BlockError, BlockVolume, Entity
from hearth.formats.encoding.nbt import compounds
from hearth.formats.errors import FormatError
from hearth.formats.palette import entry_text, nearest_state, renamed
from hearth.formats.raw_schematic import DATA_VERSION, RawSchematic
from hearth.geometry import Box, Pos, Region
from hearth.geometry.box import slices
from hearth.geometry.keys import COORDINATE_LIMIT

Corners = tuple[int, int, int, int]

MAX_AREA_SIDE = 512
OVERWORLD = "minecraft:overworld"


@dataclass(frozen=True, eq=False)
class SavedArea:
    """Land as it was read, before it is turned into components."""

    #: Unread chunks, and blocks that 1.21.1 lacks, are `UNKNOWN`. Block entities and entities are not upgraded.
    #: A passenger is an entity of its own, at the position of what it rides.
    volume: BlockVolume
    #: The cells of those blocks, by the text of their states, such as `minecraft:leaf_litter[facing=east]`.
    foreign: Mapping[str, Region] = field(default_factory=dict)
    #: In how many chunks each biome lies at the surface.
    biomes: Counter[str] = field(default_factory=Counter)
    #: The data versions that it was saved in.
    versions: frozenset[int] = frozenset({DATA_VERSION})
    #: Whether it is part of a world, and not of a schematic. Its box then reaches up to the world's build limit.
    in_world: bool = False
    #: The id of the dimension that it lies in.
    dimension: str = OVERWORLD
    #: The file or folder that it was read from.
    source: Path | None = None
    #: What a player should be told about how it was read, such as which chunks were left out.
    notices: tuple[str, ...] = ()


def area_box(corners: Corners, lowest: int, highest: int) -> Box:
    """Return the box between two heights for corners x0, z0, x1, z1, both included. Raise if it is past a limit."""
    box = Box.spanning((corners[0], lowest, corners[1]), (corners[2], highest, corners[3]))
    if max(map(abs, corners)) > COORDINATE_LIMIT:
        raise FormatError(f"the area lies past the limit of {COORDINATE_LIMIT:,} blocks from 0, 0")
    if max(box.size[::2]) > MAX_AREA_SIDE:
        raise FormatError(
            f"the area is {box.size[0]} x {box.size[2]} blocks, and the limit is {MAX_AREA_SIDE} each way"
        )
    return box


def upgraded_id(entry: Compound) -> int:
    return nearest_state(renamed(entry))[0]


def entities_of(tags: Iterable[Compound]) -> list[Entity]:
    """Convert entity tags, with each passenger as an entity of its own."""
    try:
        return [Entity.from_nbt(each) for tag in tags for each in _dismounted(tag)]
    except BlockError as error:
        raise FormatError(str(error)) from error


def entities_within(box: Box, entities: Iterable[Entity]) -> tuple[Entity, ...]:
    return tuple(entity for entity in entities if box.has(entity.cell))


def _dismounted(tag: Compound) -> Iterator[Compound]:
    yield Compound({key: value for key, value in tag.items() if key != "Passengers"})
    for rider in compounds(tag, "Passengers"):
        # A schematic leaves a rider's own position in the coordinates of the world that it came from.
        yield from _dismounted(Compound({**rider, "Pos": tag.get("Pos")}))


def area_of_schematic(content: RawSchematic, corners: Corners | None) -> SavedArea:
    """Take a schematic as land: all of it, or the part between corners that count from its lowest corner."""
    whole = content.box
    box = area_box(corners or (0, 0, whole.x1, whole.z1), 0, whole.y1).clipped(whole)
    if box.empty:
        raise FormatError(f"the area misses the schematic, which runs from 0, 0 to {whole.x1}, {whole.z1}")
    ids = np.array([upgraded_id(entry) for entry in content.modern_palette()], np.uint16)
    cells = content.cells[slices(box, whole)]
    foreign: dict[str, list[Pos]] = {}
    states = ids[cells]
    for at, index in zip(Region.from_mask(states == UNKNOWN, box.low), cells[states == UNKNOWN].tolist(), strict=True):
        foreign.setdefault(entry_text(content.palette[index]), []).append(at)
    volume = BlockVolume(box, states, entities=entities_within(box, entities_of(content.entities)), outside=UNKNOWN)
    for at, tag in content.block_entities.items():
        if box.has(at) and ids[content.cells[at]] != UNKNOWN:
            volume.block_entities[at] = BlockEntity.from_nbt(tag)
    regions = {text: Region.of(each) for text, each in foreign.items()}
    return SavedArea(volume, regions, versions=frozenset({content.data_version}))
