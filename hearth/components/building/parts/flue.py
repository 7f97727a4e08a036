"""Builds the slender chimney of a small house."""

from collections.abc import Mapping
from dataclasses import dataclass
from typing import Any

from hearth.blocks import block
from hearth.blocks.families import shaped
from hearth.components.building.plan.places.chimney_places import PlannedChimney
from hearth.components.common.palette_lookup import palette_at
from hearth.kernel import Build, Component, Contract, Site
from hearth.toolkit.gradients import blend


@dataclass(frozen=True)
class Flue(Component):
    """The wall behind a stove, and a stack one block thick with a shoulder. It ends in a pot or a smoking fire."""

    type = "chimney.flue"
    planned: PlannedChimney

    @property
    def parameters(self) -> Mapping[str, Any]:
        return {"height": self.planned.heights[-1]}

    def negotiate(self, site: Site) -> Contract:
        return Contract(self.planned.cells.bounds.grown(1))

    def realise(self, build: Build, plan: None) -> None:
        palette = palette_at(build.site)
        stream = build.site.random("stone")
        cells = self.planned.cells
        _, shoulder, _, top = self.planned.heights
        build.put(cells, blend(palette.chimney, cells.keys, 0, top, stream.seed))
        for x, facing in ((-1, "east"), (1, "west")):
            if cells.has((x, shoulder, 1)):
                build.put((x, shoulder, 1), block(shaped(palette.chimney, "stairs"), facing=facing))
        pot = shaped((*palette.chimney[::-1], "bricks"), "wall")
        build.put((0, top + 1, 1), stream.pick((pot, pot, block("campfire"))))
