"""Telling what the blocks of a saved world are: ground, water, plants, trees, or something that must stay."""

from itertools import product
from typing import NamedTuple

import numpy as np

from hearth.components.land.saved.blocks import Blocks
from hearth.components.land.saved.groups import Labels, meeting
from hearth.components.land.saved.kinds import BUILT, LEAVES, PLANT, WATER, WILD
from hearth.components.land.saved.masks import swept
from hearth.components.land.saved.natural import in_their_places
from hearth.components.land.saved.trees import CLINGING, woods
from hearth.components.shapes import swollen
from hearth.formats.saved_area import SavedArea
from hearth.geometry import Box
from hearth.geometry.keys import Mask

#: What is kept for something that was built: the ground under it, and room around and over it.
_SURROUNDINGS = Box(-2, -3, -2, 2, 4, 2)
#: Where lava can set a block alight.
_SPARKS = Box(-3, 0, -3, 3, 3, 3)
#: In blocks under the surface. What lies deeper leaves the surface free.
_SHALLOW = 4


class Sorted(NamedTuple):
    """Arrays are indexed `[x, y, z]`. Each block is in one of the first six."""

    ground: Mask
    water: Mask
    plants: Mask
    #: The number of each block's tree, if it may be felled; 0 elsewhere.
    trees: Labels
    #: What is natural, and stays.
    wild: Mask
    built: Mask
    #: The cells in which nothing may change, by the reason. No cell is in two.
    reserves: dict[str, Mask]


def sorted_blocks(area: SavedArea, box: Box) -> Sorted:
    blocks = in_their_places(Blocks.of(area, box))
    kinds, (trees, timber) = blocks.kinds, woods(blocks)
    built = (kinds == BUILT) & (trees == 0) | timber | _walls(blocks.ground, blocks.open)
    shallow = blocks.depth <= _SHALLOW
    reserves = {
        "near_built": swept(built & shallow, _SURROUNDINGS),
        "near_lava": swept(blocks.named("lava") & shallow, _SPARKS),
    }
    reserved = np.zeros_like(built)
    for cells in reserves.values():
        cells &= ~reserved
        reserved |= cells
    spared = _spared(blocks, trees, reserved)
    # What clings to a spared tree may really hang from its neighbour, and must be free to go with that.
    plants = ((kinds == PLANT) | (kinds == LEAVES)) & (trees == 0) | spared & blocks.named(*CLINGING)
    wild = ((kinds == WILD) & (trees == 0) | spared) & ~plants
    return Sorted(blocks.ground & ~built, kinds == WATER, plants, np.where(spared, 0, trees), wild, built, reserves)


def _spared(blocks: Blocks, trees: Labels, reserved: Mask) -> Mask:
    """The trees that cannot be felled whole: they reach into a reserve, out of the area, or hold a nest."""
    held = reserved | swollen(reserved & blocks.named(*CLINGING)) | swollen(blocks.named("bee_nest"))
    held[[0, -1]] = held[:, :, [0, -1]] = True
    return meeting(trees, held)


def _walls(ground: Mask, open_cells: Mask) -> Mask:
    """Earth or rock that stands one block thick, at least three long and two high. The game seldom leaves any."""
    walls = np.zeros_like(ground)
    for thin, found, free in ((ground, walls, open_cells), (ground.T, walls.T, open_cells.T)):
        sheet = thin[1:-1] & free[:-2] & free[2:]
        sheet = sheet[:, 1:] & sheet[:, :-1]
        x, y, z = np.nonzero(sheet[:, :, :-2] & sheet[:, :, 1:-1] & sheet[:, :, 2:])
        for up, along in product(range(2), range(3)):
            found[x + 1, y + up, z + along] = True
    return walls
