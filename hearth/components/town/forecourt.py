"""The paving between the front of a town house and the street."""

from dataclasses import dataclass

import numpy as np

from hearth.components.common.palette_lookup import palette_at
from hearth.components.ways.paving import flagstones
from hearth.environment import CLEAR, EXCAVATE, survey
from hearth.geometry import Box, Region
from hearth.kernel import Build, Component, Contract, Grant, Permit, Site


@dataclass(frozen=True)
class Forecourt(Component):
    """Paves the open ground in some columns, where it lies near the level y = -1."""

    type = "forecourt.paved"
    columns: Box

    def negotiate(self, site: Site) -> Contract:
        ground = survey(site.overview, self.columns.layers(-4, 2))
        surface = (ground.ys == ground.height[:, None]) & ~ground.obstacles
        covered = np.roll(ground.immovable, -1, axis=1)
        cells = Region.from_mask(surface & ~covered & (ground.found & ~ground.flooded)[:, None], ground.box.low)
        site.read(cells)
        return Contract(permits=[Permit(EXCAVATE, cells), Permit(CLEAR)], grants=[Grant(EXCAVATE)], plan=cells)

    def realise(self, build: Build, plan: Region) -> None:
        build.put(plan, flagstones(plan, palette_at(build.site), build.site.random("paving").seed))
