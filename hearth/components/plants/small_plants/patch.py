"""Small plants that have been planned cell by cell."""

import math
from collections.abc import Callable, Mapping
from dataclasses import dataclass

from hearth.blocks import State, block, tables
from hearth.components.plants.planting_maps import PlantingMaps, measure
from hearth.environment import CLEAR, EXCAVATE
from hearth.geometry import Region
from hearth.geometry.keys import columns, distinct, pack
from hearth.kernel import Build, Component, Contract, Grant, Param, Permit, Site

#: The cells of each plant.
Sowing = Mapping[State, Region]

#: Plants are written in squares of this side, so that an edit beneath some does not lift and relay them all.
_TILE = 64


def sow(build: Build, sowing: Sowing) -> None:
    """Plants in the air go only where there is still room. Those in water take its place."""
    tiles: dict[int, list[tuple[State, Region]]] = {}
    for plant, cells in sowing.items():
        x, z = columns(cells.keys)
        numbers = pack(x // _TILE, 0, z // _TILE)
        for number in distinct(numbers).tolist():
            tiles.setdefault(number, []).append((plant, cells.where(numbers == number)))
    for _, plants in sorted(tiles.items()):
        with build.transaction():
            for plant, cells in plants:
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


def dressing_contract(
    site: Site, density: Param[float], grow: Callable[[PlantingMaps, float, int], Sowing], purpose: str
) -> Contract:
    """For what `grow` finds room for on the land at some density; for nothing where there is no land."""
    chosen = site.choose("density", density, lambda n: 0 <= n < math.inf, "a density is 0 or more, and finite")
    land = measure(site)
    return sowing_contract(site, grow(land, chosen, site.random(purpose).seed) if land else {})
