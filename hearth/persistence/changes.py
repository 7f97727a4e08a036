"""Exporting only what a scene changed in a saved world, with the file that changes it back."""

from pathlib import Path

import numpy as np

from hearth.blocks import UNKNOWN, BlockVolume, StateIds, tables
from hearth.formats import Verbatim, encode
from hearth.formats.palette import VOID
from hearth.kernel import Structure
from hearth.persistence.files import require_valid, write_together


def undo_of(path: Path) -> Path:
    return path.with_stem(f"{path.stem}.undo")


def export_changes(scene: Structure, land: BlockVolume, path: Path) -> None:
    """Both files have the scene's whole box, so that they are pasted at the same place."""
    require_valid(scene)
    volumes = zip((path, undo_of(path)), changes(land, scene.volume()), strict=True)
    write_together({file: encode(Verbatim.of(volume, file.stem), file) for file, volume in volumes})


def changes(land: BlockVolume, built: BlockVolume) -> tuple[BlockVolume, BlockVolume]:
    """The cells that differ, as they become and as they were. All others are structure void."""
    box, void = built.box, VOID.id
    found, after = land.dense(box), built.dense(box)
    strange = (found == UNKNOWN) & (found != UNKNOWN).any(axis=1, keepdims=True)
    # A block that 1.21.1 lacks cannot be put back, so undoing leaves air there.
    before = np.where(found == UNKNOWN, 0, found).astype(np.uint16)
    changed = np.where(strange, after != void, (after != before) & ~(tables.air()[before] & tables.air()[after]))

    def only(states: StateIds, source: BlockVolume) -> BlockVolume:
        data = {
            at: each
            for at, each in source.block_entities.items()
            if box.has(at) and changed[tuple(np.subtract(at, box.low))]
        }
        return BlockVolume(box, np.where(changed, states, void).astype(np.uint16), data, source.entities)

    return only(after, built), only(before, land)
