"""`Footing`, the public base class of footings. It measures the ground, enforces the limits and reports the work."""

from dataclasses import dataclass, field
from typing import Any, ClassVar, NamedTuple

import numpy as np

from hearth.blocks import UNKNOWN, StateIds, tables
from hearth.components.common.lot_facts import lots_at
from hearth.components.common.masks import columns_with
from hearth.components.common.palette_lookup import palette_at
from hearth.components.common.report_facts import EXTENT, MEASURES, TALLEST
from hearth.components.foundations.earthworks import bare_ground, dig_floating_blocks, measures
from hearth.components.foundations.groundwork import REACH, Groundwork
from hearth.environment import CLEAR, EXCAVATE, FELL, Ground, survey
from hearth.environment.ground import watery
from hearth.geometry import Region
from hearth.geometry.keys import Mask
from hearth.kernel import Build, Claim, Component, Contract, Grant, Offer, Permit, Site
from hearth.ranges import WORLD_HEIGHT, check_number, check_whole
from hearth.rules import solid

#: In blocks: how far below the deepest fill the ground is read.
_READ_BELOW = 3
#: In blocks: how far above the highest cut the ground is read.
_READ_ABOVE = 5


class _FootingPlan(NamedTuple):
    cells: Region
    states: StateIds


@dataclass(frozen=True)
class Footing(Component):
    """Makes each cell of `base` firm and clears the ground above it. Subclass it and write `shape`.

    The door is at the origin and the structure's ground level is y = -1. Under the base the ground may lie at most
    `cut` above that level and `fill` below it. At most `volume` blocks are dug, and as many are laid.

    It bears only on ground that is two blocks thick, so it goes through the crust of a cave. A subclass sets `wades` if
    it may stand in water.
    """

    base: Region
    cut: int = 2
    fill: int = 2
    volume: int = 2400
    #: Whether the trees that stand on its ground are about to be felled, so that they do not count.
    felling: bool = field(default=False, kw_only=True)
    #: Whether it may stand in water.
    wades: ClassVar[bool] = False
    #: What its cost is multiplied by on dry ground. A plot prefers cheap footings, so a high factor keeps it rare.
    dry_cost_factor: ClassVar[int] = 1

    def __post_init__(self) -> None:
        name = type(self).__name__
        check_whole(f"{name}(cut=...)", self.cut, 0, WORLD_HEIGHT)
        check_whole(f"{name}(fill=...)", self.fill, 0, WORLD_HEIGHT)
        check_number(f"{name}(volume=...)", self.volume, 0)

    def shape(self, work: Groundwork) -> str | None:
        """Plan the footing's blocks with the methods of `work`. If this ground does not suit, return the reason."""
        raise NotImplementedError

    @property
    def parameters(self) -> dict[str, Any]:
        return {"cut": self.cut, "fill": self.fill, "volume": self.volume}

    def offer(self) -> Offer:
        return Offer(guarantees=(solid.id,))

    def negotiate(self, site: Site) -> Contract:
        bounds = self.base.bounds
        box = bounds.grown(REACH + 1).layers(min(bounds.y0, -1 - self.fill) - _READ_BELOW, self.cut + _READ_ABOVE)
        # Of all that is surveyed, the result depends only on the columns of the base and the cells that change.
        under = columns_with(self.base.mask(box))
        site.read(Region.from_mask(np.broadcast_to(under[:, None], box.size), box.low))
        ground = survey(site.overview, box, self.felling)
        too_high = (ground.height >= self.cut) | ground.cover[:, -1] & ~ground.found
        _refuse(site, ground, f"would cut deeper than {self.cut}", under & too_high)
        work = Groundwork(ground, self.base, palette_at(site), site.random("stone").seed)
        work.keep_off(*lots_at(site, box.grown(REACH)))
        if site.room:
            work.keep_within(site.room)
        self._check_ground(site, work)
        if why := self.shape(work):
            raise site.refusal("footing.ground", why)
        dig_floating_blocks(ground, work.blocks)
        states = work.ground.sample.states
        changed = (work.blocks != UNKNOWN) & (work.blocks != states)
        self._check_work(site, work, changed)
        cells = Region.from_mask(changed, box.low)
        moved = measures(work.ground, cells.where(work.blocks[changed] != 0), cells)
        dug, filled = moved.values()
        if max(dug, filled) > self.volume:
            raise site.refusal("footing.volume", f"would dig {dug} blocks and lay {filled}, and may move {self.volume}")
        resting = _ground_rested_on(work, changed)
        native = bare_ground()[work.blocks] & (work.blocks == ground.material[:, None])
        earth = Region.from_mask(changed & (tables.soil()[work.blocks] | native), box.low) - self.base
        return Contract(
            box,
            claims=[Claim("support", resting - cells)],
            permits=[Permit(EXCAVATE, cells), Permit(CLEAR), Permit(FELL)],
            grants=[Grant(EXCAVATE, earth)],
            invariants=[solid(self.base | resting)],
            facts=MEASURES.stating(moved)
            | TALLEST.stating(int((work.level - work.support)[work.under].max()))
            | EXTENT.stating(int(work.distance[changed.any(axis=1)].max(initial=0))),
            cost=(dug + filled) * (1 if work.ground.flooded[work.under].any() else self.dry_cost_factor),
            plan=_FootingPlan(cells, work.blocks[changed]),
        )

    def _check_ground(self, site: Site, work: Groundwork) -> None:
        ground = work.ground
        faults = {
            f"finds no firm ground within {self.fill} below it": work.support < np.minimum(work.level, -1 - self.fill),
            "would stand in water": ground.flooded & ((not self.wades) | (ground.water >= work.level)),
        }
        for why, columns in faults.items():
            _refuse(site, ground, why, work.under & columns)
        above_support = ground.obstacles & (ground.ys > work.support[:, None])
        _refuse_obstacles(site, ground, above_support & work.under[:, None])

    def _check_work(self, site: Site, work: Groundwork, changed: Mask) -> None:
        wet = watery()[work.ground.sample.states] & ~changed
        emptied = changed & (work.blocks == 0)
        beside_water = np.any([np.roll(wet, step, axis) for axis in (0, 2) for step in (1, -1)], axis=0)
        _refuse(site, work.ground, "would let water in", columns_with(emptied & beside_water))
        _refuse_obstacles(site, work.ground, changed & work.ground.obstacles)

    def realise(self, build: Build, plan: _FootingPlan) -> None:
        # Read here and not in `negotiate`, or a plot would depend on the ground of each footing that it only priced.
        build.site.read(plan.cells)
        build.put(plan.cells, plan.states)


def _refuse_obstacles(site: Site, ground: Ground, obstacles: Mask) -> None:
    if obstacles.any():
        x, y, z = (np.argwhere(obstacles)[0] + ground.box.low).tolist()
        raise site.blocked("footing.ground", "meets something that it may not dig", (x, y, z))


def _ground_rested_on(work: Groundwork, changed: Mask) -> Region:
    """The cells of firm ground that bear the base, directly or through the footing's blocks."""
    built_on = columns_with(work.cells(work.under, work.support + 1, work.support + 1) & changed)
    bearing = work.under & ((work.support < work.level) & built_on | (work.support == work.level))
    return Region.from_mask(work.cells(bearing, work.support, work.support), work.ground.box.low)


def _refuse(site: Site, ground: Ground, why: str, columns: Mask) -> None:
    """Refuse at the first of some columns, if there is any."""
    if columns.any():
        x, z = np.argwhere(columns)[0].tolist()
        raise site.refusal("footing.ground", why, (x + ground.box.x0, -1, z + ground.box.z0))
