"""Plants of shores and shallow water."""

from dataclasses import dataclass

import numpy as np

from hearth.blocks import block, tables
from hearth.components.common.masks import columns_with
from hearth.components.plants.planting_maps import PlantingMaps
from hearth.components.plants.small_plants.patch import PlantCells, contract_at_density, write_plants
from hearth.environment import noise
from hearth.environment.hashing import white
from hearth.environment.masks import beside, distance_to
from hearth.geometry import Region
from hearth.kernel import Build, Component, Contract, Param, Site

# Each plant grows in patches, where its noise is high.
_CANE_RUNS = noise(7, octaves=1, variant=0)
_LILY_BEDS = noise(8, octaves=1, variant=1)
_WEED_BEDS = noise(9, octaves=1, variant=2)
# The share of a patch's columns that get the plant, at a density of 1.
_CANE_SHARE = 0.75
_LILY_SHARE = 0.3
_WEED_SHARE = 0.45
#: In blocks.
_TALLEST_CANE = 3
#: In blocks from the shore.
_LILY_REACH = 4


@dataclass(frozen=True)
class Reeds(Component):
    """Sugar cane along shores, lily pads near them, and seagrass where the water grants `EXCAVATE`.

    `density`, 0 or more, multiplies the number of all three. Add it with `place`, after the land. A `CLEAR` permit
    removes its plants.
    """

    type = "grass.reeds"
    density: Param[float] = 1.0

    def negotiate(self, site: Site) -> Contract:
        return contract_at_density(site, self.density, reeds_on, "reeds")

    def realise(self, build: Build, plan: PlantCells) -> None:
        write_plants(build, plan)


def reeds_on(land: PlantingMaps, density: float, seed: int) -> PlantCells:
    """Plan the sugar cane, lily pads and seagrass of some land."""
    ground = land.ground
    if not ground.flooded.any():
        return {}
    x, z = land.coordinates
    water = ground.sample.states == block("water").id
    wet = ground.flooded & water.any(axis=1)
    level = np.where(wet, ground.box.y1 - water[:, ::-1].argmax(axis=1).astype(np.int64), ground.box.y0 - 2)
    chance = white(seed, x, z)
    untouched = distance_to(columns_with(ground.obstacles), 2) >= 2

    rooted = land.soil | (land.dry & tables.named("sand", "red_sand")[land.states(land.height)])
    shore = rooted & ((beside(level) >= land.height) & (beside(land.height) < land.height)).any(axis=0)
    runs = land.sampled(_CANE_RUNS, seed)
    cane = shore & untouched & (runs > 0.15) & (chance < _CANE_SHARE * density)
    stalks = []
    for up in range(1, _TALLEST_CANE + 1):
        cane = cane & land.free(land.height + up) & (1 + runs + 2 * white(seed, 1, x, z) >= up)
        stalks.append(land.ground.cells(cane, land.height + up))

    shallows = wet & untouched & (distance_to(rooted, _LILY_REACH + 1) <= _LILY_REACH) & land.free(level + 1)
    lilies = shallows & (land.sampled(_LILY_BEDS, seed) > 0.25) & (chance < _LILY_SHARE * density)
    weeds = wet & untouched & (land.sampled(_WEED_BEDS, seed) > 0.25) & (1 - chance < _WEED_SHARE * density)
    return {
        block("sugar_cane"): Region.of(*stalks),
        block("lily_pad"): land.ground.cells(lilies, level + 1),
        block("seagrass"): land.ground.cells(weeds & (level > land.height + 1), land.height + 1),
    }
