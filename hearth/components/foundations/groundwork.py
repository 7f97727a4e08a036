"""The ground under and around a base, and the blocks that a footing means to change in it."""

import numpy as np

from hearth.blocks import UNKNOWN, State, StateIds, block
from hearth.components.foundations.earthworks import regraded
from hearth.environment import Ground
from hearth.environment.ground import Heights
from hearth.environment.masks import distance_to
from hearth.geometry import Box, Region
from hearth.geometry.keys import Mask
from hearth.styles import Palette
from hearth.toolkit.gradients import blend

#: How far from its base a footing may work.
REACH = 4
#: The ground that a building keeps for itself around its base.
MARGIN = 2


class Groundwork:
    """Arrays are indexed `[x, z]` over `ground.box`. The structure's own ground level is y = -1."""

    #: In columns: how far from the base `around` extends.
    reach = REACH

    def __init__(self, ground: Ground, base: Region, palette: Palette, seed: int) -> None:
        self.ground, self.palette, self.seed = ground, palette, seed
        cells, (x, z) = base.mask(ground.box), ground.coordinates
        #: The columns of the base, and the y of the cell that must be firm in each.
        self.under: Mask = np.asarray(cells.any(axis=1))
        self.level: Heights = np.where(self.under, cells.argmax(axis=1) + ground.box.y0, -1)
        #: The y of the firm ground that bears each column.
        self.support = ground.bearing(np.minimum(ground.height, np.where(self.under, self.level, ground.height)))
        self.distance = distance_to(self.under, REACH + 1)
        lane = (np.abs(x) <= 1) & (z >= 0)
        #: The columns around the base that may be worked. The lane before the door is left for the approach.
        self.around: Mask = ~self.under & ~lane & (self.distance <= REACH) & ground.unobstructed
        self.around &= self.support >= ground.box.y0
        #: What is to be written in each cell; `UNKNOWN` leaves it as it is.
        self.blocks: StateIds = np.full(ground.box.size, UNKNOWN, np.uint16)
        self.blocks[self.cells(self.under, self.level + 1, ground.box.y1) & ground.cover] = 0

    def keep_off(self, own: Box | None, others: list[Box]) -> None:
        """Leave the ground that a neighbour's footing may work, so that neither comes to rest on the other."""
        x, z = self.ground.coordinates

        def within(box: Box) -> Mask:
            return np.asarray((x >= box.x0) & (x <= box.x1) & (z >= box.z0) & (z <= box.z1))

        for other in (lot.grown(REACH - MARGIN) for lot in others):
            if other.layers(0).overlaps(self.ground.box.layers(0)):
                self.around &= ~within(other) | (within(own) if own else False)

    def cells(self, columns: Mask, low: Heights | int, high: Heights | int) -> Mask:
        """The cells of some columns, between two heights and including both."""
        lows, highs = (np.broadcast_to(each, columns.shape)[:, None] for each in (low, high))
        return np.asarray(columns[:, None] & (self.ground.ys >= lows) & (self.ground.ys <= highs))

    def put(self, columns: Mask, low: Heights | int, high: Heights | int, what: str | State) -> None:
        self.blocks[self.cells(columns, low, high)] = block(what).id

    def masonry(self, columns: Mask, low: Heights | int, high: Heights | int) -> None:
        cells = self.cells(columns, low, high)
        self.blocks[cells] = blend(
            self.palette.base, Region.from_mask(cells, self.ground.box.low).keys, -4, 16, self.seed
        )

    def regrade(self, columns: Mask, lowest: Heights | int, highest: Heights | int) -> None:
        """Cut or bank up dry columns around the base to between two heights, and turf them."""
        ground = self.ground
        earth = regraded(
            ground, ground.height.clip(lowest, highest), columns & self.around, np.where(self.under, -1, ground.height)
        )
        np.copyto(self.blocks, earth, where=earth != UNKNOWN)

    def ease(self) -> None:
        """Cut the ground back from the walls in steps."""
        height = self.ground.height
        highest = np.where(self.distance < REACH, self.distance - 2, height)
        self.regrade(self.distance <= REACH, np.minimum(height.clip(max=-1), highest), highest)
