"""Low walls and hedges along the streets, which tie the houses together."""

from collections.abc import Mapping
from dataclasses import dataclass
from typing import Any

import numpy as np

from hearth.components.common.palette_lookup import palette_at
from hearth.components.common.shapes import columns_with
from hearth.environment import noise, survey
from hearth.environment.masks import averaged, beside, distance_to, spread
from hearth.geometry import Box, Region
from hearth.kernel import Build, Component, Contract, Site
from hearth.toolkit.stamps import state_of

_RUNS, _GROWTH = noise(9, octaves=1), noise(3, octaves=1, variant=1)
#: As a share of the square of five around a column.
_SHORTEST_RUN = 5 / 25
_WALL = "mossy_cobblestone_wall"
_HEDGE = ("azalea_leaves[persistent=true]", "bush")


@dataclass(frozen=True)
class Hedgerows(Component):
    """On the open verges in a box: a wall beside paving, and hedges beside a track. Both come in runs, with gaps."""

    type = "hedge.wayside"
    space: Box
    #: The cells of the streets that are paved.
    paved: Region
    #: Columns, at y = 0, that stay open.
    spared: Region

    @property
    def parameters(self) -> Mapping[str, Any]:
        return {"space": self.space}

    def negotiate(self, site: Site) -> Contract:
        ground = survey(site.overview, self.space)
        (x, z), seed = ground.coordinates, site.random("runs").seed
        way = columns_with(ground.sample.part_of("path"))
        built = np.any([columns_with(ground.sample.part_of(kind)) for kind in ("building", "field", "shelter")], axis=0)
        verge = (distance_to(way, 3) == 2) & ground.vacant & ~spread(built, 3) & (_RUNS(x, z, seed) > -0.25)
        verge &= np.abs(beside(ground.height) - ground.height).max(axis=0) <= 1
        verge &= ~self.spared.mask(ground.box.layers(0))[:, 0]
        verge &= spread(verge & (averaged(verge, 2) >= _SHORTEST_RUN), 2)
        walled = verge & spread(columns_with(self.paved.mask(ground.box)), 3)

        flowering = _GROWTH(x, z, seed) > 0.25
        words = {_WALL: walled & ~flowering, _HEDGE[0]: verge & ~walled & ~flowering, _HEDGE[1]: verge & flowering}
        return Contract(
            self.space, plan={word: ground.cells(columns, ground.height + 1) for word, columns in words.items()}
        )

    def realise(self, build: Build, plan: Mapping[str, Region]) -> None:
        for word, cells in plan.items():
            build.adorn(cells, state_of(word, palette_at(build.site)))
