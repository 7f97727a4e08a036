"""A jetty from a landing."""

from dataclasses import dataclass, replace

from hearth.blocks import Entity
from hearth.components.adapters.decking import Decking
from hearth.components.palettes import palette_at
from hearth.components.stamps import Stamp, state_of
from hearth.environment import survey
from hearth.environment.routing import HEADROOM
from hearth.geometry import Box, Frame
from hearth.kernel import Build, Component, Contract, Offer, Param, Site, between
from hearth.rules import no_spawning, route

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
    """A timber deck on posts, straight out from a landing. It must end over water, where a boat is moored."""

    type = "jetty.timber"
    length: Param[int] = between(9, 12)
    height: int = 10

    def offer(self) -> Offer:
        return Offer(needs="landing", guarantees=(route.id, no_spawning.id))

    def negotiate(self, site: Site) -> Contract:
        last = site.choose("length", self.length, lambda length: length >= 3, "it needs two pairs of posts") - 1
        ground = survey(site.overview, Box(-4, -self.height - 3, 0, 5, HEADROOM + 6, last + 3))
        end = ground.index(0, last)
        if not ground.flooded[end] or ground.water[end] >= -1:
            raise site.refusal("jetty.water", "must end above open water", (0, -1, last))
        deck = Decking(ground, palette_at(site), timber=True)
        for z in range(last + 1):
            deck.tread(z, -1, deck.word("{joinery}_planks", ""))
            for x in (-2, 2) * ((last - z) % 3 == 0 and z > 0):
                if not deck.post(x, -1, z):
                    raise site.refusal("jetty.bed", f"finds no bed within {self.height}", (x, -1, z))
                deck.blocks[x, 0, z] = deck.word("fence", "")
                if (last - z) % 6 == 0 and x > 0:
                    deck.blocks[x, 1, z] = deck.word("lantern", "")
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

    def realise(self, build: Build, plan: tuple[Decking, tuple[float, float, float] | None]) -> None:
        deck, boat = plan
        deck.lay(build)
        if boat:
            build.spawn(Entity("boat", boat, data={"Type": "spruce"}))
