"""What a town is asked to hold, how much ground that takes, and the districts into which it falls."""

from collections.abc import Callable, Sequence
from math import hypot, sqrt
from typing import NamedTuple

from hearth.components.plots.building_outline import Outline

#: The ground that a building takes with its share of street, in a terrace and apart.
_TERRACED, _DETACHED = 330, 750
_COMPASS, _CENTRAL = ("north", "east", "south", "west"), 48
CENTRE = "centre"
DISTRICTS = (CENTRE, *(f"{side}_{ring}" for side in _COMPASS for ring in ("quarter", "end")))


class TownWishes(NamedTuple):
    """The names of the buildings of each kind, those that are to be nearest the centre first."""

    landmarks: Sequence[str]
    terraced: Sequence[str]
    detached: Sequence[str]
    outlying: Sequence[str]
    #: The outline of a building that stands apart, by its district and name.
    outline: Callable[[str, str], Outline]
    depth: int
    wall: bool

    @property
    def core(self) -> float:
        """The radius of the ground that the terraces and landmarks take, if the water takes a quarter."""
        return sqrt((_TERRACED * len(self.terraced) + _DETACHED * (len(self.landmarks) + 1)) / 2.4)

    @property
    def radius(self) -> float:
        return sqrt(self.core * self.core + _DETACHED * (len(self.detached) + len(self.outlying)) / 2.4)

    def district_at(self, east: int, south: int) -> str:
        """For a place so far from the market."""
        side = _COMPASS[(1 if east > 0 else 3) if abs(east) > abs(south) else (2 if south > 0 else 0)]
        if (distance := hypot(east, south)) < min(self.core, _CENTRAL):
            return CENTRE
        return f"{side}_{'quarter' if distance < self.core else 'end'}"
