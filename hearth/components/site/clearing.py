"""Felling the trees that stand in the way."""

from collections.abc import Mapping
from dataclasses import dataclass
from typing import Any

from hearth.environment import CLEAR, FELL
from hearth.geometry import Region
from hearth.kernel import Build, Component, Contract, Permit, Site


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
