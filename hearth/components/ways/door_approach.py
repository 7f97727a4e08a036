"""A platform and stairs between a door and ground that is not level with it."""

from dataclasses import dataclass

from hearth.components.common.palette_lookup import palette_at
from hearth.components.ways.decking import Decking
from hearth.environment import survey
from hearth.environment.routing import HEADROOM
from hearth.geometry import Box
from hearth.kernel import Build, Component, Contract, Offer, Port, Site
from hearth.ranges import WORLD_HEIGHT, check_whole
from hearth.rules import route

#: In blocks above the ground. Any higher, it is of timber on posts and not of solid stone.
_SOLID_UP_TO = 4
#: In columns.
_POST_SPACING = 3


@dataclass(frozen=True)
class Approach(Component):
    """Runs straight out from an entrance for `length` blocks: level at first, and then `fall` steps down.

    A negative fall climbs. It stands at most `height` above firm ground, and offers a new entrance at its end.
    """

    type = "approach.stairs"
    length: int
    fall: int = 0
    height: int = 10

    def __post_init__(self) -> None:
        check_whole("Approach(length=...)", self.length, 0)
        check_whole("Approach(fall=...)", self.fall, -WORLD_HEIGHT, WORLD_HEIGHT)
        check_whole("Approach(height=...)", self.height, 0, WORLD_HEIGHT)

    def offer(self) -> Offer:
        return Offer(needs="entrance", provides=("entrance",), guarantees=(route.id,))

    def negotiate(self, site: Site) -> Contract:
        steps = abs(self.fall)
        last = self.length - 1
        if steps > last:
            raise site.refusal("approach.length", f"needs {steps + 1} blocks for its steps, and has {self.length}")
        ground = survey(site.overview, Box(-2, -self.height - 3, 0, 2, steps + HEADROOM + 4, last))
        timber = bool(ground.flooded.any() or (ground.height < -1 - _SOLID_UP_TO).any())
        deck = Decking(ground, palette_at(site), timber)
        for z in range(self.length):
            steps_so_far = max(0, z - last + steps)
            y = steps_so_far - 1 if self.fall < 0 else -max(1, steps_so_far)
            stair = deck.word("step", "coping").but(facing="north" if self.fall > 0 else "south")
            deck.tread(z, y, stair if steps_so_far else deck.word("{joinery}_planks", "ashlar"))
            has_posts = not timber or z % _POST_SPACING == 0
            for x in (-2, 2):
                if ground.unobstructed[ground.index(x, z)] and ground.height[ground.index(x, z)] < y - 1:
                    deck.kerb(x, y, z)
                    if has_posts:
                        deck.post(x, y - 1 if timber else y, z)
            if not has_posts:
                continue
            for x in (-1, 1) if timber else (-1, 0, 1):
                if not deck.post(x, y - 1, z):
                    raise site.refusal("approach.ground", f"finds no firm ground within {self.height}", (x, y, z))
        site.read(deck.cells)
        end = (0, -self.fall, self.length)
        walk = route(deck.cells, start=(0, 0, 0), stops=(0, y + 1, last))
        return deck.contract(walk, ports=[Port.at("foot", "entrance", end, capacity=1)])

    def realise(self, build: Build, plan: Decking) -> None:
        plan.lay(build)
