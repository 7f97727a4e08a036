"""Litematica's schematics."""

from dataclasses import dataclass

import numpy as np
from nbtlib import Compound, Int, List, Long, LongArray, String
from numpy.typing import NDArray

from hearth.blocks import UNKNOWN, BlockEntity, BlockVolume, Entity, State, block, tables
from hearth.formats.bits import pack_bits, unpack_bits, word_count
from hearth.formats.errors import FormatError
from hearth.formats.nbt import compounds, field, read_nbt, write_nbt
from hearth.formats.palette import nearest_state, palette_entry
from hearth.geometry import Box, Frame, Pos
from hearth.geometry.keys import COORDINATE_LIMIT

#: Minecraft Java 1.21.1.
DATA_VERSION = 3955

#: The most cells in a schematic's enclosing box, and in its regions together: 512 x 256 x 512.
MAX_CELLS = 1 << 26

_VERSION, _SUB_VERSION = 7, 1
_OLDEST_VERSION = 5  # earlier files name blocks as the game did before 1.13
_MAX_PALETTE = 1 << 16

Problem = tuple[Pos, str]


@dataclass(frozen=True)
class Schematic:
    """What a file holds. Nothing is upgraded from an older `data_version`, which is 0 if the file names none."""

    #: All regions in one, with the low corner at (0, 0, 0).
    volume: BlockVolume
    name: str
    data_version: int
    #: Each palette entry that is not a complete 1.21.1 state, at its first cell, and each block entity left out.
    problems: list[Problem]


def write_litematic(volume: BlockVolume, name: str) -> bytes:
    """The volume as one region at (0, 0, 0). `UNKNOWN` cells become structure void, which pasting leaves alone."""
    _check_size(volume.box)
    volume = volume.moved(-volume.box.x0, -volume.box.y0, -volume.box.z0)
    cells = volume.states.transpose(1, 2, 0).ravel()
    if cells.max() == UNKNOWN:
        cells = np.where(cells == UNKNOWN, np.uint16(block("structure_void").id), cells)
    counts = np.bincount(cells, minlength=UNKNOWN + 1)
    palette = [0, *(np.flatnonzero(counts[1:]) + 1).tolist()]  # the mod takes entry 0 for air, whatever it says
    index_of = np.zeros(UNKNOWN, np.uint16)
    index_of[palette] = np.arange(len(palette), dtype=np.uint16)

    region = {
        "Position": _xyz((0, 0, 0)),
        "Size": _xyz(volume.box.size),
        "BlockStatePalette": List[Compound]([palette_entry(State.of(state)) for state in palette]),
        "BlockStates": LongArray(pack_bits(index_of.take(cells), _width(len(palette)))),
        "TileEntities": List[Compound](
            [
                {**volume.block_entities[pos].nbt(volume.state(pos)), **_xyz(pos)}
                for pos in sorted(volume.block_entities)
            ]
        ),
        "Entities": List[Compound]([entity.nbt() for entity in volume.entities]),
        "PendingBlockTicks": List[Compound](),
        "PendingFluidTicks": List[Compound](),
    }
    metadata = {
        "Name": String(name),
        "Author": String("Hearth"),
        "Description": String(""),
        "RegionCount": Int(1),
        "TotalVolume": Int(len(cells)),
        "TotalBlocks": Int(counts[~tables.air()].sum()),
        "TimeCreated": Long(0),
        "TimeModified": Long(0),
        "EnclosingSize": _xyz(volume.box.size),
    }
    root = {
        "Version": Int(_VERSION),
        "SubVersion": Int(_SUB_VERSION),
        "MinecraftDataVersion": Int(DATA_VERSION),
        "Metadata": Compound(metadata),
        "Regions": Compound({name: Compound(region)}),
    }
    return write_nbt(Compound(root))


def read_litematic(data: bytes) -> Schematic:
    """Read a file, or raise `FormatError`. Where regions overlap, the later one wins, except with its air."""
    root = read_nbt(data)
    if "Version" not in root or "Regions" not in root:
        raise FormatError("not a litematic: the NBT data lacks Version or Regions")
    version = int(field(root, "Version", Int))
    if not _OLDEST_VERSION <= version <= _VERSION:
        raise FormatError(f"unsupported litematic version {version}: versions {_OLDEST_VERSION} to {_VERSION} are read")
    regions = list(field(root, "Regions", Compound).values())
    if not regions or not all(isinstance(region, Compound) for region in regions):
        raise FormatError("not a litematic: Regions does not hold regions")

    boxes = [_region_box(region) for region in regions]
    whole = Box.around(boxes)
    _check_size(whole)
    if sum(box.volume for box in boxes) > MAX_CELLS:
        raise FormatError(f"the regions together are past the limit of {MAX_CELLS:,} cells")
    home = Frame((-whole.x0, -whole.y0, -whole.z0))
    volume = BlockVolume(home.box(whole), np.zeros(whole.size, np.uint16))
    problems: list[Problem] = []
    for region, box in zip(regions, boxes, strict=True):
        problems += _read_blocks(region, home.box(box), volume)
        volume.entities += _read_entities(region, Frame(home.pos(_pos(field(region, "Position", Compound)))))
    for region, box in zip(regions, boxes, strict=True):
        problems += _read_block_entities(region, home.box(box), volume)

    name = field(field(root, "Metadata", Compound, Compound()), "Name", String, String("")).unpack()
    return Schematic(volume, name, int(field(root, "MinecraftDataVersion", Int, Int(0))), sorted(problems))


def _region_box(region: Compound) -> Box:
    """A size is negative where Position is the high end."""
    position, size = _pos(field(region, "Position", Compound)), _pos(field(region, "Size", Compound))
    if not all(size):
        raise FormatError(f"a region has the empty size {size}")
    x, y, z = (start + length + (1 if length < 0 else -1) for start, length in zip(position, size, strict=True))
    return Box.spanning(position, (x, y, z))


def _read_blocks(region: Compound, box: Box, volume: BlockVolume) -> list[Problem]:
    entries = compounds(region, "BlockStatePalette")
    if not 0 < len(entries) <= _MAX_PALETTE:
        raise FormatError(f"a palette has {len(entries):,} entries, outside the limit of 1 to {_MAX_PALETTE:,}")
    indices = _palette_indices(region, box, len(entries))
    ids, faults = zip(*map(nearest_state, entries), strict=True)
    states = np.array(ids, np.uint16)[indices]
    target = volume.states[box.x0 : box.x1 + 1, box.y0 : box.y1 + 1, box.z0 : box.z1 + 1]
    np.copyto(target, states, where=states != 0)
    if not any(faults):
        return []

    faulty = np.flatnonzero(np.array(list(map(bool, faults)), np.bool_)[indices])
    first = np.full(len(entries), box.volume, np.intp)
    np.minimum.at(first, indices.ravel()[faulty], faulty)
    problems = []
    for cell, fault in zip(first.tolist(), faults, strict=True):
        if cell < box.volume:
            x, y, z = np.unravel_index(cell, box.size)
            problems.append((Frame(box.low).pos((int(x), int(y), int(z))), fault))
        elif fault:
            problems.append((box.low, f"{fault}, in a palette entry that no cell uses"))
    return problems


def _palette_indices(region: Compound, box: Box, palette_size: int) -> NDArray[np.uint16]:
    """Each cell's place in the palette, indexed `[x, y, z]`."""
    words, bits = np.asarray(field(region, "BlockStates", LongArray)), _width(palette_size)
    if len(words) < (needed := word_count(box.volume, bits)):
        raise FormatError(f"BlockStates is truncated: it has {len(words):,} longs of the {needed:,} needed")
    indices = unpack_bits(words, bits, box.volume)
    if indices.max() >= palette_size:
        raise FormatError(f"a cell names entry {indices.max()} of a palette of {palette_size}")
    width, height, depth = box.size
    return indices.reshape(height, depth, width).transpose(2, 0, 1)


def _read_block_entities(region: Compound, box: Box, volume: BlockVolume) -> list[Problem]:
    """Block entities count from the region's low corner."""
    problems = []
    for compound in compounds(region, "TileEntities"):
        pos = Frame(box.low).pos(_pos(compound))
        if not isinstance(compound.get("id", ""), str):
            raise FormatError(f"the id of the block entity at {pos} is not a string")
        data = BlockEntity.from_nbt(compound)
        if not box.has(pos):
            problems.append((pos, "a block entity lies outside its region and was left out"))
        elif not data.fits(volume.state(pos)):
            problems.append((pos, "a block entity does not suit its block and was left out"))
        else:
            volume.block_entities[pos] = data
    return problems


def _read_entities(region: Compound, position: Frame) -> tuple[Entity, ...]:
    """Entities count from the region's Position, which need not be its low corner."""
    listed = compounds(region, "Entities")
    try:
        return tuple(Entity.from_nbt(compound).transformed(position) for compound in listed)
    except ValueError as error:
        raise FormatError("an entity lacks a usable id, position or rotation") from error


def _check_size(box: Box) -> None:
    size = " x ".join(map(str, box.size))
    if box.empty:
        raise FormatError(f"a schematic of {size} cells is empty")
    if box.volume > MAX_CELLS or max(box.size) > COORDINATE_LIMIT:
        raise FormatError(f"{size} is past the limit of {MAX_CELLS:,} cells and {COORDINATE_LIMIT:,} on a side")


def _width(palette_size: int) -> int:
    return max(2, (palette_size - 1).bit_length())


def _xyz(pos: Pos) -> Compound:
    return Compound(zip("xyz", map(Int, pos), strict=True))


def _pos(compound: Compound) -> Pos:
    x, y, z = (int(field(compound, axis, Int)) for axis in "xyz")
    return x, y, z
