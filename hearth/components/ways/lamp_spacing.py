"""Standing lamps along the streets."""

import numpy as np

from hearth.components.survey.ground_maps import EARTHWORK, Column, SitePlanFailed
from hearth.components.ways.street_grading import Network
from hearth.environment.masks import beside, distance_to, window_sums
from hearth.environment.routing import STEPS
from hearth.geometry.keys import Mask

_FAR = 1 << 20
#: How many steps, along the street and down, a lamp's light carries; and how far from the first dark column one stands.
_LAMP_REACH, _LAMP_LEAD = 11, 6


def add_lamps(network: Network, avoided: Mask, piece: Mask | None = None) -> list[Column]:
    """Add a bay for a lamp beside the street, or a piece of it, wherever it is dark; if possible, outside `avoided`."""
    land, way = network.land, network.walkable if piece is None else network.walkable & piece
    level = beside(np.where(network.mask, network.levels, -_FAR)).max(axis=0)
    flat = (level % 2 == 0) & (level == beside(np.where(network.mask, network.levels, _FAR)).min(axis=0))
    verge = (
        beside(way).any(axis=0)
        & ~(network.mask | network.holes)
        & land.dry
        & (np.abs(level // 2 - land.floor) < EARTHWORK)
    )
    # On a step it would hang in the air, and at a corner it could cut some columns off.
    spare = way & (network.levels % 2 == 0) & (window_sums(np.pad(way, 1), 3, 3) >= 6)
    kerb = spare & beside(network.holes & ~network.mask).any(axis=0)
    dark, lamps = dict.fromkeys((x, z) for x, z in np.argwhere(way).tolist()), []
    open_way = set(dark)
    while dark:
        first = next(iter(dark))
        beside_it = {(x + dx, z + dz): None for x, z in _within(open_way, [first], _LAMP_LEAD) for dx, dz in STEPS}
        options = [at for at in beside_it if 0 <= at[0] < land.shape[0] and 0 <= at[1] < land.shape[1] and verge[at]]
        options = [at for at in options if flat[at]] or options
        if not options:  # between houses that leave no verge, it stands at the kerb
            options = [at for at in _within(open_way, [first], _LAMP_LEAD) if kerb[at]]
        if not options:  # in the middle of a square, a lamp stands on the paving
            open_paving = distance_to(~network.walkable, 2) == 2
            options = [at for at in _within(open_way, [first], 3) if open_paving[at] and network.levels[at] % 2 == 0][
                -1:
            ]
        options = options or [at for at in _within(open_way, [first], _LAMP_LEAD + 2) if spare[at]][:1]
        if not options:
            raise SitePlanFailed("street.lamps", "finds no place for a lamp", first)
        options.sort(key=lambda at: (bool(avoided[at]), -(abs(at[0] - first[0]) + abs(at[1] - first[1]))))
        lit, lamp = max(
            ((_lit_from(network, at, int(level[at]), open_way), at) for at in options[:5]),
            key=lambda each: (not avoided[each[1]], sum(column in dark for column in each[0])),
        )
        if not network.mask[lamp]:
            network.levels[lamp] = level[lamp] - level[lamp] % 2
        network.mask[lamp] = network.bays[lamp] = True
        verge[lamp] = kerb[lamp] = spare[lamp] = False
        lamps.append(lamp)
        for column in (first, *lit):
            dark.pop(column, None)
    return lamps


def _lit_from(network: Network, lamp: Column, level: int, way: set[Column]) -> list[Column]:
    steps = _within(way, [lamp], _LAMP_REACH)
    return [
        at for at, count in steps.items() if count + max(0, level - int(network.levels[at]) + 1) // 2 <= _LAMP_REACH
    ]


def _within(columns: set[Column], starts: list[Column], steps: int) -> dict[Column, int]:
    """The columns that are reached in so many steps, nearest first, and the steps to each."""
    reached, front = dict.fromkeys(starts, 0), starts
    for step in range(1, steps + 1):
        ahead = ((x + dx, z + dz) for x, z in front for dx, dz in STEPS)
        front = list(dict.fromkeys(at for at in ahead if at in columns and at not in reached))
        reached.update(dict.fromkeys(front, step))
    return reached
