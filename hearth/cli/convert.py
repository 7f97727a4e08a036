"""`hearth convert`"""

from pathlib import Path
from typing import Annotated

import typer

from hearth.cli.answers import AsJson, BadInput, answer, reporting
from hearth.formats import encode
from hearth.formats.datapack import function_id
from hearth.formats.extensions import DATA_PACK, SPONGE, output_format
from hearth.formats.losses import notices
from hearth.formats.verbatim import DATA_VERSION
from hearth.persistence.files import read_verbatim, write_together


def convert(
    source: Annotated[Path, typer.Argument(metavar="IN", help="A .litematic, .schem or .nbt file.")],
    output: Annotated[Path, typer.Argument(metavar="OUT", help="One of those, or a .zip for a data pack.")],
    schem_version: Annotated[
        int | None, typer.Option(min=2, max=3, help="The version of a .schem: 3 unless given, or 2 for older tools.")
    ] = None,
    as_json: AsJson = False,
) -> None:
    """Write a schematic in another format. Its blocks and data version stay as they are, for the game to upgrade."""
    with reporting(as_json):
        extension = output_format(output)
        if schem_version and extension != SPONGE:
            raise BadInput(f"--schem-version is for a .schem file, which {output} is not")
        content = read_verbatim(source)
        if output.exists() and output.samefile(source):
            raise BadInput(f"{output} is the source itself; give the output another name")
        content.name = output.stem if extension == DATA_PACK else content.name or output.stem
        write_together({output: encode(content, output, schem_version or 3)})
    said, size = notices(content, extension), content.box.size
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
