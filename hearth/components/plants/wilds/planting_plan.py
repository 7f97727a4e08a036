"""A plan of things to plant, which keeps them apart as they are added."""

from collections.abc import Iterator
from typing import NamedTuple

import numpy as np

from hearth.components.plants.planting_maps import PlantingMaps
from hearth.components.plants.wilds.village_maps import VillageMaps
from hearth.environment.hashing import Values, white
from hearth.geometry.keys import Mask
from hearth.kernel import Component

Column = tuple[int, int]

#: In blocks: distances from plantings are capped at this.
_WIDEST_GAP = 12


class Planting(NamedTuple):
    """One tree, bush, boulder or log to attach to the port `host`."""

    name: str
    part: Component
    host: str
    #: Its x and z, in the composite's frame.
    at: Column


class PlantingPlan:
    """The plantings chosen so far, and each column's distance from them. A column is an index into the maps."""

    def __init__(self, land: PlantingMaps, village: VillageMaps, seed: int) -> None:
        self.land = land
        self.village = village
        self.seed = seed
        self.members: list[Planting] = []
        #: The distance to the nearest member's middle, and to its rim, which is negative within it.
        self.to_middle = np.full(land.height.shape, float(_WIDEST_GAP), np.float64)
        self.to_rim = self.to_middle.copy()
        self._hosts = list(land.ports)

    def random(self, purpose: str, patch: int = 1) -> Values:
        """A random number from 0 up to 1 for each column, or for each square of `patch` columns a side."""
        x, z = self.land.coordinates
        return white(self.seed, int.from_bytes(purpose.encode()[:7], "big"), x // patch, z // patch)

    def best(self, allowed: Mask, score: Values) -> Iterator[Column]:
        """The plantable columns among those `allowed`, highest score first."""
        i, k = np.nonzero(allowed & self.village.plantable)
        order = np.argsort(-score[i, k], kind="stable")
        return zip(i[order].tolist(), k[order].tolist(), strict=True)

    def add(self, kind: str, part: Component, column: Column, radius: float) -> None:
        """Plan a component at a column. It takes up `radius` blocks around that."""
        x, z = self.land.coordinates
        at = int(x[column]), int(z[column])
        host = self._hosts[self.land.hosts[column]]
        self.members.append(Planting(f"{kind}_{at[0]}_{at[1]}", part, host, at))
        reach = int(radius) + _WIDEST_GAP
        near = tuple(slice(max(0, middle - reach), middle + reach + 1) for middle in column)
        east, south = x[near] - at[0], z[near] - at[1]
        distance = np.sqrt(east * east + south * south)
        np.minimum(self.to_middle[near], distance, out=self.to_middle[near])
        np.minimum(self.to_rim[near], distance - radius, out=self.to_rim[near])
