"""Whether a standing player can use a block: it must be within reach, in sight and not held shut.

The block's centre must be within 4.5 blocks of the eye, which is 1.62 above the feet. A line from the eye to the
centre, or to the middle of a face, must miss every other collision box; glass is in the way too. For a bed, the feet
must also be within 3 blocks in x and z and 2 in y. A chest or bed under an opaque cube cannot be used.

Blocks without collision never block sight, although in the game they can take a click. Only the named half of a bed or
double chest is checked for cover.
"""

from functools import cache
from math import floor

import numpy as np
from numpy.typing import NDArray

from hearth.blocks import BlockSource, tables
from hearth.geometry import STEP, Box, Pos, shifted
from hearth.geometry.keys import Mask
from hearth.physics.obstacles import opened

_Points = NDArray[np.float64]

#: From the feet to the eye, in blocks.
_EYE = np.array([0.0, 1.62, 0.0], np.float64)
#: From the eye to the centre of the furthest block that can be used, in blocks.
_REACH = 4.5

#: How far the feet may be from the middle of a bed's underside, along x, y and z.
_BED_RANGE = (3.0, 2.0, 3.0)

#: The points aimed at, from the middle of the block: the middle itself, and just inside each face.
_AIMS = 0.49 * np.array([(0, 0, 0), *STEP.values()], np.float64)

#: Obstacles are grown by this much, so that no line of sight slips through the seam where two of them meet.
_SEAM = 0.002


def usable_from(blocks: BlockSource, feet: _Points, pos: Pos) -> bool:
    """Whether the block at `pos` can be used from any of `feet`, which has one exact point a row, sorted by x."""
    name = blocks.state(pos).name
    is_bed = name.endswith("_bed")
    if (is_bed or name.endswith("chest")) and weighs_down()[blocks.state(shifted(pos, "up")).id]:
        return False

    middle = np.add(pos, 0.5)
    feet = feet[slice(*feet[:, 0].searchsorted([middle[0] - _REACH - 1, middle[0] + _REACH + 1]).tolist())]
    feet = feet[np.abs(feet[:, 2] - middle[2]) <= _REACH]
    if is_bed:
        feet = feet[(np.abs(feet - middle + (0.0, 0.5, 0.0)) <= _BED_RANGE).all(axis=1)]
    eyes = feet + _EYE
    distances = np.square(eyes - middle).sum(axis=1)
    order = distances.argsort(kind="stable")
    eyes = eyes[order[: np.count_nonzero(distances <= _REACH * _REACH)]]
    if not len(eyes):
        return False
    if _directly_in_front(blocks, eyes[0].tolist(), pos):
        return True

    corners = np.floor(np.vstack([eyes, middle])).astype(np.int64)
    # The extra layer below shows whether a trapdoor covers a ladder.
    between = Box(*corners.min(axis=0).tolist(), *corners.max(axis=0).tolist()).grown(0, down=1)
    obstacles = _obstacles(blocks, between, pos)
    return any(_sees(eye, middle + _AIMS, obstacles) for eye in eyes)


def _directly_in_front(blocks: BlockSource, eye: list[float], target: Pos) -> bool:
    """A quick test for the common case: the block is in the next column, and the player's own column is empty."""
    x, y, z = map(floor, eye)
    if abs(eye[0] - 0.5 - target[0]) + abs(eye[2] - 0.5 - target[2]) != 1 or eye[0] - x != 0.5:
        return False
    return not any(blocks.state((x, level, z)).id for level in range(min(y, target[1]), max(y, target[1]) + 1))


def _obstacles(blocks: BlockSource, box: Box, target: Pos) -> _Points:
    """The collision boxes of all cells but the target, indexed `[box, low or high corner, axis]`."""
    states, _ = opened(blocks.dense(box))
    states[target[0] - box.x0, target[1] - box.y0, target[2] - box.z0] = 0
    cells = np.argwhere(tables.collides()[states])
    boxes = _shape_boxes()[tables.shape_ids()[states[tuple(cells.T)]]]
    cell, part = np.nonzero(~np.isnan(boxes[..., 0, 0]))
    placed: _Points = boxes[cell, part] + (cells[cell] + box.low)[:, None]
    return placed


def _sees(eye: _Points, aims: _Points, obstacles: _Points) -> bool:
    """Whether the line to any of the aims misses every obstacle."""
    with np.errstate(divide="ignore"):  # along an axis that a line does not move on, it is inside always or never
        low, high = ((obstacles[:, corner] - eye) / (aims - eye)[:, None] for corner in (0, 1))
    enters = np.minimum(low, high).max(axis=2, initial=0.0)
    leaves = np.maximum(low, high).min(axis=2, initial=1.0)
    return bool((enters > leaves).all(axis=1).any())


@cache
def _shape_boxes() -> _Points:
    """Each shape's boxes, padded with NaN. A fence stops the eye only up to its visible height."""
    shapes = tables.shapes()
    padded = np.full((len(shapes), max(map(len, shapes)), 2, 3), np.nan, np.float64)
    for shape, boxes in enumerate(shapes):
        padded[shape, : len(boxes)] = np.reshape(boxes, (-1, 2, 3))
    grown: _Points = padded.clip(0.0, 1.0) + np.array([[-_SEAM], [_SEAM]], np.float64)
    return grown


@cache
def weighs_down() -> Mask:
    """The blocks under which a chest will not open and a bed is obstructed."""
    opaque: Mask = tables.full_cube() & (tables.opacity() == 15)
    return opaque
