"""The built-in textures: simple patterns that are drawn in any colour."""

from functools import cache

import numpy as np
from numpy.typing import NDArray

from hearth.blocks.colours import Colour, colour_of, rgb
from hearth.render.faces import Texture

_ROW, _COLUMN = np.indices((16, 16), np.int64)
#: How far each pixel is from the centre, along the further axis: 7.5 at the edge.
_RIM = np.maximum(abs(_ROW - 7.5), abs(_COLUMN - 7.5))


def _noise(a: NDArray[np.int64], b: NDArray[np.int64] | int = 0) -> NDArray[np.float64]:
    """A value from -1 to 1 for each pair of integers."""
    mix = (a * 7919 + b * 104729 + 12345) % 65521
    return np.asarray((mix * mix * 31 + mix) % 1009 / 504 - 1, np.float64)


_GRAIN = _noise(_ROW, _COLUMN)
_CLUMPS = _noise(_ROW // 2 + 20, _COLUMN // 2)
_BRICK_COLUMN = _COLUMN + _ROW // 4 % 2 * 4
_ASHLAR_COLUMN = _COLUMN + _ROW // 8 * 8

#: How much lighter or darker each pixel is than the colour.
_TONES = {
    "plain": 0.02 * _GRAIN,
    "rough": 0.04 * _GRAIN + 0.05 * _CLUMPS,
    "cobbles": 0.04 * _GRAIN + 0.16 * _noise(_ROW // 3, _BRICK_COLUMN // 4),
    "planks": 0.05 * _noise(_ROW, _COLUMN // 6) + 0.04 - 0.2 * (_ROW % 4 == 3),
    "bark": 0.14 * _noise(_COLUMN, _ROW // 7) + 0.03 * _GRAIN,
    "rings": -0.1 * (_RIM // 1 % 3 == 0) - 0.25 * (_RIM > 7),
    "bricks": 0.08 * _noise(_ROW // 4, _BRICK_COLUMN // 8) + 0.04 - 0.18 * ((_ROW % 4 == 3) | (_BRICK_COLUMN % 8 == 7)),
    "ashlar": 0.04 * _CLUMPS + 0.04 - 0.22 * ((_ROW % 8 == 7) | (_ASHLAR_COLUMN % 16 == 15)),
    "panel": 0.03 * _CLUMPS - 0.16 * (_RIM > 7),
    "crate": 0.05 * _noise(_ROW, 3) - 0.25 * (_RIM > 6),
    "leaves": 0.08 * _GRAIN + 0.17 * _CLUMPS,
}
_STALK = (abs(_COLUMN - 7.5) < 1) | ((abs(abs(_COLUMN - 7.5) - (15 - _ROW)) < 1) & (_ROW > 10))
_BLOOM = np.hypot(_COLUMN - 7.5, _ROW - 6.5) < 3.3
_BUSH = (np.hypot(_COLUMN - 7.5, _ROW - 8) < 7.5) & (_CLUMPS > -0.5)

#: For the patterns that have holes, which pixels are solid.
_OUTLINES = {
    "leaves": _noise(_ROW // 2, _COLUMN // 2 + 40) > -0.7,
    "blades": (_COLUMN % 3 != 1) & (7 + 4 * _noise(_COLUMN, 5) + abs(_COLUMN - 7.5) / 2 < _ROW),
    "stalks": (_COLUMN % 4 < 2) & (1 + 2 * _noise(_COLUMN, 9) < _ROW),
    "bush": _BUSH | (_STALK & (_ROW > 8)),
    "flower": _BLOOM | (_STALK & (_ROW > 6)),
    "blossoms": _BUSH | _STALK,
    "specks": _CLUMPS > 0.1,
    "ladder": (abs(abs(_COLUMN - 7.5) - 5) < 1) | ((_ROW % 4 < 2) & (abs(_COLUMN - 7.5) < 7)),
    "bars": (_COLUMN % 4 % 3 == 0) | (_ROW % 8 == 0),
    "disc": np.hypot(_COLUMN - 7.5, _ROW - 7.5) < 7,
    "flame": 3 + 3 * _noise(_COLUMN // 2, 2) + abs(_COLUMN - 7.5) < _ROW,
}


@cache
def pattern(kind: str, colour: Colour) -> Texture:
    paint = np.full((16, 16, 3), colour, np.float64)
    alpha = _OUTLINES.get(kind, _ROW >= 0) * 255
    if kind in ("flower", "blossoms"):
        paint[~(_BLOOM if kind == "flower" else _BUSH & (_CLUMPS > 0.2))] = colour_of("vine")
    elif kind == "turf":
        paint[3.5 + 1.5 * _noise(_COLUMN, 1) < _ROW] = colour_of("dirt")
    elif kind == "books":
        spines = np.array([rgb(code) for code in ("a03830", "38588c", "4c7c3c", "c8a850", "6c4870")])
        shelved = (_ROW % 8 > 1) & (_RIM < 7)
        paint[shelved] = spines[(_COLUMN // 2 + _ROW // 8 * 2) % 5][shelved]
    elif kind == "glass":
        alpha = np.where(_RIM > 7, 220, 110)
    elif kind == "liquid":
        alpha = alpha * 2 // 3
    tone = _TONES.get(kind, _TONES["plain" if kind in ("glass", "liquid") else "rough"])
    return Texture(np.dstack([np.clip(paint * (1 + tone[..., None]), 0, 255), alpha]).astype(np.uint8))
