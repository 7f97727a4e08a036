"""Growing sets of cells, in arrays indexed `[x, y, z]`."""

import numpy as np

from hearth.geometry import Box
from hearth.geometry.keys import Mask


def moved(cells: Mask, *step: int) -> Mask:
    """What enters from outside is false."""
    result = np.zeros_like(cells)
    source = tuple(slice(max(0, -by), max(0, size - by)) for by, size in zip(step, cells.shape, strict=True))
    target = tuple(slice(max(0, by), max(0, size + by)) for by, size in zip(step, cells.shape, strict=True))
    result[target] = cells[source]
    return result


def alongside(cells: Mask) -> Mask:
    """The cells that have one of some others to the north, east, south or west."""
    found = np.zeros_like(cells)
    for behind, ahead in ((np.s_[:-1], np.s_[1:]), (np.s_[:, :, :-1], np.s_[:, :, 1:])):
        found[ahead] |= cells[behind]
        found[behind] |= cells[ahead]
    return found


def swept(cells: Mask, room: Box) -> Mask:
    """Every cell of a box of offsets that includes 0, 0, 0, around each of some cells."""
    if not cells.any():
        return cells.copy()
    for axis, (least, most) in enumerate(zip(room.low, room.high, strict=True)):
        source, cells = np.moveaxis(cells, axis, 0), cells.copy()
        wider = np.moveaxis(cells, axis, 0)
        for by in range(1, most + 1):
            wider[by:] |= source[:-by]
        for by in range(1, 1 - least):
            wider[:-by] |= source[by:]
    return cells


def reached(start: Mask, within: Mask, steps: int) -> Mask:
    """Some cells, and those of a mask that can be reached from them in so many steps from face to face."""
    if not start.any():
        return start.copy()
    found, free = np.pad(start, 1), np.pad(within & ~start, 1)
    _, height, depth = found.shape
    sides = np.array([1, -1, depth, -depth, height * depth, -height * depth], np.intp)
    front = np.flatnonzero(found)
    for _ in range(steps):
        near = (front[:, None] + sides).ravel()
        front = np.unique(near[free.take(near)])
        free.put(front, False)
        found.put(front, True)
    return found[1:-1, 1:-1, 1:-1]
