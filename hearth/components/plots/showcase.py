"""One building on a lawn of its own."""

from dataclasses import dataclass

import numpy as np

from hearth.blocks import block
from hearth.components.plants.small_plants.grass import Meadow
from hearth.components.plots.building_outline import Outline
from hearth.environment import EXCAVATE, noise
from hearth.environment.hashing import white
from hearth.environment.masks import from_edge
from hearth.geometry import Box, Pos, Region
from hearth.geometry.keys import unpack
from hearth.kernel import Build, Claim, Component, Contract, Grant, Offer, Part, Port, Site

_MARGIN, _CORNER = 3, 5
_RAGGED = noise(6, 2.5) + 1
_TRACK = ("dirt_path", "dirt_path", "dirt_path", "coarse_dirt", "gravel", "cobblestone", "packed_mud")


@dataclass(frozen=True)
class Showcase(Component):
    """Stands a building on a small piece of ground, with a track to its door. The ground's top is at y = -1."""

    type = "plot.showcase"
    building: Part

    def negotiate(self, site: Site) -> Contract:
        house = site.preview("building", self.building)
        outline = Outline.of(site, house)
        assert house.envelope
        return Contract(plan=_Lawn(house.envelope, outline.base.moved(*outline.door), outline.door))

    def realise(self, build: Build, plan: "_Lawn") -> None:
        build.place("ground", plan)
        build.place("building", self.building)
        build.place("meadow", Meadow(density=noise(5, 0.4) + 0.25, flowers=1.6))


@dataclass(frozen=True)
class _Lawn(Component):
    type = "terrain.lawn"
    around: Box
    base: Region
    door: Pos

    @property
    def parameters(self) -> dict[str, object]:
        return {}

    def offer(self) -> Offer:
        return Offer(provides=("ground",))

    def negotiate(self, site: Site) -> Contract:
        area = Box.around([self.base.bounds.grown(_MARGIN + 1), self.around]).layers(-1)
        x, z = np.indices(area.size[::2], np.int64)
        inward = from_edge(x.shape)
        eaten = _RAGGED(x, z, site.random("edge").seed)
        lawn = Region.from_mask(
            ((np.add(*inward) >= _CORNER + 2 * eaten) & (np.minimum(*inward) >= eaten))[:, None], area.low
        )
        lawn |= self.base.swept(Box(-2, 0, -2, 2, 0, 2)) & area
        lawn |= Box(self.door[0] - 2, -1, self.door[2], self.door[0] + 2, -1, area.z1)
        lane = Region.of(Box(self.door[0] - 1, -1, self.door[2], self.door[0] + 1, -1, area.z1))
        return Contract(
            ports=[Port("surface", "ground", (lawn - lane).moved(dy=1), backing=(0, -1, 0))],
            claims=[
                Claim("known", area.layers(self.base.bounds.y0 - 1, self.around.y1)),
                Claim("clear", lane.swept(Box(0, 1, 0, 0, 2, 0))),
            ],
            grants=[Grant(EXCAVATE)],
            plan=(lawn, lane),
        )

    def realise(self, build: Build, plan: tuple[Region, Region]) -> None:
        (lawn, lane), seed = plan, build.site.random("track").seed
        depth = self.base.bounds.y0
        hollow = (self.base - self.base.bounds.layers(-1)).swept(Box(0, 1, 0, 0, -depth, 0))
        build.put(lawn.swept(Box(0, min(-1, depth + 1), 0, 0, -1, 0)) - hollow, "dirt")
        build.put(lawn - hollow, "grass_block")
        build.put(self.base - hollow, "coarse_dirt")
        x, _, z = unpack(lane.keys)
        worn = np.array([block(name).id for name in _TRACK], np.uint16)
        build.put(lane, worn[(white(seed, x, z) * len(worn)).astype(np.int64)])
