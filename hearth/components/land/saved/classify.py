"""Classifying the blocks of a saved world as ground, water, plants, trees, or something that must not change."""

from functools import reduce
from typing import NamedTuple

import numpy as np

from hearth.components.common.groups import Labels, meeting
from hearth.components.common.masks import swollen
from hearth.components.land.saved.area_blocks import AreaBlocks
from hearth.components.land.saved.ground_by_context import reclassify_by_context
from hearth.components.land.saved.kinds import BUILT, LEAVES, PLANT, WATER, WILD
from hearth.components.land.saved.player_floors import laid_by_player
from hearth.components.land.saved.player_plants import planted_by_player, planted_trees
from hearth.components.land.saved.player_stonework import stacked_by_player
from hearth.components.land.saved.reserves import reserves
from hearth.components.land.saved.trees import ATTACHED_PLANTS, find_trees
from hearth.formats.saved_area import SavedArea
from hearth.geometry import Box
from hearth.geometry.keys import Mask


class ClassifiedBlocks(NamedTuple):
    """The cells of each class, indexed `[x, y, z]`. Each block is in one of the first six fields."""

    ground: Mask
    water: Mask
    plants: Mask
    #: The number of each block's tree, if it may be felled; 0 elsewhere.
    trees: Labels
    #: Natural blocks that must not change.
    wild: Mask
    built: Mask
    #: The cells in which nothing may change, by the reason. No cell is in two.
    reserves: dict[str, Mask]


def classify_blocks(area: SavedArea, box: Box) -> ClassifiedBlocks:
    """Classify the blocks of a box: first each by itself, then by its surroundings, then by patterns of building."""
    blocks = reclassify_by_context(AreaBlocks.of(area, box))
    kinds = blocks.kinds
    trees, timber = find_trees(blocks)
    built = ((kinds == BUILT) & (trees == 0)) | timber
    built |= stacked_by_player(blocks)
    built |= laid_by_player(blocks)
    built |= planted_by_player(blocks)
    built |= planted_trees(blocks, trees)
    reserved = reserves(blocks, built)
    kept_trees = _kept_trees(blocks, trees, reduce(np.logical_or, reserved.values()))
    # A vine on a kept tree may really hang from the next tree, and must be removable when that one is felled.
    plants = ((kinds == PLANT) | (kinds == LEAVES)) & (trees == 0)
    plants |= kept_trees & blocks.named(*ATTACHED_PLANTS)
    wild = (((kinds == WILD) & (trees == 0)) | kept_trees) & ~plants
    natural = ~built
    return ClassifiedBlocks(
        ground=blocks.ground & natural,
        water=(kinds == WATER) & natural,
        plants=plants & natural,
        trees=np.where(kept_trees, 0, trees),
        wild=wild & natural,
        built=built,
        reserves=reserved,
    )


def _kept_trees(blocks: AreaBlocks, trees: Labels, reserved: Mask) -> Mask:
    """The trees that may not be felled: they reach into a reserve or out of the area, or hold a bee nest."""
    held = reserved | swollen(reserved & blocks.named(*ATTACHED_PLANTS)) | swollen(blocks.named("bee_nest"))
    held[[0, -1]] = held[:, :, [0, -1]] = True  # the four sides of the area
    return meeting(trees, held)
