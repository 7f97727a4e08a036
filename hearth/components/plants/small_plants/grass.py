"""`Grass`, a single small plant, and `Meadow`, which covers all open ground with them."""

import math
from dataclasses import dataclass
from typing import cast

from hearth.blocks import block
from hearth.components.plants.planting_maps import measure
from hearth.components.plants.small_plants.meadow_plants import meadow_on
from hearth.components.plants.small_plants.patch import PlantCells, plants_contract, write_plants
from hearth.environment import CLEAR, Field, constant, noise
from hearth.kernel import Build, Component, Contract, Grant, Offer, Param, Site, one_of


@dataclass(frozen=True)
class Grass(Component):
    """One small plant, one or two blocks high, which attaches to ground.

    `plant` names its block. A `CLEAR` permit removes it.
    """

    type = "grass.tuft"
    plant: Param[str] = one_of("short_grass", "fern", "tall_grass", weights=(6, 2, 1))

    def offer(self) -> Offer:
        return Offer(needs="ground")

    def negotiate(self, site: Site) -> Contract:
        return Contract(grants=[Grant(CLEAR)], plan=site.choose("plant", self.plant))

    def realise(self, build: Build, plan: str) -> None:
        plant = block(plan)
        build.put((0, 0, 0), plant)
        if "half" in plant:
            build.put((0, 1, 0), plant.but(half="upper"))


@dataclass(frozen=True)
class Meadow(Component):
    """Patches of grass and flowers on all open ground, with ferns under trees and petals under cherries.

    `density` is the share of the ground that gets grass, as a number or a field. `flowers`, 0 or more, multiplies the
    number of flowers, which come in three mixes. Add it with `place`, after the land. A `CLEAR` permit removes its
    plants.
    """

    type = "grass.meadow"
    density: Param[Field] | float = noise(11, 0.6) + 0.17
    flowers: Param[float] = 1.0

    def negotiate(self, site: Site) -> Contract:
        land = measure(site)
        if land is None or not any(land.ports.values()):
            raise site.refusal("port.anchor", "finds no ground; place a Terrain first")
        density = constant(cast(Field, site.choose("density", self.density)))
        flowers = site.choose("flowers", self.flowers, lambda n: 0 <= n < math.inf, "it must be finite, and 0 or more")
        return plants_contract(site, meadow_on(land, density, flowers, site.random("plants")))

    def realise(self, build: Build, plan: PlantCells) -> None:
        write_plants(build, plan)
