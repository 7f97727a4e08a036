"""Small plants that have been planned cell by cell."""

from collections.abc import Mapping
from dataclasses import dataclass

from hearth.blocks import State, block, tables
from hearth.environment import CLEAR, EXCAVATE
from hearth.geometry import Region
from hearth.kernel import Build, Component, Contract, Grant, Permit, Site

#: The cells of each plant.
Sowing = Mapping[State, Region]


def sow(build: Build, sowing: Sowing) -> None:
    """Plants in the air go only where there is still room. Those in water take its place."""
    for plant, cells in sowing.items():
        if cells:
            (build.put if tables.wet()[plant.id] else build.adorn)(cells, plant)


def sowing_contract(site: Site, sowing: Sowing) -> Contract:
    """A contract whose plan is the sowing, less the water plants that have no water to stand in."""
    plan, taken = dict(sowing), []
    for plant, cells in sowing.items():
        if cells and tables.wet()[plant.id]:
            found, bed = site.overview.read(cells), site.overview.read(cells.moved(dy=-1))
            water = (found.states == block("water").id) & found.granting(EXCAVATE) & ~found.claimed()
            plan[plant] = cells.where(
                water & tables.sturdy("up")[bed.states] & ~tables.named("magma_block")[bed.states]
            )
            taken.append(Permit(EXCAVATE, plan[plant]))
    return Contract(permits=taken, grants=[Grant(CLEAR)], plan=plan)


@dataclass(frozen=True)
class Patch(Component):
    """Plants that a composite has planned from its own survey, which spares a second one."""

    type = "grass.patch"
    sowing: Sowing

    def negotiate(self, site: Site) -> Contract:
        return sowing_contract(site, self.sowing)

    def realise(self, build: Build, plan: Sowing) -> None:
        sow(build, plan)
