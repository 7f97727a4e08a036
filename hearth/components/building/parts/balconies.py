"""Builds balconies, outside stairs, and the pergolas on flat roofs."""

from dataclasses import dataclass

from hearth.components.building.forms.outside_flight import HEADROOM, outside_flight
from hearth.components.common.palette_lookup import palette_at
from hearth.geometry import Box, Frame, Region, shifted
from hearth.kernel import Build, Claim, Component, Contract, Site
from hearth.rules import route
from hearth.toolkit.gradients import blend
from hearth.toolkit.stamps import Stamp, state_of

_BRACKET = Stamp("bracket^", corner=(0, -2, 1))
_POTS = Stamp("decorated_pot / bush")
_TABLE = Stamp("chair< leg chair> / - lantern")


@dataclass(frozen=True)
class BalconyDeck(Component):
    """A deck two blocks deep before a door at the origin, on brackets, with a rail and flowers."""

    type = "balcony.railed"
    left: int
    right: int
    #: The end, 1 or -1, at which the rail opens on to stairs.
    gap: int = 0

    def negotiate(self, site: Site) -> Contract:
        return Contract(Box(-self.left, -2, 1, self.right, 1, 3))

    def realise(self, build: Build, plan: None) -> None:
        palette = palette_at(build.site)
        deck = Box(-self.left, -1, 1, self.right, -1, 2)
        build.put(deck, state_of("board", palette))
        west = deck.x0 if self.gap < 0 else deck.x0 + 1
        east = deck.x1 if self.gap > 0 else deck.x1 - 1
        walk = Box(west, 0, 1, east, 0, 1)
        build.put(Region.of(deck.moved(dy=1)) - walk, state_of("fence", palette))
        bearers = sorted({deck.x0, deck.x1, *(x for x in range(deck.x0 + 2, deck.x1 - 1) if x % 4 == 2)})
        for x in bearers:
            build.put(deck._replace(x0=x, x1=x), state_of("joist", palette))
        _BRACKET.adorn(build, palette, [Frame((x, 0, 0)) for x in bearers])
        if build.site.random("flowers").chance(0.7):
            build.adorn(
                [(x, -1, 3) for x in range(deck.x0, deck.x1 + 1) if x not in bearers], state_of("bush", palette)
            )
        build.adorn((deck.x0, 1, 2), "lantern")


@dataclass(frozen=True)
class OutsideStair(Component):
    """Steps on an arch, with a rail, down from a balcony whose door is at the origin."""

    type = "stairs.outside"
    #: In blocks: how far it descends.
    drop: int
    #: 1 if it descends to the east, and -1 if to the west.
    way: int

    def negotiate(self, site: Site) -> Contract:
        treads, foot, space = outside_flight(self.drop, self.way)
        headroom = Region.of([*treads, shifted(foot, "down")]).swept(Box(0, 1, 0, 0, HEADROOM, 0))
        walk = route(space.bounds.grown(1), start=(2 * self.way, 0, 1), stops=shifted(treads[-1], "up"))
        return Contract(space.bounds, claims=[Claim("clear", headroom)], invariants=[walk])

    def realise(self, build: Build, plan: None) -> None:
        palette = palette_at(build.site)
        treads = outside_flight(self.drop, self.way).treads
        down, up = ("<", ">") if self.way > 0 else (">", "<")
        solid = [Box(x, -self.drop, 1, x, y, 2) for x, y, _ in (treads[0], *treads[-2:])]
        masonry = Region.of(*solid)
        build.put(masonry, blend(palette.base, masonry.keys, -self.drop, 0, build.site.random("stone").seed))
        both = Region.of(treads).swept(Box(0, 0, 0, 0, 0, 1))
        build.put((both - masonry).moved(dy=-1), state_of(f"corbel{up}", palette))
        build.put(both, state_of(f"coping{down}", palette))
        build.put([(x, y + 1, 2) for x, y, _ in treads], state_of("fence", palette))
        build.put([(x, y + 2, 2) for x, y, _ in treads[1:]], state_of("fence", palette))


@dataclass(frozen=True)
class Pergola(Component):
    """Posts and a trellis of vines, over a table on a flat roof. `area` is at the level of a player's feet."""

    type = "terrace.pergola"
    area: Box

    def negotiate(self, site: Site) -> Contract:
        return Contract(self.area.grown(0, up=4, down=0))

    def realise(self, build: Build, plan: None) -> None:
        palette, area = palette_at(build.site), self.area
        stream = build.site.random("shade")
        top = area.moved(dy=3)
        for x in (area.x0, area.x1):
            for z in (area.z0, area.z1):
                build.adorn(Box(x, area.y0, z, x, area.y0 + 2, z), state_of("fence", palette))
        for x in range(top.x0, top.x1 + 1):
            row = top._replace(x0=x, x1=x)
            if (x - top.x0) % 2 == 0 or x == top.x1:
                build.adorn(row, f"{palette.joinery}_slab")
            else:
                build.adorn([cell for cell in Region.of(row) if stream.chance(0.7)], state_of("bush", palette))
        _POTS.adorn(build, palette, [Frame((x, area.y0, area.z0 + 1)) for x in (area.x0, area.x1)])
        if min(area.size[::2]) >= 5:
            _TABLE.adorn(build, palette, [Frame((area.centre[0] - 1, area.y0, area.centre[2]))])
