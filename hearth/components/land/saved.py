"""The land of a saved world, as an environment like any other."""

from collections.abc import Iterator, Mapping
from dataclasses import dataclass, field
from typing import Any

import numpy as np

from hearth.blocks import UNKNOWN, BlockVolume, StateIds, block, tables
from hearth.components.land.sorting import sorted_blocks
from hearth.components.shapes import columns_with
from hearth.environment import CLEAR, EXCAVATE, FELL
from hearth.geometry import Box, Region
from hearth.geometry.box import slices
from hearth.geometry.keys import Mask
from hearth.kernel import Build, Claim, Component, Contract, Grant, Offer, Port, Site

_BELOW, _SKY = 16, 64
#: What is kept for something that was built: the ground under it, and room around and over it.
_SURROUNDINGS = Box(-2, -3, -2, 2, 4, 2)


@dataclass(frozen=True, eq=False)
class _Found(Component):
    """Some of the blocks, just as they were."""

    kind: str
    volume: BlockVolume
    cells: Region
    grants: tuple[Grant, ...] = ()
    claims: tuple[Claim, ...] = ()
    ports: tuple[Port, ...] = ()

    @property
    def type(self) -> str:  # type: ignore[override]
        return f"{self.kind}.found"

    @property
    def parameters(self) -> Mapping[str, Any]:
        return {"blocks": len(self.cells)}

    def negotiate(self, site: Site) -> Contract:
        return Contract(ports=self.ports, claims=self.claims, grants=self.grants, facts={"found": True})

    def realise(self, build: Build, plan: None) -> None:
        build.put(self.cells, self.volume.read(self.cells.keys))
        for at, data in self.volume.block_entities.items():
            if self.cells.bounds.has(at) and self.cells.has(at) and data.fits(state := self.volume.state(at)):
                build.put(at, state, data)


@dataclass(frozen=True, eq=False)
class SavedLand(Component):
    """Blocks that were found, in their own coordinates. `hearth.persistence.load_terrain` makes one.

    Its ground may be dug, its plants cleared and its trees felled whole. What was built stays, with room around it.
    """

    type = "terrain.saved"
    volume: BlockVolume
    #: The cells of blocks that 1.21.1 lacks: small plants, and others, which are taken to be built.
    strange_plants: Region = field(default_factory=Region)
    strange: Region = field(default_factory=Region)
    #: The style that suits its biomes, if any does.
    style: str | None = None
    #: What a user should be told about how it was read.
    notices: tuple[str, ...] = ()

    @property
    def parameters(self) -> Mapping[str, Any]:
        return {"box": self.volume.box, "style": self.style}

    def offer(self) -> Offer:
        return Offer(provides=("ground",))

    def negotiate(self, site: Site) -> Contract:
        whole, strange = self.volume, self.strange | self.strange_plants
        states = np.where(strange.mask(whole.box), block("structure_void").id, whole.states)
        finished = columns_with(states != UNKNOWN)
        states = np.where(tables.air()[states] | (states == UNKNOWN), 0, states).astype(np.uint16)
        box = _inhabited(whole.box, states)
        if box.empty:
            raise site.refusal("terrain.saved", "has no blocks")
        site.fit(box)
        volume = BlockVolume(box, states[slices(box, whole.box)], whole.block_entities)
        known = [Claim("known", part.layers(box.y0, box.y1 + _SKY)) for part in _rectangles(finished, box)]
        return Contract(claims=known, plan=dict(self._parts(volume)))

    def realise(self, build: Build, plan: Mapping[str, _Found]) -> None:
        for name, part in plan.items():
            build.place(name, part)
        build.expose("surface", f"{build.id}/ground:surface")

    def _parts(self, volume: BlockVolume) -> Iterator[tuple[str, _Found]]:
        box, found = volume.box, sorted_blocks(volume.states)
        weeds = self.strange_plants.mask(box)
        tops = box.size[1] - 1 - found.ground[:, ::-1].argmax(axis=1).astype(np.int64)

        def cells(mask: Mask) -> Region:
            return Region.from_mask(mask, box.low)

        on_top = np.arange(box.size[1], dtype=np.int64)[:, None] == tops[:, None] + 1
        surface = Port(
            "surface", "ground", cells(on_top & np.roll(found.ground, 1, axis=1) & ~found.water), backing=(0, -1, 0)
        )
        yield "ground", _Found("terrain", volume, cells(found.ground), (Grant(EXCAVATE),), ports=(surface,))
        others = (("water", found.water, EXCAVATE), ("plants", found.plants | weeds, CLEAR))
        for kind, mask, purpose in others:
            if mask.any():
                yield kind, _Found(kind, volume, cells(mask), (Grant(purpose),))
        wood, numbers = cells(found.trees > 0), found.trees[found.trees > 0]
        for number in np.unique(numbers).tolist():
            x, _, z = min(tree := wood.where(numbers == number), key=lambda at: at[1])
            yield f"tree_{x}_{z}_{number}", _Found("tree", volume, tree, (Grant(FELL, whole=True),))
        if found.wild.any():
            yield "wild", _Found("wild", volume, cells(found.wild))
        if (built := found.built & ~weeds).any():
            # What lies deep needs no room, and only its own blocks are kept.
            shallow = cells(built & (np.arange(box.size[1], dtype=np.int64)[:, None] >= tops[:, None] - 4))
            claims = (Claim("reserve", shallow.swept(_SURROUNDINGS)),) if shallow else ()
            yield "built", _Found("structure", volume, cells(built), claims=claims)


def _inhabited(box: Box, states: StateIds) -> Box:
    """From some way under the lowest ground, for cellars and caves, to the highest block."""
    firm = (tables.full_cube() & ~tables.leaves() & ~tables.logs() & ~tables.named("*ice"))[states]
    if not firm.any():
        return box.layers(0, -1)
    tops = (box.size[1] - 1 - firm[:, ::-1].argmax(axis=1))[firm.any(axis=1)]
    highest = int(np.flatnonzero((states != 0).any(axis=(0, 2)))[-1])
    return box.layers(box.y0 + max(0, int(tops.min()) - _BELOW), box.y0 + highest + 1).clipped(box)


def _rectangles(columns: Mask, box: Box) -> list[Box]:
    """That cover some columns: each run along z, joined with like runs beside it."""
    found: list[Box] = []
    for x, row in enumerate(columns, box.x0):
        edges = (np.flatnonzero(np.diff(np.pad(row, 1))) + box.z0).tolist()
        for north, past in zip(edges[::2], edges[1::2], strict=True):
            beside = next((each for each in found if (each.x1, each.z0, each.z1) == (x - 1, north, past - 1)), None)
            if beside:
                found.remove(beside)
            found.append(Box(beside.x0 if beside else x, 0, north, x, 0, past - 1))
    return found
