"""`Showcase`: one building on a small lawn of its own."""

from dataclasses import dataclass
from typing import NamedTuple

import numpy as np

from hearth.blocks import block
from hearth.components.common.palette_lookup import STYLE, stated_style
from hearth.components.plants.small_plants.grass import Meadow
from hearth.components.plots.building_outline import Outline
from hearth.environment import EXCAVATE, noise
from hearth.environment.hashing import white
from hearth.environment.masks import from_edge
from hearth.geometry import Box, Pos, Region
from hearth.geometry.keys import unpack
from hearth.kernel import Build, Claim, Component, Contract, Grant, Offer, Part, Port, Site, constrain

_MARGIN = 4  # columns of lawn round the building's base
#: In columns. The ragged edge would leave a cottage less ground to walk on than it has roof.
_NARROWEST_LAWN = 19
_CORNER_CUT = 5  # columns
#: How many columns are taken off the lawn's edge, so that it is ragged.
_EDGE_NOISE = noise(6, 2.5) + 1


class _Soil(NamedTuple):
    below: str
    surface: str
    under_the_building: str
    #: Each is as likely as the next.
    track: tuple[str, ...]


_GRASS = _Soil(
    "dirt", "grass_block", "coarse_dirt", (*["dirt_path"] * 3, "coarse_dirt", "gravel", "cobblestone", "packed_mud")
)
_SOIL_OF_CLIMATE = {
    "arid": _Soil("sandstone", "sand", "sandstone", ("packed_mud", "packed_mud", "smooth_sandstone")),
    "wet": _Soil(
        "dirt", "grass_block", "coarse_dirt", ("packed_mud", "packed_mud", "coarse_dirt", "mossy_cobblestone")
    ),
}


@dataclass(frozen=True)
class Showcase(Component):
    """Places a building on a small piece of ground, with a track to its door. The ground's top is at y = -1."""

    type = "plot.showcase"
    building: Part

    def negotiate(self, site: Site) -> Contract:
        building, box = self.building, site.within
        if box and box.y0 > -1:
            why = f"cannot lie within {box}, since its ground is at y = -1; start the box there or lower"
            raise site.refusal("showcase.within", why)
        if box:  # the ground takes the lowest layer, and the track the last row
            building = constrain(building, within=box._replace(y0=box.y0 + 1, z1=box.z1 - 1))
        house = site.preview("building", building)
        outline = Outline.of(site, house)
        assert house.envelope
        style = stated_style(house.fact(STYLE))
        soil = _SOIL_OF_CLIMATE.get(style.climates[0], _GRASS) if style else _GRASS
        if box and box.y0 >= -1:  # there is nothing under the surface to hold sand or gravel
            soil = _GRASS._replace(track=("dirt_path", "coarse_dirt"))
        lawn = _Lawn(house.envelope, outline.base.moved(*outline.door), outline.door, soil, box)
        return Contract(plan=(lawn, building))

    def realise(self, build: Build, plan: tuple["_Lawn", Part]) -> None:
        lawn, building = plan
        build.place("ground", lawn)
        build.place("building", building)
        build.place("meadow", Meadow(density=noise(5, 0.4) + 0.25, flowers=1.6))


@dataclass(frozen=True)
class _Lawn(Component):
    """Grass with a ragged edge round a building's base, and a track from its door to the south edge."""

    type = "terrain.lawn"
    around: Box
    base: Region
    door: Pos
    soil: _Soil
    #: The box that it must keep to, if any.
    within: Box | None

    @property
    def parameters(self) -> dict[str, object]:
        return {}

    def offer(self) -> Offer:
        return Offer(provides=("ground",))

    def negotiate(self, site: Site) -> Contract:
        margin = max(_MARGIN, (_NARROWEST_LAWN - min(self.base.bounds.size[::2])) // 2)
        area = Box.around([self.base.bounds.grown(margin), self.around]).layers(-1)
        area = area.clipped(self.within) if self.within else area
        x, z = np.indices(area.size[::2], np.int64)
        to_edges = from_edge(x.shape)
        trimmed = _EDGE_NOISE(x, z, site.random("edge").seed)
        columns = (np.add(*to_edges) >= _CORNER_CUT + 2 * trimmed) & (np.minimum(*to_edges) >= trimmed)
        door_x, _, door_z = self.door
        lawn = Region.from_mask(columns[:, None], area.low)
        lawn |= self.base.swept(Box(-2, 0, -2, 2, 0, 2)) & area
        # The ground reaches past deep eaves on every side, so that the schematic has open sky all round them.
        under = self.around.layers(-1)
        lawn |= Region.of(under._replace(x0=under.x0 + _CORNER_CUT, x1=under.x1 - _CORNER_CUT)) & area
        lawn |= Region.of(under._replace(z0=under.z0 + _CORNER_CUT, z1=under.z1 - _CORNER_CUT)) & area
        lawn |= Box(door_x - 2, -1, door_z, door_x + 2, -1, area.z1).clipped(area)
        track = Region.of(Box(door_x - 1, -1, door_z, door_x + 1, -1, area.z1).clipped(area))
        return Contract(
            ports=[Port("surface", "ground", (lawn - track).moved(dy=1), backing=(0, -1, 0))],
            claims=[
                Claim("known", area.layers(self.base.bounds.y0 - 1, self.around.y1)),
                Claim("clear", track.swept(Box(0, 1, 0, 0, 2, 0))),
            ],
            grants=[Grant(EXCAVATE)],
            plan=(lawn, track),
        )

    def realise(self, build: Build, plan: tuple[Region, Region]) -> None:
        lawn, track = plan
        seed = build.site.random("track").seed
        depth = self.base.bounds.y0
        cellar = (self.base - self.base.bounds.layers(-1)).swept(Box(0, 1, 0, 0, -depth, 0))
        subsoil = lawn.swept(Box(0, min(-1, depth + 1), 0, 0, -1, 0)) - cellar
        build.put(subsoil & self.within if self.within else subsoil, self.soil.below)
        build.put(lawn - cellar, self.soil.surface)
        build.put(self.base - cellar, self.soil.under_the_building)
        x, _, z = unpack(track.keys)
        blocks = np.array([block(name).id for name in self.soil.track], np.uint16)
        build.put(track, blocks[(white(seed, x, z) * len(blocks)).astype(np.int64)])
