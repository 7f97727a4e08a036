"""Decides which of a file's blocks belong to the build, and drops the land that it was cut out of.

Arrays are indexed `[x, y, z]`. `level` is the index of the lowest layer above the ground.
"""

from collections import Counter
from typing import NamedTuple

import numpy as np

from hearth.blocks import State, StateIds, block, tables
from hearth.components.common.groups import counts, grouped, meeting
from hearth.components.common.masks import columns_with, squarely_spread, swollen
from hearth.components.land.saved.kinds import GROUND, LEAVES, LOG, PLANT, kinds_of_states
from hearth.components.prefab.bearings import Bearings
from hearth.components.prefab.saved_ground import MARGIN, SavedGround, loose_ground
from hearth.components.prefab.spaces import Spaces, sides_of
from hearth.environment.masks import beside, distance_to, flooded_from
from hearth.geometry.keys import Mask

_WEEDS = ("short_grass", "tall_grass", "fern", "large_fern", "dead_bush", "snow")
_BEDROCKS = ("stone", "granite", "diorite", "andesite", "deepslate", "tuff", "*_ore")
#: In columns from the build: the flowers, paving and trees that are this near are its garden.
_GARDEN = 2
#: In columns: a small thing that stands farther than this from the rest is a stray.
_FARTHEST_PART = 5
#: A group of blocks is small if it has less than this share of the largest.
_SMALL_SHARE = 0.2
_FARTHEST_CELLAR = 6  # columns beyond the walls
#: A tree with more leaves than this at the sides of the file was cut through.
_MOST_LEAVES_AT_SIDES = 6


class Trimmed(NamedTuple):
    states: StateIds
    #: The columns that the build stands on, with the gardens and courts that it encloses.
    plot: Mask


def trimmed(bearings: Bearings, omitted: Mask, left_out: Counter[str]) -> Trimmed:
    """Keep the build. `omitted` has the cells that the file leaves to the land."""
    spaces, ground, level = bearings.spaces, bearings.saved_ground, bearings.level
    states = _drained(spaces.states, ground.sea)
    above = np.broadcast_to(np.arange(states.shape[1])[:, None] >= level, states.shape)
    earth = _earth(spaces, ground, above)
    water = tables.named("water")[states] & ~above
    built, trunks = _built_and_trunks(np.where(earth | water, np.uint16(0), states), above, is_prop=not bearings.door)
    built = _without_strays(states, built, above, left_out)
    if ground.found:
        built = _without_roads(built, level)

    standing = columns_with(built[:, level - 1 : level + 2]) | spaces.indoors[:, level] & columns_with(built)
    hedges = tables.leaves()[states[:, level]] & squarely_spread(standing, _GARDEN)
    plot = _with_enclosed(standing | hedges)
    kept = built & above | _garden(states, trunks, built, plot, level) & ~earth
    plot |= kept[:, level]
    hollows = _cellars(spaces, states, built, plot, above | omitted) | _ponds(water, plot)
    hollows |= ~above & built & plot[:, None] & tables.wet()[states]
    lining = swollen(hollows) & ~above
    plot |= columns_with(lining)

    kept |= lining
    kept[:, level - 1] |= built[:, level - 1] & plot | _ground_that_stays(states, kept, plot, bearings)
    # The footing clears each column down to its lowest block, so all above that must be laid.
    underground = np.logical_or.accumulate(kept, axis=1) & ~above
    result = np.where(kept | underground, states, np.uint16(0))
    result[underground & ~hollows & ((states == 0) | water)] = block("dirt").id
    if bearings.door:
        _cover_bare_ground(result, spaces, plot, level)
    return Trimmed(result, plot)


def _built_and_trunks(states: StateIds, above: Mask, is_prop: bool) -> tuple[Mask, Mask]:
    """The blocks that were built, and the trunks of trees. Plants and wild leaves are neither."""
    kinds = kinds_of_states()[states]
    leaves = kinds == LEAVES
    built = (states != 0) & (kinds != PLANT) & ~leaves
    groups = grouped(built & above, diagonally=True)
    trunks = meeting(groups, swollen(leaves)) & ~meeting(groups, kinds != LOG)
    if is_prop and not (built & above & ~trunks).any():  # the prop is itself a tree or a plant
        return (states != 0) & ~tables.named(*_WEEDS)[states], np.zeros_like(trunks)
    return built & ~trunks, trunks


def _cover_bare_ground(states: StateIds, spaces: Spaces, plot: Mask, level: int) -> None:
    """Give a floor to the rooms, and a lawn to the yards, that were saved without their ground."""
    bare = beside(plot).all(axis=0) & ~states[:, :level].any(axis=1) & ~tables.full_cube()[states[:, level]]
    in_room = spaces.indoors[:, level] | tables.named("*_door")[states[:, level]]
    planks = states[tables.named("*_planks")[states]]
    floor = states[:, level - 1]
    floor[bare & in_room] = np.bincount(planks).argmax() if len(planks) else block("oak_planks").id
    floor[bare & ~in_room & ~spaces.roofed[:, level] & (states[:, level] == 0)] = block("grass_block").id


def _drained(states: StateIds, sea: Mask) -> StateIds:
    dry = states.copy()
    for state_id in np.unique(states[sea]).tolist():
        state = State.of(state_id)
        dry[sea & (states == state_id)] = state.but(waterlogged=False).id if "waterlogged" in state else 0
    return dry


def _earth(spaces: Spaces, ground: SavedGround, above: Mask) -> Mask:
    """The saved ground: soil and rock below the level, and the slopes above it that come in from a side."""
    states = spaces.states
    if not ground.found:
        return np.asarray(loose_ground()[states] & ~above)
    natural = (kinds_of_states() == GROUND)[states] | loose_ground()[states]
    loose = loose_ground()[states]
    under_soil = np.flip(np.logical_or.accumulate(np.flip(loose, 1), axis=1), 1)
    near_walls = swollen(swollen((states != 0) & ~natural & spaces.walls))
    slopes = above & (loose | natural & under_soil | tables.named(*_BEDROCKS)[states] & ~near_walls)
    slopes &= ~swollen(spaces.indoors & above)  # the walls and roof of a house that is dug into a hill
    slopes = meeting(grouped(slopes, diagonally=True), sides_of(states.shape, MARGIN))
    return np.asarray(slopes | ~above & (natural | ground.materials[states]))


def _without_strays(states: StateIds, built: Mask, above: Mask, left_out: Counter[str]) -> Mask:
    """Drop the blocks that marked the corners of the selection, and small things that stand far from the rest."""
    strays = _corner_markers(states, built & above) if np.count_nonzero(built & above) > 1 else np.zeros_like(built)
    labels = grouped(built & ~strays, diagonally=True)
    sizes = counts(labels)
    kept: Mask = (sizes >= _SMALL_SHARE * sizes.max())[labels] & (labels > 0)
    while True:
        near = distance_to(columns_with(kept), _FARTHEST_PART + 1) <= _FARTHEST_PART
        more = meeting(labels, np.broadcast_to(near[:, None], built.shape))
        if np.array_equal(more, kept):
            break
        kept = more
    if count := int(np.count_nonzero(built & above & ~kept)):
        left_out["a block that marks a corner or stands far from the rest"] += count
    return kept


def _corner_markers(states: StateIds, built: Mask) -> Mask:
    """Single blocks and pillars of one block that stand free on an edge of the file's box."""
    x_ends, y_ends, z_ends = (np.isin(np.arange(side), (MARGIN, side - 1 - MARGIN)) for side in states.shape)
    in_corner = x_ends[:, None, None] & z_ends
    on_edge = in_corner | y_ends[:, None] & (x_ends[:, None, None] | z_ends)
    labels = grouped(built)
    sizes = counts(labels)
    touching = grouped(built, diagonally=True)
    stands_alone = counts(touching)[touching] == sizes[labels]
    markers = np.zeros_like(built)
    for label in np.unique(labels[built & on_edge]).tolist():
        if sizes[label] > states.shape[1] or sizes[label] == sizes.max():
            continue
        x, y, z = cells = np.nonzero(labels == label)
        is_pillar = np.ptp(x) == np.ptp(z) == np.ptp(states[cells]) == 0
        signs = (in_corner[x[0], 0, z[0]], tables.full_cube()[states[x[0], y[0], z[0]]], stands_alone[cells][0])
        markers[cells] = is_pillar and np.count_nonzero(signs) >= 2
    return markers


def _without_roads(built: Mask, level: int) -> Mask:
    """Cut back the paving that runs out of the file. Paving that ends within it is a terrace, and stays."""
    house = _with_enclosed(columns_with(built[:, level:]))
    paving = grouped(built[:, level - 1] & ~squarely_spread(house, 1))
    roads = meeting(paving, sides_of(built.shape, MARGIN)[:, 0])
    return built & ~roads[:, None]


def _with_enclosed(columns: Mask) -> Mask:
    """Some columns, and those that they enclose but for gaps of one or two."""
    rim = sides_of((columns.shape[0], 1, columns.shape[1]), 0)[:, 0]
    return ~squarely_spread(flooded_from(rim, ~squarely_spread(columns))) | columns


def _garden(states: StateIds, trunks: Mask, built: Mask, plot: Mask, level: int) -> Mask:
    """The plants and trees above the ground that belong to the build."""
    near = squarely_spread(plot | columns_with(built[:, level:]), _GARDEN)[:, None]
    kinds = kinds_of_states()[states]
    leaves = kinds == LEAVES
    crowns = grouped(trunks | leaves, diagonally=True)
    cut_through = counts(crowns, leaves & sides_of(states.shape, MARGIN)) > _MOST_LEAVES_AT_SIDES
    rooted = meeting(crowns, trunks)
    trees = meeting(crowns, trunks & near) & ~(cut_through[crowns] & ~meeting(crowns, trunks & plot[:, None]))
    bushes = meeting(crowns, swollen(built) | near & (np.arange(states.shape[1]) == level)[:, None]) & ~rooted
    plants = (kinds == PLANT) & near & (plot[:, None] | ~tables.named(*_WEEDS)[states])
    garden: Mask = trees | bushes | plants
    garden[:, :level] = False
    return garden


def _cellars(spaces: Spaces, states: StateIds, built: Mask, plot: Mask, excluded: Mask) -> Mask:
    """The cellars, with all that is in them. A cave or a dip in the ground has nothing built in or round it."""
    near = squarely_spread(plot, _FARTHEST_CELLAR)[:, None]
    hollow = ~excluded & spaces.walled & ~tables.full_cube()[states] & near & (spaces.roofed | plot[:, None])
    hollow &= ~tables.named("water", "dirt_path", "farmland", "mud")[states]
    labels = grouped(hollow)
    has_air = meeting(labels, spaces.roomy)
    return np.asarray(has_air & meeting(labels, swollen(built) & plot[:, None]))


def _ponds(water: Mask, plot: Mask) -> Mask:
    """The water whose surface is at the top of the ground, in or beside the plot."""
    surface = np.zeros_like(water)
    surface[:, np.flatnonzero(water.any(axis=(0, 2))).max(initial=0)] = squarely_spread(plot)
    return meeting(grouped(water), surface)


def _ground_that_stays(states: StateIds, kept: Mask, plot: Mask, bearings: Bearings) -> Mask:
    """The columns whose saved ground stays: it is a floor or a lawn within a building, or a plant grows on it."""
    level = bearings.level
    on_top = np.where(kept[:, level], states[:, level], 0)
    inner = beside(plot).all(axis=0) & plot & bool(bearings.door)
    planted = (kinds_of_states() == PLANT)[on_top] | tables.named("*_sapling", "*_door")[on_top]
    return np.asarray((states[:, level - 1] != 0) & (inner & ~tables.full_cube()[on_top] | planted))
