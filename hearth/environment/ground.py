"""Measuring the ground from its blocks and their owners' grants, whatever made it."""

from dataclasses import dataclass
from functools import cache, cached_property

import numpy as np
from numpy.typing import NDArray

from hearth.blocks import UNKNOWN, StateIds, tables
from hearth.environment.masks import beside, distance_to, steepness
from hearth.geometry import Box, Region
from hearth.geometry.box import columns
from hearth.geometry.keys import Mask, pack
from hearth.kernel import Sample, View

#: The purposes for which land gives way: soil and rock, small plants, and whole trees.
EXCAVATE, CLEAR, FELL = "excavate", "clear", "fell"

Heights = NDArray[np.int64]


@dataclass(frozen=True)
class Ground:
    """The columns of a box. Arrays are indexed `[x, z]` from its low corner; heights are in the reader's frame."""

    box: Box
    sample: Sample
    #: Whether the column has a surface within the box: firm, diggable, and with known space above it.
    found: Mask
    #: The y of that surface's block; one below the box where there is none.
    height: Heights
    #: Whether water or ice stands on it.
    flooded: Mask
    #: Cells, indexed `[x, y, z]`, with a block that gives way to no earthwork.
    fixtures: Mask
    #: Those, and the cells that others have claimed.
    obstacles: Mask

    def index(self, x: int, z: int) -> tuple[int, int]:
        return x - self.box.x0, z - self.box.z0

    def columns(self, box: Box) -> tuple[slice, slice]:
        """The index of the columns under a box that lies within this one."""
        return columns(box, self.box)

    @property
    def coordinates(self) -> tuple[Heights, Heights]:
        """The x and the z of each column."""
        columns = np.indices(self.height.shape, np.int64)
        return columns[0] + self.box.x0, columns[1] + self.box.z0

    def cells(self, columns: Mask, y: Heights | int) -> Region:
        """One cell in each of some columns."""
        x, z = self.coordinates
        return Region(np.sort(pack(x, y, z)[columns], kind="stable"))

    @property
    def ys(self) -> Heights:
        """The y of each layer, shaped to compare with `height[:, None]` cell by cell."""
        return np.arange(self.box.y0, self.box.y1 + 1, dtype=np.int64)[:, None]

    @cached_property
    def cover(self) -> Mask:
        """The cells, indexed `[x, y, z]`, that hold any block."""
        filled: Mask = (self.sample.states != 0) & (self.sample.states != UNKNOWN)
        return filled

    @cached_property
    def unobstructed(self) -> Mask:
        """Columns, dry or not, with no obstacle on or above their surface."""
        return np.asarray(self.found & ~(self.obstacles & (self.ys >= self.height[:, None])).any(axis=1))

    @property
    def vacant(self) -> Mask:
        """Dry columns with no obstacle on or above their surface."""
        return self.unobstructed & ~self.flooded

    @property
    def material(self) -> StateIds:
        """The state of each column's surface block; `UNKNOWN` where there is none."""
        layer = (self.height - self.box.y0).clip(0)[:, None]
        return np.where(self.found, np.take_along_axis(self.sample.states, layer, axis=1)[:, 0], UNKNOWN).astype(
            np.uint16
        )

    @cached_property
    def water(self) -> Heights:
        """The y of the top of the water on each column; its `height` where it is dry."""
        water, (x, z) = self.height.copy(), np.nonzero(self.flooded)
        wet = watery()[self.sample.states[x, :, z]] & (self.ys[:, 0] > water[x, z, None])
        water[x, z] += wet.sum(axis=1)
        return water

    @property
    def waterline(self) -> Heights:
        """The y of the top of any water beside each column, below which a cut would flood; or the box's floor."""
        return np.asarray(beside(np.where(self.flooded, self.water, self.box.y0)).max(axis=0))

    @property
    def slope(self) -> NDArray[np.float64]:
        """Rise over run, between the columns on either side."""
        return steepness(self.height)

    @property
    def headroom(self) -> Heights:
        """How many cells above each surface are known to be empty, within the box."""
        above = self.ys > self.height[:, None]
        empty = np.logical_and.accumulate((self.sample.states == 0) | ~above, axis=1)
        return np.asarray((empty & above).sum(axis=1) * self.found, np.int64)

    @property
    def protected(self) -> Mask:
        """The cells, indexed `[x, y, z]`, that others have reserved."""
        return self.sample.claimed("reserve")

    @property
    def ways(self) -> dict[tuple[int, int], int]:
        """For each column of a street or path, the height of its walking surface in half blocks."""
        sample, box = self.sample, self.box
        paving = sample.part_of("path")[:, :-1] & (sample.claimed("clear") & ~self.cover)[:, 1:]
        half = tables.having("type", "bottom")[sample.states]
        cells = np.argwhere(paving).tolist()
        return {(x + box.x0, z + box.z0): 2 * (y + box.y0 + 1) - int(half[x, y, z]) for x, y, z in cells}

    def clearance(self, most: int) -> Heights:
        """How far each column is from one that is not vacant, up to `most`."""
        return distance_to(~self.vacant, most)

    def bearing(self, at_most: Heights | int, thickness: int = 2) -> Heights:
        """The highest block, up to some y, that tops so much firm ground; one below the box where none does.

        A crust over a cave bears nothing.
        """
        firm = self.sample.granting(EXCAVATE) & tables.sturdy("up").take(self.sample.states)
        thick = firm & (self.ys <= np.broadcast_to(at_most, self.height.shape)[:, None])
        beneath = firm | (self.sample.states == UNKNOWN)  # under the floor of a superflat world
        for depth in range(1, thickness):
            thick[:, :depth] = False
            thick[:, depth:] &= beneath[:, :-depth]
        return np.where(
            thick.any(axis=1), self.box.y1 - thick[:, ::-1].argmax(axis=1).astype(np.int64), self.box.y0 - 1
        )


@cache
def _firm() -> Mask:
    return tables.full_cube() & ~tables.leaves() & ~tables.named("ice") | tables.named("dirt_path", "farmland", "mud")


@cache
def watery() -> Mask:
    """The states that count as water. Ice does, since it melts near a lamp and bears no building."""
    return tables.wet() | tables.named("ice")


def survey(view: View, box: Box, felling: bool = False) -> Ground:
    """Read a box and find the highest ground in each column. With `felling`, trees are no obstacle."""
    sample = view.read(box)
    states, diggable = sample.states, sample.granting(EXCAVATE)
    firm = diggable & _firm()[states]
    top = box.size[1] - 1 - firm[:, ::-1].argmax(axis=1).astype(np.int64)
    over = np.take_along_axis(states, np.minimum(top + 1, box.size[1] - 1)[:, None], axis=1)[:, 0]
    found = firm.any(axis=1) & ~firm[:, -1] & (over != UNKNOWN)
    filled = (states != 0) & (states != UNKNOWN)
    fixtures = filled & ~diggable & ~sample.granting(CLEAR)
    claimed = sample.claimed()
    if felling:
        trees = sample.granting(FELL)
        fixtures &= ~trees
        claimed[:, :-1] &= ~trees[:, 1:] | sample.claimed("reserve", "clear")[:, :-1]  # a tree's soil is freed with it
    return Ground(
        box,
        sample,
        found,
        np.where(found, top + box.y0, box.y0 - 1),
        found & (watery().take(over) | tables.named("lava").take(over)),
        fixtures,
        fixtures | claimed,
    )
