"""Small plants, which give way to anything with a permit to clear them."""

from dataclasses import dataclass
from typing import cast

import numpy as np

from hearth.blocks import block
from hearth.environment import CLEAR, Field, constant, noise
from hearth.environment.hashing import white
from hearth.geometry import Region
from hearth.geometry.keys import unpack
from hearth.kernel import Build, Component, Contract, Grant, Offer, Param, Site, one_of

_FLOWERS = ("poppy", "dandelion", "oxeye_daisy", "cornflower", "azure_bluet")
_FLOWER_DRIFTS = (noise(11, variant=1) - 0.4) * 1.2


@dataclass(frozen=True)
class Grass(Component):
    """One plant, one or two blocks high."""

    type = "grass.tuft"
    plant: Param[str] = one_of("short_grass", "fern", "tall_grass", weights=(6, 2, 1))

    def offer(self) -> Offer:
        return Offer(needs="ground")

    def negotiate(self, site: Site) -> Contract:
        return Contract(grants=[Grant(CLEAR)], plan=site.choose("plant", self.plant))

    def realise(self, build: Build, plan: str) -> None:
        plant = block(plan)
        build.put((0, 0, 0), plant)
        if "half" in plant:
            build.put((0, 1, 0), plant.but(half="upper"))


@dataclass(frozen=True)
class Meadow(Component):
    """Grass and drifts of flowers on all ground that is still open. `density` is the share that gets grass."""

    type = "grass.meadow"
    density: Param[Field] | float = noise(9, 0.35) + 0.15

    def negotiate(self, site: Site) -> Contract:
        open_ground = Region.of(*(site.find(name).anchors for name in site.overview.ports("ground")))
        if not open_ground:
            raise site.refusal("port.anchor", "finds no ground; place a Terrain first")
        density = cast(Field, site.choose("density", self.density))
        return Contract(grants=[Grant(CLEAR)], plan=(open_ground, constant(density)))

    def realise(self, build: Build, plan: tuple[Region, Field]) -> None:
        (cells, density), stream = plan, build.site.random("plants")
        x, _, z = unpack(cells.keys)
        luck = white(stream.seed, x, z)
        kinds = np.array([block(name).id for name in stream.shuffled(_FLOWERS)[:3]], np.uint16)
        flowers = kinds[(white(stream.seed, x // 12, z // 12, 0) * len(kinds)).astype(np.int64)]
        blooming = 1 - luck < _FLOWER_DRIFTS(x, z, stream.seed)
        build.adorn(cells.where(luck < density(x, z, stream.seed)), "short_grass")
        build.adorn(cells.where(blooming), flowers[blooming])
