"""Mends what trimming has disturbed, so that the only faults left are those that the file had."""

from collections import Counter
from dataclasses import replace

import numpy as np

from hearth.blocks import UNKNOWN, BlockVolume, Entity, State, block, neighbour_updates, tables, unpaired, unsupported
from hearth.blocks.entity import wall_behind
from hearth.formats.encoding.lenient_nbt import number
from hearth.geometry import Box, Pos, Region, shifted
from hearth.geometry.keys import Mask, pos_of
from hearth.rules import fireproof
from hearth.rules.bare_blocks import findings_in

#: What is tried under a plant that was saved without its ground.
_SOILS = ("grass_block", "farmland[moisture=7]", "sand", "soul_sand")


def unstable_cells(volume: BlockVolume) -> Region:
    """The blocks that lack their support or their other half."""
    keys = Region.from_mask(tables.sensitive()[volume.states], volume.box.low).keys
    return Region.of([at for at, _ in (*unsupported(volume.read, keys), *unpaired(volume.read, keys))])


def on_ground(volume: BlockVolume, columns: Mask | None = None) -> BlockVolume:
    """The blocks as they stand on firm ground whose top is at y = -1, in some columns or in all."""
    states = volume.states.copy()
    below = states[:, : -volume.box.y0]
    earth = ~np.logical_or.accumulate(below != 0, axis=1)
    below[earth if columns is None else earth & columns[:, None]] = block("stone").id
    return replace(volume, states=states)


def settled(volume: BlockVolume, unstable_in_file: Region, left_out: Counter[str]) -> BlockVolume:
    """Give plants soil, keep leaves, drop what has lost its support, and put out fire that would spread."""
    fires = Region.from_mask(tables.named("fire")[volume.states], volume.box.low)
    if fires and findings_in(fireproof, volume):
        left_out["fire that would spread"] += len(fires)
        volume = volume.with_blocks(dict.fromkeys(fires, "air"))
    while True:
        volume = reshaped(volume)
        standing = on_ground(volume)
        changes = {}
        for at in unstable_cells(standing):
            state = volume.state(at)
            if tables.leaves()[state.id]:
                changes[at] = state.but(persistent=True)
            elif soil := _soil_for(volume, standing, at):
                changes |= soil
            elif at not in unstable_in_file:
                changes[at] = block("air")
        if not changes:
            return volume
        volume = volume.with_blocks(changes)


def reshaped(volume: BlockVolume) -> BlockVolume:
    """The blocks with the shapes that their neighbours give them."""
    standing = on_ground(volume)
    sensitive = Region.from_mask(tables.sensitive()[volume.states], volume.box.low)
    keys, ids = neighbour_updates(standing.read, sensitive.keys)
    return volume.with_blocks({pos_of(key): State.of(n) for key, n in zip(keys.tolist(), ids.tolist(), strict=True)})


def entities_that_stay(volume: BlockVolume, plot: Mask, left_out: Counter[str]) -> tuple[Entity, ...]:
    """The entities that still hang on a block, or else are within the build's columns."""
    kept = []
    blocks = Region.from_mask(volume.states != 0, volume.box.low).bounds
    for entity in volume.entities:
        if wall := wall_behind(entity):
            is_fixed = bool(number(entity.data, "Fixed")) and blocks.grown(1).has(entity.cell)
            stays = is_fixed or volume.state(wall).id != 0
        else:
            x, y, z = entity.cell
            in_plot = volume.box.has(entity.cell) and plot[x - volume.box.x0, z - volume.box.z0] and y >= blocks.y0 - 1
            stays = in_plot or (blocks.has(entity.cell) and y >= 0)
        if stays:
            kept.append(entity)
        else:
            left_out[f"the entity {entity.kind!r}, which is not on the build"] += 1
    return tuple(kept)


def _soil_for(volume: BlockVolume, standing: BlockVolume, at: Pos) -> dict[Pos, State]:
    """The soil that lets a plant stay, if it stands on the ground and any does."""
    under = shifted(at, "down")
    if at[1] != 0 or volume.state(under).id:
        return {}
    around = Box(*at, *at).grown(2)
    nearby = BlockVolume(around, standing.dense(around), outside=UNKNOWN)
    for soil in map(block, _SOILS):
        if at not in unstable_cells(nearby.with_blocks({under: soil})):
            return {under: soil}
    return {}
