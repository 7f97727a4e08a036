"""Where water can be bridged, and where a jetty can stand."""

from collections.abc import Iterator
from itertools import pairwise
from typing import Any, NamedTuple

import numpy as np

from hearth.components.survey.ground_maps import Column, GroundMaps, side_towards
from hearth.components.ways.street_grading import Network
from hearth.environment.masks import spread
from hearth.geometry import OPPOSITE, SIDES, STEP, Frame
from hearth.geometry.keys import Mask

_SHORTEST_SPAN, _LONGEST_SPAN, _HIGHEST_BANK, _LANDING = 5, 24, 5, 6
_OPEN_WATER, _JETTY = 4, 13
#: A bridge this near the edge of the land would lead nowhere.
_BRINK = 16


class Crossing(NamedTuple):
    """The first and last columns of a bridge, the step from one to the other, and the y of both landings."""

    near: Column
    far: Column
    way: Column
    y: int

    def beyond(self, end: Column, steps: int) -> Column:
        """A column on the road behind one end."""
        sign = steps if end == self.far else -steps
        return end[0] + self.way[0] * sign, end[1] + self.way[1] * sign

    @property
    def span(self) -> tuple[slice, slice]:
        """The index of the columns under the bridge and its rails."""
        (dx, dz), (near, far) = map(abs, self.way), sorted((self.near, self.far))
        return np.s_[near[0] - 2 * dz : far[0] + 2 * dz + 1, near[1] - 2 * dx : far[1] + 2 * dx + 1]

    def deck(self, land: GroundMaps) -> Mask:
        deck = np.zeros(land.shape, np.bool_)
        deck[self.span] = True
        return deck

    def landings(self, land: GroundMaps) -> dict[str, Frame]:
        """At its two ends, facing each other."""
        side = side_towards(self.way)
        return {
            "near": Frame.at(land.pos(self.near, self.y), side),
            "far": Frame.at(land.pos(self.far, self.y), OPPOSITE[side]),
        }


def crossings(land: GroundMaps, centre: Column) -> Iterator[Crossing]:
    """Straight spans between low, open banks: the short ones near a centre first. Each runs away from the centre."""

    def remoteness(at: Column) -> int:
        return abs(at[0] - centre[0]) + abs(at[1] - centre[1])

    found = []
    for turned in (False, True):
        wet, dry, top = (each.T if turned else each for each in (land.wet, land.dry, land.top))
        for row in range(_LANDING, wet.shape[1] - _LANDING, 2):
            deck = slice(row - 2, row + 3)
            for low, high, y in _spans(
                np.any(wet[:, deck], axis=1), np.all(dry[:, deck], axis=1), top[:, row].tolist()
            ):
                if np.count_nonzero(wet[low:high, deck].all(axis=1)) < _OPEN_WATER:
                    continue  # it would only skirt a bank
                near, far = sorted(((row, n) if turned else (n, row) for n in (low, high)), key=remoteness)
                way = ((far[0] > near[0]) - (far[0] < near[0]), (far[1] > near[1]) - (far[1] < near[1]))
                cramped = max(0, _BRINK - min(*far, land.shape[0] - far[0], land.shape[1] - far[1]))
                found.append((2 * (high - low) + remoteness(near) + 3 * cramped, Crossing(near, far, way, y)))
    return (crossing for _, crossing in sorted(found))


def _spans(water: Any, firm: Any, top: list[int]) -> Iterator[tuple[int, int, int]]:
    """Along one row: the last dry place before some water, the first after it, and a level for both."""
    for low, last in pairwise(np.flatnonzero(water[1:] != water[:-1]).tolist()):
        high = last + 1
        if (
            water[last]
            and _SHORTEST_SPAN <= last - low <= _LONGEST_SPAN
            and _LANDING < low < high < len(top) - _LANDING - 1
        ):
            surface, banks = min(top[low + 1 : high]), (top[low - 1], top[high + 1])
            y = max(*banks, surface + 1)
            low_banks = y - surface <= _HIGHEST_BANK and abs(banks[0] - banks[1]) <= 3
            if low_banks and firm[low - _LANDING + 1 : low + 1].all() and firm[high : high + _LANDING].all():
                yield low, high, y


def plan_jetty(network: Network, obstacles: Mask, near: Column) -> Frame | None:
    """From the street, over a little dry ground at most, into open water."""
    land, options = network.land, []
    closed = network.mask | land.barred | obstacles | spread(network.holes, 4)
    for side in SIDES:
        dx, _, dz = STEP[side]
        x, z = np.nonzero(
            network.walkable & (network.levels % 2 == 0) & ~np.roll(network.mask, (-dx, -dz), axis=(0, 1))
        )
        inside = land.has(x, z, _JETTY + 4)
        x, z = x[inside], z[inside]
        y, possible = network.levels[x, z] // 2, np.ones(len(x), np.bool_)
        for step in range(1, _JETTY + 1):
            for aside in range(-2, 3):
                at = x + dx * step + dz * aside, z + dz * step + dx * aside
                possible &= (step == 1 and abs(aside) == 2) | ~closed[at] & (land.top[at] <= y + 1) & (
                    y - land.floor[at] < 9
                )
                possible &= (step < 6) | land.wet[at] & (y - land.top[at] <= 3) & (y >= land.top[at])
        for n in np.flatnonzero(possible).tolist():
            options.append((abs(x[n] - near[0]) + abs(z[n] - near[1]), int(x[n]), int(z[n]), side))
    if not options:
        return None
    _, x0, z0, side = min(options)
    (dx, _, dz), y0 = STEP[side], int(network.levels[x0, z0]) // 2
    network.holes |= (
        land.stroke([(x0 + 2 * dx, z0 + 2 * dz), (x0 + _JETTY * dx, z0 + _JETTY * dz)], 2.9) & ~network.mask
    )
    return Frame.at(land.pos((x0 + dx, z0 + dz), y0), side)
