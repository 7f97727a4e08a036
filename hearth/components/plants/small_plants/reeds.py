"""Plants of the shore and the shallows."""

from dataclasses import dataclass

import numpy as np

from hearth.blocks import block, tables
from hearth.components.common.shapes import columns_with
from hearth.components.plants.planting_maps import PlantingMaps
from hearth.components.plants.small_plants.patch import Sowing, dressing_contract, sow
from hearth.environment import noise
from hearth.environment.hashing import white
from hearth.environment.masks import beside, distance_to
from hearth.geometry import Region
from hearth.kernel import Build, Component, Contract, Param, Site

_CANE_RUNS, _LILY_BEDS, _WEED_BEDS = (noise(scale, octaves=1, variant=n) for n, scale in enumerate((7, 8, 9)))
_CANE_SHARE, _LILY_SHARE, _WEED_SHARE = 0.75, 0.3, 0.45
_TALLEST_CANE = 3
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
        return dressing_contract(site, self.density, reeds_on, "reeds")

    def realise(self, build: Build, plan: Sowing) -> None:
        sow(build, plan)


def reeds_on(land: PlantingMaps, density: float, seed: int) -> Sowing:
    ground = land.ground
    if not ground.flooded.any():
        return {}
    x, z = land.coordinates
    water = ground.sample.states == block("water").id
    wet = ground.flooded & water.any(axis=1)
    level = np.where(wet, ground.box.y1 - water[:, ::-1].argmax(axis=1).astype(np.int64), ground.box.y0 - 2)
    luck, untouched = white(seed, x, z), distance_to(columns_with(ground.obstacles), 2) >= 2

    rooted = land.soil | (land.dry & tables.named("sand", "red_sand")[land.states(land.height)])
    shore = rooted & ((beside(level) >= land.height) & (beside(land.height) < land.height)).any(axis=0)
    runs = land.sampled(_CANE_RUNS, seed)
    cane, stalks = shore & untouched & (runs > 0.15) & (luck < _CANE_SHARE * density), []
    for up in range(1, _TALLEST_CANE + 1):
        cane = cane & land.free(land.height + up) & (1 + runs + 2 * white(seed, 1, x, z) >= up)
        stalks.append(land.ground.cells(cane, land.height + up))

    shallows = wet & untouched & (distance_to(rooted, _LILY_REACH + 1) <= _LILY_REACH) & land.free(level + 1)
    lilies = shallows & (land.sampled(_LILY_BEDS, seed) > 0.25) & (luck < _LILY_SHARE * density)
    weeds = wet & untouched & (land.sampled(_WEED_BEDS, seed) > 0.25) & (1 - luck < _WEED_SHARE * density)
    return {
        block("sugar_cane"): Region.of(*stalks),
        block("lily_pad"): land.ground.cells(lilies, level + 1),
        block("seagrass"): land.ground.cells(weeds & (level > land.height + 1), land.height + 1),
    }
