"""Low walls and hedges along the streets."""

from collections.abc import Mapping
from dataclasses import dataclass
from typing import Any

import numpy as np

from hearth.components.common.masks import columns_with
from hearth.components.common.palette_lookup import palette_at
from hearth.environment import noise, survey
from hearth.environment.masks import averaged, beside, distance_to, spread
from hearth.geometry import Box, Region
from hearth.kernel import Build, Component, Contract, Site
from hearth.toolkit.stamps import state_of

#: Decides where there are gaps.
_RUNS = noise(9, octaves=1)
#: Decides where there are flowering bushes.
_GROWTH = noise(3, octaves=1, variant=1)
#: Shorter runs are left out. It is given as a share of the square of five columns around each.
_SHORTEST_RUN = 5 / 25
_WALL = "mossy_cobblestone_wall"
_HEDGE = "azalea_leaves[persistent=true]"
_FLOWERING_HEDGE = "bush"


@dataclass(frozen=True)
class Hedgerows(Component):
    """Lines the open verges in a box with walls beside paving and hedges beside tracks, in runs with gaps."""

    type = "hedge.wayside"
    space: Box
    #: The cells of the streets that are paved.
    paved: Region
    #: Columns, at y = 0, that stay open.
    kept_open: Region

    @property
    def parameters(self) -> Mapping[str, Any]:
        return {"space": self.space}

    def negotiate(self, site: Site) -> Contract:
        ground = survey(site.overview, self.space)
        x, z = ground.coordinates
        seed = site.random("runs").seed
        way = columns_with(ground.sample.part_of("path"))
        built = np.any([columns_with(ground.sample.part_of(kind)) for kind in ("building", "field", "shelter")], axis=0)
        verge = (distance_to(way, 3) == 2) & ground.vacant & ~spread(built, 3) & (_RUNS(x, z, seed) > -0.25)
        verge &= np.abs(beside(ground.height) - ground.height).max(axis=0) <= 1
        verge &= ~self.kept_open.mask(ground.box.layers(0))[:, 0]
        verge &= spread(verge & (averaged(verge, 2) >= _SHORTEST_RUN), 2)
        walled = verge & spread(columns_with(self.paved.mask(ground.box)), 3)

        flowering = _GROWTH(x, z, seed) > 0.25
        words = {_WALL: walled & ~flowering, _HEDGE: verge & ~walled & ~flowering, _FLOWERING_HEDGE: verge & flowering}
        return Contract(
            self.space, plan={word: ground.cells(columns, ground.height + 1) for word, columns in words.items()}
        )

    def realise(self, build: Build, plan: Mapping[str, Region]) -> None:
        for word, cells in plan.items():
            build.adorn(cells, state_of(word, palette_at(build.site)))
