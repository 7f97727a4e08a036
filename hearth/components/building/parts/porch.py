"""What lies before the front door: the deck and steps, the posts that carry their roof, and a courtyard."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from itertools import pairwise
from typing import Any

from hearth.components.common.palette_lookup import palette_at
from hearth.components.common.shared_stamps import WELL
from hearth.geometry import Box, Frame, Region
from hearth.kernel import Build, Claim, Component, Contract, Site
from hearth.toolkit.gradients import blend, patches
from hearth.toolkit.stamps import Stamp, state_of

_CANOPY = Stamp(
    "bracket^ - - - bracket^ / tile^ tile^ tile^ tile^ tile^",
    "- / tileslab tileslab tileslab tileslab tileslab",
    corner=(-2, 0, 0),
)
_GATE_PIER = Stamp("ashlar / ashlar / pier / lantern")
_PAVING = ("packed_mud", "cobblestone", "andesite", "mossy_cobblestone")


class _Planned(Component):
    @property
    def parameters(self) -> Mapping[str, Any]:
        return {}


@dataclass(frozen=True)
class Stoop(_Planned):
    """A platform at floor level, and steps three wide down to y = 0."""

    type = "steps.stoop"
    deck: Box
    steps: Box
    #: The y of the floor's blocks.
    floor: int
    #: A long deck of timber juts over its base, on a pier at the x of each post.
    timber: bool
    posts: Sequence[int]

    def negotiate(self, site: Site) -> Contract:
        x, way = self.steps.centre[0], []
        for z in range(self.deck.z0, self.steps.z1 + 1):
            stood = self.floor + 1 - max(0, z - self.steps.z0)
            way += [(x, stood + height, z) for height in range(2 if z < self.steps.z0 else 3)]
        return Contract(
            Box.around([self.deck, self.steps]).grown(1).layers(0, self.floor + 1),
            claims=[Claim("clear", Region.of(way))],
        )

    def realise(self, build: Build, plan: None) -> None:
        palette, seed = palette_at(build.site), build.site.random("stone").seed
        boarded = self.deck.size[0] > 5 and self.timber
        piers = (self.deck._replace(x0=x, x1=x, z0=self.deck.z1) for x in self.posts)
        masonry = [box.layers(0, self.floor) for box in (piers if boarded else [self.deck])]
        if boarded:  # the gap under it is too low and shallow for a monster
            masonry += [self.deck.layers(0, self.floor - 2)] * (self.floor >= 2)
            masonry += [self.deck._replace(z1=self.deck.z1 - 1).layers(0, self.floor)] * (self.deck.size[2] > 1)
        for z in range(self.steps.z0, self.steps.z1 + 1):
            row = self.steps._replace(z0=z, z1=z)
            masonry.append(row.layers(0, self.floor - (z - self.steps.z0) - 1))
            build.put(row.layers(self.floor - (z - self.steps.z0)), state_of("coping^", palette))
        cells = Region.of(*masonry)
        build.put(cells, blend(palette.base, cells.keys, 0, 7, seed))
        build.put(self.deck.layers(self.floor), f"{palette.joinery}_planks" if boarded else palette.dressing)


@dataclass(frozen=True)
class Portico(_Planned):
    """Posts and a rail round a deck, with beams at `plate`. In masonry it is an arcade."""

    form: str
    deck: Box
    posts: Sequence[int]
    door_x: int
    floor: int
    plate: int
    masonry: bool

    @property
    def type(self) -> str:  # type: ignore[override]
        return f"porch.{self.form}"

    def negotiate(self, site: Site) -> Contract:
        return Contract(self.deck.layers(self.floor + 1, self.plate + 4))

    def realise(self, build: Build, plan: None) -> None:
        deck, low, plate, palette = self.deck, self.floor + 1, self.plate, palette_at(build.site)
        front, sides = deck._replace(z0=deck.z1), [deck._replace(x0=x, x1=x) for x in (deck.x0, deck.x1)]
        stucco = palette.infill[-1]
        # Log posts would hide the door of a small porch, and a full beam would leave a veranda only slits.
        if self.masonry:
            foot, post, beam, joist, brace, spring = "ashlar", stucco, stucco, stucco, "arch", plate - 1
        elif self.form == "porch":
            foot, post, beam, joist, brace, spring = "pier", "fence", "beam", "joist", "", plate
        else:
            foot, post, beam, joist, brace, spring = "post", "post", "board", "board", "bracket", plate

        def add(where: Box | Region, word: str) -> None:
            build.adorn(where, state_of(word, palette))

        gap = Box(self.door_x - 1, low, deck.z1, self.door_x + 1, low, deck.z1)
        add(Region.of(*(side.layers(low) for side in (front, *sides))) - gap, "fence")
        add(Region.of(*(side.layers(plate) for side in sides)), joist)
        add(front.layers(plate), beam)
        for x in self.posts:
            shaft = Box(x, low, deck.z1, x, plate - (not brace), deck.z1)
            slender = not self.masonry and deck.x0 < x < deck.x1
            add(shaft, "fence" if slender else post)
            add(shaft.layers(low), "fence" if slender else foot)
            for dx, toward in ((-1, ">"), (1, "<")) if brace and not slender else ():
                add(shaft.layers(spring).moved(dx), brace + toward)
        for a, b in pairwise(self.posts):
            if b - a >= 4 and not a < self.door_x < b:
                hook = front._replace(x0=(a + b) // 2, x1=(a + b) // 2).layers(plate)
                add(hook, stucco if self.masonry else "fence")
                add(hook.moved(dy=-1), "lamp")


@dataclass(frozen=True)
class Canopy(_Planned):
    """A little roof on brackets. Its origin is the cell before the top of a door's frame."""

    type = "porch.canopy"

    def negotiate(self, site: Site) -> Contract:
        return Contract(_CANOPY.bounds)

    def realise(self, build: Build, plan: None) -> None:
        _CANOPY.adorn(build, palette_at(build.site))


@dataclass(frozen=True)
class Court(_Planned):
    """Paving at y = -1 inside a low wall, with a gate before the door and, if there is room, a well."""

    type = "yard.court"
    area: Box
    paving: Region
    door_x: int
    #: The z at which the steps end.
    lane: int

    def negotiate(self, site: Site) -> Contract:
        way = Box(self.door_x - 1, 0, self.lane + 1, self.door_x + 1, 2, self.area.z1)
        return Contract(self.area.layers(-1, 4), claims=[Claim("clear", way)])

    def realise(self, build: Build, plan: None) -> None:
        area, palette, seed = self.area, palette_at(build.site), build.site.random("paving").seed
        build.put(self.paving, blend(_PAVING, self.paving.keys, -1, -1, seed))
        gate = Box(self.door_x - 1, 0, area.z1, self.door_x + 1, 0, area.z1)
        ring = (self.paving.moved(dy=1) - area._replace(x0=area.x0 + 1, x1=area.x1 - 1, z1=area.z1 - 1)) - gate
        build.adorn(ring, blend(palette.base, ring.keys, -1, 1, seed))
        build.adorn(ring.moved(dy=1), state_of("cap", palette))
        build.adorn(ring.where(patches(ring.keys, seed) > 0).moved(dy=1), state_of("bush", palette))
        _GATE_PIER.adorn(build, palette, [Frame((self.door_x + dx, 0, area.z1)) for dx in (-2, 2)])
        for x in (area.x0 + 2, area.x1 - 4):
            spot = Box(x, -1, area.z1 - 4, x + 2, -1, area.z1 - 2)
            if (spot.x1 < gate.x0 - 1 or spot.x0 > gate.x1 + 1) and not Region.of(spot.grown(1, 0, 0)) - self.paving:
                WELL.adorn(build, palette, [Frame((x + 1, 0, spot.z0 + 1))])
                break
