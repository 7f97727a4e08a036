"""A floor, which is also the ceiling of what lies beneath."""

from dataclasses import dataclass

from hearth.components.building.materials import Materials
from hearth.geometry import Box, Region
from hearth.kernel import Build, Component, Contract, Grant, Site

#: The purpose for which boards give way to a stair.
STAIRWELL = "stairwell"


@dataclass(frozen=True)
class Floor(Component):
    """Boards inside a rim: of stone on the ground, and of beams above it."""

    type = "floor.boards"
    width: int = 9
    depth: int = 9
    on_ground: bool = True
    materials: Materials = Materials()

    def negotiate(self, site: Site) -> Contract:
        deck = Box(0, 0, 0, self.width - 1, 0, self.depth - 1)
        return Contract(deck, grants=[Grant(STAIRWELL, deck.grown(-1, 0, 0))], plan=deck)

    def realise(self, build: Build, plan: Box) -> None:
        build.put(plan, "oak_planks")
        rim = Region.of(plan) - plan.grown(-1, 0, 0)
        if self.on_ground:
            build.put(rim, self.materials.base)
            return
        for x, y, z in rim:
            along_x, along_z = z in (plan.z0, plan.z1), x in (plan.x0, plan.x1)
            build.put(
                (x, y, z), f"{self.materials.frame}[axis={'y' if along_x and along_z else 'x' if along_x else 'z'}]"
            )
