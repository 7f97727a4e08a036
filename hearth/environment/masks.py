"""Operations on arrays of columns, indexed `[x, z]`."""

from typing import Any, TypeVar

import numpy as np
from numpy.typing import NDArray

from hearth.geometry.keys import Mask

_Grid = TypeVar("_Grid", bound=NDArray[Any])


def beside(grid: _Grid) -> _Grid:
    """The four neighbours of each column, stacked on a new first axis. At the edge a column is its own neighbour."""
    padded = np.pad(grid, 1, mode="edge")
    return np.stack([padded[:-2, 1:-1], padded[2:, 1:-1], padded[1:-1, :-2], padded[1:-1, 2:]])  # type: ignore[return-value]


def spread(mask: Mask, steps: int = 1) -> Mask:
    """The columns within some steps of a mask."""
    for _ in range(steps):
        mask = mask | beside(mask).any(axis=0)
    return mask
