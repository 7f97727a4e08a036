"""A group of weathered rocks."""

from dataclasses import dataclass

import numpy as np

from hearth.blocks import StateIds, block
from hearth.components.common.masks import raised
from hearth.components.common.shapes import axes
from hearth.components.plants.growing_space import growing_space_at
from hearth.environment import CLEAR, EXCAVATE
from hearth.environment.hashing import Values, white
from hearth.geometry import Box, Region
from hearth.kernel import Build, Claim, Component, Contract, Grant, Offer, Param, Permit, Site, Stream, between

_ROCKS = ("stone", "andesite", "stone", "mossy_cobblestone", "andesite")
#: Unit vectors (x, z) from the main rock to the places for its companions.
_HEADINGS = ((1.0, 0.0), (0.6, 0.8), (-0.3, 0.95), (-0.95, 0.3), (-0.7, -0.7), (0.3, -0.95))
#: In blocks.
_COMPANION_RADIUS = 1.3
#: The range of random variation in each column's height, as a share of it.
_RAGGED = 0.25


@dataclass(frozen=True)
class Boulder(Component):
    """A rock with smaller ones beside it, which attaches to ground.

    `radius` is that of the main rock, from 1 to 6 blocks. `companions` is the number of smaller rocks, from 0 to 6.
    Only the upper halves are built, so they look sunk and nothing is dug. An `EXCAVATE` permit removes the whole group.
    """

    type = "boulder.group"
    radius: Param[float] = between(1.8, 2.9)
    companions: Param[int] = between(1, 2)

    def offer(self) -> Offer:
        return Offer(needs="ground")

    def negotiate(self, site: Site) -> Contract:
        radius = site.choose("radius", self.radius, lambda radius: 1 <= radius <= 6, "a rock has a radius of 1 to 6")
        companions = site.choose(
            "companions", self.companions, lambda n: 0 <= n <= len(_HEADINGS), "a rock has 0 to 6 companions"
        )
        space = growing_space_at(site, Box(0, 0, 0, 0, 0, 0).grown(int(radius) + 4, down=3))
        stream = site.random("rocks")
        x, y, z = axes(space.box)
        tops = _tops(space.box, radius, companions, stream)
        cells = space.resting(y + 0.3 < tops)
        if not cells[space.index((0, 0, 0))]:
            raise site.blocked("boulder.room", "has no space", (0, 0, 0))
        slabs = cells & (y + 0.8 > tops) & (raised(cells) | (y >= 0))
        rock = (white(stream.seed, x // 2, y, z // 2) * len(_ROCKS)).astype(np.int64)
        whole, half = (np.array([block(name + cut).id for name in _ROCKS], np.uint16) for cut in ("", "_slab"))
        region = space.region(cells)
        return Contract(
            region.bounds,
            claims=[Claim("support", space.ground_under(cells))],
            permits=[Permit(CLEAR)],
            grants=[Grant(EXCAVATE, whole=True)],
            plan=(region, np.where(slabs, half[rock], whole[rock])[cells]),
        )

    def realise(self, build: Build, plan: tuple[Region, StateIds]) -> None:
        build.put(*plan)


def _tops(box: Box, radius: float, companions: int, stream: Stream) -> Values:
    """The height of the rock over each column; below the box where there is none."""
    x, _, z = axes(box)
    domes = [(stream.fraction() - 0.5, stream.fraction() - 0.5, radius)]
    apart = radius + _COMPANION_RADIUS
    domes += [(a * apart, b * apart, _COMPANION_RADIUS) for a, b in stream.shuffled(_HEADINGS)[:companions]]
    squares = np.max([size * size - (x - a) * (x - a) - (z - b) * (z - b) for a, b, size in domes], axis=0)
    heights = np.sqrt(np.maximum(squares, 0)) * (1 + _RAGGED * (white(stream.seed, x, z) - 0.5))
    return np.where(squares > 0, heights, box.y0)
