"""Dividing open ground into fields. Their bounds are a warped grid, the contours, the roads and each other."""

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

#: The grid's spacing along the view and across it.
_DEEP, _WIDE = 19, 27
_WARP = noise(17, 3, octaves=1), noise(17, 3, octaves=1, variant=1)
_LEAST_AREA, _FAR = 120, 32
#: What a field is worth, in columns of area: less for each block from a street, more for each column of shared hedge
#: and for lying in the foreground, where nothing taller may stand.
_REMOTE, _ADJOINING, _FOREGROUND = 9, 9, 2.5


class Holding(NamedTuple):
    """In the frame of its gate: its outline, and the neighbours' hedges that it need not double."""

    gate: Frame
    outline: Region
    hedged: Region
    columns: Mask


class _Patch(NamedTuple):
    columns: Mask
    level: int
    worth: float


class Holdings:
    """The patches that could be fields, and those that have become so."""

    def __init__(self, network: Network, closed: Mask, outlook: Outlook, seed: int, reach: int = _FAR) -> None:
        """`reach` is how far from a street a field may lie."""
        self._land = land = network.land
        (x, z), self._to_street = land.columns, distance_to(network.mask, reach)
        ahead, aside = outlook.seen(x + _WARP[0](x, z, seed), z + _WARP[1](x, z, seed))
        row = np.floor(ahead / _DEEP).astype(np.int64)
        cell = 1000 * row + np.floor(aside / _WIDE + row * 0.4).astype(np.int64)
        free = ~closed & land.dry & land.reached_from(network.mask) & land.has(x, z, 3) & (land.shore >= 3)
        free &= (self._to_street >= 2) & (self._to_street < reach)
        self._patches, self._farmed = list[_Patch](), np.zeros(land.shape, np.bool_)
        for number in np.unique(cell[free]).tolist():
            if found := _level_part(land, free & (cell == number)):
                columns, area = found[0], int(found[0].sum())
                forward = min(int(np.floor(ahead[columns]).astype(np.int64).sum()) / area, _FAR)
                worth = area - _REMOTE * int(self._to_street[columns].min()) + _FOREGROUND * forward
                self._patches.append(_Patch(*found, worth))

    def __iter__(self) -> Iterator[Holding]:
        """The best first, given those that are taken meanwhile."""
        while self._patches:
            near = spread(self._farmed)
            worths = [patch.worth + _ADJOINING * int((patch.columns & near).sum()) for patch in self._patches]
            patch = self._patches.pop(worths.index(max(worths)))
            if holding := _with_a_gate(self._land, patch, self._farmed, self._to_street):
                yield holding

    def take(self, holding: Holding) -> None:
        self._farmed |= holding.columns


def _level_part(land: GroundMaps, cell: Mask) -> tuple[Mask, int] | None:
    """The largest piece of a cell that lies near one level, without its narrow ends."""
    if np.count_nonzero(cell) < _LEAST_AREA:
        return None
    floors = land.floor[cell]
    level = max(np.unique(floors).tolist(), key=lambda y: int((3 - np.abs(floors - y))[np.abs(floors - y) <= 1].sum()))
    band = cell & (land.floor >= level - 1) & (land.floor <= level + 2)
    depth = distance_to(~band, 6)
    deepest = np.zeros(band.shape, np.bool_)
    deepest.flat[depth.argmax()] = True
    columns = band & (distance_to(flooded_from(deepest, depth >= 3), 4) <= 3)
    columns = flooded_from(deepest, columns & (beside(columns).sum(axis=0) >= 2))
    return (columns, level) if np.count_nonzero(columns) >= _LEAST_AREA and depth.max() >= 4 else None


def _with_a_gate(land: GroundMaps, patch: _Patch, farmed: Mask, to_street: Heights) -> Holding | None:
    """In a straight piece of its edge, as near to a street as can be."""
    options = []
    for facing in SIDES:
        dx, _, dz = STEP[facing]
        before = np.roll(patch.columns, (dx, dz), axis=(0, 1)) & ~patch.columns & ~farmed & land.dry
        before &= np.roll(before, (dz, dx), axis=(0, 1)) & np.roll(patch.columns, (4 * dx, 4 * dz), axis=(0, 1))
        for x, z in np.argwhere(before).tolist():
            options.append((int(to_street[x, z] + 3 * abs(land.floor[x, z] - patch.level)), (x, z), facing))
    if not options:
        return None
    _, column, facing = min(options)
    gate = Frame.at(land.pos(column, patch.level), facing)

    def cells(columns: Mask) -> Region:
        x, z = np.nonzero(columns)
        return gate.inverse().region(Region(pack(x + land.corner[0], patch.level, z + land.corner[1])))

    return Holding(gate, cells(patch.columns), cells(farmed & spread(patch.columns, 2)), patch.columns)
