"""Finds a place for a jetty."""

import numpy as np

from hearth.components.survey.ground_maps import Column, Point
from hearth.components.ways.street_grading import Network
from hearth.environment.masks import spread
from hearth.geometry import SIDES, STEP, Frame
from hearth.geometry.keys import Mask

_LENGTH = 13  # columns
_HALF_WIDTH = 2  # columns kept clear on each side
_LONGEST_DRY_PART = 5  # columns
_HIGHEST_OVER_BED = 8  # blocks
_HIGHEST_OVER_WATER = 3  # blocks


def plan_jetty(network: Network, obstacles: Mask, near: Column) -> Frame | None:
    """Return the frame of a jetty from a street into open water, as close to `near` as possible.

    Its columns are closed to further streets.
    """
    land = network.land
    closed = network.mask | land.barred | obstacles | spread(network.holes, 4)
    without_slab = network.walkable & (network.levels % 2 == 0)
    options = []
    for side in SIDES:
        dx, _, dz = STEP[side]
        x, z = np.nonzero(without_slab & ~np.roll(network.mask, (-dx, -dz), axis=(0, 1)))
        inside = land.has(x, z, _LENGTH + 4)
        x, z = x[inside], z[inside]
        y = network.levels[x, z] // 2
        possible = np.ones(len(x), np.bool_)
        for step in range(1, _LENGTH + 1):
            for aside in range(-_HALF_WIDTH, _HALF_WIDTH + 1):
                if step == 1 and abs(aside) == _HALF_WIDTH:
                    continue  # the street may bend through these corners
                at = x + dx * step + dz * aside, z + dz * step + dx * aside
                possible &= ~closed[at] & (land.top[at] <= y + 1) & (y - land.floor[at] <= _HIGHEST_OVER_BED)
                if step > _LONGEST_DRY_PART:
                    possible &= land.wet[at] & (y - land.top[at] <= _HIGHEST_OVER_WATER) & (y >= land.top[at])
        for n in np.flatnonzero(possible).tolist():
            options.append((abs(x[n] - near[0]) + abs(z[n] - near[1]), int(x[n]), int(z[n]), side))
    if not options:
        return None
    _, kerb_x, kerb_z, side = min(options)
    dx, _, dz = STEP[side]
    line: list[Point] = [(kerb_x + steps * dx, kerb_z + steps * dz) for steps in (2, _LENGTH)]
    network.holes |= land.stroke(line, 2.9) & ~network.mask
    level = int(network.levels[kerb_x, kerb_z]) // 2
    return Frame.at(land.pos((kerb_x + dx, kerb_z + dz), level), side)
