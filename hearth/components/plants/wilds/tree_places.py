"""Where the trees of a landscape stand: single ones first, then the woods."""

from bisect import bisect
from itertools import accumulate

import numpy as np

from hearth.components.plants.planting_maps import Whole
from hearth.components.plants.trees.species import LEAST_HEIGHT, Species
from hearth.components.plants.trees.species_by_style import Flora
from hearth.components.plants.trees.tree import Tree
from hearth.components.plants.wilds.planting_plan import Column, PlantingPlan
from hearth.environment import noise
from hearth.environment.hashing import Values
from hearth.environment.masks import distance_to

#: The share of dry land that lies within the nominal radius of a crown, at a density of 1.
_COVER = 0.228
#: The part of that which goes to small groups in the open.
_GROVES = 0.12
_WOODS = noise(24, variant=5) + noise(11, 0.4, octaves=1, variant=6)
#: The tallest tree that may stand in front of the village, and the spacing of the few that do.
LOW_TREE, _LOW_APART = 8, 9
#: Heights in a wood, as shares of the usual, in its heart and at its fringe.
_HEART, _FRINGE = 1.22, 0.74
_STAND, _LEAST_APART = 6, 4.5
#: A species keeps some share even where it is least at home, so that the weights still tell.
_WORST_FIT = 0.42
_GROVE_SIZES = (1.0, 0.72, 0.6)
_BANK_TREES, _BANK_APART = 3, 9
_AVENUE_TREES, _HEDGE_TREES = 5, 4


class Forester:
    def __init__(self, layout: PlantingPlan, flora: Flora, density: float, ceiling: int) -> None:
        """No tree reaches above `ceiling`."""
        self._layout, self._land, self._setting = layout, layout.land, layout.setting
        self._flora, self._density, self._ceiling = flora, density, ceiling
        self._size, self._luck = layout.luck("size"), layout.luck("place")
        # If each column drew its own species, the slender ones would fill every gap before a broad one fitted.
        self._kind = layout.luck("kind", patch=_STAND)
        # Trees on the top of a cliff crown it, and those at its foot hide it.
        to_foot, to_top = distance_to(self._land.cliff_feet, 9), distance_to(self._land.brinks, 10)
        self._below_cliff = np.where(to_foot < to_top, to_foot, 9)
        self._shares = self._species_shares()

    def plant(self) -> None:
        if self._density and self._flora.woods:
            self._specimens()
            self._banks()
            self._avenue()
            self._hedge_trees()
            cover = _COVER * self._density * int(self._land.dry.sum())
            self._woods(cover * (1 - _GROVES))
            self._groves(cover)

    def _specimens(self) -> None:
        """Close to the houses, and to a path from which they are seen."""
        setting, layout = self._setting, self._layout
        near = self._land.soil & (setting.to_building <= 13) & (setting.to_obstacle >= 2)
        liking = 3 * self._luck - setting.to_building - 0.5 * setting.to_path
        for species in self._flora.specimens:
            for column in layout.best(near & (layout.to_rim >= 5), liking):
                if self._add(species, self._height(species, column, 1.0), column, lone=True):
                    break

    def _banks(self) -> None:
        layout, setting = self._layout, self._setting
        bank = self._land.soil & (self._land.to_water <= 4) & (setting.to_obstacle >= 4)
        liking = 14 * self._luck - np.abs(setting.to_building - 14) - 2 * self._land.to_water
        for species in self._flora.bank * round(_BANK_TREES * self._density):
            for column in layout.best(bank & (layout.to_rim >= _BANK_APART), liking):
                if self._add(species, self._height(species, column, 1.0), column, lone=True):
                    break

    def _avenue(self) -> None:
        """A short row beside a road, where it has left the houses."""
        layout, setting = self._layout, self._setting
        verge = self._land.soil & (setting.to_path == 3) & (setting.to_obstacle >= 2) & (setting.to_building >= 7)
        x, z = self._land.coordinates
        liking = 6 * self._luck - np.abs(setting.to_building - 12)
        for species in self._flora.avenue * _AVENUE_TREES:
            for column in layout.best(verge & (layout.to_rim >= 3), liking):
                if self._add(species, self._height(species, column, 0.95), column, lone=True):
                    liking = -np.sqrt((x - x[column]) * (x - x[column]) + (z - z[column]) * (z - z[column]))
                    verge &= liking > -12
                    break

    def _hedge_trees(self) -> None:
        """Half-grown and far apart, beside the fields."""
        layout, setting = self._layout, self._setting
        headland = self._land.soil & (setting.to_field <= 7) & (setting.to_obstacle >= 2) & (setting.to_building >= 9)
        for species in self._flora.hedge * round(_HEDGE_TREES * self._density):
            for column in layout.best(headland & (layout.to_rim >= _LOW_APART), self._luck):
                if self._add(species, self._height(species, column, 0.75), column, lone=True):
                    break

    def _woods(self, cover: float) -> None:
        """From the most liked ground outward, so that big trees stand in the heart and young ones at the fringe."""
        layout, setting, land = self._layout, self._setting, self._land
        liking = land.sampled(_WOODS, layout.seed) + 0.5 * setting.altitude - 0.4 * setting.forward + 0.22 * self._luck
        liking -= _penalty(setting.to_building, 11, 0.7) + _penalty(setting.to_path, 7, 0.6)
        liking -= _penalty(setting.to_field, 10, 0.8) + _penalty(land.to_water, 12, 0.9)
        liking -= _penalty(self._below_cliff, 9, 1.1) + _penalty(distance_to(setting.foreground, 6), 6, 0.4)
        allowed = land.soil & ~setting.foreground & (setting.to_obstacle >= 3) & (setting.to_building >= 6)
        covered = self._covered()
        for column in layout.best(allowed & (setting.to_edge >= 3), liking):
            if covered >= cover:
                break
            if layout.to_rim[column] >= 1:
                species, maturity = self._species(column), _HEART + (_FRINGE - _HEART) * covered / cover
                if self._add(species, self._height(species, column, maturity), column):
                    covered = self._covered()

    def _groves(self, cover: float) -> None:
        """Threes of falling size, which break up the open ground."""
        layout, setting, (x, z) = self._layout, self._setting, self._land.coordinates
        allowed = self._land.soil & (setting.to_obstacle >= 4) & (setting.to_building >= 8) & (setting.to_edge >= 5)
        covered = self._covered()
        for centre in layout.best(allowed & (layout.to_rim >= _LOW_APART), self._luck):
            if covered >= cover:
                break
            if layout.to_rim[centre] >= _LOW_APART:
                species, squares = self._species(centre), np.square(x - x[centre]) + np.square(z - z[centre])
                for size in _GROVE_SIZES:
                    for column in layout.best(allowed & (squares < 64) & (layout.to_rim >= 1), -1.0 * squares):
                        if self._add(species, self._height(species, column, size), column):
                            break
                covered = self._covered()

    def _add(self, species: Species, height: int, column: Column, lone: bool = False) -> bool:
        """Plant a tree if it has room. A lone one may stand nearer to a house, and lose a little of its crown."""
        layout, setting, radius = self._layout, self._setting, species.radius(height)
        if (
            (setting.foreground[column] and (height > self._low(column) or layout.to_rim[column] < _LOW_APART - 4))
            or layout.to_rim[column] < 0.35 * radius
            or layout.to_middle[column] < max(radius + 1, _LEAST_APART)
            or setting.to_edge[column] < radius
            or setting.to_field[column] < radius + (1 if lone else 2)
            or setting.to_building[column] < radius + (1.5 if lone else 3)
            or setting.to_obstacle[column] < min(0.6 * radius, 4)
            or self._land.height[column] + height > self._ceiling
            or self._hemmed_in(species, height, column)
        ):
            return False
        layout.add("tree", Tree(species, height), column, radius)
        return True

    def _low(self, column: Column) -> float:
        """The further out a tree stands before the village, the taller it may be and hide nothing."""
        return LOW_TREE + max(0, int(self._setting.to_building[column]) - 16) / 3

    def _hemmed_in(self, species: Species, height: int, column: Column) -> bool:
        """Whether the ground rises into the crown on much of its width."""
        reach = int(species.radius(height))
        around = self._land.height[tuple(slice(max(0, middle - reach), middle + reach + 1) for middle in column)]
        crown = self._land.height[column] + height * (max(species.fork, 0.3) + 0.15)
        return bool(np.count_nonzero(around > crown) > 0.15 * around.size)

    def _covered(self) -> int:
        return int(np.count_nonzero((self._layout.to_rim < 0) & self._land.dry))

    def _height(self, species: Species, column: Column, maturity: float) -> int:
        low, high = species.heights
        return max(LEAST_HEIGHT + 1, min(high + 3, round((low + (high - low) * self._size[column]) * maturity)))

    def _species(self, column: Column) -> Species:
        totals = list(accumulate(float(share[column]) for share in self._shares))
        return list(self._flora.woods)[min(bisect(totals, self._kind[column] * totals[-1]), len(totals) - 1)]

    def _species_shares(self) -> list[Values]:
        """Each species is commonest at its own altitude, and in stands of its own."""
        land, shares = self._land, []
        altitude = self._setting.altitude - _penalty(land.to_water, 10, 0.4)
        for n, (species, weight) in enumerate(self._flora.woods.items()):
            fit = 1 - np.abs(altitude - species.altitude) + land.sampled(noise(20, 0.45, 1, 10 + n), self._layout.seed)
            fit = np.maximum(fit, _WORST_FIT)
            shares.append(weight * fit * fit * fit)
        return shares


def _penalty(distance: Whole, within: int, most: float) -> Values:
    penalty: Values = most * np.maximum(0, 1 - distance / within)
    return penalty
