"""Places for the small square of a hamlet, on land that has no room for a street or a green."""

from collections.abc import Iterator

import numpy as np

from hearth.components.settlement.plan.organisations import HAMLET, Heart
from hearth.components.survey.ground_maps import Column, GroundMaps
from hearth.environment.hashing import white
from hearth.environment.masks import averaged, distance_to, extremes
from hearth.geometry.keys import Mask

#: In columns: half the side of the ground that the square takes, and how far it keeps from the edge of the land.
_HALF_SIDE = 5
_MARGIN = 7
#: In blocks: the most relief under the square.
_RELIEF = 7
#: In columns: how far from the square the ground for houses is counted, and how far apart two squares are tried.
_NEIGHBOURHOOD = 26
_APART = 6
#: The steepest ground that counts towards room for houses, and the least share of it that is worth a try.
_SLOPE = 0.6
_LEAST_ROOM = 0.12
#: What a square loses of that share: for each block of relief, for standing wholly in water, and at most by chance.
_UNEVEN = 0.015
_WET = 0.25
_WHIM = 0.04


def hamlets(land: GroundMaps, near: Column | None, taken: Mask, seed: int) -> Iterator[Heart]:
    """Those with the most gentle ground around them come first."""
    side, (x, z) = 2 * _HALF_SIDE + 1, land.columns
    lowest, highest = extremes(np.pad(land.top, _HALF_SIDE, mode="edge"), side, side)
    gentle = land.dry & (land.slope < _SLOPE)
    # Shallow water counts for half.
    room = averaged(np.pad(gentle.astype(np.int64) + (gentle & ~land.wet), 1), _NEIGHBOURHOOD)[1:-1, 1:-1] / 2
    free = distance_to(~land.dry | taken, _HALF_SIDE + 2) > _HALF_SIDE + 1
    possible = free & land.has(x, z, _MARGIN) & (highest - lowest <= _RELIEF) & (room >= _LEAST_ROOM)
    rating = room - _UNEVEN * (highest - lowest) - _WET * averaged(land.wet, _HALF_SIDE) + _WHIM * white(seed, x, z)
    if near:
        rating -= (np.abs(x - near[0]) + np.abs(z - near[1])) / sum(land.shape)
    while possible.any():
        a, b = np.unravel_index(np.where(possible, rating, -np.inf).argmax(), land.shape)
        centre = int(a), int(b)
        yield Heart(HAMLET, [centre], [], centre, (1, 0), centre)
        possible &= ~land.stroke([centre], _APART)
