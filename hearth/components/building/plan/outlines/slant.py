"""`Slant`: how a volume that stands at 45 degrees lies in its building.

Such a volume is sized, joined and roofed as if it stood square, in coordinates of its own. Only then is it sampled at
the building's columns, since a `Frame` has only quarter turns.
"""

from math import floor, sqrt
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

Floats = NDArray[np.float64]
Point = tuple[float, float]

_COSINE = sqrt(0.5)


class Slant(NamedTuple):
    #: 1 if it is turned clockwise as seen from above, and -1 otherwise.
    turn: int
    #: One point, as x and z in the volume's own coordinates and as a column of the building.
    pivot: Point
    column: tuple[int, int]

    def to_own(self, x: Floats, z: Floats) -> tuple[Floats, Floats]:
        """The volume's own coordinates for columns of the building."""
        east, south = x - self.column[0], z - self.column[1]
        return (
            self.pivot[0] + (east + self.turn * south) * _COSINE,
            self.pivot[1] + (south - self.turn * east) * _COSINE,
        )

    def column_at(self, point: Point) -> tuple[int, int]:
        """The building's column that holds a point given in the volume's own coordinates."""
        x, z = point[0] - self.pivot[0], point[1] - self.pivot[1]
        return (
            self.column[0] + floor((x - self.turn * z) * _COSINE + 0.5),
            self.column[1] + floor((z + self.turn * x) * _COSINE + 0.5),
        )

    def about(self, pivot: Point) -> "Slant":
        """The same slant, shifted by under a block to put another point on a column, for symmetry about it."""
        return Slant(self.turn, pivot, self.column_at(pivot))

    def moved(self, dx: int, dz: int) -> "Slant":
        """The slant of a volume whose own coordinates and whose columns have both moved."""
        return Slant(self.turn, (self.pivot[0] + dx, self.pivot[1] + dz), (self.column[0] + dx, self.column[1] + dz))
