"""Draws the pictures of docs/gallery.md and samples/README.md: `python -m tools.gallery`."""

import argparse
from collections.abc import Iterator
from dataclasses import replace
from pathlib import Path

import numpy as np
from PIL.Image import Image

from hearth import Box, Region
from hearth.blocks import BlockVolume
from hearth.persistence import load_scene
from hearth.render.contact_sheet import contact_sheet
from hearth.render.cutaways import above_storey, without
from hearth.render.mesh import mesh_of
from hearth.render.pack_files import PackFiles
from hearth.render.pack_models import PackModels
from hearth.render.picture import picture
from tools.gallery.exhibits import SHEETS, Exhibit

_ROOT = Path(__file__).parents[2]
#: In pixels.
_WIDTH = 1400
#: Of the JPEG files, from 1 to 95.
_QUALITY = 72
Captioned = tuple[str, Image]


def _only(volume: BlockVolume, shown: Box | Region) -> BlockVolume:
    return replace(volume, states=np.where(Region.of(shown).mask(volume.box), volume.states, np.uint16(0)))


def _drawn(exhibit: Exhibit, look: PackModels, size: tuple[int, int]) -> Captioned:
    caption, scene, shown, view = exhibit
    volume = scene.volume() if shown is None else _only(scene.volume(), shown)
    return caption, picture(mesh_of(volume, look), view, size)


def _previews(file: Path, look: PackModels) -> Iterator[Captioned]:
    """Two opposite corners of a stored scene's buildings, and the same opened at two storeys."""
    scene = load_scene(file)
    size = _WIDTH // 2, 440
    buildings = (node.id for node in scene.nodes.values() if node.kind == "building")
    built = Box.around([scene.cells(name, descendants=True).bounds for name in buildings])
    shown = built.grown(6, up=0, down=4)
    trees = (scene.cells(node.id) for node in scene.nodes.values() if node.kind == "tree")
    severed = Region.of(*(cells for cells in trees if not shown.encloses(cells.bounds)))
    whole = without(_only(scene.volume(), shown), severed)
    name = f"{file.parent.name}/{file.name}" if file.parent != _ROOT else file.name
    for view, corner in (("se", "south-east"), ("nw", "north-west")):
        yield f"{name}, from the {corner}", picture(mesh_of(whole, look), view, size)
    for storey in (1, 2):
        opened = without(whole, above_storey(scene, storey))
        yield f"{name}, storey {storey}", picture(mesh_of(opened, look), "se", size)


def _save(pictures: list[Captioned], columns: int, path: Path) -> None:
    contact_sheet(pictures, columns).save(path, quality=_QUALITY, optimize=True)
    print(f"Wrote {path.relative_to(_ROOT)}")


def main() -> None:
    sheets = {sheet.exhibits.__name__: sheet for sheet in SHEETS}
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--only", choices=[*sheets, "samples"])
    parser.add_argument("--resource-pack", type=Path, action="append", default=[], help="as for `hearth render`")
    arguments = parser.parse_args()
    with PackFiles(arguments.resource_pack) as packs:
        look = PackModels(packs)
        for name, (exhibits, columns) in sheets.items():
            if arguments.only in (None, name):
                size = _WIDTH // columns, _WIDTH // columns * 4 // 5
                pictures = [_drawn(each, look, size) for each in exhibits()]
                _save(pictures, columns, _ROOT / f"docs/pictures/gallery-{name}.jpg")
        if arguments.only in (None, "samples"):
            for file in sorted(_ROOT.glob("samples/*/*.litematic")):
                _save(list(_previews(file, look)), 2, file.with_suffix(".jpg"))
            _save(list(_previews(_ROOT / "output.litematic", look)), 2, _ROOT / "samples/output.jpg")


main()
