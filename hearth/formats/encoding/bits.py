"""Small integers as one unbroken stream of bits in 64-bit words, lowest bit first. A value may straddle two words.

Every 64 values fill exactly `width` words, so each of the 64 places in such a group is handled for all groups at once.
"""

import numpy as np
from numpy.typing import NDArray

_WORD = 64


def word_count(count: int, width: int) -> int:
    """How many words hold `count` values."""
    return -(-count * width // _WORD)


def pack_bits(values: NDArray[np.uint16], width: int) -> NDArray[np.int64]:
    """The words for a flat array of values, each below `2 ** width`. They are signed, like Java's longs."""
    groups = np.pad(values, (0, -len(values) % _WORD)).reshape(-1, _WORD)
    words = np.zeros((width, len(groups)), np.uint64)
    for place in range(_WORD):
        word, shift = divmod(place * width, _WORD)
        value = groups[:, place].astype(np.uint64)
        words[word] |= value << np.uint64(shift)
        if shift + width > _WORD:
            words[word + 1] |= value >> np.uint64(_WORD - shift)
    return words.T.ravel()[: word_count(len(values), width)].view(np.int64)


def unpack_bits(words: NDArray[np.int64], width: int, count: int) -> NDArray[np.uint16]:
    """The first `count` values, for a width of at most 16. There must be at least `word_count` words."""
    used = words[: word_count(count, width)].astype(np.uint64)
    groups = np.pad(used, (0, -len(used) % width)).reshape(-1, width)
    values = np.empty((len(groups), _WORD), np.uint16)
    for place in range(_WORD):
        word, shift = divmod(place * width, _WORD)
        value = groups[:, word] >> np.uint64(shift)
        if shift + width > _WORD:
            value |= groups[:, word + 1] << np.uint64(_WORD - shift)
        values[:, place] = value & np.uint64((1 << width) - 1)
    return values.ravel()[:count]
