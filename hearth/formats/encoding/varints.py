"""Integers below 65,536 as varints: seven bits to a byte, lowest first, with the top bit set where more follow."""

import numpy as np
from numpy.typing import NDArray

from hearth.formats.errors import FormatError

#: Set in every byte of a value but its last.
_MORE = 0x80
_BITS = 7  # of the value, in each byte
_LONGEST = 3  # bytes
#: Work is done in pieces, so that the arrays in between stay small.
_PIECE = 1 << 20


def pack_varints(values: NDArray[np.uint16]) -> NDArray[np.uint8]:
    if values.max() < _MORE:
        return values.astype(np.uint8)
    pieces = []
    for start in range(0, len(values), _PIECE):
        rests = values[start : start + _PIECE, None] >> np.arange(0, _BITS * _LONGEST, _BITS, dtype=np.uint16)
        groups = (rests % _MORE).astype(np.uint8) | (rests >= _MORE) * np.uint8(_MORE)
        needed = rests > 0
        needed[:, 0] = True
        pieces.append(groups[needed])
    return np.concatenate(pieces)


def unpack_varints(data: NDArray[np.uint8], count: int) -> NDArray[np.uint16]:
    """The first `count` values."""
    values = np.empty(count, np.uint16)
    done = 0
    start = 0
    while done < count:
        piece = data[start : start + _PIECE]
        ends = np.flatnonzero(piece < _MORE)[: count - done]
        if not len(ends):
            raise FormatError(f"the block data is truncated: it has {done:,} cells of the {count:,} needed")
        lengths = np.diff(ends, prepend=-1)
        decoded = piece[ends].astype(np.uint32)
        for back in range(1, _LONGEST):
            longer = np.flatnonzero(lengths > back)
            decoded[longer] = decoded[longer] << _BITS | piece[ends[longer] - back] % _MORE
        if lengths.max() > _LONGEST or decoded.max() > 0xFFFF:
            raise FormatError("a cell names a palette entry past the limit of 65,536")
        values[done : done + len(ends)] = decoded
        done = done + len(ends)
        start = start + int(ends[-1]) + 1
    return values
