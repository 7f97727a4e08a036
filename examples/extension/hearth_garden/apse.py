"""A footprint of a new shape."""

import numpy as np
from numpy.typing import NDArray

from hearth.components import Footprint, FootprintPlan


class Apse(Footprint):
    """A rectangle whose right end is a half circle."""

    gables = ("left",)
    smallest = 7

    def covers(self, plan: FootprintPlan) -> NDArray[np.bool_]:
        radius = plan.width / 2
        beyond = (plan.along - (plan.length / 2 - radius)).clip(0)
        return np.asarray(beyond * beyond + plan.across * plan.across <= radius * radius)
