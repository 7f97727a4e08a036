"""The light that each state gives and stops. The block table has only that of default states."""

from functools import cache

import numpy as np
from numpy.typing import NDArray

from hearth.blocks.classes import CORALS, wet
from hearth.blocks.faces import FULL_FACE, face_masks
from hearth.blocks.registry import KINDS
from hearth.blocks.selection import by_block, having, named, numbered, read_only

Levels = NDArray[np.uint8]

_WHEN_LIT = {
    ("*furnace", "smoker"): 13,
    ("*redstone_ore",): 9,
    ("*candle_cake",): 3,
    ("redstone_lamp", "copper_bulb", "waxed_copper_bulb"): 15,
    ("*exposed_copper_bulb",): 12,
    ("*weathered_copper_bulb",): 8,
    ("*oxidized_copper_bulb",): 4,
}


@cache
def emission() -> Levels:
    """The block light that each state gives, from 0 to 15."""
    levels = by_block(np.array([*(kind.emission for kind in KINDS.values()), 0], np.uint8))
    for patterns, level in _WHEN_LIT.items():
        levels[named(*patterns)] = level
    levels += 3 * numbered("candles", range(1, 5))
    levels[having("lit", "false")] = 0
    levels[having("berries", "true")] = 14
    levels += numbered("charges", range(1, 5)) * 15 // 4
    np.copyto(levels, (3 + 3 * numbered("pickles", range(1, 5))) * wet(), where=named("sea_pickle"))
    np.copyto(levels, numbered("level", range(1, 16)), where=named("light"))
    for face in ("north", "east", "south", "west", "up", "down"):
        levels[named("glow_lichen") & having(face, "true")] = 7
    levels[having("vault_state", "active", "unlocking", "ejecting")] = 12
    levels[having("trial_spawner_state", "waiting_for_players")] = 4
    levels[having("trial_spawner_state", "active", "waiting_for_reward_ejection", "ejecting_reward")] = 8
    return read_only(levels)


@cache
def opacity() -> Levels:
    """The light levels that each state takes from light that enters it: 0, 1 (water, leaves) or 15."""
    levels = by_block(np.array([*(kind.opacity for kind in KINDS.values()), 0], np.uint8))
    waterlogged_by_default = named(*CORALS, "sea_pickle", "conduit")
    levels[waterlogged_by_default | having("extended", "true")] = 0
    levels[wet() & (levels == 0)] = 1
    levels[having("type", "double") | having("layers", "8")] = 15
    return read_only(levels)


@cache
def light_faces(direction: str) -> NDArray[np.uint32]:
    """Face masks of the blocks that shade by shape. No light crosses between two faces if `a | b == FULL_FACE`."""
    shading = having("extended", "true") | named(
        *("*_slab", "*_stairs", "farmland", "dirt_path", "daylight_detector", "enchanting_table", "lectern"),
        *("stonecutter", "end_portal_frame", "piston_head", "*sculk_sensor", "sculk_shrieker"),
    )
    masks = face_masks(direction) * shading
    for layers in range(1, 9):
        # Snow shades by what is drawn, which is a layer deeper than what collides. A layer is one band of four tiles.
        lid = FULL_FACE if layers == 8 else 0
        masks[having("layers", str(layers))] = {"down": FULL_FACE, "up": lid}.get(direction, (1 << 4 * layers) - 1)
    return read_only(masks)
