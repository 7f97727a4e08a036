"""The built-in windows, flower boxes and awnings. To add a kind of window, subclass `Window` and put it in `WINDOWS`.

Each window fits a wall's slot of any thickness, and leaves the wall airtight.
"""

from dataclasses import dataclass
from functools import cache
from typing import ClassVar, NamedTuple

from hearth import Box, Build, Component, Contract, Grant, Offer, Param, Permit, Port, Site, one_of
from hearth.blocks import State, block
from hearth.components import palette_at
from hearth.toolkit import Stamp, is_masonry, state_of

#: The name of the permit with which a flower box or an awning may replace a window's trimmings.
DRESS = "dress"
_DRESSING = Box(-1, -1, 0, 1, 1, 1)
#: Trapdoors that have no holes to see through.
_OPAQUE_TRAPDOORS = ("spruce_trapdoor", "dark_oak_trapdoor")


class Trimmings(NamedTuple):
    """The stamp rows, three wide, that go outside a window: below it, beside each of its blocks, and above it."""

    below: str = "-"
    beside: str = "-"
    above: str = "-"


@cache
def _stamp(trimmings: Trimmings, height: int) -> Stamp:
    below, beside, above = trimmings
    layers = [below, *(beside for _ in range(height)), above]
    return Stamp(" / ".join(layers), corner=(-1, -1, 1))


class Window(Component):
    """Glass as high as its slot in the wall's outer face, with air behind it, and trimmings where they fit."""

    width: ClassVar[int] = 1
    fill: ClassVar[str] = "pane"
    #: Whether the narrow windows and oriels that go with it have glass.
    glazed: ClassVar[bool] = True
    #: In a wooden wall, and in masonry.
    trimmings: ClassVar[tuple[Trimmings, Trimmings]] = (Trimmings(), Trimmings())

    def offer(self) -> Offer:
        provides = ("sill", "lintel", "jambs") if self._has_jambs else ("sill", "lintel")
        return Offer(needs="window", size=(self.width, 2, 1), provides=provides)

    @property
    def _has_jambs(self) -> bool:
        return self.trimmings[0].beside != "-"

    def negotiate(self, site: Site) -> Contract:
        slot = site.port.slot
        outside = Box(-2, -2, 1, 2, slot.y1 + 2, 2)
        ports = [
            Port.at(kind, kind, (0, y, 1), slot=_DRESSING, capacity=1)
            for kind, y in (("sill", -1), ("lintel", slot.y1 + 1))
        ]
        if self._has_jambs:
            ports.append(Port.at("jambs", "jambs", [(-1, 0, 1), (1, 0, 1)], capacity=0))
        masonry = is_masonry(site.port)
        return Contract(Box.around([slot, outside]), ports, grants=[Grant(DRESS, outside)], plan=(slot, masonry))

    def realise(self, build: Build, plan: tuple[Box, bool]) -> None:
        slot, masonry = plan
        half = self.width // 2
        opening = Box.spanning((-half, slot.y0, slot.z0), (half, slot.y1, slot.z1))
        if opening.z0 < 0:
            build.put(opening, "air")
        build.put(Box.spanning((-half, slot.y0, 0), opening.high), self.glazing(build))
        _stamp(self.trimmed(slot.size[1], masonry), slot.size[1]).adorn(build, palette_at(build.site))

    def trimmed(self, height: int, masonry: bool) -> Trimmings:
        """The trimmings for a window of some height, in a wall of wood or masonry."""
        return self.trimmings[masonry]

    def glazing(self, build: Build) -> State:
        """The block that fills the opening."""
        pane = state_of(self.fill, palette_at(build.site))
        return pane.but(east=True, west=True) if "east" in pane else pane


@dataclass(frozen=True)
class Casement(Window):
    """A window one block wide, which in masonry has a sill."""

    type = "window.casement"
    trimmings = (Trimmings(), Trimmings("- corbel^"))


@dataclass(frozen=True)
class ShutteredWindow(Window):
    """A window one block wide, between open shutters."""

    type = "window.shuttered"
    trimmings = (Trimmings(beside="shutter - shutter"),) * 2


@dataclass(frozen=True)
class WideWindow(Window):
    """Glass across the whole bay."""

    type = "window.wide"
    width = 3
    trimmings = (Trimmings("shelf shelf shelf"),) * 2


@dataclass(frozen=True)
class LatticeWindow(Window):
    """A wooden screen across the bay."""

    type = "window.lattice"
    width = 3
    fill = "shutter^"

    def glazing(self, build: Build) -> State:
        screen = super().glazing(build)
        return block("oak_trapdoor", facing="north", open=True) if screen.name in _OPAQUE_TRAPDOORS else screen


@dataclass(frozen=True)
class ArchedWindow(Window):
    """A window one block wide, under an arched hood. `stain` colours its glass."""

    type = "window.arched"
    stain: Param[str | None] = None
    trimmings = (Trimmings(above="step> board step<"), Trimmings(above="coping> keystone coping<"))

    def trimmed(self, height: int, masonry: bool) -> Trimmings:
        """A window only two high gets no hood, which would hide it."""
        return self.trimmings[masonry] if height > 2 else Casement.trimmings[masonry]

    def glazing(self, build: Build) -> State:
        stain = build.site.choose("stain", self.stain)
        return block(f"{stain}_stained_glass_pane", east=True, west=True) if stain else super().glazing(build)


@dataclass(frozen=True)
class Slit(Window):
    """A barred opening one block wide, with no trimmings."""

    type = "window.slit"
    fill = "iron_bars"

    def offer(self) -> Offer:
        return Offer(needs="window", size=(1, 2, 1))


@dataclass(frozen=True)
class OrielWindow(Window):
    """A bay window that stands out on brackets, under a little roof of its own."""

    type = "window.oriel"
    width = 3
    trimmings = (Trimmings("bracket^ bracket^ bracket^", above="tile^ tile^ tile^"),) * 2

    def realise(self, build: Build, plan: tuple[Box, bool]) -> None:
        super().realise(build, plan)
        build.adorn(Box(-1, 0, 1, 1, plan[0].y1, 1), palette_at(build.site).glass)


@dataclass(frozen=True)
class Grille(LatticeWindow):
    """A wooden screen one block wide, at the inner face of the wall, so that the opening looks deep."""

    type = "window.grille"
    width = 1
    fill = "shutter"
    glazed = False
    trimmings = (Trimmings(above="- lid"), Trimmings())


@dataclass(frozen=True)
class Louvre(LatticeWindow):
    """A wooden screen across the bay, under a shutter that is propped open."""

    type = "window.louvre"
    glazed = False
    trimmings = (Trimmings(above="lid lid lid"),) * 2


@dataclass(frozen=True)
class ScreenedBay(LatticeWindow):
    """A box of wooden screens that stands out on brackets."""

    type = "window.screened-bay"
    glazed = False
    trimmings = (Trimmings("bracket^ board bracket^", above="{joinery}_slab " * 3),) * 2

    def realise(self, build: Build, plan: tuple[Box, bool]) -> None:
        super().realise(build, plan)
        rows = plan[0].size[1]
        sides = " / ".join(["shutter< - - - shutter>"] * rows)
        front = " / ".join(["- shutter shutter shutter"] * rows)
        Stamp(sides, front, corner=(-2, 0, 1)).adorn(build, palette_at(build.site))


@dataclass(frozen=True)
class OpenArch(Component):
    """A bay with no glass, for a room that names it among its openings."""

    type = "opening.arch"

    def offer(self) -> Offer:
        return Offer(needs="window", size=(3, 2, 1))

    def negotiate(self, site: Site) -> Contract:
        in_masonry = "arch" if site.port.terms.get("plastered") else "corbel"
        return Contract(site.port.slot, plan=in_masonry if is_masonry(site.port) else "bracket")

    def realise(self, build: Build, spring: str) -> None:
        slot = build.site.port.slot
        build.put(slot, "air")
        Stamp(f"{spring}< - {spring}>", corner=(-1, slot.y1, 0)).put(build, palette_at(build.site))


@dataclass(frozen=True)
class FlowerBox(Component):
    """A planter under a window."""

    type = "planter.box"
    flower: Param[str] = one_of("poppy", "red_tulip", "cornflower", "allium", "oxeye_daisy")
    _BOX = Stamp("- bracket^ - / panel< moss_block panel>", "- / - panel", corner=(-1, -1, 0))

    def offer(self) -> Offer:
        return Offer(needs="sill")

    def negotiate(self, site: Site) -> Contract:
        return Contract(
            self._BOX.bounds.grown(0, up=1), permits=[Permit(DRESS)], plan=site.choose("flower", self.flower)
        )

    def realise(self, build: Build, plan: str) -> None:
        self._BOX.put(build, palette_at(build.site))
        build.adorn((0, 1, 0), plan)


@dataclass(frozen=True)
class Awning(Component):
    """Striped cloth over a window."""

    type = "awning.striped"
    _CLOTH = Stamp("shelf shelf shelf / cloth white_carpet cloth", corner=(-1, 0, 0))

    def offer(self) -> Offer:
        return Offer(needs="lintel")

    def negotiate(self, site: Site) -> Contract:
        return Contract(self._CLOTH.bounds, permits=[Permit(DRESS)])

    def realise(self, build: Build, plan: None) -> None:
        self._CLOTH.put(build, palette_at(build.site))


WINDOWS: dict[str, Window] = {
    "casement": Casement(),
    "shuttered": ShutteredWindow(),
    "wide": WideWindow(),
    "lattice": LatticeWindow(),
    "arched": ArchedWindow(),
    "oriel": OrielWindow(),
    "grille": Grille(),
    "louvre": Louvre(),
    "screened-bay": ScreenedBay(),
    "slit": Slit(),
}
