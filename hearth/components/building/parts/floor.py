"""Builds the floors, and the plinth under the lowest."""

from collections.abc import Mapping
from dataclasses import dataclass
from typing import Any

from hearth.blocks import UNKNOWN
from hearth.components.common.palette_lookup import palette_at
from hearth.geometry import Region
from hearth.geometry.keys import unpack
from hearth.kernel import Build, Claim, Component, Contract, Grant, Site
from hearth.toolkit.gradients import blend

#: The name of the permit with which a stair may cut through a floor.
STAIRWELL = "stairwell"
_BLENDS = {
    "stone": ("stone_bricks", "polished_andesite", "andesite"),
    "earth": ("coarse_dirt", "packed_mud", "packed_mud", "hay_block"),
}


@dataclass(frozen=True)
class Floor(Component):
    """A floor of boards, except where `coverings` gives another kind. It is also the ceiling of the level below."""

    type = "floor.boards"
    cells: Region
    coverings: tuple[tuple[str, Region], ...] = ()

    def negotiate(self, site: Site) -> Contract:
        return Contract(self.cells.bounds, grants=[Grant(STAIRWELL)])

    def realise(self, build: Build, plan: None) -> None:
        palette = palette_at(build.site)
        build.put(self.cells, f"{palette.floor}_planks")
        for kind, cells in self.coverings:
            x, _, z = unpack(cells.keys)
            if kind == "tiles":
                for number, name in enumerate(palette.tiles):
                    build.put(cells.where((x + z) % len(palette.tiles) == number), name)
            else:
                y = cells.bounds.y0
                build.put(cells, blend(_BLENDS[kind], cells.keys, y, y, build.site.random(kind).seed, roughness=2))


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
