"""`hearth render`"""

import re
from collections.abc import Sequence
from pathlib import Path
from typing import Annotated

import numpy as np
import typer
from numpy.typing import NDArray

from hearth.blocks import UNKNOWN, BlockVolume
from hearth.blocks.volume import at_origin
from hearth.cli.support.answers import AsJson, BadInput, SchematicFile, answer, reporting
from hearth.geometry import Region
from hearth.kernel import Structure
from hearth.kernel.store.graph import UnknownComponent
from hearth.persistence import CompanionError
from hearth.persistence.atomic_write import write_together
from hearth.persistence.scene_loading import blocks_in_land, load_with_companion, read_schematic
from hearth.phrases import counted
from hearth.render.contact_sheet import contact_sheet
from hearth.render.cutaways import above_storey, cut_above, without
from hearth.render.glb import glb_bytes
from hearth.render.mesh import Mesh, mesh_of
from hearth.render.pack_files import PackFiles
from hearth.render.pack_models import PackModels
from hearth.render.picture import SIZE, VIEWS, picture, png_bytes

_MIN_SIDE = 16  # pixels
_MAX_SIDE = 4096  # pixels


def render(
    file: SchematicFile,
    output: Annotated[
        Path, typer.Option("--output", "-o", help="A .png picture or a .glb model. It replaces any file of that name.")
    ] = Path("output.png"),
    view: Annotated[
        str | None,
        typer.Option(
            help="Where to look from: se (the default), sw, nw, ne or top; several, with commas between; or all."
        ),
    ] = None,
    size: Annotated[
        str | None,
        typer.Option(
            metavar="WIDTHxHEIGHT",
            help=f"Of each view, in pixels: {_MIN_SIDE} to {_MAX_SIDE} each way, and {SIZE[0]}x{SIZE[1]} by default.",
        ),
    ] = None,
    cut: Annotated[
        int | None, typer.Option(min=0, help="Leave out everything above this Y. The schematic's lowest layer is 0.")
    ] = None,
    storey: Annotated[
        int | None, typer.Option(min=1, help="Cut each building open at this storey. Its lowest, even a cellar, is 1.")
    ] = None,
    highlight: Annotated[
        str | None,
        typer.Option(metavar="ID", help="Colour one component, even where it is hidden. `hearth inspect` gives ids."),
    ] = None,
    resource_pack: Annotated[
        list[Path] | None,
        typer.Option(help="Take models and textures from a folder, zip or client jar. Repeatable; the first wins."),
    ] = None,
    as_json: AsJson = False,
) -> None:
    """Draw a schematic as a PNG picture, or export it as a .glb model.

    --storey and --highlight need the schematic's .hearth file beside it. --view, --size and --highlight are only for
    pictures.
    """
    with reporting(as_json):
        as_model = _is_model(output)
        if as_model and (view, size, highlight) != (None, None, None):
            raise BadInput("--view, --size and --highlight are for pictures, and the output is a .glb model")
        views = _views(view)
        pixels = _size(size)
        volume, scene = _read(file, needs_structure=storey is not None or highlight is not None)
        unknown = int(np.count_nonzero(volume.states == UNKNOWN))
        part = _cells_of(scene, highlight) if scene is not None and highlight is not None else None
        if scene is not None and storey is not None:
            volume = without(volume, _in_schematic(scene, above_storey(scene, storey)))
        if cut is not None:
            volume = cut_above(volume, cut)
        with PackFiles(resource_pack or ()) as packs:
            mesh = mesh_of(volume, PackModels(packs)) if resource_pack else mesh_of(volume)
        marked = None if part is None else part.mask(volume.box)[tuple(mesh.cells.T)]
        write_together(
            {output: glb_bytes(mesh) if as_model else _png(mesh, views, pixels, marked)}, [file, *(resource_pack or ())]
        )
    data = {
        "ok": True,
        "output": str(output),
        "views": [] if as_model else views,
        "quads": len(mesh),
        "unknown": unknown,
    }
    lines = [
        f"Wrote {output}: {counted(len(mesh), 'face')}" + ("." if as_model else f", seen from {', '.join(views)}.")
    ]
    if unknown:
        lines.append(f"Cells left empty because 1.21.1 lacks their blocks: {unknown:,}.")
    if marked is not None:
        data["highlighted"] = int(marked.sum())
        if not marked.any():
            lines.append(f"Nothing is highlighted: the blocks of {highlight} are buried or cut away, or it has none.")
    answer(as_json, data, "\n".join(lines))


def _read(file: Path, needs_structure: bool) -> tuple[BlockVolume, Structure | None]:
    """Return the blocks, with their lowest corner at the origin, and the scene if `needs_structure`."""
    schematic = read_schematic(file)
    try:
        scene = load_with_companion(file, schematic, ()) if needs_structure else None
    except CompanionError as error:
        raise BadInput(f"--storey and --highlight need the companion, but {error}") from error
    return at_origin(scene.volume()) if scene else blocks_in_land(file, schematic), scene


def _is_model(output: Path) -> bool:
    if output.suffix.lower() not in (".png", ".glb"):
        raise BadInput(f"the name of the output must end in .png or .glb, and {str(output)!r} does not")
    return output.suffix.lower() == ".glb"


def _views(given: str | None) -> list[str]:
    views = list(VIEWS) if given == "all" else [name.strip().lower() for name in (given or VIEWS[0]).split(",")]
    if wrong := [name for name in views if name not in VIEWS]:
        raise BadInput(f"there is no view {wrong[0]!r}; choose from {', '.join(VIEWS)}, or all")
    return list(dict.fromkeys(views))


def _size(given: str | None) -> tuple[int, int]:
    if given is None:
        return SIZE
    sides = re.fullmatch(r"(\d{1,4})[xX](\d{1,4})", given)
    if not sides or not all(_MIN_SIDE <= int(side) <= _MAX_SIDE for side in sides.groups()):
        raise BadInput(f"--size takes WIDTHxHEIGHT, each from {_MIN_SIDE} to {_MAX_SIDE}, not {given!r}")
    return int(sides[1]), int(sides[2])


def _cells_of(scene: Structure, component_id: str) -> Region:
    try:
        return _in_schematic(scene, scene.cells(component_id, descendants=True))
    except UnknownComponent as error:
        raise BadInput(str(error)) from error


def _in_schematic(scene: Structure, cells: Region) -> Region:
    return cells.moved(*scene.to_schematic((0, 0, 0)))


def _png(mesh: Mesh, views: Sequence[str], size: tuple[int, int], marked: NDArray[np.bool_] | None) -> bytes:
    if len(views) == 1:
        return png_bytes(picture(mesh, views[0], size, marked))
    pictures = []
    for number, view in enumerate(views, 1):
        print(f"Drawing {view}, {number} of {len(views)}")
        pictures.append((view, picture(mesh, view, size, marked)))
    return png_bytes(contact_sheet(pictures))
