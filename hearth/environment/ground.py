"""Measuring the ground of a scene from its blocks and their owners' grants, whichever component made it."""

from dataclasses import dataclass
from functools import cache, cached_property

import numpy as np
from numpy.typing import NDArray

from hearth.blocks import UNKNOWN, StateIds, tables
from hearth.environment.masks import beside, distance_to, steepness
from hearth.geometry import Box, Pos, Region
from hearth.geometry.box import columns
from hearth.geometry.keys import Mask, pack
from hearth.kernel import Sample, View

#: The purpose of a permit to remove or replace soil and rock.
EXCAVATE = "excavate"
#: The purpose of a permit to remove small plants.
CLEAR = "clear"
#: The purpose of a permit to remove whole trees.
FELL = "fell"

Heights = NDArray[np.int64]


@dataclass(frozen=True)
class Ground:
    """What `survey` measured in each column of a box.

    Arrays are indexed `[x, z]`, or `[x, y, z]` for cells, from the low corner of the box. Heights are y coordinates in
    the frame of whoever surveyed.

    - `box`: the box that was surveyed.
    - `sample`: the states, owners and claims of its cells.
    - `found`: whether the column has a surface in the box: a firm block that may be dug, with known space above it.
    - `height`: the y of that block; one below the box where there is none.
    - `flooded`: whether water, ice or lava lies on it.
    - `obstacles`: the cells that others have claimed, or whose block may be neither dug nor cleared.
    """

    box: Box
    sample: Sample
    found: Mask
    height: Heights
    flooded: Mask
    #: Cells, indexed `[x, y, z]`, whose block may be neither dug nor cleared: `obstacles` without the claims.
    immovable: Mask
    obstacles: Mask

    def index(self, x: int, z: int) -> tuple[int, int]:
        """The index of the column (x, z) in the arrays."""
        return x - self.box.x0, z - self.box.z0

    def columns(self, box: Box) -> tuple[slice, slice]:
        """The slices that select, from the arrays, the columns of a box within this one."""
        return columns(box, self.box)

    def obstacle_in(self, column: tuple[int, int]) -> Pos:
        """For a refusal: the cell of `obstacles` that is nearest to the surface, in a column given by its index."""
        x, z = column
        ys = np.flatnonzero(self.obstacles[x, :, z]) + self.box.y0
        y = min(ys.tolist(), key=lambda y: abs(y - self.height[x, z]), default=int(self.height[x, z]))
        return int(x) + self.box.x0, y, int(z) + self.box.z0

    @property
    def coordinates(self) -> tuple[Heights, Heights]:
        """Two arrays: the x and the z of each column."""
        columns = np.indices(self.height.shape, np.int64)
        return columns[0] + self.box.x0, columns[1] + self.box.z0

    def cells(self, columns: Mask, y: Heights | int) -> Region:
        """A region with one cell in each column of a mask, at height `y`, which is a number or an array."""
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
        """Whether each column, dry or flooded, has a surface with no obstacle on or above it."""
        return np.asarray(self.found & ~(self.obstacles & (self.ys >= self.height[:, None])).any(axis=1))

    @property
    def vacant(self) -> Mask:
        """Whether each column is dry and has a surface with no obstacle on or above it."""
        return self.unobstructed & ~self.flooded

    @property
    def material(self) -> StateIds:
        """The state id of each column's surface block; `UNKNOWN` where there is none."""
        layer = (self.height - self.box.y0).clip(0)[:, None]
        surface = np.take_along_axis(self.sample.states, layer, axis=1)[:, 0]
        return np.where(self.found, surface, UNKNOWN).astype(np.uint16)

    @cached_property
    def water(self) -> Heights:
        """The y of the top of the water on each column; its `height` where it is dry."""
        water = self.height.copy()
        x, z = np.nonzero(self.flooded)
        wet = watery()[self.sample.states[x, :, z]] & (self.ys[:, 0] > water[x, z, None])
        water[x, z] += wet.sum(axis=1)
        return water

    @property
    def waterline(self) -> Heights:
        """The y of the highest water beside each column, below which a cut would flood; `box.y0` if there is none."""
        return np.asarray(beside(np.where(self.flooded, self.water, self.box.y0)).max(axis=0))

    @property
    def slope(self) -> NDArray[np.float64]:
        """The rise over run of the surface at each column, measured between the columns on either side."""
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
        """The distance in blocks from each column to the nearest one that is not `vacant`, capped at `most`."""
        return distance_to(~self.vacant, most)

    def bearing(self, at_most: Heights | int, thickness: int = 2) -> Heights:
        """For each column, the y of the highest block that can bear a foundation; one below the box if none can.

        The block lies at or below y = `at_most`, and is the top of at least `thickness` blocks of firm ground, so a
        thin crust over a cave does not count.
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
    """The states that can be the surface of the ground."""
    return tables.full_cube() & ~tables.leaves() & ~tables.named("ice") | tables.named("dirt_path", "farmland", "mud")


@cache
def watery() -> Mask:
    """The states that count as water. Ice does, since it melts near a lamp and bears no building."""
    return tables.wet() | tables.named("ice")


def survey(view: View, box: Box, felling: bool = False) -> Ground:
    """Read `box` through a site or a scene's view, and measure the highest ground in each column.

    With `felling`, trees that may be felled do not count as obstacles.
    """
    sample = view.read(box)
    states, diggable = sample.states, sample.granting(EXCAVATE)
    firm = diggable & _firm()[states]
    top = box.size[1] - 1 - firm[:, ::-1].argmax(axis=1).astype(np.int64)
    above_top = np.take_along_axis(states, np.minimum(top + 1, box.size[1] - 1)[:, None], axis=1)[:, 0]
    has_surface = firm.any(axis=1) & ~firm[:, -1] & (above_top != UNKNOWN)
    filled = (states != 0) & (states != UNKNOWN)
    immovable = filled & ~diggable & ~sample.granting(CLEAR)
    claimed = sample.claimed()
    if felling:
        trees = sample.granting(FELL)
        immovable &= ~trees
        claimed[:, :-1] &= ~trees[:, 1:] | sample.claimed("reserve", "clear")[:, :-1]  # a tree's soil is freed with it
    return Ground(
        box=box,
        sample=sample,
        found=has_surface,
        height=np.where(has_surface, top + box.y0, box.y0 - 1),
        flooded=has_surface & (watery().take(above_top) | tables.named("lava").take(above_top)),
        immovable=immovable,
        obstacles=immovable | claimed,
    )
