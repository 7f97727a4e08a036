"""Measuring the ground from its blocks and their owners' grants, whatever made it."""

from dataclasses import dataclass

import numpy as np
from numpy.typing import NDArray

from hearth.blocks import UNKNOWN, tables
from hearth.geometry import Box
from hearth.geometry.keys import Mask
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
    #: Whether water stands on it.
    flooded: Mask
    #: Cells, indexed `[x, y, z]`, with a block that gives way to no earthwork.
    fixtures: Mask
    #: Those, and the cells that others have claimed.
    obstacles: Mask

    def index(self, x: int, z: int) -> tuple[int, int]:
        return x - self.box.x0, z - self.box.z0

    def columns(self, box: Box) -> tuple[slice, slice]:
        """The index of the columns under a box that lies within this one."""
        return slice(box.x0 - self.box.x0, box.x1 - self.box.x0 + 1), slice(
            box.z0 - self.box.z0, box.z1 - self.box.z0 + 1
        )

    @property
    def coordinates(self) -> tuple[Heights, Heights]:
        """The x and the z of each column."""
        columns = np.indices(self.height.shape, np.int64)
        return columns[0] + self.box.x0, columns[1] + self.box.z0

    @property
    def cover(self) -> Mask:
        """The cells, indexed `[x, y, z]`, that hold any block."""
        filled: Mask = (self.sample.states != 0) & (self.sample.states != UNKNOWN)
        return filled

    @property
    def vacant(self) -> Mask:
        """Dry columns with no obstacle on or above their surface."""
        above = np.arange(self.box.y0, self.box.y1 + 1, dtype=np.int64)[:, None] >= self.height[:, None]
        vacant: Mask = self.found & ~self.flooded & ~(self.obstacles & above).any(axis=1)
        return vacant


def survey(view: View, box: Box) -> Ground:
    """Read a box and find the highest ground in each column."""
    sample = view.read(box)
    states, diggable = sample.states, sample.granting(EXCAVATE)
    firm = diggable & tables.solid()[states]
    top = box.size[1] - 1 - firm[:, ::-1].argmax(axis=1).astype(np.int64)
    over = np.take_along_axis(states, np.minimum(top + 1, box.size[1] - 1)[:, None], axis=1)[:, 0]
    found = firm.any(axis=1) & ~firm[:, -1] & (over != UNKNOWN)
    filled = (states != 0) & (states != UNKNOWN)
    fixtures = filled & ~diggable & ~sample.granting(CLEAR)
    return Ground(
        box,
        sample,
        found,
        np.where(found, top + box.y0, box.y0 - 1),
        found & (tables.wet() | tables.named("lava"))[over],
        fixtures,
        fixtures | sample.claimed(),
    )
