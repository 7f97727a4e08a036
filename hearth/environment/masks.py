"""Operations on arrays of columns, indexed `[x, z]`."""

from typing import Any, TypeVar

import numpy as np
from numpy.typing import NDArray

from hearth.geometry.keys import Mask

_Grid = TypeVar("_Grid", bound=NDArray[Any])


def beside(grid: _Grid) -> _Grid:
    """The values of each column's west, east, north and south neighbours, stacked on a new first axis.

    At the edge of the grid, a column is its own neighbour.
    """
    near = np.empty((4, *grid.shape), grid.dtype)
    near[0, 1:] = grid[:-1]
    near[0, :1] = grid[:1]
    near[1, :-1] = grid[1:]
    near[1, -1:] = grid[-1:]
    near[2, :, 1:] = grid[:, :-1]
    near[2, :, :1] = grid[:, :1]
    near[3, :, :-1] = grid[:, 1:]
    near[3, :, -1:] = grid[:, -1:]
    return near  # type: ignore[return-value]


def spread(mask: Mask, steps: int = 1) -> Mask:
    """The mask grown by `steps` columns, where a step goes north, east, south or west."""
    for _ in range(steps):
        wider = mask.copy()
        wider[1:] |= mask[:-1]
        wider[:-1] |= mask[1:]
        wider[:, 1:] |= mask[:, :-1]
        wider[:, :-1] |= mask[:, 1:]
        mask = wider
    return mask


def distance_to(mask: Mask, most: int = 32) -> NDArray[np.int64]:
    """The number of steps from each column to the nearest column of a mask, capped at `most`.

    Every other step may be diagonal, so that the columns at one distance form nearly a circle.
    """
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
    """The sum of a grid of integers over each `width` x `depth` rectangle, indexed by the rectangle's low corner."""
    sums = np.pad(grid.astype(np.int64).cumsum(axis=0).cumsum(axis=1), ((1, 0), (1, 0)))
    return np.asarray(sums[width:, depth:] - sums[:-width, depth:] - sums[width:, :-depth] + sums[:-width, :-depth])


def extremes(grid: _Grid, width: int, depth: int) -> tuple[_Grid, _Grid]:
    """The minimum and the maximum over each `width` x `depth` rectangle, indexed by the rectangle's low corner."""
    least, most = (_over_runs(_over_runs(grid, width, pick).T, depth, pick).T for pick in (np.minimum, np.maximum))
    return least, most


def _over_runs(grid: _Grid, length: int, pick: np.ufunc) -> _Grid:
    """The minimum or maximum of each run of `length` along the first axis. Each pass doubles the length covered."""
    covered = 1
    while covered < length:
        step = min(covered, length - covered)
        grid, covered = pick(grid[:-step], grid[step:]), covered + step
    return grid


def from_edge(shape: tuple[int, ...]) -> tuple[NDArray[np.int64], NDArray[np.int64]]:
    """The distance of each column from the nearer edge of a grid, along x and along z."""
    x, z = np.indices(shape, np.int64)
    return np.minimum(x, shape[0] - 1 - x), np.minimum(z, shape[1] - 1 - z)


def flooded_from(start: Mask, within: Mask) -> Mask:
    """Flood fill: the columns of `within` that are connected to a column of `start`."""
    reached = start & within
    while ((wider := spread(reached) & within) != reached).any():
        reached = wider
    return reached


def averaged(grid: NDArray[Any], radius: int) -> NDArray[np.float64]:
    """The mean of a grid of integers over the square that reaches `radius` columns around each column."""
    side = 2 * radius + 1
    return window_sums(np.pad(grid, radius, mode="edge"), side, side) / (side * side)


def steepness(heights: NDArray[Any]) -> NDArray[np.float64]:
    """The rise over run at each column, measured between the columns on either side."""
    west, east, north, south = beside(heights)
    return np.asarray(np.sqrt((east - west) * (east - west) + (south - north) * (south - north)) / 2)
