"""A path from an entrance to a street."""

from dataclasses import dataclass

import numpy as np

from hearth.blocks import block
from hearth.components.common.palette_lookup import palette_at
from hearth.components.common.report_facts import DETOUR, LENGTH, MEASURES
from hearth.components.foundations.earthworks import measures
from hearth.components.ways.paving import Paving
from hearth.environment import survey
from hearth.environment.routing import HEADROOM, STEPS, Earthwork, Grader, Tread, surface_y
from hearth.geometry import Box, Region
from hearth.geometry.keys import unpack
from hearth.kernel import Build, Component, Contract, Offer, Site
from hearth.ranges import WORLD_HEIGHT, check_whole
from hearth.rules import route

#: A verge is paved only where that costs no more than a half step of earthwork.
_VERGE_COST = 2.0


@dataclass(frozen=True)
class Footpath(Component):
    """A path from an entrance to a street, in half steps so that it is walked both ways without a jump.

    It follows paths that it meets. It cuts at most `cut` deep, fills at most `fill` high, and is at most `detour`
    longer than the direct way.
    """

    type = "path.graded"
    cut: int = 2
    fill: int = 2
    detour: int = 24

    def __post_init__(self) -> None:
        check_whole("Footpath(cut=...)", self.cut, 0, WORLD_HEIGHT)
        check_whole("Footpath(fill=...)", self.fill, 0, WORLD_HEIGHT)
        check_whole("Footpath(detour=...)", self.detour, 0)

    def offer(self) -> Offer:
        return Offer(needs="entrance", joins={"street": "street"}, guarantees=(route.id,))

    def negotiate(self, site: Site) -> Contract:
        street = site.joined("street").anchors
        if not street:
            raise site.refusal("path.route", "the street has no place to join")
        east, _, south = unpack(street.keys)
        distances = np.abs(east) + np.abs(south)
        direct = int(distances.min())
        nearest = street[int(distances.argmin())]
        box = Box.spanning((0, 0, 0), nearest).grown(self.detour // 2, up=HEADROOM + self.cut + 2, down=self.fill + 4)
        grader = Grader(survey(site.overview, box), Earthwork(self.cut, self.fill))
        treads = grader.route((0, 0, 0), {(x, z): 2 * y for x, y, z in street & box}, direct + self.detour)
        if treads is None or len({tread[:2] for tread in treads}) < len(treads):
            raise site.refusal("path.route", f"finds no way to the street within a detour of {self.detour}")

        new = [tread for tread in treads if tread[:2] not in grader.paved]
        x, z, level = treads[-1]
        of_stone = site.overview.block((x, surface_y(level), z)) != block("dirt_path")
        for _ in range(3 if of_stone else 1):  # from a paved street it widens into a forecourt
            new += _verges(new, grader)
        paving = Paving.of(new, grader.ground)
        walked = Region.of([(x, surface_y(level), z) for x, z, level in treads]).swept(Box(0, 0, 0, 0, HEADROOM, 0))
        site.read(paving.cells | walked)  # of all that was surveyed, it depends only on these cells
        return Contract(
            paving.cells.bounds,
            claims=paving.claims(Region()),
            permits=paving.permits,
            invariants=[route(walked, start=(0, 0, 0), stops=(x, level // 2, z))],
            facts=LENGTH.stating(len(treads))
            | DETOUR.stating(len(treads) - 1 - direct)
            | MEASURES.stating(measures(grader.ground, paving.laid, paving.headroom | paving.cutting)),
            plan=(paving, of_stone),
        )

    def realise(self, build: Build, plan: tuple[Paving, bool]) -> None:
        paving, of_stone = plan
        paving.lay(build, palette_at(build.site), paving.surface | paving.steps if of_stone else None)


@dataclass(frozen=True)
class Track(Footpath):
    """A path from the gate of a field to a street, with almost no cutting or filling."""

    type = "path.track"
    cut: int = 1
    fill: int = 1
    detour: int = 10

    def offer(self) -> Offer:
        return Offer(needs="gate", joins={"street": "street"}, guarantees=(route.id,))


def _verges(treads: list[Tread], grader: Grader) -> list[Tread]:
    """The treads that widen a path by one column on each side, where that needs little earthwork."""
    taken = {tread[:2] for tread in treads}
    verges = []
    for x, z, level in treads:
        for dx, dz in STEPS:
            column = (x + dx, z + dz)
            if column not in taken and column not in grader.paved:
                cost = grader.cost((*column, level))
                if cost is not None and cost <= _VERGE_COST:
                    taken.add(column)
                    verges.append((*column, level))
    return verges
