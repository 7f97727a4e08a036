"""Labelling the connected groups of cells in an array."""

from itertools import product

import numpy as np
from numpy.typing import NDArray

from hearth.geometry.keys import Mask
from hearth.physics.graph import Indices, Links, group_labels

Labels = NDArray[np.int32]


def grouped(cells: Mask, diagonally: bool = False) -> Labels:
    """Label each connected group of true cells with a number from 1. Other cells get 0."""
    padded = np.pad(cells, 1)
    places = np.flatnonzero(padded)
    strides = np.cumprod((1, *padded.shape[:0:-1]))[::-1]
    steps = [step for step in product((-1, 0, 1), repeat=cells.ndim) if diagonally or np.count_nonzero(step) == 1]
    pairs = []
    for distance in (int((strides * step).sum()) for step in steps):
        if distance > 0:
            first = np.flatnonzero(padded.take(places + distance))
            pairs.append((first, places.searchsorted(places[first] + distance)))
    labels = np.zeros(cells.shape, np.int32)
    labels[cells] = _joined(len(places), pairs)
    return labels


def patches(columns: Mask, values: NDArray[np.integer], tolerance: int = 0) -> Labels:
    """Like `grouped` on a map, but neighbours are connected only if their values differ by at most `tolerance`."""
    places = np.arange(columns.size, dtype=np.intp).reshape(columns.shape)
    pairs = []
    for behind, ahead in ((np.s_[:-1], np.s_[1:]), (np.s_[:, :-1], np.s_[:, 1:])):
        alike = np.abs(values[behind].astype(np.int64) - values[ahead]) <= tolerance
        linked = columns[behind] & columns[ahead] & alike
        pairs.append((places[behind][linked], places[ahead][linked]))
    return np.where(columns, _joined(columns.size, pairs).reshape(columns.shape), 0).astype(np.int32)


def counts(labels: Labels, among: Mask | None = None) -> Indices:
    """For each label, how many cells have it, counting only those in `among` if given. The count for 0 is 0."""
    chosen = labels > 0 if among is None else among & (labels > 0)
    return np.bincount(labels[chosen], minlength=int(labels.max(initial=0)) + 1)


def at_least(labels: Labels, size: int) -> Mask:
    """The cells of the groups that have at least `size` cells."""
    chosen = labels > 0
    chosen[chosen] = (counts(labels) >= size)[labels[chosen]]
    return chosen


def largest_group(cells: Mask) -> Mask:
    """Of the groups of cells that are joined face to face, the first of those with most cells."""
    labels = grouped(cells)
    return np.asarray(cells & (labels == counts(labels).argmax()))


def meeting(labels: Labels, cells: Mask) -> Mask:
    """The cells of the groups that include any of `cells`."""
    chosen = labels > 0
    chosen[chosen] = (counts(labels, cells) > 0)[labels[chosen]]
    return chosen


def _joined(count: int, pairs: list[Links]) -> Labels:
    """Label the connected groups of `count` nodes with consecutive numbers from 1."""
    root = group_labels(count, pairs)
    return np.cumsum(root == np.arange(count), dtype=np.int32)[root]
