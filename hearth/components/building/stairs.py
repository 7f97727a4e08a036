"""A straight flight through the floor above."""

from dataclasses import dataclass

from hearth.blocks import block
from hearth.components.building.floor import STAIRWELL
from hearth.geometry import Box, Region
from hearth.kernel import Build, Claim, Component, Contract, Offer, Permit, Site
from hearth.rules import route

_HEADROOM = 3


def stairwell(rise: int) -> Box:
    """The cells of the upper floor that a flight opens, in the flight's frame."""
    return Box(rise - _HEADROOM, rise - 1, 0, rise, rise - 1, 0)


@dataclass(frozen=True)
class Stairs(Component):
    """It climbs east from a landing at the origin. The top tread lies in the upper floor; a rail guards the south."""

    type = "stairs.straight"
    rise: int = 5
    wood: str = "spruce"

    def offer(self) -> Offer:
        return Offer(guarantees=(route.id,))

    def negotiate(self, site: Site) -> Contract:
        rise = site.choose("rise", self.rise, lambda rise: rise > _HEADROOM, "a player must fit under the floor")
        standing = Region.of([(x, min(x, rise), 0) for x in range(rise + 2)])
        headroom = standing.swept(Box(0, 0, 0, 0, _HEADROOM - 1, 0))
        return Contract(
            Box(0, 0, 0, rise + 1, rise + _HEADROOM, 1),
            claims=[Claim("clear", headroom | Box(0, 0, 1, 0, 1, 1) | Box(rise + 1, rise, 1, rise + 1, rise + 1, 1))],
            permits=[Permit(STAIRWELL, stairwell(rise))],
            invariants=[route(headroom | standing.moved(dy=-1), start=(0, 0, 0), stops=(rise + 1, rise, 0))],
        )

    def realise(self, build: Build, plan: None) -> None:
        well, stair = stairwell(self.rise), block(f"{self.wood}_stairs", facing="east")
        build.put(well, "air")
        for x in range(1, self.rise + 1):
            build.put((x, x - 1, 0), stair)
            if x > 1:
                build.put((x, x - 2, 0), stair.but(facing="west", half="top"))
        rail = Box(well.x0 - 1, self.rise, 1, well.x1 - 1, self.rise, 1)
        build.put(Region.of(rail, (rail.x0, self.rise, 0)), f"{self.wood}_fence")
