"""A room: the space between walls, furnished and lit for a purpose."""

from dataclasses import dataclass, field
from typing import NamedTuple

from hearth.blocks import UNKNOWN, tables
from hearth.components.furniture.lights import Lantern
from hearth.components.furniture.pieces import Bed, Fitting
from hearth.geometry import OPPOSITE, SIDES, STEP, Box, Pos, Region
from hearth.kernel import Build, Claim, Component, Contract, Offer, Port, Site
from hearth.rules import furnished, lit, sealed

_LIGHT_LEVEL = 5
_LAMP_SPACING = 4


class Furnishing(NamedTuple):
    """The blocks that make a room what it is, the pieces that bring them, and pieces that it can do without."""

    needs: tuple[str, ...]
    pieces: dict[str, Component]
    extras: dict[str, Component]


PURPOSES = {
    "hall": Furnishing(
        ("crafting_table",),
        {"bench": Fitting("crafting_table")},
        {"chest": Fitting("chest", {"stick": 12, "candle": 4}), "shelf": Fitting("bookshelf"), "loom": Fitting("loom")},
    ),
    "kitchen": Furnishing(
        ("smoker", "barrel"),
        {"range": Fitting("smoker"), "larder": Fitting("barrel", {"bread": 6, "carrot": 14, "apple": 5})},
        {"tub": Fitting("water_cauldron[level=3]"), "oven": Fitting("furnace")},
    ),
    "bedroom": Furnishing(
        ("*_bed",),
        {"bed": Bed()},
        {"chest": Fitting("chest", {"white_wool": 3, "book": 1}), "shelf": Fitting("bookshelf")},
    ),
}


@dataclass(frozen=True)
class Room(Component):
    """It fills the box from its origin to `size`, whose floor, walls and ceiling are already there.

    `way_in` is where a player enters. `openings` are the cells of its shell that are meant to be open.
    """

    type = "room.furnished"
    purpose: str
    size: Pos
    way_in: Pos
    openings: Region = field(default_factory=Region)

    def offer(self) -> Offer:
        return Offer(provides=("wallside", "ceiling"), guarantees=(sealed.id, lit.id, furnished.id))

    def negotiate(self, site: Site) -> Contract:
        purpose = site.choose(
            "purpose", self.purpose, lambda name: name in PURPOSES, f"known are {', '.join(PURPOSES)}"
        )
        inside = Box(0, 0, 0, self.size[0] - 1, self.size[1] - 1, self.size[2] - 1)
        shell = inside.grown(1)
        states = site.read(shell).states
        empty, firm = Region.from_mask(states == 0, shell.low), Region.from_mask(tables.sturdy("up")[states], shell.low)
        empty |= Region.from_mask(states == UNKNOWN, shell.low)
        floor = empty & inside.layers(0) & empty.moved(dy=-1) & firm.moved(dy=1)
        # The middle stays free, so that everything along the walls can be reached.
        middle = floor & inside.grown(-1, 0, 0)
        ports = [Port(side, "wallside", (floor - middle) & middle.moved(*STEP[side]), OPPOSITE[side]) for side in SIDES]
        ceiling = empty & inside.layers(inside.y1) & firm.moved(dy=-1)
        with_floor = inside.grown(0, down=1)
        return Contract(
            inside,
            ports=[*ports, Port("ceiling", "ceiling", ceiling)],
            claims=[Claim("clear", middle.swept(Box(0, 0, 0, 0, 1, 0)))],
            obligations=[
                sealed(inside, openings=self.openings),
                lit(inside, level=_LIGHT_LEVEL),
                furnished(with_floor, start=self.way_in, needs=PURPOSES[purpose].needs),
            ],
            facts={"purpose": purpose},
            plan=(inside, PURPOSES[purpose]),
        )

    def realise(self, build: Build, plan: tuple[Box, Furnishing]) -> None:
        inside, furnishing = plan
        for name, piece in furnishing.pieces.items():
            build.attach(name, piece, build.id)
        for name, piece in furnishing.extras.items():
            with build.optional():
                build.attach(name, piece, build.id)
        for number, x in enumerate(range(1, inside.x1, _LAMP_SPACING), 1):
            build.attach(f"lantern_{number}", Lantern(), build.id, (x, inside.centre[2]))
