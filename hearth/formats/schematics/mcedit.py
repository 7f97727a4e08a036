"""The .schematic files that MCEdit, WorldEdit and Schematica wrote before 1.13. They are read as content of 1.13.2."""

import re
from contextlib import suppress

import numpy as np
from nbtlib import ByteArray, Compound, List, String
from numpy.typing import NDArray

from hearth.blocks.registry import NAMESPACE
from hearth.formats.encoding.lenient_nbt import child, id_of, number, text
from hearth.formats.encoding.nbt import compounds, field, xyz
from hearth.formats.entity_positions import point_of, shifted_entity, within_box
from hearth.formats.errors import FormatError
from hearth.formats.legacy.flattening import with_states
from hearth.formats.legacy.states import DATA_VALUES, state_for_data
from hearth.formats.legacy.table import table
from hearth.formats.legacy.upgrader import Upgrader
from hearth.formats.limits import checked_box
from hearth.formats.palette import entry_of
from hearth.formats.raw_schematic import RawSchematic, from_file_order, tally
from hearth.formats.schematics.loss_messages import BIOMES_LOST, OFFSET_LOST, TICKS_LOST
from hearth.phrases import some_of

_SIDES = ("Width", "Height", "Length")
#: An id has 12 bits and its data 4, so both fit in one of this many codes.
_CODES = 1 << 16
_OTHER_MATERIALS = {
    "Pocket": "this MCEdit schematic has the ids of Bedrock (Pocket) Edition, and Hearth reads only Java Edition's",
    "Classic": "this MCEdit schematic has the block ids of Minecraft Classic; import it into a world in MCEdit, "
    "and export it from there",
}
#: The namespace of blocks that the file gives only a number, which depends on the mods of the world that it came from.
_UNNAMED = "unknown:"


def decode_mcedit(root: Compound) -> RawSchematic:
    if refusal := _OTHER_MATERIALS.get(text(root, "Materials")):
        raise FormatError(refusal)
    if missing := [side for side in _SIDES if not isinstance(root.get(side), int)]:
        raise FormatError(f"not an MCEdit schematic: the NBT data lacks {missing[0]}")
    box = checked_box(tuple(number(root, side) & 0xFFFF for side in _SIDES))
    codes = _ids(root, box.volume) * np.uint16(DATA_VALUES) + _bytes(root, "Data", box.volume) % DATA_VALUES
    used = np.flatnonzero(tally(codes, _CODES))
    indices = np.zeros(_CODES, np.uint16)
    indices[used] = np.arange(len(used))
    mapping = _mapping(root)
    blocks = [divmod(code, DATA_VALUES) for code in used.tolist()]
    named = [(_name(block_id, mapping), data) for block_id, data in blocks]
    palette = [entry_of(name, {"data": str(data)} if data else {}) for name, data in named]
    content = RawSchematic(palette, from_file_order(indices[codes], box), name="", data_version=0)
    content.ambiguities += _ambiguities({block_id for block_id, _ in blocks}, mapping)

    for tag in compounds(root, "TileEntities"):
        content.add_block_entity(xyz(tag), tag, box)
    upgrader = Upgrader()
    _add_entities(content, root, upgrader)
    content.losses += _losses(root)
    states = [state_for_data(name, data) for name, data in named]
    return with_states(content, states, upgrader)


def _bytes(root: Compound, key: str, cells: int) -> NDArray[np.uint8]:
    values = np.asarray(field(root, key, ByteArray)).view(np.uint8)
    if len(values) < cells:
        raise FormatError(f"{key} is truncated: it has {len(values):,} bytes of the {cells:,} needed")
    return values[:cells]


def _ids(root: Compound, cells: int) -> NDArray[np.uint16]:
    """Return each cell's block id. Blocks has its low eight bits, and each tool stored four more in its own way."""
    low = _bytes(root, "Blocks", cells).astype(np.uint16)
    key = "AddBlocks" if "AddBlocks" in root else "Add"
    added = np.asarray(field(root, key, ByteArray, ByteArray())).view(np.uint8)
    if not added.any():
        return low

    def joined(high: NDArray[np.uint8]) -> NDArray[np.uint16]:
        ids = low.copy()
        ids[: len(high)] |= (high[:cells] & 15).astype(np.uint16) << 8
        return ids

    if key == "Add" or len(added) == cells > 2:  # a byte for each cell
        return joined(added)
    as_worldedit = joined(np.stack([added, added >> 4], axis=1).ravel())
    if "WEOriginX" in root or "WEOffsetX" in root:
        return as_worldedit
    as_mcedit = joined(np.stack([added >> 4, added], axis=1).ravel())
    if "SchematicaMapping" in root or "BlockIDs" in root:
        return as_mcedit
    # The wrong order gives the high bits to the blocks next door, and so makes up ids.
    return min(as_worldedit, as_mcedit, key=lambda ids: np.count_nonzero(tally(ids, _CODES)))


def _mapping(root: Compound) -> dict[int, str]:
    """Return the block names by id, if Schematica, MCEdit 2 or Dimensional Doors recorded any."""
    by_name = child(root, "SchematicaMapping")
    by_id = child(root, "BlockIDs")
    in_order = root.get("Palette")
    names = dict(enumerate(in_order.unpack())) if isinstance(in_order, List[String]) else {}
    names |= {int(key): text(by_id, key) for key in by_id if key.isdecimal() and len(key) <= 4}
    names |= {number(by_name, name, -1): name for name in by_name}
    # Mods once had capitals and spaces in their names, for which the game now rejects a whole structure.
    names = {key: re.sub("[^a-z0-9_.:-]", "_", name.lower()).removeprefix(NAMESPACE) for key, name in names.items()}
    # MCEdit 2 spells a few of the game's own blocks wrongly, and there the id is the better guide.
    return {block_id: name for block_id, name in names.items() if ":" in name or name in table().states}


def _name(block_id: int, mapping: dict[int, str]) -> str:
    return mapping.get(block_id) or table().block_names.get(block_id) or f"{_UNNAMED}id_{block_id}"


def _ambiguities(block_ids: set[int], mapping: dict[int, str]) -> list[str]:
    renumbered = [
        f"{mapping[block_id]!r} (id {block_id})"
        for block_id in sorted(block_ids & mapping.keys())
        if mapping[block_id] != table().block_names.get(block_id)
        and (block_id in table().block_names or mapping[block_id] in table().states)
    ]
    if not renumbered:
        return []
    return [f"The file's own list of names was used for {some_of(renumbered)}. WorldEdit would ignore that list."]


def _add_entities(content: RawSchematic, root: Compound, upgrader: Upgrader) -> None:
    written = compounds(root, "Entities")
    entities = []
    for tag in map(upgrader.entity, written):
        with suppress(FormatError):  # as the game does, skip what is not an entity
            if id_of(tag) and point_of(tag):
                entities.append(shifted_entity(tag, (0, 0, 0)))
    if lost := len(written) - len(entities):
        content.losses.append(f"Entities without a usable id or position are left out: {lost:,}.")
    # WorldEdit gives entities in world coordinates, with the world's low corner in WEOrigin.
    x, y, z = (number(root, f"WEOrigin{axis}") for axis in "XYZ")
    content.entities = within_box(entities, content.box, (x, y, z))


def _losses(root: Compound) -> list[str]:
    sentences = []
    if any(number(root, f"WEOffset{axis}") for axis in "XYZ"):
        sentences.append(OFFSET_LOST)
    if "Biomes" in root:
        sentences.append(BIOMES_LOST)
    if compounds(root, "TileTicks"):
        sentences.append(TICKS_LOST)
    return sentences
