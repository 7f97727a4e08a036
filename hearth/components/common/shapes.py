"""Circles and lines of cells, and the coordinates of a box's cells."""

import numpy as np

from hearth.geometry import Box, Pos, Region
from hearth.geometry.keys import Keys


def disc(radius: int) -> Region:
    """A circle of cells at y = 0, without the single cells that a true circle leaves at its four poles."""
    x, _, z = np.indices((2 * radius + 1, 1, 2 * radius + 1), np.int64) - radius
    return Region.from_mask(x * x + z * z <= radius * (radius + 1), (-radius, 0, -radius))


def line(start: Pos, end: Pos) -> list[Pos]:
    """The cells after `start` up to `end`, each sharing a face with the one before."""
    spans = [b - a for a, b in zip(start, end, strict=True)]
    crossings = sorted(((n + 0.5) / abs(span), axis) for axis, span in enumerate(spans) for n in range(abs(span)))
    here, cells = list(start), []
    for _, axis in crossings:
        here[axis] += 1 if spans[axis] > 0 else -1
        cells.append((here[0], here[1], here[2]))
    return cells


def axes(box: Box) -> tuple[Keys, Keys, Keys]:
    """The x, y and z of a box's cells, as arrays that broadcast to its size."""
    x, y, z = np.indices(box.size, np.int64, sparse=True)
    return x + box.x0, y + box.y0, z + box.z0
