"""Cell keys: a position packed into one integer, so that a set of cells is a flat array and a step is an addition.

A key holds x, y and z in 21 bits each, x highest. Sorted keys follow the order of an array indexed `[x, y, z]`.
"""

import numpy as np
from numpy.typing import ArrayLike, NDArray

from hearth.geometry.directions import STEP, Pos

Keys = NDArray[np.int64]
Mask = NDArray[np.bool_]

X_SHIFT = 42  # bits
Y_SHIFT = 21  # bits
#: Added to each coordinate, so that none is negative.
_BIAS = 1 << 20
_FIELD = (1 << 21) - 1
_ZERO = _BIAS << X_SHIFT | _BIAS << Y_SHIFT | _BIAS

#: Coordinates stay within this distance of zero, so that a step past the limit does not overflow its 21 bits.
COORDINATE_LIMIT = 1_000_000
#: In blocks: how far past that limit a key still holds its cell.
KEY_MARGIN = _BIAS - COORDINATE_LIMIT - 1

NO_KEYS: Keys = np.empty(0, np.int64)


def operands(*numbers: int) -> list[Keys]:
    """Integers as 0-dimensional arrays. On small arrays, numpy takes longer to convert an `int` than to compute."""
    return [np.array(number, np.int64) for number in numbers]


# The same constants as arrays; see `operands`.
_X_SHIFT: Keys = np.array(X_SHIFT, np.int64)
_Y_SHIFT: Keys = np.array(Y_SHIFT, np.int64)
_Y_BITS: Keys = np.array(_FIELD << Y_SHIFT, np.int64)
_Z_BITS: Keys = np.array(_FIELD, np.int64)
_EACH_BIAS: Keys = np.array(_BIAS, np.int64)
_ORIGIN: Keys = np.array(_ZERO, np.int64)


def offset(dx: int, dy: int, dz: int) -> int:
    """What to add to a key to move its cell."""
    return (dx << X_SHIFT) + (dy << Y_SHIFT) + dz


KEY_STEP = {direction: offset(*step) for direction, step in STEP.items()}

#: A cell itself, then its six neighbours in the order of `STEP`.
AROUND: Keys = np.array([0, *KEY_STEP.values()], np.int64)


def key_of(pos: Pos) -> int:
    """The key of a position. Raises `ValueError` beyond `COORDINATE_LIMIT`."""
    try:
        x, y, z = int(pos[0]), int(pos[1]), int(pos[2])
    except (OverflowError, ValueError):
        raise ValueError(f"a position is three finite numbers, not {pos!r}") from None
    limit = COORDINATE_LIMIT
    if not (-limit <= x <= limit and -limit <= y <= limit and -limit <= z <= limit):
        raise ValueError(f"{(x, y, z)} is more than {limit:,} blocks from the origin")
    return _ZERO + (x << X_SHIFT) + (y << Y_SHIFT) + z


def pos_of(key: int | np.int64) -> Pos:
    """The position that a key stands for."""
    key = int(key)
    return (key >> X_SHIFT) - _BIAS, (key >> Y_SHIFT & _FIELD) - _BIAS, (key & _FIELD) - _BIAS


def pack(x: ArrayLike, y: ArrayLike, z: ArrayLike) -> Keys:
    """Keys for coordinate arrays, which broadcast against each other."""
    xs = np.asarray(x, np.int64)
    ys = np.asarray(y, np.int64)
    zs = np.asarray(z, np.int64)
    keys: Keys = (xs << _X_SHIFT) + (ys << _Y_SHIFT) + zs + _ORIGIN
    return keys


def unpack(keys: Keys) -> tuple[Keys, Keys, Keys]:
    """The x, y and z of each cell."""
    x, z = columns(keys)
    return x, (keys >> _Y_SHIFT & _Z_BITS) - _EACH_BIAS, z


def columns(keys: Keys) -> tuple[Keys, Keys]:
    """The x and z of each cell."""
    return (keys >> _X_SHIFT) - _EACH_BIAS, (keys & _Z_BITS) - _EACH_BIAS


def corners(ordered: Keys) -> tuple[int, int, int, int, int, int]:
    """The lowest x, y and z, then the highest, of a sorted array that is not empty."""
    y, z = ordered & _Y_BITS, ordered & _Z_BITS
    return (
        (ordered.item(0) >> X_SHIFT) - _BIAS,
        (y.item(y.argmin()) >> Y_SHIFT) - _BIAS,
        z.item(z.argmin()) - _BIAS,
        (ordered.item(-1) >> X_SHIFT) - _BIAS,
        (y.item(y.argmax()) >> Y_SHIFT) - _BIAS,
        z.item(z.argmax()) - _BIAS,
    )


def distinct(keys: Keys) -> Keys:
    """The keys in order, each once."""
    ordered = keys.flatten()
    ordered.sort(kind="stable")
    if len(ordered) < 2:
        return ordered
    first = np.empty(len(ordered), np.bool_)
    first[0] = True
    np.not_equal(ordered[1:], ordered[:-1], out=first[1:])
    return ordered[first]


def among(keys: NDArray[np.integer], ordered: NDArray[np.integer]) -> Mask:
    """Which of `keys` occur in a sorted array."""
    if not len(ordered):
        return np.zeros(keys.shape, np.bool_)
    present: Mask = ordered.take(ordered.searchsorted(keys), mode="clip") == keys
    return present
