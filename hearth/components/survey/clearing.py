"""Felling the trees, and cutting the tall plants, that stand in the way."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from typing import Any, NamedTuple

import numpy as np

from hearth.blocks import UNKNOWN, StateIds, block, tables
from hearth.components.common.part_names import PartNamer
from hearth.components.common.shapes import columns_with, raised, swollen
from hearth.components.survey.ground_maps import EARTHWORK, GroundMaps
from hearth.environment import CLEAR, EXCAVATE, FELL, Ground
from hearth.environment.masks import beside, distance_to, spread
from hearth.geometry import Box, Region
from hearth.geometry.keys import Mask, unpack
from hearth.kernel import Build, Component, Contract, Grant, Permit, Refused, Sample, Site

#: In columns: how far from what is built the ground is cleared.
CLEARED = 3
#: How many steps full light goes before it is dim enough for a mushroom.
_LIGHT_CREEPS = 3
#: In blocks: how far a tree is taken to reach from any one of its blocks.
CROWN_WIDTH = 16
TREE_HEIGHT = 40
#: What grows nearest to a block that cannot go is taken to be the cause, with all within so many columns more.
_ENTANGLED = 1
#: Besides bushes, the plants that would stand in a roof or a way.
_BULKY = ("bamboo", "cactus", "sugar_cane", "sweet_berry_bush", "mangrove_roots", "*azalea", "pumpkin", "melon")


class _Growth(NamedTuple):
    box: Box
    sample: Sample
    #: The blocks that are to go.
    going: Mask


@dataclass(frozen=True)
class Clearing(Component):
    """Every tree with a block among some cells goes, whole; and so do the small plants among them.

    Water closes over what stood in it, and earth takes the place of what held water back. A tree that cannot
    go, as when a vine that hangs from it is protected, is left standing.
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
        trees, asked = sample.granting(FELL), self.cells.mask(box)
        going = asked & sample.granting(CLEAR) | trees & sample.wholly(asked & trees)
        # It digs nothing, but seagrass that grew on a root has to go with that.
        permits = [Permit(FELL), Permit(CLEAR), Permit(EXCAVATE, limit=0)]
        return Contract(permits=permits, grants=[Grant(EXCAVATE)], plan=_Growth(box, sample, going))

    def realise(self, build: Build, plan: _Growth) -> None:
        box, sample, going = plan
        trees, asked = sample.granting(FELL), self.cells.mask(box)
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
                if (nearest := int(away[columns_with(going)].min(initial=CROWN_WIDTH))) == CROWN_WIDTH:
                    raise
                staying = going & (away <= nearest + _ENTANGLED)[:, None]
                going = going & ~staying & ~sample.wholly(staying & trees)


def _left_behind(states: StateIds, going: Mask) -> StateIds:
    """What takes the place of some blocks so that no water flows: water, earth or air."""
    left, wet = np.zeros_like(states), tables.wet()[states]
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
    return np.asarray(beside(cells.swapaxes(1, 2)).any(axis=0)).swapaxes(1, 2)


def fellable(sample: Sample, spared: Mask | None = None) -> Mask:
    """The blocks of the trees that may go whole: none reaches into a claim, a stream or some spared columns."""
    trees = sample.granting(FELL)
    if not trees.any():
        return trees
    running = (tables.named("water") & ~tables.having("level", "0") | tables.named("lava"))[sample.states]
    held = sample.claimed("reserve", "clear") | swollen(running)
    return trees & ~sample.wholly(trees & (held if spared is None else held | spared[:, None]))


def in_the_way(ground: Ground, trees: Region, columns: Mask) -> Region:
    """What has to go from some columns: the blocks of some trees, tall plants, and mushrooms that would be lit."""
    x, _, z = unpack(trees.keys)
    felled, states = trees.where(columns[x - ground.box.x0, z - ground.box.z0]), ground.sample.states
    free = ~columns_with(ground.protected & (ground.ys >= ground.height[:, None]))
    tall = (tables.leaves() | tables.named(*_BULKY))[states]
    plants = tall & (columns & free)[:, None] & (ground.ys > ground.height[:, None])
    if (mushrooms := tables.named("red_mushroom", "brown_mushroom")[states]).any():
        opened = columns | columns_with(ground.sample.wholly(felled.mask(ground.box)))
        shallow = ground.ys >= ground.height[:, None] - EARTHWORK
        plants |= mushrooms & spread(opened, _LIGHT_CREEPS)[:, None] & shallow & ~ground.protected
    return felled | Region.from_mask(plants & ground.sample.granting(CLEAR), ground.box.low)


def clear(crew: PartNamer, land: GroundMaps, used: Mask, trees: Region) -> Mask:
    """Fell what stands on or near some columns. Gives the columns beyond those that were wooded."""
    needed = spread(used, CLEARED)
    if cells := in_the_way(land.ground, trees, needed):
        crew.place("clearing", Clearing(cells))
    return columns_with(trees.mask(land.ground.box)) & ~needed


def spared(ground: Ground, keep_out: Sequence[Box]) -> tuple[Mask, Region]:
    """The columns that stay as they are, and the trees that may be felled: none that reaches into those."""
    x, z = ground.coordinates
    kept_out = np.zeros(x.shape, np.bool_)
    for box in keep_out:
        kept_out |= (x >= box.x0) & (x <= box.x1) & (z >= box.z0) & (z <= box.z1)
    trees = fellable(ground.sample, kept_out)
    return kept_out | columns_with(ground.sample.granting(FELL) & ~trees), Region.from_mask(trees, ground.box.low)
