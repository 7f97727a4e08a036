"""Maps of how each column relates to a village: how near it is, and whether a tree there would hide the houses."""

from typing import NamedTuple

import numpy as np

from hearth.blocks import tables
from hearth.components.plants.growing_space import sheltered
from hearth.components.plants.planting_maps import FAR, Integers, PlantingMaps
from hearth.environment.hashing import Values
from hearth.environment.masks import distance_to
from hearth.environment.view_direction import view_from
from hearth.geometry.keys import Mask

#: In blocks: how far the view from the houses is kept open.
_VIEW_LENGTH = 56
#: In blocks: how much wider than the houses that view is on each side.
_VIEW_MARGIN = 2
#: In blocks: the view to the water takes in every way from a house to it that is at most this much over the shortest.
_WATERFRONT_SLACK = 7

_Heading = tuple[float, float]


class VillageMaps(NamedTuple):
    """Each column's relation to what is built. Arrays are indexed like the land's, and distances are in blocks."""

    to_building: Integers
    to_path: Integers
    to_field: Integers
    #: To anything built, planted or claimed.
    to_obstacle: Integers
    #: To the edge of the land.
    to_edge: Integers
    #: From 0 on the lowest ground to 1 on the highest. Flat land is all near the middle.
    altitude: Values
    #: The columns between the buildings and lower ground or water.
    foreground: Mask
    #: From -1 far behind the village to 1 far in front of it, where the land falls away; 0 without a village.
    forward: Values
    #: Dry, untouched and not at the top of a cliff, with a port to attach to.
    plantable: Mask


def village_maps(land: PlantingMaps) -> VillageMaps:
    """Measure the maps from the buildings, paths and fields on some land."""
    ground = land.ground
    buildings = land.columns_of("building")
    paths = land.columns_of("path")
    fields = land.columns_of("field") | tables.named("farmland")[land.states(land.height + 1)]
    fields |= tables.named("farmland")[land.states(land.height)]
    taken = (land.dry & ~ground.vacant) | buildings | paths | fields | sheltered(ground.sample.states)
    outside = np.pad(~ground.found & ~taken & ~ground.cover.any(axis=1), 1, constant_values=True)
    to_building = distance_to(buildings)
    outlook = _outlook(land, buildings)
    return VillageMaps(
        to_building=to_building,
        to_path=distance_to(paths),
        to_field=distance_to(fields),
        to_obstacle=distance_to(taken, 12),
        to_edge=distance_to(outside, 12)[1:-1, 1:-1],
        altitude=_altitude(land),
        foreground=_foreground(land, buildings, to_building, outlook),
        forward=_forward(land, buildings, outlook),
        plantable=land.dry & ~taken & ~land.cliff_tops & (land.hosts >= 0),
    )


def _altitude(land: PlantingMaps) -> Values:
    """Each column's height on a scale from 0 to 1, which ignores the highest and lowest 5% of the dry land."""
    if not land.dry.any():
        return np.zeros(land.height.shape, np.float64)
    heights = np.sort(land.height[land.dry], kind="stable")
    outliers = len(heights) // 20  # at each end
    low, high = int(heights[outliers]), int(heights[-1 - outliers])
    altitude: Values = (0.45 + (land.height - (low + high) / 2) / max(high - low, 10)).clip(0, 1)
    return altitude


def _foreground(land: PlantingMaps, buildings: Mask, to_building: Integers, outlook: _Heading) -> Mask:
    """The columns in the view from the buildings, and those between them and the nearest water."""
    if not buildings.any():
        return buildings
    east, south = outlook
    columns = np.nonzero(buildings)
    swept = np.pad(buildings, _VIEW_LENGTH)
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
    """The direction of the view from the middle of the buildings."""
    x, z = np.nonzero(buildings)
    return view_from(land.ground, (int(x.sum()) // max(1, len(x)), int(z.sum()) // max(1, len(z))))
