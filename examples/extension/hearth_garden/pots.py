"""A window, a flower pot, a stand that holds such pots, and the rule that the stand guarantees."""

from collections.abc import Iterator
from dataclasses import dataclass

from hearth import (
    Box,
    Build,
    Check,
    Claim,
    Component,
    Contract,
    Finding,
    Offer,
    Param,
    Permit,
    Port,
    Region,
    Site,
    between,
    one_of,
    rule,
)
from hearth.environment import CLEAR, EXCAVATE


@rule("garden.flowering")
def flowering(check: Check) -> Iterator[Finding]:
    """`flowering(cells)`: a potted plant stands in each."""
    for at in Region.of(check.space):
        if not check.blocks.state(at).name.startswith("potted_"):
            yield at, "has no potted plant"


@dataclass(frozen=True)
class StainedWindow(Component):
    """Fits any wall's window slot, as the built-in windows do."""

    type = "window.stained"
    colour: Param[str] = one_of("orange", "cyan", "purple")

    def offer(self) -> Offer:
        return Offer(needs="window")

    def negotiate(self, site: Site) -> Contract:
        return Contract(site.port.slot, plan=site.choose("colour", self.colour))

    def realise(self, build: Build, plan: str) -> None:
        build.put(build.site.port.slot, f"{plan}_stained_glass")


@dataclass(frozen=True)
class Pot(Component):
    """A flower in a pot, on a shelf."""

    type = "plant.potted"
    flower: Param[str] = one_of("poppy", "cornflower", "allium")

    def offer(self) -> Offer:
        return Offer(needs="shelf")

    def negotiate(self, site: Site) -> Contract:
        return Contract(Box(0, 0, 0, 0, 0, 0), plan=site.choose("flower", self.flower))

    def realise(self, build: Build, plan: str) -> None:
        build.put((0, 0, 0), f"potted_{plan}")


@dataclass(frozen=True)
class FlowerStand(Component):
    """A low wall, let into the ground, with a pot on each block."""

    type = "garden.stand"
    length: Param[int] = between(2, 4)
    pot: Component = Pot()

    def offer(self) -> Offer:
        return Offer(needs="ground", guarantees=(flowering.id,))

    def negotiate(self, site: Site) -> Contract:
        wall = Box(0, -1, 0, site.choose("length", self.length) - 1, 0, 0)
        shelf = wall.layers(1)
        return Contract(
            wall.layers(-1, 1),
            ports=[Port.at("top", "shelf", shelf)],
            claims=[Claim("support", wall.layers(-2))],
            permits=[Permit(EXCAVATE, wall, wall.volume), Permit(CLEAR)],
            obligations=[flowering(shelf)],
            plan=wall,
        )

    def realise(self, build: Build, plan: Box) -> None:
        build.put(plan, "mud_bricks")
        for x in range(plan.x1 + 1):
            build.attach(f"pot_{x + 1}", self.pot, build.id, (x, 0))
