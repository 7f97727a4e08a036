"""How well one chunk suits a village, judged from its surface."""

from functools import cache
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from hearth.blocks import StateIds, tables
from hearth.components.land.saved.kinds import AIR, BUILT, GROUND, LEAVES, LOG, PLANT, kinds_of_states
from hearth.formats.anvil.chunks import SavedChunk
from hearth.formats.anvil.sections import SIDE
from hearth.geometry.keys import Mask

BUILT_ON = "land that is built on"

#: For each column with something built on top, since room is kept round it.
_BUILT_COST = 0.2
_MAX_BUILT_COST = 5.0
#: In columns: a chunk with as many is described as built on.
_MUCH_BUILT = 3
#: For a chunk that is all under trees. They are felled, but open land is better.
_WOODED_COST = 0.15
#: In blocks: the side of the patches in which slopes are judged.
_PATCH = 8
#: In blocks: a patch that rises no more is of full use.
_GENTLE = 2
#: In blocks: one that rises as much is of none.
_STEEP = 7
#: In blocks: what buildings need between the ground and the build limit.
_HEADROOM = 32


class ChunkRating(NamedTuple):
    """What one chunk offers."""

    #: 0 for a level meadow and 1 for a chunk of no use; more where something is built.
    cost: float
    #: What it mostly is, in words.
    kind: str
    biome: str | None


def rate_chunk(chunk: SavedChunk) -> ChunkRating:
    heights, states = chunk.tops(_surface())
    biome = chunk.surface_biome()
    if not states.any():
        return ChunkRating(1.0, "empty space, with no ground", biome)
    if tables.named("bedrock")[states].all() and heights.min() > chunk.floor + SIDE:
        return ChunkRating(1.0, "land under a roof of bedrock", biome)
    if heights.min() + _HEADROOM > chunk.ceiling:
        return ChunkRating(1.0, f"land too near the build limit of y {chunk.ceiling}", biome)
    kinds = kinds_of_states()[states]
    dry = (kinds == GROUND) | _is_sheet(heights, states)
    # Boulders of mossy cobblestone are the game's own.
    built = int(np.count_nonzero((kinds == BUILT) & ~dry & ~tables.named("mossy_cobblestone")[states]))

    patches = heights.reshape(SIDE // _PATCH, _PATCH, SIDE // _PATCH, _PATCH)
    gentleness = np.clip((_STEEP - np.ptp(patches, axis=(1, 3))) / (_STEEP - _GENTLE), 0, 1)
    dryness = dry.reshape(patches.shape).mean(axis=(1, 3))
    wooded = _trees()[chunk.tops(_surface() | _trees())[1]].mean()
    # Dryness counts twice, because a patch with a little water in it is worth less than its dry part.
    use = float((gentleness * dryness * dryness).mean() * (1 - _WOODED_COST * wooded))
    cost = 1 - use + min(_MAX_BUILT_COST, _BUILT_COST * built)
    if built >= _MUCH_BUILT:
        return ChunkRating(cost, BUILT_ON, biome)
    if dry.mean() < 0.5:
        return ChunkRating(cost, "water, ice or lava", biome)
    return ChunkRating(cost, "steep land" if gentleness.mean() < 0.5 else "good land", biome)


@cache
def _trees() -> Mask:
    return np.isin(kinds_of_states(), (LOG, LEAVES)) | tables.named("bamboo", "*mushroom_block", "mushroom_stem")


@cache
def _surface() -> Mask:
    """What is left once trees and plants are cleared."""
    return ~np.isin(kinds_of_states(), (AIR, PLANT)) & ~_trees()


def _is_sheet(heights: NDArray[np.int32], states: StateIds) -> bool:
    """Whether it is an even layer of one building block, as a superflat world may be."""
    state = states[0, 0]
    even = (states == state).all() and (heights == heights[0, 0]).all()
    return bool(even and kinds_of_states()[state] == BUILT and tables.full_cube()[state])
