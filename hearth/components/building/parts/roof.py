"""Builds a planned roof: writes its cells in the palette's materials, then adds its plants and ornaments."""

from collections.abc import Mapping
from dataclasses import dataclass, field
from functools import lru_cache
from typing import Any

import numpy as np

from hearth.blocks import StateIds, block, tables, transformed
from hearth.blocks.families import cut_from
from hearth.components.building.parts.thatch import laid_down_the_slope
from hearth.components.building.plan.places.dormer_places import DormerSite
from hearth.components.building.plan.roof_surface import SLAB, Grid, RoofRole
from hearth.components.common.palette_lookup import palette_at
from hearth.geometry import SIDES, Box, Frame, Region
from hearth.geometry.keys import Mask
from hearth.kernel import Build, Component, Contract, Port, Site
from hearth.toolkit.gradients import grades, patches
from hearth.toolkit.stamps import Stamp, state_of

#: What grows on a roof of soil, each where the patch noise is above a level.
_TURF_PLANTS = ((-0.1, "short_grass"), (0.15, "fern"), (0.28, "oxeye_daisy"), (0.36, "flowering_azalea"))


@lru_cache(maxsize=256)
def _by_shape(name: str) -> list[int]:
    """A material's state for each shape in `plan/roof_surface`. One with no stairs or slab is always a full block."""
    full = block(name)
    slab = cut_from(name, "slab")
    stairs = cut_from(name, "stairs")
    slabs = [slab, slab.but(type="top")] if slab else [full] * 2
    steps = [stairs.but(facing=side, half=half) if stairs else full for half in ("bottom", "top") for side in SIDES]
    return [0, full.id, *(state.id for state in (*slabs, *steps))]


@dataclass(frozen=True, eq=False)
class Roof(Component):
    """The cells that a plan gave one volume's roof, each with a shape and a role."""

    form: str
    cells: Region
    shapes: Grid
    roles: Grid
    #: The cells of a flat roof's deck.
    deck: Region = field(default_factory=Region)
    ornaments: tuple[tuple[Stamp, tuple[Frame, ...]], ...] = ()
    #: Cells that ornaments must leave for later parts.
    planned: Region = field(default_factory=Region)
    dormers: tuple[DormerSite, ...] = ()

    @property
    def type(self) -> str:  # type: ignore[override]
        return f"roof.{self.form}"

    @property
    def parameters(self) -> Mapping[str, Any]:
        return {"form": self.form}

    def negotiate(self, site: Site) -> Contract:
        ports = [
            Port.at(f"dormer_{number}", "dormer", frame.origin, frame.facing, slot=slot, inset=True)
            for number, (frame, slot) in enumerate(self.dormers, 1)
        ]
        return Contract(Box.around([self.cells.bounds, self.deck.bounds]).grown(2, up=6), ports)

    def realise(self, build: Build, plan: None) -> None:
        palette, bounds = palette_at(build.site), self.cells.bounds
        seed = build.site.random("weathering").seed
        # The shades of the field, and then one material for each other `RoofRole`.
        materials = (*palette.roof, palette.trim, f"{palette.joinery}_planks", palette.dome, palette.infill[-1])
        tiles = grades(len(palette.roof), self.cells.keys, bounds.y0, bounds.y1, seed)
        material = np.where(self.roles == RoofRole.FIELD, tiles, len(palette.roof) - 1 + self.roles)
        states: StateIds = np.array([_by_shape(name) for name in materials], np.uint16)[material, self.shapes]
        build.put(self.cells, laid_down_the_slope(self.cells, states))
        build.put(self.deck, palette.base[-1])
        self._plant(build, (self.roles == RoofRole.FIELD) & tables.soil()[states], seed)
        # After the plants, since the later write wins, and a finial must not lose its foot to a fern.
        slabs = self.cells.where(self.shapes == SLAB)
        for stamp, frames in self.ornaments:
            stamp.adorn(build, palette, frames, avoid=self.planned)
            for frame in frames:
                if slabs.has(frame.origin):  # its foot replaces the slab, so that the rest does not hover
                    foot = np.array([state_of(stamp.words[0, 0, 0], palette).id], np.uint16)
                    build.put(Region.of(frame.origin), transformed(foot, frame))

    def _plant(self, build: Build, turf: Mask, seed: int) -> None:
        if turf.any():
            growth = patches(self.cells.keys, seed)
            above = self.cells.moved(dy=1)
            for least, plant in _TURF_PLANTS:
                build.adorn(above.where(turf & (growth > least)) - self.planned, plant)
