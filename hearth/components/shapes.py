"""Round shapes as regions about the origin."""

import numpy as np

from hearth.geometry import Region


def disc(radius: int) -> Region:
    """A circle of cells at y = 0, without the single cells that a true circle leaves at its four poles."""
    x, _, z = np.indices((2 * radius + 1, 1, 2 * radius + 1), np.int64) - radius
    return Region.from_mask(x * x + z * z <= radius * (radius + 1), (-radius, 0, -radius))


def ellipsoid(radius: float, half_height: float) -> Region:
    wide, high = int(radius), int(half_height)
    x, y, z = np.indices((2 * wide + 1, 2 * high + 1, 2 * wide + 1), np.float64)
    x, y, z = (x - wide) / radius, (y - high) / half_height, (z - wide) / radius
    return Region.from_mask(x * x + y * y + z * z <= 1, (-wide, -high, -wide))
