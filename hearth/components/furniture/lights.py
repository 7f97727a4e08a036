"""Lights."""

from dataclasses import dataclass

from hearth.geometry import Box
from hearth.kernel import Build, Claim, Component, Contract, Offer, Site


@dataclass(frozen=True)
class Lantern(Component):
    """It hangs from a ceiling."""

    type = "light.lantern"

    def offer(self) -> Offer:
        return Offer(needs="ceiling")

    def negotiate(self, site: Site) -> Contract:
        return Contract(Box(0, 0, 0, 0, 0, 0), claims=[Claim("support", Box(0, 1, 0, 0, 1, 0))])

    def realise(self, build: Build, plan: None) -> None:
        build.put((0, 0, 0), "lantern[hanging=true]")


@dataclass(frozen=True)
class LampPost(Component):
    """A lantern on a post."""

    type = "light.post"

    def negotiate(self, site: Site) -> Contract:
        return Contract(Box(0, 0, 0, 0, 4, 0), claims=[Claim("support", Box(0, -1, 0, 0, -1, 0))])

    def realise(self, build: Build, plan: None) -> None:
        for y, name in enumerate(("stone_bricks", "stone_brick_wall", "spruce_fence", "spruce_fence", "lantern")):
            build.put((0, y, 0), name)
