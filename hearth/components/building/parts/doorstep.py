"""Builds the doorstep of a small house, with a lantern and a few things that stand about the door."""

from collections.abc import Mapping
from dataclasses import dataclass
from typing import Any

from hearth.components.common.palette_lookup import palette_at
from hearth.geometry import Box, Frame, Region
from hearth.kernel import Build, Claim, Component, Contract, Site
from hearth.toolkit.gradients import blend
from hearth.toolkit.stamps import Stamp, state_of

#: These hang before the top of the door. A hood is for a wall that has no eave just above.
_LAMP = Stamp("- lamp / - fence")
_HOODS = (
    _LAMP,
    Stamp("- - lamp / tileslab tileslab tileslab", corner=(-1, 0, 0)),
    Stamp("bracket^ - lamp / tile^ tile^ tile^", corner=(-1, 0, 0)),
)
_BY_THE_DOOR = (
    Stamp("composter"),
    Stamp("bush"),
    Stamp("decorated_pot"),
    Stamp("oak_log / potted_red_tulip"),
    Stamp("stripped_oak_log / potted_cornflower"),
    Stamp("tub"),
    Stamp("pumpkin"),
)


@dataclass(frozen=True)
class Doorstep(Component):
    """Paving level with the ground, or steps from the wall down to it. Its origin is on the ground before the door."""

    type = "steps.doorstep"
    #: How far the door is above the ground.
    rise: int
    #: Whether an eave is just above the door's frame.
    under_eave: bool
    #: The x of its lantern, 1 or -1; or 0 if the door has lanterns of its own.
    lamp_side: int

    @property
    def parameters(self) -> Mapping[str, Any]:
        return {"rise": self.rise}

    def negotiate(self, site: Site) -> Contract:
        way = [(0, self.rise - z + height, z) for z in range(max(1, self.rise)) for height in range(3 if z else 2)]
        return Contract(Box(-2, -1, 0, 2, self.rise + 3, self.rise), claims=[Claim("clear", Region.of(way))])

    def realise(self, build: Build, plan: None) -> None:
        palette = palette_at(build.site)
        stream = build.site.random("doorstep")
        if self.rise == 0:
            paving = Region.of(Box(-1, -1, 0, 1, -1, 0))
            build.put(paving, blend(palette.base, paving.keys, -1, 2, stream.seed))
        for z in range(self.rise):
            top = self.rise - 1 - z
            build.put(Box(-1, 0, z, 1, top - 1, z), palette.base[-1])
            build.put(Box(-1, top, z, 1, top, z), state_of("coping^", palette))
        if self.lamp_side:
            hood = _LAMP if self.under_eave else stream.pick(_HOODS)
            hood.adorn(build, palette, [Frame((0, self.rise + 2, 0), mirrored=self.lamp_side < 0)])
        if self.lamp_side and self.rise == 0:
            stream.pick(_BY_THE_DOOR).adorn(build, palette, [Frame((self.lamp_side, 0, 0))])
