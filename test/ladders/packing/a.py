"""Hearth's packing of .litematic block states."""

import numpy as np

from hearth.formats.encoding.bits import pack_bits, unpack_bits


def packed(values, width):
    words = pack_bits(np.array(values, np.uint16), width)
    return {"words": words.tolist(), "unpacked": unpack_bits(words, width, len(values)).tolist()}
