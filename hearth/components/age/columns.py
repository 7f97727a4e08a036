"""Operations on arrays of cells, indexed `[x, y, z]`, and of columns, indexed `[x, z]`."""

from typing import Any, TypeVar

import numpy as np
from numpy.typing import NDArray

from hearth.components.common.masks import towards
from hearth.environment.hashing import Values
from hearth.geometry import SIDES
from hearth.geometry.keys import Mask

Ints = NDArray[np.int64]
_Grid = TypeVar("_Grid", bound=NDArray[Any])


def sides_touching(cells: Mask) -> NDArray[np.int8]:
    """How many of each cell's four sides touch one of these."""
    return np.asarray(np.sum([towards(cells, side) for side in SIDES], axis=0), np.int8)


def beneath(cells: Mask) -> Mask:
    """The cells that have one of these anywhere above them."""
    return towards(np.logical_or.accumulate(cells[:, ::-1], axis=1)[:, ::-1], "up")


def top_of(cells: Mask) -> Ints:
    """The y of each column's highest cell; -1 if it has none."""
    return np.where(cells.any(axis=1), cells.shape[1] - 1 - cells[:, ::-1].argmax(axis=1), -1).astype(np.int64)


def at_heights(grid: _Grid, heights: Ints) -> _Grid:
    """Each column's value at its height."""
    return np.take_along_axis(grid, heights.clip(0, grid.shape[1] - 1)[:, None], axis=1)[:, 0]  # type: ignore[return-value]


def filled_outward(values: _Grid, known: Mask, steps: int) -> _Grid:
    """The values, with each unknown cell or column within some steps of a known one taking that one's."""
    values, known = values.copy(), known.copy()
    for _ in range(steps):
        reached = known.copy()
        for direction in SIDES if values.ndim == 2 else ("down", *SIDES, "up"):
            taking = towards(known, direction) & ~reached
            values[taking] = towards(values, direction)[taking]
            reached |= taking
        if reached.all():
            break
        known = reached
    return values


def distance_from(column: tuple[float, float], shape: tuple[int, ...]) -> Values:
    """Each column's distance from one."""
    x, z = np.indices(shape, np.int64)
    dx = x - column[0]
    dz = z - column[1]
    return np.asarray(np.sqrt(dx * dx + dz * dz))


def share_below(values: Values | Ints, share: float) -> float:
    """The value below which a share of some values lies."""
    return float(np.sort(values)[min(len(values) - 1, int(share * len(values)))])
