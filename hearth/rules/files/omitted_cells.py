"""Deciding whether the cells that a file leaves out, or fills with structure void, stand for air or for land."""

import numpy as np

from hearth.blocks import BlockVolume, StateIds, tables
from hearth.formats import RawSchematic
from hearth.geometry import SIDES, Box, Pos, Region, shifted
from hearth.geometry.keys import Mask

#: If a litematic's regions hold a smaller share of air than this, the gaps between them are taken as air.
_LEAST_SHARE_OF_AIR = 0.05
#: A structure for the sea bed has at least so many cells of water open to omitted ones.
_LEAST_CELLS_UNDER_WATER = 16
#: And at least this share of its blocks hold water.
_LEAST_SHARE_OF_WATER = 0.15
#: The natural blocks other than soil and trees. An undo file may hold them with more land, left out, above.
_OF_THE_LAND = (
    *("stone", "granite", "diorite", "andesite", "deepslate", "tuff", "calcite", "*_ore", "raw_*_block", "bedrock"),
    *("*sand", "*gravel", "clay", "sandstone", "red_sandstone", "*terracotta", "snow", "snow_block", "*ice"),
    *("dripstone_block", "pointed_dripstone", "magma_block", "obsidian", "*basalt", "netherrack", "*_nylium"),
    *("soul_soil", "blackstone", "end_stone", "mangrove_roots", "*_mushroom_block", "*_coral_block"),
    *("bamboo", "cactus", "cocoa", "lily_pad", "moss_carpet", "*azalea", "pumpkin", "melon", "bee_nest", "sea_pickle"),
    *("dirt_path", "farmland", "infested_*"),
)


def left_to_the_land(content: RawSchematic, states: StateIds, omitted: Mask) -> Mask:
    """Return the omitted cells that stand for the land round the build, and so are unknown. The others are air."""
    if not omitted.any():
        return omitted
    if content.only_changes:
        return omitted & ~_over_a_build(states, omitted)
    air_by_layer = tables.air()[states].sum(axis=(0, 2))
    omitted_by_layer = omitted.sum(axis=(0, 2))
    air = int(air_by_layer.sum())
    left_out = int(omitted_by_layer.sum())
    if content.has_gaps and air >= _LEAST_SHARE_OF_AIR * (omitted.size - left_out):
        return omitted & ~_over_a_build(states, omitted)
    # A builder who saves the air of a structure, but not that of its lowest layers, means them to lie in the ground.
    is_ground = np.logical_and.accumulate(omitted_by_layer > air_by_layer) & (air > left_out)
    land: Mask = omitted & is_ground[None, :, None]
    return land


def _over_a_build(states: StateIds, omitted: Mask) -> Mask:
    """The omitted cells that cannot be land, whatever a file says of itself, since they lie on something built.

    The land's trees may overhang a build, so the cells beside leaves and vines are not among them.
    """
    over = np.zeros_like(omitted)
    covered = np.zeros_like(omitted[:, 0])
    trees = tables.leaves() | tables.named("*_log", "*_stem") & ~tables.named("stripped_*")
    is_built = tables.collides() & ~(tables.soil() | trees | tables.named(*_OF_THE_LAND))
    is_ground = tables.collides() & ~is_built
    for y in range(states.shape[1]):
        covered = (covered | is_built[states[:, y]]) & ~is_ground[states[:, y]]
        over[:, y] = covered & omitted[:, y]
    foliage = Region.from_mask(
        (tables.having("persistent", "false") | tables.named("vine", "cocoa"))[states], (0, 0, 0)
    )
    return over & ~foliage.with_neighbours().mask(Box(0, 0, 0, *(side - 1 for side in states.shape)))


def spills_into_the_sea(spills: list[Pos], omitted: Mask, blocks: BlockVolume) -> set[Pos]:
    """The spilling cells that border omitted ones, if they are so many that the file seems made for the sea bed."""
    outlets = ((at, shifted(at, direction)) for at in spills for direction in (*SIDES, "down"))
    bordering = {at for at, outlet in outlets if blocks.box.has(outlet) and omitted[outlet]}
    is_drowned = np.count_nonzero(tables.wet()[blocks.states]) >= _LEAST_SHARE_OF_WATER * blocks.count
    return bordering if is_drowned and len(bordering) >= _LEAST_CELLS_UNDER_WATER else set()
