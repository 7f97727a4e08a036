"""Finds level ground near the streets for gardens, pens and shelters."""

from collections.abc import Iterator

import numpy as np

from hearth.components.survey.view_direction import Outlook
from hearth.components.ways.street_grading import Network
from hearth.environment.hashing import white
from hearth.environment.masks import distance_to, extremes, window_sums
from hearth.geometry import SIDES, STEP, Box, Frame, Pos
from hearth.geometry.keys import Mask

_MOST_RELIEF = 4  # blocks
_FARTHEST_FROM_STREET = 16  # columns

_RELIEF_COST = 3.0  # for each block
_STREET_DISTANCE_COST = 1.8  # for each column
_CENTRE_DISTANCE_COST = 0.4  # for each column off the preferred distance
_HOUSE_DISTANCE_COST = 1.6  # for each column
_BLOCKING_VIEW_COST = 30  # for something tall in front of the centre
_RANDOM_COST = 2  # at most

_GATES_PER_FACING = 120
_BEST_GATES = 4
_FALLBACK_GATES = 12
_FALLBACK_GATES_APART = 6  # columns


class GardenSites:
    """Finds places for small rectangular parcels, and keeps track of those that are taken."""

    def __init__(self, network: Network, taken: Mask, outlook: Outlook, seed: int) -> None:
        self._land = land = network.land
        self._outlook = outlook
        self._seed = seed
        self._to_street = distance_to(network.mask, _FARTHEST_FROM_STREET)
        self._to_house = distance_to(taken & ~land.barred & ~network.mask, _FARTHEST_FROM_STREET)
        self._parcels = np.zeros(land.shape, np.bool_)
        #: The columns that no further parcel may use.
        self.closed = taken | (self._to_street < 2) | (land.shore < 2)

    def gates(self, parcel: Box, from_centre: int, tall: bool) -> Iterator[Frame]:
        """Yield places for a parcel's gate, about `from_centre` columns from the centre, in the settlement's frame.

        The best few come first. Then come some further apart, to which it can move if an edit takes its ground.
        """
        options = [option for facing in SIDES for option in self._options(parcel, facing, from_centre, tall)]
        chosen: list[Pos] = []
        for _, at, facing in sorted(options):
            distances = (abs(at[0] - x) + abs(at[2] - z) for x, _, z in chosen)
            if len(chosen) < _BEST_GATES or min(distances) >= _FALLBACK_GATES_APART:
                chosen.append(at)
                yield Frame.at(at, facing)
                if len(chosen) == _BEST_GATES + _FALLBACK_GATES:
                    return

    def take(self, gate: Pos, parcel: Box) -> None:
        """Close a parcel's columns and those round its gate. Both are given in the settlement's frame."""
        west, north = self._land.corner
        box = parcel.moved(-west, 0, -north)
        self._parcels |= self._land.rectangle(box.x0, box.z0, box.x1, box.z1)
        x, z = gate[0] - west, gate[2] - north
        self.closed |= self._parcels | self._land.rectangle(x - 1, z - 1, x + 1, z + 1)

    def _options(self, parcel: Box, facing: str, from_centre: int, tall: bool) -> Iterator[tuple[float, Pos, str]]:
        """Yield the cost, position and facing of the cheapest gates that face one way."""
        land = self._land
        box = Frame.at((0, 0, 0), facing).box(parcel)
        width, _, depth = box.size
        if width + 6 > land.shape[0] or depth + 6 > land.shape[1]:
            return
        # Each candidate is given by its north-west corner. Every second one is enough.
        west, north = np.nonzero(window_sums(self.closed, width, depth) == 0)
        keep = land.has(west, north, 3) & land.has(west + width, north + depth, 3) & ((west + north) % 2 == 0)
        west, north = west[keep], north[keep]
        x, z = west - box.x0, north - box.z0
        y = (2 * window_sums(land.floor, width, depth)[west, north] + box.volume) // (2 * box.volume)  # rounded mean
        middle = west + width // 2, north + depth // 2
        lowest, highest = extremes(land.floor, width, depth)
        relief = (highest - lowest)[west, north]
        ahead, aside = self._outlook.ahead_and_aside(*middle)

        cost = _RELIEF_COST * relief + _STREET_DISTANCE_COST * self._to_street[x, z]
        cost += _CENTRE_DISTANCE_COST * np.abs(np.sqrt(ahead * ahead + aside * aside) - from_centre)
        cost += _RANDOM_COST * white(self._seed, x, z) + _HOUSE_DISTANCE_COST * self._to_house[middle]
        if tall:
            cost += _BLOCKING_VIEW_COST * (ahead > np.abs(aside) - 6)
        dx, _, dz = STEP[facing]
        gate_is_free = land.dry[x, z] & ~self._parcels[x, z] & ~self._parcels[x + dx, z + dz]
        near_street = self._to_street[x, z] < _FARTHEST_FROM_STREET
        possible = np.flatnonzero(gate_is_free & near_street & (relief <= _MOST_RELIEF))
        for n in possible[np.argsort(cost[possible], kind="stable")[:_GATES_PER_FACING]].tolist():
            yield float(cost[n]), land.pos((x[n], z[n]), y[n]), facing
