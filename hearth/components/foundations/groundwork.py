"""The ground under and around a base, and the blocks that a footing plans to change in it."""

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

#: In columns: how far from its base a footing may work.
REACH = 4
#: In columns: the ground that a building keeps for itself around its base.
MARGIN = 2


class Groundwork:
    """The measured ground that `Footing.shape` is given, with methods that plan the footing's blocks.

    Arrays are indexed `[x, z]` over `ground.box`. The structure's own ground level is y = -1.

    - `under`, `level`: the columns of the base, and the y that must be firm in each.
    - `support`: the y of the firm ground in each column.
    - `around`, `distance`: the columns near the base that may be worked, and how far each is from it.
    - `ground`, `palette`: the survey, and the building's materials.
    """

    #: In columns: how far from the base `around` extends.
    reach = REACH

    def __init__(self, ground: Ground, base: Region, palette: Palette, seed: int) -> None:
        self.ground = ground
        self.palette = palette
        self.seed = seed
        cells = base.mask(ground.box)
        x, z = ground.coordinates
        #: The columns of the base.
        self.under: Mask = np.asarray(cells.any(axis=1))
        #: The y of the cell that must be firm in each of those; elsewhere -1.
        self.level: Heights = np.where(self.under, cells.argmax(axis=1) + ground.box.y0, -1)
        #: The y of the firm ground that bears each column.
        self.support = ground.bearing(np.minimum(ground.height, np.where(self.under, self.level, ground.height)))
        #: How many columns each is from the base, up to `reach + 1`.
        self.distance = distance_to(self.under, REACH + 1)
        lane = (np.abs(x) <= 1) & (z >= 0)
        #: The columns around the base that may be worked. The lane before the door is left for the approach.
        self.around: Mask = ~self.under & ~lane & (self.distance <= REACH) & ground.unobstructed
        self.around &= self.support >= ground.box.y0
        #: What is to be written in each cell; `UNKNOWN` leaves it as it is.
        self.blocks: StateIds = np.full(ground.box.size, UNKNOWN, np.uint16)
        self.blocks[self.cells(self.under, self.level + 1, ground.box.y1) & ground.cover] = 0

    def keep_off(self, own: Box | None, others: list[Box]) -> None:
        """Remove from `around` what the footings of other lots may change, so that neither rests on the other."""
        x, z = self.ground.coordinates

        def within(box: Box) -> Mask:
            return np.asarray((x >= box.x0) & (x <= box.x1) & (z >= box.z0) & (z <= box.z1))

        for other in (lot.grown(REACH - MARGIN) for lot in others):
            if other.layers(0).overlaps(self.ground.box.layers(0)):
                self.around &= ~within(other) | (within(own) if own else False)

    def keep_within(self, box: Box) -> None:
        """Remove from `around` the columns outside a box."""
        x, z = self.ground.coordinates
        self.around &= (x >= box.x0) & (x <= box.x1) & (z >= box.z0) & (z <= box.z1)

    def cells(self, columns: Mask, low: Heights | int, high: Heights | int) -> Mask:
        """The cells of some columns, between two heights and including both."""
        lows, highs = (np.broadcast_to(each, columns.shape)[:, None] for each in (low, high))
        return np.asarray(columns[:, None] & (self.ground.ys >= lows) & (self.ground.ys <= highs))

    def put(self, columns: Mask, low: Heights | int, high: Heights | int, what: str | State) -> None:
        """Plan one block for some columns, from the y `low` to the y `high`."""
        self.blocks[self.cells(columns, low, high)] = block(what).id

    def masonry(self, columns: Mask, low: Heights | int, high: Heights | int) -> None:
        """Like `put`, with a mix of the palette's `base` blocks."""
        cells = self.cells(columns, low, high)
        keys = Region.from_mask(cells, self.ground.box.low).keys
        self.blocks[cells] = blend(self.palette.base, keys, low=-4, high=16, seed=self.seed)

    def regrade(self, columns: Mask, lowest: Heights | int, highest: Heights | int) -> None:
        """Cut or fill dry columns around the base to between two heights, and give them a natural surface."""
        ground = self.ground
        wanted = ground.height.clip(lowest, highest)
        earth = regraded(ground, wanted, workable=columns & self.around, others=np.where(self.under, -1, ground.height))
        np.copyto(self.blocks, earth, where=earth != UNKNOWN)

    def ease(self) -> None:
        """Cut the ground back from the walls in steps."""
        height = self.ground.height
        highest = np.where(self.distance < REACH, self.distance - 2, height)
        self.regrade(self.distance <= REACH, np.minimum(height.clip(max=-1), highest), highest)
