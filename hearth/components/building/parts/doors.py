"""The built-in doors, and the arch between rooms. To add a kind of door, subclass `Door` and put it in `DOORS`.

Each fits a wall's slot of any thickness, and keeps space to stand on both sides.
"""

from dataclasses import dataclass
from typing import ClassVar

from hearth import ADJUST, Box, Build, Claim, Component, Contract, Grant, Offer, Region, Site
from hearth.blocks import block
from hearth.components import palette_at
from hearth.toolkit import Stamp

_LANTERNS = Stamp("lamp - lamp / fence - fence", corner=(-1, 2, 1))


@dataclass(frozen=True)
class Door(Component):
    """A plain door at the inner face of its wall. Others may open it under a permit to adjust."""

    type = "door.plank"
    #: What is set round it through the wall's thickness, and what is added outside.
    surround: ClassVar[Stamp | None] = None
    outside: ClassVar[Stamp | None] = None

    def offer(self) -> Offer:
        return Offer(needs="door", size=(3, 3, 1) if self.surround else (1, 2, 1))

    def negotiate(self, site: Site) -> Contract:
        slot = site.port.slot
        claims = [Claim("clear", Box(0, 0, slot.z0 - 1, 0, 1, 1)), Claim("support", Region.of((0, -1, slot.z0)))]
        return Contract(Box.around([slot, Box(-2, 0, 1, 2, 3, 1)]), claims=claims, grants=[Grant(ADJUST)], plan=slot)

    def realise(self, build: Build, plan: Box) -> None:
        palette = palette_at(build.site)
        if self.surround:
            for z in range(plan.z0, 1):
                build.put(self.surround.cells.moved(dz=z), self.surround.states(palette))
        build.put(Box(0, 0, plan.z0, 0, 1, 0), "air")
        for y, half in enumerate(("lower", "upper")):
            build.put((0, y, plan.z0), block(f"{self.wood(build)}_door", facing="south", half=half))
        if self.outside:
            self.outside.adorn(build, palette)

    def wood(self, build: Build) -> str:
        """The kind of wood that the door itself is made of."""
        return palette_at(build.site).joinery


@dataclass(frozen=True)
class FramedDoor(Door):
    """A door between posts and under a lintel, with a lantern at each side."""

    type = "door.framed"
    surround = Stamp("post - post / post - post / post beam post", corner=(-1, 0, 0))
    outside = _LANTERNS


@dataclass(frozen=True)
class GlazedDoor(Door):
    """A door with glass at each side."""

    type = "door.glazed"
    surround = Stamp("post - post / glass - glass / beam beam beam", corner=(-1, 0, 0))
    outside = _LANTERNS


@dataclass(frozen=True)
class ArchedDoor(Door):
    """A door in dressed stone, under an arch that stands out from the wall."""

    type = "door.arched"
    surround = Stamp("ashlar - ashlar / ashlar - ashlar / ashlar ashlar ashlar", corner=(-1, 0, 0))
    outside = Stamp(
        "- pier - pier - / - pier - pier - / lamp corbel< - corbel> lamp / fence coping> ashlar coping< fence",
        corner=(-2, 0, 1),
    )


@dataclass(frozen=True)
class ScreenDoor(Door):
    """A door that looks like one leaf of a latticed screen."""

    type = "door.screen"
    surround = Stamp("shutter^ - shutter^ / shutter^ - shutter^ / beam beam beam", corner=(-1, 0, 0))
    outside = _LANTERNS

    def wood(self, build: Build) -> str:
        return palette_at(build.site).shutter


@dataclass(frozen=True)
class Archway(Component):
    """An opening with no door, between rooms."""

    type = "door.archway"

    def offer(self) -> Offer:
        return Offer(needs="door", size=(1, 3, 1))

    def negotiate(self, site: Site) -> Contract:
        offered = site.port.slot
        slot = Box.spanning((0, offered.y0, offered.z0), (0, offered.y1, offered.z1))
        return Contract(slot, claims=[Claim("clear", Box(0, 0, slot.z0 - 1, 0, 1, 1), ("rug",))], plan=slot)

    def realise(self, build: Build, plan: Box) -> None:
        build.put(plan, "air")
        build.put(plan.layers(2), f"{palette_at(build.site).joinery}_slab[type=top]")


DOORS: dict[str, Door] = {
    "plank": Door(),
    "framed": FramedDoor(),
    "glazed": GlazedDoor(),
    "arched": ArchedDoor(),
    "screen": ScreenDoor(),
}
