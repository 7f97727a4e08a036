"""The formats that commands can write."""

from pathlib import Path
from typing import Annotated

import typer

from hearth.blocks import BlockVolume
from hearth.blocks.volume import at_origin
from hearth.cli.support.answers import BadInput
from hearth.formats.by_extension import SPONGE, output_format
from hearth.formats.schematics.structure_file import MAX_LISTED
from hearth.persistence.atomic_write import write_together
from hearth.render.glb import glb_bytes
from hearth.render.mesh import mesh_of

MODEL = ".glb"

OUTPUT_HELP = (
    "The file to write, which replaces any of that name. Its extension chooses the format: .litematic, .schem, "
    f".nbt (at most {MAX_LISTED:,} cells), .zip (a data pack) or .glb (a 3D model)."
)
SchemVersion = Annotated[
    int | None, typer.Option(min=2, max=3, help="For a .schem output: version 3 (the default), or 2 for older tools.")
]


def checked_format(output: Path, schem_version: int | None) -> str:
    """Return the output's extension. Raise if it cannot be written, or does not go with --schem-version."""
    extension = MODEL if output.suffix.lower() == MODEL else output_format(output)
    if schem_version and extension != SPONGE:
        raise BadInput(f"--schem-version is for a .schem file, which {output} is not")
    return extension


def write_model(volume: BlockVolume, output: Path) -> None:
    write_together({output: glb_bytes(mesh_of(at_origin(volume)))})
