"""A rectangle of land shaped by a height field."""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import NamedTuple

import numpy as np

from hearth.blocks import block
from hearth.components.common.land_climate import climate_port
from hearth.components.common.report_facts import HIGHEST, LOWEST
from hearth.components.land.heights import Relief, relief_of
from hearth.components.land.materials import materials
from hearth.components.land.solid_cells import LandCells, land_cells
from hearth.environment import EXCAVATE, Field, Layer, Pond, Shape, constant
from hearth.environment.parameters import conformed
from hearth.geometry import Box, Region
from hearth.geometry.keys import COORDINATE_LIMIT, pack
from hearth.kernel import Build, Claim, Component, Contract, Grant, Offer, Param, Port, Site
from hearth.ranges import check_whole
from hearth.styles.climates import CLIMATES, TEMPERATE
from hearth.styles.naming import checked

#: Blocks under the lowest dry surface, enough for a cellar.
_UNDER_LAND = 8
#: Blocks under the lowest bed of water.
_UNDER_WATER = 3
#: Blocks of air above the land that count as known space.
_SKY = 64


class _TerrainPlan(NamedTuple):
    cells: LandCells
    layers: Sequence[Layer]
    #: The y from which the depth of the deep rock is measured.
    datum: int


@dataclass(frozen=True)
class Terrain(Component):
    """A rectangle of land, shaped by a height field, with its first column at (0, 0).

    - `size`: the number of columns each way, or (x, z).
    - `height`: a number or field for the y of the surface block, rounded down. Lone bumps and pits are levelled.
    - `water`: the y up to which all lower space is flooded, hollows included. At the edge of the land it is blue glass,
      so that it does not spill.
    - `add`, `hollow`: a `Shape` of rock to add, and then one to remove. Rock left hanging in the air is dropped.
    - `layers`: each `layer(...)` replaces blocks near the surface. Later layers win.
    - `ponds`: each `pond(...)` is water at its own level.
    - `floor`: the land reaches down at least to this y.
    - `climate`: a building that names no style draws one that suits this. It changes no block of the land.

    Grass, moss, rock faces, scree, beaches, beds and strata follow from the heights. The top of every column is a full
    block. There are at least 8 blocks under every dry surface, and 3 under every bed. Sand and gravel turn to stone
    over a hollow, and cave floors get glow lichen, which keeps monsters out.

    The facts `lowest` and `highest` give the range of the surface's y, beds included. The port `surface` covers the dry
    columns, and the child `water` owns all the water.

    Heights and `water` must lie within 1,000,000 of y = 0, and the whole land within the scene's `Limits`.

    A change to `height` changes no block more than 5 columns away, with two exceptions. The underside is flat, so
    moving the lowest point can add or remove bottom layers, unless `floor` is low enough. And an added shape that is
    cut loose is removed whole.
    """

    type = "terrain.field"
    size: Param[int | tuple[int, int]] = 64
    height: Param[Field] | float = constant(0)
    water: Param[int | None] = None
    add: Param[Shape | None] = None
    hollow: Param[Shape | None] = None
    layers: Param[Sequence[Layer]] = ()
    ponds: Param[Sequence[Pond]] = ()
    floor: Param[int | None] = None
    climate: Param[str] = TEMPERATE

    def offer(self) -> Offer:
        return Offer(provides=("ground",))

    def negotiate(self, site: Site) -> Contract:
        size = site.choose("size", self.size, lambda size: min(_sides(size)) >= 1, "land needs at least one column")
        width, length = _sides(size)
        site.fit(Box(0, 0, 0, width - 1, _SKY, length - 1))
        water = site.choose("water", self.water)
        floor = site.choose("floor", self.floor)
        climate = checked("climate", site.choose("climate", self.climate), CLIMATES)
        if water is not None:
            check_whole("Terrain(water=...)", water, -COORDINATE_LIMIT, COORDINATE_LIMIT)
        add = site.choose("add", self.add)
        hollow = site.choose("hollow", self.hollow)
        layers = conformed(site.choose("layers", self.layers), Sequence[Layer], "Terrain(layers=...)")
        ponds = conformed(site.choose("ponds", self.ponds), Sequence[Pond], "Terrain(ponds=...)")

        x, z = np.indices((width, length), np.int64)
        seed = site.random("height").seed
        height = site.choose("height", self.height)
        with np.errstate(over="ignore", invalid="ignore"):  # refused just below
            surface = height(x, z, seed) if isinstance(height, Field) else np.full(x.shape, height, np.float64)
        if not np.isfinite(surface).all():
            raise site.refusal("terrain.height", "its height field is not finite everywhere")
        if (farthest := np.abs(surface).max()) > COORDINATE_LIMIT:
            why = f"its height lies {farthest:.7g} blocks from y = 0, past the limit of {COORDINATE_LIMIT:,}"
            raise site.refusal("limits.extent", why)
        relief = relief_of(surface, water, ponds, seed)
        box = _extent(relief, add, hollow, floor)
        site.fit(box)
        cells = land_cells(box, relief, add, hollow, seed)
        heights, dry = cells.relief.heights, ~cells.relief.flooded
        return Contract(
            box,
            ports=[
                Port("surface", "ground", Region(np.sort(pack(x, heights + 1, z)[dry])), backing=(0, -1, 0)),
                climate_port(climate, box.low),
            ],
            claims=[Claim("known", box.grown(0, up=_SKY, down=0))],
            grants=[Grant(EXCAVATE)],
            facts=LOWEST.stating(int(heights.min())) | HIGHEST.stating(int(heights.max())),
            plan=_TerrainPlan(cells, layers, water or 0),
        )

    def realise(self, build: Build, plan: _TerrainPlan) -> None:
        cells, low = plan.cells, plan.cells.box.low
        states = materials(cells, plan.layers, plan.datum, build.site.random("strata").seed)
        # Water at the edge of the land would spill, so glass is used there.
        inland = np.zeros_like(cells.water)
        inland[1:-1, :, 1:-1] = cells.water[1:-1, :, 1:-1]
        states[cells.water & ~inland] = block("blue_stained_glass").id
        build.put(Region.from_mask(states != 0, low), states[states != 0])
        if inland.any():
            build.place("water", _Water(Region.from_mask(inland, low)))


@dataclass(frozen=True)
class _Water(Component):
    """All the water of a terrain, as one child."""

    type = "water.open"
    cells: Region

    def realise(self, build: Build, plan: None) -> None:
        build.put(self.cells, "water")


def _sides(size: object) -> tuple[int, int]:
    sides = conformed(size, int | tuple[int, int], "Terrain(size=...)")
    return (sides, sides) if isinstance(sides, int) else sides


def _extent(relief: Relief, add: Shape | None, hollow: Shape | None, floor: int | None) -> Box:
    """The box that holds the land, its shapes and its water."""
    # Measuring from the water's level, not from its bed, keeps the underside unchanged when a shore is edited.
    visible = np.maximum(relief.heights, relief.levels)
    bottom = min(int(visible.min()) - _UNDER_LAND, int(relief.heights.min()) - _UNDER_WATER)
    box = Box(0, bottom, 0, visible.shape[0] - 1, int(visible.max()), visible.shape[1] - 1)
    if hollow is not None and not hollow.bounds.empty:
        bottom = min(bottom, hollow.bounds.y0 - _UNDER_LAND)
    top = box.y1 if add is None or add.bounds.empty else max(box.y1, add.bounds.y1)
    return box.layers(bottom if floor is None else min(bottom, floor), top)
