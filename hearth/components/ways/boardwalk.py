"""A street on posts."""

from collections.abc import Iterator
from dataclasses import dataclass
from itertools import pairwise

from hearth.components.common.masks import columns_with
from hearth.components.common.palette_lookup import palette_named
from hearth.components.ways.decking import Decking
from hearth.components.ways.polyline import Course
from hearth.environment.routing import HEADROOM
from hearth.geometry import Box, Pos, Region
from hearth.kernel import Build, Contract, Offer, Port, Site
from hearth.ranges import WORLD_HEIGHT, check_whole
from hearth.rules import no_spawning, route

#: In columns.
_POST_SPACING = 4
#: In columns.
_LAMP_SPACING = 12


@dataclass(frozen=True, kw_only=True)
class Boardwalk(Course):
    """A level deck under y = 0, three wide, on posts down to firm ground. Its legs run along x or z.

    Its ports are `way`, for paths, and the landings `start` and `end`. Its lamps stand beside it on alternate
    sides: at both ends of each leg, and every 12 blocks from its start. It joins any way at its level that it meets.

    Place it at `(0, y, 0)`, for the y at which one walks: at least 2 above the water's top block. Its posts are at most
    `height` long, and it cannot cross a lamp.
    """

    type = "path.boardwalk"
    #: How far its posts may reach down.
    height: int = 10

    def __post_init__(self) -> None:
        super().__post_init__()
        check_whole("Boardwalk(height=...)", self.height, 0, WORLD_HEIGHT)

    def offer(self) -> Offer:
        return Offer(provides=("street",), guarantees=(route.id, no_spawning.id))

    def negotiate(self, site: Site) -> Contract:
        ground = self._surveyed(site, margin=3, low=-self.height - 3, high=HEADROOM + 3)
        offset = self._offsets(ground)
        x, z = ground.coordinates
        deck = Decking(ground, palette_named(site, self.palette), timber=True)
        joined = Region.of([(east, -1, south) for (east, south), level in ground.ways.items() if level == 0])
        fresh = (offset <= 1) & ~joined.mask(ground.box.layers(-1))[:, 0]
        blocked = columns_with(ground.obstacles & (ground.ys >= -1))
        faults = {
            "must lie above the water: place it 2 higher than that": ground.flooded & (ground.water >= -1),
            f"finds no firm ground within {self.height} below it": ~ground.found,
            "meets a lamp, or something else that is not a way at its level": blocked,
        }
        for why, columns in faults.items():
            if where := ground.cells(fresh & columns, -1):
                raise site.refusal("boardwalk.ground", why, where[0])
        for at in ground.cells(fresh, -1):
            deck.floor(at, deck.word("{joinery}_planks"))
        for at in ground.cells(fresh & (offset == 1) & ((x + z) % _POST_SPACING == 0), -1):
            deck.post(*at)
        self._add_lamps(deck, [at for at in ground.cells((offset == 2) & ground.unobstructed, 0) if deck.can_post(*at)])
        site.read(deck.cells)
        way = ground.cells(fresh, 0)
        walked = ground.cells(offset <= 1, 0).swept(Box(0, -1, 0, 0, HEADROOM - 1, 0))
        ends = (Port.at(name, "landing", at.origin, at.facing, capacity=1) for name, at in self._ends(2).items())
        stops = Region.of([(east, 0, south) for east, south in self.through])
        return deck.contract(
            route(walked, start=stops[0], stops=stops), no_spawning(way), ports=[Port("way", "street", way), *ends]
        )

    def _add_lamps(self, deck: Decking, places: list[Pos]) -> None:
        """Stand each lamp on the nearest of some places beside the deck."""
        if not places:
            return
        for a, b in self._wanted_lamps():
            x, _, z = min(places, key=lambda at: abs(at[0] - a) + abs(at[2] - b))
            deck.post(x, 0, z)
            for y, word in enumerate(("post", "post", "fence", "lantern"), -1):
                deck.blocks[x, y, z] = deck.word(word)

    def _wanted_lamps(self) -> Iterator[tuple[int, int]]:
        for (a, b), (x, z) in pairwise(self.through):
            length = abs(x - a) + abs(z - b)
            dx, dz = (x - a) // length, (z - b) // length
            stations = [*range(0, length - 3, _LAMP_SPACING), length]
            for number, along in enumerate(stations):
                aside = 2 if number % 2 else -2
                yield a + dx * along + dz * aside, b + dz * along + dx * aside

    def realise(self, build: Build, plan: Decking) -> None:
        plan.lay(build)
