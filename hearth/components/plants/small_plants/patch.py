"""Writing small plants that have been planned cell by cell."""

import math
from collections.abc import Callable, Mapping
from dataclasses import dataclass

from hearth.blocks import State, block, tables
from hearth.components.plants.planting_maps import PlantingMaps, measure
from hearth.environment import CLEAR, EXCAVATE
from hearth.geometry import Region
from hearth.geometry.keys import columns, distinct, pack
from hearth.kernel import Build, Component, Contract, Grant, Param, Permit, Site

#: For each plant's state, the cells that it goes in.
PlantCells = Mapping[State, Region]

#: In blocks. Plants are written in tiles of this side, so that an edit under some of them rewrites only their tile.
_TILE = 64


def write_plants(build: Build, plant_cells: PlantCells) -> None:
    """Write the plants. Those in the air go only where the cell is still free; those in water replace it."""
    tiles: dict[int, list[tuple[State, Region]]] = {}
    for plant, cells in plant_cells.items():
        x, z = columns(cells.keys)
        numbers = pack(x // _TILE, 0, z // _TILE)
        for number in distinct(numbers).tolist():
            tiles.setdefault(number, []).append((plant, cells.where(numbers == number)))
    for _, plants in sorted(tiles.items()):
        with build.transaction():
            for plant, cells in plants:
                if tables.wet()[plant.id]:
                    build.put(cells, plant)
                else:
                    build.adorn(cells, plant)


def plants_contract(site: Site, plant_cells: PlantCells) -> Contract:
    """A contract whose plan is these plants, without the water plants that have no water or no bed."""
    plan, permits = dict(plant_cells), []
    for plant, cells in plant_cells.items():
        if cells and tables.wet()[plant.id]:
            here = site.overview.read(cells)
            bed = site.overview.read(cells.moved(dy=-1))
            water = (here.states == block("water").id) & here.granting(EXCAVATE) & ~here.claimed()
            firm_bed = tables.sturdy("up")[bed.states] & ~tables.named("magma_block")[bed.states]
            plan[plant] = cells.where(water & firm_bed)
            permits.append(Permit(EXCAVATE, plan[plant]))
    return Contract(permits=permits, grants=[Grant(CLEAR)], plan=plan)


@dataclass(frozen=True)
class Patch(Component):
    """Small plants that a parent has planned from its own survey, which saves surveying again."""

    type = "grass.patch"
    plant_cells: PlantCells

    def negotiate(self, site: Site) -> Contract:
        return plants_contract(site, self.plant_cells)

    def realise(self, build: Build, plan: PlantCells) -> None:
        write_plants(build, plan)


def contract_at_density(
    site: Site, density: Param[float], grow: Callable[[PlantingMaps, float, int], PlantCells], purpose: str
) -> Contract:
    """A contract for the plants that `grow(land, density, seed)` plans; an empty one if there is no land."""
    chosen = site.choose("density", density, lambda n: 0 <= n < math.inf, "a density is 0 or more, and finite")
    land = measure(site)
    return plants_contract(site, grow(land, chosen, site.random(purpose).seed) if land else {})
