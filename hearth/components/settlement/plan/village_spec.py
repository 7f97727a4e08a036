"""What the village planner is asked for."""

from collections.abc import Mapping, Sequence
from typing import NamedTuple

import numpy as np

from hearth.components.plots.building_outline import Outline
from hearth.components.settlement.plan.lots import Lot
from hearth.components.survey.ground_maps import Column, GroundMaps
from hearth.geometry.keys import Mask

#: The name of the building that gets the most prominent place.
LANDMARK = "landmark"


class VillageSpec(NamedTuple):
    """The buildings and settings of one village. Positions are columns of the ground maps."""

    #: The outline of every building, by name.
    outlines: Mapping[str, Outline]
    #: The lots of the buildings whose place the program has fixed.
    pinned: Mapping[str, Lot]
    #: Where the road must leave the land, if the program says so.
    road: Column | None
    roadless: bool
    fields: bool
    #: The buildings that may be left out if there is no space for them.
    optional: Sequence[str] = ()

    def pinned_columns(self, land: GroundMaps) -> Mask:
        columns = np.zeros(land.shape, np.bool_)
        for lot in self.pinned.values():
            columns |= lot.columns(land)
        return columns
