"""Blocks that are ground or water only in some places: ice, boulders and the layers of a superflat world."""

from dataclasses import replace

import numpy as np

from hearth.blocks import UNKNOWN, State, tables
from hearth.blocks.block_entity import block_entity_id
from hearth.components.common.masks import alongside, moved
from hearth.components.land.saved.area_blocks import AreaBlocks
from hearth.components.land.saved.kinds import GROUND, WATER, WILD
from hearth.geometry.keys import Mask

#: The share of a layer that one block must fill for the layer to be even.
_EVEN = 0.8
#: In columns. The floor of a schematic that is smaller than this is not taken for a superflat world.
_SMALLEST_SUPERFLAT = 256


def reclassify_by_context(blocks: AreaBlocks) -> AreaBlocks:
    """Correct the kinds of the blocks whose meaning depends on their biome or their surroundings."""
    kinds = blocks.kinds.copy()
    if blocks.has_biome("old_growth_*_taiga"):
        kinds[blocks.named("mossy_cobblestone")] = GROUND
    if (ice := blocks.named("*ice")).any():
        # Spikes and icebergs stay as they are.
        level = ice & ~alongside(blocks.open) & ~moved(blocks.open, 0, 1, 0)
        if blocks.has_biome("frozen_peaks"):
            kinds[ice] = GROUND
        elif blocks.has_biome("ice_spikes"):
            kinds[level & ~moved(ice, 0, -1, 0) & moved(blocks.ground, 0, 1, 0)] = GROUND
        plain = blocks.named("ice")
        kinds[plain & (level | moved(blocks.kinds == WATER, 0, 1, 0)) & ~moved(ice, 0, -1, 0)] = WATER
    kinds[_even_layers(blocks) & (kinds != WATER)] = GROUND
    if blocks.has_biome("the_end", "end_*", "small_end_islands"):
        kinds[blocks.named("end_stone")] = GROUND
    # Bedrock stays, unless a superflat world has too little other ground to bear a house.
    kinds[blocks.named("bedrock") & (blocks.layers < blocks.tops[:, None] - 1)] = WILD
    return replace(blocks, kinds=kinds)


def _even_layers(blocks: AreaBlocks) -> Mask:
    """The layers of a superflat world: those that are each of one block, from the lowest up without a gap."""
    volume = blocks.area.volume
    sheets = np.zeros(blocks.box.size, np.bool_)
    finished = volume.states[:, -1] != UNKNOWN
    started = False
    if np.count_nonzero(finished) < _SMALLEST_SUPERFLAT:
        return sheets
    for y in range(volume.box.y0, min(volume.box.y1, blocks.box.y1) + 1):
        tally = np.bincount(volume.states[:, y - volume.box.y0][finished])
        state = int(tally.argmax())
        empty = bool(tables.air()[state])
        if tally[state] < _EVEN * tally.sum() or (empty and started):
            break
        started = not empty
        if y >= blocks.box.y0 and tables.full_cube()[state] and not block_entity_id(State.of(state)):
            sheets[:, y - blocks.box.y0] = blocks.states[:, y - blocks.box.y0] == state
    return sheets
