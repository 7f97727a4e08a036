"""`hearth convert`"""

from pathlib import Path
from typing import Annotated

import typer

from hearth.cli.support.answers import AsJson, BadInput, answer, reporting
from hearth.cli.support.export_text import exported_data, exported_notices, files_text, pasting_text
from hearth.cli.support.output_formats import MODEL, SchemVersion, checked_format, write_model
from hearth.formats import Schematic
from hearth.formats.by_extension import DATA_PACK
from hearth.formats.conversion_notices import notices
from hearth.formats.raw_schematic import DATA_VERSION
from hearth.persistence import Exported
from hearth.persistence.atomic_write import refuse_overwriting
from hearth.persistence.export import export_blocks, write_scene
from hearth.persistence.file_names import undo_of
from hearth.persistence.scene_loading import blocks_in_land, read_raw_schematic, scene_on_land

_ONLY_LOOKS = "A model holds the look of the blocks that 1.21.1 has, and no entities or contents."


def convert(
    source: Annotated[Path, typer.Argument(metavar="IN", help="A .litematic, .schem, .schematic or .nbt file.")],
    output: Annotated[
        Path, typer.Argument(metavar="OUT", help="A .litematic, .schem or .nbt; a .zip data pack; a .glb model.")
    ],
    schem_version: SchemVersion = None,
    as_json: AsJson = False,
) -> None:
    """Write a schematic in another format. It keeps its version, or is upgraded to 1.13.2 if it is older."""
    with reporting(as_json):
        extension, version = checked_format(output, schem_version), schem_version or 3
        refuse_overwriting([output, undo_of(output)], [source])
        print(f"Reading {source}")
        content = read_raw_schematic(source)
        content.name = output.stem if extension == DATA_PACK else content.name or output.stem
        print(f"Writing {output}")
        in_world, said = False, [_ONLY_LOOKS] if extension == MODEL else notices(content, extension)
        if extension == MODEL:
            write_model(blocks_in_land(source, Schematic.of(content)), output)
            written = Exported(output)
        elif scene := scene_on_land(source, Schematic.of(content)):
            written = write_scene(scene, output, version, whole=not content.only_changes)
            in_world = all(land.in_world for land in scene.lands.values())
        elif content.only_changes:
            raise BadInput(
                f"{source} holds only changes to some land, and no companion beside it gives their place and undo; "
                "convert the village's file where it lies with the .hearth file that was written for it"
            )
        else:
            written = export_blocks(content, output, version)
    size, said = content.box.size, said + exported_notices(written)
    data = {
        "ok": True,
        **exported_data(written),
        "size": size,
        "data_version": content.data_version or DATA_VERSION,
        "block_entities": len(content.block_entities),
        "entities": len(content.entities),
        "notices": said,
    }
    wrote = f"Wrote {files_text(written)}: {' x '.join(map(str, size))}, data version {data['data_version']}."
    answer(as_json, data, "\n".join([wrote, *said, *pasting_text(written, in_world)]))
