"""Divides open ground into fields, whose edges follow a warped grid, the contours, the roads and each other."""

from collections.abc import Iterator
from typing import NamedTuple

import numpy as np

from hearth.components.survey.ground_maps import GroundMaps
from hearth.components.survey.view_direction import Outlook
from hearth.components.ways.street_grading import Network
from hearth.environment import noise
from hearth.environment.ground import Heights
from hearth.environment.masks import beside, distance_to, flooded_from, spread
from hearth.geometry import SIDES, STEP, Frame, Region
from hearth.geometry.keys import Mask, pack

_CELL_DEPTH = 19  # columns of the grid, along the village's view
_CELL_WIDTH = 27  # columns, across it
_ROW_OFFSET = 0.4  # cells by which each row is shifted, like bricks
_WARP_X = noise(17, 3, octaves=1)
_WARP_Z = noise(17, 3, octaves=1, variant=1)
_SMALLEST_FIELD = 120  # columns
_FARTHEST_FROM_STREET = 32  # columns

# A patch scores 1 for each column of its area, and:
_STREET_DISTANCE_COST = 9  # for each column to the nearest street
_SHARED_HEDGE_BONUS = 9  # for each column beside another field
_FOREGROUND_BONUS = 2.5  # for each column in front of the centre, where nothing taller may stand
_FOREGROUND_DEPTH = 32  # columns, beyond which that bonus stops growing


class FieldSite(NamedTuple):
    """The place of one field."""

    gate: Frame
    #: In the gate's frame: the field's columns, and those of its neighbours nearby, whose hedges it shares.
    outline: Region
    hedged: Region
    #: The field's columns on the ground maps.
    columns: Mask


class _Patch(NamedTuple):
    columns: Mask
    level: int
    score: float


class FieldSites:
    """Finds the patches of ground that could be fields, and keeps track of those that are taken."""

    def __init__(
        self, network: Network, closed: Mask, outlook: Outlook, seed: int, reach: int = _FARTHEST_FROM_STREET
    ) -> None:
        """`reach` is how many columns from a street a field may lie."""
        self._land = land = network.land
        self._to_street = distance_to(network.mask, reach)
        self._farmed = np.zeros(land.shape, np.bool_)
        self._patches: list[_Patch] = []
        x, z = land.columns
        ahead, aside = outlook.ahead_and_aside(x + _WARP_X(x, z, seed), z + _WARP_Z(x, z, seed))
        row = np.floor(ahead / _CELL_DEPTH).astype(np.int64)
        cell_numbers = 1000 * row + np.floor(aside / _CELL_WIDTH + row * _ROW_OFFSET).astype(np.int64)
        free = ~closed & land.dry & land.reached_from(network.mask) & land.has(x, z, 3) & (land.shore >= 3)
        free &= (self._to_street >= 2) & (self._to_street < reach)
        for number in np.unique(cell_numbers[free]).tolist():
            if part := _level_part(land, free & (cell_numbers == number)):
                columns, level = part
                area = int(columns.sum())
                mean_ahead = int(np.floor(ahead[columns]).astype(np.int64).sum()) / area
                score = area - _STREET_DISTANCE_COST * int(self._to_street[columns].min())
                bonus = _FOREGROUND_BONUS * min(mean_ahead, _FOREGROUND_DEPTH)
                self._patches.append(_Patch(columns, level, score + bonus))

    def __iter__(self) -> Iterator[FieldSite]:
        """Yield the best remaining site each time. Taking one raises the scores of its neighbours."""
        while self._patches:
            near = spread(self._farmed)
            scores = [patch.score + _SHARED_HEDGE_BONUS * int((patch.columns & near).sum()) for patch in self._patches]
            patch = self._patches.pop(scores.index(max(scores)))
            if field_site := _with_gate(self._land, patch, self._farmed, self._to_street):
                yield field_site

    def take(self, field_site: FieldSite) -> None:
        self._farmed |= field_site.columns


def _level_part(land: GroundMaps, cell: Mask) -> tuple[Mask, int] | None:
    """Return the widest piece of a cell that lies near one level, without its narrow ends, and that level."""
    if np.count_nonzero(cell) < _SMALLEST_FIELD:
        return None
    floors = land.floor[cell]

    def votes(y: int) -> int:
        """Count 3 for each column at this level, and 2 for each that is one block off."""
        off = np.abs(floors - y)
        return int((3 - off)[off <= 1].sum())

    level = max(np.unique(floors).tolist(), key=votes)
    near_level = cell & (land.floor >= level - 1) & (land.floor <= level + 2)
    to_edge = distance_to(~near_level, 6)
    innermost = np.zeros(near_level.shape, np.bool_)
    innermost.flat[to_edge.argmax()] = True
    columns = near_level & (distance_to(flooded_from(innermost, to_edge >= 3), 4) <= 3)
    columns = flooded_from(innermost, columns & (beside(columns).sum(axis=0) >= 2))
    return (columns, level) if np.count_nonzero(columns) >= _SMALLEST_FIELD and to_edge.max() >= 4 else None


def _with_gate(land: GroundMaps, patch: _Patch, farmed: Mask, to_street: Heights) -> FieldSite | None:
    """Put a gate in a straight piece of a patch's edge, as near to a street as possible."""
    options = []
    for facing in SIDES:
        dx, _, dz = STEP[facing]
        outside = np.roll(patch.columns, (dx, dz), axis=(0, 1)) & ~patch.columns & ~farmed & land.dry
        straight = outside & np.roll(outside, (dz, dx), axis=(0, 1))
        deep_enough = np.roll(patch.columns, (4 * dx, 4 * dz), axis=(0, 1))
        for x, z in np.argwhere(straight & deep_enough).tolist():
            cost = int(to_street[x, z] + 3 * abs(land.floor[x, z] - patch.level))
            options.append((cost, (x, z), facing))
    if not options:
        return None
    _, column, facing = min(options)
    gate = Frame.at(land.pos(column, patch.level), facing)

    def in_gate_frame(columns: Mask) -> Region:
        x, z = np.nonzero(columns)
        return gate.inverse().region(Region(pack(x + land.corner[0], patch.level, z + land.corner[1])))

    neighbours = farmed & spread(patch.columns, 2)
    return FieldSite(gate, in_gate_frame(patch.columns), in_gate_frame(neighbours), patch.columns)
