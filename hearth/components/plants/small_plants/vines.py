"""Vines on natural rock."""

from dataclasses import dataclass

import numpy as np

from hearth.blocks import block, tables
from hearth.components.plants.planting_maps import PlantingMaps
from hearth.components.plants.small_plants.patch import PlantCells, contract_at_density, write_plants
from hearth.environment import EXCAVATE, noise
from hearth.environment.hashing import white
from hearth.environment.masks import beside
from hearth.geometry import Region
from hearth.kernel import Build, Component, Contract, Param, Site

#: Vines grow in patches, where this noise is positive.
_CURTAINS = noise(7, octaves=1, variant=4)
#: The share of a patch's columns that get a vine, at a density of 1.
_SHARE = 0.6
#: In blocks: the lowest cliff that gets vines.
_LEAST_DROP = 3
#: In blocks: the longest vine.
_LONGEST = 6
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
        return contract_at_density(site, self.density, vines_on, "vines")

    def realise(self, build: Build, plan: PlantCells) -> None:
        write_plants(build, plan)


def vines_on(land: PlantingMaps, density: float, seed: int) -> PlantCells:
    """Plan the vines on the natural cliffs of some land."""
    if not (land.rise >= _LEAST_DROP).any():
        return {}
    x, z = land.coordinates
    sample = land.ground.sample
    diggable = sample.granting(EXCAVATE)
    length = 2 + white(seed, 1, x, z) * (_LONGEST - 1)
    vines = {}
    wanted = land.ground.found & (land.sampled(_CURTAINS, seed) > 0) & (white(seed, x, z) < _SHARE * density)
    for (side, axis, shift), cliff_top in zip(_CLIFF_SIDES, beside(land.height), strict=True):
        hanging = wanted & (cliff_top - land.height >= _LEAST_DROP)
        wanted &= ~hanging
        cliff = np.roll(sample.states, shift, axis)
        natural = np.roll(diggable, shift, axis)
        strands = []
        for down in range(_LONGEST):
            y = cliff_top - down
            face = tables.full_cube()[land.at(cliff, y)] & land.at(natural, y)
            within_length = (down < length) & (y > land.height + 1)
            strands.append(land.ground.cells(hanging & face & land.free(y) & within_length, y))
        vines[block("vine").but(**{side: True})] = Region.of(*strands)
    return vines
