"""`hearth convert`"""

from pathlib import Path
from typing import Annotated

import typer

from hearth.cli.answers import AsJson, answer, reporting
from hearth.cli.outputs import MODEL, SchemVersion, checked_format, spare, write_model
from hearth.formats import Schematic, encode
from hearth.formats.datapack import function_id
from hearth.formats.extensions import DATA_PACK
from hearth.formats.losses import notices
from hearth.formats.verbatim import DATA_VERSION
from hearth.persistence.atomic import write_together
from hearth.persistence.files import read_verbatim

_ONLY_LOOKS = "A model holds the look of the blocks that 1.21.1 has, and no entities or contents."


def convert(
    source: Annotated[Path, typer.Argument(metavar="IN", help="A .litematic, .schem or .nbt file.")],
    output: Annotated[
        Path, typer.Argument(metavar="OUT", help="One of those, a .zip for a data pack, or a .glb model.")
    ],
    schem_version: SchemVersion = None,
    as_json: AsJson = False,
) -> None:
    """Write a schematic in another format. Its blocks and data version stay as they are, for the game to upgrade."""
    with reporting(as_json):
        extension = checked_format(output, schem_version)
        spare(source, output)
        print(f"Reading {source}")
        content = read_verbatim(source)
        content.name = output.stem if extension == DATA_PACK else content.name or output.stem
        print(f"Writing {output}")
        if extension == MODEL:
            write_model(Schematic.of(content).volume, output)
        else:
            write_together({output: encode(content, output, schem_version or 3)})
    said, size = [_ONLY_LOOKS] if extension == MODEL else notices(content, extension), content.box.size
    data = {
        "ok": True,
        "output": str(output),
        "size": size,
        "data_version": content.data_version or DATA_VERSION,
        "block_entities": len(content.block_entities),
        "entities": len(content.entities),
        "notices": said,
    }
    lines = [f"Wrote {output}: {' x '.join(map(str, size))}, data version {data['data_version']}.", *said]
    if extension == DATA_PACK:
        data["function"] = function_id(content.name)
        lines.append(f"Put it in the world's datapacks folder, then run /reload and /function {data['function']}")
    answer(as_json, data, "\n".join(lines))
