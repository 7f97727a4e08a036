"""The rock of a terrain: strata inside it, and weathered faces with ledges where it is exposed."""

import numpy as np

from hearth.blocks import StateIds, block
from hearth.components.land.cover import CLIFF
from hearth.components.land.heights import Relief
from hearth.environment import noise, ramp
from hearth.environment.ground import Heights
from hearth.environment.hashing import white
from hearth.environment.masks import beside
from hearth.geometry import Box

#: The block of each layer of the strata, from the bottom up. The sequence repeats.
_BEDS = ("andesite", "andesite", "stone", "dripstone_block", "stone", "stone", "tuff", "andesite", "stone")
#: In blocks: how far the strata are shifted down in each column.
_DIP = ramp(x=0.035, z=-0.025) + noise(23, 1.8, variant=105)
#: In blocks: how far the top of the deep rock is shifted up in each column.
_DEEP_ROCK_SHIFT = noise(9, 1.3, variant=106)
#: In blocks below the water level, or below y = 0 without water: where tuff begins.
_TUFF_DEPTH = 5
#: In blocks below the same level: where deepslate begins.
_DEEPSLATE_DEPTH = 7

#: Chooses the kind of exposed rock. It is wide and flat, so that a face shows horizontal bands.
_MASSES = noise(12, octaves=1, variant=107, tall=1.7)
_MOSS = noise(6, octaves=1, variant=108, tall=5)
_LEDGES = noise(9, octaves=1, variant=109, tall=1.4)
#: The range of the random number that is added to each cell's noise, which blurs the edges of patches.
_DITHER = 0.2
#: A cliff has a ledge where `_LEDGES` is above this.
_LEDGE_THRESHOLD = 0.2
#: The way a stair faces when its open side is to each neighbour, in the order of `beside`.
_BACKS = ("east", "west", "south", "north")
_STAIRS = ("stone", "andesite", "tuff", "cobblestone", "mossy_cobblestone")


def strata(box: Box, datum: int, seed: int) -> StateIds:
    """Gently tilted layers of rock over tuff and deepslate, for each cell of a box. Depths count from y = `datum`."""
    x, z = np.indices((box.size[0], box.size[2]), np.int64)
    y = np.arange(box.y0, box.y1 + 1, dtype=np.int64)[:, None]
    dip, shift = (np.floor(each(x, z, seed) + 0.5).astype(np.int64)[:, None] for each in (_DIP, _DEEP_ROCK_SHIFT))
    states = np.array([block(name).id for name in _BEDS], np.uint16).take(y + dip, mode="wrap")
    states[y <= datum - _TUFF_DEPTH + shift] = block("tuff").id
    states[y <= datum - _DEEPSLATE_DEPTH + shift] = block("deepslate").id
    return states


def weathered(x: Heights, y: Heights, z: Heights, seed: int) -> StateIds:
    """The block for each of some cells of exposed rock."""
    dither = (white(seed, x, y, z) - 0.5) * _DITHER
    mass = _MASSES(x, z, seed, y) + dither
    kinds = {
        "mossy_cobblestone": _MOSS(x, z, seed, y) + dither > 0.5,
        "tuff": mass < -0.38,
        "cobblestone": mass > 0.66,
        "andesite": mass > 0.12,
    }
    return np.select(list(kinds.values()), [block(name).id for name in kinds], block("stone").id).astype(np.uint16)


def cut_ledges(states: StateIds, box: Box, relief: Relief, seed: int) -> None:
    """Cut ledges into cliffs by replacing rock with stairs, in place, below their tops and above the water."""
    around = beside(np.maximum(relief.heights, relief.levels))
    x, z = np.nonzero(relief.drop >= CLIFF)
    foot = np.maximum(around.min(axis=0), beside(relief.levels).max(axis=0))
    ys = np.arange(box.y0, box.y1 + 1, dtype=np.int64)
    column, row = np.nonzero((ys > foot[x, z, None]) & (ys < relief.heights[x, z, None]))
    x, y, z = x[column], ys[row], z[column]
    notched = _LEDGES(x, z, seed, y) > _LEDGE_THRESHOLD
    # Where the notch goes on below, the stair hangs, so that the two make one recess.
    hanging = _LEDGES(x, z, seed, y - 1) > _LEDGE_THRESHOLD
    side, rock = around.argmin(axis=0)[x, z], states[x, row, z]
    for name in _STAIRS:
        stairs = np.array(
            [[block(f"{name}_stairs", facing=back, half=half).id for back in _BACKS] for half in ("bottom", "top")],
            np.uint16,
        )
        cut = notched & (rock == block(name).id)
        states[x[cut], row[cut], z[cut]] = stairs[hanging[cut].astype(np.int64), side[cut]]
