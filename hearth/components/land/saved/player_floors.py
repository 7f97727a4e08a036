"""Finding the floors, paths and pools that a player made of natural blocks."""

import numpy as np

from hearth.blocks import tables
from hearth.components.common.groups import Labels, counts, grouped, meeting, patches
from hearth.components.common.masks import columns_with, swept, swollen
from hearth.components.land.saved.area_blocks import AreaBlocks, highest
from hearth.components.land.saved.kinds import TERRACOTTA, WATER, WILD
from hearth.environment.masks import beside, extremes, spread
from hearth.geometry import Box
from hearth.geometry.keys import Mask

#: The game's own biomes have no namespace here.
_OF_A_DATA_PACK = "*:*"
_COLD = ("*snowy*", "*frozen*", "ice_spikes", "grove", "*_peaks")
#: Blocks that the game brings to the surface only in some biomes.
_NATIVE_BIOMES = {
    (*TERRACOTTA, "red_sand", "red_sandstone"): ("*badlands",),
    ("snow_block", "powder_snow"): _COLD,
    ("coarse_dirt",): ("*badlands", "*taiga", "windswept_savanna"),
    ("podzol",): ("*taiga", "*jungle"),
    ("mycelium",): ("mushroom_fields",),
    ("mud", "muddy_mangrove_roots"): ("*swamp",),
    ("calcite",): ("stony_peaks",),
}
#: Blocks that lie in this share of all columns are natural here, whatever the biome.
_NATIVE_SHARE = 0.2
#: Blocks that the game puts only deep down, in caves or under water.
_DEEP = ("deepslate*", "tuff", "raw_*_block", "smooth_basalt", "magma_block", "moss_block", "clay", "dripstone_block")
#: The height under which the game's deep rock begins.
_DEEP_BELOW = 16
#: Offsets from sand within which sandstone is natural.
_UNDER_SAND = Box(-3, -8, -3, 3, 1, 3)
#: In columns: the least that a rectangle of each sort covers.
_LEAST_FLOOR = 7
_LEAST_TERRACE = 20
_LEAST_POOL = 4
#: In columns: the least that a path of no particular shape covers.
_LEAST_PATH = 5
#: The share of a patch that counts as most of it.
_MOSTLY = 0.75


def laid_by_player(blocks: AreaBlocks) -> Mask:
    """The surface blocks that do not belong in their biome, or lie in a shape that the game does not make."""
    surface = blocks.at(blocks.tops)
    over = blocks.at(blocks.tops + 1, blocks.kinds)
    wet = over == WATER
    dry = (blocks.tops >= 0) & ~wet & (over != WILD) & ~tables.named("mossy_cobblestone")[surface]
    material = tables.block_ids()[surface]
    columns = _rectangles(patches(dry & ~tables.named("grass_block")[surface], material), _LEAST_FLOOR, 1)
    columns |= _rectangles(patches(dry, blocks.tops), _LEAST_TERRACE, 3)
    # Bamboo and spruces scatter podzol, now and then in a chequer.
    columns |= _chequered(material) & dry & ~spread(tables.named("podzol")[surface])
    columns |= _thin_patches(blocks, dry, wet)
    pools = _rectangles(grouped(wet), _LEAST_POOL, 1)
    return (
        blocks.cells(columns, blocks.tops)
        | blocks.cells(pools, highest(blocks.kinds == WATER))
        | _out_of_place(blocks, dry)
    )


def _out_of_place(blocks: AreaBlocks, dry: Mask) -> Mask:
    """The blocks at the surface that the game would not put there in these biomes."""
    strays = [
        name for names, biomes in _NATIVE_BIOMES.items() if not _is_native(blocks, names, biomes) for name in names
    ]
    misplaced = blocks.named(*strays)
    if not _is_native(blocks, ("sandstone",), ("desert",)):
        misplaced |= blocks.named("sandstone") & ~swept(blocks.named("sand"), _UNDER_SAND)
    misplaced &= swollen(blocks.open) & blocks.shallow
    if _is_native(blocks, _DEEP, ()):
        return misplaced & blocks.ground
    # Caves come up to the surface with their own blocks, but then there are more of those beneath.
    deep = tables.named(*_DEEP)
    topped = dry & deep[blocks.at(blocks.tops)] & (blocks.tops + blocks.box.y0 >= _DEEP_BELOW)
    on_soil = tables.named("dirt", "grass_block", "sand")[blocks.at(blocks.tops - 1)]
    return (misplaced | blocks.cells(topped & on_soil & ~spread(~dry, 4), blocks.tops)) & blocks.ground


def _is_native(blocks: AreaBlocks, names: tuple[str, ...], biomes: tuple[str, ...]) -> bool:
    """Whether the area has one of the biomes of some blocks, or more of them than a player would lay."""
    return (
        blocks.has_biome(*biomes, _OF_A_DATA_PACK)
        or columns_with(blocks.named(*names) & blocks.shallow).mean() >= _NATIVE_SHARE
    )


def _thin_patches(blocks: AreaBlocks, dry: Mask, wet: Mask) -> Mask:
    """Patches of rock, gravel or sand, away from water, that lie mostly one block thick on soil; or rock on sand."""
    surface = blocks.at(blocks.tops)
    beneath = blocks.at(blocks.tops - 1)
    soil, sand = tables.soil(), tables.named("sand", "red_sand")
    bare = dry & ~(soil | tables.named("snow_block", "powder_snow", "*ice"))[surface]
    washed = spread(wet, 3) & tables.named("sand", "red_sand", "gravel", "clay")[surface]
    laid = np.zeros_like(dry)
    for columns, bed in ((bare, soil), (bare & ~sand[surface], sand)):
        patch = grouped(columns, diagonally=True)
        size, thin = counts(patch), counts(patch, bed[beneath])
        path = (size >= _LEAST_PATH) & (size < _NATIVE_SHARE * dry.size) & (thin >= _MOSTLY * size)
        # Even one stone, if it has nothing but soil or sand under and round it.
        set_in = counts(patch, bed[beneath] & beside(bed[surface] | columns).all(axis=0)) == size
        away_from_water = counts(patch, ~washed) > _MOSTLY * size
        laid |= ((path | (set_in & (size < _LEAST_PATH))) & away_from_water)[patch]
    return laid


def _chequered(material: Labels) -> Mask:
    """Squares of three by three in which two blocks alternate."""
    first, second = material[:-1, :-1], material[1:, :-1]
    crossed = (first == material[1:, 1:]) & (second == material[:-1, 1:]) & (first != second)
    middles = np.zeros(material.shape, np.bool_)
    if min(material.shape) >= 3:
        middles[1:-1, 1:-1] = extremes(crossed, 2, 2)[0]
    return spread(middles, 2)


def _rectangles(labels: Labels, least: int, narrowest: int) -> Mask:
    """The patches that are exact rectangles of `least` columns or more, and do not touch the area's edge."""
    size, sides = counts(labels), []
    for coordinates in np.indices(labels.shape, np.intp):
        low = np.full(len(size), max(labels.shape), np.intp)
        high = np.zeros(len(size), np.intp)
        np.minimum.at(low, labels, coordinates)
        np.maximum.at(high, labels, coordinates)
        sides.append(high - low + 1)
    exact = (size == sides[0] * sides[1]) & (size >= least) & (np.minimum(*sides) >= narrowest)
    edge = np.ones(labels.shape, np.bool_)
    edge[1:-1, 1:-1] = False
    return np.asarray(exact[labels] & ~meeting(labels, edge))
