"""Balconies and terraces."""

from dataclasses import dataclass

from hearth.components.palettes import palette_at
from hearth.components.stamps import Stamp, state_of
from hearth.geometry import Box, Frame, Region
from hearth.kernel import Build, Component, Contract, Site

_BRACKET = Stamp("bracket^", corner=(0, -2, 1))
_TABLE = Stamp("chair< leg chair> / - lantern")


@dataclass(frozen=True)
class BalconyDeck(Component):
    """Two deep before a door at the origin, on brackets, with a rail and flowers."""

    type = "balcony.railed"
    left: int
    right: int

    def negotiate(self, site: Site) -> Contract:
        return Contract(Box(-self.left, -2, 1, self.right, 1, 3))

    def realise(self, build: Build, plan: None) -> None:
        palette, deck = palette_at(build.site), Box(-self.left, -1, 1, self.right, -1, 2)
        build.put(deck, state_of("board", palette))
        build.put(Region.of(deck.moved(dy=1)) - Box(deck.x0 + 1, 0, 1, deck.x1 - 1, 0, 1), state_of("rail", palette))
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
class Pergola(Component):
    """Posts and a trellis of vines, over a table on a flat roof. `area` is at the level of a player's feet."""

    type = "terrace.pergola"
    area: Box

    def negotiate(self, site: Site) -> Contract:
        return Contract(self.area.grown(0, up=4, down=0))

    def realise(self, build: Build, plan: None) -> None:
        palette, area, stream = palette_at(build.site), self.area, build.site.random("shade")
        top = area.moved(dy=3)
        for x in (area.x0, area.x1):
            for z in (area.z0, area.z1):
                build.adorn(Box(x, area.y0, z, x, area.y0 + 2, z), state_of("rail", palette))
        for x in range(top.x0, top.x1 + 1):
            row = top._replace(x0=x, x1=x)
            if (x - top.x0) % 2 == 0 or x == top.x1:
                build.adorn(row, f"{palette.joinery}_slab")
            else:
                build.adorn([cell for cell in Region.of(row) if stream.chance(0.7)], state_of("bush", palette))
        if min(area.size[::2]) >= 5:
            _TABLE.adorn(build, palette, [Frame((area.centre[0] - 1, area.y0, area.centre[2]))])
