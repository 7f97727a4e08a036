"""Furniture that stands against a wall and faces the room."""

from collections.abc import Mapping
from dataclasses import dataclass, field

from hearth.blocks import block, container
from hearth.geometry import Box
from hearth.kernel import Build, Claim, Component, Contract, Offer, Param, Site, one_of


def _standing(site: Site, body: Box, plan: object = None) -> Contract:
    """A piece keeps the floor before it free, and the cell above it, so that it can be reached and opened."""
    access = body._replace(y1=1, z0=1, z1=1)
    if not site.read(body).free.all():
        raise site.refusal("furniture.room", "something is in its place")
    claims = [Claim("support", body.layers(-1)), Claim("clear", access), Claim("clear", body.layers(1))]
    return Contract(body, claims=claims, plan=plan)


@dataclass(frozen=True)
class Bed(Component):
    """It lies along the wall."""

    type = "furniture.bed"
    colour: Param[str] = one_of("red", "blue", "green", "white", "yellow")

    def offer(self) -> Offer:
        return Offer(needs="wallside")

    def negotiate(self, site: Site) -> Contract:
        return _standing(site, Box(0, 0, 0, 1, 0, 0), site.choose("colour", self.colour))

    def realise(self, build: Build, plan: str) -> None:
        for x, part in enumerate(("head", "foot")):
            build.put((x, 0, 0), block(f"{plan}_bed", facing="west", part=part))


@dataclass(frozen=True)
class Fitting(Component):
    """One block, such as a chest or a furnace, with what it holds."""

    type = "furniture.fitting"
    name: Param[str]
    holds: Mapping[str, int] = field(default_factory=dict)

    def offer(self) -> Offer:
        return Offer(needs="wallside")

    def negotiate(self, site: Site) -> Contract:
        return _standing(site, Box(0, 0, 0, 0, 0, 0), site.choose("name", self.name))

    def realise(self, build: Build, plan: str) -> None:
        state = block(plan)
        build.put(
            (0, 0, 0),
            state.but(facing="south") if "facing" in state else state,
            container(self.holds) if self.holds else None,
        )
