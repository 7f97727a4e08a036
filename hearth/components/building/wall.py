"""A framed wall whose bays take windows and doors."""

from dataclasses import dataclass

from hearth.components.building.materials import Materials
from hearth.geometry import Box, Region
from hearth.kernel import SHARE, Build, Component, Contract, Grant, Offer, Param, Permit, Port, Site
from hearth.rules import airtight, solid

#: From one post to the next.
BAY = 4


@dataclass(frozen=True)
class Wall(Component):
    """It runs east from the origin with its face at z = 0. A wall that meets it may share a post."""

    type = "wall.framed"
    bays: Param[int] = 2
    height: Param[int] = 4
    thickness: Param[int] = 1
    materials: Materials = Materials()

    def offer(self) -> Offer:
        return Offer(provides=("window", "door"), guarantees=(airtight.id,))

    def negotiate(self, site: Site) -> Contract:
        bays = site.choose("bays", self.bays, lambda bays: bays >= 1, "a wall has at least one bay")
        height = site.choose("height", self.height, lambda height: height >= 3, "a door or window needs 3")
        back = 1 - site.choose(
            "thickness", self.thickness, lambda thickness: thickness >= 1, "a wall is at least 1 thick"
        )
        body = Box(0, 0, back, bays * BAY, height - 1, 0)
        posts = Region.of(*(Box(x, 0, back, x, height - 1, 0) for x in range(0, body.x1 + 1, BAY)))
        middles = range(BAY // 2, body.x1, BAY)
        terms = {"wood": self.materials.wood}
        return Contract(
            body,
            ports=[
                Port.at(
                    "windows",
                    "window",
                    [(x, 1, 0) for x in middles],
                    slot=Box(-1, 0, back, 1, 1, 0),
                    inset=True,
                    terms=terms,
                ),
                Port.at(
                    "doors",
                    "door",
                    [(x, 0, 0) for x in middles],
                    slot=Box(0, 0, back, 0, 1, 0),
                    inset=True,
                    terms=terms,
                ),
            ],
            permits=[Permit(SHARE, posts)],
            grants=[Grant(SHARE, posts)],
            invariants=[airtight(body, behind=(0, 0, back - 1)), solid(posts)],
            plan=(body, posts),
        )

    def realise(self, build: Build, plan: tuple[Box, Region]) -> None:
        body, posts = plan
        build.put(body, self.materials.infill)
        build.put(posts, self.materials.frame)
