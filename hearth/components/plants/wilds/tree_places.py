"""Choosing the places of wild trees: single trees first, then woods, then small groups."""

from bisect import bisect
from itertools import accumulate

import numpy as np

from hearth.components.plants.planting_maps import Integers
from hearth.components.plants.trees.species import LEAST_HEIGHT, Species
from hearth.components.plants.trees.species_by_climate import Flora
from hearth.components.plants.trees.tree import Tree
from hearth.components.plants.wilds.planting_plan import Column, PlantingPlan
from hearth.environment import noise
from hearth.environment.hashing import Values
from hearth.environment.masks import distance_to

#: The share of dry land that lies within the nominal radius of a crown, at a density of 1.
_COVER = 0.228
#: The share of that which goes to small groups in the open.
_GROVES = 0.12
#: Woods are likelier where this noise is high.
_WOODS = noise(24, variant=5) + noise(11, 0.4, octaves=1, variant=6)
#: In blocks: the tallest tree that may stand close in front of the village.
_FOREGROUND_HEIGHT = 8
#: In blocks from other crowns: the gap around trees that stand in the open.
_OPEN_GAP = 9
#: The height of the trees in the middle of a wood, as a share of the usual.
_INNER_SIZE = 1.22
#: The height of those at its edge, as a share of the usual.
_EDGE_SIZE = 0.74
#: In blocks: the side of a square whose columns share one random choice of species.
_STAND = 6
#: In blocks between two trunks.
_LEAST_APART = 4.5
#: A species keeps this much suitability even at its worst altitude, so that its weight still counts.
_WORST_FIT = 0.42
#: The heights of the trees in a small group, as shares of the usual.
_GROVE_SIZES = (1.0, 0.72, 0.6)
#: In blocks from the middle of a small group.
_GROVE_RADIUS = 8
#: In blocks from other crowns: the gap around a tree on a bank.
_BANK_APART = 9
# Numbers of trees. Those on banks and beside fields are multiplied by the density.
_BANK_TREES = 3
_AVENUE_TREES = 5
_HEDGE_TREES = 4


class TreePlanner:
    """Adds trees to a planting plan. No tree reaches above y = `ceiling`."""

    def __init__(self, plan: PlantingPlan, flora: Flora, density: float, ceiling: int) -> None:
        self._plan = plan
        self._land = plan.land
        self._village = plan.village
        self._flora = flora
        self._density = density
        self._ceiling = ceiling
        self._size_chance = plan.random("size")
        self._place_chance = plan.random("place")
        # If each column drew its own species, the slender ones would fill every gap before a broad one fitted.
        self._species_chance = plan.random("kind", patch=_STAND)
        # Trees at the foot of a cliff would hide it, so woods avoid those columns but not its top.
        to_foot = distance_to(self._land.cliff_feet, 9)
        to_top = distance_to(self._land.cliff_tops, 10)
        self._below_cliff = np.where(to_foot < to_top, to_foot, 9)
        self._shares = self._species_shares()

    def plant(self) -> None:
        """Add all the trees to the plan."""
        if self._density and self._flora.woods:
            self._specimens()
            self._banks()
            self._avenue()
            self._hedge_trees()
            cover = _COVER * self._density * int(self._land.dry.sum())
            self._woods(cover * (1 - _GROVES))
            self._groves(cover)

    def _specimens(self) -> None:
        """Plan single trees close to the houses, and to a path from which they are seen."""
        village, plan = self._village, self._plan
        near = self._land.soil & (village.to_building <= 13) & (village.to_obstacle >= 2)
        score = 3 * self._place_chance - village.to_building - 0.5 * village.to_path
        for species in self._flora.specimens:
            for column in plan.best(near & (plan.to_rim >= 5), score):
                if self._add(species, self._height(species, column, 1.0), column, lone=True):
                    break

    def _banks(self) -> None:
        """Plan a few trees beside water, not far from the houses."""
        plan, village = self._plan, self._village
        bank = self._land.soil & (self._land.to_water <= 4) & (village.to_obstacle >= 4)
        score = 14 * self._place_chance - np.abs(village.to_building - 14) - 2 * self._land.to_water
        for species in self._flora.bank * round(_BANK_TREES * self._density):
            for column in plan.best(bank & (plan.to_rim >= _BANK_APART), score):
                if self._add(species, self._height(species, column, 1.0), column, lone=True):
                    break

    def _avenue(self) -> None:
        """Plan a short row of trees beside a road, away from the houses."""
        plan, village = self._plan, self._village
        verge = self._land.soil & (village.to_path == 3) & (village.to_obstacle >= 2) & (village.to_building >= 7)
        x, z = self._land.coordinates
        score = 6 * self._place_chance - np.abs(village.to_building - 12)
        for species in self._flora.avenue * _AVENUE_TREES:
            for column in plan.best(verge & (plan.to_rim >= 3), score):
                if self._add(species, self._height(species, column, 0.95), column, lone=True):
                    # The next tree goes as near to this one as it can, which makes a row.
                    score = -np.sqrt((x - x[column]) * (x - x[column]) + (z - z[column]) * (z - z[column]))
                    verge &= score > -12
                    break

    def _hedge_trees(self) -> None:
        """Plan a few young trees, far apart, beside the fields."""
        plan, village = self._plan, self._village
        by_fields = self._land.soil & (village.to_field <= 7) & (village.to_obstacle >= 2) & (village.to_building >= 9)
        for species in self._flora.hedge * round(_HEDGE_TREES * self._density):
            for column in plan.best(by_fields & (plan.to_rim >= _OPEN_GAP), self._place_chance):
                if self._add(species, self._height(species, column, 0.75), column, lone=True):
                    break

    def _woods(self, cover: float) -> None:
        """Plan woods until crowns lie over `cover` columns.

        The best ground is planted first and trees get smaller as it goes on, so that young ones stand at the edge.
        """
        plan, village = self._plan, self._village
        land = self._land
        score = land.sampled(_WOODS, plan.seed)
        score = score + 0.5 * village.altitude - 0.4 * village.forward + 0.22 * self._place_chance
        score -= _penalty(village.to_building, 11, 0.7) + _penalty(village.to_path, 7, 0.6)
        score -= _penalty(village.to_field, 10, 0.8) + _penalty(land.to_water, 12, 0.9)
        score -= _penalty(self._below_cliff, 9, 1.1) + _penalty(distance_to(village.foreground, 6), 6, 0.4)
        allowed = land.soil & ~village.foreground & (village.to_obstacle >= 3) & (village.to_building >= 6)
        covered = self._covered()
        for column in plan.best(allowed & (village.to_edge >= 3), score):
            if covered >= cover:
                break
            if plan.to_rim[column] >= 1:
                species = self._species(column)
                size_factor = _INNER_SIZE + (_EDGE_SIZE - _INNER_SIZE) * covered / cover
                if self._add(species, self._height(species, column, size_factor), column):
                    covered = self._covered()

    def _groves(self, cover: float) -> None:
        """Plan groups of three trees of different sizes on open ground, until crowns lie over `cover` columns."""
        plan, village = self._plan, self._village
        x, z = self._land.coordinates
        allowed = self._land.soil & (village.to_obstacle >= 4) & (village.to_building >= 8) & (village.to_edge >= 5)
        covered = self._covered()
        for centre in plan.best(allowed & (plan.to_rim >= _OPEN_GAP), self._place_chance):
            if covered >= cover:
                break
            if plan.to_rim[centre] >= _OPEN_GAP:
                species = self._species(centre)
                squares = np.square(x - x[centre]) + np.square(z - z[centre])
                near = allowed & (squares < _GROVE_RADIUS * _GROVE_RADIUS)
                for size in _GROVE_SIZES:
                    for column in plan.best(near & (plan.to_rim >= 1), -1.0 * squares):
                        if self._add(species, self._height(species, column, size), column):
                            break
                covered = self._covered()

    def _add(self, species: Species, height: int, column: Column, lone: bool = False) -> bool:
        """Plan a tree if it fits, and return whether it did.

        A `lone` tree may stand nearer to a house or a field, and lose a little of its crown.
        """
        plan, village = self._plan, self._village
        radius = species.radius(height)
        hides_village = village.foreground[column] and (
            height > self._foreground_limit(column) or plan.to_rim[column] < _OPEN_GAP - 4
        )
        if (
            hides_village
            or plan.to_rim[column] < 0.35 * radius
            or plan.to_middle[column] < max(radius + 1, _LEAST_APART)
            or village.to_edge[column] < radius
            or village.to_field[column] < radius + (1 if lone else 2)
            or village.to_building[column] < radius + (1.5 if lone else 3)
            or village.to_obstacle[column] < min(0.6 * radius, 4)
            or self._land.height[column] + height > self._ceiling
            or self._ground_blocks_crown(species, height, column)
        ):
            return False
        plan.add("tree", Tree(species, height), column, radius)
        return True

    def _foreground_limit(self, column: Column) -> float:
        """The greatest height for a tree in front of the village. Further out it can be taller and hide nothing."""
        return _FOREGROUND_HEIGHT + max(0, int(self._village.to_building[column]) - 16) / 3

    def _ground_blocks_crown(self, species: Species, height: int, column: Column) -> bool:
        """Whether the ground rises into the crown on much of its width."""
        reach = int(species.radius(height))
        around = self._land.height[tuple(slice(max(0, middle - reach), middle + reach + 1) for middle in column)]
        crown = self._land.height[column] + height * (max(species.fork, 0.3) + 0.15)
        return bool(np.count_nonzero(around > crown) > 0.15 * around.size)

    def _covered(self) -> int:
        """How many dry columns lie under the crowns planned so far."""
        return int(np.count_nonzero((self._plan.to_rim < 0) & self._land.dry))

    def _height(self, species: Species, column: Column, size_factor: float) -> int:
        """A height in blocks: one of the species' usual heights, multiplied by `size_factor`."""
        low, high = species.heights
        height = round((low + (high - low) * self._size_chance[column]) * size_factor)
        return max(LEAST_HEIGHT + 1, min(high + 3, height))

    def _species(self, column: Column) -> Species:
        """The species for a column of the woods, drawn in proportion to the species' shares there."""
        totals = list(accumulate(float(share[column]) for share in self._shares))
        index = bisect(totals, self._species_chance[column] * totals[-1])
        return list(self._flora.woods)[min(index, len(totals) - 1)]

    def _species_shares(self) -> list[Values]:
        """Each species' weight in each column. It is greatest at its own altitude, and in random patches."""
        land = self._land
        shares = []
        altitude = self._village.altitude - _penalty(land.to_water, 10, 0.4)
        for n, (species, weight) in enumerate(self._flora.woods.items()):
            patches = noise(scale=20, amplitude=0.45, octaves=1, variant=10 + n)
            fit = 1 - np.abs(altitude - species.altitude) + land.sampled(patches, self._plan.seed)
            fit = np.maximum(fit, _WORST_FIT)
            shares.append(weight * fit * fit * fit)
        return shares


def _penalty(distance: Integers, within: int, most: float) -> Values:
    """A value that falls from `most` at distance 0 to nothing at the distance `within`."""
    penalty: Values = most * np.maximum(0, 1 - distance / within)
    return penalty
