"""Which cells of a terrain are solid and which hold water, once its shapes are added and hollowed out."""

from typing import NamedTuple

import numpy as np

from hearth.blocks import BlockVolume, block
from hearth.components.land.heights import Relief
from hearth.environment import Shape
from hearth.environment.ground import Heights
from hearth.geometry import Box
from hearth.geometry.keys import Mask
from hearth.physics import floating


class LandCells(NamedTuple):
    """The solid and the flooded cells of a box. Masks are indexed `[x, y, z]` from its low corner."""

    box: Box
    solid: Mask
    water: Mask
    #: The highest solid block of each column, and the water levels.
    relief: Relief

    @property
    def y(self) -> Heights:
        """The y of each layer, shaped to broadcast against the masks."""
        return np.arange(self.box.y0, self.box.y1 + 1, dtype=np.int64)[:, None]


def land_cells(box: Box, relief: Relief, add: Shape | None, hollow: Shape | None, seed: int) -> LandCells:
    """Fill a box up to the relief, then add and hollow the shapes. Hollows flood, and keep the lowest layer."""
    y = np.arange(box.y0, box.y1 + 1, dtype=np.int64)[:, None]
    solid = y <= relief.heights[:, None]
    if add is not None:
        solid |= add.cells(box, seed)
    if hollow is not None:
        solid &= ~hollow.cells(box, seed) | (y == box.y0)
    if add is not None or hollow is not None:
        for loose in floating(BlockVolume(box, solid.astype(np.uint16) * np.uint16(block("stone").id))):
            solid &= ~loose.mask(box)
    water = ~solid & (y <= relief.levels[:, None])
    # Where a hollow or a lower water meets a pond, a layer of rock holds the pond in.
    solid |= touching(water, upwards=False) & ~water
    heights = box.y1 - solid[:, ::-1].argmax(axis=1).astype(np.int64)
    return LandCells(box, solid, water, Relief(heights, relief.levels))


def touching(cells: Mask, upwards: bool = True) -> Mask:
    """The cells that share a face with any of some cells; those above them only if `upwards`."""
    near = np.zeros_like(cells)
    near[1:] |= cells[:-1]
    near[:-1] |= cells[1:]
    near[:, :, 1:] |= cells[:, :, :-1]
    near[:, :, :-1] |= cells[:, :, 1:]
    near[:, :-1] |= cells[:, 1:]
    if upwards:
        near[:, 1:] |= cells[:, :-1]
    return near
