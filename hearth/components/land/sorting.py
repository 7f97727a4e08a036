"""Telling what the blocks of a saved world are: ground, plants, trees, or something that was built."""

from functools import cache
from itertools import product
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from hearth.blocks import StateIds, tables
from hearth.components.shapes import raised, swollen
from hearth.geometry import Region
from hearth.geometry.keys import Mask, offset, unpack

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
_CLINGING = ("vine", "cocoa", "snow", "mangrove_propagule")
_ON_TREES = (*_CLINGING, "bee_nest", "mangrove_roots")
#: Leaves live within six steps of a log; what hangs from them may be this much further.
_LEAF_REACH, _HANGING = 6, 12
_AIR, _GROUND, _WET, _LOG, _GROWING, _PLANT, _WILD, _ON_A_TREE, _BUILT = range(9)
_TOUCHING = [offset(*step) for step in product((-1, 0, 1), repeat=3) if any(step)]
_ALONG = offset(1, 0, 0), offset(0, 0, 1)

Labels = NDArray[np.int32]


class Sorted(NamedTuple):
    """Arrays are indexed `[x, y, z]`. Each block is in one of them."""

    ground: Mask
    water: Mask
    plants: Mask
    #: The number of each block's tree, from 1, if it may be felled.
    trees: Labels
    wild: Mask
    built: Mask


@cache
def _kinds() -> NDArray[np.uint8]:
    """The kind of each state, by itself."""
    cases = {
        _AIR: tables.air(),
        _GROUND: tables.soil() | tables.named(*_ROCK),
        _WET: tables.named(*_WATER),
        _LOG: tables.named("*_log") & ~tables.named("stripped_*"),
        _GROWING: tables.leaves() & tables.having("persistent", "false"),
        _PLANT: tables.named(*_PLANTS),
        _WILD: tables.named(*_LEFT_ALONE),
        _ON_A_TREE: tables.named(*_ON_TREES),
    }
    return np.select(list(cases.values()), list(cases), _BUILT).astype(np.uint8)


def sorted_blocks(states: StateIds) -> Sorted:
    kinds = _kinds()[states]
    air, ground, growing = kinds == _AIR, kinds == _GROUND, kinds == _GROWING
    trunks, timber = _trunks(kinds)
    trees = _crowned(trunks, growing, ground, states)
    # Its leaves beyond the area could not be felled with it.
    at_edge = np.concatenate([trees[[0, -1]].ravel(), trees[:, :, [0, -1]].ravel()])
    rooted = np.zeros(int(trees.max(initial=0)) + 1, np.bool_)
    rooted[at_edge[at_edge > 0]] = rooted[timber] = True
    wooden, spared, walls = trees > 0, rooted[trees], _walls(ground, air | (kinds == _PLANT))
    built = ((kinds == _BUILT) | (kinds == _ON_A_TREE) | (kinds == _LOG)) & ~wooden | walls
    built |= np.isin(trunks, timber) if timber else False
    trees[spared] = 0
    # What clings to a spared tree may really hang from its neighbour, and must be free to go with that.
    plants = ((kinds == _PLANT) | growing) & ~wooden | spared & tables.named(*_CLINGING)[states]
    wild = ((kinds == _WILD) | spared) & ~built & ~plants
    return Sorted(ground & ~walls, kinds == _WET, plants, trees, wild, built)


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


def _trunks(kinds: NDArray[np.uint8]) -> tuple[Labels, list[int]]:
    """Each group of touching logs that bears living leaves; and the numbers of those that are partly a wall."""
    labels, leafy, timber = np.zeros(kinds.shape, np.int32), swollen(kinds == _GROWING), list[int]()
    logs, number = Region.from_mask(kinds == _LOG, (0, 0, 0)), 0
    left = dict.fromkeys(logs.keys.tolist())
    while left:
        group = [left.popitem()[0]]
        for key in group:
            for step in _TOUCHING:
                if key + step in left:
                    del left[key + step]
                    group.append(key + step)
        x, y, z = cells = unpack(keys := np.array(group, np.int64))
        if leafy[cells].any():
            labels[cells] = number = number + 1
            feet = set(keys[np.isin(kinds[x, y - 1, z], (_GROUND, _BUILT))].tolist())
            if any(foot + step in feet and foot - step in feet for foot in feet for step in _ALONG):
                timber.append(number)
    return labels, timber


def _crowned(trunks: Labels, growing: Mask, ground: Mask, states: StateIds) -> Labels:
    """A leaf goes with the nearest trunk, so no tree's felling leaves another's leaves unfed."""
    labels, lying = np.pad(trunks, 1), raised(ground)
    hanging = tables.named(*_ON_TREES)[states] & ~(lying & tables.named("snow")[states])
    steps = np.array([(1, 0, 0), (-1, 0, 0), (0, 1, 0), (0, -1, 0), (0, 0, 1), (0, 0, -1)], np.int64)
    for members, reach in ((growing, _LEAF_REACH), (hanging, _HANGING)):
        cells = np.stack(np.unravel_index(np.flatnonzero(members), members.shape), axis=1) + 1
        for _ in range(reach):
            nearest = np.max([labels[tuple((cells + step).T)] for step in steps], axis=0)
            labels[tuple(cells.T)] = nearest
            cells = cells[nearest == 0]
    return labels[1:-1, 1:-1, 1:-1]
