"""`load_schematic`, the public reader."""

import hashlib
import os
from collections import Counter
from collections.abc import Iterable, Mapping
from dataclasses import dataclass, replace
from pathlib import Path

import numpy as np
from nbtlib import Compound

from hearth.blocks import UNKNOWN, BlockEntity, BlockVolume, Entity, State, block_entity_id
from hearth.blocks.upgrades import DATA_VERSION
from hearth.formats.by_extension import decode_file, file_bytes
from hearth.formats.palette import entry_parts, nearest_state
from hearth.formats.raw_schematic import RawSchematic
from hearth.formats.upgrading.block_entities import block_entity_of
from hearth.formats.upgrading.decorations import decoration_of
from hearth.formats.upgrading.rebuilding import Rebuilding
from hearth.formats.upgrading.stand_ins import stand_in
from hearth.geometry import Pos
from hearth.phrases import some_of

#: How many things a notice names.
_NAMED = 12


@dataclass(frozen=True)
class SchematicFile:
    """What `load_schematic` read."""

    #: All regions in one, with the low corner at (0, 0, 0). Cells that the file leaves out hold structure void.
    volume: BlockVolume
    #: The file's name, without its folder.
    name: str
    #: The SHA-256 of its bytes, in hex.
    sha256: str
    #: A sentence for each kind of thing that was replaced or left out.
    notices: tuple[str, ...]


def load_schematic(path: str | os.PathLike[str]) -> SchematicFile:
    """Read a .litematic, .schem, .schematic or .nbt of any version as blocks of 1.21.1. Raises `ValueError` if bad.

    A block of a later version or of a mod becomes the nearest block, or air. From another version's data it keeps
    contents, names, texts, banners, heads, frames, paintings, armour stands and displays, and leaves out the rest.
    """
    file = Path(path)
    data = file_bytes(file)
    return schematic_file(decode_file(data, file), file.name, data)


def schematic_file(content: RawSchematic, name: str, data: bytes) -> SchematicFile:
    """Restate the content that was decoded from a file's bytes."""
    ids, replaced = _states(content)
    volume = BlockVolume(content.box, np.array(ids, np.uint16)[content.cells])
    work = Rebuilding(content.data_version or DATA_VERSION)
    if content.data_version == DATA_VERSION:
        given = {pos: BlockEntity.from_nbt(tag) for pos, tag in content.block_entities.items() if tag}
        entities = tuple(map(Entity.from_nbt, content.entities))
        volume = replace(volume, block_entities=_fitting(given, volume, work), entities=entities)
    else:
        volume = with_rebuilt_data(volume, content.block_entities, content.entities, work)
    notices = notice("Replaced, since 1.21.1 lacks them", replaced)
    if content.other_palettes:
        work.left_out["a further palette"] += content.other_palettes
    if content.problems:
        work.left_out["the data of a block outside its region"] += len(content.problems)
    notices += notice("Left out", work.left_out)
    return SchematicFile(volume, name, hashlib.sha256(data).hexdigest(), tuple(notices))


def with_rebuilt_data(
    volume: BlockVolume, block_entities: Mapping[Pos, Compound], entities: Iterable[Compound], work: Rebuilding
) -> BlockVolume:
    """The blocks of a volume with the given data in place of their own, as far as it is understood."""
    rebuilt = {}
    for pos, tag in block_entities.items():
        state = volume.state(pos)
        if block_entity_id(state):
            rebuilt[pos] = BlockEntity.from_nbt(block_entity_of(tag, state, work))
    decorations = (decoration_of(tag, work) for tag in entities)
    return replace(volume, block_entities=_fitting(rebuilt, volume, work), entities=tuple(filter(None, decorations)))


def notice(heading: str, counts: Counter[str]) -> list[str]:
    """A sentence that lists some things, the commonest first; none if there are none."""
    listed = [what if count == 1 else f"{what} ({count:,})" for what, count in counts.most_common()]
    return [f"{heading}: {some_of(listed, _NAMED)}."] if listed else []


def _states(content: RawSchematic) -> tuple[list[int], Counter[str]]:
    """The id of each entry of the palette, and how many blocks of each name were replaced."""
    palette = content.modern_palette()
    counts = Counter[str]()
    for entry, count in zip(palette, content.counts().tolist(), strict=True):
        counts[entry_parts(entry)[0]] += count
    ids = []
    replaced = Counter[str]()
    for entry in palette:
        state, _ = nearest_state(entry)
        if state == UNKNOWN:
            name, properties = entry_parts(entry)
            state = stand_in(name, properties, counts[name]).id
            replaced[f"{name!r} by {State.of(state).name}"] = counts[name]
        ids.append(state)
    return ids, +replaced


def _fitting(given: Mapping[Pos, BlockEntity], volume: BlockVolume, work: Rebuilding) -> dict[Pos, BlockEntity]:
    kept = {pos: data for pos, data in given.items() if data.fits(volume.state(pos))}
    for pos in given:
        if pos not in kept:
            work.leave_out(f"data that does not suit {volume.state(pos).name}")
    return kept
