"""The land of a saved world, as an environment like any other."""

from collections.abc import Iterator, Mapping
from dataclasses import dataclass, field
from functools import cached_property
from typing import Any

import numpy as np

from hearth.blocks import UNKNOWN, BlockEntity, BlockVolume, State, StateIds, block, parse_state, tables
from hearth.components.land.sorting import sorted_blocks
from hearth.components.shapes import columns_with
from hearth.environment import CLEAR, EXCAVATE, FELL
from hearth.formats.saved_area import SavedArea
from hearth.geometry import Box, Pos, Region
from hearth.geometry.box import slices
from hearth.geometry.keys import Mask, key_of, unpack
from hearth.kernel import Build, Claim, Component, Contract, Grant, Offer, Port, Site

#: Small plants of later versions, which may be cleared like grass.
_LATER_PLANTS = {
    *("bush", "firefly_bush", "leaf_litter", "wildflowers", "short_dry_grass", "tall_dry_grass", "cactus_flower"),
    *("open_eyeblossom", "closed_eyeblossom", "pale_moss_carpet", "pale_hanging_moss"),
}
_BELOW, _SKY = 16, 64
_FELLED = (Grant(FELL, whole=True),)
_AS_FOUND = {"found": True}
_VOID = block("structure_void").id
#: What is kept for something that was built: the ground under it, and room around and over it.
_SURROUNDINGS = Box(-2, -3, -2, 2, 4, 2)
#: Where lava can set a block alight.
_SPARKS = Box(-3, 0, -3, 3, 3, 3)


@dataclass(frozen=True, eq=False)
class _Found(Component):
    """Some of the blocks, just as they were."""

    kind: str
    cells: Region
    states: StateIds
    data: Mapping[Pos, BlockEntity]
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
        return Contract(ports=self.ports, claims=self.claims, grants=self.grants, facts=_AS_FOUND)

    def realise(self, build: Build, plan: None) -> None:
        build.put(self.cells, self.states)
        for at, data in self.data.items():
            if self.cells.bounds.has(at) and self.cells.has(at):
                state = State.of(self.states[self.cells.keys.searchsorted(key_of(at))])
                if data.fits(state):
                    build.put(at, state, data)


@dataclass(frozen=True, eq=False)
class _Unfinished(Component):
    """Structure void, so that pasting leaves alone whatever the game has made there by then."""

    type = "unfinished.found"
    cells: Region

    @property
    def parameters(self) -> Mapping[str, Any]:
        return {"blocks": len(self.cells)}

    def negotiate(self, site: Site) -> Contract:
        return Contract(facts=_AS_FOUND)

    def realise(self, build: Build, plan: None) -> None:
        build.put(self.cells, "structure_void")


@dataclass(frozen=True, eq=False)
class SavedLand(Component):
    """Blocks that were found, in their own coordinates. `hearth.persistence.load_terrain` makes one.

    Its ground may be dug, its plants cleared and its trees felled whole. What was built stays, with room around it.
    """

    type = "terrain.saved"
    area: SavedArea
    #: The style that suits its biomes, if any does.
    style: str | None = None
    #: What a user should be told about how it was read.
    notices: list[str] = field(default_factory=list)

    @property
    def parameters(self) -> Mapping[str, Any]:
        return {"box": self.volume.box, "style": self.style}

    @property
    def volume(self) -> BlockVolume:
        return self.area.volume

    @cached_property
    def strange_plants(self) -> Region:
        """The cells of small plants that 1.21.1 lacks."""
        return Region.of(*(cells for text, cells in self.area.foreign.items() if parse_state(text)[0] in _LATER_PLANTS))

    @cached_property
    def strange(self) -> Region:
        """The cells of other blocks that 1.21.1 lacks, which are taken to be built."""
        return Region.of(*self.area.foreign.values()) - self.strange_plants

    @cached_property
    def extent(self) -> Box:
        """From some way under the lowest ground, for cellars and caves, to the highest block."""
        box, states = self.volume.box, self.volume.states
        filled = np.flatnonzero(((states != 0) & (states != UNKNOWN)).any(axis=(0, 2)))
        top = max(int(filled.max(initial=0)), (self.strange | self.strange_plants).bounds.y1 - box.y0)
        firm = (tables.full_cube() & ~tables.leaves() & ~tables.logs() & ~tables.named("*ice"))[states[:, top::-1]]
        if not (grounded := firm.any(axis=1)).any():
            return box.layers(0, -1)
        lowest = top - int(firm.argmax(axis=1)[grounded].max())
        return box.layers(box.y0 + lowest - _BELOW, box.y0 + top + 1).clipped(box)

    def offer(self) -> Offer:
        return Offer(provides=("ground",))

    def negotiate(self, site: Site) -> Contract:
        if (box := self.extent).empty:
            raise site.refusal("terrain.saved", "has no blocks")
        site.fit(box)
        states = self.volume.states[slices(box, self.volume.box)]
        finished = columns_with(states != UNKNOWN)
        states = np.where((tables.air() | (np.arange(UNKNOWN + 1) == UNKNOWN))[states], np.uint16(0), states)
        states[(self.strange | self.strange_plants).mask(box)] = _VOID
        parts = dict(self._parts(BlockVolume(box, states, self.volume.block_entities)))
        space = box.layers(box.y0, box.y1 + _SKY)
        if not finished.all():
            parts["unfinished"] = _Unfinished(Region.of(*_rectangles(~finished, space)))
        return Contract(claims=[Claim("known", part) for part in _rectangles(finished, space)], plan=parts)

    def realise(self, build: Build, plan: Mapping[str, Component]) -> None:
        for name, part in plan.items():
            build.place(name, part)
        build.expose("surface", f"{build.id}/ground:surface")

    def _parts(self, volume: BlockVolume) -> Iterator[tuple[str, Component]]:
        box, found = volume.box, sorted_blocks(volume.states)
        weeds = self.strange_plants.mask(box)
        tops = box.size[1] - 1 - found.ground[:, ::-1].argmax(axis=1).astype(np.int64)

        def cells(mask: Mask) -> Region:
            return Region.from_mask(mask, box.low)

        def part(kind: str, mask: Mask, **terms: Any) -> _Found:
            return _Found(kind, cells(mask), volume.states[mask], volume.block_entities, **terms)

        on_top = np.arange(box.size[1], dtype=np.int64)[:, None] == tops[:, None] + 1
        surface = Port(
            "surface", "ground", cells(on_top & np.roll(found.ground, 1, axis=1) & ~found.water), backing=(0, -1, 0)
        )
        yield "ground", part("terrain", found.ground, grants=(Grant(EXCAVATE),), ports=(surface,))
        others = (("water", found.water, EXCAVATE), ("plants", found.plants | weeds, CLEAR))
        for kind, mask, purpose in others:
            if mask.any():
                yield kind, part(kind, mask, grants=(Grant(purpose),))
        wood, numbers = cells(found.trees > 0), found.trees[found.trees > 0]
        order = numbers.argsort(kind="stable")
        for places in np.split(order, np.flatnonzero(np.diff(numbers[order])) + 1) if wood else ():
            tree, number = Region(wood.keys[places]), numbers[places[0]]
            x, _, z = tree[int(unpack(tree.keys)[1].argmin())]
            yield f"tree_{x}_{z}_{number}", _Found("tree", tree, volume.read(tree.keys), volume.block_entities, _FELLED)

        def room_around(mask: Mask, room: Box) -> tuple[Claim, ...]:
            """What lies deep needs no room, and only its own blocks are kept."""
            shallow = cells(mask & (np.arange(box.size[1], dtype=np.int64)[:, None] >= tops[:, None] - 4))
            return (Claim("reserve", shallow.swept(room)),) if shallow else ()

        if found.wild.any():
            yield "wild", part("wild", found.wild, claims=room_around(tables.named("lava")[volume.states], _SPARKS))
        if (built := found.built & ~weeds).any():
            yield "built", part("structure", built, claims=room_around(built, _SURROUNDINGS))


def _rectangles(columns: Mask, box: Box) -> list[Box]:
    """That cover some columns: each run along z, joined with like runs beside it."""
    found: list[Box] = []
    for x, row in enumerate(columns, box.x0):
        edges = (np.flatnonzero(np.diff(np.pad(row, 1))) + box.z0).tolist()
        for north, past in zip(edges[::2], edges[1::2], strict=True):
            beside = next((each for each in found if (each.x1, each.z0, each.z1) == (x - 1, north, past - 1)), None)
            if beside:
                found.remove(beside)
            found.append(Box(beside.x0 if beside else x, box.y0, north, x, box.y1, past - 1))
    return found
