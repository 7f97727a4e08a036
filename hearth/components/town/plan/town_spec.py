"""What the town planner is asked for, how much ground that takes, and how the town is divided into districts."""

from collections.abc import Callable, Sequence
from math import hypot, sqrt
from typing import NamedTuple

from hearth.components.plots.building_outline import Outline

#: In columns: the ground that one building takes, with its share of street.
_TERRACED_AREA = 330
_DETACHED_AREA = 750
#: The area of dry ground in a circle of radius 1, if water takes a quarter of it.
_DRY_CIRCLE = 2.4
_CENTRE_RADIUS = 48  # columns, at most
CENTRE = "centre"
DISTRICTS = (CENTRE, *(f"{side}_{ring}" for side in ("north", "east", "south", "west") for ring in ("quarter", "end")))


class TownSpec(NamedTuple):
    """The names of the buildings of each kind, the most central first, and the town's settings."""

    landmarks: Sequence[str]
    terraced: Sequence[str]
    detached: Sequence[str]
    outlying: Sequence[str]
    #: Returns the outline of a free-standing building, from the name of its district and its own.
    outline: Callable[[str, str], Outline]
    #: The depth of a terraced lot, in columns.
    depth: int
    wall: bool

    @property
    def inner_radius(self) -> float:
        """The radius of the ground that the market, the terraces and the landmarks take."""
        return sqrt((_TERRACED_AREA * len(self.terraced) + _DETACHED_AREA * (len(self.landmarks) + 1)) / _DRY_CIRCLE)

    @property
    def outer_radius(self) -> float:
        """The radius of the ground that all the buildings take."""
        inner = self.inner_radius
        return sqrt(inner * inner + _DETACHED_AREA * (len(self.detached) + len(self.outlying)) / _DRY_CIRCLE)

    def district_at(self, east: int, south: int) -> str:
        """Return the name of the district that lies so many columns east and south of the market."""
        distance = hypot(east, south)
        if distance < min(self.inner_radius, _CENTRE_RADIUS):
            return CENTRE
        ring = "quarter" if distance < self.inner_radius else "end"
        if abs(east) > abs(south):
            return f"east_{ring}" if east > 0 else f"west_{ring}"
        return f"south_{ring}" if south > 0 else f"north_{ring}"
