"""The space that is reserved around whatever must not change."""

import numpy as np

from hearth.blocks.classes import replaceable
from hearth.components.common.masks import columns_with, raised, swept, swollen
from hearth.components.land.saved.area_blocks import AreaBlocks
from hearth.components.land.saved.entities import kept_entities, pens
from hearth.components.land.saved.player_digging import dug_space
from hearth.geometry import Box
from hearth.geometry.keys import Mask

#: What is kept for something that was built: the ground under it, and space around and over it.
_SURROUNDINGS = Box(-2, -3, -2, 2, 4, 2)
#: A room's floor, walls and ceiling.
_SHELL = Box(-1, -1, -1, 1, 1, 1)
#: Where lava can set a block alight.
_SPARKS = Box(-3, 0, -3, 3, 3, 3)
#: In blocks under the surface: as far down as footings go.
_DEEPEST_FOOTING = 12


def reserves(blocks: AreaBlocks, built: Mask) -> dict[str, Mask]:
    """The cells in which nothing may change, keyed by the reason. No cell is under two reasons."""
    entities = kept_entities(blocks)
    dug = dug_space(blocks, (built & ~blocks.ground) | entities)
    by_reason = {
        "near_built": swept(built & blocks.shallow, _SURROUNDINGS),
        "near_entities": swept(entities & blocks.shallow, _SURROUNDINGS),
        "pens": swept(pens(blocks, built), _SURROUNDINGS),
        "dug_rooms": _up_to_the_surface(blocks, swept(dug, _SHELL)),
        "near_lava": swept(blocks.named("lava") & blocks.shallow, _SPARKS),
        "near_hanging_sand": swollen(_hanging_sand(blocks)),
    }
    taken = np.zeros_like(built)
    for cells in by_reason.values():
        cells &= ~taken
        taken |= cells
    return by_reason


def _hanging_sand(blocks: AreaBlocks) -> Mask:
    """Sand and gravel that the game made with nothing under it. It falls as soon as a block next to it changes."""
    within_reach = blocks.layers >= blocks.tops[:, None] - _DEEPEST_FOOTING
    return blocks.named("sand", "red_sand", "*gravel") & raised(blocks.among(replaceable())) & within_reach


def _up_to_the_surface(blocks: AreaBlocks, cells: Mask) -> Mask:
    """Add the ground above those cells that lie shallow, since planners see only the surface and would dig in."""
    columns = columns_with(cells & blocks.shallow)
    return cells | columns[:, None] & blocks.shallow & (blocks.layers <= blocks.tops[:, None] + 1)
