"""The game's own structure files. A cell that they leave out keeps the world's block, and counts as structure void."""

import re

import numpy as np
from nbtlib import Compound, Int, List
from numpy.typing import NDArray

from hearth.formats.encoding.nbt import BulkList, compounds, field, triple, write_nbt
from hearth.formats.encoding.tag_count import Bulk
from hearth.formats.entity_positions import cell_of, entity_at, point_of
from hearth.formats.errors import FormatError
from hearth.formats.limits import check_palette_size, checked_box
from hearth.formats.palette import VOID, StatePalette, entries_for, palette_entry, read_entries
from hearth.formats.raw_schematic import DATA_VERSION, RawSchematic

#: What a structure block saves and loads.
STRUCTURE_BLOCK_SIDE = 48
#: Each listed cell takes 36 bytes, so a file with many more would be too large for Hearth to read back.
MAX_LISTED = 3_000_000

# Every cell is a compound of its own. As tags, a village would take seconds and gigabytes, so those that hold only
# a position and a state are handled as rows of bytes, in either order of the two.
_POS = b"\x09\x00\x03pos\x03\x00\x00\x00\x03"
_STATE = b"\x03\x00\x05state"
_POS_FIELDS = [("pos_tag", "S11"), ("pos", ">i4", 3)]
_STATE_FIELDS = [("state_tag", "S8"), ("state", ">i4")]
_POS_FIRST = np.dtype([*_POS_FIELDS, *_STATE_FIELDS, ("end", "u1")])
_STATE_FIRST = np.dtype([*_STATE_FIELDS, *_POS_FIELDS, ("end", "u1")])
_RUN = rb"(?:%b.{12}%b.{4}\x00){1,4096}|(?:%b.{4}%b.{12}\x00){1,4096}" % (_POS, _STATE, _STATE, _POS)

#: How `read_nbt` is to read the root that `decode_structure` takes.
BLOCKS = Bulk("blocks", re.compile(_RUN, re.DOTALL), _POS_FIRST.itemsize)


def check_listed(cells: int) -> None:
    """Raise `FormatError` if a structure file cannot list that many cells."""
    if cells > MAX_LISTED:
        raise FormatError(
            f"{cells:,} cells are past the limit of {MAX_LISTED:,} for a structure file; a data pack (.zip) holds more"
        )


def encode_structure(content: RawSchematic) -> bytes:
    # The game would place a structure void that is listed.
    kept = (content.counts() > 0) & ~content.voids()
    plain = kept[content.cells]
    length = int(np.count_nonzero(plain))
    check_listed(length)
    indices = np.cumsum(kept) - 1
    with_block_entity = []
    for pos, compound in sorted(content.block_entities.items()):
        if plain[pos]:
            plain[pos] = False
            with_block_entity.append(Compound(pos=List[Int](pos), state=Int(indices[content.cells[pos]]), nbt=compound))
    y, x, z = np.nonzero(plain.transpose(1, 0, 2))
    rows = np.zeros(len(x), _POS_FIRST)
    rows["pos_tag"] = _POS
    rows["state_tag"] = _STATE
    rows["pos"] = np.stack([x, y, z], axis=1)
    rows["state"] = indices[content.cells[x, y, z]]
    data_version = content.data_version or DATA_VERSION
    root = {
        "DataVersion": Int(data_version),
        "size": List[Int](content.box.size),
        "palette": List[Compound](entries_for((content.palette[n] for n in np.flatnonzero(kept)), data_version)),
        "blocks": BulkList([rows.tobytes()], with_block_entity, length),
        "entities": List[Compound](
            Compound(pos=entity["Pos"], blockPos=List[Int](cell_of(entity)), nbt=entity) for entity in content.entities
        ),
    }
    return write_nbt(Compound(root | content.own_tags()))


def decode_structure(root: Compound) -> RawSchematic:
    blocks = root.get("blocks")
    if "size" not in root or not isinstance(blocks, BulkList):
        raise FormatError("not a structure: the NBT data lacks size or blocks")
    box = checked_box(triple(root, "size"))
    palette = StatePalette()
    variants = field(root, "palettes", List, List())
    entries = read_entries(Compound(palette=variants[0]) if variants else root, "palette")
    check_palette_size(max(1, len(entries)))
    indices = palette.add(entries)
    # Only a file that leaves cells out needs structure void in its palette.
    cells = np.zeros(box.size, np.uint16)
    listed = np.zeros(box.size, np.bool_)
    for rows in _rows(blocks):
        pos = rows["pos"]
        state = rows["state"]
        if (outside := ((pos < 0) | (pos >= box.size)).any(axis=1)).any():
            raise FormatError(f"a block at {tuple(pos[outside.argmax()].tolist())} lies outside the size {box.size}")
        if (unlisted := (state < 0) | (state >= len(entries))).any():
            raise FormatError(f"a cell names entry {state[unlisted.argmax()]} of a palette of {len(entries)}")
        cells[tuple(pos.T)] = indices[state]
        listed[tuple(pos.T)] = True
    if not listed.all():
        np.copyto(cells, palette.add([palette_entry(VOID)])[0], where=~listed)

    content = RawSchematic(palette.entries, cells, "", int(field(root, "DataVersion", Int, Int(0))))
    for block in blocks.others:
        if "nbt" in block:
            content.add_block_entity(triple(block, "pos"), field(block, "nbt", Compound), box)
    for entity in compounds(root, "entities"):
        # The game leaves an empty entry for what it does not save on its own, such as a rider, and places nothing.
        if nbt := field(entity, "nbt", Compound):
            content.entities.append(entity_at(nbt, point_of(entity, "pos")))
    if len(variants) > 1:
        content.other_palettes = len(variants) - 1
        content.losses.append(f"Only the first of the {len(variants)} palettes is kept.")
    return content


def _rows(blocks: BulkList) -> list[NDArray[np.void]]:
    others = [(triple(block, "pos"), int(field(block, "state", Int))) for block in blocks.others]
    runs = [np.frombuffer(run, _POS_FIRST if run.startswith(_POS) else _STATE_FIRST) for run in blocks.runs]
    return [*runs, np.array(others, [("pos", "i8", 3), ("state", "i8")])]
