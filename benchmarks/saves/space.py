"""Decides whether bare land has space for a small village. It reads only blocks, and shares no code with the planner.

A patch is 9 x 9 columns whose surfaces lie within 4 blocks of each other. Nothing in it is built, and no more than a
quarter of it is under water or ice, which is nowhere more than 2 deep. Trees, plants and snow are ignored.
An area has space if patches cover at least half of some 64 x 64 square.
"""

from typing import NamedTuple

import numpy as np
from numpy.lib.stride_tricks import sliding_window_view
from numpy.typing import NDArray

from hearth.blocks import UNKNOWN, StateIds, tables

PATCH_SIDE = 9  # columns
PATCH_RELIEF = 4  # blocks
PATCH_WET_SHARE = 0.25
SHALLOW = 2  # blocks of water or ice
VILLAGE_SIDE = 64  # columns
LEAST_SHARE = 0.5

_GROUND = (
    *("grass_block", "dirt", "coarse_dirt", "rooted_dirt", "podzol", "mycelium", "moss_block", "mud", "clay"),
    *("muddy_mangrove_roots", "sand", "red_sand", "gravel", "sandstone", "red_sandstone", "snow_block", "powder_snow"),
    *("stone", "granite", "diorite", "andesite", "deepslate", "tuff", "calcite", "dripstone_block", "*_ore"),
    "terracotta",
    *(f"{colour}_terracotta" for colour in ("white", "orange", "yellow", "brown", "red", "light_gray")),
)
_WATER = ("water", "ice", "bubble_column", "kelp", "kelp_plant", "seagrass", "tall_seagrass")
_GROWTH = (
    *("*_log", "*_leaves", "*mushroom_block", "mushroom_stem", "mangrove_roots", "mangrove_propagule", "bee_nest"),
    *("cocoa", "vine", "glow_lichen", "bamboo", "cactus", "sugar_cane", "sweet_berry_bush", "pumpkin", "melon"),
    *("snow", "moss_carpet", "azalea", "flowering_azalea", "lily_pad", "red_mushroom", "brown_mushroom", "dead_bush"),
    *("short_grass", "tall_grass", "fern", "large_fern", "sunflower", "lilac", "rose_bush", "peony", "pink_petals"),
    *("dandelion", "poppy", "blue_orchid", "allium", "azure_bluet", "oxeye_daisy", "cornflower", "*_tulip"),
    "lily_of_the_valley",
)

Grid = NDArray[np.int64]


class Space(NamedTuple):
    #: How much of the best square the patches cover.
    share: float

    @property
    def enough(self) -> bool:
        return self.share >= LEAST_SHARE


def space_on(states: StateIds) -> Space:
    """Judge finished land, indexed `[x, y, z]`. Blocks of later versions, nearly all plants, are ignored."""
    ignored = tables.air() | tables.named(*_GROWTH) | (np.arange(UNKNOWN + 1) == UNKNOWN)
    surface = _highest(~ignored[states])
    bed = _highest(~(ignored | tables.named(*_WATER))[states])
    natural = tables.named(*_GROUND)[np.take_along_axis(states, bed[:, None], axis=1)[:, 0]]
    usable = natural & (surface - bed <= SHALLOW)

    heights = sliding_window_view(surface, (PATCH_SIDE, PATCH_SIDE))
    patches = heights.max(axis=(2, 3)) - heights.min(axis=(2, 3)) <= PATCH_RELIEF
    patches &= _counts(~usable, PATCH_SIDE) == 0
    patches &= _counts(surface > bed, PATCH_SIDE) <= PATCH_WET_SHARE * PATCH_SIDE * PATCH_SIDE
    covered = _counts(np.pad(patches, PATCH_SIDE - 1), PATCH_SIDE) > 0
    return Space(int(_counts(covered, VILLAGE_SIDE).max()) / (VILLAGE_SIDE * VILLAGE_SIDE))


def _highest(cells: NDArray[np.bool_]) -> Grid:
    return np.asarray(cells.shape[1] - 1 - cells[:, ::-1].argmax(axis=1), np.int64)


def _counts(columns: NDArray[np.bool_], side: int) -> Grid:
    """Return how many of the columns lie in each square of a size."""
    rows = sliding_window_view(columns, side, axis=0).sum(axis=-1)
    return np.asarray(sliding_window_view(rows, side, axis=1).sum(axis=-1), np.int64)
