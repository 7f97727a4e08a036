"""Litematica's schematics."""

import numpy as np
from nbtlib import Compound, Int, List, Long, LongArray, String
from numpy.typing import NDArray

from hearth.formats.bits import pack_bits, unpack_bits, word_count
from hearth.formats.entities import shifted_entity
from hearth.formats.errors import FormatError
from hearth.formats.limits import MAX_CELLS, check_palette_size, checked_box
from hearth.formats.nbt import compounds, field, write_nbt, xyz
from hearth.formats.palette import Palette, entry_parts
from hearth.formats.verbatim import DATA_VERSION, Verbatim, from_file_order, in_file_order
from hearth.geometry import Box, Frame, Pos
from hearth.geometry.box import slices

_VERSION, _SUB_VERSION = 7, 1
_OLDEST_VERSION = 5  # earlier files name blocks as the game did before 1.13
_FIRST_DATA_VERSION_OF_7 = 3837  # 1.20.5, whose items differ from all before
_AIRS = ("air", "cave_air", "void_air")


def encode_litematic(content: Verbatim) -> bytes:
    """One region at (0, 0, 0)."""
    size, data_version = content.box.size, content.data_version or DATA_VERSION
    region = {
        "Position": _tag_for((0, 0, 0)),
        "Size": _tag_for(size),
        "BlockStatePalette": List[Compound](content.palette),
        "BlockStates": LongArray(pack_bits(in_file_order(content.cells), _width(len(content.palette)))),
        "TileEntities": List[Compound](
            [{**content.block_entities[pos], **_tag_for(pos)} for pos in sorted(content.block_entities)]
        ),
        "Entities": List[Compound](content.entities),
        "PendingBlockTicks": List[Compound](),
        "PendingFluidTicks": List[Compound](),
    }
    metadata = {
        "Name": String(content.name),
        "Author": String("Hearth"),
        "Description": String(""),
        "RegionCount": Int(1),
        "TotalVolume": Int(content.cells.size),
        "TotalBlocks": Int(content.counts()[[entry_parts(each)[0] not in _AIRS for each in content.palette]].sum()),
        "TimeCreated": Long(0),
        "TimeModified": Long(0),
        "EnclosingSize": _tag_for(size),
    }
    root = {
        # Older content stays in version 6, which the mod of its own time can open too.
        "Version": Int(_VERSION if data_version >= _FIRST_DATA_VERSION_OF_7 else _VERSION - 1),
        "SubVersion": Int(_SUB_VERSION),
        "MinecraftDataVersion": Int(data_version),
        "Metadata": Compound(metadata),
        "Regions": Compound({content.name: Compound(region)}),
    }
    return write_nbt(Compound(root))


def decode_litematic(root: Compound) -> Verbatim:
    """Merge the regions. Where they overlap, the later one wins, except with its air."""
    regions = _regions(root)
    boxes = [_region_box(region) for region in regions]
    whole = Box.around(boxes)
    checked_box(whole.size)
    if sum(box.volume for box in boxes) > MAX_CELLS:
        raise FormatError(f"the regions together are past the limit of {MAX_CELLS:,} cells")
    home, palette = Frame((-whole.x0, -whole.y0, -whole.z0)), Palette()
    name = field(field(root, "Metadata", Compound, Compound()), "Name", String, String("")).unpack()
    data_version = int(field(root, "MinecraftDataVersion", Int, Int(0)))
    content = Verbatim(palette.entries, np.zeros(whole.size, np.uint16), name, data_version)

    carriers = {}
    for region, box in zip(regions, map(home.box, boxes), strict=True):
        cells = _cells(region, box, palette)
        target = content.cells[slices(box, content.box)]
        np.copyto(target, cells, where=cells != 0)
        # Block entities count from the region's low corner, but entities from its Position.
        for compound in compounds(region, "TileEntities"):
            content.carry(pos := Frame(box.low).pos(xyz(compound)), compound, box)
            if box.has(pos):
                carriers[pos] = content.cells[pos]
        position = home.pos(xyz(field(region, "Position", Compound)))
        content.entities += [shifted_entity(entity, position) for entity in compounds(region, "Entities")]
    for pos, carrier in carriers.items():
        if content.cells[pos] != carrier:  # a later region has replaced the block
            del content.block_entities[pos]

    if len(regions) > 1:
        content.losses.append(f"The {len(regions)} regions are merged into one box, with air between them.")
    if any(compounds(region, ticks) for region in regions for ticks in ("PendingBlockTicks", "PendingFluidTicks")):
        content.losses.append("Pending block and fluid ticks are left out, so running redstone may need a restart.")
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
    return regions


def _region_box(region: Compound) -> Box:
    """A size is negative where Position is the high end."""
    position, size = xyz(field(region, "Position", Compound)), xyz(field(region, "Size", Compound))
    if not all(size):
        raise FormatError(f"a region has the empty size {size}")
    x, y, z = (start + length + (1 if length < 0 else -1) for start, length in zip(position, size, strict=True))
    return Box.spanning(position, (x, y, z))


def _cells(region: Compound, box: Box, palette: Palette) -> NDArray[np.uint16]:
    """Each cell's place in the common palette, indexed `[x, y, z]`."""
    entries = compounds(region, "BlockStatePalette")
    check_palette_size(len(entries))
    words, bits = np.asarray(field(region, "BlockStates", LongArray)), _width(len(entries))
    if len(words) < (needed := word_count(box.volume, bits)):
        raise FormatError(f"BlockStates is truncated: it has {len(words):,} longs of the {needed:,} needed")
    indices = unpack_bits(words, bits, box.volume)
    if indices.max() >= len(entries):
        raise FormatError(f"a cell names entry {indices.max()} of a palette of {len(entries)}")
    return from_file_order(palette.add(entries)[indices], box)


def _width(palette_size: int) -> int:
    return max(2, (palette_size - 1).bit_length())


def _tag_for(pos: Pos) -> Compound:
    return Compound(zip("xyz", map(Int, pos), strict=True))
