"""`LevelFloor`: the floor of one level, of any shape, measured within the rectangles that it may be divided into."""

from typing import NamedTuple

import numpy as np

from hearth.components.common.groups import largest_group
from hearth.geometry import Box
from hearth.geometry.box import columns
from hearth.geometry.keys import Mask


class LevelFloor(NamedTuple):
    box: Box
    #: Indexed `[x, z]` over the box.
    mask: Mask

    def within(self, rect: Box) -> "LevelFloor":
        """The part in a rectangle, with a box that fits it closely. If there is none, the box is the rectangle."""
        part = self.mask[columns(rect, self.box)]
        if part.all() or not part.any():
            return LevelFloor(rect, part)
        x, z = np.nonzero(part)
        tight = Box(int(x.min()), 0, int(z.min()), int(x.max()), 0, int(z.max())).moved(rect.x0, 0, rect.z0)
        return LevelFloor(tight, self.mask[columns(tight, self.box)])

    @property
    def area(self) -> int:
        return int(self.mask.sum())

    def can_be_a_room(self, width: int) -> bool:
        """Whether it is all one piece, and some width across. Without its corners it must hold a square one less."""
        if min(self.mask.shape) < width or self.mask.all():
            return bool(min(self.mask.shape) >= width)
        squares = np.lib.stride_tricks.sliding_window_view(self.mask, (max(1, width - 1),) * 2)
        return bool(squares.all(axis=(2, 3)).any()) and is_one_piece(self.mask)

    def dividing_line(self, share: float, by_x: bool) -> float:
        """The x, or the z, that has some share of the floor before it."""
        rows = self.mask.sum(axis=1 if by_x else 0)
        before = np.cumsum(rows) - rows / 2
        wanted = before[0] + share * (before[-1] - before[0])
        last = max(1, int(np.searchsorted(before, wanted)))
        between = (wanted - before[last - 1]) / max(1.0, before[last] - before[last - 1])
        return float(self.box.low[0 if by_x else 2] + last - 1 + between)


def is_one_piece(mask: Mask) -> bool:
    """Whether a mask has columns, and a walk over them leads from any to any other."""
    return bool(mask.any() and (largest_group(mask) == mask).all())
