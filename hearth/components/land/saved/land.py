"""`SavedLand`, the component for the land of a saved world."""

from collections.abc import Mapping
from dataclasses import dataclass, field
from functools import cached_property
from typing import Any

import numpy as np

from hearth.blocks import UNKNOWN, BlockVolume, State, block, tables
from hearth.blocks.existing_terrain import firm_ground
from hearth.components.common.land_climate import climate_port
from hearth.components.common.masks import columns_with
from hearth.components.land.saved.classify import classify_blocks
from hearth.components.land.saved.parts import UnreadSpace, parts_of
from hearth.formats.raw_schematic import DATA_VERSION
from hearth.formats.saved_area import SavedArea
from hearth.geometry import Box, Frame, Region
from hearth.geometry.keys import Mask
from hearth.kernel import Build, Claim, Component, Contract, Incompatible, Offer, Site
from hearth.styles.climates import TEMPERATE, climate_of

#: In blocks: how much is taken under the lowest ground, for cellars and caves.
_BELOW = 16
#: In blocks: how much air counts as known space over the highest block.
_SKY = 64
#: In blocks: the space that is classified over the highest block, so that its reserve fits.
_HEADROOM = 4


@dataclass(frozen=True, eq=False)
class SavedLand(Component):
    """The land of a saved world, in the world's coordinates. Get one from `hearth.persistence.load_terrain`.

    Its ground may be dug, its plants cleared and its trees felled whole. Whatever a player built is kept, with a margin
    around it.

    - `style`: the name of the style that suits its biomes, or None.
    - `notices`: messages for the user about how it was read, such as which chunks were left out.
    """

    type = "terrain.saved"
    area: SavedArea
    style: str | None = None
    notices: list[str] = field(default_factory=list)

    @property
    def parameters(self) -> Mapping[str, Any]:
        return {"box": self.volume.box, "style": self.style}

    @property
    def volume(self) -> BlockVolume:
        """The blocks as they were read."""
        return self.area.volume

    @cached_property
    def foreign_cells(self) -> Region:
        """The cells of blocks that 1.21.1 lacks."""
        return Region.of(*self.area.foreign.values())

    @cached_property
    def extent(self) -> Box:
        """The box from `_BELOW` blocks under the lowest ground to just above the highest block."""
        box, states = self.volume.box, self.volume.states
        filled = np.flatnonzero(((states != 0) & (states != UNKNOWN)).any(axis=(0, 2)))
        top = max(int(filled.max(initial=0)), self.foreign_cells.bounds.y1 - box.y0 if self.foreign_cells else 0)
        firm = firm_ground()[states[:, top::-1]]
        if not (grounded := firm.any(axis=1)).any():
            return box.layers(0, -1)
        lowest = top - int(firm.argmax(axis=1)[grounded].max())
        return box.layers(box.y0 + lowest - _BELOW, box.y0 + top + 1).clipped(box)

    def offer(self) -> Offer:
        return Offer(provides=("ground",))

    def negotiate(self, site: Site) -> Contract:
        if self.extent.empty:
            raise self._no_ground_refusal(site)
        site.fit(self.extent)
        space = self.extent.layers(self.extent.y0, self.extent.y1 + _SKY)
        box = self.extent.layers(self.extent.y0, self.extent.y1 + _HEADROOM)
        classified = classify_blocks(self.area, box)
        if not classified.ground.any():
            raise self._no_ground_refusal(site)
        states = self.volume.dense(box)
        finished = columns_with(states[:, :-_HEADROOM] != UNKNOWN)
        states[tables.air()[states] | (states == UNKNOWN)] = 0
        states[self.foreign_cells.mask(box)] = block("structure_void").id
        # Land that is moved or turned is a copy. It is exported as 1.21.1, and so cannot carry another version's data.
        in_place = site.frame == Frame()
        data = self.volume.block_entities if in_place or self.area.versions == {DATA_VERSION} else {}
        parts = dict(parts_of(BlockVolume(box, states, data), classified))
        if not finished.all():
            parts = {"unfinished": UnreadSpace(Region.of(*_rectangles(~finished, space))), **parts}
        heights = (self.volume.box.y0, self.volume.box.y1)
        return Contract(
            ports=[climate_port(climate_of(self.area.biomes) or TEMPERATE, self.extent.low)],
            claims=[Claim("known", part) for part in _rectangles(finished, space)],
            world_heights=heights if in_place and self.area.in_world else None,
            plan=parts,
        )

    def _no_ground_refusal(self, site: Site) -> Incompatible:
        """The refusal for an area without ground, which says what it holds instead."""
        tally = np.bincount(self.volume.states.ravel(), minlength=UNKNOWN + 1)
        tally[tables.air()] = tally[UNKNOWN] = 0
        held = f"most of its blocks are {State.of(int(tally.argmax())).name}" if tally.any() else "it is empty"
        if self.foreign_cells and len(self.foreign_cells) > tally.sum():
            held = "most of its blocks are not those of 1.21.1"
        why = f"has no ground to build on: {held}; choose an area with soil or rock"
        return site.refusal("terrain.saved", why, self.volume.box.centre)

    def realise(self, build: Build, plan: Mapping[str, Component]) -> None:
        for name, part in plan.items():
            build.place(name, part)
        build.expose("surface", f"{build.id}/ground:surface")


def _rectangles(columns: Mask, box: Box) -> list[Box]:
    """Boxes that cover a mask of columns: each run along z, merged with equal runs beside it."""
    boxes: list[Box] = []
    for x, row in enumerate(columns, box.x0):
        edges = (np.flatnonzero(np.diff(np.pad(row, 1))) + box.z0).tolist()
        for north, past in zip(edges[::2], edges[1::2], strict=True):
            beside = next((each for each in boxes if (each.x1, each.z0, each.z1) == (x - 1, north, past - 1)), None)
            if beside:
                boxes.remove(beside)
            boxes.append(Box(beside.x0 if beside else x, box.y0, north, x, box.y1, past - 1))
    return boxes
