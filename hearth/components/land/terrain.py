"""A rectangle of land shaped by a height field."""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import NamedTuple

import numpy as np

from hearth.blocks import block
from hearth.components.common.report_facts import HIGHEST, LOWEST
from hearth.components.land.heights import Relief, relief_of
from hearth.components.land.materials import materials
from hearth.components.land.solid_cells import Body, body_of
from hearth.environment import EXCAVATE, Field, Layer, Pond, Shape, constant
from hearth.environment.parameters import conformed
from hearth.geometry import Box, Region
from hearth.geometry.keys import COORDINATE_LIMIT, pack
from hearth.kernel import Build, Claim, Component, Contract, Grant, Offer, Param, Port, Site
from hearth.ranges import check_whole

#: The blocks under the lowest dry surface, which leave room for a cellar, and under the lowest bed.
_UNDER_LAND, _UNDER_WATER = 8, 3
_SKY = 64


class _TerrainPlan(NamedTuple):
    body: Body
    layers: Sequence[Layer]
    datum: int


@dataclass(frozen=True)
class Terrain(Component):
    """Land from (0, 0) to `size - 1` each way, whose surface block lies at y = `height`. Water fills up to `water`."""

    type = "terrain.field"
    #: One number for a square, or (x, z).
    size: Param[int | tuple[int, int]] = 64
    height: Param[Field] | float = constant(0)
    water: Param[int | None] = None
    #: Rock that is added to the land, and then what is hollowed out of both.
    add: Param[Shape | None] = None
    hollow: Param[Shape | None] = None
    #: Later layers lie over earlier ones.
    layers: Param[Sequence[Layer]] = ()
    ponds: Param[Sequence[Pond]] = ()
    #: The land reaches down at least to this y. Left out, its underside follows its lowest point.
    floor: Param[int | None] = None

    def offer(self) -> Offer:
        return Offer(provides=("ground",))

    def negotiate(self, site: Site) -> Contract:
        size = site.choose("size", self.size, lambda size: min(_sides(size)) >= 1, "land needs at least one column")
        width, length = _sides(size)
        site.fit(Box(0, 0, 0, width - 1, _SKY, length - 1))
        water, floor = site.choose("water", self.water), site.choose("floor", self.floor)
        if water is not None:
            check_whole("Terrain(water=...)", water, -COORDINATE_LIMIT, COORDINATE_LIMIT)
        add, hollow = site.choose("add", self.add), site.choose("hollow", self.hollow)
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
        body = body_of(box, relief, add, hollow, seed)
        heights, dry = body.relief.heights, ~body.relief.flooded
        return Contract(
            box,
            ports=[Port("surface", "ground", Region(np.sort(pack(x, heights + 1, z)[dry])), backing=(0, -1, 0))],
            claims=[Claim("known", box.grown(0, up=_SKY, down=0))],
            grants=[Grant(EXCAVATE)],
            facts=LOWEST.stating(int(heights.min())) | HIGHEST.stating(int(heights.max())),
            plan=_TerrainPlan(body, layers, water or 0),
        )

    def realise(self, build: Build, plan: _TerrainPlan) -> None:
        body, low = plan.body, plan.body.box.low
        states = materials(body, plan.layers, plan.datum, build.site.random("strata").seed)
        # At the edge of the land glass stands in for water, which would spill.
        inland = np.zeros_like(body.water)
        inland[1:-1, :, 1:-1] = body.water[1:-1, :, 1:-1]
        states[body.water & ~inland] = block("blue_stained_glass").id
        build.put(Region.from_mask(states != 0, low), states[states != 0])
        if inland.any():
            build.place("water", _Water(Region.from_mask(inland, low)))


@dataclass(frozen=True)
class _Water(Component):
    type = "water.open"
    cells: Region

    def realise(self, build: Build, plan: None) -> None:
        build.put(self.cells, "water")


def _sides(size: object) -> tuple[int, int]:
    sides = conformed(size, int | tuple[int, int], "Terrain(size=...)")
    return (sides, sides) if isinstance(sides, int) else sides


def _extent(relief: Relief, add: Shape | None, hollow: Shape | None, floor: int | None) -> Box:
    """The box that holds the land, its shapes and its water."""
    # Measuring from the water's level, not from its bed, keeps the underside still when a shore is edited.
    visible = np.maximum(relief.heights, relief.levels)
    bottom = min(int(visible.min()) - _UNDER_LAND, int(relief.heights.min()) - _UNDER_WATER)
    box = Box(0, bottom, 0, visible.shape[0] - 1, int(visible.max()), visible.shape[1] - 1)
    if hollow is not None and not hollow.bounds.empty:
        bottom = min(bottom, hollow.bounds.y0 - _UNDER_LAND)
    top = box.y1 if add is None or add.bounds.empty else max(box.y1, add.bounds.y1)
    return box.layers(bottom if floor is None else min(bottom, floor), top)
