"""Operators that mix two fields, or take the lower or higher of them."""

import numpy as np

from hearth.environment.fields import Field, Points, field_operator
from hearth.environment.hashing import Values
from hearth.environment.parameters import Extent


@field_operator
def blend(at: Points, off: Field | float, on: Field | float, mask: Field | float) -> Values:
    """A field that is `off` where `mask` is 0 or less, `on` where it is 1 or more, and a linear mix between."""
    share: Values = at(mask).clip(0, 1)
    return at(off) * (1 - share) + at(on) * share


@field_operator
def minimum(at: Points, one: Field | float, other: Field | float, smooth: Extent = 0) -> Values:
    """The lower of two fields. For two outlines, this is their union.

    The crease is rounded where the two values differ by less than `smooth`.
    """
    return np.minimum(at(one), at(other)) - _fillet(at(one) - at(other), smooth)


@field_operator
def maximum(at: Points, one: Field | float, other: Field | float, smooth: Extent = 0) -> Values:
    """The higher of two fields. For two outlines, this is their intersection.

    The crease is rounded where the two values differ by less than `smooth`.
    """
    return np.maximum(at(one), at(other)) + _fillet(at(one) - at(other), smooth)


def _fillet(gap: Values, width: float) -> Values | float:
    """How far to move a minimum or maximum in order to round its crease."""
    if not width:
        return 0.0
    overlap: Values = np.maximum(width - np.abs(gap), 0)
    return overlap * overlap / (4 * width)
