"""Furnishes and lights a room for its purpose."""

from collections import Counter
from collections.abc import Mapping
from contextlib import nullcontext
from dataclasses import dataclass, field, replace
from itertools import product
from typing import Any

import numpy as np

from hearth.blocks import UNKNOWN, tables
from hearth.components.common.palette_lookup import palette_at
from hearth.components.common.report_facts import AREA, PURPOSE
from hearth.components.furniture.arranging import AROUND, Column, Floorspace, PiecePlace
from hearth.components.furniture.lights import Lamps
from hearth.components.furniture.piece import Furniture
from hearth.components.furniture.purpose import Purpose, piece_of
from hearth.components.furniture.rug import Rug
from hearth.components.furniture.small_rooms import compact
from hearth.geometry import OPPOSITE, SIDES, Box, Frame, Pos, Region
from hearth.geometry.keys import Mask
from hearth.kernel import Build, Claim, Component, Contract, Offer, Port, Site, Stream
from hearth.rules import furnished, lit, sealed
from hearth.toolkit.stamps import Stamp, drawn, state_of

#: In cells: the floor for each piece of furniture, and the spare floor that earns a second table or the like.
_FLOOR_FOR_EACH_PIECE = 6
_FLOOR_FOR_EACH_GROUP = 25
#: The share of a small room's floor that stays free.
_OPEN_SHARE = 0.45
#: A small room gets no second piece with one of these blocks.
_ONE_IS_ENOUGH = ("smoker", "crafting_table", "water_cauldron")
#: In blocks: how high a wall must be, with no window, to take a shelf or banner.
_HANGING_WALL = 4
#: The widths and depths of rugs, in the order tried.
_RUGS = ((5, 3), (3, 5), (4, 3), (3, 4), (3, 3), (3, 2), (2, 3))
_SMALL_RUGS = (*_RUGS, (2, 2), (3, 1), (1, 3), (2, 1), (1, 2))
_ON_SHELVES = ("posy", "flower_pot", "candle[candles=2]", "potted_brown_mushroom")
#: The chance that a shelf has one of those on it.
_SHELVED = 0.65
#: What hangs on the walls of a room with a central piece, such as a chapel.
_HIGH_BANNER = Stamp("- / - / - / banner")
#: What hangs on the walls of a room that has a rug, and of any other.
_LIVING_ROOM_HANGINGS = (
    Stamp("- / - / shelf shelf / potted_fern candles"),
    Stamp("- / - / banner"),
    Stamp("- / - / top top / flower_pot potted_red_tulip"),
    Stamp("- / - / shelf / potted_azure_bluet"),
)
_WORKROOM_HANGINGS = (
    Stamp("- / - / shelf shelf / flower_pot candles"),
    Stamp("- / - / tripwire_hook tripwire_hook"),
    Stamp("- / - / shelf shelf / potted_brown_mushroom flower_pot"),
    Stamp("- / - / shelf / candles"),
)


@dataclass(frozen=True)
class Room(Component):
    """Furnishes `interior`, whose lowest cells are at y = 0 and whose floor, walls and ceiling are already there."""

    purpose: Purpose
    interior: Region
    #: The columns that must stay free, starting at a way in; and those that have no floor to use.
    ways: tuple[Column, ...]
    blocked: tuple[Column, ...] = ()
    #: The cells of its shell that are meant to be open.
    openings: Region = field(default_factory=Region)
    #: The pieces whose places were planned before the windows.
    main: tuple[PiecePlace, ...] = ()
    text: tuple[str, ...] = ()
    beam_height: int = 3
    #: The columns just inside its doors and stairs, which a rug leaves bare.
    thresholds: tuple[Column, ...] = ()
    #: Whether it takes the compact form of each piece, and stands them closer.
    small: bool = False

    @property
    def type(self) -> str:  # type: ignore[override]
        return f"room.{self.purpose.name}"

    @property
    def parameters(self) -> Mapping[str, Any]:
        return {"purpose": self.purpose.name}

    def offer(self) -> Offer:
        return Offer(provides=("wallside", "floor"), guarantees=(sealed.id, lit.id, furnished.id))

    def negotiate(self, site: Site) -> Contract:
        box = self.interior.bounds.grown(1, 0, 0)
        states, inside = site.read(box).states, self.interior.mask(box)
        empty = inside & ((states == 0) | (states == UNKNOWN))
        walls = tables.full_cube()[states] & ~inside
        space = self._arranged(site, Floorspace(empty, walls, inside[:, 0], (box.x0, box.z0)))
        ways = Region.of([(x, y, z) for x, z in self.ways for y in (0, 1)])
        floor = Region.from_mask(inside[:, :1], box.low)
        x, z = self.ways[0]
        return Contract(
            self.interior.bounds,
            ports=_standing_places(inside[:, 0], box),
            claims=[Claim("clear", ways, admits=("rug",))],
            obligations=[
                sealed(self.interior, openings=self.openings).owed_by("building"),
                lit(self.interior),
                furnished(self.interior | floor.moved(dy=-1), start=(x, 0, z), needs=self.purpose.needs),
            ],
            facts=PURPOSE.stating(self.purpose.name) | AREA.stating(len(floor)),
            plan=space,
        )

    def _arranged(self, site: Site, space: Floorspace) -> Floorspace:
        """The floor with the main pieces on it, and as many of the others as fit without crowding it."""
        stream, area = site.random("furniture"), len(space.free)
        space.block(self.blocked)
        space.ways = dict.fromkeys(self.ways)
        for spot in self.main:
            if not space.take(spot):
                raise site.refusal("room.furnished", f"has no way to its {spot.piece.name}")
        pieces = [compact(piece) if self.small else piece_of(piece) for piece in self.purpose.pieces]
        for spot in self.main if self.small else self.main[1:]:
            if spot.piece in pieces:  # it was planned with the main piece
                pieces.remove(spot.piece)
        if self.small:
            return _packed(space, pieces, stream)
        # The first two are always tried first. The rest are shuffled a little, so that rooms differ.
        rest = [pieces[n] for n in sorted(range(2, len(pieces)), key=lambda n: n + 3 * stream.fraction())]
        spare = max(0, area - self.purpose.area)
        groups = [piece for piece in pieces if piece.freestanding and not piece.in_rows]
        extra_group = groups[-1:] if spare > _FLOOR_FOR_EACH_GROUP else []
        # A room of twice the floor repeats its pieces: all in a store or workshop, and small ones in a living room.
        repeatable = [piece for piece in rest if not self.purpose.rug or len(piece.stamp.feet) == 1]
        again = [piece for piece in repeatable if not piece.freestanding and spare > self.purpose.area]
        for piece in pieces[:2] + extra_group + rest + again:
            if len(space.spots) <= area // _FLOOR_FOR_EACH_PIECE or piece.in_rows:
                space.place(piece, stream, cramped=piece in pieces[:1])
        return space

    def realise(self, build: Build, plan: Floorspace) -> None:
        cloth = build.site.random("cloth").pick(palette_at(build.site).cloth)
        counts = Counter[str]()
        for number, (piece, (x, z), facing) in enumerate(plan.spots):
            counts[piece.name] += 1
            name = f"{piece.name}_{counts[piece.name]}" if counts[piece.name] > 1 else piece.name
            port = f"floor_{facing}" if piece.freestanding else facing
            stocked = replace(piece, cloth=cloth, stock=piece.stock or self.purpose.stock, text=piece.text or self.text)
            with nullcontext() if number < len(self.main) else build.optional():
                build.attach(name, stocked, f"{build.id}:{port}", (x, 0, z))
        build.place("lamps", Lamps(self.interior, self.beam_height))
        if self.purpose.rug and (area := _rug_area(plan, self.thresholds, _SMALL_RUGS if self.small else _RUGS)):
            # In a small room it touches the bed, and would look like part of it in the same colour.
            others = [each for each in palette_at(build.site).cloth if each != cloth and self.small]
            build.place("rug", Rug(area, others[0] if others else cloth))
        _fill_shelves(build, plan.spots)
        self._decorate_walls(build, plan, cloth)

    def _decorate_walls(self, build: Build, plan: Floorspace, cloth: str) -> None:
        """Hang shelves and banners on walls with no window, over open floor and low furniture."""
        palette = palette_at(build.site)
        stream = build.site.random("hangings")
        tall = {
            Frame.at((x, 0, z), facing).pos(at)[::2]
            for piece, (x, z), facing in plan.spots
            for at in piece.stamp.words
            if at[1] >= 2
        }
        floor = [at[::2] for at in self.interior & self.interior.bounds.layers(0)]
        floor = [column for column in floor if column not in tall and column not in self.blocked]
        walls = plan.backed(floor, min(_HANGING_WALL, self.interior.bounds.size[1]))
        frames = (Frame.at((x, 0, z), side) for (x, z), side in stream.shuffled(walls))
        wide = [frame for frame in frames if (frame.pos((1, 0, 0))[::2], frame.facing) in walls]
        if any(spot.piece.central for spot in plan.spots):
            hangings = [_HIGH_BANNER]
        else:
            hangings = stream.shuffled(_LIVING_ROOM_HANGINGS if self.purpose.rug else _WORKROOM_HANGINGS)
        places = _spaced_out(wide)
        for number, hanging in enumerate(hangings[: len(places)]):
            hanging.adorn(build, palette, places[number :: len(hangings)], cloth)


def _packed(space: Floorspace, pieces: list[Furniture], stream: Stream) -> Floorspace:
    """A small room's floor with each piece that fits, most wanted first, until only enough is left to move about."""
    floor = len(space.free) + sum(len(spot.piece.stamp.feet) for spot in space.spots)
    for piece in pieces:
        kinds = filter(piece.holds, _ONE_IS_ENOUGH)
        repeats = any(spot.piece.holds(kind) for kind in kinds for spot in space.spots)
        crowded = len(space.free) - len(piece.stamp.feet) < _OPEN_SHARE * floor
        if not (repeats or crowded):
            space.place(piece, stream, cramped=True)
    return space


def _fill_shelves(build: Build, spots: list[PiecePlace]) -> None:
    """Put pots and candles on the shelves at the top of pieces, where the ceiling leaves space."""
    palette = palette_at(build.site)
    stream = build.site.random("shelves")
    things: dict[Pos, int] = {}
    for piece, (east, south), facing in spots:
        for (x, y, z), word in piece.stamp.words.items():
            if word == "shelf" and (x, y + 1, z) not in piece.stamp.words and stream.chance(_SHELVED):
                above = Frame.at((east, 0, south), facing).pos((x, y + 1, z))
                things[above] = state_of(drawn(stream.pick(_ON_SHELVES), stream), palette).id
    if things:
        build.adorn(Region.of(list(things)), np.array([things[at] for at in sorted(things)], np.uint16))


def _spaced_out(frames: list[Frame]) -> list[Frame]:
    """The frames, without any that is within two blocks of one kept before it."""
    kept: list[Frame] = []
    for frame in frames:
        x, _, z = frame.origin
        if all(abs(x - other.origin[0]) + abs(z - other.origin[2]) > 2 for other in kept):
            kept.append(frame)
    return kept


def _standing_places(floor: Mask, box: Box) -> list[Port]:
    """The ports for furniture. For each facing: the cells with their back to a wall, and all of the floor."""
    ports = []
    everywhere = Region.from_mask(floor[:, None], box.low)
    for side, (dx, dz) in zip(SIDES, AROUND, strict=True):
        against = floor & ~np.roll(floor, (-dx, -dz), axis=(0, 1))
        ports.append(Port(OPPOSITE[side], "wallside", Region.from_mask(against[:, None], box.low), OPPOSITE[side]))
        ports.append(Port(f"floor_{side}", "floor", everywhere, side))
    return ports


def _rug_area(space: Floorspace, bare: tuple[Column, ...], sizes: tuple[tuple[int, int], ...]) -> Box | None:
    """A runner up to a central piece, or the largest rectangle of open floor."""
    for spot in space.spots:
        if spot.piece.central:
            return Region.of([(x, 0, z) for x, z in space.aisle_to(spot)]).bounds
    taken = {*bare, *(column for column, _ in space.backed(space.free))}
    open_floor = [column for column in space.free if column not in taken]
    known = set(open_floor)
    for width, depth in sizes:
        fits = [(x, z) for x, z in open_floor if known.issuperset(product(range(x, x + width), range(z, z + depth)))]
        if fits:
            x, z = fits[len(fits) // 2]
            return Box(x, 0, z, x + width - 1, 0, z + depth - 1)
    return None
