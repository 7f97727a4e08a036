"""A cell as one integer, so that a set of cells is a flat array and a step is an addition.

A key holds x, y and z in 21 bits each, x highest. Sorted keys follow the order of an array indexed `[x, y, z]`.
"""

import numpy as np
from numpy.typing import ArrayLike, NDArray

from hearth.geometry.directions import STEP, Pos

Keys = NDArray[np.int64]
Mask = NDArray[np.bool_]

X_SHIFT, Y_SHIFT = 42, 21
_BIAS = 1 << 20
_FIELD = (1 << 21) - 1
_ZERO = _BIAS << X_SHIFT | _BIAS << Y_SHIFT | _BIAS

#: Coordinates stay within this distance of zero, which leaves room to step past them without wrapping.
COORDINATE_LIMIT = 1_000_000
KEY_MARGIN = _BIAS - COORDINATE_LIMIT - 1

NO_KEYS: Keys = np.empty(0, np.int64)


def offset(dx: int, dy: int, dz: int) -> int:
    """What to add to a key to move its cell."""
    return (dx << X_SHIFT) + (dy << Y_SHIFT) + dz


KEY_STEP = {direction: offset(*step) for direction, step in STEP.items()}

#: A cell itself, then its six neighbours in the order of `STEP`.
AROUND: Keys = np.array([0, *KEY_STEP.values()], np.int64)


def key_of(pos: Pos) -> int:
    x, y, z = int(pos[0]), int(pos[1]), int(pos[2])
    if max(abs(x), abs(y), abs(z)) > COORDINATE_LIMIT:
        raise ValueError(f"{(x, y, z)} is more than {COORDINATE_LIMIT:,} blocks from the origin")
    return _ZERO + offset(x, y, z)


def pos_of(key: int | np.int64) -> Pos:
    key = int(key)
    return (key >> X_SHIFT) - _BIAS, (key >> Y_SHIFT & _FIELD) - _BIAS, (key & _FIELD) - _BIAS


def pack(x: ArrayLike, y: ArrayLike, z: ArrayLike) -> Keys:
    """Keys for coordinate arrays, which broadcast against each other."""
    xs, ys, zs = np.asarray(x, np.int64), np.asarray(y, np.int64), np.asarray(z, np.int64)
    keys: Keys = (xs << X_SHIFT) + (ys << Y_SHIFT) + zs + _ZERO
    return keys


def unpack(keys: Keys) -> tuple[Keys, Keys, Keys]:
    return (keys >> X_SHIFT) - _BIAS, (keys >> Y_SHIFT & _FIELD) - _BIAS, (keys & _FIELD) - _BIAS


def distinct(keys: Keys) -> Keys:
    """The keys in order, each once."""
    ordered = np.sort(keys, axis=None, kind="stable")
    if len(ordered) < 2:
        return ordered
    first = np.empty(len(ordered), np.bool_)
    first[0] = True
    np.not_equal(ordered[1:], ordered[:-1], out=first[1:])
    return ordered[first]


def among(keys: Keys, ordered: Keys) -> Mask:
    """Which of `keys` occur in a sorted array."""
    if not len(ordered):
        return np.zeros(keys.shape, np.bool_)
    found: Mask = ordered.take(ordered.searchsorted(keys), mode="clip") == keys
    return found
