"""Smooth lines, and the distance from them."""

from collections.abc import Sequence
from itertools import pairwise
from typing import Annotated

import numpy as np

from hearth.environment.fields import Points, field_operator
from hearth.environment.hashing import Values
from hearth.environment.parameters import Bound, Extent, Place, from_to

Rounds = Annotated[int, from_to(0, 5)]
SEVERAL = Bound(lambda points: len(points) >= 2, "two or more points")


@field_operator
def curve(at: Points, points: Annotated[Sequence[Place], SEVERAL], width: Extent = 0, rounding: Rounds = 2) -> Values:
    """The outline of a band `width` blocks wide along a line through two or more (x, z) points.

    The value is the distance in blocks from the band's edge, negative inside. The line is smoothed by cutting its
    corners `rounding` times (0 to 5).
    """
    return distance_from(rounded(points, rounding), at.x, at.z) - width / 2


def rounded(points: Sequence[Sequence[float]], rounds: int) -> Values:
    """Smooth a line by cutting each corner a quarter of the way along its sides, `rounds` times. The ends stay."""
    line = np.array(points, np.float64)
    for _ in range(rounds if len(line) > 2 else 0):
        quarter = (line[1:] - line[:-1]) / 4
        cuts = np.stack([line[:-1] + quarter, line[1:] - quarter], axis=1).reshape(-1, line.shape[1])
        line = np.concatenate([line[:1], cuts[1:-1], line[-1:]])
    return line


def distance_from(line: Values, *axes: Values) -> Values:
    """How far each point is from a line of straight pieces, in any number of dimensions."""
    least = np.full(axes[0].shape, np.inf, np.float64)
    for start, end in pairwise(line):
        run = end - start
        offsets = [axis - origin for axis, origin in zip(axes, start, strict=True)]
        along = (_dot(offsets, list(run)) / (_dot(list(run), list(run)) or 1)).clip(0, 1)
        aside = [offset - along * step for offset, step in zip(offsets, run, strict=True)]
        least = np.minimum(least, _dot(aside, aside))
    return np.sqrt(least)


def _dot(one: Sequence[Values], other: Sequence[Values]) -> Values:
    """A dot product that is summed in a fixed order. numpy's own differs between platforms."""
    total = one[0] * other[0]
    for a, b in zip(one[1:], other[1:], strict=True):
        total = total + a * b
    return total
