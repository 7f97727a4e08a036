"""Collision shapes, and how much of each face of its cell a block covers."""

from functools import cache

import numpy as np
from numpy.typing import NDArray

from hearth.blocks.registry import KINDS, SHAPE_RUNS, SHAPES, Shape
from hearth.blocks.selection import having, named, read_only
from hearth.geometry import STEP
from hearth.geometry.keys import Mask

#: Part of a face in sixteenths: u0, v0, u1, v1. On a side v is y; on the top and bottom u is x and v is z.
Patch = tuple[int, int, int, int]

WHOLE: Patch = (0, 0, 16, 16)
CENTRE: Patch = (7, 7, 9, 9)
RIM: tuple[Patch, ...] = ((0, 0, 16, 2), (0, 14, 16, 16), (0, 0, 2, 16), (14, 0, 16, 16))

#: A face mask with all of its 4 x 8 tiles covered.
FULL_FACE = 0xFFFFFFFF


def shapes() -> tuple[Shape, ...]:
    """The distinct collision shapes, each a tuple of boxes. The first is empty."""
    return SHAPES


@cache
def shape_ids() -> NDArray[np.uint16]:
    """The index of each state's collision shape in `shapes()`."""
    runs = [np.array(run, np.uint16) for run in SHAPE_RUNS]
    return read_only(np.concatenate([*(runs[kind.shape_run] for kind in KINDS.values()), np.zeros(1, np.uint16)]))


@cache
def _boxes() -> tuple[NDArray[np.float64], NDArray[np.intp]]:
    """The boxes of all shapes in sixteenths, and where each shape starts. The empty shape gets an empty box."""
    listed = [shape or ((0.0,) * 6,) for shape in SHAPES]
    starts = np.array([0, *map(len, listed[:-1])], np.intp).cumsum(dtype=np.intp)
    return np.array([box for shape in listed for box in shape], np.float64) * 16, starts


def extents() -> NDArray[np.float64]:
    """The width, height and depth of each shape, in sixteenths."""
    boxes, starts = _boxes()
    return np.maximum.reduceat(boxes[:, 3:], starts) - np.minimum.reduceat(boxes[:, :3], starts)


@cache
def _rows(direction: str) -> NDArray[np.uint16]:
    """For each shape, the 16 rows of a face, with a bit for each pixel that it covers."""
    boxes, starts = _boxes()
    axis = [abs(step) for step in STEP[direction]].index(1)
    u, v = ((2, 1), (0, 2), (0, 1))[axis]
    depth = 15.99 if STEP[direction][axis] > 0 else 0.01
    reaching = (boxes[:, axis] < depth) & (boxes[:, axis + 3] > depth)
    low = np.ceil(boxes[:, :3]).clip(0, 16).astype(np.int32)
    high = np.floor(boxes[:, 3:]).clip(0, 16).astype(np.int32)
    bits = ((1 << high[:, u]) - (1 << low[:, u])).clip(0) * reaching
    row = np.arange(16, dtype=np.int32)
    spanned = (low[:, v, None] <= row) & (row < high[:, v, None])
    rows: NDArray[np.uint16] = np.bitwise_or.reduceat(bits[:, None] * spanned, starts).astype(np.uint16)
    return rows


def _shapes_covering(direction: str, patch: Patch) -> Mask:
    u0, v0, u1, v1 = patch
    bits = (1 << u1) - (1 << u0)
    return np.asarray((_rows(direction)[:, v0:v1] & bits == bits).all(axis=1))


@cache
def covers(direction: str, *patches: Patch) -> Mask:
    """The states whose collision shape covers all these parts of a face."""
    covering: Mask = np.logical_and.reduce([_shapes_covering(direction, patch) for patch in patches])
    return read_only(covering.take(shape_ids()))


def touches(direction: str) -> Mask:
    """The states whose collision shape touches a face anywhere."""
    return np.asarray(_rows(direction).any(axis=1)).take(shape_ids())


@cache
def supports(direction: str, *patches: Patch) -> Mask:
    """Like `covers`, for the shape that supports other blocks. For a few blocks it is not the collision shape."""
    bearing = covers(direction, *patches) & ~named("*_leaves")
    if direction == "down":
        bearing &= ~named("*_fence_gate")
        bearing |= named("snow")
    if direction != "down" or WHOLE in patches:
        bearing &= ~named("chorus_flower")
    return read_only(bearing | named("soul_sand", "mud") | having("layers", "8"))


@cache
def face_masks(direction: str) -> NDArray[np.uint32]:
    """For each state, a bit for each of 4 x 8 tiles of a face that its collision shape covers.

    That is fine enough to tell whether two faces together close the gap between their cells.
    """
    rows = _rows(direction).astype(np.uint32)
    bands = rows[:, ::2] & rows[:, 1::2]
    masks = np.zeros(len(SHAPES), np.uint32)
    first_bits = np.arange(0, 32, 4, dtype=np.uint32)
    for column in range(4):
        covered = (bands >> 4 * column & 15 == 15).astype(np.uint32)
        masks |= np.bitwise_or.reduce(covered << first_bits + column, axis=1)
    return read_only(masks.take(shape_ids()))
