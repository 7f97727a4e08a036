"""The wall that two houses of a row share."""

from dataclasses import dataclass
from typing import NamedTuple

import numpy as np

from hearth.blocks import UNKNOWN, StateIds, tables
from hearth.components.common.palette_lookup import palette_at
from hearth.environment import CLEAR, EXCAVATE
from hearth.geometry import Region
from hearth.kernel import SHARE, Build, Component, Contract, Grant, Permit, Site
from hearth.toolkit.gradients import blend

_DEEPEST = 14  # blocks below the house's own wall
#: In blocks: the stone grows paler up to this height. It is far above any roof, since a wall of the palest would glare.
_PALEST_AT = 40


class _Masonry(NamedTuple):
    cells: Region
    states: StateIds


@dataclass(frozen=True)
class PartyWall(Component):
    """One house's side wall, extended down to the ground. Where the neighbour's already stands, both own the blocks."""

    type = "wall.party"
    cells: Region

    @property
    def parameters(self) -> dict[str, int]:
        return {"area": len(self.cells)}

    def negotiate(self, site: Site) -> Contract:
        box = self.cells.bounds.grown(0, up=0, down=_DEEPEST)
        states = site.overview.read(box).states
        hollow = ~tables.full_cube()[states] & (states != UNKNOWN)
        wall = self.cells.mask(box)
        for y in range(-box.y0, 0, -1):
            wall[:, y - 1] |= wall[:, y] & hollow[:, y - 1]
        cells = Region.from_mask(wall, box.low)
        sample = site.overview.read(cells)
        own = blend(palette_at(site).base, cells.keys, -2, _PALEST_AT, site.random("stone").seed, roughness=2)
        return Contract(
            box,
            permits=[Permit(SHARE), Permit(EXCAVATE, cells), Permit(CLEAR)],
            grants=[Grant(SHARE)],
            plan=_Masonry(cells, np.where(sample.granting(SHARE), sample.states, own).astype(np.uint16)),
        )

    def realise(self, build: Build, plan: _Masonry) -> None:
        build.put(plan.cells, plan.states)
