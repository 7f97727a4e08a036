"""Finding level ground near the streets for gardens and pens."""

from collections.abc import Iterator

import numpy as np

from hearth.components.survey.view_direction import Outlook
from hearth.components.ways.street_grading import Network
from hearth.environment.hashing import white
from hearth.environment.masks import distance_to, extremes, window_sums
from hearth.geometry import SIDES, STEP, Box, Frame, Pos
from hearth.geometry.keys import Mask

_UNEVENNESS, _FAR = 4, 16
#: Costs: for each block of relief, from a street, from the distance wished from the centre, and from a house.
_RELIEF, _ASIDE, _OFF_RING, _ADRIFT = 3.0, 1.8, 0.4, 1.6
_IN_VIEW = 30
_RANKED = 120  # gates for each facing
_BEST = 4  # gates
_SPARE = 12  # gates
_SPARES_APART = 6  # blocks


class Enclosures:
    def __init__(self, network: Network, taken: Mask, outlook: Outlook, seed: int) -> None:
        self._land, self._outlook, self._seed = network.land, outlook, seed
        self._to_street = distance_to(network.mask, _FAR)
        self.closed = taken | (self._to_street < 2) | (network.land.shore < 2)
        self._to_house = distance_to(taken & ~network.land.barred & ~network.mask, _FAR)
        self._fields = np.zeros(network.land.shape, np.bool_)

    def gates(self, parcel: Box, ring: int, tall: bool) -> Iterator[Frame]:
        """Where a parcel could have its gate, about `ring` from the centre, in the settlement's frame.

        The best few come first, and then some further apart, to which it can move if an edit takes its ground.
        """
        land, options = self._land, []
        for facing in SIDES:
            (dx, _, dz), box = STEP[facing], Frame.at((0, 0, 0), facing).box(parcel)
            size = box.size[::2]
            if size[0] + 6 > land.shape[0] or size[1] + 6 > land.shape[1]:
                continue
            west, north = np.nonzero(window_sums(self.closed, *size) == 0)
            keep = land.has(west, north, 3) & land.has(west + size[0], north + size[1], 3) & ((west + north) % 2 == 0)
            west, north = west[keep], north[keep]
            lowest, highest = extremes(land.floor, *size)
            relief = (highest - lowest)[west, north]
            x, z = west - box.x0, north - box.z0
            a, b = self._outlook.seen(west + size[0] // 2, north + size[1] // 2)
            cost = _RELIEF * relief + _ASIDE * self._to_street[x, z] + _OFF_RING * np.abs(np.sqrt(a * a + b * b) - ring)
            cost += 2 * white(self._seed, x, z) + _ADRIFT * self._to_house[west + size[0] // 2, north + size[1] // 2]
            cost += _IN_VIEW * tall * (a > np.abs(b) - 6)
            possible = np.flatnonzero(
                (relief <= _UNEVENNESS)
                & (self._to_street[x, z] < _FAR)
                & land.dry[x, z]
                & ~self._fields[x + dx, z + dz]
                & ~self._fields[x, z]
            )
            y = (2 * window_sums(land.floor, *size)[west, north] + box.volume) // (2 * box.volume)
            for n in possible[np.argsort(cost[possible], kind="stable")[:_RANKED]].tolist():
                options.append((float(cost[n]), land.pos((x[n], z[n]), y[n]), facing))
        chosen: list[Pos] = []
        for _, at, facing in sorted(options):
            if len(chosen) < _BEST or all(abs(at[0] - a) + abs(at[2] - b) >= _SPARES_APART for a, _, b in chosen):
                chosen.append(at)
                yield Frame.at(at, facing)
                if len(chosen) == _BEST + _SPARE:
                    return

    def take(self, gate: Pos, parcel: Box) -> None:
        box = parcel.moved(-self._land.corner[0], 0, -self._land.corner[1])
        self._fields |= self._land.rectangle(box.x0, box.z0, box.x1, box.z1)
        x, z = gate[0] - self._land.corner[0], gate[2] - self._land.corner[1]
        self.closed |= self._fields | self._land.rectangle(x - 1, z - 1, x + 1, z + 1)
