"""Finding where each building fronts a street."""

from math import hypot
from typing import NamedTuple

import numpy as np

from hearth.components.site.outline import Outline
from hearth.components.site.plan.hearts import Heart
from hearth.components.site.plan.land import Column, Land, Point
from hearth.components.site.plan.network import Network
from hearth.environment.hashing import white
from hearth.environment.masks import distance_to, window_sums
from hearth.geometry import SIDES, STEP, Box, Frame
from hearth.geometry.keys import Mask, unpack

#: From the street to the foremost wall or step.
_SETBACKS = (2, 3, 5)
_MOST_CUT, _MOST_FILL, _WETTEST = 5, 7, 0.6
#: Costs, in blocks of distance from the centre: for each block of relief and of setback, and for standing in water.
_RELIEF, _SETBACK, _PADDLING = 3.5, 2.0, 30
#: How much a landmark likes each block of height, and how far the seed may sway a choice.
_EMINENCE, _WHIM, _IN_THE_WAY = 4.0, 5, 0.9
#: How much less a landmark minds being far from the centre.
_ALOOF = 0.6
_SAMPLING = 2


class Lot(NamedTuple):
    """The cell before a building's entrance, the way that it faces, and what it reserves."""

    door: Column
    facing: str
    area: Box


def lot_at(outline: Outline, door: Column, facing: str) -> Lot:
    return Lot(door, facing, Frame.at((door[0], 0, door[1]), facing).box(outline.reserve).layers(0))


def _view(land: Land, centre: Column) -> Point:
    """The way from the centre towards the lowest ground and water around it, as a unit vector."""
    x, z = np.nonzero(land.stroke([centre], 55))
    lower = land.top[centre] - land.floor[x, z].clip(max=land.top[centre] + 4)
    east, south = (int((lower * each).sum()) for each in (x - centre[0], z - centre[1]))
    length = hypot(east, south) or 1
    return east / length, south / length


class Lots:
    """The ground that is spoken for, and the best that is left."""

    def __init__(self, network: Network, heart: Heart, seed: int) -> None:
        self._network, self._land, self._heart, self._seed = network, network.land, heart, seed
        self.taken: Mask = network.land.barred | network.holes
        self._view = (0.0, 0.0) if heart.organisation == "hillside" else _view(network.land, heart.centre)
        #: Whether one house is still to stand over the water.
        self._wading = heart.organisation == "waterfront"

    def take(self, lot: Lot) -> None:
        land, (west, _, north, east, _, south) = self._land, lot.area
        area = land.rectangle(west, north, east, south)
        self.taken = self.taken | area
        self._wading &= bool(np.count_nonzero(area & land.wet) < 0.15 * lot.area.volume)
        self.taken |= land.stroke([lot.door, self._street_before(lot)], 1) & ~self._network.mask

    def is_free(self, lot: Lot) -> bool:
        return not self.taken[lot.area.x0 : lot.area.x1 + 1, lot.area.z0 : lot.area.z1 + 1].any()

    def _street_before(self, lot: Lot) -> Column:
        (x, z), (dx, _, dz) = lot.door, STEP[lot.facing]
        ahead = [(x + n * dx, z + n * dz) for n in range(16)]
        inside = (at for at in ahead if 0 <= at[0] < self._land.shape[0] and 0 <= at[1] < self._land.shape[1])
        return next((at for at in inside if self._network.mask[at]), lot.door)

    def ranked(self, outline: Outline, landmark: bool, most: int) -> list[Lot]:
        """The best lots for a building, no two of them nearly the same."""
        near_street = distance_to(self._network.walkable, 2) < 2
        near_street |= self._network.bays
        options = [option for facing in SIDES for option in self._facing(outline, facing, landmark, near_street)]
        lots: list[Lot] = []
        for _, x, z, facing in sorted(options):
            if all(lot.facing != facing or abs(x - lot.door[0]) + abs(z - lot.door[1]) > 3 for lot in lots):
                lots.append(lot_at(outline, (x, z), facing))
            if len(lots) == most:
                break
        return lots

    def _facing(
        self, outline: Outline, facing: str, landmark: bool, near_street: Mask
    ) -> list[tuple[float, int, int, str]]:
        land, network, frame, (dx, _, dz) = self._land, self._network, Frame.at((0, 0, 0), facing), STEP[facing]
        base, area = outline.base.bounds, frame.box(outline.reserve)
        kerb = np.argwhere(network.walkable & ~np.roll(network.mask, (dx, dz), axis=(0, 1)))
        gaps = np.repeat(np.array(_SETBACKS, np.int64) + max(0, base.z1), len(kerb))
        street = np.tile(kerb, (len(_SETBACKS), 1))
        x, z = street[:, 0] - dx * gaps, street[:, 1] - dz * gaps
        fits = land.has(x + area.x0, z + area.z0, 2) & land.has(x + area.x1, z + area.z1, 2)
        if not fits.any():
            return []
        fits[fits] = window_sums(self.taken, *area.size[::2])[x[fits] + area.x0, z[fits] + area.z0] == 0
        x, z, gaps, street = x[fits], z[fits], gaps[fits], street[fits]

        east, y, south = unpack(frame.keys(outline.base.keys))
        sampled = (east + south) % _SAMPLING == 0
        under = x[:, None] + east[sampled], z[:, None] + south[sampled]
        level, floor, wet = network.levels[street[:, 0], street[:, 1]] // 2, land.floor[under], land.wet[under]
        count = max(1, floor.shape[1])
        y_at = (land.top[under].sum(axis=1) // count).clip(level - gaps // 2, level + gaps - 1)
        y_at = np.maximum(y_at, np.where(wet, land.top[under] + 1, y_at[:, None]).max(axis=1, initial=-(1 << 20)))
        wetness = wet.sum(axis=1) / count
        possible = ~near_street[under].any(axis=1) & (y_at - level < gaps)
        possible &= (floor.max(axis=1, initial=-(1 << 20)) - y_at < _MOST_CUT) & (
            y_at - floor.min(axis=1, initial=1 << 20) <= _MOST_FILL
        )
        possible &= wetness <= (_WETTEST if y.min() >= -2 else 0)
        if y.min() < -2:  # a cellar must not be dug next to water
            possible &= land.shore[under].min(axis=1, initial=9) > 2
        for step in range(int(gaps.max(initial=0))):
            lane = tuple((each + d * np.minimum(step, gaps - 1)) for each, d in ((x, dx), (z, dz)))
            possible &= ~(self.taken[lane] | network.mask[lane])
            for side in (-1, 1):
                possible &= ~network.bays[(lane[0] + side * dz) % land.shape[0], (lane[1] + side * dx) % land.shape[1]]

        a, b = x + (area.x0 + area.x1) / 4 - self._heart.centre[0], z + (area.z0 + area.z1) / 4 - self._heart.centre[1]
        cost = np.sqrt(a * a + b * b) * (_ALOOF if landmark else 1) + _SETBACK * gaps + _WHIM * white(self._seed, x, z)
        cost += _RELIEF * np.abs(land.top[under] - y_at[:, None]).sum(axis=1) / count
        cost += _PADDLING * np.where(self._wading and not landmark, -1.0 * (wetness > 0.2), 1.0 * (wetness > 0))
        # Houses keep out of the view, the more so the taller they are.
        ahead = (a * self._view[0] + b * self._view[1]) / np.sqrt(a * a + b * b + 1)
        cost += _IN_THE_WAY * outline.reserve.y1 * (ahead - 0.4).clip(0)
        cost -= _EMINENCE * landmark * y_at
        return [
            (*each, facing)
            for each in zip(cost[possible].tolist(), x[possible].tolist(), z[possible].tolist(), strict=True)
        ]
