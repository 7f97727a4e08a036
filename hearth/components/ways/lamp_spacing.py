"""Choosing places for lamps along the streets."""

import numpy as np

from hearth.components.survey.ground_maps import EARTHWORK, Column, SitePlanFailed
from hearth.components.ways.street_grading import Network
from hearth.environment.masks import beside, distance_to, window_sums
from hearth.environment.routing import STEPS
from hearth.geometry.keys import Mask

#: In half blocks: farther than any real level.
_FAR = 1 << 20
#: In light levels: what a lamp loses on the way down its post, and the one that must be left.
_LIGHT_LOST = 4
_LANTERN_LIGHT = 15
#: In steps: how far from the first dark column a lamp may stand.
_LAMP_LEAD = 6
#: How many places for each lamp are compared by the columns that they would light.
_PLACES_COMPARED = 5


class _LampPlaces:
    """The columns on which a lamp may still stand, by kind of place."""

    def __init__(self, network: Network, way: Mask) -> None:
        land = network.land
        self._network = network
        #: The columns that need light.
        self.way = {(x, z) for x, z in np.argwhere(way).tolist()}
        #: The highest level of the street beside each column.
        self.level = beside(np.where(network.mask, network.levels, -_FAR)).max(axis=0)
        lowest = beside(np.where(network.mask, network.levels, _FAR)).min(axis=0)
        self._flat = (self.level % 2 == 0) & (self.level == lowest)
        self._verge = beside(way).any(axis=0) & ~(network.mask | network.holes) & land.dry
        self._verge &= np.abs(self.level // 2 - land.floor) < EARTHWORK
        # On a step a lamp would hang in the air, and at a corner it could cut some columns off.
        self._paving = way & (network.levels % 2 == 0) & (window_sums(np.pad(way, 1), 3, 3) >= 6)
        self._kerb = self._paving & beside(network.holes & ~network.mask).any(axis=0)

    def near(self, dark: Column) -> list[Column]:
        """The places of the best kind that there is near a dark column."""
        network = self._network
        width, depth = network.land.shape
        lead = _LAMP_LEAD - (_LANTERN_LIGHT - network.land.lamplight)
        nearby = _within(self.way, [dark], max(lead, 0))
        adjacent = dict.fromkeys((x + dx, z + dz) for x, z in nearby for dx, dz in STEPS)
        if verge := [at for at in adjacent if 0 <= at[0] < width and 0 <= at[1] < depth and self._verge[at]]:
            return [at for at in verge if self._flat[at]] or verge
        # Between houses that leave no verge, a lamp stands at the kerb.
        if kerb := [at for at in nearby if self._kerb[at]]:
            return kerb
        # In the middle of a square, it stands on the paving.
        open_paving = (distance_to(~network.walkable, 2) == 2) & (network.levels % 2 == 0)
        if middle := [at for at in _within(self.way, [dark], 3) if open_paving[at]]:
            return middle[-1:]
        return [at for at in _within(self.way, [dark], lead + 2) if self._paving[at]][:1]

    def take(self, lamp: Column) -> None:
        """Make a column a bay of the street, for a lamp to stand in."""
        network = self._network
        if not network.mask[lamp]:
            network.levels[lamp] = self.level[lamp] - self.level[lamp] % 2
        network.mask[lamp] = network.bays[lamp] = True
        self._verge[lamp] = self._kerb[lamp] = self._paving[lamp] = False


def add_lamps(network: Network, avoided: Mask, piece: Mask | None = None) -> list[Column]:
    """Add bays for lamps until the streets, or a piece of them, are lit. Returns the columns of the lamps.

    They stand outside `avoided` where that is possible.
    """
    way = network.walkable if piece is None else network.walkable & piece
    places = _LampPlaces(network, way)
    dark = dict.fromkeys(sorted(places.way))
    lamps = []
    while dark:
        first = next(iter(dark))
        options = places.near(first)
        if not options:
            raise SitePlanFailed("street.lamps", "finds no place for a lamp", first)
        # A lamp that stands farther from the first dark column lights more of the street beyond it.
        options.sort(key=lambda at: (bool(avoided[at]), -(abs(at[0] - first[0]) + abs(at[1] - first[1]))))
        lit = {at: _lit_from(network, at, int(places.level[at]), places.way) for at in options[:_PLACES_COMPARED]}
        lamp = max(lit, key=lambda at: (not avoided[at], sum(column in dark for column in lit[at])))
        places.take(lamp)
        lamps.append(lamp)
        for column in (first, *lit[lamp]):
            dark.pop(column, None)
    return lamps


def _lit_from(network: Network, lamp: Column, level: int, way: set[Column]) -> list[Column]:
    """The columns of a street that a lamp at some level would light."""
    reach = network.land.lamplight - _LIGHT_LOST
    steps = _within(way, [lamp], reach)
    return [at for at, count in steps.items() if count + max(0, level - int(network.levels[at]) + 1) // 2 <= reach]


def _within(columns: set[Column], starts: list[Column], steps: int) -> dict[Column, int]:
    """The columns that are reached in so many steps, nearest first, and the steps to each."""
    reached = dict.fromkeys(starts, 0)
    front = starts
    for step in range(1, steps + 1):
        ahead = ((x + dx, z + dz) for x, z in front for dx, dz in STEPS)
        front = list(dict.fromkeys(at for at in ahead if at in columns and at not in reached))
        reached.update(dict.fromkeys(front, step))
    return reached
