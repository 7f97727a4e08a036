"""The random patterns of ageing."""

import numpy as np

from hearth.environment.hashing import Values, smooth, white
from hearth.geometry import Box
from hearth.kernel import Site, Stream


class Noise:
    """Random numbers for the cells of a box, by purpose. Another `variant` gives other numbers."""

    def __init__(self, site: Site, box: Box, variant: int) -> None:
        self._site = site
        self._variant = variant
        # By position and not by index, so that a wall weathers the same when another part changes the box.
        indices = np.indices(box.size, np.int64, sparse=True)
        self._x, self._y, self._z = (index + low for index, low in zip(indices, box.low, strict=True))

    def stream(self, purpose: str) -> Stream:
        return self._site.random(f"{purpose} {self._variant}")

    def blotches(self, purpose: str, across: float, high: float | None = None) -> Values:
        """Smooth noise from -1 to 1 for each cell, or without a height for each column, as `[x, 1, z]`."""
        y = self._y / high if high else np.zeros((1, 1, 1))
        axes = np.broadcast_arrays(self._x / across, y, self._z / across)
        return smooth(self.stream(purpose).seed, (), *axes)

    def speckle(self, purpose: str, columns: bool = False) -> Values:
        """An independent number from 0 to 1 for each cell, or for each column as `[x, 1, z]`."""
        return white(self.stream(purpose).seed, self._x, 0 * self._y[:, :1] if columns else self._y, self._z)
