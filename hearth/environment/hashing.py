"""Random numbers that are a function of position, in integer arithmetic that is the same on every platform."""

import numpy as np
from numpy.typing import ArrayLike, NDArray

Values = NDArray[np.float64]

_WORD = (1 << 64) - 1
# The constants of the SplitMix64 generator.
_GOLDEN, _FIRST, _SECOND = 0x9E3779B97F4A7C15, np.uint64(0xBF58476D1CE4E5B9), np.uint64(0x94D049BB133111EB)


def white(seed: int, *coordinates: ArrayLike) -> Values:
    """For each point of whole coordinates, a number from 0 up to 1 that says nothing of its neighbours'."""
    mixed = np.array([(seed + 1) * _GOLDEN & _WORD], np.uint64)
    for axis in coordinates:
        mixed = (mixed ^ np.asarray(axis, np.int64).view(np.uint64)) + np.uint64(_GOLDEN)
        mixed = (mixed ^ mixed >> np.uint64(30)) * _FIRST
        mixed = (mixed ^ mixed >> np.uint64(27)) * _SECOND
        mixed ^= mixed >> np.uint64(31)
    return (mixed >> np.uint64(11)).astype(np.float64) / float(1 << 53)
