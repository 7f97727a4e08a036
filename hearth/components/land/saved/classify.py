"""Telling what the blocks of a saved world are: ground, water, plants, trees, or something that must stay."""

from functools import reduce
from typing import NamedTuple

import numpy as np

from hearth.components.common.shapes import swollen
from hearth.components.land.saved.area_blocks import AreaBlocks
from hearth.components.land.saved.ground_by_context import in_their_places
from hearth.components.land.saved.groups import Labels, meeting
from hearth.components.land.saved.kinds import BUILT, LEAVES, PLANT, WATER, WILD
from hearth.components.land.saved.player_floors import laid
from hearth.components.land.saved.player_plants import planted, planted_trees
from hearth.components.land.saved.player_stonework import stacked
from hearth.components.land.saved.reserves import reserves
from hearth.components.land.saved.trees import CLINGING, woods
from hearth.formats.saved_area import SavedArea
from hearth.geometry import Box
from hearth.geometry.keys import Mask


class ClassifiedBlocks(NamedTuple):
    """Arrays are indexed `[x, y, z]`. Each block is in one of the first six."""

    ground: Mask
    water: Mask
    plants: Mask
    #: The number of each block's tree, if it may be felled; 0 elsewhere.
    trees: Labels
    #: What is natural, and stays.
    wild: Mask
    built: Mask
    #: The cells in which nothing may change, by the reason. No cell is in two.
    reserves: dict[str, Mask]


def classify_blocks(area: SavedArea, box: Box) -> ClassifiedBlocks:
    blocks = in_their_places(AreaBlocks.of(area, box))
    kinds, (trees, timber) = blocks.kinds, woods(blocks)
    built = (kinds == BUILT) & (trees == 0) | timber | stacked(blocks) | laid(blocks) | planted(blocks)
    built |= planted_trees(blocks, trees)
    kept = reserves(blocks, built)
    spared = _spared(blocks, trees, reduce(np.logical_or, kept.values()))
    # What clings to a spared tree may really hang from its neighbour, and must be free to go with that.
    plants = ((kinds == PLANT) | (kinds == LEAVES)) & (trees == 0) | spared & blocks.named(*CLINGING)
    wild = ((kinds == WILD) & (trees == 0) | spared) & ~plants
    natural = ~built
    return ClassifiedBlocks(
        ground=blocks.ground & natural,
        water=(kinds == WATER) & natural,
        plants=plants & natural,
        trees=np.where(spared, 0, trees),
        wild=wild & natural,
        built=built,
        reserves=kept,
    )


def _spared(blocks: AreaBlocks, trees: Labels, reserved: Mask) -> Mask:
    """The trees that cannot be felled whole: they reach into a reserve, out of the area, or hold a nest."""
    held = reserved | swollen(reserved & blocks.named(*CLINGING)) | swollen(blocks.named("bee_nest"))
    held[[0, -1]] = held[:, :, [0, -1]] = True
    return meeting(trees, held)
