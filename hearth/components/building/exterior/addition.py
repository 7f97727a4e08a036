"""`Addition`: the component that builds sketches, be they a style's parapet or a trade's shopfront."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field
from typing import Any

import numpy as np

from hearth.blocks import StateIds, transformed
from hearth.components.building.exterior.sketch import BASE, EMPTY, STACK, Sketch
from hearth.components.common.palette_lookup import palette_at
from hearth.geometry import Region
from hearth.kernel import Build, Claim, Component, Contract, Site
from hearth.styles import Palette
from hearth.toolkit.gradients import blend
from hearth.toolkit.stamps import state_of

#: In blocks: the height over which stones run from a palette's first to its last.
_GRADIENT = 7


@dataclass(frozen=True, eq=False)
class Addition(Component):
    """Writes what the plan drew in the building's palette, wherever the cells are still free."""

    #: Such as `parapet.horns`.
    node_type: str
    sketches: Sequence[Sketch]
    #: The cells that a player walks through, which later parts must leave empty.
    way: Region = field(default_factory=Region)

    @property
    def type(self) -> str:  # type: ignore[override]
        return self.node_type

    @property
    def parameters(self) -> Mapping[str, Any]:
        return {}

    @property
    def is_blank(self) -> bool:
        return not any(sketch.words for sketch in self.sketches)

    def negotiate(self, site: Site) -> Contract:
        drawn = [(sketch.frame.pos(pos), word) for sketch in self.sketches for pos, word in sketch.words.items()]
        # The ground that it left empty is for walking on too.
        clear = self.way | Region.of([cell for cell, word in drawn if word == EMPTY and cell[1] == 0])
        bounds = Region.of([cell for cell, _ in drawn], clear).bounds
        return Contract(bounds, claims=[Claim("clear", clear)] if clear else [])

    def realise(self, build: Build, plan: None) -> None:
        palette = palette_at(build.site)
        stream = build.site.random("materials")
        # The cloth is striped with white.
        cloth = stream.pick([colour for colour in palette.cloth if colour != "white"] or ["red"])
        for sketch in self.sketches:
            by_cell = {sketch.frame.pos(pos): word for pos, word in sketch.words.items() if word != EMPTY}
            if cells := Region.of(list(by_cell)):
                states = _states([by_cell[cell] for cell in cells], cells, palette, cloth, stream.seed)
                build.adorn(cells, transformed(states, sketch.frame))


def _states(words: list[str], cells: Region, palette: Palette, cloth: str, seed: int) -> StateIds:
    stones = {BASE: palette.base, STACK: palette.chimney}
    blends = {word: blend(stones[word], cells.keys, 0, _GRADIENT, seed) for word in stones if word in words}
    ids = [blends[word][n] if word in blends else state_of(word, palette, cloth).id for n, word in enumerate(words)]
    return np.array(ids, np.uint16)
