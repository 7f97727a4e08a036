"""A gabled roof."""

from dataclasses import dataclass

from hearth.blocks import block
from hearth.components.building.materials import Materials
from hearth.geometry import Box, Region
from hearth.kernel import Build, Component, Contract, Offer, Site
from hearth.rules import lit, sealed


@dataclass(frozen=True)
class GableRoof(Component):
    """It covers a ceiling at y = -1, with its ridge along x and an overhang of 1. The span is odd."""

    type = "roof.gable"
    length: int = 9
    span: int = 9
    materials: Materials = Materials()

    def offer(self) -> Offer:
        return Offer(guarantees=(sealed.id,))

    def negotiate(self, site: Site) -> Contract:
        span = site.choose("span", self.span, lambda span: span >= 5 and span % 2 == 1, "a ridge needs a middle")
        ridge = span // 2
        loft = Region.of(*(Box(1, y, y + 1, self.length - 2, y, span - 2 - y) for y in range(ridge)))
        return Contract(Box(-1, -1, -1, self.length, ridge + 1, span), obligations=[sealed(loft), lit(loft)])

    def realise(self, build: Build, plan: None) -> None:
        materials, ridge, last = self.materials, self.span // 2, self.length - 1
        for y in range(ridge):
            for x in (0, last):
                build.put(Box(x, y, y + 1, x, y, self.span - 2 - y), materials.infill)
        for x in (0, last):
            build.put(Box(x, 0, ridge, x, ridge, ridge), materials.frame)
        for y in range(-1, ridge):
            for z, uphill in ((y, "south"), (self.span - 1 - y, "north")):
                build.put(Box(0, y, z, last, y, z), block(f"{materials.roof}_stairs", facing=uphill))
                for verge in (-1, self.length):
                    build.put((verge, y, z), block(f"{materials.wood}_stairs", facing=uphill))
                    inward, downhill = (1, "north") if uphill == "south" else (-1, "south")
                    build.put((verge, y, z + inward), block(f"{materials.wood}_stairs", facing=downhill, half="top"))
        build.put(Box(-1, ridge, ridge, self.length, ridge, ridge), f"{materials.wood}_planks")
        build.put([(x, ridge - 1, ridge) for x in (-1, self.length)], f"{materials.wood}_planks")
        # Monsters would spawn in a dark loft.
        build.put([(x, 0, ridge) for x in range(2, last, 4)], "lantern")
