"""A small gable in a roof's slope, with a wall and a window of its own."""

from dataclasses import dataclass

import numpy as np

from hearth.blocks import UNKNOWN
from hearth.components.building.parts.wall import Elevation, PlannedWall
from hearth.components.building.parts.windows import Casement
from hearth.components.palettes import palette_at
from hearth.components.stamps import Stamp, state_of
from hearth.geometry import Box, Region
from hearth.kernel import Build, Component, Contract, Offer, Part, Site

_CHEEKS = "- {infill} - {infill} -"
_SECTION = Stamp(
    f"{_CHEEKS} / {_CHEEKS} / tile> {{infill}} {{infill}} {{infill}} tile< / - tile> {{roof}} tile< - / - - tileslab",
    corner=(-2, 0, 0),
)
_VERGE = Stamp("verge> soffit< - soffit> verge< / - verge> trim verge< - / - - verge^", corner=(-2, 2, 1))
_FRONT = Region.of(Box(0, 0, 0, 2, 1, 0))


@dataclass(frozen=True)
class Dormer(Component):
    """It stands on the wall plate, and runs back until the roof has risen past it."""

    type = "dormer.gabled"
    window: Part = Casement()

    def offer(self) -> Offer:
        return Offer(needs="dormer", size=(5, 5, 4))

    def negotiate(self, site: Site) -> Contract:
        slot = site.port.slot
        states = site.read(slot).states
        roof = ((states != 0) & (states != UNKNOWN))[slot.size[0] // 2, :, ::-1]  # indexed by height, then steps back
        tops = [int(np.flatnonzero(column)[-1]) if column.any() else slot.y1 + 1 for column in roof.T]
        return Contract(slot.grown(1), plan=tops)

    def realise(self, build: Build, plan: list[int]) -> None:
        palette = palette_at(build.site)
        for back, top in enumerate(plan):
            for (x, y, _), word in _SECTION.words.items():
                if y > top or (y == top and abs(x) < 2 and word != "tileslab"):
                    build.put(
                        (x, y, -back), state_of(word if y > top else "{roof}" if "tile" in word else word, palette)
                    )
            if back <= 2:
                build.put(Box(0, 0, -back, 0, 1, -back), "air")
        build.put(_FRONT.moved(dx=-1), "air")
        _VERGE.adorn(build, palette)
        front = build.place(
            "front",
            PlannedWall(3, 2, elevation=Elevation(_FRONT, (0, 2), slits=[(1, 0, 0)], upstairs=True)),
            (-1, 0, 0),
        )
        build.attach("window", self.window, front)
