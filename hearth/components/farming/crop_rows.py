"""Sows crops in rows, with the water that keeps their soil moist."""

import numpy as np

from hearth.blocks import block
from hearth.environment.masks import beside, window_sums
from hearth.geometry import Box, Pos, Region
from hearth.geometry.keys import unpack
from hearth.kernel import Build

#: The `age` at which each crop is ripe.
RIPE = {"wheat": 7, "carrots": 7, "potatoes": 7, "beetroots": 3}
#: Water keeps farmland moist for four blocks each way.
_WATERED = Box(-4, 0, -4, 4, 0, 4)


def sow_rows(build: Build, inside: Region, border: Region, crops: list[str]) -> Region:
    """Fill `inside` with rows that repeat `crops`, where "" is a path, and with water under slabs.

    Return the cells that are not water.
    """
    inner = inside.bounds
    wells = _water_cells(inside, inside | border)
    cells = inside - wells
    x, _, z = unpack(cells.keys)
    across = x - inner.x0 if inner.size[0] <= inner.size[2] else z - inner.z0
    moist = wells.swept(_WATERED).holds(cells.keys)
    for number, crop in enumerate(crops):
        row = cells.where((across % len(crops) == number) & moist)
        soil = row.moved(dy=-1)
        if not crop:
            build.put(soil, "dirt_path")
        elif crop in RIPE:
            build.put(soil, "farmland[moisture=7]")
            build.put(row, block(crop, age=RIPE[crop]))
        else:
            flower = block(crop)
            build.put(soil, "grass_block")
            build.put(row, flower)
            if "half" in flower:
                build.put(row.moved(dy=1), flower.but(half="upper"))
    build.put(wells.moved(dy=-1), "oak_slab[type=top,waterlogged=true]")
    return cells


def _water_cells(inside: Region, parcel: Region) -> Region:
    """Return a few cells whose water keeps `inside` moist. Each has the parcel's own ground on all four sides."""
    box = parcel.bounds.grown(_WATERED.x1, up=0, down=0)
    dry = inside.mask(box)[:, 0]
    possible = dry & beside(parcel.mask(box)[:, 0]).all(axis=0)
    cells: list[Pos] = []
    while True:
        newly_moist = np.pad(window_sums(dry, *_WATERED.size[::2]), _WATERED.x1) * possible
        if not newly_moist.any():
            return Region.of(cells)
        x, z = divmod(int(newly_moist.argmax()), box.size[2])
        cells.append((x + box.x0, 0, z + box.z0))
        dry[x + _WATERED.x0 : x + _WATERED.x1 + 1, z + _WATERED.z0 : z + _WATERED.z1 + 1] = False
