"""Floors, and the plinth that carries the lowest."""

from collections.abc import Mapping
from dataclasses import dataclass, field
from typing import Any

from hearth.blocks import UNKNOWN
from hearth.components.blending import blend
from hearth.components.palettes import palette_at
from hearth.geometry import Region
from hearth.kernel import Build, Claim, Component, Contract, Grant, Site

#: The purpose for which a floor gives way to a stair.
STAIRWELL = "stairwell"
_FLAGS = ("stone_bricks", "polished_andesite", "andesite")


@dataclass(frozen=True)
class Floor(Component):
    """Boards, and flagstones in the cells that are `paved`. It is also the ceiling of what lies beneath."""

    type = "floor.boards"
    cells: Region
    paved: Region = field(default_factory=Region)

    def negotiate(self, site: Site) -> Contract:
        return Contract(self.cells.bounds, grants=[Grant(STAIRWELL)])

    def realise(self, build: Build, plan: None) -> None:
        build.put(self.cells, f"{palette_at(build.site).floor}_planks")
        if self.paved:
            y = self.paved.bounds.y0
            build.put(self.paved, blend(_FLAGS, self.paved.keys, y, y, build.site.random("flags").seed))


@dataclass(frozen=True)
class Podium(Component):
    """Masonry from the ground to the floor. It claims whatever lies under the building's `base`."""

    type = "plinth.stone"
    cells: Region
    base: Region

    @property
    def parameters(self) -> Mapping[str, Any]:
        return {}

    def negotiate(self, site: Site) -> Contract:
        on_land = (site.overview.read(self.base).states != UNKNOWN).any()
        return Contract(self.cells.bounds, claims=[Claim("support", self.base)] if on_land else [])

    def realise(self, build: Build, plan: None) -> None:
        build.put(
            self.cells, blend(palette_at(build.site).base, self.cells.keys, 0, 7, build.site.random("stone").seed)
        )
