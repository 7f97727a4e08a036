"""Covering some cells with few boxes, for formats that cannot leave single cells out."""

from collections.abc import Iterator
from math import prod

import numpy as np
from numpy.typing import NDArray

from hearth.geometry import Box
from hearth.geometry.box import slices
from hearth.geometry.keys import Mask

#: A box may hold this many spare cells, and as many again as it has wanted ones.
_SPARE_CELLS = 64


def covering(wanted: Mask, spare: Mask) -> Iterator[Box]:
    """Yield boxes that do not overlap, and that hold every `wanted` cell, a few `spare` cells and no others.

    Both masks are indexed `[x, y, z]`, and the boxes count from their low corner.
    """
    whole = Box(0, 0, 0, *(side - 1 for side in wanted.shape))
    barred = ~(wanted | spare)
    pending = [whole]
    while pending:
        box = _shrunk(pending.pop(), wanted, whole)
        if box is None:
            continue
        within = slices(box, whole)
        if barred[within].any() or box.volume > 2 * np.count_nonzero(wanted[within]) + _SPARE_CELLS:
            pending += _halves(box, *_best_cut(wanted[within]))
        else:
            yield box


def _shrunk(box: Box, wanted: Mask, whole: Box) -> Box | None:
    """The smallest box round the wanted cells of a box; None if it has none."""
    cells = wanted[slices(box, whole)]
    x, y, z = (np.flatnonzero(cells.any(axis=others)).tolist() for others in ((1, 2), (0, 2), (0, 1)))
    return Box(x[0], y[0], z[0], x[-1], y[-1], z[-1]).moved(*box.low) if x else None


def _halves(box: Box, axis: int, length: int) -> list[Box]:
    """Cut a box across an axis. Return the far part, and then the near part, which is `length` long."""
    near = list(box)
    far = list(box)
    far[axis] = box[axis] + length
    near[axis + 3] = far[axis] - 1
    return [Box(*far), Box(*near)]


def _best_cut(cells: Mask) -> tuple[int, int]:
    """Return the axis and the length of the near part for the cut that lets the two parts shrink most.

    Where no cut lets them shrink, as round a hole, cut between the two layers that differ most.
    """
    cuts = []
    for axis in range(3):
        layers = np.moveaxis(cells, axis, 0)
        if len(layers) > 1:
            volumes = _volumes_so_far(layers)[:-1] + _volumes_so_far(layers[::-1])[-2::-1]
            contrast = np.count_nonzero(layers[1:] != layers[:-1], axis=(1, 2))
            best = int(np.lexsort((-contrast, volumes))[0])
            cuts.append((int(volumes[best]), -int(contrast[best]), axis, best + 1))
    return min(cuts)[2:]


def _volumes_so_far(layers: Mask) -> NDArray[np.int64]:
    """For each layer, return the volume of the box round the cells in it and in all earlier layers.

    The first layer must not be empty.
    """
    filled = layers.any(axis=(1, 2))
    sides = [np.maximum.accumulate(filled * np.arange(1, len(layers) + 1, dtype=np.int64))]
    for across in (1, 2):
        seen = np.logical_or.accumulate(layers.any(axis=across))
        sides.append(seen.shape[1] - seen.argmax(axis=1) - seen[:, ::-1].argmax(axis=1))
    return np.asarray(prod(sides), np.int64)
