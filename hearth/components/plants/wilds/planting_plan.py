"""A plan of things to plant, which keeps them apart as they are added."""

from collections.abc import Iterator
from typing import NamedTuple

import numpy as np

from hearth.components.plants.planting_maps import PlantingMaps
from hearth.components.plants.wilds.village_maps import VillageDistance
from hearth.environment.hashing import Values, white
from hearth.geometry.keys import Mask
from hearth.kernel import Component

Column = tuple[int, int]

#: Gaps wider than this are not told apart.
_WIDEST_GAP = 12


class Planting(NamedTuple):
    name: str
    part: Component
    host: str
    #: Its x and z, in the composite's frame.
    at: Column


class PlantingPlan:
    """Columns are indices into the land's arrays."""

    def __init__(self, land: PlantingMaps, setting: VillageDistance, seed: int) -> None:
        self.land, self.setting, self.seed = land, setting, seed
        self.members: list[Planting] = []
        #: The distance to the nearest member's middle, and to its rim, which is negative within it.
        self.to_middle = np.full(land.height.shape, float(_WIDEST_GAP), np.float64)
        self.to_rim = self.to_middle.copy()
        self._hosts = list(land.ports)

    def luck(self, purpose: str, patch: int = 1) -> Values:
        """A number from 0 up to 1 for each column, or for each square of `patch` columns a side."""
        x, z = self.land.coordinates
        return white(self.seed, int.from_bytes(purpose.encode()[:7], "big"), x // patch, z // patch)

    def best(self, allowed: Mask, liking: Values) -> Iterator[Column]:
        """The plantable columns among some, the most liked first."""
        i, k = np.nonzero(allowed & self.setting.plantable)
        order = np.argsort(-liking[i, k], kind="stable")
        return zip(i[order].tolist(), k[order].tolist(), strict=True)

    def add(self, kind: str, part: Component, column: Column, radius: float) -> None:
        x, z = self.land.coordinates
        at, reach = (int(x[column]), int(z[column])), int(radius) + _WIDEST_GAP
        self.members.append(Planting(f"{kind}_{at[0]}_{at[1]}", part, self._hosts[self.land.hosts[column]], at))
        near = tuple(slice(max(0, middle - reach), middle + reach + 1) for middle in column)
        east, south = x[near] - at[0], z[near] - at[1]
        distance = np.sqrt(east * east + south * south)
        np.minimum(self.to_middle[near], distance, out=self.to_middle[near])
        np.minimum(self.to_rim[near], distance - radius, out=self.to_rim[near])
