"""A street on posts."""

from collections.abc import Iterator
from dataclasses import dataclass
from itertools import pairwise

from hearth.components.adapters.decking import Decking
from hearth.components.palettes import palette_named
from hearth.components.site.course import Course
from hearth.environment.routing import HEADROOM
from hearth.geometry import Region
from hearth.kernel import Build, Contract, Offer, Port, Site
from hearth.rules import no_spawning, route

_POST_SPACING, _LAMP_SPACING = 4, 12


@dataclass(frozen=True, kw_only=True)
class Boardwalk(Course):
    """A level deck under y = 0, three wide, on posts to the real bed. Its legs run along x or z.

    Its ports are `way`, for paths, and the landings `start` and `end`. Its lamps stand beside it on alternate
    sides: at both ends of each leg, and every 12 blocks from its start.
    """

    type = "path.boardwalk"
    #: How far its posts may reach down.
    height: int = 10

    def offer(self) -> Offer:
        return Offer(provides=("street",), guarantees=(route.id, no_spawning.id))

    def negotiate(self, site: Site) -> Contract:
        ground = self._surveyed(site, 3, -self.height - 3, HEADROOM + 3)
        offset, (x, z) = self._offsets(ground), ground.coordinates
        deck = Decking(ground, palette_named(site, self.palette), timber=True)
        for at in ground.cells((offset <= 1) & (ground.flooded & (ground.water >= -1) | ~ground.found), -1):
            raise site.refusal("boardwalk.level", f"must lie above the water, and within {self.height} of the bed", at)
        walk = ground.cells(offset <= 1, -1)
        for at in walk:
            deck.floor(at, deck.word("{joinery}_planks", ""))
        for at in ground.cells((offset == 1) & ((x + z) % _POST_SPACING == 0), -1):
            deck.post(*at)
        for east, south in self._lamps():
            if offset[ground.index(east, south)] == 2 and deck.post(east, 0, south):
                deck.blocks[east, -1, south] = deck.blocks[east, 0, south] = deck.word("post", "")
                deck.blocks[east, 1, south], deck.blocks[east, 2, south] = (
                    deck.word("fence", ""),
                    deck.word("lantern", ""),
                )
        site.read(deck.cells)
        way = walk.moved(dy=1)
        ends = (Port.at(name, "landing", at.origin, at.facing, capacity=1) for name, at in self._ends(2).items())
        stops = Region.of([(east, 0, south) for east, south in self.through])
        return deck.contract(
            route(deck.cells, start=stops[0], stops=stops),
            no_spawning(way),
            ports=[Port("way", "street", way), *ends],
        )

    def _lamps(self) -> Iterator[tuple[int, int]]:
        for (a, b), (x, z) in pairwise(self.through):
            length = abs(x - a) + abs(z - b)
            dx, dz = (x - a) // length, (z - b) // length
            stations = [*range(0, length - 3, _LAMP_SPACING), length]
            for number, along in enumerate(stations):
                aside = 2 if number % 2 else -2
                yield a + dx * along + dz * aside, b + dz * along + dx * aside

    def realise(self, build: Build, plan: Decking) -> None:
        plan.lay(build)
