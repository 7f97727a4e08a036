"""Finding where each building fronts a street."""

from enum import Enum, auto
from typing import NamedTuple

import numpy as np

from hearth.components.foundations.groundwork import MARGIN
from hearth.components.plots.building_outline import Outline
from hearth.components.survey.ground_maps import Column, GroundMaps
from hearth.components.survey.view_direction import Numbers, Outlook
from hearth.components.ways.street_grading import Network
from hearth.environment.curves import distance_from
from hearth.environment.ground import Heights
from hearth.environment.hashing import white
from hearth.environment.masks import distance_to, window_sums
from hearth.geometry import SIDES, STEP, Box, Frame
from hearth.geometry.keys import Mask, unpack


class Terms(NamedTuple):
    """How much a lot may ask of its footing and of the stairs to its door."""

    #: In columns, from the street to the foremost wall or step.
    setbacks: tuple[int, ...]
    #: Pairs of how far the ground may lie above and below the building's level, in blocks. One pair must hold.
    reliefs: tuple[tuple[int, int], ...]
    #: The share of the base that may stand in water.
    wettest: float


EASY = Terms(setbacks=(2, 3, 5), reliefs=((4, 7),), wettest=0.45)
#: Near the bounds of a stepped foundation, of a terrace, and of stilts.
HARD = Terms(setbacks=(2, 3, 5, 7), reliefs=((4, 9), (6, 6)), wettest=0.9)

#: In blocks: how far down any footing reaches.
_DEEPEST_BED = 10
#: In columns: the setback of a lot that is to get a lane of its own; and that lane's cost for each column.
_LANE_SETBACK = 3
_LANE_COST = 1.0
#: Costs, in blocks of distance from the centre: for each block of relief and of setback, and for standing in water.
_RELIEF, _SETBACK, _PADDLING = 3.0, 2.0, 22
#: The cost of each block by which a footing would be more than two high, and the distance beyond which it doubles.
_PROPPED, _OUTSKIRTS = 4.0, 28
#: How much a landmark likes each block of height, how far the seed may sway a choice, and how much a house likes to
#: show its front.
_EMINENCE, _WHIM, _SHOWING = 3.0, 5, 4
#: For each block of a house's height: the cost of standing in the view, forward at all, and before the landmark.
_IN_THE_WAY, _FORWARD, _ECLIPSING = 1.6, 0.4, 0.9
#: The view is twice this wide at the centre, and widens by so much on each side for each block.
_VISTA, _WIDENING = 5, 0.45
_SAMPLING = 2


class BuildingRole(Enum):
    HOUSE = auto()
    LANDMARK = auto()
    #: A house that would stand over the water.
    WADER = auto()


class Lot(NamedTuple):
    """The cell before a building's entrance, the way that it faces, and what it reserves."""

    door: Column
    facing: str
    area: Box

    def columns(self, land: GroundMaps) -> Mask:
        return land.rectangle(self.area.x0, self.area.z0, self.area.x1, self.area.z1)

    def walls(self, land: GroundMaps) -> Mask:
        """Its columns, less the margin that a street may cross."""
        area = self.area.grown(-MARGIN, up=0, down=0)
        return land.rectangle(area.x0, area.z0, area.x1, area.z1)


def lot_at(outline: Outline, door: Column, facing: str) -> Lot:
    return Lot(door, facing, Frame.at((door[0], 0, door[1]), facing).box(outline.reserve).layers(0))


#: A lot's cost, the x and z of its door, and its facing.
_Option = tuple[float, int, int, str]


def _apart(outline: Outline, options: list[_Option], most: int, widening: int) -> list[Lot]:
    """The cheapest lots, each so many columns further from the others than the one before."""
    lots: list[Lot] = []
    for _, x, z, facing in sorted(options):
        apart = (abs(x - lot.door[0]) + abs(z - lot.door[1]) + 6 * (lot.facing != facing) for lot in lots)
        if all(distance > 1 + widening * len(lots) for distance in apart):
            lots.append(lot_at(outline, (x, z), facing))
        if len(lots) == most:
            break
    return lots


class Lots:
    """The ground that is spoken for, and the best that is left."""

    def __init__(self, network: Network, furnished: Mask, outlook: Outlook, eminence: Lot | None, seed: int) -> None:
        self._network, self._land, self._seed = network, network.land, seed
        self._outlook, self._eminence = outlook, eminence
        self.taken: Mask = network.land.barred | network.holes | furnished

    def take(self, lot: Lot) -> None:
        self.taken = self.taken | lot.columns(self._land)
        self.taken |= self._land.stroke([lot.door, self._street_before(lot)], 1) & ~self._network.mask

    def is_free(self, lot: Lot) -> bool:
        return not self.taken[lot.area.x0 : lot.area.x1 + 1, lot.area.z0 : lot.area.z1 + 1].any()

    def _street_before(self, lot: Lot) -> Column:
        (x, z), (dx, _, dz) = lot.door, STEP[lot.facing]
        ahead = [(x + n * dx, z + n * dz) for n in range(16)]
        inside = (at for at in ahead if 0 <= at[0] < self._land.shape[0] and 0 <= at[1] < self._land.shape[1])
        return next((at for at in inside if self._network.mask[at]), lot.door)

    def ranked(self, outline: Outline, role: BuildingRole, most: int, terms: Terms = EASY) -> list[Lot]:
        """The best lots on a street for a building, each further from the others than the one before."""
        network, options = self._network, []
        for facing in SIDES:
            kerb = network.walkable & ~np.roll(network.mask, STEP[facing][::2], axis=(0, 1))
            options += self._facing(outline, facing, role, terms, kerb, network.levels // 2)
        return _apart(outline, options, most, 2)

    def unserved(
        self, outline: Outline, role: BuildingRole, most: int, terms: Terms, reach: Mask
    ) -> list[tuple[Lot, Column]]:
        """The best lots that a new lane could serve, each with the column within reach at which that would end."""
        land, (x, z) = self._land, self._land.columns
        kerb = reach & ~self._network.mask & (x % 2 == 0) & (z % 2 == 0)
        levels = np.maximum(np.floor(land.smooth + 0.5).astype(np.int64), land.waterline)
        terms, away = terms._replace(setbacks=(_LANE_SETBACK,)), distance_to(self._network.mask)
        options = [
            (cost + _LANE_COST * int(away[a, b]), a, b, facing)
            for side in SIDES
            for cost, a, b, facing in self._facing(outline, side, role, terms, kerb, levels)
        ]
        ahead = max(0, outline.base.bounds.z1) + _LANE_SETBACK + 1
        return [
            (lot, (lot.door[0] + ahead * STEP[lot.facing][0], lot.door[1] + ahead * STEP[lot.facing][2]))
            for lot in _apart(outline, options, most, 4)
        ]

    def _facing(
        self, outline: Outline, facing: str, role: BuildingRole, terms: Terms, kerb: Mask, levels: Heights
    ) -> list[_Option]:
        """The lots that face one way, from the columns of a kerb at which a player stands at some levels."""
        land, network, frame, (dx, _, dz) = self._land, self._network, Frame.at((0, 0, 0), facing), STEP[facing]
        base, area = outline.base.bounds, frame.box(outline.reserve)
        near_street = (distance_to(network.walkable, 2) < 2) | network.bays
        gaps = np.repeat(np.array(terms.setbacks, np.int64) + max(0, base.z1), np.count_nonzero(kerb))
        street = np.tile(np.argwhere(kerb), (len(terms.setbacks), 1))
        x, z = street[:, 0] - dx * gaps, street[:, 1] - dz * gaps
        fits = land.has(x + area.x0, z + area.z0, 2) & land.has(x + area.x1, z + area.z1, 2)
        if not fits.any():
            return []
        fits[fits] = window_sums(self.taken, *area.size[::2])[x[fits] + area.x0, z[fits] + area.z0] == 0
        x, z, gaps, street = x[fits], z[fits], gaps[fits], street[fits]

        east, y, south = unpack(frame.keys(outline.base.keys))
        sampled = (east + south) % _SAMPLING == 0
        under = x[:, None] + east[sampled], z[:, None] + south[sampled]
        level, floor, wet = levels[street[:, 0], street[:, 1]], land.floor[under], land.wet[under]
        count = max(1, floor.shape[1])
        y_at = (land.top[under].sum(axis=1) // count).clip(level - gaps // 2, level + gaps - 1)
        y_at = np.maximum(y_at, np.where(wet, land.top[under] + 1, y_at[:, None]).max(axis=1, initial=-(1 << 20)))
        wetness = wet.sum(axis=1) / count
        possible = ~near_street[under].any(axis=1) & (y_at - level < gaps)
        cut, fill = floor.max(axis=1, initial=-(1 << 20)) - y_at, y_at - floor.min(axis=1, initial=1 << 20)
        possible &= np.any([(cut <= above) & (fill <= below) for above, below in terms.reliefs], axis=0)
        possible &= (land.buried[under] <= y_at[:, None] + y[sampled]).all(axis=1)
        possible &= y_at - land.bed[x[:, None] + east, z[:, None] + south].min(axis=1, initial=1 << 20) <= _DEEPEST_BED
        possible &= wetness <= (terms.wettest if y.min() >= -2 else 0)
        if y.min() < -2:  # a cellar must not be dug next to water
            possible &= land.shore[under].min(axis=1, initial=9) > 2
        for step in range(int(gaps.max(initial=0))):
            lane = tuple((each + d * np.minimum(step, gaps - 1)) for each, d in ((x, dx), (z, dz)))
            possible &= ~(self.taken[lane] | network.mask[lane])
            for side in (-1, 1):
                possible &= ~network.bays[(lane[0] + side * dz) % land.shape[0], (lane[1] + side * dx) % land.shape[1]]

        cost = _SETBACK * gaps + _WHIM * white(self._seed, x, z) + self._out_of_place(role, x, z, area, facing)
        cost += _RELIEF * np.abs(land.top[under] - y_at[:, None]).sum(axis=1) / count
        cost += _PADDLING * np.where(role is BuildingRole.WADER, -1.0 * (wetness > 0.15), 1.0 * (wetness > 0))
        cost += _PROPPED * (fill - 2).clip(0) * (wetness == 0)
        cost -= _EMINENCE * (role is BuildingRole.LANDMARK and not self._eminence) * y_at
        return [
            (*each, facing)
            for each in zip(cost[possible].tolist(), x[possible].tolist(), z[possible].tolist(), strict=True)
        ]

    def _out_of_place(self, role: BuildingRole, x: Heights, z: Heights, area: Box, facing: str) -> Numbers:
        """Houses draw close round the centre and leave its view open, the more so the taller they are."""
        east, south = x + (area.x0 + area.x1) / 2, z + (area.z0 + area.z1) / 2
        (ahead, aside), (view_x, view_z) = self._outlook.seen(east, south), self._outlook.view
        half, away = (area.size[0] + area.size[2]) / 4, np.sqrt(ahead * ahead + aside * aside) + 1
        in_view = ((_VISTA + _WIDENING * ahead + half - np.abs(aside)) / half).clip(0, 1.5) * (ahead / half).clip(0, 1)
        cost = area.y1 * (_IN_THE_WAY * in_view + _FORWARD * ahead / away)
        cost -= _SHOWING * (STEP[facing][0] * view_x + STEP[facing][2] * view_z)
        if role is BuildingRole.LANDMARK and self._eminence:
            a, b = east - self._eminence.area.centre[0], south - self._eminence.area.centre[2]
            return np.asarray(cost + 2 * np.sqrt(a * a + b * b))
        if self._eminence:
            sight = np.array([self._eminence.area.centre[::2], self._outlook.centre], np.float64)
            across = distance_from(sight, np.asarray(east, np.float64), np.asarray(south, np.float64))
            cost += _ECLIPSING * area.y1 * (1.2 - across / half).clip(0, 1)
        return np.asarray(cost + away + (away - _OUTSKIRTS).clip(0))
