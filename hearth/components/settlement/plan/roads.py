"""Finds the cheapest route for a road, which follows the contours and keeps away from water."""

import numpy as np

from hearth.components.survey.ground_maps import GroundMaps, Point
from hearth.environment import noise
from hearth.environment.masks import distance_to, flooded_from, from_edge, spread
from hearth.geometry.keys import Mask
from hearth.toolkit.roads import GRID, RoadSearch

_STEEPEST_GROUND = 0.85  # rise over run, in any direction
_OBSTACLE_CLEARANCE = 3  # columns from the middle of a road
#: Makes a road wind a little even on level ground.
_RANDOM_COST = noise(11) + 1


class Router:
    """Finds routes over one piece of land."""

    def __init__(self, land: GroundMaps, seed: int) -> None:
        self._land = land
        to_edge = np.minimum(*from_edge(land.shape))
        #: The columns at which a road counts as leaving the land.
        self.edge: Mask = to_edge < GRID
        x, z = land.columns
        by_water, by_edge = land.shore < 4, to_edge < 6
        cost = 1 + _RANDOM_COST(x, z, seed) + 4 * land.slope + 3 * by_water + 3 * by_edge + 6 * land.wet
        self._search = RoadSearch(cost, land.smooth)
        self._closed = spread(~land.dry, 2) | (land.slope > _STEEPEST_GROUND)

    def within_reach(self, starts: Mask, obstacles: Mask) -> Mask:
        """Return the columns that open ground joins to some starts. A route may still find the way too steep."""
        return spread(flooded_from(starts, starts | ~(self._closed | obstacles))) & self._land.dry

    def route(self, starts: Mask, goals: Mask, obstacles: Mask) -> list[Point] | None:
        """Return the cheapest line from any start to any goal that keeps clear of the obstacles."""
        closed = self._closed | (distance_to(obstacles, _OBSTACLE_CLEARANCE) < _OBSTACLE_CLEARANCE)
        line = self._search.cheapest(starts & ~obstacles, goals, closed & ~goals | ~self._land.dry)
        return None if line is None else list(line)
