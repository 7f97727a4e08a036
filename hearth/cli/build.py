"""`hearth build`"""

from pathlib import Path
from typing import Annotated

import typer

from hearth.cli.answers import AsJson, BadInput, answer, reporting, running_users_code
from hearth.cli.build_text import Written, build_data, build_text
from hearth.cli.loading import keyword_arguments, program_named
from hearth.cli.outputs import MODEL, SchemVersion, checked_format, spare, write_model
from hearth.cli.progress import showing_progress
from hearth.cli.terrain import Area, TerrainPath, terrain_argument
from hearth.components import SavedLand
from hearth.corpus.program import checked_scene
from hearth.formats.extensions import DATA_PACK, STRUCTURE
from hearth.formats.structure import check_listed
from hearth.kernel import Structure
from hearth.kernel.seeds import MAX_SEED
from hearth.persistence import export_scene
from hearth.persistence.changes import export_changes, undo_of
from hearth.persistence.files import companion_of, require_valid


def build(
    context: typer.Context,
    program: Annotated[str, typer.Argument(help="A name from `hearth catalog`, or a .py file with build(seed).")],
    seed: Annotated[int, typer.Option(min=0, max=MAX_SEED)] = 0,
    output: Annotated[
        Path, typer.Option("--output", "-o", help="A .litematic, .schem or .nbt; a .zip data pack; a .glb model.")
    ] = Path("output.litematic"),
    terrain: TerrainPath = None,
    area: Area = None,
    changes_only: Annotated[
        bool, typer.Option("--changes-only", help="Leave untouched land out, and write an undo file.")
    ] = False,
    schem_version: SchemVersion = None,
    as_json: AsJson = False,
) -> None:
    """Generate, validate and export a scene. Further options, such as --count 4, go to the program."""
    with reporting(as_json), showing_progress():
        extension = checked_format(output, schem_version)
        if changes_only and not terrain:
            raise BadInput("--changes-only needs --terrain, the world that is changed")
        if changes_only and extension == MODEL:
            raise BadInput("--changes-only is for pasting, and a .glb model cannot be pasted")
        if terrain:
            spare(terrain, output, *[undo_of(output)] * changes_only)
        generate = program_named(program)
        arguments = keyword_arguments(generate, context.args, ["terrain"] if terrain else [])
        if land := terrain_argument(generate, terrain, area):
            arguments["terrain"] = land
            if extension == STRUCTURE and not changes_only:
                check_listed(land.extent.volume)
        with running_users_code():
            scene = checked_scene(generate(seed, **arguments), program)
            print(f"Checking the blocks, and writing {output}")
            written = _write(scene, land if changes_only else None, output, extension, schem_version or 3)
    data = build_data(scene, seed, written, terrain)
    answer(as_json, data, build_text(data, written, terrain))


def _write(scene: Structure, changed: SavedLand | None, output: Path, extension: str, schem_version: int) -> Written:
    if changed:
        earlier = export_changes(scene, changed.volume, output, schem_version)
        return Written(output, undo=undo_of(output), earlier_undo=earlier)
    if extension == MODEL:
        require_valid(scene)
        write_model(scene.volume(), output)
        return Written(output)
    export_scene(scene, output, schem_version)
    return Written(output, None if extension == DATA_PACK else companion_of(output))
