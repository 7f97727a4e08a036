"""Sponge schematics, which WorldEdit reads and writes. Versions 1 to 3 are read, and 2 and 3 written."""

from collections.abc import Container

import numpy as np
from nbtlib import ByteArray, Compound, Int, IntArray, List, Short, String
from numpy.typing import NDArray

from hearth.formats.encoding.nbt import compounds, field, triple, write_nbt, xyz
from hearth.formats.encoding.varints import pack_varints, unpack_varints
from hearth.formats.entity_positions import entity_at, point_of, within_box
from hearth.formats.errors import FormatError
from hearth.formats.limits import MAX_PALETTE, check_palette_size, checked_box
from hearth.formats.palette import StatePalette, entry_text, parsed_entry
from hearth.formats.raw_schematic import DATA_VERSION, RawSchematic, from_file_order, in_file_order
from hearth.formats.schematics.loss_messages import BIOMES_LOST, OFFSET_LOST
from hearth.geometry import Box

_SIDES = ("Width", "Height", "Length")
_MAX_SIDE = 0xFFFF  # a side is a short that is read unsigned


def encode_sponge(content: RawSchematic, version: int = 3) -> bytes:
    """Encode a file that WorldEdit pastes with its low corner at the player."""
    size = checked_box(content.box.size, _MAX_SIDE).size
    palette = Compound({entry_text(entry): Int(index) for index, entry in enumerate(content.palette)})
    data = ByteArray(pack_varints(in_file_order(content.cells)).view(np.int8))
    block_entities = List[Compound](
        _record(compound, IntArray(pos), version)
        for pos, compound in sorted(content.block_entities.items())
        if "id" in compound
    )
    body = Compound(
        {
            "Version": Int(version),
            "DataVersion": Int(content.data_version or DATA_VERSION),
            "Metadata": Compound({"Name": String(content.name)}),
            **{side: Short.from_unsigned(length) for side, length in zip(_SIDES, size, strict=True)},
            "Offset": IntArray([0, 0, 0]),
            "Entities": List[Compound](_record(entity, entity["Pos"], version) for entity in content.entities),
        }
    )
    if version == 2:
        body.update(PaletteMax=Int(len(palette)), Palette=palette, BlockData=data, BlockEntities=block_entities)
        return write_nbt(Compound({**body, **content.own_tags()}), "Schematic")
    body["Blocks"] = Compound({"Palette": palette, "Data": data, "BlockEntities": block_entities})
    return write_nbt(Compound({"Schematic": body, **content.own_tags()}))


def decode_sponge(root: Compound) -> RawSchematic:
    body = field(root, "Schematic", Compound, root)
    version = sponge_version(root)
    box = checked_box(tuple(int(field(body, side, Short)) & _MAX_SIDE for side in _SIDES))
    blocks = field(body, "Blocks", Compound) if version == 3 else body
    palette = StatePalette()
    metadata = field(body, "Metadata", Compound, Compound())
    cells = _cells(field(blocks, "Palette", Compound), blocks, "Data" if version == 3 else "BlockData", box, palette)
    name = field(metadata, "Name", String, String("")).unpack()
    content = RawSchematic(palette.entries, cells, name, int(field(body, "DataVersion", Int, Int(0))))
    # TileEntities is version 1's name, but WorldEdit takes it from version 2 as well.
    for record in (*compounds(blocks, "TileEntities"), *compounds(blocks, "BlockEntities")):
        pos = xyz(record) if version == 1 and "Pos" not in record else triple(record, "Pos")
        content.add_block_entity(pos, _compound(record, version), box)
    records = compounds(body, "Entities")
    offset = triple(body, "Offset") if "Offset" in body else (0, 0, 0)
    content.entities = [entity_at(_compound(record, version), point_of(record)) for record in records]
    if version < 3:
        # WorldEdit's version 2 gives entities in world coordinates, with the world's low corner in Offset.
        content.entities = within_box(content.entities, box, offset)

    if any(offset) or any(metadata.get(f"WEOffset{axis}") for axis in "XYZ"):
        content.losses.append(OFFSET_LOST)
    if "Biomes" in body or "BiomeData" in body:
        content.losses.append(BIOMES_LOST)
    return content


def sponge_version(root: Compound) -> int:
    body = field(root, "Schematic", Compound, root)
    if "Width" not in body or ("Version" not in body and "BlockData" not in body):
        raise FormatError("not a Sponge schematic: the NBT data lacks Version or Width")
    version = int(field(body, "Version", Int, Int(2 if "DataVersion" in body else 1)))
    if version not in (1, 2, 3):
        raise FormatError(f"unsupported Sponge schematic version {version}: versions 1 to 3 are read")
    return version


def _cells(listed: Compound, blocks: Compound, key: str, box: Box, palette: StatePalette) -> NDArray[np.uint16]:
    check_palette_size(len(listed))
    numbers = [int(field(listed, text, Int)) for text in listed]
    if min(numbers) < 0 or max(numbers) >= MAX_PALETTE:
        raise FormatError(f"the palette has a number outside the limit of 0 to {MAX_PALETTE - 1:,}")
    merged = np.zeros(MAX_PALETTE, np.uint16)
    named = np.zeros(MAX_PALETTE, np.bool_)
    merged[numbers] = palette.add(map(parsed_entry, listed))
    named[numbers] = True
    indices = unpack_varints(np.asarray(field(blocks, key, ByteArray)).view(np.uint8), box.volume)
    if not (known := named[indices]).all():
        raise FormatError(f"a cell names entry {indices[known.argmin()]}, which the palette lacks")
    return from_file_order(merged[indices], box)


def _record(compound: Compound, pos: IntArray | List, version: int) -> Compound:
    """Wrap an entity or block entity. Version 3 nests its fields under Data; version 2 has them beside Id and Pos."""
    fields = _without(compound, ("id",))
    return Compound({**(fields if version == 2 else {"Data": fields}), "Id": compound["id"], "Pos": pos})


def _compound(record: Compound, version: int) -> Compound:
    """Unwrap what `_record` makes. Some files of version 3 do not nest the fields."""
    nested = version == 3 and isinstance(record.get("Data"), Compound)
    compound = Compound(record["Data"]) if nested else _without(record, ("Id", "Pos", "ContentVersion"))
    if "Id" in record:
        compound["id"] = record["Id"]
    return compound


def _without(compound: Compound, keys: Container[str]) -> Compound:
    return Compound({key: value for key, value in compound.items() if key not in keys})
