"""Exporting a scene as a schematic or data pack, with its companion and undo file."""

from dataclasses import dataclass, field, replace
from pathlib import Path
from typing import NamedTuple

import numpy as np
from nbtlib import Compound

from hearth.blocks.volume import at_origin
from hearth.formats import RawSchematic, encode
from hearth.formats.box_cover import covering
from hearth.formats.by_extension import DATA_PACK, LITEMATIC, STRUCTURE, output_format
from hearth.formats.datapack import entity_tag, pack_of
from hearth.formats.schematics.litematic import encode_litematic
from hearth.geometry import Box, Pos, Region
from hearth.kernel import Report, Structure
from hearth.persistence.companion import write_companion
from hearth.persistence.existing_land import lands_of
from hearth.persistence.file_names import undo_of
from hearth.persistence.file_sets import write_file_set
from hearth.persistence.land_changes import Changes
from hearth.persistence.scene_loading import PathLike


class InvalidScene(Exception):
    """Raised on exporting a scene that has faults or unmet obligations. `report` lists them."""

    def __init__(self, report: Report) -> None:
        super().__init__(report)
        self.report = report

    def __str__(self) -> str:
        return f"the scene is not valid, so nothing was written: {self.report}"


@dataclass(frozen=True)
class Exported:
    """What `export_scene` wrote. Whatever does not apply is None or empty."""

    output: Path
    companion: Path | None = None
    undo: Path | None = None
    #: The new name of an undo file that was there before.
    earlier_undo: Path | None = None
    #: The ids of the functions that run a data pack and its undo.
    function: str | None = None
    undo_function: str | None = None
    #: On saved land: where the lowest corner of the output, and of its undo, belongs.
    paste_at: Pos | None = None
    #: The cells of that land that pasting changes.
    changed: Region = field(default_factory=Region)
    #: How many blocks it replaces other than soil and wild plants, by name.
    replaced: dict[str, int] = field(default_factory=dict)
    #: The tag on the entities that it brings to that land.
    entity_tag: str | None = None


class _File(NamedTuple):
    data: bytes
    function: str | None = None


def require_valid(scene: Structure) -> None:
    if not (report := scene.validate()).ok:
        raise InvalidScene(report)


def export_scene(scene: Structure, path: PathLike, schem_version: int = 3, whole: bool = False) -> Exported:
    """Validate a scene, then write it in the format that the extension names. If that fails, earlier files stay intact.

    A .litematic, .schem or .nbt gets `NAME.hearth` beside it. A .zip is a data pack, and has no companion.
    A scene on saved land gives only its changes, or with `whole` the natural land too, and `NAME.undo.EXT`.
    """
    output_format(Path(path))
    require_valid(scene)
    return write_scene(scene, Path(path), schem_version, whole)


def write_scene(scene: Structure, path: Path, schem_version: int, whole: bool) -> Exported:
    """Export a scene without validating it. This is for one that was validated when it was first exported."""
    is_pack = output_format(path) == DATA_PACK
    companion = None if is_pack else write_companion(scene)
    if not (lands := lands_of(scene)):
        return export_blocks(RawSchematic.of(scene.volume(), path.stem), path, schem_version, companion)
    changes = Changes(scene, lands)
    changes.require_undoable()
    file, undo = _packs(changes, whole, path) if is_pack else _schematics(changes, whole, path, schem_version)
    return Exported(
        path,
        *write_file_set(path, file.data, companion, undo.data, [land.source for land in lands.values()]),
        function=file.function,
        undo_function=undo.function,
        paste_at=scene.bounds.low,
        changed=Region.from_mask(changes.changed, scene.bounds.low),
        replaced=changes.replaced(),
        entity_tag=entity_tag(changes.key) if changes.built.entities else None,
    )


def export_blocks(content: RawSchematic, path: Path, schem_version: int, companion: bytes | None = None) -> Exported:
    """Write blocks that are not tied to a place in a world, and so have no undo file."""
    file = _File(*pack_of(content)) if output_format(path) == DATA_PACK else _File(encode(content, path, schem_version))
    return Exported(path, *write_file_set(path, file.data, companion), file.function)


def _packs(changes: Changes, whole: bool, path: Path) -> tuple[_File, _File]:
    """Encode the data pack that makes the changes, and the one that undoes them."""
    cells = changes.changed | changes.spare
    key = changes.key
    target = changes.target
    new = changes.new(cells, path.stem)
    old = changes.old(cells, path.stem)
    placing = pack_of(new, over=at_origin(changes.before), key=key, target=target, whole=whole)
    undoing = pack_of(old, over=at_origin(changes.after), key=key, target=target, undoing=True)
    return _File(*placing), _File(*undoing)


def _schematics(changes: Changes, whole: bool, path: Path, schem_version: int) -> tuple[_File, _File]:
    """Encode the schematic that makes the changes, and the one that undoes them."""
    extension = output_format(path)
    # A litematic leaves cells alone by its regions, and the others by structure void.
    needed = changes.writable if extension == LITEMATIC else changes.changed
    new = replace(changes.new(changes.writable if whole else needed, path.stem), only_changes=not whole)
    old = replace(changes.old(needed, undo_of(path).stem), only_changes=True)
    if extension == LITEMATIC:
        boxes = _litematic_regions(changes)
        return _File(encode_litematic(new, None if whole else boxes)), _File(encode_litematic(old, boxes))
    if extension == STRUCTURE:  # the game empties a container only for a block with data, and otherwise spills it
        old.block_entities = {at: Compound() for at in at_origin(changes.after).block_entities}
    return _File(encode(new, path, schem_version)), _File(encode(old, path, schem_version))


def _litematic_regions(changes: Changes) -> list[Box]:
    """Choose the regions of a litematic. They also cover the entities, which are pasted only from inside a region."""
    entity_cells = Region.of(entity.cell for entity in changes.built.entities).mask(changes.built.box)
    wanted = changes.changed | (entity_cells & changes.writable)
    # With the first cell of the land in a region, tools that count from the lowest region find the same corner.
    first = np.unravel_index(changes.spare.argmax(), wanted.shape)
    wanted[first] |= changes.spare[first]
    return list(covering(wanted, changes.spare))
