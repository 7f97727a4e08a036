"""A door, with room to stand on both sides."""

from dataclasses import dataclass

from hearth.blocks import block
from hearth.geometry import Box, Region
from hearth.kernel import ADJUST, Build, Claim, Component, Contract, Grant, Offer, Site


@dataclass(frozen=True)
class Door(Component):
    """It hangs at the inner face of its wall. Others may open it under a permit to adjust."""

    type = "door.plank"

    def offer(self) -> Offer:
        return Offer(needs="door", size=(1, 2, 1))

    def negotiate(self, site: Site) -> Contract:
        slot = site.port.slot
        passage = Box(0, 0, slot.z0 - 1, 0, 1, 1)
        return Contract(
            slot,
            claims=[Claim("clear", passage), Claim("support", Region.of((0, -1, slot.z0)))],
            grants=[Grant(ADJUST)],
            plan=(slot, site.port.terms.get("wood", "spruce")),
        )

    def realise(self, build: Build, plan: tuple[Box, str]) -> None:
        slot, wood = plan
        build.put(Box(0, 0, slot.z0, 0, 1, 0), "air")
        for y, half in enumerate(("lower", "upper")):
            build.put((0, y, slot.z0), block(f"{wood}_door", facing="south", half=half))
