"""The three scales of building. `plan/massing/scale` applies one to a building's spec."""

from collections.abc import Sequence
from typing import NamedTuple


class Scale(NamedTuple):
    name: str
    #: Low rooms, a door at ground level, short eaves and small furniture.
    small: bool = False
    #: Also a plain roof and door, and none of the style's jetties and features.
    plain: bool = False
    #: In blocks, walls included: the sizes to draw from, if it is small.
    widths: Sequence[int] = ()
    lengths: Sequence[int] = ()


GRAND = Scale("grand")
MODEST = Scale("modest", small=True, widths=(7, 9), lengths=range(7, 17, 2))
HUMBLE = Scale("humble", small=True, plain=True, widths=(5, 7), lengths=range(5, 13, 2))

#: From the largest to the smallest.
SCALES = {scale.name: scale for scale in (GRAND, MODEST, HUMBLE)}
