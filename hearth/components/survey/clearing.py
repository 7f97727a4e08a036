"""Felling the trees, and cutting the tall plants, that stand in the way."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from typing import Any, NamedTuple

import numpy as np

from hearth.blocks import UNKNOWN, StateIds, block, tables
from hearth.components.common.masks import columns_with, raised, swollen
from hearth.components.common.part_names import PartNamer
from hearth.components.survey.ground_maps import EARTHWORK, GroundMaps
from hearth.environment import CLEAR, EXCAVATE, FELL, Ground
from hearth.environment.masks import beside, distance_to, spread
from hearth.geometry import Box, Region
from hearth.geometry.keys import Mask, unpack
from hearth.kernel import Build, Component, Contract, Grant, Permit, Refused, Sample, Site

#: In columns: how far from what is built the ground is cleared.
CLEARED = 3
#: In steps: how far daylight spreads before it is dim enough for a mushroom to stay.
_BRIGHT_REACH = 3
#: In blocks: how far a tree is taken to reach from any one of its blocks.
CROWN_WIDTH = 16
#: In blocks.
TREE_HEIGHT = 40
#: In columns. When clearing is refused at a block, the nearest plants are left, and all up to this much farther away.
_LEFT_MARGIN = 1
#: Besides bushes, the plants that would stand in a roof or a way.
_BULKY = ("bamboo", "cactus", "sugar_cane", "sweet_berry_bush", "mangrove_roots", "*azalea", "pumpkin", "melon")


class _ClearingPlan(NamedTuple):
    box: Box
    sample: Sample
    #: The blocks that are to be removed.
    going: Mask


@dataclass(frozen=True)
class Clearing(Component):
    """Removes every tree that has a block in some cells, whole, and the small plants in those cells.

    Water replaces what stood in water, and mud replaces what held water back. A tree that cannot be
    removed, as when a vine that hangs from it is protected, is left standing.
    """

    type = "clearing.felled"
    cells: Region

    @property
    def parameters(self) -> Mapping[str, Any]:
        return {"blocks": len(self.cells)}

    def negotiate(self, site: Site) -> Contract:
        box = self.cells.bounds.grown(CROWN_WIDTH, up=TREE_HEIGHT, down=TREE_HEIGHT)
        known = site.overview.known
        box = box.layers(max(box.y0, known.y0), min(box.y1, known.y1))
        sample = site.overview.read(box)
        trees = sample.granting(FELL)
        asked = self.cells.mask(box)
        going = asked & sample.granting(CLEAR) | trees & sample.wholly(asked & trees)
        # It digs nothing, but seagrass that grew on a root is removed with the root.
        permits = [Permit(FELL), Permit(CLEAR), Permit(EXCAVATE, limit=0)]
        return Contract(permits=permits, grants=[Grant(EXCAVATE)], plan=_ClearingPlan(box, sample, going))

    def realise(self, build: Build, plan: _ClearingPlan) -> None:
        box, sample, going = plan
        trees = sample.granting(FELL)
        asked = self.cells.mask(box)
        while True:
            states = _left_behind(sample.states, going)
            written = going & asked | (states != 0)
            try:
                with build.transaction():
                    build.put(Region.from_mask(written, box.low), states[written])
                return
            except Refused as refusal:
                places = (build.site.frame.inverse().pos(each.at) for each in refusal.faults if each.at)
                faulty = Region.of([(x, 0, z) for x, _, z in places]).mask(box.layers(0))[:, 0]
                away = distance_to(faulty, CROWN_WIDTH)
                nearest = int(away[columns_with(going)].min(initial=CROWN_WIDTH))
                if nearest == CROWN_WIDTH:
                    raise
                staying = going & (away <= nearest + _LEFT_MARGIN)[:, None]
                going = going & ~staying & ~sample.wholly(staying & trees)


def _left_behind(states: StateIds, going: Mask) -> StateIds:
    """What takes the place of some blocks so that no water flows: water, mud or air."""
    left = np.zeros_like(states)
    wet = tables.wet()[states]
    if not (wet & swollen(going)).any():
        return left
    water = wet & ~going
    spilling = _upstream(~tables.solid()[states] & ~wet & (states != UNKNOWN) & ~going)
    water |= going & wet & ~spilling
    while (wider := going & ~spilling & ~water & _downstream(water)).any():
        water |= wider
    left[going & _downstream(water)] = block("mud").id
    left[going & water] = block("water").id
    return left


def _downstream(cells: Mask) -> Mask:
    """The cells into which water runs from some: those beside and beneath."""
    below = np.zeros_like(cells)
    below[:, :-1] = cells[:, 1:]
    return below | _aside(cells)


def _upstream(cells: Mask) -> Mask:
    """The cells from which water runs into some."""
    return raised(cells) | _aside(cells)


def _aside(cells: Mask) -> Mask:
    """The cells that are horizontal neighbours of some."""
    return np.asarray(beside(cells.swapaxes(1, 2)).any(axis=0)).swapaxes(1, 2)


def fellable(sample: Sample, kept_out: Mask | None = None) -> Mask:
    """The blocks of the trees that may be felled: those that touch no claim, flowing water, lava or kept-out column."""
    trees = sample.granting(FELL)
    if not trees.any():
        return trees
    running = (tables.named("water") & ~tables.having("level", "0") | tables.named("lava"))[sample.states]
    held = sample.claimed("reserve", "clear") | swollen(running)
    return trees & ~sample.wholly(trees & (held if kept_out is None else held | kept_out[:, None]))


def in_the_way(ground: Ground, trees: Region, columns: Mask) -> Region:
    """The cells to clear in some columns: the blocks of `trees`, tall plants, and mushrooms that would get daylight."""
    x, _, z = unpack(trees.keys)
    felled = trees.where(columns[x - ground.box.x0, z - ground.box.z0])
    states = ground.sample.states
    free = ~columns_with(ground.protected & (ground.ys >= ground.height[:, None]))
    tall = (tables.leaves() | tables.named(*_BULKY))[states]
    plants = tall & (columns & free)[:, None] & (ground.ys > ground.height[:, None])
    if (mushrooms := tables.named("red_mushroom", "brown_mushroom")[states]).any():
        opened = columns | columns_with(ground.sample.wholly(felled.mask(ground.box)))
        shallow = ground.ys >= ground.height[:, None] - EARTHWORK
        plants |= mushrooms & spread(opened, _BRIGHT_REACH)[:, None] & shallow & ~ground.protected
    return felled | Region.from_mask(plants & ground.sample.granting(CLEAR), ground.box.low)


def clear_for_building(parts: PartNamer, land: GroundMaps, used: Mask, trees: Region) -> Mask:
    """Fell what stands on or near some columns. Returns the wooded columns outside the cleared area."""
    needed = spread(used, CLEARED)
    if cells := in_the_way(land.ground, trees, needed):
        parts.place("clearing", Clearing(cells))
    return columns_with(trees.mask(land.ground.box)) & ~needed


def closed_columns_and_trees(ground: Ground, keep_out: Sequence[Box]) -> tuple[Mask, Region]:
    """The columns that must stay as they are, and the blocks of the trees that may be felled.

    The columns are those in the `keep_out` boxes, and those under a tree that may not be felled.
    """
    x, z = ground.coordinates
    kept_out = np.zeros(x.shape, np.bool_)
    for box in keep_out:
        kept_out |= (x >= box.x0) & (x <= box.x1) & (z >= box.z0) & (z <= box.z1)
    trees = fellable(ground.sample, kept_out)
    return kept_out | columns_with(ground.sample.granting(FELL) & ~trees), Region.from_mask(trees, ground.box.low)
