"""How each column lies towards a village: how near, and whether a tree there would hide it."""

from typing import NamedTuple

import numpy as np

from hearth.blocks import tables
from hearth.components.plants.growing_space import sheltered
from hearth.components.plants.planting_maps import FAR, PlantingMaps, Whole
from hearth.environment.hashing import Values
from hearth.environment.masks import distance_to
from hearth.environment.view_direction import view_from
from hearth.geometry.keys import Mask

#: How far the view from the houses is kept open, and how much wider than they are.
_VIEW_LENGTH, _VIEW_MARGIN = 56, 2
_WATERFRONT_SLACK = 7

_Heading = tuple[float, float]


class VillageDistance(NamedTuple):
    """Arrays are indexed like the land's. Distances are in steps."""

    to_building: Whole
    to_path: Whole
    to_field: Whole
    #: To anything built, planted or claimed.
    to_obstacle: Whole
    #: To the edge of the land.
    to_edge: Whole
    #: From 0 on the lowest ground to 1 on the highest. Flat land is all near the middle.
    altitude: Values
    #: The columns between the buildings and lower ground or water.
    foreground: Mask
    #: From -1 far behind the village to 1 far in front of it, where the land falls away; 0 without a village.
    forward: Values
    #: Dry, untouched and not on a brink, with a port to attach to.
    plantable: Mask


def setting_of(land: PlantingMaps) -> VillageDistance:
    ground = land.ground
    buildings, paths = land.columns_of("building"), land.columns_of("path")
    fields = land.columns_of("field") | tables.named("farmland")[land.states(land.height + 1)]
    fields |= tables.named("farmland")[land.states(land.height)]
    taken = (land.dry & ~ground.vacant) | buildings | paths | fields | sheltered(ground.sample.states)
    outside = np.pad(~ground.found & ~taken & ~ground.cover.any(axis=1), 1, constant_values=True)
    to_building = distance_to(buildings)
    outlook = _outlook(land, buildings)
    return VillageDistance(
        to_building,
        distance_to(paths),
        distance_to(fields),
        distance_to(taken, 12),
        distance_to(outside, 12)[1:-1, 1:-1],
        _altitude(land),
        _foreground(land, buildings, to_building, outlook),
        _forward(land, buildings, outlook),
        land.dry & ~taken & ~land.brinks & (land.hosts >= 0),
    )


def _altitude(land: PlantingMaps) -> Values:
    if not land.dry.any():
        return np.zeros(land.height.shape, np.float64)
    heights = np.sort(land.height[land.dry], kind="stable")
    low, high = int(heights[len(heights) // 20]), int(heights[-1 - len(heights) // 20])
    altitude: Values = (0.45 + (land.height - (low + high) / 2) / max(high - low, 10)).clip(0, 1)
    return altitude


def _foreground(land: PlantingMaps, buildings: Mask, to_building: Whole, outlook: _Heading) -> Mask:
    if not buildings.any():
        return buildings
    east, south = outlook
    columns, swept = np.nonzero(buildings), np.pad(buildings, _VIEW_LENGTH)
    for step in range(_VIEW_LENGTH):
        swept[columns[0] + _VIEW_LENGTH + round(east * step), columns[1] + _VIEW_LENGTH + round(south * step)] = True
    view = distance_to(swept[_VIEW_LENGTH:-_VIEW_LENGTH, _VIEW_LENGTH:-_VIEW_LENGTH], _VIEW_MARGIN + 1) <= _VIEW_MARGIN
    way = to_building + land.to_water
    waterfront = (way <= way.min() + _WATERFRONT_SLACK) & (way < FAR)
    foreground: Mask = view | waterfront
    return foreground


def _forward(land: PlantingMaps, buildings: Mask, outlook: _Heading) -> Values:
    if not buildings.any():
        return np.zeros(buildings.shape, np.float64)
    east, south = (axis - int(axis[buildings].sum()) / int(buildings.sum()) for axis in land.coordinates)
    forward: Values = ((east * outlook[0] + south * outlook[1]) / _VIEW_LENGTH).clip(-1, 1)
    return forward


def _outlook(land: PlantingMaps, buildings: Mask) -> _Heading:
    x, z = np.nonzero(buildings)
    return view_from(land.ground, (int(x.sum()) // max(1, len(x)), int(z.sum()) // max(1, len(z))))
