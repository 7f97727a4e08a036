"""The built-in shapes of a volume. To add one, put a `Footprint` in `FOOTPRINTS`."""

from collections.abc import Sequence
from math import isfinite

import numpy as np
from numpy.typing import NDArray

from hearth.components import Footprint, FootprintPlan

Mask = NDArray[np.bool_]

#: The share of a regular octagon's width that is cut from each end of a side.
_CORNER = 0.29
#: In blocks: the straight side that an octagon keeps if it can, for a door or a wide window.
_SIDE = 5
#: The share of an L's or a T's width that each arm takes, and the least that it takes in blocks.
_ARM = 0.6
_NARROWEST_ARM = 5


class SquareShape(Footprint):
    """A rectangle that is as long as it is wide."""

    equilateral = True


class Octagon(Footprint):
    """A rectangle with its corners cut off."""

    equilateral = True

    def covers(self, plan: FootprintPlan) -> Mask:
        width = min(plan.length, plan.width)
        cut = max(1, min(round(_CORNER * width), (width - _SIDE) // 2))
        from_corner = (plan.length + plan.width) / 2 - 1 - abs(plan.along) - abs(plan.across)
        return np.asarray(from_corner >= cut)


class Round(Footprint):
    """A circle, or an ellipse if the program gives a length and a width that differ."""

    gables = ()
    equilateral = True

    def covers(self, plan: FootprintPlan) -> Mask:
        along = 2 * plan.along / plan.length
        across = 2 * plan.across / plan.width
        return np.asarray(along * along + across * across <= 1)


def _arm_width(plan: FootprintPlan) -> int:
    """Odd, so that an arm has one ridge line."""
    return max(_NARROWEST_ARM, int(_ARM * min(plan.length, plan.width)) // 2 * 2 + 1)


def _at_the_back(plan: FootprintPlan) -> Mask:
    return np.asarray(plan.across <= _arm_width(plan) - plan.width / 2)


class LShape(Footprint):
    """A range along the back, and an arm that comes forward from one end."""

    gables = ("left", "front")
    smallest = 9
    reversible = True

    def covers(self, plan: FootprintPlan) -> Mask:
        return _at_the_back(plan) | (plan.along >= plan.length / 2 - _arm_width(plan))


class TShape(Footprint):
    """A range along the back, and an arm that comes forward from its middle."""

    gables = ("left", "right", "front")
    smallest = 9

    def covers(self, plan: FootprintPlan) -> Mask:
        return _at_the_back(plan) | (abs(plan.along) <= _arm_width(plan) / 2)


class Polygon(Footprint):
    """A footprint with straight sides between `corners`, which are stretched to the volume's length and width.

    Each corner is a pair: how far to the right it is, and how far to the front. Its roof slopes on every side.
    """

    gables = ()
    smallest = 7
    corners: NDArray[np.float64]

    def __init__(self, corners: Sequence[tuple[float, float]], name: str = "") -> None:
        super().__init__(name)
        pairs = all(len(corner) == 2 and all(map(isfinite, corner)) for corner in corners)
        if len(corners) < 3 or not pairs or any(min(axis) == max(axis) for axis in zip(*corners, strict=True)):
            raise ValueError(f"a polygon's corners are three or more pairs that enclose an area, not {corners!r}")
        self.corners = np.array(corners, np.float64)

    def covers(self, plan: FootprintPlan) -> Mask:
        low, high = self.corners.min(axis=0), self.corners.max(axis=0)
        corners = ((self.corners - low) / (high - low) - 0.5) * (plan.length, plan.width)
        # A column is inside if a line from it to the nearer end crosses an odd number of sides. Always going one way
        # would treat columns that lie exactly on a side differently to the left and to the right.
        outward = np.where(plan.along < 0, -1, 1)
        inside = np.zeros(plan.along.shape, np.bool_)
        for (x0, z0), (x1, z1) in zip(corners, np.roll(corners, 1, axis=0), strict=True):
            if z0 != z1:
                crossing = x0 + (plan.across - z0) * (x1 - x0) / (z1 - z0)
                inside ^= ((z0 > plan.across) != (z1 > plan.across)) & (outward * (crossing - plan.along) > -1e-9)
        return inside


FOOTPRINTS: dict[str, Footprint] = {
    shape.name: shape
    for shape in (
        Footprint("rectangle"),
        SquareShape("square"),
        Octagon("octagon"),
        Round("round"),
        LShape("L"),
        TShape("T"),
    )
}
