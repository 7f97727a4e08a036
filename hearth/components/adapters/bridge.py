"""A bridge between two landings, and a jetty from one."""

from dataclasses import dataclass, replace

from hearth.blocks import Entity
from hearth.components.adapters.decking import Decking
from hearth.components.palettes import palette_at
from hearth.components.stamps import Stamp, state_of
from hearth.environment import survey
from hearth.environment.routing import HEADROOM, surface_y
from hearth.geometry import Box, Frame, Region
from hearth.kernel import Build, Component, Contract, Offer, Param, Port, Site, between, one_of
from hearth.rules import no_spawning, route

_KINDS = ("stone", "timber")
#: In half blocks.
_HUMP = 3
_LONGEST_ARCH, _LAMP_SPACING = 7, 10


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
    """Attaches to one landing and joins another that faces it. It is three wide between rails, with a low hump.

    Piers go down to firm ground where there is any within `height`.
    """

    type = "bridge.humped"
    kind: Param[str] = one_of(*_KINDS)
    height: int = 12

    def offer(self) -> Offer:
        return Offer(needs="landing", joins={"far": "landing"}, guarantees=(route.id, no_spawning.id))

    def negotiate(self, site: Site) -> Contract:
        kind = site.choose("kind", self.kind, _KINDS.__contains__, f"there are {' and '.join(_KINDS)}")
        aside, rise, last = far = site.joined("far").anchors[0]
        if aside or last < 2 * abs(rise) or last < 1:
            raise site.refusal("bridge.span", "needs its far landing straight ahead, at a slope of at most 1 in 2", far)
        ground = survey(site.overview, Box(-2, min(0, rise) - self.height - 3, 0, 2, max(0, rise) + HEADROOM + 4, last))
        deck = Decking(ground, palette_at(site), kind == "timber")
        arches = -(-last // _LONGEST_ARCH)
        piers = [n * last // arches for n in range(arches + 1)]
        levels = [
            max(min(z + 1, 2 * rise + last - z + 1, 2 * max(0, rise) + _HUMP), -z - 1, 2 * rise - last + z - 1)
            for z in range(last + 1)
        ]
        for z, level in enumerate(levels):
            y = surface_y(level)
            deck.tread(
                z, y, deck.word("{joinery}_slab", "cap") if level % 2 else deck.word("{joinery}_planks", "ashlar")
            )
            for x in (-2, 2):
                deck.kerb(x, y, z, lamp=z in (0, last) or (z % _LAMP_SPACING == 0 and x > 0))
            self._underpin(deck, z, y - 1, piers)
        site.read(deck.cells)
        walked = Region.of([(x, surface_y(level) + 1, z) for z, level in enumerate(levels) for x in (-1, 0, 1)])
        return deck.contract(
            route(deck.cells, start=(0, levels[0] // 2, 0), stops=(0, levels[-1] // 2, last)), no_spawning(walked)
        )

    def _underpin(self, deck: Decking, z: int, y: int, piers: list[int]) -> None:
        for x in (-2, 2) if deck.timber else range(-2, 3):
            if z in piers:
                deck.post(x, y, z)
            elif z - 1 in piers or z + 1 in piers:
                spring = deck.word("bracket", "corbel").but(facing="north" if z - 1 in piers else "south")
                deck.blocks[x, y, z] = spring

    def realise(self, build: Build, plan: Decking) -> None:
        plan.lay(build)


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
        if (ground.flooded & ground.unobstructed)[ground.columns(berth.box(_SKIFF.bounds))].all():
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
