"""A broadleaf tree."""

from dataclasses import dataclass
from typing import NamedTuple

from hearth.blocks import block
from hearth.components.shapes import ellipsoid
from hearth.environment import CLEAR, FELL
from hearth.environment.hashing import white
from hearth.geometry import SIDES, Box, Pos, Region, shifted
from hearth.geometry.keys import unpack
from hearth.kernel import Build, Claim, Component, Contract, Grant, Offer, Param, Permit, Site, between, one_of

_SOILS = ("grass_block", "dirt", "coarse_dirt", "podzol", "moss_block", "rooted_dirt", "mud")
_LEAST_HEIGHT = 5
_RAGGED = 0.25


class _Skeleton(NamedTuple):
    wood: str
    trunk: Box
    limbs: list[Pos]
    crown: Region


@dataclass(frozen=True)
class Tree(Component):
    """It may clear plants and never digs. Its soil is claimed, and its crown gives way to whatever is there."""

    type = "tree.broadleaf"
    wood: Param[str] = one_of("oak", "birch", weights=(3, 1))
    height: Param[int] = between(6, 9)

    def offer(self) -> Offer:
        return Offer(needs="ground")

    def negotiate(self, site: Site) -> Contract:
        if (soil := site.block((0, -1, 0))) is None or soil.name not in _SOILS:
            raise site.refusal("tree.soil", f"cannot root in {soil.name if soil else 'unknown space'}", (0, -1, 0))
        height = site.choose("height", self.height, lambda height: height >= _LEAST_HEIGHT, "a crown needs a trunk")
        growth, trunk = site.random("growth"), Box(0, 0, 0, 0, height - 1, 0)
        limbs, clumps = [], [ellipsoid(2.9, 2.2).moved(dy=height - 1)]
        for rise, side in enumerate(growth.shuffled(SIDES)[: min(3, height - _LEAST_HEIGHT + 1)]):
            fork = (0, height - 2 - rise, 0)
            limbs += [shifted(fork, side), shifted(fork, side, 2)]
            clumps.append(ellipsoid(2.4, 1.8).moved(*shifted(limbs[-1], "up")))
        crown = Region.of(*clumps)
        envelope = Box.around([trunk, crown.bounds])
        if site.block((0, 0, 0)) and not site.known.encloses(envelope):
            raise site.refusal("tree.room", "its crown would reach into unknown space")
        return Contract(
            envelope,
            claims=[Claim("support", trunk.layers(-1))],
            permits=[Permit(CLEAR, trunk)],
            grants=[Grant(FELL, whole=True)],
            plan=_Skeleton(site.choose("wood", self.wood), trunk, limbs, crown),
        )

    def realise(self, build: Build, plan: _Skeleton) -> None:
        build.put(plan.trunk, f"{plan.wood}_log")
        build.put(plan.limbs, f"{plan.wood}_wood")
        crown = plan.crown
        rim = (crown.with_neighbours() - crown).with_neighbours().holds(crown.keys)
        ragged = rim & (white(build.site.random("leaves").seed, *unpack(crown.keys)) < _RAGGED)
        build.adorn(crown.where(~ragged), block(f"{plan.wood}_leaves"))
