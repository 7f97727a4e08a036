"""A jetty from a landing."""

from dataclasses import dataclass, replace

import numpy as np

from hearth.blocks import Entity
from hearth.components.common.palette_lookup import palette_at
from hearth.components.ways.decking import Decking
from hearth.environment import survey
from hearth.environment.routing import HEADROOM
from hearth.geometry import Box, Frame
from hearth.kernel import Build, Component, Contract, Offer, Param, Site
from hearth.ranges import WORLD_HEIGHT, check_whole
from hearth.rules import no_spawning, route
from hearth.toolkit.stamps import Stamp, state_of

#: In columns.
_SHORTEST = 3
#: In columns, unless a length is given.
_LONGEST = 12
#: In columns.
_POST_SPACING = 3
#: In columns.
_LAMP_SPACING = 6
#: In columns: the water left between its end and the far bank, without which it looks like a broken bridge.
_FAIRWAY = 6
#: A sailing boat, which lies against the posts at the end of a jetty.
_SKIFF = Stamp(
    "- bracket",
    "bracket> {floor}_slab bracket<",
    "bracket> {floor}_slab bracket< / - / - white_wool",
    "bracket> {floor}_slab bracket< / - / - white_wool / - white_wool / - white_wool",
    "bracket> {floor}_planks bracket< / - fence / - fence / - fence / - fence / - fence / - fence",
    "- bracket^ / - lantern",
    corner=(-1, 0, -3),
)


@dataclass(frozen=True)
class Jetty(Component):
    """A timber deck on posts, straight out from a landing. It must end over water, where a boat is moored.

    Without a `length` it is at most 12 long, and stops well short of the far bank.
    """

    type = "jetty.timber"
    length: Param[int | None] = None
    height: int = 10

    def __post_init__(self) -> None:
        check_whole("Jetty(height=...)", self.height, 0, WORLD_HEIGHT)

    def offer(self) -> Offer:
        return Offer(needs="landing", guarantees=(route.id, no_spawning.id))

    def negotiate(self, site: Site) -> Contract:
        length = site.choose("length", self.length, lambda n: n is None or n >= _SHORTEST, f"it is {_SHORTEST} or more")
        last = (length or self._fitting_length(site)) - 1
        ground = survey(site.overview, Box(-4, -self.height - 3, 0, 5, HEADROOM + 6, last + 3))
        end = ground.index(0, last)
        if not ground.flooded[end] or ground.water[end] >= -1:
            raise site.refusal("jetty.water", "must end above open water", (0, -1, last))
        deck = Decking(ground, palette_at(site), timber=True)
        for z in range(last + 1):
            deck.tread(z, -1, deck.word("{joinery}_planks"))
            if z > 0 and (last - z) % _POST_SPACING == 0:
                self._add_posts(site, deck, z, lamp=(last - z) % _LAMP_SPACING == 0)
        berth = Frame((4, int(ground.water[end]) + 1, last - 1))
        hull = berth.box(_SKIFF.bounds)
        if ground.box.encloses(hull) and (ground.flooded & ground.unobstructed)[ground.columns(hull)].all():
            deck.blocks |= {berth.pos(at): state_of(word, deck.palette) for at, word in _SKIFF.words.items()}
        site.read(deck.cells)
        contract = deck.contract(
            route(deck.cells, start=(0, 0, 0), stops=(0, 0, last)), no_spawning(Box(-1, 0, 0, 1, 0, last))
        )
        mooring = ground.index(-4, last - 1)
        boat = (-3.5, int(ground.water[mooring]) + 0.6, last - 0.5) if ground.flooded[mooring] else None
        return replace(contract, envelope=ground.box, plan=(deck, boat))

    def _add_posts(self, site: Site, deck: Decking, z: int, lamp: bool) -> None:
        for x in (-2, 2):
            if not deck.post(x, -1, z):
                raise site.refusal("jetty.bed", f"finds no firm ground within {self.height} below it", (x, -1, z))
            deck.blocks[x, 0, z] = deck.word("fence")
        if lamp:
            deck.blocks[2, 1, z] = deck.word("lantern")

    def _fitting_length(self, site: Site) -> int:
        """A random length, shortened to stop well before the far bank."""
        ahead = survey(site.overview, Box(0, -self.height - 3, 0, 0, HEADROOM, _LONGEST + _FAIRWAY))
        wet = np.flatnonzero(ahead.flooded[0]).tolist()
        dry = np.flatnonzero((ahead.found & ~ahead.flooded)[0]).tolist()
        shore = min(wet, default=0)
        bank = min((z for z in dry if z > shore), default=_LONGEST + _FAIRWAY)
        return min(site.random("length").integer(_LONGEST - 3, _LONGEST), max(shore + _SHORTEST, bank - _FAIRWAY))

    def realise(self, build: Build, plan: tuple[Decking, tuple[float, float, float] | None]) -> None:
        deck, boat = plan
        deck.lay(build)
        if boat:
            build.spawn(Entity("boat", boat, data={"Type": "spruce"}))
