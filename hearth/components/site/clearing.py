"""Felling the trees that stand in the way."""

from collections.abc import Mapping
from dataclasses import dataclass
from typing import Any

import numpy as np

from hearth.components.crew import Crew
from hearth.components.site.plan.land import Land
from hearth.environment import CLEAR, FELL
from hearth.environment.masks import spread
from hearth.geometry import Region
from hearth.geometry.keys import Mask, unpack
from hearth.kernel import Build, Component, Contract, Permit, Site

_CLEARED = 3


@dataclass(frozen=True)
class Clearing(Component):
    """Every tree with a block among some cells goes, whole."""

    type = "clearing.felled"
    cells: Region

    @property
    def parameters(self) -> Mapping[str, Any]:
        return {"blocks": len(self.cells)}

    def negotiate(self, site: Site) -> Contract:
        standing = self.cells.where(site.overview.read(self.cells).granting(FELL))
        return Contract(permits=[Permit(FELL), Permit(CLEAR)], plan=standing)

    def realise(self, build: Build, plan: Region) -> None:
        build.put(plan, "air")


def clear(crew: Crew, land: Land, used: Mask, trees: Region) -> Mask:
    """Fell what stands on or near some columns. Gives the columns beyond those that were wooded."""
    x, _, z = unpack(trees.keys)
    columns = x - land.corner[0], z - land.corner[1]
    needed, wooded = spread(used, _CLEARED), np.zeros(land.shape, np.bool_)
    wooded[columns] = True
    if in_the_way := trees.where(needed[columns]):
        crew.place("clearing", Clearing(in_the_way))
    return wooded & ~needed
