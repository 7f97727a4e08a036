"""Finds the lots on which a building could face a village's streets, and ranks them by cost."""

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


class LotLimits(NamedTuple):
    """The most difficult ground that a lot may have."""

    #: The distances tried from the street to the building's foremost wall or step, in columns.
    setbacks: tuple[int, ...]
    #: Pairs of how far the ground may lie above and below the building's level, in blocks. One pair must hold.
    reliefs: tuple[tuple[int, int], ...]
    #: The share of the base that may stand in water.
    wettest: float


EASY = LotLimits(setbacks=(2, 3, 5), reliefs=((4, 7),), wettest=0.45)
#: Close to the limits of a stepped foundation, of a terrace, and of stilts.
HARD = LotLimits(setbacks=(2, 3, 5, 7), reliefs=((4, 9), (6, 6)), wettest=0.9)

_DEEPEST_FOOTING = 10  # blocks
_LOWEST_WITHOUT_CELLAR = -2  # the y of a base, relative to its door
_OWN_LANE_SETBACK = 3  # columns
_FARTHEST_STREET = 16  # columns from a door
#: The ground is sampled under one column in so many of a base.
_SAMPLING = 2
#: Further from 0 than any height.
_NO_HEIGHT = 1 << 20

# A cost of 1 is as bad as standing one block further from the centre.
_LANE_COST = 1.0  # for each column of a new lane
_RELIEF_COST = 3.0  # for each block of mean cut and fill
_SETBACK_COST = 2.0  # for each column between door and street
_WATER_COST = 22  # for standing in water; a bonus for a house that prefers to
_HIGH_FOOTING_COST = 4.0  # for each block of footing beyond two
_RANDOM_COST = 5  # at most
_LANDMARK_HEIGHT_BONUS = 3.0  # for each block
_FACING_VIEW_BONUS = 4
# For each block of a building's height:
_BLOCKING_VIEW_COST = 1.6
_FOREGROUND_COST = 0.4
_HIDING_LANDMARK_COST = 0.9

#: In columns from the centre: beyond this, distance costs double.
_OUTSKIRTS = 28
#: The view from the centre is a wedge: half its width there, and how much that grows with each column.
_VIEW_HALF_WIDTH = 5
_VIEW_WIDENING = 0.45


class BuildingRole(Enum):
    HOUSE = auto()
    LANDMARK = auto()
    #: A house that prefers to stand over the water.
    OVER_WATER = auto()


class Lot(NamedTuple):
    """A building's place: the column before its entrance, the way that it faces, and the columns that it reserves."""

    door: Column
    facing: str
    area: Box

    def columns(self, land: GroundMaps) -> Mask:
        return land.rectangle(self.area.x0, self.area.z0, self.area.x1, self.area.z1)

    def walls(self, land: GroundMaps) -> Mask:
        """Return its columns without the margin, which a street may cross."""
        area = self.area.grown(-MARGIN, up=0, down=0)
        return land.rectangle(area.x0, area.z0, area.x1, area.z1)


def lot_at(outline: Outline, door: Column, facing: str) -> Lot:
    return Lot(door, facing, Frame.at((door[0], 0, door[1]), facing).box(outline.reserve).layers(0))


#: A lot's cost, the x and z of its door, and its facing.
_Option = tuple[float, int, int, str]


def _cheapest_apart(outline: Outline, options: list[_Option], most: int, spacing: int) -> list[Lot]:
    """Return the cheapest lots. Each must lie `spacing` columns further from the rest than the last one had to."""
    lots: list[Lot] = []
    for _, x, z, facing in sorted(options):
        # Facing another way counts as much as lying 6 columns off.
        distances = (abs(x - lot.door[0]) + abs(z - lot.door[1]) + 6 * (lot.facing != facing) for lot in lots)
        if all(distance > 1 + spacing * len(lots) for distance in distances):
            lots.append(lot_at(outline, (x, z), facing))
        if len(lots) == most:
            break
    return lots


class LotFinder:
    """Keeps track of the ground that is taken, and finds the best lots on the rest."""

    def __init__(
        self, network: Network, square_bays: Mask, outlook: Outlook, landmark_site: Lot | None, seed: int
    ) -> None:
        self._network = network
        self._land = network.land
        self._outlook = outlook
        self._landmark_site = landmark_site
        self._seed = seed
        self.taken: Mask = network.land.barred | network.holes | square_bays

    def take(self, lot: Lot) -> None:
        """Mark a lot as taken, with the path from its door to the street."""
        self.taken = self.taken | lot.columns(self._land)  # a new array, since a copy of the finder may share the old
        self.taken |= self._land.stroke([lot.door, self._street_before(lot)], 1) & ~self._network.mask

    def is_free(self, lot: Lot) -> bool:
        return not self.taken[lot.area.x0 : lot.area.x1 + 1, lot.area.z0 : lot.area.z1 + 1].any()

    def on_streets(self, outline: Outline, role: BuildingRole, most: int, limits: LotLimits) -> list[Lot]:
        """Return up to `most` lots on the streets so far, the best first."""
        network = self._network
        options = []
        for facing in SIDES:
            kerb = network.walkable & ~np.roll(network.mask, STEP[facing][::2], axis=(0, 1))
            options += self._options(outline, facing, role, limits, kerb=kerb, levels=network.levels // 2)
        return _cheapest_apart(outline, options, most, spacing=2)

    def off_streets(
        self, outline: Outline, role: BuildingRole, most: int, limits: LotLimits, reachable: Mask
    ) -> list[tuple[Lot, Column]]:
        """Return the best lots that a new lane could serve, each with the column at which that lane would end."""
        land = self._land
        x, z = land.columns
        lane_ends = reachable & ~self._network.mask & (x % 2 == 0) & (z % 2 == 0)
        levels = np.maximum(np.floor(land.smooth + 0.5).astype(np.int64), land.waterline)
        limits = limits._replace(setbacks=(_OWN_LANE_SETBACK,))
        to_street = distance_to(self._network.mask)
        options = []
        for facing in SIDES:
            for cost, door_x, door_z, _ in self._options(outline, facing, role, limits, kerb=lane_ends, levels=levels):
                options.append((cost + _LANE_COST * int(to_street[door_x, door_z]), door_x, door_z, facing))
        gap = max(0, outline.base.bounds.z1) + _OWN_LANE_SETBACK + 1
        return [
            (lot, (lot.door[0] + gap * STEP[lot.facing][0], lot.door[1] + gap * STEP[lot.facing][2]))
            for lot in _cheapest_apart(outline, options, most, spacing=4)
        ]

    def _street_before(self, lot: Lot) -> Column:
        """Return the first column of a street straight ahead of a lot's door, or else the door's own."""
        dx, _, dz = STEP[lot.facing]
        for steps in range(_FARTHEST_STREET):
            x, z = lot.door[0] + steps * dx, lot.door[1] + steps * dz
            if 0 <= x < self._land.shape[0] and 0 <= z < self._land.shape[1] and self._network.mask[x, z]:
                return x, z
        return lot.door

    def _options(
        self, outline: Outline, facing: str, role: BuildingRole, limits: LotLimits, *, kerb: Mask, levels: Heights
    ) -> list[_Option]:
        """Return every possible lot that faces one way onto a column of `kerb`, where a player stands at `levels`.

        Arrays have one row for each candidate, which is a column of the kerb with one of the setbacks.
        """
        land, network = self._land, self._network
        frame = Frame.at((0, 0, 0), facing)
        area = frame.box(outline.reserve)
        dx, _, dz = STEP[facing]

        # The doors of the candidates whose ground is on the land and free.
        gaps = np.repeat(np.array(limits.setbacks, np.int64) + max(0, outline.base.bounds.z1), np.count_nonzero(kerb))
        street = np.tile(np.argwhere(kerb), (len(limits.setbacks), 1))
        x, z = street[:, 0] - dx * gaps, street[:, 1] - dz * gaps
        fits = land.has(x + area.x0, z + area.z0, 2) & land.has(x + area.x1, z + area.z1, 2)
        if not fits.any():
            return []
        fits[fits] = window_sums(self.taken, *area.size[::2])[x[fits] + area.x0, z[fits] + area.z0] == 0
        x, z, gaps, street = x[fits], z[fits], gaps[fits], street[fits]

        # The ground under each base.
        base_x, base_y, base_z = unpack(frame.keys(outline.base.keys))
        sampled = (base_x + base_z) % _SAMPLING == 0
        under = x[:, None] + base_x[sampled], z[:, None] + base_z[sampled]
        floor = land.floor[under]
        top = land.top[under]
        wet = land.wet[under]
        samples = max(1, floor.shape[1])
        wet_share = wet.sum(axis=1) / samples

        # The level of each door: that of the ground, as far as steps from the street allow, and above any water.
        street_y = levels[street[:, 0], street[:, 1]]
        y = (top.sum(axis=1) // samples).clip(street_y - gaps // 2, street_y + gaps - 1)
        y = np.maximum(y, np.where(wet, top + 1, y[:, None]).max(axis=1, initial=-_NO_HEIGHT))
        cut = floor.max(axis=1, initial=-_NO_HEIGHT) - y
        fill = y - floor.min(axis=1, initial=_NO_HEIGHT)
        lowest_bed = land.bed[x[:, None] + base_x, z[:, None] + base_z].min(axis=1, initial=_NO_HEIGHT)

        near_street = (distance_to(network.walkable, 2) < 2) | network.bays
        possible = ~near_street[under].any(axis=1) & (y - street_y < gaps)
        possible &= np.any([(cut <= above) & (fill <= below) for above, below in limits.reliefs], axis=0)
        possible &= (land.buried[under] <= y[:, None] + base_y[sampled]).all(axis=1)
        possible &= y - lowest_bed <= _DEEPEST_FOOTING
        if base_y.min() < _LOWEST_WITHOUT_CELLAR:  # a cellar must not be dug in or next to water
            possible &= (wet_share == 0) & (land.shore[under].min(axis=1, initial=_NO_HEIGHT) > 2)
        else:
            possible &= wet_share <= limits.wettest
        possible &= self._has_clear_path(x, z, gaps, facing)

        cost = _SETBACK_COST * gaps + _RANDOM_COST * white(self._seed, x, z)
        cost += self._position_cost(role, x, z, area, facing)
        cost += _RELIEF_COST * np.abs(top - y[:, None]).sum(axis=1) / samples
        if role is BuildingRole.OVER_WATER:
            cost -= _WATER_COST * (wet_share > 0.15)
        else:
            cost += _WATER_COST * (wet_share > 0)
        cost += _HIGH_FOOTING_COST * (fill - 2).clip(0) * (wet_share == 0)
        if role is BuildingRole.LANDMARK and not self._landmark_site:
            cost -= _LANDMARK_HEIGHT_BONUS * y
        rows = zip(cost[possible].tolist(), x[possible].tolist(), z[possible].tolist(), strict=True)
        return [(*row, facing) for row in rows]

    def _has_clear_path(self, x: Heights, z: Heights, gaps: Heights, facing: str) -> Mask:
        """Return, for each door, whether the `gaps` columns ahead of it are free and have no bay beside them."""
        width, depth = self._land.shape
        dx, _, dz = STEP[facing]
        clear = np.ones(len(x), np.bool_)
        for step in range(int(gaps.max(initial=0))):
            steps = np.minimum(step, gaps - 1)
            path_x, path_z = x + dx * steps, z + dz * steps
            clear &= ~(self.taken[path_x, path_z] | self._network.mask[path_x, path_z])
            for side in (-1, 1):
                clear &= ~self._network.bays[(path_x + side * dz) % width, (path_z + side * dx) % depth]
        return clear

    def _position_cost(self, role: BuildingRole, x: Heights, z: Heights, area: Box, facing: str) -> Numbers:
        """Return the cost of standing far from the centre, or of blocking its view, which grows with height."""
        middle_x = x + (area.x0 + area.x1) / 2
        middle_z = z + (area.z0 + area.z1) / 2
        radius = (area.size[0] + area.size[2]) / 4
        height = area.y1
        ahead, aside = self._outlook.ahead_and_aside(middle_x, middle_z)
        distance = np.sqrt(ahead * ahead + aside * aside) + 1
        overlap = _VIEW_HALF_WIDTH + _VIEW_WIDENING * ahead + radius - np.abs(aside)
        in_view = (overlap / radius).clip(0, 1.5) * (ahead / radius).clip(0, 1)
        cost = height * (_BLOCKING_VIEW_COST * in_view + _FOREGROUND_COST * ahead / distance)
        view_x, view_z = self._outlook.view
        cost -= _FACING_VIEW_BONUS * (STEP[facing][0] * view_x + STEP[facing][2] * view_z)
        if self._landmark_site:
            site_x, _, site_z = self._landmark_site.area.centre
            if role is BuildingRole.LANDMARK:
                dx, dz = middle_x - site_x, middle_z - site_z
                return np.asarray(cost + 2 * np.sqrt(dx * dx + dz * dz))
            sight_line = np.array([(site_x, site_z), self._outlook.centre], np.float64)
            off_line = distance_from(sight_line, np.asarray(middle_x, np.float64), np.asarray(middle_z, np.float64))
            cost += _HIDING_LANDMARK_COST * height * (1.2 - off_line / radius).clip(0, 1)
        return np.asarray(cost + distance + (distance - _OUTSKIRTS).clip(0))
