"""A square of land shaped by a height field."""

from dataclasses import dataclass
from typing import NamedTuple, cast

import numpy as np

from hearth.blocks import StateIds, block
from hearth.environment import EXCAVATE, Field, constant
from hearth.environment.ground import Heights
from hearth.environment.hashing import white
from hearth.environment.masks import beside, spread
from hearth.geometry import Box, Region
from hearth.geometry.keys import Mask, pack
from hearth.kernel import Build, Claim, Component, Contract, Grant, Offer, Param, Port, Site

_BEDROCK_DEPTH = 4
_SOIL_DEPTH = 3
_SKY = 64


class _Land(NamedTuple):
    box: Box
    heights: Heights
    water: int | None


@dataclass(frozen=True)
class Terrain(Component):
    """Land from (0, 0) to `size - 1` each way, whose surface block lies at y = `height`. Water fills up to `water`."""

    type = "terrain.field"
    size: Param[int] = 64
    height: Param[Field] | float = constant(0)
    water: Param[int | None] = None

    def offer(self) -> Offer:
        return Offer(provides=("ground",))

    def negotiate(self, site: Site) -> Contract:
        size = site.choose("size", self.size, lambda size: size >= 1, "land needs at least one column")
        water = site.choose("water", self.water)
        site.fit(Box(0, 0, 0, size - 1, _SKY, size - 1))
        x, z = np.indices((size, size), np.int64)
        height = cast(Field, site.choose("height", self.height))
        heights = np.floor(constant(height)(x, z, site.random("height").seed))
        if not np.isfinite(heights).all():
            raise site.refusal("terrain.height", "its height field is not finite everywhere")
        top = int(heights.max()) if water is None else max(int(heights.max()), water)
        box = Box(0, int(heights.min()) - _BEDROCK_DEPTH, 0, size - 1, top, size - 1)
        site.fit(box)
        land = _Land(box, _without_pimples(heights.astype(np.int64)), water)
        dry = ~_flooded(land)
        return Contract(
            box,
            ports=[Port("surface", "ground", Region(np.sort(pack(x, land.heights + 1, z)[dry])), backing=(0, -1, 0))],
            claims=[Claim("known", box.grown(0, up=_SKY, down=0))],
            grants=[Grant(EXCAVATE)],
            facts={"lowest": int(land.heights.min()), "highest": int(land.heights.max())},
            plan=land,
        )

    def realise(self, build: Build, plan: _Land) -> None:
        box, heights = plan.box, plan.heights
        y = np.arange(box.y0, box.y1 + 1, dtype=np.int64)[:, None]
        depth = heights[:, None] - y
        states = _strata(plan, depth, build.site.random("strata").seed)
        water = (depth < 0) & (y <= (box.y0 if plan.water is None else plan.water))
        # At the edge of the land glass stands in for water, which would spill.
        rim = water & ~Region.of(box.grown(-1, up=0, down=0)).mask(box)
        states[rim] = block("blue_stained_glass").id
        solid = (depth >= 0) | rim
        build.put(Region.from_mask(solid, box.low), states[solid])
        if (water & ~rim).any():
            build.place("water", _Water(Region.from_mask(water & ~rim, box.low)))


@dataclass(frozen=True)
class _Water(Component):
    type = "water.open"
    cells: Region

    def realise(self, build: Build, plan: None) -> None:
        build.put(self.cells, "water")


def _without_pimples(heights: Heights) -> Heights:
    """A lone bump or pit is brought to the level of the neighbours around it."""
    around = np.sort(beside(heights), axis=0)
    return heights.clip(around[1], around[2]) if min(heights.shape) > 2 else heights


def _flooded(land: _Land) -> Mask:
    return np.zeros(land.heights.shape, np.bool_) if land.water is None else land.heights < land.water


def _strata(land: _Land, depth: Heights, seed: int) -> StateIds:
    heights, flooded = land.heights, _flooded(land)
    drop = heights - beside(heights).min(axis=0)
    top = np.select(
        [spread(flooded) & (drop < 3), drop >= 3, drop > 0],  # moss on risers hides the brown sides of grass
        [block("sand").id, block("stone").id, block("moss_block").id],
        block("grass_block").id,
    )
    x, y, z = np.indices(land.box.size, np.int64, sparse=True)
    rock = np.where(white(seed, x // 3, y // 2, z // 3) < 0.3, block("andesite").id, block("stone").id)
    soil = np.where(drop >= 3, block("stone").id, block("dirt").id)
    return np.select([depth == 0, depth <= _SOIL_DEPTH], [top[:, None], soil[:, None]], rock).astype(np.uint16)
