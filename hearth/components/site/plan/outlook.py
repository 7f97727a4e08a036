"""A village is a stage: open towards the low ground."""

from math import hypot
from typing import Any, NamedTuple

import numpy as np
from numpy.typing import NDArray

from hearth.components.site.plan.land import Column, Land, Point

_SEEN = 55

Numbers = NDArray[np.float64]


class Outlook(NamedTuple):
    centre: Column
    #: A unit vector towards the lowest ground and water around.
    view: Point

    @classmethod
    def of(cls, land: Land, centre: Column) -> "Outlook":
        x, z = np.nonzero(land.stroke([centre], _SEEN))
        lower = land.top[centre] - land.floor[x, z].clip(max=land.top[centre] + 4)
        east, south = (int((lower * each).sum()) for each in (x - centre[0], z - centre[1]))
        length = hypot(east, south)
        return cls(centre, (east / length, south / length) if length else (0.0, 1.0))

    def seen(self, x: NDArray[Any], z: NDArray[Any]) -> tuple[Numbers, Numbers]:
        """How far places lie ahead of the centre, and aside."""
        (east, south), a, b = self.view, x - float(self.centre[0]), z - float(self.centre[1])
        return a * east + b * south, b * east - a * south

    def place(self, ahead: float, aside: float) -> Point:
        (east, south), (x, z) = self.view, self.centre
        return x + ahead * east - aside * south, z + ahead * south + aside * east
