"""How each block affects a walking player: whether it is opened or avoided, and the heights that it occupies.

Heights are whole numbers of 32nds of a block, which every collision box is a multiple of.
"""

from functools import cache
from itertools import product

import numpy as np
from numpy.typing import NDArray

from hearth.blocks import UNKNOWN, State, StateIds, tables
from hearth.blocks.registry import Shape
from hearth.blocks.selection import switched_on
from hearth.geometry.keys import Mask

Heights = NDArray[np.uint8]

#: The height of a block, in 32nds.
BLOCK = 32
#: Half the player's width, in blocks.
HALF_WIDTH = 0.3

#: The underside recorded where nothing is in the way; high enough never to limit headroom.
CLEAR = 4 * BLOCK

_WATER_SURFACE = 28  # in 32nds above the bottom of its cell

_AVOIDED = (
    *("lava", "lava_cauldron", "fire", "soul_fire", "campfire", "soul_campfire", "magma_block"),
    *("cactus", "sweet_berry_bush", "wither_rose", "powder_snow", "cobweb", "nether_portal", "end_portal"),
)
_NO_FOOTING = ("*_door", "scaffolding", "big_dripleaf")


def opened(states: StateIds) -> tuple[StateIds, Mask]:
    """The blocks with doors, gates and the hatches over ladders swung open, and which cells can be climbed."""
    met = _doors_opened().take(states)
    climbable = tables.named("ladder").take(states)
    x, y, z = np.unravel_index(np.flatnonzero(climbable), states.shape)
    for ladder in zip(x.tolist(), y.tolist(), z.tolist(), strict=True):
        above = ladder[0], ladder[1] + 1, ladder[2]
        if above[1] < states.shape[1] and _trapdoors()[states[above]]:
            hatch = State.of(int(states[above]))
            met[above] = hatch.but(open=True).id
            # The game lets an open trapdoor continue a ladder that faces the same way.
            climbable[above] = hatch["facing"] == State.of(int(states[ladder]))["facing"]
    return met, climbable


@cache
def extents() -> tuple[Heights, Heights]:
    """The underside and top of each state within a footprint, indexed `[i, k, state]`.

    The footprint is centred `i` half blocks east and `k` south of the cell's corner. A top is twice the height, plus
    one if it is no place to stand, so that the larger of two tops also tells whether the player may stand there.
    """
    by_shape = np.array([_shape_extents(boxes) for boxes in tables.shapes()], np.uint8)
    undersides, tops = by_shape.T.reshape(2, 3, 3, -1).take(tables.shape_ids(), axis=3)
    tops |= (tops > 0) & tables.named(*_NO_FOOTING)

    wet = tables.wet()
    undersides[..., wet] = 0
    tops[..., wet] = np.maximum(tops[..., wet], 2 * _WATER_SURFACE + 1)

    avoided = tables.named(*_AVOIDED).copy()
    avoided[UNKNOWN] = True
    undersides[..., avoided], tops[..., avoided] = 0, 2 * BLOCK + 1
    return undersides, tops


def _shape_extents(boxes: Shape) -> list[int]:
    """The undersides of a shape within the nine footprints, followed by its tops."""
    undersides, tops = [], []
    for x, z in product((0.0, 0.5, 1.0), repeat=2):
        met = [
            (round(y0 * BLOCK), round(y1 * BLOCK))
            for x0, y0, z0, x1, y1, z1 in boxes
            if x0 - HALF_WIDTH < x < x1 + HALF_WIDTH and z0 - HALF_WIDTH < z < z1 + HALF_WIDTH
        ]
        undersides.append(min((max(low, 0) for low, _ in met), default=CLEAR))
        tops.append(max((2 * high for _, high in met), default=0))
    return undersides + tops


@cache
def _trapdoors() -> Mask:
    return tables.named("*_trapdoor") & ~tables.named("iron_trapdoor")


@cache
def _doors_opened() -> StateIds:
    return switched_on("open", tables.named("*_door", "*_fence_gate") & ~tables.named("iron_door"))
