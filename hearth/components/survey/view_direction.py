"""The direction from which a village is best seen, which is from the low ground, and coordinates aligned with it."""

from typing import Any, NamedTuple

import numpy as np
from numpy.typing import NDArray

from hearth.components.survey.ground_maps import Column, GroundMaps, Point
from hearth.environment.view_direction import view_from

Numbers = NDArray[np.float64]


class Outlook(NamedTuple):
    """The centre of a place, and the direction in which it lies open to view."""

    centre: Column
    #: A unit vector.
    view: Point

    @classmethod
    def of(cls, land: GroundMaps, centre: Column) -> "Outlook":
        return cls(centre, view_from(land.ground, centre))

    def ahead_and_aside(self, x: NDArray[Any], z: NDArray[Any]) -> tuple[Numbers, Numbers]:
        """For some columns: their distances from the centre along the view, and across it."""
        east, south = self.view
        dx = x - float(self.centre[0])
        dz = z - float(self.centre[1])
        return dx * east + dz * south, dz * east - dx * south

    def place(self, ahead: float, aside: float) -> Point:
        """The point at such distances along and across the view: the inverse of `ahead_and_aside`."""
        east, south = self.view
        x, z = self.centre
        return x + ahead * east - aside * south, z + ahead * south + aside * east
