"""Finds beds, and the place beside each where its villager starts."""

from collections.abc import Iterable

import numpy as np

from hearth.blocks import StateIds, tables
from hearth.geometry import Pos, Region

#: Weights of x, y and z in the distance from a bed, so that a villager stands on the same storey if it can.
_DISTANCE_WEIGHTS = (1, 100, 1)


def beds_in(states: StateIds, low: Pos) -> Region:
    """The foot of each bed in an array whose first cell is at `low`."""
    return Region.from_mask((tables.named("*_bed") & tables.having("part", "foot"))[states], low)


def nearest_to_beds(beds: Iterable[Pos], floor: Region) -> list[Pos]:
    """For each bed, the nearest cell of the floor that no earlier bed has taken, for as long as any is left."""
    free = np.array(list(floor), np.int64)
    places = []
    for bed in list(beds)[: len(free)]:
        nearest = int((np.abs(free - bed) * _DISTANCE_WEIGHTS).sum(axis=1).argmin())
        x, y, z = free[nearest].tolist()
        places.append((x, y, z))
        free = np.delete(free, nearest, axis=0)
    return places
