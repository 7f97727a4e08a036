"""Builds what lies before the front door: the deck and steps, a porch, veranda or canopy, and a courtyard."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from itertools import pairwise
from typing import Any, NamedTuple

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
_SHADE = Stamp(
    "bracket^ - - - bracket^ / joist shelf shelf shelf joist / cloth white_carpet cloth white_carpet cloth",
    "- / joist shelf shelf shelf joist / cloth white_carpet cloth white_carpet cloth",
    corner=(-2, 0, 0),
)
_GATE_PIER = Stamp("ashlar / ashlar / pier / lantern")
_PAVING = ("packed_mud", "cobblestone", "andesite", "mossy_cobblestone")


class _PorchWords(NamedTuple):
    """The stamp word for each member of a porch. A `brace` at the top of each post is optional."""

    foot: str
    post: str
    beam: str
    joist: str
    brace: str = ""


class _Planned(Component):
    """A part whose fields all come from the building's plan, so that it records no parameters."""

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
    #: Whether a long deck is of boards, which jut over its base on a pier at the x of each post.
    timber: bool
    posts: Sequence[int]

    def negotiate(self, site: Site) -> Contract:
        x, way = self.steps.centre[0], []
        for z in range(self.deck.z0, self.steps.z1 + 1):
            stood = self.floor + 1 - max(0, z - self.steps.z0)
            way += [(x, stood + height, z) for height in range(2 if z < self.steps.z0 else 3)]
        return Contract(
            Box.around([self.deck, self.steps]).grown(1).layers(min(0, self.floor), self.floor + 1),
            claims=[Claim("clear", Region.of(way))],
        )

    def realise(self, build: Build, plan: None) -> None:
        palette = palette_at(build.site)
        seed = build.site.random("stone").seed
        boarded = self.deck.size[0] > 5 and self.timber
        piers = (self.deck._replace(x0=x, x1=x, z0=self.deck.z1) for x in self.posts)
        masonry = [box.layers(0, self.floor) for box in (piers if boarded else [self.deck])]
        if boarded:  # the gap under it is too low and shallow for a monster
            if self.floor >= 2:
                masonry.append(self.deck.layers(0, self.floor - 2))
            if self.deck.size[2] > 1:
                masonry.append(self.deck._replace(z1=self.deck.z1 - 1).layers(0, self.floor))
        for z in range(self.steps.z0, self.steps.z1 + 1):
            row = self.steps._replace(z0=z, z1=z)
            masonry.append(row.layers(0, self.floor - (z - self.steps.z0) - 1))
            build.put(row.layers(self.floor - (z - self.steps.z0)), state_of("coping^", palette))
        cells = Region.of(*masonry)
        build.put(cells, blend(palette.base, cells.keys, 0, 7, seed))
        build.put(self.deck.layers(self.floor), f"{palette.joinery}_planks" if boarded else palette.dressing)


@dataclass(frozen=True)
class Portico(_Planned):
    """The posts, rail and beams of a porch or veranda, with the beams at y = `plate`. In masonry it is an arcade."""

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

    def _words(self, stucco: str) -> _PorchWords:
        if self.masonry:
            return _PorchWords(foot="ashlar", post=stucco, beam=stucco, joist=stucco, brace="arch")
        if self.form == "porch":  # log posts would hide the door
            return _PorchWords(foot="pier", post="fence", beam="beam", joist="joist")
        # A full beam would leave a veranda only slits.
        return _PorchWords(foot="post", post="post", beam="board", joist="board", brace="bracket")

    def realise(self, build: Build, plan: None) -> None:
        deck, plate = self.deck, self.plate
        low = self.floor + 1
        palette = palette_at(build.site)
        stucco = palette.infill[-1]
        words = self._words(stucco)
        front = deck._replace(z0=deck.z1)
        sides = [deck._replace(x0=x, x1=x) for x in (deck.x0, deck.x1)]

        def add(where: Box | Region, word: str) -> None:
            build.adorn(where, state_of(word, palette))

        gap = Box(self.door_x - 1, low, deck.z1, self.door_x + 1, low, deck.z1)
        add(Region.of(*(side.layers(low) for side in (front, *sides))) - gap, "fence")
        add(Region.of(*(side.layers(plate) for side in sides)), words.joist)
        add(front.layers(plate), words.beam)
        for x in self.posts:
            shaft = Box(x, low, deck.z1, x, plate if words.brace else plate - 1, deck.z1)
            slender = not self.masonry and deck.x0 < x < deck.x1
            add(shaft, "fence" if slender else words.post)
            add(shaft.layers(low), "fence" if slender else words.foot)
            if words.brace and not slender:
                head = shaft.layers(plate - 1 if self.masonry else plate)
                add(head.moved(-1), f"{words.brace}>")
                add(head.moved(1), f"{words.brace}<")
        for a, b in pairwise(self.posts):  # a lamp in each full bay but the door's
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
class ClothShade(_Planned):
    """Striped cloth on two beams. Its origin is that of a `Canopy`."""

    type = "porch.shade"

    def negotiate(self, site: Site) -> Contract:
        return Contract(_SHADE.bounds)

    def realise(self, build: Build, plan: None) -> None:
        _SHADE.adorn(build, palette_at(build.site))


@dataclass(frozen=True)
class Court(_Planned):
    """Paving at y = -1 inside a low wall, with a gate before the door and, if there is space, a well."""

    type = "yard.court"
    area: Box
    paving: Region
    door_x: int
    #: The z at which the steps end.
    lane: int
    well: bool

    def negotiate(self, site: Site) -> Contract:
        way = Box(self.door_x - 1, 0, self.lane + 1, self.door_x + 1, 2, self.area.z1)
        return Contract(self.area.layers(-1, 4), claims=[Claim("clear", way)])

    def realise(self, build: Build, plan: None) -> None:
        area, palette = self.area, palette_at(build.site)
        seed = build.site.random("paving").seed
        build.put(self.paving, blend(_PAVING, self.paving.keys, -1, -1, seed))
        gate = Box(self.door_x - 1, 0, area.z1, self.door_x + 1, 0, area.z1)
        ring = (self.paving.moved(dy=1) - area._replace(x0=area.x0 + 1, x1=area.x1 - 1, z1=area.z1 - 1)) - gate
        build.adorn(ring, blend(palette.base, ring.keys, -1, 1, seed))
        build.adorn(ring.moved(dy=1), state_of("cap", palette))
        build.adorn(ring.where(patches(ring.keys, seed) > 0).moved(dy=1), state_of("bush", palette))
        _GATE_PIER.adorn(build, palette, [Frame((self.door_x + dx, 0, area.z1)) for dx in (-2, 2)])
        for x in (area.x0 + 2, area.x1 - 4) if self.well else ():
            spot = Box(x, -1, area.z1 - 4, x + 2, -1, area.z1 - 2)
            if (spot.x1 < gate.x0 - 1 or spot.x0 > gate.x1 + 1) and not Region.of(spot.grown(1, 0, 0)) - self.paving:
                WELL.adorn(build, palette, [Frame((x + 1, 0, spot.z0 + 1))])
                break
