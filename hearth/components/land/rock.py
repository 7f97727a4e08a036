"""The rock of the land: strata within, and weathered faces with ledges where it shows."""

import numpy as np

from hearth.blocks import StateIds, block
from hearth.components.land.cover import CLIFF
from hearth.components.land.heights import Relief
from hearth.environment import noise, ramp
from hearth.environment.ground import Heights
from hearth.environment.hashing import white
from hearth.environment.masks import beside
from hearth.geometry import Box

#: From the bottom up, and then again.
_BEDS = ("andesite", "andesite", "stone", "dripstone_block", "stone", "stone", "tuff", "andesite", "stone")
_DIP = ramp(x=0.035, z=-0.025) + noise(23, 1.8, variant=105)
_FOOT = noise(9, 1.3, variant=106)
#: How far below the water, or below y = 0 on dry land, the dark foot of the strata begins.
_TUFF_DEPTH, _DEEPSLATE_DEPTH = 5, 7

#: Broad and shallow, so that a face reads as beds and not as columns.
_MASSES = noise(12, octaves=1, variant=107, tall=1.7)
_MOSS = noise(6, octaves=1, variant=108, tall=5)
_LEDGES = noise(9, octaves=1, variant=109, tall=1.4)
_DITHER = 0.2
_LEDGE_THRESHOLD = 0.2
#: The way a stair faces when its open side is to each neighbour, in the order of `beside`.
_BACKS = ("east", "west", "south", "north")
_STAIRS = ("stone", "andesite", "tuff", "cobblestone", "mossy_cobblestone")


def strata(box: Box, datum: int, seed: int) -> StateIds:
    """Gently tilted beds over a dark foot, for every cell of a box. `datum` is the y that the foot is measured from."""
    x, z = np.indices((box.size[0], box.size[2]), np.int64)
    y = np.arange(box.y0, box.y1 + 1, dtype=np.int64)[:, None]
    dip, foot = (np.floor(each(x, z, seed) + 0.5).astype(np.int64)[:, None] for each in (_DIP, _FOOT))
    states = np.array([block(name).id for name in _BEDS], np.uint16).take(y + dip, mode="wrap")
    states[y <= datum - _TUFF_DEPTH + foot] = block("tuff").id
    states[y <= datum - _DEEPSLATE_DEPTH + foot] = block("deepslate").id
    return states


def weathered(x: Heights, y: Heights, z: Heights, seed: int) -> StateIds:
    """The rock that some cells show to the open air."""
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
    """Notch the cliffs with stairs, below their tops and above the water."""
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
