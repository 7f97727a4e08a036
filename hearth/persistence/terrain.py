"""A player's own world as land to build on."""

from __future__ import annotations

import os
from collections import Counter
from collections.abc import Iterator
from fnmatch import fnmatchcase
from pathlib import Path
from typing import TYPE_CHECKING

from hearth.blocks import UNKNOWN, parse_state
from hearth.formats import FormatError
from hearth.formats.anvil import read_area
from hearth.formats.saved_area import SavedArea, area_of_schematic
from hearth.formats.verbatim import DATA_VERSION
from hearth.geometry import Box
from hearth.geometry.box import slices
from hearth.persistence.files import read_verbatim

if TYPE_CHECKING:
    from hearth.components import SavedLand

_STYLE_OF_BIOME = {
    "nordic": ("*snowy*", "*taiga", "frozen_*", "ice_spikes", "grove", "*_peaks", "windswept_*hills"),
    "mediterranean": ("desert", "*savanna*", "*badlands", "warm_ocean"),
    "east-asian": ("cherry_grove", "*jungle", "mangrove_swamp"),
    "half-timbered": ("*plains", "*forest", "meadow", "swamp"),
}


def is_world(path: Path) -> bool:
    return not path.is_file() or path.suffix.lower() == ".mca"


def load_terrain(path: str | os.PathLike[str], area: tuple[int, int, int, int] | None = None) -> SavedLand:
    """The land of a world folder, region folder or .mca file from 1.18 or later, or of a schematic. It is only read.

    `area` is x, z, x, z: any two opposite corners, both included. A world needs it, in its own coordinates.
    """
    if Path(path).suffix.lower() in (".dat", ".zip") and Path(path).is_file():
        raise FormatError(f"{path}: give the world's own folder, unpacked, which holds level.dat")
    if not is_world(Path(path)):
        saved = area_of_schematic(read_verbatim(path), area)
    elif area is None:
        raise ValueError("a world needs an area: x, z, x, z")
    else:
        saved = read_area(path, area)
    from hearth.components import SavedLand  # slow to import, and reloading a scene needs no components

    land = SavedLand(saved, _style_for(saved.biomes))
    land.notices.extend(_notices(saved, land.extent))
    return land


def _notices(saved: SavedArea, extent: Box) -> Iterator[str]:
    if saved.foreign:
        counts = Counter[str]()
        for text, cells in saved.foreign.items():
            counts[parse_state(text)[0]] += len(cells)
        names = ", ".join(f"{name} ({count:,})" for name, count in sorted(counts.items()))
        yield f"1.21.1 lacks these blocks, which are exported as structure void: {names}"
    if saved.versions != {DATA_VERSION} and any(map(extent.has, saved.volume.block_entities)):
        yield (
            "the contents of chests and the like come from another version than 1.21.1 and are not upgraded: "
            "pasting the whole area may empty them, and pasting only the changes leaves them alone"
        )
    if unfinished := int((saved.volume.states[:, slices(extent, saved.volume.box)[1]] == UNKNOWN).all(axis=1).sum()):
        yield (
            f"the game has not finished {unfinished:,} columns of the area; nothing is built there, "
            "and they are exported as structure void"
        )


def _style_for(biomes: Counter[str]) -> str | None:
    votes = Counter[str]()
    for biome, count in sorted(biomes.items()):
        suited = (style for style, names in _STYLE_OF_BIOME.items() if any(fnmatchcase(biome, each) for each in names))
        if style := next(suited, None):
            votes[style] += count
    return next((style for style, _ in votes.most_common(1)), None)
