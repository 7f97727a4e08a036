"""A round basin dug into the ground."""

from dataclasses import dataclass
from typing import NamedTuple

from hearth.components.common.shapes import disc
from hearth.environment import CLEAR, EXCAVATE, survey
from hearth.geometry import Box, Region
from hearth.kernel import Build, Claim, Component, Contract, Offer, Param, Permit, Site, between
from hearth.rules import contained

#: In blocks: how far the ground may lie above or below the rim.
_UNEVENNESS = 1


class _Basin(NamedTuple):
    lining: Region
    water: Region
    cut: Region


@dataclass(frozen=True)
class Pool(Component):
    """A round pool in a stone basin, whose rim is level with the ground at its middle.

    `radius` and `depth` are those of the water, in blocks, and at least 1. Attach it to dry ground that lies within 1
    block of the rim's height.
    """

    type = "pool.round"
    radius: Param[int] = between(2, 3)
    depth: Param[int] = between(1, 2)

    def offer(self) -> Offer:
        return Offer(needs="ground", guarantees=(contained.id,))

    def negotiate(self, site: Site) -> Contract:
        radius = site.choose("radius", self.radius, lambda radius: radius >= 1, "it must hold water")
        depth = site.choose("depth", self.depth, lambda depth: depth >= 1, "it must hold water")
        envelope = Box(0, -1, 0, 0, -1, 0).grown(radius + 1, up=_UNEVENNESS + 2, down=depth)
        ground = survey(site, envelope.grown(0, up=1, down=1))
        outline = disc(radius + 1)
        for x, _, z in outline:
            if abs(ground.height[ground.index(x, z)] + 1) > _UNEVENNESS or ground.flooded[ground.index(x, z)]:
                raise site.refusal("pool.ground", f"needs dry ground within {_UNEVENNESS} of its rim", (x, -1, z))
        basin = outline.swept(Box(0, -depth - 1, 0, 0, -1, 0))
        water = disc(radius).swept(Box(0, -depth, 0, 0, -1, 0))
        above = outline.swept(Box(0, 0, 0, 0, envelope.y1, 0))
        return Contract(
            envelope,
            claims=[Claim("clear", disc(radius))],
            permits=[Permit(EXCAVATE, envelope, len(basin) + _UNEVENNESS * len(outline)), Permit(CLEAR)],
            invariants=[contained(water)],
            plan=_Basin(basin - water, water, above),
        )

    def realise(self, build: Build, plan: _Basin) -> None:
        weathering = build.site.random("weathering")
        for cell in plan.lining:
            build.put(cell, weathering.pick(("mossy_cobblestone", "cobblestone", "mossy_stone_bricks")))
        build.put(plan.water, "water")
        build.put(plan.cut, "air")
