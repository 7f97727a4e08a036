"""Builds a dormer: a small gable in a roof's slope, with a wall and a window of its own."""

from dataclasses import dataclass
from functools import cache

import numpy as np

from hearth.blocks import UNKNOWN
from hearth.components.building.parts.wall import Elevation, PlannedWall
from hearth.components.building.parts.windows import Casement
from hearth.components.common.palette_lookup import palette_at
from hearth.geometry import Box, Region
from hearth.kernel import Build, Component, Contract, Offer, Part, Site
from hearth.toolkit.stamps import Stamp, state_of


@cache
def _section(half: int, height: int) -> dict[tuple[int, int], str]:
    """A dormer's cross-section as stamp words, by x and y: side walls, `half` from the middle, and a gable."""
    words = {(x, y): "{infill}" for x in (-half, half) for y in range(height)}
    for rise in range(half + 1):
        edge = half + 1 - rise
        words |= {(x, height + rise): "{infill}" if rise < half else "{roof}" for x in range(1 - edge, edge)}
        words |= {(-edge, height + rise): "tile>", (edge, height + rise): "tile<"}
    return words | {(0, height + half + 1): "tileslab"}


@cache
def _verge(half: int, height: int) -> Stamp:
    """The trim along the front of a dormer's roof. It is one block thick, so that the wall shows."""
    layers = []
    for rise in range(half):
        indent = "- " * rise
        gap = "- " * (2 * (half - rise) + 1)
        layers.append(f"{indent}verge> {gap}verge<")
    layers += ["- " * half + "verge> trim verge<", "- " * (half + 1) + "trimslab"]
    return Stamp(" / ".join(layers), corner=(-half - 1, height, 1))


@dataclass(frozen=True)
class Dormer(Component):
    """Stands on top of the wall, as wide as its slot, and runs back until the roof has risen past it."""

    type = "dormer.gabled"
    window: Part = Casement()

    def offer(self) -> Offer:
        return Offer(needs="dormer", size=(5, 5, 4))

    def negotiate(self, site: Site) -> Contract:
        slot = site.port.slot
        states = site.read(slot).states
        roof = ((states != 0) & (states != UNKNOWN))[slot.size[0] // 2, :, ::-1]  # indexed by height, then steps back
        # For each step back from the wall, the y of the roof's top.
        tops = [int(np.flatnonzero(column)[-1]) if column.any() else slot.y1 + 1 for column in roof.T]
        return Contract(slot.grown(1), plan=tops)

    def realise(self, build: Build, plan: list[int]) -> None:
        palette = palette_at(build.site)
        half = build.site.port.slot.x1 - 1
        # Its window is raised clear of the eaves, on a beam, wherever the roof behind is high enough to take it.
        sill = 1 if plan[-1] >= half + 3 else 0
        height = sill + 2
        for back, top in enumerate(plan):
            for (x, y), word in _section(half, height).items():
                if y > top:
                    build.put((x, y, -back), state_of(word, palette))
                elif y == top and abs(x) <= half and word != "tileslab":
                    # Level with the main roof, a stair would leave a gap.
                    build.put((x, y, -back), state_of("{roof}" if "tile" in word else word, palette))
            if back <= 2:
                build.put(Box(1 - half, 0, -back, half - 1, height - 1, -back), "air")
        face = Region.of(Box(0, -sill, 0, 2 * half, 1, 0))
        build.put(face.moved(-half, sill), "air")
        _verge(half, height).adorn(build, palette)
        sills = [(x, 0, 0) for x in range(1, 2 * half, 2)]
        wall = PlannedWall(2 * half + 1, 2, elevation=Elevation(face, (), slits=sills, upstairs=True))
        front = build.place("front", wall, (-half, sill, 0))
        for name, (x, y, z) in zip(("window", "second_window"), sills, strict=False):
            build.attach(name, self.window, front, (x - half, y + sill, z))
