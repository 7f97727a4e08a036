"""Helpers for writing your own footing, roof, window, door or street layout."""

from hearth.environment.masks import beside, distance_to, spread
from hearth.ranges import check_whole
from hearth.toolkit.gradients import patch_noise
from hearth.toolkit.roads import columns_along, find_road, side_towards
from hearth.toolkit.stamps import Stamp, state_of
from hearth.toolkit.walls import is_masonry

__all__ = [
    "Stamp",
    "beside",
    "check_whole",
    "columns_along",
    "distance_to",
    "find_road",
    "is_masonry",
    "patch_noise",
    "side_towards",
    "spread",
    "state_of",
]
