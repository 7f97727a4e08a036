"""Felling the trees that stand in the way."""

from collections.abc import Mapping
from dataclasses import dataclass
from typing import Any

import numpy as np

from hearth.blocks import tables
from hearth.components.crew import Crew
from hearth.components.shapes import columns_with
from hearth.components.site.plan.land import EARTHWORK, Land
from hearth.environment import CLEAR, FELL
from hearth.environment.masks import spread
from hearth.geometry import Region
from hearth.geometry.keys import Mask, unpack
from hearth.kernel import Build, Component, Contract, Permit, Site

_CLEARED = 3
#: How many steps full light goes before it is dim enough for a mushroom.
_LIGHT_CREEPS = 3


@dataclass(frozen=True)
class Clearing(Component):
    """Every tree with a block among some cells goes, whole; and so do the small plants among them."""

    type = "clearing.felled"
    cells: Region

    @property
    def parameters(self) -> Mapping[str, Any]:
        return {"blocks": len(self.cells)}

    def negotiate(self, site: Site) -> Contract:
        sample = site.overview.read(self.cells)
        standing = self.cells.where(sample.granting(FELL) | sample.granting(CLEAR))
        return Contract(permits=[Permit(FELL), Permit(CLEAR)], plan=standing)

    def realise(self, build: Build, plan: Region) -> None:
        build.put(plan, "air")


def clear(crew: Crew, land: Land, used: Mask, trees: Region) -> Mask:
    """Fell what stands on or near some columns. Gives the columns beyond those that were wooded."""
    x, _, z = unpack(trees.keys)
    columns = x - land.corner[0], z - land.corner[1]
    needed, wooded = spread(used, _CLEARED), np.zeros(land.shape, np.bool_)
    wooded[columns] = True
    felled = trees.where(needed[columns])
    if in_the_way := felled | _losing_their_shade(land, felled, needed):
        crew.place("clearing", Clearing(in_the_way))
    return wooded & ~needed


def _losing_their_shade(land: Land, felled: Region, needed: Mask) -> Region:
    """The mushrooms that daylight or a lamp would reach, and kill."""
    ground = land.ground
    mushrooms = tables.named("red_mushroom", "brown_mushroom")[ground.sample.states]
    if not mushrooms.any():
        return Region()
    opened = needed | columns_with(ground.sample.wholly(felled.mask(ground.box)))
    shallow = ground.ys >= ground.height[:, None] - EARTHWORK
    exposed = (spread(opened, _LIGHT_CREEPS) & ~land.barred)[:, None] & shallow & ~ground.protected
    return Region.from_mask(mushrooms & exposed, ground.box.low)
