"""What to take the cells for that a file leaves out, or fills with structure void."""

import numpy as np

from hearth.blocks import StateIds, tables
from hearth.formats import Verbatim
from hearth.geometry import SIDES, Box, Pos, shifted
from hearth.geometry.keys import Mask

#: Regions with less air in them than this were drawn round the blocks so as to leave the air out.
_LEAST_SHARE_OF_AIR = 0.05
#: With so many cells of water open to omitted ones, a structure was made for the sea bed.
_LEAST_CELLS_UNDER_WATER = 16


def stands_for_land(content: Verbatim, states: StateIds, omitted: Mask) -> bool:
    """Whether the omitted cells are the land that a file is set into, which is unknown. Otherwise they are air."""
    if content.only_changes:
        return True
    listed = omitted.size - np.count_nonzero(omitted)
    return content.has_gaps and bool(np.count_nonzero(tables.air()[states]) >= _LEAST_SHARE_OF_AIR * listed)


def spills_into_the_sea(spills: list[Pos], omitted: Mask, box: Box) -> set[Pos]:
    """The spilling cells that border omitted ones, if they are so many that the file seems made for the sea bed."""
    outlets = ((at, shifted(at, direction)) for at in spills for direction in (*SIDES, "down"))
    bordering = {at for at, outlet in outlets if box.has(outlet) and omitted[outlet]}
    return bordering if len(bordering) >= _LEAST_CELLS_UNDER_WATER else set()
