"""The wall between two houses of a row."""

from dataclasses import dataclass
from typing import NamedTuple

import numpy as np

from hearth.blocks import UNKNOWN, StateIds, tables
from hearth.components.common.palette_lookup import palette_at
from hearth.environment import CLEAR, EXCAVATE
from hearth.geometry import Region
from hearth.kernel import SHARE, Build, Component, Contract, Grant, Permit, Site
from hearth.toolkit.gradients import blend

_DEEPEST = 14
#: A palette's stones grow paler up to this height. A blank wall of the palest would glare.
_WEATHERED = 40


class _Masonry(NamedTuple):
    cells: Region
    states: StateIds


@dataclass(frozen=True)
class PartyWall(Component):
    """One house's share: its gable, carried down to the ground. Where the neighbour's stands already, both own it."""

    type = "wall.party"
    cells: Region

    @property
    def parameters(self) -> dict[str, int]:
        return {"area": len(self.cells)}

    def negotiate(self, site: Site) -> Contract:
        box = self.cells.bounds.grown(0, up=0, down=_DEEPEST)
        around, wall = site.overview.read(box), self.cells.mask(box)
        hollow = ~tables.full_cube()[around.states] & (around.states != UNKNOWN)
        for y in range(-box.y0, 0, -1):
            wall[:, y - 1] |= wall[:, y] & hollow[:, y - 1]
        cells = Region.from_mask(wall, box.low)
        sample = site.overview.read(cells)
        own = blend(palette_at(site).base, cells.keys, -2, _WEATHERED, site.random("stone").seed, roughness=2)
        return Contract(
            box,
            permits=[Permit(SHARE), Permit(EXCAVATE, cells), Permit(CLEAR)],
            grants=[Grant(SHARE)],
            plan=_Masonry(cells, np.where(sample.granting(SHARE), sample.states, own).astype(np.uint16)),
        )

    def realise(self, build: Build, plan: _Masonry) -> None:
        build.put(plan.cells, plan.states)
