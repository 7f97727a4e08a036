"""A bridge between two landings."""

from collections.abc import Sequence
from dataclasses import dataclass
from itertools import pairwise, product
from math import ceil

from hearth.components.common.palette_lookup import palette_at
from hearth.components.ways.decking import Decking
from hearth.environment import survey
from hearth.environment.routing import HEADROOM, surface_y
from hearth.geometry import Box, Region
from hearth.kernel import Build, Component, Contract, Offer, Param, Port, Site, one_of
from hearth.ranges import WORLD_HEIGHT, check_whole
from hearth.rules import no_spawning, route

_KINDS = ("stone", "timber")
#: In half blocks: how far the deck rises above the higher landing.
_HUMP = 3
#: In columns.
_LONGEST_ARCH = 7
#: In columns.
_LAMP_SPACING = 10
#: In blocks: how far below the deck an arch may start.
_DEEPEST_ARCH = 3


@dataclass(frozen=True)
class Landing(Component):
    """Marks the cell in which a bridge or jetty may start, facing the way that it is to run. It has no blocks."""

    type = "landing.marker"

    def offer(self) -> Offer:
        return Offer(provides=("landing",))

    def negotiate(self, site: Site) -> Contract:
        return Contract(ports=[Port.at("end", "landing", (0, 0, 0), capacity=1)])


@dataclass(frozen=True)
class Bridge(Component):
    """Attaches to one landing and joins another ahead of it, which may lie a little to one side.

    It is three wide between rails, with a low hump. Piers go down to firm ground where there is any within `height`.

    `kind` is stone or timber. Give the second landing as `joins={"far": "id:port"}`. The two may be out of line by 1 in
    4, and out of level by 1 in 2. A landing is the `start` or `end` of a `Lane` or `Boardwalk`, an `UpperDoor`'s port
    on its building, or a `Landing`.
    """

    type = "bridge.humped"
    kind: Param[str] = one_of(*_KINDS)
    height: int = 12

    def __post_init__(self) -> None:
        check_whole("Bridge(height=...)", self.height, 0, WORLD_HEIGHT)

    def offer(self) -> Offer:
        return Offer(needs="landing", joins={"far": "landing"}, guarantees=(route.id, no_spawning.id))

    def negotiate(self, site: Site) -> Contract:
        kind = site.choose("kind", self.kind, _KINDS.__contains__, f"there are {' and '.join(_KINDS)}")
        aside, rise, last = far = site.joined("far").anchors[0]
        if last < max(1, 2 * abs(rise), 4 * abs(aside)):
            why = "needs its far landing ahead, at most 1 in 2 above or below and 1 in 4 aside"
            raise site.refusal("bridge.span", f"{why}; it is {last} ahead, {rise} up and {aside} aside", far)
        box = Box.spanning((0, 0, 0), far).grown(2, up=HEADROOM + 4, down=self.height + 3)._replace(z0=0, z1=last)
        ground = survey(site.overview, box)
        deck = Decking(ground, palette_at(site), timber=kind == "timber")
        levels = [_level(z, rise, last) for z in range(last + 1)]
        rows = _rows(aside, last)
        for z, (level, row) in enumerate(zip(levels, rows, strict=True)):
            y = surface_y(level)
            near = rows[max(0, z - 1) : z + 2]
            tread = deck.word("{joinery}_slab", "cap") if level % 2 else deck.word("{joinery}_planks", "ashlar")
            deck.tread(z, y, tread, row)
            for x in range(min(each[0] for each in near) - 1, max(each[-1] for each in near) + 2):
                if x not in row:
                    deck.kerb(x, y, z, lamp=z in (0, last) or (z % _LAMP_SPACING == 0 and x == row[-1] + 1))
        _add_piers_and_arches(deck, rows, levels)
        site.read(deck.cells)
        walked = Region.of([(x, surface_y(level) + 1, z) for z, level in enumerate(levels) for x in rows[z]])
        walk = route(deck.cells, start=(0, levels[0] // 2, 0), stops=(aside, levels[-1] // 2, last))
        return deck.contract(walk, no_spawning(walked))

    def realise(self, build: Build, plan: Decking) -> None:
        plan.lay(build)


def _level(z: int, rise: int, last: int) -> int:
    """In half blocks, the height of a row: that of the hump, as far as half steps from both landings allow."""
    hump = 2 * max(0, rise) + _HUMP
    highest = min(z, 2 * rise + (last - z))
    lowest = max(-z, 2 * rise - (last - z))
    return max(min(hump, highest), lowest)


def _rows(aside: int, last: int) -> list[range]:
    """The x of each row's treads. It keeps straight at both ends, and is a block wider where it shifts."""
    run = max(1, last - 4)
    middles = [(2 * aside * min(max(0, z - 2), run) + run) // (2 * run) for z in range(last + 1)]
    return [range(min(pair) - 1, max(pair) + 2) for pair in pairwise([0, *middles])]


def _add_piers_and_arches(deck: Decking, rows: list[range], levels: list[int]) -> None:
    """Add piers wherever there is open ground for them, and arches from one to the next or to the ends."""
    last = len(rows) - 1
    arches = ceil(last / _LONGEST_ARCH)

    def width(z: int) -> Sequence[int]:
        return (rows[z][0] - 1, rows[z][-1] + 1) if deck.timber else range(rows[z][0] - 1, rows[z][-1] + 2)

    evenly_spaced = (n * last // arches for n in range(arches + 1))
    piers = [z for z in evenly_spaced if all(deck.can_post(x, surface_y(levels[z]) - 1, z) for x in width(z))]
    for z in piers:
        for x in width(z):
            deck.post(x, surface_y(levels[z]) - 1, z)
    # An end that has no pier rests on its landing.
    abutments = list(piers)
    if 0 not in piers:
        abutments.insert(0, -1)
    if last not in piers:
        abutments.append(last + 1)
    for near, far in pairwise(abutments):
        for z in range(near + 1, far):
            depth = max(1, min(_DEEPEST_ARCH, (far - near) // 5)) + 1 - min(z - near, far - z)
            spring = deck.word("bracket", "corbel").but(facing="north" if z - near < far - z else "south")
            for x, down in product(width(z), range(1, depth + 1)):
                filling = deck.word("{joinery}_planks", "ashlar")
                deck.blocks[x, surface_y(levels[z]) - down, z] = spring if down == depth else filling
