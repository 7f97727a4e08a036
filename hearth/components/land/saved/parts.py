"""The components that a saved world's land is made of."""

from collections.abc import Iterator, Mapping
from dataclasses import dataclass
from typing import Any

import numpy as np

from hearth.blocks import BlockEntity, BlockVolume, State, StateIds, tables
from hearth.components.common.report_facts import FOUND
from hearth.components.common.shapes import raised
from hearth.components.land.saved.area_blocks import highest
from hearth.components.land.saved.classify import ClassifiedBlocks
from hearth.components.land.saved.trees import CLINGING
from hearth.environment import CLEAR, EXCAVATE, FELL
from hearth.geometry import Pos, Region
from hearth.geometry.keys import Mask, key_of, unpack
from hearth.kernel import Build, Claim, Component, Contract, Grant, Port, Site


@dataclass(frozen=True, eq=False)
class _Found(Component):
    """Some of the blocks, just as they were."""

    kind: str
    cells: Region
    states: StateIds
    data: Mapping[Pos, BlockEntity]
    grants: tuple[Grant, ...] = ()
    ports: tuple[Port, ...] = ()

    @property
    def type(self) -> str:  # type: ignore[override]
        return f"{self.kind}.found"

    @property
    def parameters(self) -> Mapping[str, Any]:
        return {"blocks": len(self.cells)}

    def negotiate(self, site: Site) -> Contract:
        return Contract(ports=self.ports, grants=self.grants, facts=FOUND.stating(True), existing=True)

    def realise(self, build: Build, plan: None) -> None:
        build.put(self.cells, self.states)
        for at, data in self.data.items():
            if self.cells.bounds.has(at) and self.cells.has(at):
                state = State.of(self.states[self.cells.keys.searchsorted(key_of(at))])
                if data.fits(state):
                    build.put(at, state, data)


@dataclass(frozen=True, eq=False)
class UnreadSpace(Component):
    """Structure void, so that pasting leaves alone whatever the game has made there by then."""

    type = "unfinished.found"
    cells: Region

    @property
    def parameters(self) -> Mapping[str, Any]:
        return {"blocks": len(self.cells)}

    def negotiate(self, site: Site) -> Contract:
        return Contract(facts=FOUND.stating(True), existing=True)

    def realise(self, build: Build, plan: None) -> None:
        build.put(self.cells, "structure_void")


@dataclass(frozen=True, eq=False)
class _Reserve(Component):
    """Space in which nothing may change. It has no blocks of its own."""

    type = "reserve.found"
    cells: Region

    @property
    def parameters(self) -> Mapping[str, Any]:
        return {"cells": len(self.cells)}

    def negotiate(self, site: Site) -> Contract:
        return Contract(claims=[Claim("reserve", self.cells)])

    def realise(self, build: Build, plan: None) -> None:
        """The claim is all that there is to it."""


def parts_of(volume: BlockVolume, found: ClassifiedBlocks) -> Iterator[tuple[str, Component]]:
    """By name, in the order in which they are placed. Reserves come last, since they would keep the others out."""

    def cells(mask: Mask) -> Region:
        return Region.from_mask(mask, volume.box.low)

    def part(kind: str, mask: Mask, **terms: Any) -> _Found:
        return _Found(kind, cells(mask), volume.states[mask], volume.block_entities, **terms)

    on_top = np.arange(volume.box.size[1], dtype=np.int64)[:, None] == highest(found.ground)[:, None] + 1
    surface = Port("surface", "ground", cells(on_top & raised(found.ground) & ~found.water), backing=(0, -1, 0))
    yield "ground", part("terrain", found.ground, grants=(Grant(EXCAVATE),), ports=(surface,))
    for kind, mask, purpose in (("water", found.water, EXCAVATE), ("plants", found.plants, CLEAR)):
        if mask.any():
            yield kind, part(kind, mask, grants=(Grant(purpose),))
    wood, numbers = cells(found.trees > 0), found.trees[found.trees > 0]
    order = numbers.argsort(kind="stable")
    for places in np.split(order, np.flatnonzero(np.diff(numbers[order])) + 1) if wood else ():
        tree, number = Region(wood.keys[places]), numbers[places[0]]
        x, _, z = tree[int(unpack(tree.keys)[1].argmin())]
        yield f"tree_{x}_{z}_{number}", _tree(tree, volume)
    for name, kind, mask in (("wild", "wild", found.wild), ("built", "structure", found.built)):
        if mask.any():
            yield name, part(kind, mask)
    for name, mask in found.reserves.items():
        if mask.any():
            yield name, _Reserve(cells(mask))


def _tree(cells: Region, volume: BlockVolume) -> _Found:
    """A vine or the like may be cleared by itself, without the tree."""
    states, grants = volume.read(cells.keys), [Grant(FELL, whole=True)]
    if clinging := cells.where(tables.named(*CLINGING)[states]):
        grants.insert(0, Grant(CLEAR, clinging))
    return _Found("tree", cells, states, volume.block_entities, tuple(grants))
