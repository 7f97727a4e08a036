"""The options `--terrain` and `--area`."""

import inspect
import re
import sys
from collections.abc import Callable
from pathlib import Path
from typing import Annotated, Any

import typer

from hearth.cli.answers import BadInput
from hearth.components import SavedLand
from hearth.formats.anvil.extent import finished_land
from hearth.persistence.terrain import is_world, load_terrain

_SUGGESTED_SIDE, _BIOMES_SHOWN = 128, 4

TerrainPath = Annotated[Path | None, typer.Option(help="A world or region folder, .mca file or schematic.")]
Area = Annotated[str | None, typer.Option(metavar="X0,Z0,X1,Z1", help="Two corners in that world.")]


def terrain_argument(program: Callable[..., Any], path: Path | None, area: str | None) -> SavedLand | None:
    """The land that the two options name for a program."""
    if path is None:
        if area is not None:
            raise BadInput("--area needs --terrain, the world that it lies in")
        return None
    if "terrain" not in inspect.signature(program).parameters:
        raise BadInput("this program makes its own land; --terrain needs one with a `terrain` parameter")
    if area is None and is_world(path):
        raise BadInput(_choices(path))
    print(f"Reading {path}", file=sys.stderr)
    land = load_terrain(path, corners_of(area))
    for notice in land.notices:
        print(f"Note: {notice}", file=sys.stderr)
    return land


def corners_of(area: str | None) -> tuple[int, int, int, int] | None:
    if area is None:
        return None
    numbers = re.fullmatch(r"\s*" + r"(?:\s*,\s*|\s+)".join([r"([-+]?\d{1,12})"] * 4) + r"\s*", area)
    if not numbers:
        raise BadInput(f"--area takes four whole numbers, X0,Z0,X1,Z1, and not {area!r}")
    x0, z0, x1, z1 = map(int, numbers.groups())
    return x0, z0, x1, z1


def _choices(path: Path) -> str:
    print(f"Looking for finished land in {path}", file=sys.stderr)
    land = finished_land(path)
    if land.square is None:
        return f"the game has finished no land in {path}; walk there first"
    x0, z0, x1, z1 = land.square
    inset = max(0, x1 - x0 + 1 - _SUGGESTED_SIDE) // 2
    biomes = ", ".join(name for name, _ in land.biomes.most_common(_BIOMES_SHOWN))
    read = f" in the fullest {land.regions_read} of {land.regions} regions" * (land.regions_read < land.regions)
    old = f"Left out: {land.old:,} chunks from before 1.18.\n" * bool(land.old)
    return (
        f"--terrain needs --area. There are {land.finished:,} finished chunks{read}, mostly {biomes}.\n"
        f"Their largest square runs from x {x0}, z {z0} to x {x1}, z {z1}.\n{old}"
        f"For its middle, give --area={x0 + inset},{z0 + inset},{x1 - inset},{z1 - inset}"
    )
