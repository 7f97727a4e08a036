"""Reading and writing .litematic files, the format of the Litematica mod."""

from collections.abc import Sequence
from functools import partial
from itertools import islice

import numpy as np
from nbtlib import Compound, Double, Int, List, Long, LongArray, String
from numpy.typing import NDArray

from hearth.formats.box_cover import covering
from hearth.formats.encoding.bits import pack_bits, unpack_bits, word_count
from hearth.formats.encoding.nbt import compounds, field, write_nbt, xyz
from hearth.formats.entity_positions import cell_of, entity_at, shifted_entity
from hearth.formats.errors import FormatError
from hearth.formats.limits import MAX_CELLS, check_palette_size, checked_box
from hearth.formats.palette import VOID, StatePalette, entries_for, entry_parts, palette_entry, read_entries
from hearth.formats.raw_schematic import DATA_VERSION, RawSchematic, from_file_order, in_file_order, tally
from hearth.formats.schematics.loss_messages import TICKS_LOST
from hearth.geometry import Box, Frame, Pos
from hearth.geometry.box import NOWHERE, slices

MAX_REGIONS = 20_000
#: Earlier versions of the format name blocks as the game did before 1.13.
FIRST_FLAT_LITEMATIC = 5

#: A metadata tag for the schematic's full size, where the regions cover less than that. The mod ignores it.
_OWN_SIZE = "HearthSize"
_VERSION = 7
_SUB_VERSION = 1
_OLDEST_VERSION = 1
_FIRST_DATA_VERSION_OF_7 = 3837  # 1.20.5, whose items differ from all before
_AIRS = ("air", "cave_air", "void_air")


def encode_litematic(content: RawSchematic, boxes: Sequence[Box] | None = None) -> bytes:
    """Encode a file with one region for each box. By default the boxes cover everything but structure void.

    Pasting by commands turns structure void into air, so only a cell outside every region is sure to be left alone.
    """
    size = content.box.size
    data_version = content.data_version or DATA_VERSION
    boxes = _without_void(content) if boxes is None else boxes
    names = [content.name] if len(boxes) == 1 else [f"part {n}" for n in range(1, len(boxes) + 1)]
    regions = [_region(content, box, data_version) for box in boxes]
    for entity in content.entities:
        # The mod pastes a region's entities only in the chunks that the region reaches.
        nearest = min(range(len(boxes)), key=partial(_distance, cell_of(entity), boxes))
        x, y, z = boxes[nearest].low
        regions[nearest]["Entities"].append(shifted_entity(entity, (-x, -y, -z)))
    solid = np.array([entry_parts(each)[0] not in _AIRS for each in content.palette], np.bool_)
    metadata = {
        "Name": String(content.name),
        "Author": String("Hearth"),
        "Description": String(""),
        "RegionCount": Int(len(boxes)),
        "TotalVolume": Int(sum(box.volume for box in boxes)),
        "TotalBlocks": Int(sum(np.count_nonzero(solid[content.cells[slices(box, content.box)]]) for box in boxes)),
        "TimeCreated": Long(0),
        "TimeModified": Long(0),
        "EnclosingSize": _xyz_tag(Box.around(boxes).size),
    }
    if Box.around(boxes) != content.box:
        metadata[_OWN_SIZE] = _xyz_tag(size)
    root = {
        # Older content stays in version 6, which the mod of its own time can open too.
        "Version": Int(_VERSION if data_version >= _FIRST_DATA_VERSION_OF_7 else _VERSION - 1),
        "SubVersion": Int(_SUB_VERSION),
        "MinecraftDataVersion": Int(data_version),
        "Metadata": Compound(metadata),
        "Regions": Compound(zip(names, regions, strict=True)),
    }
    return write_nbt(Compound(root | content.own_tags()))


def _without_void(content: RawSchematic) -> list[Box]:
    listed = ~content.voids()[content.cells]
    boxes = list(islice(covering(listed, np.zeros_like(listed)), MAX_REGIONS + 1))
    if not boxes:
        raise FormatError("a litematic cannot be empty, and this holds only structure void")
    if len(boxes) > MAX_REGIONS:
        why = f"leaving cells untouched would take more than the limit of {MAX_REGIONS:,} regions"
        raise FormatError(f"{why}; a .schem or a data pack (.zip) has no such limit")
    return boxes


def _distance(cell: Pos, boxes: Sequence[Box], index: int) -> int:
    box = boxes[index]
    return sum(max(low - n, 0, n - high) for n, low, high in zip(cell, box.low, box.high, strict=True))


def _region(content: RawSchematic, box: Box, data_version: int) -> Compound:
    cells = content.cells[slices(box, content.box)]
    used = tally(cells, len(content.palette)) > 0
    used[0] = True  # the mod takes entry 0 for air
    entries = [content.palette[n] for n in np.flatnonzero(used)]
    indices = (np.cumsum(used) - 1).astype(np.uint16)
    inward = Frame(box.low).inverse()
    with_block_entity = [pos for pos in content.block_entities if box.has(pos)]
    region = {
        "Position": _xyz_tag(box.low),
        "Size": _xyz_tag(box.size),
        "BlockStatePalette": List[Compound](entries_for(entries, data_version)),
        "BlockStates": LongArray(pack_bits(in_file_order(indices[cells]), _bits_per_cell(len(entries)))),
        "TileEntities": List[Compound](
            [{**content.block_entities[pos], **_xyz_tag(inward.pos(pos))} for pos in sorted(with_block_entity)]
        ),
        "Entities": List[Compound](),
        "PendingBlockTicks": List[Compound](),
        "PendingFluidTicks": List[Compound](),
    }
    return Compound(region)


def decode_litematic(root: Compound) -> RawSchematic:
    """Merge the regions, with structure void between them. Where they overlap the later wins, except with its air."""
    regions = _regions(root)
    metadata = field(root, "Metadata", Compound, Compound())
    boxes = [_region_box(region) for region in regions]
    own = checked_box(xyz(field(metadata, _OWN_SIZE, Compound))) if _OWN_SIZE in metadata else NOWHERE
    whole = Box.around([*boxes, own])
    checked_box(whole.size)
    if sum(box.volume for box in boxes) > MAX_CELLS:
        raise FormatError(f"the regions together are past the limit of {MAX_CELLS:,} cells")
    to_origin = Frame((-whole.x0, -whole.y0, -whole.z0))
    palette = StatePalette()
    name = field(metadata, "Name", String, String("")).unpack()
    data_version = int(field(root, "MinecraftDataVersion", Int, Int(0)))
    content = RawSchematic(palette.entries, np.zeros(whole.size, np.uint16), name, data_version)

    block_under = {}
    covered = np.zeros(whole.size, np.bool_)
    for region, box in zip(regions, map(to_origin.box, boxes), strict=True):
        cells = _cells(region, box, palette)
        target = content.cells[slices(box, content.box)]
        np.copyto(target, cells, where=cells != 0)
        covered[slices(box, content.box)] = True
        # Block entities count from the region's low corner, but entities from its Position.
        for compound in compounds(region, "TileEntities"):
            pos = Frame(box.low).pos(xyz(compound))
            content.add_block_entity(pos, compound, box)
            if box.has(pos):
                block_under[pos] = content.cells[pos]
        position = to_origin.pos(xyz(field(region, "Position", Compound)))
        content.entities += [shifted_entity(entity, position) for entity in compounds(region, "Entities")]
    for pos, index in block_under.items():
        if content.cells[pos] != index:  # a later region has replaced the block
            del content.block_entities[pos]

    if not covered.all():
        content.has_gaps = True
        content.cells[~covered] = palette.add([palette_entry(VOID)])[0]
    if any(compounds(region, ticks) for region in regions for ticks in ("PendingBlockTicks", "PendingFluidTicks")):
        content.losses.append(TICKS_LOST)
    return content


def _regions(root: Compound) -> list[Compound]:
    if "Version" not in root or "Regions" not in root:
        raise FormatError("not a litematic: the NBT data lacks Version or Regions")
    version = int(field(root, "Version", Int))
    if not _OLDEST_VERSION <= version <= _VERSION:
        raise FormatError(f"unsupported litematic version {version}: versions {_OLDEST_VERSION} to {_VERSION} are read")
    regions = list(field(root, "Regions", Compound).values())
    if not regions or not all(isinstance(region, Compound) for region in regions):
        raise FormatError("not a litematic: Regions does not hold regions")
    return list(map(_unnested, regions)) if version == 1 else regions


def _unnested(region: Compound) -> Compound:
    """Convert a region of version 1, which nests each entity's and block entity's data beside its position."""
    tiles = [{**field(tag, "TileNBT", Compound), **_xyz_tag(xyz(tag))} for tag in compounds(region, "TileEntities")]
    entities = [
        entity_at(
            field(tag, "EntityData", Compound),
            (field(tag, "dx", Double), field(tag, "dy", Double), field(tag, "dz", Double)),
        )
        for tag in compounds(region, "Entities")
    ]
    return Compound({**region, "TileEntities": List[Compound](tiles), "Entities": List[Compound](entities)})


def _region_box(region: Compound) -> Box:
    """Return a region's box. Its Size is negative along an axis on which Position is the high end."""
    position = xyz(field(region, "Position", Compound))
    size = xyz(field(region, "Size", Compound))
    if not all(size):
        raise FormatError(f"a region has the empty size {size}")
    x, y, z = (start + length + (1 if length < 0 else -1) for start, length in zip(position, size, strict=True))
    return Box.spanning(position, (x, y, z))


def _cells(region: Compound, box: Box, palette: StatePalette) -> NDArray[np.uint16]:
    """Return the index in `palette` of each cell of a region, as an array indexed `[x, y, z]`."""
    entries = read_entries(region, "BlockStatePalette")
    check_palette_size(len(entries))
    words = np.asarray(field(region, "BlockStates", LongArray))
    bits = _bits_per_cell(len(entries))
    needed = word_count(box.volume, bits)
    if len(words) < needed:
        raise FormatError(f"BlockStates is truncated: it has {len(words):,} longs of the {needed:,} needed")
    indices = unpack_bits(words, bits, box.volume)
    if indices.max() >= len(entries):
        raise FormatError(f"a cell names entry {indices.max()} of a palette of {len(entries)}")
    return from_file_order(palette.add(entries)[indices], box)


def _bits_per_cell(palette_size: int) -> int:
    return max(2, (palette_size - 1).bit_length())


def _xyz_tag(pos: Pos) -> Compound:
    return Compound(zip("xyz", map(Int, pos), strict=True))
