"""Windows. Each fits a wall's `window` slot of any thickness and leaves the wall airtight."""

from dataclasses import dataclass

from hearth.blocks import block
from hearth.geometry import Box
from hearth.kernel import Build, Component, Contract, Offer, Site

_GLASS = "glass_pane"


class _Window(Component):
    def offer(self) -> Offer:
        return Offer(needs="window", size=(3, 2, 1))

    def negotiate(self, site: Site) -> Contract:
        slot = site.port.slot
        envelope = slot._replace(y0=slot.y0 - 1, z1=slot.z1 + 1)
        return Contract(envelope, plan=(slot, site.port.terms.get("wood", "spruce")))


def _glaze(build: Build, light: Box) -> None:
    """Glass in the wall's face, and an open reveal behind it."""
    build.put(light, "air")
    build.put(light._replace(z0=light.z1), _GLASS)


@dataclass(frozen=True)
class ShutteredWindow(_Window):
    """One tall light between open shutters."""

    type = "window.shuttered"

    def realise(self, build: Build, plan: tuple[Box, str]) -> None:
        slot, wood = plan
        _glaze(build, slot._replace(x0=0, x1=0))
        for x in (-1, 1):
            build.adorn(Box(x, slot.y0, 1, x, slot.y1, 1), block(f"{wood}_trapdoor", facing="south", open=True))


@dataclass(frozen=True)
class WideWindow(_Window):
    """Glass across the whole bay, over a sill."""

    type = "window.wide"

    def realise(self, build: Build, plan: tuple[Box, str]) -> None:
        slot, wood = plan
        _glaze(build, slot)
        build.adorn(Box(slot.x0, -1, 1, slot.x1, -1, 1), block(f"{wood}_trapdoor", facing="south", half="top"))
