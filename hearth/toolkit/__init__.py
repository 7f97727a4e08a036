"""Helpers for writing your own footing, roof, window, door or street layout."""

from hearth.environment.masks import beside, distance_to, spread
from hearth.toolkit.gradients import patch_noise
from hearth.toolkit.stamps import Stamp, state_of

__all__ = ["Stamp", "beside", "distance_to", "patch_noise", "spread", "state_of"]
