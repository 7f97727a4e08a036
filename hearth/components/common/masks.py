"""Shifting and growing sets of cells, in arrays indexed `[x, y, z]`, and of columns, indexed `[x, z]`."""

from typing import Any, TypeVar, cast

import numpy as np
from numpy.typing import NDArray

from hearth.geometry import Box
from hearth.geometry.directions import STEP
from hearth.geometry.keys import Mask

_Grid = TypeVar("_Grid", bound=NDArray[Any])


def moved(grid: _Grid, *step: int, beyond: Any = 0) -> _Grid:
    """An array shifted by a number of cells along each axis. What enters from outside has the value `beyond`."""
    result = np.full_like(grid, beyond)
    source = tuple(slice(max(0, -by), max(0, size - by)) for by, size in zip(step, grid.shape, strict=True))
    target = tuple(slice(max(0, by), max(0, size + by)) for by, size in zip(step, grid.shape, strict=True))
    result[target] = grid[source]
    return cast(_Grid, result)


def towards(grid: _Grid, direction: str, beyond: Any = 0) -> _Grid:
    """For each cell or column, the value of its neighbour in a direction."""
    dx, dy, dz = STEP[direction]
    step = (-dx, -dy, -dz) if grid.ndim == 3 else (-dx, -dz)
    return moved(grid, *step, beyond=beyond)


def raised(cells: Mask) -> Mask:
    """The cells that have one of `cells` just beneath them."""
    return moved(cells, 0, 1, 0)


def lowered(cells: Mask, layers: int = 1) -> Mask:
    """The cells that have one of `cells` so many layers above them."""
    return moved(cells, 0, -layers, 0)


def alongside(cells: Mask) -> Mask:
    """The cells or columns that have one of `cells` to their north, east, south or west."""
    near = np.zeros_like(cells)
    for behind, ahead in ((np.s_[:-1], np.s_[1:]), (np.s_[..., :-1], np.s_[..., 1:])):
        near[ahead] |= cells[behind]
        near[behind] |= cells[ahead]
    return near


def swollen(cells: Mask) -> Mask:
    """The cells of an array and those that share a face with them."""
    grown = cells.copy()
    for axis in range(cells.ndim):
        earlier_axes = (slice(None),) * axis  # taken whole
        ahead = (*earlier_axes, slice(1, None))
        behind = (*earlier_axes, slice(-1))
        grown[ahead] |= cells[behind]
        grown[behind] |= cells[ahead]
    return grown


def squarely_spread(columns: Mask, steps: int = 1) -> Mask:
    """Some columns, and those within so many steps, where a step may be diagonal."""
    for _ in range(steps):
        columns = columns.copy()
        for view in (columns, columns.T):
            before = view.copy()
            view[1:] |= before[:-1]
            view[:-1] |= before[1:]
    return columns


def columns_with(cells: Mask) -> Mask:
    """From an array indexed `[x, y, z]`, the columns that hold a true cell."""
    return np.asarray(cells.any(axis=1))


def swept(cells: Mask, offsets: Box) -> Mask:
    """The union of the mask shifted by every offset in a box, which must include (0, 0, 0)."""
    if not cells.any():
        return cells.copy()
    for axis, (least, most) in enumerate(zip(offsets.low, offsets.high, strict=True)):
        source, cells = np.moveaxis(cells, axis, 0), cells.copy()
        wider = np.moveaxis(cells, axis, 0)
        for by in range(1, most + 1):
            wider[by:] |= source[:-by]
        for by in range(1, 1 - least):
            wider[:-by] |= source[by:]
    return cells


def reached(start: Mask, within: Mask, steps: int) -> Mask:
    """`start`, and the cells of `within` that are at most `steps` steps from it, going from face to face."""
    if not start.any():
        return start.copy()
    visited = np.pad(start, 1)
    free = np.pad(within & ~start, 1)
    _, height, depth = visited.shape
    sides = np.array([1, -1, depth, -depth, height * depth, -height * depth], np.intp)
    front = np.flatnonzero(visited)
    for _ in range(steps):
        near = (front[:, None] + sides).ravel()
        front = np.unique(near[free.take(near)])
        free.put(front, False)
        visited.put(front, True)
    return visited[1:-1, 1:-1, 1:-1]
