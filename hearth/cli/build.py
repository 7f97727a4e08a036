"""`hearth build`"""

from collections import Counter
from pathlib import Path
from typing import Annotated

import typer

from hearth.cli.answers import AsJson, BadInput, answer, reporting, running_users_code
from hearth.cli.loading import keyword_arguments, program_named
from hearth.cli.terrain import terrain_argument
from hearth.corpus import signature
from hearth.formats.datapack import function_id
from hearth.formats.extensions import DATA_PACK, output_format
from hearth.kernel import Structure
from hearth.kernel.seeds import MAX_SEED
from hearth.persistence import export_scene, semantic_digest
from hearth.persistence.changes import export_changes, undo_of
from hearth.persistence.files import checked_output, companion_of
from hearth.persistence.terrain import is_world


def build(
    context: typer.Context,
    program: Annotated[str, typer.Argument(help="A name from `hearth catalog`, or a .py file with build(seed).")],
    seed: Annotated[int, typer.Option(min=0, max=MAX_SEED)] = 0,
    output: Annotated[Path, typer.Option("--output", "-o")] = Path("output.litematic"),
    terrain: Annotated[Path | None, typer.Option(help="A world or region folder, .mca file or schematic.")] = None,
    area: Annotated[str | None, typer.Option(metavar="X0,Z0,X1,Z1", help="Two corners in that world.")] = None,
    changes_only: Annotated[
        bool, typer.Option("--changes-only", help="Leave untouched land out, and write an undo file.")
    ] = False,
    as_json: AsJson = False,
) -> None:
    """Generate, validate and export a scene. Further options, such as --count 4, go to the program."""
    with reporting(as_json):
        checked_output(output)
        if changes_only and not terrain:
            raise BadInput("--changes-only needs --terrain, the world that is changed")
        generate = program_named(program)
        arguments = keyword_arguments(generate, context.args, ["terrain"] if terrain else [])
        arguments |= terrain_argument(generate, terrain, area)
        with running_users_code():
            scene = generate(seed, **arguments)
            if not isinstance(scene, Structure):
                raise BadInput(f"build(seed) in {program} must return the Scene, and returned {scene!r}")
            if changes_only:
                export_changes(scene, arguments["terrain"].volume, output)
            else:
                export_scene(scene, output)
    packed = output_format(output) == DATA_PACK
    companion = None if packed or changes_only else str(companion_of(output))
    undo = str(undo_of(output)) if changes_only else None
    kinds = Counter(node.kind for node in scene.nodes.values())
    data = {
        "ok": True,
        "output": str(output),
        "companion": companion,
        "seed": str(seed),
        "digest": semantic_digest(scene),
        "signature": signature(scene),
        "size": scene.bounds.size,
        "blocks": len(scene.blocks),
        "components": kinds.total(),
        "buildings": kinds["building"],
        "rooms": kinds["room"],
        "omissions": len(scene.omissions),
    }
    counts = ", ".join(f"{data[name]:,} {name}" for name in ("buildings", "rooms", "components", "blocks"))
    written = " and ".join(filter(None, [str(output), companion, undo]))
    lines = [f"Wrote {written}: {counts}.", f"Digest {data['digest']}"]
    corner = " ".join(map(str, scene.bounds.low))
    if terrain:
        inherited = Counter(fault.rule for fault in scene.validate().inherited)
        data |= {"paste_at": scene.bounds.low, "inherited": dict(inherited), "undo": undo}
        if inherited:
            had = ", ".join(f"{count:,} {rule}" for rule, count in inherited.items())
            lines.append(f"Faults that the land had already, counting those at its cut edges: {had}.")
        counted = "" if is_world(terrain) else f", counted from that of {terrain.name}"
        lines.append(f"Paste it, unrotated, with its lowest corner at {corner}{counted}.")
    if packed:
        where = f"execute positioned {corner} run " if terrain and is_world(terrain) else ""
        lines.append(f"In the game: /{where}function {function_id(output.stem)}")
    answer(as_json, data, "\n".join(lines))
