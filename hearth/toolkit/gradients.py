"""Mixing several blocks in one surface: each has its own height, and noise breaks the bands into patches."""

from functools import cache

import numpy as np
from numpy.typing import NDArray

from hearth.blocks import StateIds, block
from hearth.environment.hashing import Values, white
from hearth.geometry.keys import Keys, unpack

#: In blocks: the side of the cube of noise.
_SIDE = 16


@cache
def _tile() -> Values:
    """A repeating cube of noise from about -1 to 1, with patches two or three blocks across."""
    values = white(0, *np.indices((_SIDE,) * 3, np.int64)) - 0.5
    for axis in range(3):
        values = np.roll(values, 1, axis) + 1.5 * values + np.roll(values, -1, axis)
    return values / 5


def patch_noise(
    x: NDArray[np.int64] | int, y: NDArray[np.int64] | int, z: NDArray[np.int64] | int, seed: int
) -> Values:
    """A number from about -1 to 1 for each position, alike in patches two or three blocks across.

    The coordinates are whole numbers, or arrays of them that broadcast together. The pattern repeats every 16 blocks.
    """
    dx, dy, dz = seed & 15, seed >> 4 & 15, seed >> 8 & 15
    return np.asarray(_tile()[(x + dx) % _SIDE, (y + dy) % _SIDE, (z + dz) % _SIDE])


def patches(keys: Keys, seed: int) -> Values:
    """`patch_noise` for cells that are given by their keys."""
    return patch_noise(*unpack(keys), seed)


def grades(count: int, keys: Keys, low: int, high: int, seed: int, roughness: float = 1) -> NDArray[np.int64]:
    """For each cell, an index below `count` that rises from the height `low` to `high`, shifted by noise."""
    rise = (unpack(keys)[1] - low + 0.5) / max(1, high - low + 1)
    return np.asarray(np.floor(rise * count + roughness * patches(keys, seed)).clip(0, count - 1), np.int64)


def blend(names: tuple[str, ...], keys: Keys, low: int, high: int, seed: int, roughness: float = 1) -> StateIds:
    """For each cell, one of some blocks: the first near the height `low`, and the last near `high`."""
    ids = np.array([block(name).id for name in names], np.uint16)
    return ids.take(grades(len(ids), keys, low, high, seed, roughness)) if len(ids) > 1 else ids.repeat(len(keys))
