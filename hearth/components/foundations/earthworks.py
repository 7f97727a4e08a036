"""Cutting and filling ground, and giving the result a natural surface."""

import numpy as np

from hearth.blocks import UNKNOWN, BlockVolume, StateIds, block, tables
from hearth.components.common.masks import raised
from hearth.environment import Ground
from hearth.environment.ground import Heights
from hearth.environment.masks import beside, spread
from hearth.geometry import Region
from hearth.geometry.keys import Mask
from hearth.physics import floating

#: In blocks: the least height at which an exposed side is faced with rock and not moss.
_ROCK_FACE = 3


def bare_ground() -> Mask:
    """By state, the surface blocks that earthworks lay again. Any other surface becomes grass."""
    return tables.named("sand", "red_sand", "*terracotta", "snow_block", "mycelium")


def regraded(ground: Ground, wanted: Heights, workable: Mask, others: Heights) -> StateIds:
    """The blocks that bring some dry columns to new heights; `UNKNOWN` where nothing changes.

    `others` gives the finished heights of the remaining columns. No cut goes low enough to let water in.
    """
    workable = workable & ~ground.flooded
    after = np.where(workable, np.maximum(wanted, np.minimum(ground.height, ground.waterline)), others)
    moved = workable & (after != ground.height)
    y = ground.ys
    top = after[:, None]
    blocks = np.full(ground.box.size, UNKNOWN, np.uint16)
    blocks[moved[:, None] & (y > top) & ground.cover] = 0
    banked = moved[:, None] & (y >= np.minimum(ground.height, after)[:, None]) & (y <= top)
    banked &= ground.cover | (y > ground.height[:, None])  # a cut that breaks into a cave has no floor to put grass on
    blocks[banked] = block("dirt").id
    blocks[banked & (y == top)] = block("grass_block").id
    # The sides of dirt and grass are brown, so those that the work exposes get moss, or rock if they are tall.
    foot = beside(after).min(axis=0)[:, None]
    exposed = (workable & spread(after != ground.height))[:, None] & (y > foot) & (y <= top)
    exposed &= banked | tables.named("dirt", "grass_block")[ground.sample.states]
    blocks[exposed] = block("moss_block").id
    blocks[exposed & (y < top) & (top - foot >= _ROCK_FACE)] = block("andesite").id
    # Grass and moss would be out of place in a desert. Sand is laid only where it cannot fall.
    barren = bare_ground()[ground.material][:, None] & (banked | exposed)
    blocks[barren] = UNKNOWN
    held = raised(ground.cover & ~tables.replaceable()[ground.sample.states] | banked)
    np.copyto(blocks, ground.material[:, None], where=barren & banked & held)
    # A column is left as it is where the work would meet something buried, such as a neighbour's masonry.
    buried = ((blocks != UNKNOWN) & ground.obstacles).any(axis=1, keepdims=True)
    return np.where(buried, np.uint16(UNKNOWN), blocks)


def dig_floating_blocks(ground: Ground, blocks: StateIds) -> None:
    """Change planned blocks so that they also dig whatever would be left floating, such as the tip of an overhang."""
    if not (ground.cover[:, 1:] & ~ground.cover[:, :-1] & ~ground.obstacles[:, 1:]).any():
        return
    after = np.where(blocks == UNKNOWN, ground.cover, blocks != 0)
    # What reaches a side or the top of the box may be held from beyond it.
    enclosed = np.pad(after, 1, constant_values=True) * np.uint16(block("stone").id)
    for group in floating(BlockVolume(ground.box.grown(1), enclosed)):
        cells = group.mask(ground.box)
        if not (ground.obstacles & cells).any():
            blocks[cells & (blocks == UNKNOWN)] = 0


def measures(ground: Ground, laid: Region, emptied: Region) -> dict[str, int]:
    """Count the solid blocks that some work removes or replaces (`dug`), and those that it adds (`filled`)."""
    solid = tables.collides()[ground.sample.states]
    laying = laid.mask(ground.box)
    dug = solid & (laying | emptied.mask(ground.box))
    return {"dug": int(np.count_nonzero(dug)), "filled": int(np.count_nonzero(laying & ~solid))}
