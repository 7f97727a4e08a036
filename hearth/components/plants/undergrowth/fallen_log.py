"""A fallen tree trunk."""

from dataclasses import dataclass
from typing import NamedTuple

from hearth.blocks import State, block
from hearth.components.plants.growing_space import growing_space_at
from hearth.environment import CLEAR, FELL
from hearth.geometry import SIDES, Box, Pos, Region, shifted
from hearth.kernel import Build, Claim, Component, Contract, Grant, Offer, Param, Permit, Site, between, one_of

#: The chance of moss on each block.
_MOSS_CHANCE = 0.55
#: The share of its length that must rest on the ground.
_LEAST_SUPPORTED = 0.6


class _LogPlan(NamedTuple):
    cells: list[Pos]
    log: State
    moss: list[Pos]


@dataclass(frozen=True)
class FallenLog(Component):
    """A mossy tree trunk that lies on level ground, to which it attaches.

    `wood` is a kind of wood that has a log, such as "oak". It lies from its origin for `length` blocks, from 2 to 16,
    in the direction `towards`: north, east, south or west. A `FELL` permit removes the whole log.
    """

    type = "log.fallen"
    wood: Param[str] = one_of("oak", "spruce", "birch", weights=(3, 2, 1))
    length: Param[int] = between(4, 6)
    towards: Param[str] = one_of(*SIDES)

    def offer(self) -> Offer:
        return Offer(needs="ground")

    def negotiate(self, site: Site) -> Contract:
        log = block(f"{site.choose('wood', self.wood)}_log")
        length = site.choose("length", self.length, lambda length: 2 <= length <= 16, "a log is 2 to 16 long")
        space = growing_space_at(site, Box(0, -1, 0, 0, 1, 0).grown(length, up=0, down=0))
        ground = space.ground

        def row(side: str) -> list[Pos]:
            return [shifted((0, 0, 0), side, n) for n in range(length)]

        def ground_under(side: str) -> list[Pos]:
            return [(x, -1, z) for x, _, z in row(side) if ground[space.index((x, -1, z))]]

        def fits(side: str) -> bool:
            clear = side in SIDES and all(space.open[space.index(cell)] for cell in row(side))
            return clear and len(ground_under(side)) >= _LEAST_SUPPORTED * length

        side = site.choose(
            "towards", self.towards, fits, "it needs open, level ground to the north, east, south or west"
        )
        cells = row(side)
        stream = site.random("moss")
        moss = [(x, 1, z) for x, _, z in cells if stream.chance(_MOSS_CHANCE)]
        return Contract(
            Region.of(cells).bounds.grown(0, up=1),
            claims=[Claim("support", Region.of(ground_under(side)))],
            permits=[Permit(CLEAR)],
            grants=[Grant(FELL, whole=True)],
            plan=_LogPlan(cells, log.but(axis="x" if cells[-1][0] else "z"), moss),
        )

    def realise(self, build: Build, plan: _LogPlan) -> None:
        build.put(plan.cells, plan.log)
        if plan.moss:
            build.adorn(plan.moss, "moss_carpet")
