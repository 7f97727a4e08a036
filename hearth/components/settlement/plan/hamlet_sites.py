"""Finds places for the small square of a hamlet, on land that has no space for a street or a green."""

from collections.abc import Iterator

import numpy as np

from hearth.components.settlement.plan.organisations import HAMLET, VillageCore
from hearth.components.survey.ground_maps import Column, GroundMaps
from hearth.environment.hashing import white
from hearth.environment.masks import averaged, distance_to, extremes
from hearth.geometry.keys import Mask

_HALF_SIDE = 5  # columns of the square
_EDGE_MARGIN = 7  # columns from its middle to the edge of the land
_MOST_RELIEF = 7  # blocks under the square
_NEIGHBOURHOOD = 26  # columns from the square within which ground for houses is counted
_SITES_APART = 6  # columns
_STEEPEST_GENTLE = 0.6  # rise over run

# A site's score is the share of gentle ground in its neighbourhood.
_LEAST_GENTLE_SHARE = 0.12
_RELIEF_COST = 0.015  # for each block
_WATER_COST = 0.25  # for a square that stands wholly in water
_RANDOM_BONUS = 0.04  # at most


def hamlet_cores(land: GroundMaps, near: Column | None, taken: Mask, seed: int) -> Iterator[VillageCore]:
    """Yield the cores of hamlets, those with the most gentle ground around them first."""
    x, z = land.columns
    side = 2 * _HALF_SIDE + 1
    lowest, highest = extremes(np.pad(land.top, _HALF_SIDE, mode="edge"), side, side)
    relief = highest - lowest
    gentle = land.dry & (land.slope < _STEEPEST_GENTLE)
    # Shallow water counts for half.
    gentle_share = averaged(np.pad(gentle.astype(np.int64) + (gentle & ~land.wet), 1), _NEIGHBOURHOOD)[1:-1, 1:-1] / 2
    free = distance_to(~land.dry | taken, _HALF_SIDE + 2) > _HALF_SIDE + 1
    possible = free & land.has(x, z, _EDGE_MARGIN) & (relief <= _MOST_RELIEF) & (gentle_share >= _LEAST_GENTLE_SHARE)
    score = gentle_share - _RELIEF_COST * relief - _WATER_COST * averaged(land.wet, _HALF_SIDE)
    score += _RANDOM_BONUS * white(seed, x, z)
    if near:
        score -= (np.abs(x - near[0]) + np.abs(z - near[1])) / sum(land.shape)
    while possible.any():
        best = np.unravel_index(np.where(possible, score, -np.inf).argmax(), land.shape)
        centre = int(best[0]), int(best[1])
        yield VillageCore(HAMLET, line=[centre], ends=[], square=centre, axis=(1, 0), centre=centre)
        possible &= ~land.stroke([centre], _SITES_APART)
