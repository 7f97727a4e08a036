"""`hearth build`"""

from pathlib import Path
from typing import Annotated

import typer

from hearth.cli.scenes.build_text import build_data, build_text
from hearth.cli.support.answers import AsJson, answer, reporting, running_users_code
from hearth.cli.support.ban_option import Without, banning
from hearth.cli.support.output_formats import MODEL, OUTPUT_HELP, SchemVersion, checked_format, write_model
from hearth.cli.support.program_loading import (
    PROGRAM_HELP,
    PROGRAM_OPTIONS_HELP,
    files_among,
    keyword_arguments,
    program_named,
)
from hearth.cli.support.progress import showing_progress
from hearth.cli.support.terrain_options import Area, TerrainPath, rejoined, terrain_argument
from hearth.corpus.program import checked_scene
from hearth.formats.by_extension import STRUCTURE
from hearth.formats.schematics.structure_file import check_listed
from hearth.kernel import Structure
from hearth.kernel.protocol.seeds import MAX_SEED
from hearth.persistence import Exported, export_scene
from hearth.persistence.atomic_write import refuse_overwriting
from hearth.persistence.export import require_valid
from hearth.persistence.file_names import undo_of
from hearth.persistence.file_sets import refuse_undo_name

HELP_EPILOG = PROGRAM_OPTIONS_HELP


def build(
    context: typer.Context,
    program: Annotated[str, typer.Argument(help=f"{PROGRAM_HELP} Or a schematic of your own.")],
    seed: Annotated[int, typer.Option(min=0, max=MAX_SEED, help="The same seed and options give the same blocks.")] = 0,
    output: Annotated[Path, typer.Option("--output", "-o", help=OUTPUT_HELP)] = Path("output.litematic"),
    terrain: TerrainPath = None,
    area: Area = None,
    whole: Annotated[
        bool,
        typer.Option(
            "--whole/--changes-only", help="With --terrain: also write the natural land, or only the changes."
        ),
    ] = False,
    without: Without = None,
    schem_version: SchemVersion = None,
    as_json: AsJson = False,
) -> None:
    """Generate, validate and export a scene.

    A schematic gets NAME.hearth beside it, which records what each block belongs to. With --terrain, NAME.undo.EXT is
    written too, which puts the land back. If the scene is refused or has faults, nothing is written and the exit code
    is 1.
    """
    with reporting(as_json), showing_progress(), banning(without):
        extension = checked_format(output, schem_version)
        version = schem_version or 3
        refuse_overwriting([output, undo_of(output)], [terrain, Path(program)])
        refuse_undo_name(output)
        generate = program_named(program)
        area, words = rejoined(area, context.args)
        arguments = keyword_arguments(generate, words, ["terrain"] if terrain else [])
        refuse_overwriting([output, undo_of(output)], files_among(arguments))
        if land := terrain_argument(generate, terrain, area):
            arguments["terrain"] = land
            if extension == STRUCTURE and whole:
                check_listed(land.extent.volume)
        with running_users_code():
            scene = checked_scene(generate(seed, **arguments), program)
            print(f"Checking the blocks, and writing {output}")
            written = (
                _export_model(scene, output) if extension == MODEL else export_scene(scene, output, version, whole)
            )
    data = build_data(scene, seed, written, land)
    answer(as_json, data, build_text(data, written, land))


def _export_model(scene: Structure, output: Path) -> Exported:
    require_valid(scene)
    write_model(scene.volume(), output)
    return Exported(output)
