"""How far leaves are from a log, counted in steps through other leaves."""

from functools import cache
from itertools import product

import numpy as np
from numpy.typing import NDArray

from hearth.blocks.classes import leaves, logs
from hearth.blocks.neighbours.surroundings import OWN, Finding
from hearth.blocks.registry import KINDS, UNKNOWN, StateIds
from hearth.blocks.selection import numbered, read_only
from hearth.blocks.volume import Read
from hearth.geometry.keys import AROUND, KEY_STEP, Keys, Mask, distinct, offset, pos_of

Distances = NDArray[np.uint8]

#: The distance of leaves that are too far from any log, and of every block that is neither leaves nor a log.
OUT_OF_REACH = 7
#: The message for leaves that are near enough to a log, but whose `distance` property says otherwise.
STALE_DISTANCE = "foliage decays because it has distance=7"

_DISTANCE_STRIDE = KINDS["oak_leaves"].properties["distance"].stride
_FEW = 16  # leaves; up to this many, following each to its log costs less than searching all at once


@cache
def _stated_distances() -> Distances:
    """For each state, its `distance` property: 0 for logs, and `OUT_OF_REACH` for all but leaves."""
    distances = np.full(UNKNOWN + 1, OUT_OF_REACH, np.uint8)
    np.copyto(distances, numbered("distance", range(1, OUT_OF_REACH + 1)), where=leaves())
    distances[logs()] = 0
    return read_only(distances)


class _Crown:
    """A sorted set of leaves with their neighbours. The arrays of neighbours have a row for each direction."""

    def __init__(self, read: Read, keys: Keys) -> None:
        cells = keys + AROUND[:, None]
        ids = read(cells)
        self.keys, self.ids = keys, ids[OWN]
        self.near_keys, self.near_ids = cells[1:], ids[1:]
        self._places = keys.searchsorted(self.near_keys)
        self._inside = keys.take(self._places, mode="clip") == self.near_keys

    @property
    def rim(self) -> Mask:
        """The neighbours that are leaves outside the crown."""
        rim: Mask = leaves().take(self.near_ids) & ~self._inside
        return rim

    def distances(self, near: Distances, ceiling: Distances) -> Distances:
        """The distance of each leaf, given `near` for the neighbours outside the crown. None exceeds `ceiling`."""
        count = len(self.keys)
        beyond = np.where(self._inside, np.uint8(OUT_OF_REACH), near).min(axis=0)
        places = np.where(self._inside, self._places, np.arange(count, dtype=np.intp))
        distances: Distances = np.minimum(beyond + 1, ceiling)
        while True:
            nearer: Distances = np.minimum(distances, distances.take(places).min(axis=0) + 1)
            if nearer.tobytes() == distances.tobytes():
                return distances
            distances = nearer


def remeasured(read: Read, keys: Keys) -> tuple[Keys, StateIds]:
    """The keys and new states of the leaves whose distance is wrong, starting from these sorted keys."""
    while True:
        crown = _Crown(read, keys)
        stated = _stated_distances().take(crown.ids)
        ceiling = np.where((crown.near_ids == UNKNOWN).any(axis=0), stated, np.uint8(OUT_OF_REACH))
        near = _stated_distances().take(crown.near_ids)
        if np.minimum(near.min(axis=0) + 1, ceiling).tobytes() == stated.tobytes():
            return keys[:0], crown.ids[:0]
        distances = crown.distances(near, ceiling)
        wrong = distances != stated
        reached = crown.near_keys[crown.rim & wrong]
        if not len(reached):
            ids = crown.ids + (distances.astype(np.int32) - stated) * _DISTANCE_STRIDE
            return keys[wrong], ids[wrong].astype(np.uint16)
        keys = distinct(np.concatenate([keys, reached]))


def decaying(read: Read, keys: Keys, ids: StateIds) -> list[Finding]:
    """Which of these leaves, none persistent, will decay. The distances that other leaves state are not trusted."""
    if len(keys) <= _FEW and _trails_lead_to_logs(read, keys):
        return []
    too_far = ~_near_a_log(read, keys)
    will_decay = too_far | (_stated_distances().take(ids) == OUT_OF_REACH)
    return [
        (pos_of(key), "foliage decays with no log within 6 steps" if far else STALE_DISTANCE)
        for key, far in zip(keys[will_decay].tolist(), too_far[will_decay].tolist(), strict=True)
    ]


def _trails_lead_to_logs(read: Read, keys: Keys) -> bool:
    """Whether from each leaf, stepping to the neighbour that states the least distance reaches a log in time."""
    offsets, columns = _within_reach()
    for stated in _stated_distances().take(read(keys[:, None] + offsets)).tolist():
        here, distance = 0, stated[columns[0]]
        while 0 < distance < OUT_OF_REACH:
            least, here = min((stated[columns[here + step]], here + step) for step in KEY_STEP.values())
            distance = least if least < distance else OUT_OF_REACH
        if distance:
            return False
    return True


@cache
def _within_reach() -> tuple[Keys, dict[int, int]]:
    """The key offsets of the cells within 6 steps of a leaf, and the index of each offset among them."""
    span = range(1 - OUT_OF_REACH, OUT_OF_REACH)
    offsets = [offset(*step) for step in product(span, repeat=3) if sum(map(abs, step)) < OUT_OF_REACH]
    return np.array(offsets, np.int64), {step: column for column, step in enumerate(offsets)}


def _near_a_log(read: Read, asked: Keys) -> Mask:
    """For each of these leaves, whether a log or an unknown cell is within 6 steps through leaves."""
    keys = distinct(asked)
    for _ in range(OUT_OF_REACH - 1):
        crown = _Crown(read, keys)
        supporting = logs().take(crown.near_ids) | (crown.near_ids == UNKNOWN)
        near = np.where(supporting, np.uint8(0), np.uint8(OUT_OF_REACH))
        distances = crown.distances(near, np.full(len(keys), OUT_OF_REACH, np.uint8))
        in_reach: Mask = distances.take(keys.searchsorted(asked)) < OUT_OF_REACH
        if in_reach.all() or not (rim := crown.rim).any():
            break
        keys = distinct(np.concatenate([keys, crown.near_keys[rim]]))
    return in_reach
