"""Finds the places at which water can be bridged."""

from collections.abc import Iterator
from itertools import pairwise
from typing import Any, NamedTuple

import numpy as np

from hearth.components.survey.ground_maps import Column, GroundMaps
from hearth.geometry import OPPOSITE, Frame
from hearth.geometry.keys import Mask
from hearth.toolkit import side_towards

#: In columns: a road runs straight for this far behind each end of a bridge.
LANDING = 4
_HALF_WIDTH = 2  # columns beside the middle of a bridge, with its rails
_SHORTEST_SPAN = 5  # columns
_LONGEST_SPAN = 24  # columns
_HIGHEST_BANK = 5  # blocks above the water
_MOST_BANK_DIFFERENCE = 3  # blocks
_DRY_BEHIND_BANK = 6  # columns
#: In columns: the least length over which there is water under the bridge's whole width.
_LEAST_OPEN_WATER = 4
#: In columns: a bridge that ends nearer than this to the edge of the land leads nowhere, and is ranked lower.
_NEAR_EDGE = 16


class Crossing(NamedTuple):
    """The place of a bridge: its first and last columns, the unit step between them, and the y of both landings."""

    near: Column
    far: Column
    heading: Column
    y: int

    def beyond(self, end: Column, steps: int) -> Column:
        """Return the column on the road so many steps behind one end."""
        offset = steps if end == self.far else -steps
        return end[0] + self.heading[0] * offset, end[1] + self.heading[1] * offset

    def reversed(self) -> "Crossing":
        return Crossing(self.far, self.near, (-self.heading[0], -self.heading[1]), self.y)

    @property
    def span(self) -> tuple[slice, slice]:
        """The index of the columns under the bridge and its rails."""
        (west, north), (east, south) = sorted((self.near, self.far))
        margin_x = _HALF_WIDTH * abs(self.heading[1])
        margin_z = _HALF_WIDTH * abs(self.heading[0])
        return np.s_[west - margin_x : east + margin_x + 1, north - margin_z : south + margin_z + 1]

    def deck(self, land: GroundMaps) -> Mask:
        deck = np.zeros(land.shape, np.bool_)
        deck[self.span] = True
        return deck

    def landings(self, land: GroundMaps) -> dict[str, Frame]:
        """Return the frames of its two ends, which face each other."""
        side = side_towards(*self.heading)
        return {
            "near": Frame.at(land.pos(self.near, self.y), side),
            "far": Frame.at(land.pos(self.far, self.y), OPPOSITE[side]),
        }


def crossings(land: GroundMaps, centre: Column) -> Iterator[Crossing]:
    """Yield straight spans between low, open banks, the short ones near `centre` first. Each leads away from it."""

    def from_centre(at: Column) -> int:
        return abs(at[0] - centre[0]) + abs(at[1] - centre[1])

    options = []
    for along_z in (False, True):
        wet, dry, top = (grid.T if along_z else grid for grid in (land.wet, land.dry, land.top))
        for row in range(_DRY_BEHIND_BANK, wet.shape[1] - _DRY_BEHIND_BANK, 2):
            deck = slice(row - _HALF_WIDTH, row + _HALF_WIDTH + 1)
            any_wet = np.any(wet[:, deck], axis=1)
            all_dry = np.all(dry[:, deck], axis=1)
            for start, end, y in _spans(any_wet, all_dry, top[:, row].tolist()):
                if np.count_nonzero(wet[start:end, deck].all(axis=1)) < _LEAST_OPEN_WATER:
                    continue  # it would only run along a bank
                ends = [(row, start), (row, end)] if along_z else [(start, row), (end, row)]
                near, far = sorted(ends, key=from_centre)
                length = end - start
                heading = (far[0] - near[0]) // length, (far[1] - near[1]) // length
                to_edge = min(*far, land.shape[0] - far[0], land.shape[1] - far[1])
                cost = 2 * length + from_centre(near) + 3 * max(0, _NEAR_EDGE - to_edge)
                options.append((cost, Crossing(near, far, heading, y)))
    return (crossing for _, crossing in sorted(options))


def _spans(wet: Any, dry: Any, top: list[int]) -> Iterator[tuple[int, int, int]]:
    """Along one row, yield the last dry place before some water, the first after it, and a level for both."""
    for start, last_wet in pairwise(np.flatnonzero(wet[1:] != wet[:-1]).tolist()):
        end = last_wet + 1
        if not (wet[last_wet] and _SHORTEST_SPAN <= last_wet - start <= _LONGEST_SPAN):
            continue
        if start <= _DRY_BEHIND_BANK or end >= len(top) - _DRY_BEHIND_BANK - 1:
            continue
        surface = min(top[start + 1 : end])
        banks = top[start - 1], top[end + 1]
        y = max(*banks, surface + 1)
        if y - surface > _HIGHEST_BANK or abs(banks[0] - banks[1]) > _MOST_BANK_DIFFERENCE:
            continue
        if dry[start - _DRY_BEHIND_BANK + 1 : start + 1].all() and dry[end : end + _DRY_BEHIND_BANK].all():
            yield start, end, y
