"""Which small plant grows on each column of open ground."""

import numpy as np

from hearth.blocks import UNKNOWN, State, block, tables
from hearth.components.common.shapes import swollen
from hearth.components.plants.planting_maps import PlantingMaps, Whole
from hearth.components.plants.small_plants.patch import Sowing
from hearth.environment import Field, noise
from hearth.environment.hashing import white
from hearth.environment.masks import distance_to
from hearth.geometry import SIDES, Region
from hearth.geometry.keys import Mask, unpack
from hearth.kernel import Stream

#: The main flower of a drift, and the one that is sprinkled through it.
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
_BLOOM, _MIX_PATCHES = noise(11, variant=1), noise(34, octaves=1, variant=2)
_BLOOM_FROM, _THICKEST_BLOOM, _SPRINKLED = 0.3, 0.78, 0.16
#: How much more readily flowers grow beside a path.
_WAYSIDE = 0.3
_FERNS, _PETALS = 0.26, 0.5
#: Grass is this much thicker below steps and beside water, and grows tall where it is at least so thick.
_LUSH, _TALL_FROM = 1.5, 0.34
_SWARD = ("grass_block", "moss_block", "podzol", "coarse_dirt")


def drifts_on(land: PlantingMaps, density: Field, flowers: float, stream: Stream) -> Sowing:
    seed, (x, z), y = stream.seed, land.coordinates, _levels(land)
    luck, second = white(seed, x, z), white(seed, 1, x, z)
    left = tables.named(*_SWARD)[land.states(y - 1)] & _empty(land, y)
    headroom = _empty(land, y + 1)
    sowing: dict[State, Region] = {}

    def plant(state: State, columns: Mask) -> None:
        """The first plant to ask for a column gets it."""
        columns = columns & left & (headroom if "half" in state else True)
        left[columns] = False
        sowing[state] = sowing.get(state, Region()) | land.ground.cells(columns, y)
        if "half" in state:
            sowing[state.but(half="upper")] = sowing[state].moved(dy=1)

    shade, blossom = _crowns(land)
    for n, side in enumerate(SIDES):
        petals = block("pink_petals").but(facing=side, flower_amount=n + 1)
        plant(petals, blossom & (luck < _PETALS * flowers) & (np.floor(second * len(SIDES)) == n))

    thickness = land.sampled(density, seed)
    ferny = shade & (thickness != 0) & (luck < _FERNS + thickness / 2)
    plant(block("large_fern"), ferny & (second < 0.12))
    plant(block("fern"), ferny & (second < 0.75))

    wayside = _WAYSIDE * (distance_to(land.columns_of("path"), 4) < 4)
    bloom = ((land.sampled(_BLOOM, seed) + wayside - _BLOOM_FROM) * 3).clip(0, _THICKEST_BLOOM)
    blooming = ~shade & (1 - luck < bloom * flowers)
    mix = np.floor((land.sampled(_MIX_PATCHES, seed) + 1) * _MIXES_IN_A_MEADOW) % _MIXES_IN_A_MEADOW
    for n, (main, sprinkled) in enumerate(stream.shuffled(_MIXES)[:_MIXES_IN_A_MEADOW]):
        plant(block(sprinkled), blooming & (mix == n) & (second < _SPRINKLED))
        plant(block(main), blooming & (mix == n))

    sheltered = (land.rise > 0) | (distance_to(land.ground.flooded, 3) < 3)
    grassy = luck < thickness * np.where(sheltered, _LUSH, 1.0)
    plant(block("tall_grass"), grassy & (thickness > _TALL_FROM) & (second < 0.25))
    plant(block("short_grass"), grassy)
    return sowing


def _levels(land: PlantingMaps) -> Whole:
    """The cell over each column's ground. Where no ground could be measured, a port's anchor says where it is."""
    box, levels = land.ground.box, land.height + 1
    for anchors in land.ports.values():
        x, y, z = unpack((anchors & box).keys)
        unmeasured = ~land.ground.found[x - box.x0, z - box.z0]
        levels[x[unmeasured] - box.x0, z[unmeasured] - box.z0] = y[unmeasured]
    return levels


def _empty(land: PlantingMaps, y: Whole) -> Mask:
    empty: Mask = np.isin(land.states(y), (0, UNKNOWN)) & ~land.at(land.claimed, y)
    return empty


def _crowns(land: PlantingMaps) -> tuple[Mask, Mask]:
    """The columns under any tree, and those under or beside one in blossom."""
    states = land.ground.sample.states
    growing = tables.leaves() & tables.having("persistent", "false")
    kinds = growing.astype(np.uint8) + (growing & tables.named("cherry_leaves"))
    overhead = kinds.take(states).max(axis=1)
    return overhead > 0, swollen(overhead == 2)
