"""`hearth convert`"""

from pathlib import Path
from typing import Annotated

import typer

from hearth.cli.support.answers import SCHEMATIC_HELP, AsJson, BadInput, answer, reporting
from hearth.cli.support.export_text import exported_data, exported_notices, files_text, pasting_text
from hearth.cli.support.output_formats import MODEL, OUTPUT_HELP, SchemVersion, checked_format, write_model
from hearth.formats import Schematic
from hearth.formats.by_extension import DATA_PACK
from hearth.formats.conversion_notices import notices
from hearth.formats.raw_schematic import DATA_VERSION
from hearth.persistence import Exported
from hearth.persistence.atomic_write import refuse_overwriting
from hearth.persistence.export import export_blocks, write_scene
from hearth.persistence.file_names import undo_of
from hearth.persistence.scene_loading import blocks_in_land, read_raw_schematic, scene_on_land

_MODEL_NOTICE = "A model shows only blocks that 1.21.1 has, and holds no entities or contents of chests."


def convert(
    source: Annotated[Path, typer.Argument(metavar="IN", help=SCHEMATIC_HELP)],
    output: Annotated[Path, typer.Argument(metavar="OUT", help=OUTPUT_HELP)],
    schem_version: SchemVersion = None,
    as_json: AsJson = False,
) -> None:
    """Write a schematic in another format.

    It keeps its version of the game, or is upgraded to 1.13.2 if it is older. Whatever the new format cannot hold is
    reported. A file that was built with --terrain needs its .hearth file beside it.
    """
    with reporting(as_json):
        extension = checked_format(output, schem_version)
        version = schem_version or 3
        refuse_overwriting([output, undo_of(output)], [source])
        print(f"Reading {source}")
        content = read_raw_schematic(source)
        content.name = output.stem if extension == DATA_PACK else content.name or output.stem
        print(f"Writing {output}")
        in_world = False
        messages = [_MODEL_NOTICE] if extension == MODEL else notices(content, extension)
        if extension == MODEL:
            write_model(blocks_in_land(source, Schematic.of(content)), output)
            written = Exported(output)
        elif scene := scene_on_land(source, Schematic.of(content)):
            written = write_scene(scene, output, version, whole=not content.only_changes)
            in_world = all(land.in_world for land in scene.lands.values())
        elif content.only_changes:
            raise BadInput(
                f"{source} holds only changes to some land, and the .hearth file that says where they belong is "
                "missing or does not match; convert the village's own file, with its .hearth file beside it"
            )
        else:
            written = export_blocks(content, output, version)
    size = content.box.size
    messages += exported_notices(written)
    data = {
        "ok": True,
        **exported_data(written),
        "size": size,
        "data_version": content.data_version or DATA_VERSION,
        "block_entities": len(content.block_entities),
        "entities": len(content.entities),
        "notices": messages,
    }
    wrote = f"Wrote {files_text(written)}: {' x '.join(map(str, size))}, data version {data['data_version']}."
    answer(as_json, data, "\n".join([wrote, *messages, *pasting_text(written, in_world)]))
