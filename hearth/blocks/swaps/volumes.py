"""Swaps the materials of a volume of blocks."""

from dataclasses import replace

import numpy as np

from hearth.blocks import tables
from hearth.blocks.neighbours import neighbour_updates
from hearth.blocks.registry import UNKNOWN, BlockError
from hearth.blocks.state import State
from hearth.blocks.swaps.bans import bans_of, no_substitute
from hearth.blocks.swaps.contents import carried_over, swapped_entity
from hearth.blocks.swaps.names import Swaps, entries_of
from hearth.blocks.swaps.substitutes import substituted
from hearth.blocks.volume import BlockVolume
from hearth.geometry import Region
from hearth.geometry.keys import pos_of


def swapped(volume: BlockVolume, swaps: Swaps) -> BlockVolume:
    """A copy of some blocks with materials swapped, as in `swapped(house, {"dark oak": "spruce"})`.

    All swaps happen at once, so two materials can be exchanged. A name with no swap gets a substitute that looks near.
    It raises `BlockError` for an unknown name, or if nothing can do a block's job.
    """
    bans = bans_of(entries_of(swaps), exchanges=True)
    present = ~tables.air()[volume.states] & (volume.states != UNKNOWN)
    cells = Region.from_mask(present, volume.box.low)
    old = volume.states[present]
    new = substituted(bans, cells.keys, old, volume.read)
    if (new == UNKNOWN).any():
        raise BlockError(no_substitute(State.of(old[new == UNKNOWN][0]).name))
    result = replace(volume, states=volume.states.copy(), block_entities={})
    result.states[present] = new
    # A fence in place of a chain, for one, joins its neighbours.
    reshaped = cells.where(tables.shape_ids()[old] != tables.shape_ids()[new])
    keys, states = neighbour_updates(result.read, reshaped.keys)
    for key, state_id in zip(keys.tolist(), states.tolist(), strict=True):
        if volume.box.has(pos := pos_of(key)):
            result.states[tuple(np.subtract(pos, volume.box.low))] = state_id
    for pos, data in volume.block_entities.items():
        if carried := carried_over(bans, data, volume.state(pos), result.state(pos)):
            result.block_entities[pos] = carried
    result.entities = tuple(swapped_entity(bans, entity) for entity in volume.entities)
    return result
