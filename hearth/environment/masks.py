"""Operations on arrays of columns, indexed `[x, z]`."""

from typing import Any, TypeVar

import numpy as np
from numpy.typing import NDArray

from hearth.geometry.keys import Mask

_Grid = TypeVar("_Grid", bound=NDArray[Any])


def beside(grid: _Grid) -> _Grid:
    """The four neighbours of each column, stacked on a new first axis. At the edge a column is its own neighbour."""
    near = np.empty((4, *grid.shape), grid.dtype)
    near[0, 1:], near[0, :1], near[1, :-1], near[1, -1:] = grid[:-1], grid[:1], grid[1:], grid[-1:]
    near[2, :, 1:], near[2, :, :1], near[3, :, :-1], near[3, :, -1:] = (
        grid[:, :-1],
        grid[:, :1],
        grid[:, 1:],
        grid[:, -1:],
    )
    return near  # type: ignore[return-value]


def spread(mask: Mask, steps: int = 1) -> Mask:
    """The columns within some steps of a mask."""
    for _ in range(steps):
        wider = mask.copy()
        wider[1:] |= mask[:-1]
        wider[:-1] |= mask[1:]
        wider[:, 1:] |= mask[:, :-1]
        wider[:, :-1] |= mask[:, 1:]
        mask = wider
    return mask


def distance_to(mask: Mask, most: int = 32) -> NDArray[np.int64]:
    """Steps from each column to a mask, up to `most`. Every other step may be diagonal, which keeps it nearly round."""
    within = np.zeros(mask.shape, np.uint8 if most < 256 else np.int64)
    for step in range(most):
        within += mask.view(np.uint8)
        wider = mask.copy()
        wider[1:] |= mask[:-1]
        wider[:-1] |= mask[1:]
        source = mask if step % 2 else wider.copy()
        wider[:, 1:] |= source[:, :-1]
        wider[:, :-1] |= source[:, 1:]
        mask = wider
    return most - within.astype(np.int64)


def window_sums(grid: NDArray[Any], width: int, depth: int) -> NDArray[np.int64]:
    """The sum of whole numbers over each rectangle of a size, indexed by its low corner."""
    sums = np.pad(grid.astype(np.int64).cumsum(axis=0).cumsum(axis=1), ((1, 0), (1, 0)))
    return np.asarray(sums[width:, depth:] - sums[:-width, depth:] - sums[width:, :-depth] + sums[:-width, :-depth])


def extremes(grid: _Grid, width: int, depth: int) -> tuple[_Grid, _Grid]:
    """The least and the most over each rectangle of a size, indexed by its low corner."""
    least, most = (_over_runs(_over_runs(grid, width, pick).T, depth, pick).T for pick in (np.minimum, np.maximum))
    return least, most


def _over_runs(grid: _Grid, length: int, pick: np.ufunc) -> _Grid:
    """The extreme of each run along the first axis. Each step doubles the length that is covered."""
    covered = 1
    while covered < length:
        step = min(covered, length - covered)
        grid, covered = pick(grid[:-step], grid[step:]), covered + step
    return grid


def from_edge(shape: tuple[int, ...]) -> tuple[NDArray[np.int64], NDArray[np.int64]]:
    """How far each column of a grid is from its nearer end, along x and along z."""
    x, z = np.indices(shape, np.int64)
    return np.minimum(x, shape[0] - 1 - x), np.minimum(z, shape[1] - 1 - z)


def flooded_from(start: Mask, within: Mask) -> Mask:
    """The columns of a mask that can be reached from some of them."""
    reached = start & within
    while ((wider := spread(reached) & within) != reached).any():
        reached = wider
    return reached


def averaged(grid: NDArray[Any], radius: int) -> NDArray[np.float64]:
    """The mean of whole numbers over the square around each column."""
    side = 2 * radius + 1
    return window_sums(np.pad(grid, radius, mode="edge"), side, side) / (side * side)


def steepness(heights: NDArray[Any]) -> NDArray[np.float64]:
    """Rise over run, between the columns on either side."""
    west, east, north, south = beside(heights)
    return np.asarray(np.sqrt((east - west) * (east - west) + (south - north) * (south - north)) / 2)
