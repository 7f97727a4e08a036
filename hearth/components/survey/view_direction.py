"""A village is a stage: open towards the low ground."""

from typing import Any, NamedTuple

import numpy as np
from numpy.typing import NDArray

from hearth.components.survey.ground_maps import Column, GroundMaps, Point
from hearth.environment.view_direction import view_from

Numbers = NDArray[np.float64]


class Outlook(NamedTuple):
    centre: Column
    #: A unit vector.
    view: Point

    @classmethod
    def of(cls, land: GroundMaps, centre: Column) -> "Outlook":
        return cls(centre, view_from(land.ground, centre))

    def seen(self, x: NDArray[Any], z: NDArray[Any]) -> tuple[Numbers, Numbers]:
        """How far places lie ahead of the centre, and aside."""
        (east, south), a, b = self.view, x - float(self.centre[0]), z - float(self.centre[1])
        return a * east + b * south, b * east - a * south

    def place(self, ahead: float, aside: float) -> Point:
        (east, south), (x, z) = self.view, self.centre
        return x + ahead * east - aside * south, z + ahead * south + aside * east
