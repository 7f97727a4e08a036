"""Builds a chimney stack."""

from collections.abc import Mapping
from dataclasses import dataclass
from typing import Any

from hearth.blocks import block
from hearth.blocks.families import shaped
from hearth.components.building.plan.places.chimney_places import PlannedChimney
from hearth.components.common.palette_lookup import palette_at
from hearth.geometry import Frame
from hearth.kernel import Build, Component, Contract, Site
from hearth.toolkit.gradients import blend
from hearth.toolkit.stamps import Stamp

#: What may end a stack, with the weight of each.
_POTS = {
    Stamp("- panel^", "panel< campfire panel>", "- panel", corner=(-1, 0, -1)): 2,
    Stamp("campfire"): 1,
    Stamp("{chimney_wall} / flower_pot"): 2,
    Stamp("{chimney_wall} / {chimney_slab}"): 1,
    Stamp("decorated_pot"): 1,
    Stamp("{chimney_wall}"): 1,
}


@dataclass(frozen=True)
class Stack(Component):
    """The wall behind a hearth, and the stack that narrows twice on its way up to a pot."""

    type = "chimney.stack"
    flue: PlannedChimney

    @property
    def parameters(self) -> Mapping[str, Any]:
        return {"height": self.flue.heights[-1]}

    def negotiate(self, site: Site) -> Contract:
        return Contract(self.flue.cells.bounds.grown(1, up=2))

    def realise(self, build: Build, plan: None) -> None:
        palette = palette_at(build.site)
        cells = self.flue.cells
        _, low, high, top = self.flue.heights
        build.put(cells, blend(palette.chimney, cells.keys, 0, top, build.site.random("stone").seed))
        for at, facing, stones in (
            ((-1, low + 1, 1), "east", palette.chimney),
            ((1, high + 1, 1), "west", palette.chimney[::-1]),
        ):
            build.put(at, block(shaped(stones, "stairs"), facing=facing))
        build.site.random("pot").weighted(_POTS).adorn(build, palette, [Frame((0, top + 1, 1))])
