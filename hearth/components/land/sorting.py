"""Telling what the blocks of a saved world are: ground, plants, trees, or something that was built."""

from functools import cache
from itertools import product
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from hearth.blocks import StateIds, tables
from hearth.components.shapes import swollen
from hearth.geometry import Pos
from hearth.geometry.keys import Mask

_ROCK = (
    *("stone", "granite", "diorite", "andesite", "deepslate", "tuff", "calcite", "dripstone_block", "magma_block"),
    *(
        "infested_stone",
        "infested_deepslate",
        "*_ore",
        "raw_iron_block",
        "raw_copper_block",
        "smooth_basalt",
        "bedrock",
    ),
    *("gravel", "sand", "red_sand", "sandstone", "red_sandstone", "clay", "snow_block", "powder_snow", "terracotta"),
    *(f"{colour}_terracotta" for colour in ("white", "orange", "yellow", "brown", "red", "light_gray")),
)
_WATER = ("water", "bubble_column", "kelp", "kelp_plant", "seagrass", "tall_seagrass")
_PLANTS = (
    *("short_grass", "tall_grass", "fern", "large_fern", "dead_bush", "snow", "vine", "glow_lichen", "hanging_roots"),
    *("dandelion", "poppy", "blue_orchid", "allium", "azure_bluet", "oxeye_daisy", "cornflower", "lily_of_the_valley"),
    *(f"{colour}_tulip" for colour in ("red", "orange", "white", "pink")),
    *("sunflower", "lilac", "rose_bush", "peony", "pink_petals", "red_mushroom", "brown_mushroom", "lily_pad"),
    *("sweet_berry_bush", "sugar_cane", "cactus", "bamboo", "pumpkin", "melon", "moss_carpet", "azalea"),
    *("flowering_azalea", "pointed_dripstone", "cave_vines", "cave_vines_plant"),
)
#: Natural, but neither ground to build on nor anything to clear away.
_LEFT_ALONE = ("*ice", "lava", "*amethyst*", "*_coral*", "sea_pickle", "*mushroom_block", "mushroom_stem", "sculk*")
_ON_TREES = ("vine", "cocoa", "bee_nest", "snow", "mangrove_roots", "mangrove_propagule")
#: Leaves live within six steps of a log; what hangs from them may be this much further.
_LEAF_REACH, _HANGING = 6, 12

Labels = NDArray[np.int32]


class Sorted(NamedTuple):
    """Arrays are indexed `[x, y, z]`. Each block is in one of them."""

    ground: Mask
    water: Mask
    plants: Mask
    #: The number of each block's tree, from 1.
    trees: Labels
    wild: Mask
    built: Mask


@cache
def _wild_logs() -> Mask:
    return tables.named("*_log") & ~tables.named("stripped_*")


def sorted_blocks(states: StateIds) -> Sorted:
    growing = (tables.leaves() & tables.having("persistent", "false"))[states]
    trees = _crowned(_trunks(_wild_logs()[states], growing), growing, states)
    ground, water = (tables.soil() | tables.named(*_ROCK))[states], tables.named(*_WATER)[states]
    plants = (tables.named(*_PLANTS)[states] | growing) & (trees == 0)
    wild = tables.named(*_LEFT_ALONE)[states]
    return Sorted(
        ground, water, plants, trees, wild, ~(ground | water | plants | wild | tables.air()[states]) & (trees == 0)
    )


def _trunks(logs: Mask, growing: Mask) -> Labels:
    """Each group of touching logs that bears living leaves. The logs of a house bear none."""
    labels, leafy, number = np.zeros(logs.shape, np.int32), swollen(growing), 0
    left: dict[Pos, None] = dict.fromkeys((x, y, z) for x, y, z in np.argwhere(logs).tolist())
    while left:
        group = [left.popitem()[0]]
        for x, y, z in group:
            for near in product((x - 1, x, x + 1), (y - 1, y, y + 1), (z - 1, z, z + 1)):
                if near in left:
                    del left[near]
                    group.append(near)
        cells = tuple(np.array(group, np.int64).T)
        if leafy[cells].any():
            labels[cells] = number = number + 1
    return labels


def _crowned(trunks: Labels, growing: Mask, states: StateIds) -> Labels:
    """A leaf goes with the nearest trunk, so no tree's felling leaves another's leaves unfed."""
    labels, lying = np.pad(trunks, 1), np.roll((tables.soil() | tables.named(*_ROCK))[states], 1, axis=1)
    hanging = tables.named(*_ON_TREES)[states] & ~(lying & tables.named("snow")[states])
    steps = np.array([(1, 0, 0), (-1, 0, 0), (0, 1, 0), (0, -1, 0), (0, 0, 1), (0, 0, -1)], np.int64)
    for members, reach in ((growing, _LEAF_REACH), (hanging, _HANGING)):
        cells = np.argwhere(members) + 1
        for _ in range(reach):
            nearest = np.max([labels[tuple((cells + step).T)] for step in steps], axis=0)
            labels[tuple(cells.T)] = nearest
            cells = cells[nearest == 0]
    return labels[1:-1, 1:-1, 1:-1]
