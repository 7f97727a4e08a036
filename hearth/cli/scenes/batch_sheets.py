"""Contact sheets of the scenes that a batch kept."""

import sys
from collections.abc import Sequence
from pathlib import Path

from hearth.corpus import Record
from hearth.persistence.atomic_write import write_together
from hearth.persistence.scene_loading import blocks_in_land, read_schematic
from hearth.render.contact_sheet import contact_sheet
from hearth.render.mesh import mesh_of
from hearth.render.picture import picture, png_bytes

_PER_SHEET = 16  # pictures
_SIZE = (480, 360)  # pixels, of each picture


def write_sheets(records: Sequence[Record], folder: Path) -> list[str]:
    """Draw the exported scenes of a batch into its folder, and return the names of the PNG files."""
    kept = [folder / record.file for record in records if record.file]
    names: list[str] = []
    for first in range(0, len(kept), _PER_SHEET):
        name = f"sheet-{len(names) + 1}.png"
        names.append(name)
        print(f"Drawing {name}", file=sys.stderr)
        files = kept[first : first + _PER_SHEET]
        meshes = ((file.stem, mesh_of(blocks_in_land(file, read_schematic(file)))) for file in files)
        pictures = [(stem, picture(mesh, size=_SIZE)) for stem, mesh in meshes]
        write_together({folder / name: png_bytes(contact_sheet(pictures))})
    return names
