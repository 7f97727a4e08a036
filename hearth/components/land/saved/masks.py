"""Shifting and growing sets of cells, in arrays indexed `[x, y, z]`."""

import numpy as np

from hearth.geometry import Box
from hearth.geometry.keys import Mask


def moved(cells: Mask, *step: int) -> Mask:
    """The mask shifted by a number of cells along each axis. What enters from outside is false."""
    result = np.zeros_like(cells)
    source = tuple(slice(max(0, -by), max(0, size - by)) for by, size in zip(step, cells.shape, strict=True))
    target = tuple(slice(max(0, by), max(0, size + by)) for by, size in zip(step, cells.shape, strict=True))
    result[target] = cells[source]
    return result


def alongside(cells: Mask) -> Mask:
    """The cells that have one of `cells` to their north, east, south or west."""
    near = np.zeros_like(cells)
    for behind, ahead in ((np.s_[:-1], np.s_[1:]), (np.s_[:, :, :-1], np.s_[:, :, 1:])):
        near[ahead] |= cells[behind]
        near[behind] |= cells[ahead]
    return near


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
