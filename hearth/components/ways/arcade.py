"""A covered walk."""

from dataclasses import dataclass
from typing import NamedTuple

import numpy as np

from hearth.components.common.palette_lookup import PALETTE, palette_named
from hearth.components.ways.paving import Paving, level_treads
from hearth.components.ways.polyline import Course
from hearth.environment import Ground
from hearth.environment.ground import Heights
from hearth.environment.masks import beside
from hearth.environment.routing import HEADROOM, STEPS
from hearth.geometry import Box, Pos, Region
from hearth.geometry.keys import Mask
from hearth.kernel import Build, Contract, Offer, Port, Site
from hearth.rules import no_spawning, route
from hearth.toolkit.stamps import state_of

#: In columns, from one pier to the next.
_BAY = 4
#: In columns, from the middle of the walk to the piers on each side.
_HALF_WIDTH = 2
#: The y of the arches.
_ARCH_Y = HEADROOM
#: The ending that turns a stamp's word to face each of `STEPS`.
_FACING = dict(zip(STEPS, (">", "<", "", "^"), strict=True))
#: The steps in the order in which `beside` lists neighbours.
_BESIDE = ((-1, 0), (1, 0), (0, -1), (0, 1))


class _ArcadePlan(NamedTuple):
    paving: Paving
    words: dict[Pos, str]


@dataclass(frozen=True)
class Arcade(Course):
    """A level walk under y = 0, five wide with its arches and roofed over. Its legs run along x or z.

    In a ring it is a cloister. Its piers are four apart, counted from its first column, with a bay in line with that.
    Paths join its port `way` through any arch.

    Place it at `(0, y, 0)`, for the y at which one walks. The ground must be within 3 blocks, and it crosses no other
    way. A ring does not level the court inside it.
    """

    type = "path.arcade"

    def offer(self) -> Offer:
        return Offer(provides=("street",), guarantees=(route.id, no_spawning.id))

    def negotiate(self, site: Site) -> Contract:
        ground = self._surveyed(site, margin=4, low=-6, high=_ARCH_Y + 6)
        offset = self._offsets(ground)
        paving = Paving.of(level_treads(site, ground, ground.cells(offset <= _HALF_WIDTH, 0)), ground)
        words = _arches_and_roof(ground, offset, self.through[0])
        built = Region.of(list(words))
        way = paving.surface.moved(dy=1) - built
        stops = Region.of([(x, 0, z) for x, z in self.through])
        return Contract(
            Box.around([paving.cells.bounds, built.bounds]),
            ports=[Port("way", "street", way)],
            claims=paving.claims(built),
            permits=paving.permits,
            invariants=[route(paving.cells, start=stops[0], stops=stops), no_spawning(way)],
            facts=PALETTE.stating(palette_named(site, self.palette)),
            plan=_ArcadePlan(paving, words),
        )

    def realise(self, build: Build, plan: _ArcadePlan) -> None:
        palette = palette_named(build.site, self.palette)
        plan.paving.lay(build, palette, plan.paving.surface)
        cells = sorted(plan.words)
        build.put(cells, np.array([state_of(plan.words[at], palette).id for at in cells], np.uint16))


def _arches_and_roof(ground: Ground, offset: Heights, first: tuple[int, int]) -> dict[Pos, str]:
    """The stamp word for each cell of the piers, arches, roof and lamps. `offset` is the distance from the middle."""
    x, z = (each - origin for each, origin in zip(ground.coordinates, first, strict=True))
    line = offset == _HALF_WIDTH
    around = beside(offset)
    along_x = (around[:2] == _HALF_WIDTH).any(axis=0)
    along_z = (around[2:] == _HALF_WIDTH).any(axis=0)
    piers = line & (along_x & along_z | along_x & (x % _BAY == 2) | along_z & (z % _BAY == 2))
    words: dict[Pos, str] = {}

    def lay(columns: Mask, y: int, word: str) -> None:
        words.update(dict.fromkeys(ground.cells(columns, y), word))

    for y, word in enumerate(("ashlar", "pier", "pier", "ashlar")):
        lay(piers, y, word)
    lay(line & ~piers, _ARCH_Y, "keystone")
    lay(offset == 1, _ARCH_Y + 1, "board")
    lay(offset == 0, _ARCH_Y + 2, "{roof}")
    lay(offset == 0, _ARCH_Y + 3, "trimslab")
    lay(offset == 0, _ARCH_Y + 1, "{joinery}_planks")
    lay(line, _ARCH_Y + 1, "{roof}")
    lay(offset == 1, _ARCH_Y + 2, "{roof}")
    for step, pier, neighbour in zip(_BESIDE, beside(piers), around, strict=True):
        lay(line & ~piers & pier, _ARCH_Y, f"corbel{_FACING[step]}")
        for ring in (1, _HALF_WIDTH):
            lay((offset == ring) & (neighbour < ring), _ARCH_Y + 3 - ring, f"tile{_FACING[step]}")
    lay((offset == 0) & ((x + z) % (2 * _BAY) == 0), _ARCH_Y, "lamp")
    return words
