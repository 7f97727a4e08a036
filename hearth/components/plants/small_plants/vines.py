"""Vines on natural rock."""

from dataclasses import dataclass

import numpy as np

from hearth.blocks import block, tables
from hearth.components.plants.planting_maps import PlantingMaps
from hearth.components.plants.small_plants.patch import Sowing, dressing_contract, sow
from hearth.environment import EXCAVATE, noise
from hearth.environment.hashing import white
from hearth.environment.masks import beside
from hearth.geometry import Region
from hearth.kernel import Build, Component, Contract, Param, Site

_CURTAINS = noise(7, octaves=1, variant=4)
_SHARE = 0.6
_LEAST_DROP, _LONGEST = 3, 6
#: In the order of `beside`: the side on which the cliff stands, and the axis and shift that bring it alongside.
_CLIFF_SIDES = (("west", 0, 1), ("east", 0, -1), ("north", 2, 1), ("south", 2, -1))


@dataclass(frozen=True)
class Vines(Component):
    """Vines that hang from natural cliffs of 3 blocks or more, and never from anything built.

    `density`, 0 or more, multiplies their number. Add it with `place`, after the land. A `CLEAR` permit removes them.
    """

    type = "grass.vines"
    density: Param[float] = 1.0

    def negotiate(self, site: Site) -> Contract:
        return dressing_contract(site, self.density, vines_on, "vines")

    def realise(self, build: Build, plan: Sowing) -> None:
        sow(build, plan)


def vines_on(land: PlantingMaps, density: float, seed: int) -> Sowing:
    if not (land.rise >= _LEAST_DROP).any():
        return {}
    x, z = land.coordinates
    sample, sowing = land.ground.sample, {}
    diggable, length = sample.granting(EXCAVATE), 2 + white(seed, 1, x, z) * (_LONGEST - 1)
    wanted = land.ground.found & (land.sampled(_CURTAINS, seed) > 0) & (white(seed, x, z) < _SHARE * density)
    for (side, axis, shift), lip in zip(_CLIFF_SIDES, beside(land.height), strict=True):
        hanging = wanted & (lip - land.height >= _LEAST_DROP)
        wanted &= ~hanging
        cliff, natural, strands = np.roll(sample.states, shift, axis), np.roll(diggable, shift, axis), []
        for down in range(_LONGEST):
            y = lip - down
            face = tables.full_cube()[land.at(cliff, y)] & land.at(natural, y)
            strands.append(
                land.ground.cells(hanging & face & land.free(y) & (down < length) & (y > land.height + 1), y)
            )
        sowing[block("vine").but(**{side: True})] = Region.of(*strands)
    return sowing
