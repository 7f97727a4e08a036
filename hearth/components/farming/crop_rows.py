"""Crops in rows, and the water that keeps them."""

import numpy as np

from hearth.blocks import block
from hearth.environment.masks import beside, window_sums
from hearth.geometry import Box, Region
from hearth.geometry.keys import unpack
from hearth.kernel import Build

RIPE = {"wheat": 7, "carrots": 7, "potatoes": 7, "beetroots": 3}
#: Water keeps farmland moist for four blocks each way.
_WATERED = Box(-4, 0, -4, 4, 0, 4)


def sow_rows(build: Build, inside: Region, border: Region, crops: list[str]) -> Region:
    """Crops in rows, or where the name is empty a walk, with water under slabs. Gives the cells that are sown."""
    inner, wells = inside.bounds, _wells(inside, inside | border)
    cells = inside - wells
    x, _, z = unpack(cells.keys)
    across = x - inner.x0 if inner.size[0] <= inner.size[2] else z - inner.z0
    moist = wells.swept(_WATERED).holds(cells.keys)
    for number, crop in enumerate(crops):
        row = cells.where((across % len(crops) == number) & moist)
        build.put(row.moved(dy=-1), "farmland[moisture=7]" if crop in RIPE else "grass_block" if crop else "dirt_path")
        if crop:
            plant = block(crop, age=RIPE[crop]) if crop in RIPE else block(crop)
            build.put(row, plant)
            if "half" in plant:
                build.put(row.moved(dy=1), plant.but(half="upper"))
    build.put(wells.moved(dy=-1), "oak_slab[type=top,waterlogged=true]")
    return cells


def _wells(inside: Region, ground: Region) -> Region:
    """As few as keep the inside moist, each walled in by the parcel's own ground."""
    box = ground.bounds.grown(_WATERED.x1, 0, 0)
    area, dry = (cells.mask(box)[:, 0] for cells in (ground, inside))
    sites, wells = dry & beside(area).all(axis=0), []
    while (watered := np.pad(window_sums(dry, *_WATERED.size[::2]), _WATERED.x1) * sites).any():
        x, z = divmod(int(watered.argmax()), box.size[2])
        wells.append((x + box.x0, 0, z + box.z0))
        dry[x + _WATERED.x0 : x + _WATERED.x1 + 1, z + _WATERED.z0 : z + _WATERED.z1 + 1] = False
    return Region.of(wells)
