"""Exporting only what a scene changed in a saved world, with the file that changes it back."""

from itertools import count
from pathlib import Path

import numpy as np

from hearth.blocks import UNKNOWN, BlockVolume, StateIds, tables
from hearth.formats import Verbatim, encode
from hearth.formats.extensions import DATA_PACK, output_format
from hearth.formats.palette import VOID
from hearth.geometry.box import slices
from hearth.kernel import Structure
from hearth.persistence.atomic import write_together
from hearth.persistence.files import companion_of, require_valid


def undo_of(path: Path) -> Path:
    return path.with_stem(f"{path.stem}.undo")


def export_changes(scene: Structure, land: BlockVolume, path: Path, schem_version: int = 3) -> Path | None:
    """Both files have the scene's whole box, so that they are pasted at the same place.

    An earlier undo file may be the only way back from a village that was pasted. It is kept, and its new name given.
    """
    require_valid(scene)
    undo, replacing, kept = undo_of(path), path.exists(), None
    volumes = zip((path, undo), changes(land, scene.volume()), strict=True)
    files = {file: encode(Verbatim.of(volume, file.stem), file, schem_version) for file, volume in volumes}
    if undo.exists() and (earlier := undo.read_bytes()) != files[undo]:
        kept = next(name for n in count(1) if not (name := undo.with_stem(f"{undo.stem}-{n}")).exists())
        files = {kept: earlier, **files}
    write_together(files)
    if replacing and output_format(path) != DATA_PACK:
        companion_of(path).unlink(missing_ok=True)
    return kept


def changes(land: BlockVolume, built: BlockVolume) -> tuple[BlockVolume, BlockVolume]:
    """The cells that differ, as they become and as they were. All others are structure void."""
    box, void = built.box, VOID.id
    found, after = land.dense(box), built.dense(box)
    # A block that 1.21.1 lacks cannot be put back, so undoing leaves air there.
    before = np.where(found == UNKNOWN, np.uint16(0), found)
    changed = (after != before) & ~(tables.air()[before] & tables.air()[after])
    within = slices(land.box.clipped(box), box)
    changed[within] |= found[within] == UNKNOWN
    changed &= after != void

    def only(states: StateIds, source: BlockVolume) -> BlockVolume:
        data = {
            at: each
            for at, each in source.block_entities.items()
            if box.has(at) and changed[tuple(np.subtract(at, box.low))]
        }
        return BlockVolume(box, np.where(changed, states, void).astype(np.uint16), data, source.entities)

    return only(after, built), only(before, land)
