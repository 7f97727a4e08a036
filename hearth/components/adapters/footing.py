"""What all footings share: measuring the ground, keeping within bounds, and reporting the work."""

from dataclasses import dataclass
from typing import Any, ClassVar, NamedTuple

import numpy as np

from hearth.blocks import UNKNOWN, StateIds, tables
from hearth.components.adapters.bed import REACH, Bed
from hearth.components.palettes import palette_at
from hearth.environment import CLEAR, EXCAVATE, survey
from hearth.geometry import Box, Region
from hearth.geometry.keys import Mask
from hearth.kernel import Build, Claim, Component, Contract, Grant, Offer, Permit, Site
from hearth.rules import solid

#: How far below the deepest work, and above the highest, the ground is read.
_DEPTH, _HEIGHT = 3, 5


class _Works(NamedTuple):
    cells: Region
    states: StateIds


@dataclass(frozen=True)
class Footing(Component):
    """Makes each cell of `base` firm and clears the ground above it. Subclass it and write `shape`.

    The door is at the origin and the structure's ground level is y = -1. Under the base the ground may lie at most
    `cut` above that level and `fill` below it. At most `volume` blocks are dug, and as many are laid.
    """

    base: Region
    cut: int = 2
    fill: int = 2
    volume: int = 2400
    #: Whether it may stand in water.
    wades: ClassVar[bool] = False

    def shape(self, bed: Bed) -> str | None:
        """Set the blocks of the bed. Give a reason instead if this ground does not suit."""
        raise NotImplementedError

    @property
    def parameters(self) -> dict[str, Any]:
        return {"cut": self.cut, "fill": self.fill, "volume": self.volume}

    def offer(self) -> Offer:
        return Offer(guarantees=(solid.id,))

    def negotiate(self, site: Site) -> Contract:
        bounds = self.base.bounds
        box = bounds.grown(REACH + 1).layers(min(bounds.y0, -1 - self.fill) - _DEPTH, self.cut + _HEIGHT)
        # Of all that is surveyed, only the columns of the base and the cells that change shape it.
        site.read(Region.of([(x, 0, z) for x, _, z in self.base]).swept(Box(0, box.y0, 0, 0, box.y1, 0)))
        bed = Bed(survey(site.overview, box), self.base, palette_at(site), site.random("stone").seed)
        self._check_ground(site, bed)
        if why := self.shape(bed):
            raise site.refusal("footing.ground", why)
        states = bed.ground.sample.states
        changed = (bed.blocks != UNKNOWN) & (bed.blocks != states)
        self._check_work(site, bed, changed)
        cells, solids = Region.from_mask(changed, box.low), tables.collides()
        site.read(cells)
        dug = int(np.count_nonzero(changed & solids[states]))
        filled = int(np.count_nonzero(changed & ~solids[states] & (bed.blocks != 0)))
        if max(dug, filled) > self.volume:
            raise site.refusal("footing.volume", f"would dig {dug} blocks and lay {filled}, and may move {self.volume}")
        borne = (
            bed.under
            & (bed.support < bed.level)
            & (bed.cells(bed.under, bed.support + 1, bed.support + 1) & changed).any(axis=1)
        )
        resting = Region.from_mask(
            bed.cells(borne | bed.under & (bed.support == bed.level), bed.support, bed.support), box.low
        )
        earth = Region.from_mask(changed & tables.soil()[bed.blocks], box.low) - self.base
        return Contract(
            box,
            claims=[Claim("support", resting - cells)],
            permits=[Permit(EXCAVATE, cells), Permit(CLEAR)],
            grants=[Grant(EXCAVATE, earth)],
            invariants=[solid(self.base | resting)],
            facts={
                "measures": {"dug": dug, "filled": filled},
                "tallest": int((bed.level - bed.support)[bed.under].max()),
                "extent": int(bed.distance[changed.any(axis=1)].max(initial=0)),
            },
            cost=dug + filled,
            plan=_Works(cells, bed.blocks[changed]),
        )

    def _check_ground(self, site: Site, bed: Bed) -> None:
        ground = bed.ground
        faults = {
            f"would cut deeper than {self.cut}": (ground.height >= self.cut) | ground.cover[:, -1] & ~ground.found,
            f"finds no firm ground within {self.fill} below it": bed.support < np.minimum(bed.level, -1 - self.fill),
            "would stand in water": ground.flooded & ((not self.wades) | (ground.water >= bed.level)),
            "meets something that it may not dig": (ground.obstacles & (ground.ys > bed.support[:, None])).any(axis=1),
        }
        for why, columns in faults.items():
            _refuse(site, bed, why, bed.under & columns)

    def _check_work(self, site: Site, bed: Bed, changed: Mask) -> None:
        wet = tables.wet()[bed.ground.sample.states] & ~changed
        emptied = changed & (bed.blocks == 0)
        beside_water = np.any([np.roll(wet, step, axis) for axis in (0, 2) for step in (1, -1)], axis=0)
        _refuse(site, bed, "would let water in", np.asarray((emptied & beside_water).any(axis=1)))
        _refuse(
            site, bed, "meets something that it may not dig", np.asarray((changed & bed.ground.obstacles).any(axis=1))
        )

    def realise(self, build: Build, plan: _Works) -> None:
        build.put(plan.cells, plan.states)


def _refuse(site: Site, bed: Bed, why: str, columns: Mask) -> None:
    if columns.any():
        x, z = np.argwhere(columns)[0].tolist()
        raise site.refusal("footing.ground", why, (x + bed.ground.box.x0, -1, z + bed.ground.box.z0))
