"""Helpers for writing your own footing, roof, window, door or street layout."""

from hearth.environment.masks import beside, distance_to, spread
from hearth.ranges import check_whole
from hearth.toolkit.gradients import patch_noise
from hearth.toolkit.stamps import Stamp, state_of
from hearth.toolkit.walls import is_masonry

__all__ = ["Stamp", "beside", "check_whole", "distance_to", "is_masonry", "patch_noise", "spread", "state_of"]
