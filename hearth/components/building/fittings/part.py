"""Builds a fitting from its drawings."""

from collections.abc import Mapping
from dataclasses import dataclass
from typing import Any

import numpy as np

from hearth.blocks import StateIds, transformed
from hearth.components.building.fittings.places import PlannedFitting
from hearth.components.building.fittings.sketch import BASE, EMPTY, STACK
from hearth.components.common.palette_lookup import palette_at
from hearth.geometry import Region
from hearth.kernel import Build, Claim, Component, Contract, Site
from hearth.styles import Palette
from hearth.toolkit.gradients import blend
from hearth.toolkit.stamps import state_of

#: In blocks: the height over which stones run from a palette's first to its last.
_GRADIENT = 7


@dataclass(frozen=True, eq=False)
class Fitted(Component):
    """Writes what the plan drew, in the building's frame and palette."""

    planned: PlannedFitting

    @property
    def type(self) -> str:  # type: ignore[override]
        return f"fitting.{self.planned.asked.kind.replace('-', '_')}"

    @property
    def parameters(self) -> Mapping[str, Any]:
        return {"kind": self.planned.asked.kind}

    def negotiate(self, site: Site) -> Contract:
        drawn = [(frame.pos(pos), word) for frame, words in self.planned.drawings for pos, word in words.items()]
        # The ground that it left empty is for walking on, so nothing may grow or be set down there.
        aisles = Region.of([cell for cell, word in drawn if word == EMPTY and cell[1] == 0])
        claims = [Claim("clear", aisles)] if aisles else []
        return Contract(Region.of([cell for cell, _ in drawn]).bounds, claims=claims)

    def realise(self, build: Build, plan: None) -> None:
        palette = palette_at(build.site)
        stream = build.site.random("materials")
        # The cloth is striped with white.
        cloth = stream.pick([colour for colour in palette.cloth if colour != "white"] or ["red"])
        for frame, words in self.planned.drawings:
            by_cell = {frame.pos(pos): word for pos, word in words.items() if word != EMPTY}
            cells = Region.of(list(by_cell))
            states = _states([by_cell[cell] for cell in cells], cells, palette, cloth, stream.seed)
            build.adorn(cells, transformed(states, frame))


def _states(words: list[str], cells: Region, palette: Palette, cloth: str, seed: int) -> StateIds:
    blends = {
        BASE: blend(palette.base, cells.keys, 0, _GRADIENT, seed),
        STACK: blend(palette.chimney, cells.keys, 0, _GRADIENT, seed),
    }
    ids = [blends[word][n] if word in blends else state_of(word, palette, cloth).id for n, word in enumerate(words)]
    return np.array(ids, np.uint16)
