"""The height of the land and of the water in each column."""

from collections.abc import Sequence
from dataclasses import dataclass
from functools import cached_property

import numpy as np

from hearth.environment import Pond
from hearth.environment.ground import Heights
from hearth.environment.hashing import Values
from hearth.environment.masks import beside, spread
from hearth.geometry.keys import COORDINATE_LIMIT, Mask

#: The water level of a column that has none.
NO_WATER = -(1 << 40)

#: Rise over run of a pond's bed, from the shore inwards.
_POND_BED_SLOPE = 0.7
#: In blocks: a pond's bank is level for this far.
_BANK_WIDTH = 2
#: Rise over run at which the bank then meets lower or higher ground.
_BANK_SLOPE = 0.7
#: In blocks. The bank steepens, to twice that slope on average at this distance, so that it ends near its pond.
_BANK_CURVE = 16


@dataclass(frozen=True)
class Relief:
    """The surface height and water level of each column. Arrays are indexed `[x, z]`."""

    heights: Heights
    #: The y up to which water fills each column, which on dry land lies at or below the surface.
    levels: Heights

    @cached_property
    def flooded(self) -> Mask:
        """The columns whose surface is under water."""
        return self.heights < self.levels

    @cached_property
    def drop(self) -> Heights:
        """How far each column stands above its lowest neighbour, or above the water on that neighbour."""
        visible = np.maximum(self.heights, self.levels)
        drop: Heights = self.heights - beside(visible).min(axis=0)
        return drop

    @cached_property
    def rise(self) -> Heights:
        """How far the highest neighbour stands above each column."""
        rise: Heights = beside(self.heights).max(axis=0) - self.heights
        return rise


def relief_of(surface: Values, water: int | None, ponds: Sequence[Pond], seed: int) -> Relief:
    """Round a height field down to whole blocks, and dig the ponds into it."""
    heights = _without_lone_bumps(np.floor(surface).astype(np.int64))
    levels = np.full(heights.shape, NO_WATER if water is None else water, np.int64)
    x, z = np.indices(heights.shape, np.int64)
    for outline, level, depth in (each.meaning for each in ponds):
        away = outline(x, z, seed).clip(-COORDINATE_LIMIT, COORDINATE_LIMIT)
        if np.isnan(away).any():
            raise ValueError("pond(outline=...) must give a number for every column of the land, not NaN")
        inside = away < 0
        if not inside.any():
            continue
        beyond = np.maximum(away - _BANK_WIDTH, 0)
        leeway = np.floor(beyond * _BANK_SLOPE * (1 + beyond / _BANK_CURVE)).astype(np.int64)
        bed = level + np.floor(np.maximum(away * _POND_BED_SLOPE, -depth)).astype(np.int64)
        banked = np.where(
            heights < levels, np.maximum(heights, level - leeway), heights.clip(level - leeway, level + leeway)
        )
        heights = np.where(inside, bed, np.where(spread(inside), np.maximum(banked, level), banked))
        levels = np.where(spread(inside), level, levels)
    return Relief(heights, levels)


def _without_lone_bumps(heights: Heights) -> Heights:
    """Bring each column that is a lone bump or pit to the level of its neighbours."""
    around = np.sort(beside(heights), axis=0, kind="stable")
    return heights.clip(around[1], around[2]) if min(heights.shape) > 2 else heights
