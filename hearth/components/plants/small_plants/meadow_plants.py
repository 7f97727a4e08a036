"""Choosing the grass, fern or flower for each column of a meadow."""

import numpy as np

from hearth.blocks import UNKNOWN, State, block, tables
from hearth.components.common.masks import swollen
from hearth.components.plants.planting_maps import Integers, PlantingMaps
from hearth.components.plants.small_plants.patch import PlantCells
from hearth.environment import Field, noise
from hearth.environment.hashing import white
from hearth.environment.masks import distance_to
from hearth.geometry import SIDES, Region
from hearth.geometry.keys import Mask, unpack
from hearth.kernel import Stream

#: The main flower of a patch, and the one that is sprinkled through it.
_MIXES = (
    ("oxeye_daisy", "dandelion"),
    ("poppy", "oxeye_daisy"),
    ("cornflower", "azure_bluet"),
    ("allium", "lilac"),
    ("dandelion", "azure_bluet"),
    ("azure_bluet", "pink_tulip"),
    ("lily_of_the_valley", "peony"),
)
_MIXES_IN_A_MEADOW = 3
#: Flowers grow where this noise is above `_BLOOM_FROM`.
_BLOOM = noise(11, variant=1)
_BLOOM_FROM = 0.3
#: Added to that noise beside a path.
_WAYSIDE = 0.3
#: Chooses the mix of each patch of flowers.
_MIX_PATCHES = noise(34, octaves=1, variant=2)
#: The largest share of the columns in a patch that get a flower.
_THICKEST_BLOOM = 0.78
#: The share of those that get the mix's second flower.
_SPRINKLED = 0.16
#: The share of the columns under trees that may get a fern, before the density of grass is added.
_FERNS = 0.26
#: The share of the columns under cherry trees that get petals.
_PETALS = 0.5
#: The density of grass is multiplied by this below steps and beside water.
_LUSH = 1.5
#: The density from which some grass is tall.
_TALL_FROM = 0.34
#: The blocks on which a meadow grows.
_SOILS = ("grass_block", "moss_block", "podzol", "coarse_dirt")


def meadow_on(land: PlantingMaps, density: Field, flowers: float, stream: Stream) -> PlantCells:
    """Plan the petals, ferns, flowers and grass of some land, in that order of priority."""
    seed = stream.seed
    x, z = land.coordinates
    y = _levels(land)
    chance = white(seed, x, z)
    second_chance = white(seed, 1, x, z)
    unplanted = tables.named(*_SOILS)[land.states(y - 1)] & _empty(land, y)
    headroom = _empty(land, y + 1)
    plant_cells: dict[State, Region] = {}

    def plant(state: State, columns: Mask) -> None:
        """Put a plant in those of some columns that have none yet."""
        columns = columns & unplanted
        if "half" in state:
            columns &= headroom
        unplanted[columns] = False
        plant_cells[state] = plant_cells.get(state, Region()) | land.ground.cells(columns, y)
        if "half" in state:
            plant_cells[state.but(half="upper")] = plant_cells[state].moved(dy=1)

    shade, blossom = _crowns(land)
    for n, side in enumerate(SIDES):
        petals = block("pink_petals").but(facing=side, flower_amount=n + 1)
        plant(petals, blossom & (chance < _PETALS * flowers) & (np.floor(second_chance * len(SIDES)) == n))

    thickness = land.sampled(density, seed)
    ferny = shade & (thickness != 0) & (chance < _FERNS + thickness / 2)
    plant(block("large_fern"), ferny & (second_chance < 0.12))
    plant(block("fern"), ferny & (second_chance < 0.75))

    wayside = _WAYSIDE * (distance_to(land.columns_of("path"), 4) < 4)
    bloom = ((land.sampled(_BLOOM, seed) + wayside - _BLOOM_FROM) * 3).clip(0, _THICKEST_BLOOM)
    blooming = ~shade & (1 - chance < bloom * flowers)
    mix = np.floor((land.sampled(_MIX_PATCHES, seed) + 1) * _MIXES_IN_A_MEADOW) % _MIXES_IN_A_MEADOW
    for n, (main, sprinkled) in enumerate(stream.shuffled(_MIXES)[:_MIXES_IN_A_MEADOW]):
        plant(block(sprinkled), blooming & (mix == n) & (second_chance < _SPRINKLED))
        plant(block(main), blooming & (mix == n))

    sheltered = (land.rise > 0) | (distance_to(land.ground.flooded, 3) < 3)
    grassy = chance < thickness * np.where(sheltered, _LUSH, 1.0)
    plant(block("tall_grass"), grassy & (thickness > _TALL_FROM) & (second_chance < 0.25))
    plant(block("short_grass"), grassy)
    return plant_cells


def _levels(land: PlantingMaps) -> Integers:
    """The y of the cell above each column's ground. Where the survey found no ground, a port's anchor gives it."""
    box, levels = land.ground.box, land.height + 1
    for anchors in land.ports.values():
        x, y, z = unpack((anchors & box).keys)
        unmeasured = ~land.ground.found[x - box.x0, z - box.z0]
        levels[x[unmeasured] - box.x0, z[unmeasured] - box.z0] = y[unmeasured]
    return levels


def _empty(land: PlantingMaps, y: Integers) -> Mask:
    empty: Mask = np.isin(land.states(y), (0, UNKNOWN)) & ~land.at(land.claimed, y)
    return empty


def _crowns(land: PlantingMaps) -> tuple[Mask, Mask]:
    """The columns under any tree, and those under or beside one in blossom."""
    states = land.ground.sample.states
    growing = tables.leaves() & tables.having("persistent", "false")
    kinds = growing.astype(np.uint8) + (growing & tables.named("cherry_leaves"))
    overhead = kinds.take(states).max(axis=1)
    return overhead > 0, swollen(overhead == 2)
