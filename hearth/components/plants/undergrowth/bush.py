"""A low mound of leaves."""

from dataclasses import dataclass

import numpy as np

from hearth.blocks import StateIds, block, tables
from hearth.components.common.shapes import axes
from hearth.components.plants.growing_space import growing_space_at, require_soil
from hearth.environment import CLEAR
from hearth.environment.hashing import white
from hearth.geometry import Box, Region
from hearth.kernel import Build, Component, Contract, Grant, Offer, Param, Permit, Site, between, one_of

#: The range of random variation in the mound's outline, as a share of its squared radius.
_RAGGED = 0.6
#: Flowering leaves are mixed with plain ones, or the bush would be all pink.
_PLAIN = {"flowering_azalea_leaves": "azalea_leaves"}


@dataclass(frozen=True)
class Bush(Component):
    """A mound of leaves that never decay, which attaches to soil and follows the ground.

    `leaves` names a leaf block, and `radius` is from 1 to 4 blocks. A `CLEAR` permit removes the whole bush.
    """

    type = "bush.mound"
    leaves: Param[str] = one_of("oak_leaves", "azalea_leaves", "flowering_azalea_leaves", weights=(3, 3, 1))
    radius: Param[float] = between(1.3, 2.4)

    def offer(self) -> Offer:
        return Offer(needs="ground")

    def negotiate(self, site: Site) -> Contract:
        leaves = site.choose(
            "leaves", self.leaves, lambda name: tables.leaves()[block(name).id], "it must be a leaf block"
        )
        radius = site.choose("radius", self.radius, lambda radius: 1 <= radius <= 4, "a bush has a radius of 1 to 4")
        require_soil(site, "bush.soil")
        space = growing_space_at(site, Box(0, 0, 0, 0, 0, 0).grown(int(radius) + 1, down=2))
        x, y, z = axes(space.box)
        seed = site.random("leaves").seed
        up = np.maximum(y, 0) * 1.25  # makes the mound lower than it is wide
        mound = (x * x + up * up + z * z) / (radius * radius) < 1 + _RAGGED * (white(seed, x, y, z) - 0.5)
        cells = space.resting(mound & ~tables.leaves()[space.states])
        if not cells[space.index((0, 0, 0))]:
            raise site.blocked("bush.room", "has no space", (0, 0, 0))
        main, plain = (block(name).but(persistent=True).id for name in (leaves, _PLAIN.get(leaves, leaves)))
        states = np.where(white(seed, 1, x, y, z) < 0.5, main, plain).astype(np.uint16)
        region = space.region(cells)
        return Contract(
            region.bounds, permits=[Permit(CLEAR)], grants=[Grant(CLEAR, whole=True)], plan=(region, states[cells])
        )

    def realise(self, build: Build, plan: tuple[Region, StateIds]) -> None:
        build.put(*plan)
