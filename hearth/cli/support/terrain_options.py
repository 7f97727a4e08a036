"""The options `--terrain` and `--area`."""

import inspect
import math
import re
import sys
from collections import Counter
from collections.abc import Callable
from decimal import Decimal
from itertools import pairwise
from pathlib import Path
from typing import Annotated, Any

import typer

from hearth.cli.support.answers import BadInput
from hearth.components import SavedLand
from hearth.formats.saved_area import MAX_AREA_SIDE, Corners
from hearth.persistence.land_search import SMALLEST_SIDE, LandSearchResult, find_building_land, largest_square
from hearth.persistence.terrain_loading import is_world, load_terrain
from hearth.phrases import counted

_BIOMES_SHOWN = 2
#: The minus sign and the dashes that come with text copied from a web page.
_DASHES = re.compile("[\\u2010-\\u2015\\u2212]")
_BETWEEN_NUMBERS = re.compile(r"[\s,;/()\[\]]+")
_PIECE_OF_AREA = re.compile(r"[-+0-9.,/~]+")
_NUMBER = re.compile(r"[-+]?[0-9]{1,12}(\.[0-9]{1,20})?")

_TERRAIN_HELP = (
    "Build on existing land: a world folder, region folder or .mca file of Java Edition 1.18 or later, or a "
    "schematic. It is only read. The program needs a `terrain` parameter, as settlement and town have."
)
_AREA_HELP = (
    f"With --terrain: two opposite corners, both included, at most {MAX_AREA_SIDE} blocks a side, as in "
    "--area=-64,0,63,127. Six numbers are read as X,Y,Z twice. For a world, leave it out to be told a good area. "
    "A schematic counts from its lowest corner, and is used whole by default."
)
TerrainPath = Annotated[Path | None, typer.Option(help=_TERRAIN_HELP)]
Area = Annotated[str | None, typer.Option(metavar="X0,Z0,X1,Z1", help=_AREA_HELP)]


def terrain_argument(program: Callable[..., Any], path: Path | None, area: str | None) -> SavedLand | None:
    """Load the land that --terrain and --area name for a program. Return None if they are not given."""
    if path is None:
        if area is not None:
            raise BadInput("--area needs --terrain, the world that it lies in")
        return None
    if "terrain" not in inspect.signature(program).parameters:
        raise BadInput("this program makes its own land; --terrain needs one with a `terrain` parameter")
    if area is None and is_world(path):
        raise BadInput(_suggestion(path))
    print(f"Reading {path}", file=sys.stderr)
    land = load_terrain(path, corners_of(area))
    for notice in land.notices:
        print(f"Note: {notice}", file=sys.stderr)
    return land


def rejoined(area: str | None, words: list[str]) -> tuple[str | None, list[str]]:
    """Put together an area that was typed with spaces and split by the shell. Return it, and the other words."""
    if area is None:
        return None, words
    pieces = [area]
    options = []
    for before, word in pairwise(["", *words]):
        is_value = before.startswith("--") and "=" not in before
        if _PIECE_OF_AREA.fullmatch(_DASHES.sub("-", word)) and not is_value:
            pieces.append(word)
        else:
            options.append(word)
    return " ".join(pieces), options


def corners_of(area: str | None) -> Corners | None:
    """Parse two corners into x0, z0, x1, z1. Each is x, z or x, y, z, in whole blocks or with decimals as F3 shows."""
    if area is None:
        return None
    words = [word for word in _BETWEEN_NUMBERS.split(_DASHES.sub("-", area)) if word]
    if any(word.startswith(("~", "^")) for word in words):
        raise BadInput(f"--area takes the world's own coordinates, as F3 shows them, and not relative ones: {area!r}")
    if len(words) not in (4, 6) or not all(map(_NUMBER.fullmatch, words)):
        raise BadInput(f"--area takes two corners, X0,Z0,X1,Z1 or X0,Y0,Z0,X1,Y1,Z1, and not {area!r}")
    numbers = [math.floor(Decimal(word)) for word in words]
    middle = len(numbers) // 2
    return numbers[0], numbers[middle - 1], numbers[middle], numbers[-1]


def _suggestion(path: Path) -> str:
    """Search a world for building land, and return the message for a missing --area."""
    print(f"Looking for building land in {path}", file=sys.stderr)
    search = find_building_land(path)
    lines = _area_advice(search, search.area) if search.area else _no_area_advice(search, path)
    return "\n".join([lines[0], *(f"Note: {notice}" for notice in search.notices), *lines[1:]])


def _area_advice(search: LandSearchResult, area: Corners) -> list[str]:
    x0, z0, x1, z1 = area
    what = f"The best building land found is {x1 - x0 + 1} blocks a side{_main_biomes(search)}"
    if search.spawn:
        what += (
            f", with its middle {math.dist(search.spawn, ((x0 + x1) / 2, (z0 + z1) / 2)):,.0f} blocks from the spawn"
        )
    return [f"--terrain needs --area. {what}.", f"To build there, give --area={x0},{z0},{x1},{z1}"]


def _no_area_advice(search: LandSearchResult, path: Path) -> list[str]:
    if not search.chunks:
        if search.notices:
            return [f"no finished land in {path} can be read"]
        return [f"the game has finished no land in {path}; it makes land only where a player has been"]
    chunks = counted(len(search.chunks), "finished chunk")
    looked = f"The search looked at {chunks}" if search.partial else f"It has {chunks}"
    kinds = Counter(land.kind for land in search.chunks.values()).most_common()
    shares = "; ".join(f"{count:,} of {kind}" for kind, count in kinds)
    lines = [f"found no place for a village in {path}.", f"{looked}{_main_biomes(search)}: {shares}."]
    x0, z0, x1, z1 = largest_square(list(search.chunks))
    if not search.partial and x1 - x0 + 1 < SMALLEST_SIDE:
        lines.append(
            f"Their largest square, from x {x0}, z {z0} to x {x1}, z {z1}, is too small: "
            f"a village needs about {SMALLEST_SIDE} blocks a side."
        )
    return [*lines, "If you know of dry and gentle land, go there in the game, and give its corners with --area."]


def _main_biomes(search: LandSearchResult) -> str:
    names = [name for name, _ in search.biomes.most_common(_BIOMES_SHOWN)]
    return f", mostly {' and '.join(names)}" if names else ""
