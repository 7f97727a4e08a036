"""A plinth and a bounded cut that give a level base on uneven ground."""

from dataclasses import dataclass
from typing import NamedTuple

import numpy as np

from hearth.environment import CLEAR, EXCAVATE, Ground, survey
from hearth.environment.masks import spread
from hearth.geometry import Region
from hearth.geometry.keys import Mask
from hearth.kernel import Build, Claim, Component, Contract, Grant, Offer, Permit, Site
from hearth.rules import solid

_MARGIN = 2


class _Earthworks(NamedTuple):
    plinth: Region
    cut: Region
    turf: Region


@dataclass(frozen=True)
class Footing(Component):
    """Makes each cell of `base` firm, and clears the ground above it. Around them it clears from y = 0 up.

    The ground may lie at most `cut` above y = -1 and `fill` below it. At most `volume` blocks are dug.
    """

    type = "footing.plinth"
    base: Region
    cut: int = 4
    fill: int = 4
    volume: int = 1500
    stone: str = "cobblestone"

    def offer(self) -> Offer:
        return Offer(guarantees=(solid.id,))

    def negotiate(self, site: Site) -> Contract:
        bounds = self.base.bounds
        box = bounds.grown(_MARGIN).layers(min(bounds.y0, -1 - self.fill), self.cut + 2)
        ground, base = survey(site, box), self.base.mask(box)
        under: Mask = np.asarray(base.any(axis=1))
        yard = spread(under, _MARGIN)
        self._check(site, ground, under, yard)

        y, height = np.arange(box.y0, box.y1 + 1, dtype=np.int64)[:, None], ground.height[:, None]
        level, inside, apron = base.argmax(axis=1)[:, None] + box.y0, under[:, None], (yard & ~under)[:, None]
        plinth = Region.from_mask(inside & (y > height) & (y <= level), box.low)
        bed = Region.from_mask(inside & (y == np.minimum(height, level)), box.low)
        cut = ground.cover & (inside & (y > level) | apron & (y >= 0) & (height >= 0))
        turf = Region.from_mask(apron & (y == -1) & (height >= 0), box.low)
        dug = int(np.count_nonzero(cut & (y <= height))) + len(turf)
        if dug > self.volume:
            raise site.refusal("footing.volume", f"would dig {dug} blocks, and may dig {self.volume}")
        return Contract(
            box,
            claims=[Claim("support", bed)],
            permits=[Permit(EXCAVATE, box, self.volume), Permit(CLEAR)],
            grants=[Grant(EXCAVATE, turf)],
            invariants=[solid(plinth | bed)],
            facts={"dug": dug, "filled": len(plinth), "tallest": plinth.bounds.size[1]},
            cost=dug + len(plinth),
            plan=_Earthworks(plinth, Region.from_mask(cut, box.low), turf),
        )

    def _check(self, site: Site, ground: Ground, under: Mask, yard: Mask) -> None:
        faults = {
            "finds no firm ground within its bounds": under & (ground.height < -1 - self.fill) & ~ground.cover[:, -1],
            f"would cut deeper than {self.cut}": yard & ((ground.height >= self.cut) | ground.cover[:, -1]),
            "would stand in water": spread(yard) & ground.flooded,
            "meets something that it may not dig": yard & ground.found & ~ground.vacant,
        }
        for why, columns in faults.items():
            if columns.any():
                x, z = np.argwhere(columns)[0].tolist()
                raise site.refusal("footing.ground", why, (x + ground.box.x0, -1, z + ground.box.z0))

    def realise(self, build: Build, plan: _Earthworks) -> None:
        build.put(plan.cut, "air")
        build.put(plan.plinth, self.stone)
        build.put(plan.turf, "moss_block")
