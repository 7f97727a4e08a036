"""The components that a saved world's land is made of."""

from collections.abc import Iterator, Mapping
from dataclasses import dataclass
from typing import Any

import numpy as np

from hearth.blocks import BlockEntity, BlockVolume, State, StateIds, tables
from hearth.components.common.masks import raised
from hearth.components.common.report_facts import FOUND
from hearth.components.land.saved.area_blocks import highest
from hearth.components.land.saved.classify import ClassifiedBlocks
from hearth.components.land.saved.trees import ATTACHED_PLANTS
from hearth.environment import CLEAR, EXCAVATE, FELL
from hearth.geometry import Pos, Region
from hearth.geometry.keys import Mask, key_of, unpack
from hearth.kernel import Build, Claim, Component, Contract, Grant, Port, Site


@dataclass(frozen=True, eq=False)
class _ExistingBlocks(Component):
    """Some of a saved world's blocks, written exactly as they were read."""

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
    """Chunks that could not be read, filled with structure void so that pasting leaves them alone."""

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
        """Write nothing: a reserve is only a claim."""


def parts_of(volume: BlockVolume, classified: ClassifiedBlocks) -> Iterator[tuple[str, Component]]:
    """The name and component of each part, in the order of placing. Reserves would block the rest, so come last."""

    def cells(mask: Mask) -> Region:
        return Region.from_mask(mask, volume.box.low)

    def part(kind: str, mask: Mask, **terms: Any) -> _ExistingBlocks:
        return _ExistingBlocks(kind, cells(mask), volume.states[mask], volume.block_entities, **terms)

    on_top = np.arange(volume.box.size[1], dtype=np.int64)[:, None] == highest(classified.ground)[:, None] + 1
    surface = Port(
        "surface", "ground", cells(on_top & raised(classified.ground) & ~classified.water), backing=(0, -1, 0)
    )
    yield "ground", part("terrain", classified.ground, grants=(Grant(EXCAVATE),), ports=(surface,))
    for kind, mask, purpose in (("water", classified.water, EXCAVATE), ("plants", classified.plants, CLEAR)):
        if mask.any():
            yield kind, part(kind, mask, grants=(Grant(purpose),))
    wood = cells(classified.trees > 0)
    numbers = classified.trees[classified.trees > 0]
    order = numbers.argsort(kind="stable")
    places_by_tree = np.split(order, np.flatnonzero(np.diff(numbers[order])) + 1) if wood else []
    for places in places_by_tree:
        tree = Region(wood.keys[places])
        number = numbers[places[0]]
        x, _, z = tree[int(unpack(tree.keys)[1].argmin())]
        yield f"tree_{x}_{z}_{number}", _tree(tree, volume)
    for name, kind, mask in (("wild", "wild", classified.wild), ("built", "structure", classified.built)):
        if mask.any():
            yield name, part(kind, mask)
    for name, mask in classified.reserves.items():
        if mask.any():
            yield name, _Reserve(cells(mask))


def _tree(cells: Region, volume: BlockVolume) -> _ExistingBlocks:
    """The component for one tree. Its vines and the like may also be cleared without felling it."""
    states = volume.read(cells.keys)
    grants = [Grant(FELL, whole=True)]
    if attached := cells.where(tables.named(*ATTACHED_PLANTS)[states]):
        grants.insert(0, Grant(CLEAR, attached))
    return _ExistingBlocks("tree", cells, states, volume.block_entities, tuple(grants))
