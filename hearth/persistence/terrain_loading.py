"""Loading a player's world, or a schematic, as land to build on."""

from __future__ import annotations

import operator
import os
from collections import Counter
from collections.abc import Iterator
from dataclasses import replace
from pathlib import Path
from typing import TYPE_CHECKING

from hearth.blocks.registry import NAMESPACE
from hearth.formats.anvil import read_area
from hearth.formats.anvil.folders import is_world as is_world
from hearth.formats.saved_area import SavedArea, area_of_schematic
from hearth.persistence.scene_loading import read_raw_schematic
from hearth.styles import STYLES
from hearth.styles.climates import climate_of

if TYPE_CHECKING:
    from hearth.components import SavedLand

_BLOCKS_NAMED = 8


def load_terrain(path: str | os.PathLike[str], area: tuple[int, int, int, int] | None = None) -> SavedLand:
    """Read land from a world folder, region folder or .mca file of 1.18 or later, or from a schematic.

    `area` is (x0, z0, x1, z1): any two opposite corners, both included. A world needs it, in its own coordinates.
    Nothing is written to `path`.
    """
    if area is not None:
        area = _checked_area(area)
    if not is_world(Path(path)):
        saved = area_of_schematic(read_raw_schematic(path), area)
    elif area is None:
        raise ValueError("a world needs an area: two corners, as in area=(x0, z0, x1, z1)")
    else:
        saved = read_area(path, area)
    from hearth.components import SavedLand  # slow to import, and reloading a scene needs no components

    land = SavedLand(replace(saved, source=Path(path).resolve()), _style_for(saved.biomes))
    land.notices.extend(_notices(saved))
    return land


def _checked_area(area: tuple[int, int, int, int]) -> tuple[int, int, int, int]:
    try:
        x0, z0, x1, z1 = map(operator.index, area)
    except (TypeError, ValueError):
        raise ValueError(
            f"area must be four whole numbers (x0, z0, x1, z1), such as (0, 0, 127, 127), not {area!r}"
        ) from None
    return x0, z0, x1, z1


def _notices(saved: SavedArea) -> Iterator[str]:
    yield from saved.notices
    counts = Counter[str]()
    for text, cells in saved.foreign.items():
        counts[text.partition("[")[0].removeprefix(NAMESPACE)] += len(cells)
    if counts:
        names = ", ".join(f"{name} ({count:,})" for name, count in counts.most_common(_BLOCKS_NAMED))
        if len(counts) > _BLOCKS_NAMED:
            names += f" and {len(counts) - _BLOCKS_NAMED:,} more kinds"
        yield f"1.21.1 lacks these blocks, which are kept unless they are known as wild plants, trees or rock: {names}"


def _style_for(biomes: Counter[str]) -> str | None:
    """Return the style whose first climate is that of the most chunks, or None if no biome suggests one."""
    climate = climate_of(biomes)
    return next((name for name, style in STYLES.items() if style.climates[0] == climate), None)
