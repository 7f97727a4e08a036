"""Random numbers that depend only on a seed and a position. They are the same on every platform."""

import math
from itertools import product

import numpy as np
from numpy.typing import ArrayLike, NDArray

Values = NDArray[np.float64]

#: The largest coordinate, in steps of the lattice. Lattice points must fit in 64 bits.
_FARTHEST = 1e18
_LOW_64_BITS = (1 << 64) - 1
# The constants of the SplitMix64 generator.
_INCREMENT = 0x9E3779B97F4A7C15
_FIRST_MULTIPLIER = np.uint64(0xBF58476D1CE4E5B9)
_SECOND_MULTIPLIER = np.uint64(0x94D049BB133111EB)


def white(seed: int, *coordinates: ArrayLike) -> Values:
    """White noise: for each point with whole coordinates, an independent random number from 0 up to 1."""
    mixed = np.array([(seed + 1) * _INCREMENT & _LOW_64_BITS], np.uint64)
    for axis in coordinates:
        mixed = (mixed ^ np.asarray(axis, np.int64).view(np.uint64)) + np.uint64(_INCREMENT)
        mixed = (mixed ^ mixed >> np.uint64(30)) * _FIRST_MULTIPLIER
        mixed = (mixed ^ mixed >> np.uint64(27)) * _SECOND_MULTIPLIER
        mixed ^= mixed >> np.uint64(31)
    return (mixed >> np.uint64(11)).astype(np.float64) / float(1 << 53)


def eased(t: Values) -> Values:
    """The smoothstep function: from 0 to 1 as `t` goes from 0 to 1, level at both ends."""
    return t * t * (3 - 2 * t)


def smooth(seed: int, salt: tuple[int, ...], *axes: Values) -> Values:
    """Value noise from -1 to 1 on a unit lattice, which the seed also shifts so that no hill sits at the origin."""
    shifted = [axis + shift for axis, shift in zip(axes, white(seed, *salt, range(len(axes))), strict=True)]
    lows = [np.floor(axis) for axis in shifted]
    corners = _corners(seed, salt, lows)
    for axis, low in zip(shifted, lows, strict=True):
        share = eased(axis - low)
        corners = [near + (far - near) * share for near, far in zip(corners[::2], corners[1::2], strict=True)]
    return 2 * corners[0] - 1


def _corners(seed: int, salt: tuple[int, ...], lows: list[Values], steps: tuple[int, ...] = (0, 1)) -> list[Values]:
    """White noise at each combination of `steps` from the lattice points `lows`. The first axis varies fastest."""
    moves = [move[::-1] for move in product(steps, repeat=len(lows))]
    least = [float(low.min()) if low.size else -math.inf for low in lows]
    spans = [float(low.max(initial=start)) - start + len(steps) for low, start in zip(lows, least, strict=True)]
    if lows[0].size and not all(abs(start) + span < _FARTHEST for start, span in zip(least, spans, strict=True)):
        raise ValueError(f"noise and facets need finite points within {_FARTHEST:.0e} times their scale of the origin")
    if not math.prod(spans) < lows[0].size:
        return [white(seed, *salt, *(low + by for low, by in zip(lows, move, strict=True))) for move in moves]
    # Many points share few corners, so hashing the lattice once is quicker. The numbers are the same.
    shape = tuple(map(int, spans))
    lines = np.indices(shape, np.int64, sparse=True)
    lattice = white(seed, *salt, *(line + start + steps[0] for line, start in zip(lines, least, strict=True))).ravel()
    strides = [math.prod(shape[axis + 1 :]) for axis in range(len(shape))]
    flat_index = sum((low - start) * stride for low, start, stride in zip(lows, least, strides, strict=True))
    cells = np.asarray(flat_index).astype(np.intp)
    firsts = (sum((by - steps[0]) * stride for by, stride in zip(move, strides, strict=True)) for move in moves)
    return [lattice[first:][cells] for first in firsts]


def nearest_site(seed: int, x: Values, z: Values) -> tuple[Values, Values]:
    """The x and z of the Voronoi site nearest to each point. Each unit square has one site, at random."""
    best_x, best_z = x, z
    least = np.full(x.shape, np.inf, np.float64)
    steps = (-1, 0, 1)
    west, north = np.floor(x), np.floor(z)
    eastings, southings = (_corners(seed, (axis,), [west, north], steps) for axis in (0, 1))
    for dx, dz in product(steps, repeat=2):
        number = 3 * (dz + 1) + (dx + 1)
        site_x = west + dx + eastings[number]
        site_z = north + dz + southings[number]
        squared = (site_x - x) * (site_x - x) + (site_z - z) * (site_z - z)
        nearer = squared < least
        least = np.minimum(squared, least)
        best_x = np.where(nearer, site_x, best_x)
        best_z = np.where(nearer, site_z, best_z)
    return best_x, best_z
