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

_BAY, _PIERS, _SPRING = 4, 2, HEADROOM
#: How a stamp's word is turned to face each of `STEPS`; and the order in which `beside` lists them.
_FACING = dict(zip(STEPS, (">", "<", "", "^"), strict=True))
_BESIDE = ((-1, 0), (1, 0), (0, -1), (0, 1))


class _ArcadePlan(NamedTuple):
    paving: Paving
    words: dict[Pos, str]


@dataclass(frozen=True)
class Arcade(Course):
    """A level walk under y = 0, five wide with its arches and roofed over. Its legs run along x or z.

    In a ring it is a cloister. Its piers are four apart, counted from its first column, with a bay in line with that.
    Paths join its port `way` through any arch.
    """

    type = "path.arcade"

    def offer(self) -> Offer:
        return Offer(provides=("street",), guarantees=(route.id, no_spawning.id))

    def negotiate(self, site: Site) -> Contract:
        ground = self._surveyed(site, 4, -6, _SPRING + 6)
        offset = self._offsets(ground)
        paving = Paving.of(level_treads(site, ground, ground.cells(offset <= _PIERS, 0)), ground)
        words = _superstructure(ground, offset, self.through[0])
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


def _superstructure(ground: Ground, offset: Heights, first: tuple[int, int]) -> dict[Pos, str]:
    x, z = (each - origin for each, origin in zip(ground.coordinates, first, strict=True))
    line, around = offset == _PIERS, beside(offset)
    along_x, along_z = (around[:2] == _PIERS).any(axis=0), (around[2:] == _PIERS).any(axis=0)
    piers = line & (along_x & along_z | along_x & (x % _BAY == 2) | along_z & (z % _BAY == 2))
    words: dict[Pos, str] = {}

    def lay(columns: Mask, y: int, word: str) -> None:
        words.update(dict.fromkeys(ground.cells(columns, y), word))

    for y, word in enumerate(("ashlar", "pier", "pier", "ashlar")):
        lay(piers, y, word)
    lay(line & ~piers, _SPRING, "keystone")
    lay(offset == 1, _SPRING + 1, "board")
    lay(offset == 0, _SPRING + 2, "{roof}")
    lay(offset == 0, _SPRING + 3, "trimslab")
    lay(offset == 0, _SPRING + 1, "{joinery}_planks")
    lay(line, _SPRING + 1, "{roof}")
    lay(offset == 1, _SPRING + 2, "{roof}")
    for step, pier, neighbour in zip(_BESIDE, beside(piers), around, strict=True):
        lay(line & ~piers & pier, _SPRING, f"corbel{_FACING[step]}")
        for ring in (1, _PIERS):
            lay((offset == ring) & (neighbour < ring), _SPRING + 3 - ring, f"tile{_FACING[step]}")
    lay((offset == 0) & ((x + z) % (2 * _BAY) == 0), _SPRING, "lamp")
    return words
