"""What to take the cells for that a file leaves out, or fills with structure void."""

import numpy as np

from hearth.blocks import BlockVolume, StateIds, tables
from hearth.formats import Verbatim
from hearth.geometry import SIDES, Pos, shifted
from hearth.geometry.keys import Mask

#: Regions with less air in them than this were drawn round the blocks so as to leave the air out.
_LEAST_SHARE_OF_AIR = 0.05
#: A structure for the sea bed has at least so many cells of water open to omitted ones.
_LEAST_CELLS_UNDER_WATER = 16
#: And at least this share of its blocks hold water.
_LEAST_SHARE_OF_WATER = 0.15


def left_to_the_land(content: Verbatim, states: StateIds, omitted: Mask) -> Mask:
    """The omitted cells that stand for the land which a file is set into, and so are unknown. The others are air."""
    if content.only_changes or not omitted.any():
        return omitted
    air_by_layer = tables.air()[states].sum(axis=(0, 2))
    omitted_by_layer = omitted.sum(axis=(0, 2))
    air, left_out = int(air_by_layer.sum()), int(omitted_by_layer.sum())
    if content.has_gaps and air >= _LEAST_SHARE_OF_AIR * (omitted.size - left_out):
        return omitted
    # A builder who saves the air of a structure, but not that of its lowest layers, means them to lie in the ground.
    is_ground = np.logical_and.accumulate(omitted_by_layer > air_by_layer) & (air > left_out)
    land: Mask = omitted & is_ground[None, :, None]
    return land


def spills_into_the_sea(spills: list[Pos], omitted: Mask, blocks: BlockVolume) -> set[Pos]:
    """The spilling cells that border omitted ones, if they are so many that the file seems made for the sea bed."""
    outlets = ((at, shifted(at, direction)) for at in spills for direction in (*SIDES, "down"))
    bordering = {at for at, outlet in outlets if blocks.box.has(outlet) and omitted[outlet]}
    is_drowned = np.count_nonzero(tables.wet()[blocks.states]) >= _LEAST_SHARE_OF_WATER * blocks.count
    return bordering if is_drowned and len(bordering) >= _LEAST_CELLS_UNDER_WATER else set()
