"""Finding land that looks free from above but is reserved for a player's cellars, fields, pens and the like."""

import numpy as np

from hearth.components.land.saved import SavedLand
from hearth.components.land.saved.area_blocks import highest
from hearth.components.land.saved.classify import classify_blocks
from hearth.formats.anvil.regions import Place
from hearth.formats.anvil.sections import SIDE
from hearth.formats.saved_area import SavedArea

#: In blocks: anything reserved deeper under the ground than this is not in a footing's way.
_FOOTING_DEPTH = 3


def reserved_shares(area: SavedArea) -> dict[Place, float]:
    """Return, for each chunk of an area of whole chunks, the share of its columns on which nothing may be built."""
    extent = SavedLand(area).extent
    box = area.volume.box if extent.empty else extent
    existing = classify_blocks(area, box)
    shallow = np.arange(box.size[1], dtype=np.int64)[:, None] >= highest(existing.ground)[:, None] - _FOOTING_DEPTH
    reserved = (np.logical_or.reduce(list(existing.reserves.values())) & shallow).any(axis=1)
    shares = reserved.reshape(box.size[0] // SIDE, SIDE, -1, SIDE).mean(axis=(1, 3))
    return {(box.x0 // SIDE + x, box.z0 // SIDE + z): float(share) for (x, z), share in np.ndenumerate(shares)}
