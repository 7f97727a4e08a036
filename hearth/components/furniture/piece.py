"""`Furniture`: a stamp that stands on a room's floor, with its containers filled."""

from collections.abc import Mapping
from dataclasses import KW_ONLY, dataclass, field
from functools import lru_cache

import numpy as np

from hearth.blocks import Item, block, container, sign, tables
from hearth.components.common.palette_lookup import palette_at
from hearth.geometry import Box, Pos, Region
from hearth.kernel import Build, Claim, Component, Contract, Offer, Site, Stream
from hearth.ranges import check_whole
from hearth.styles import Palette
from hearth.toolkit.stamps import Stamp, drawn, state_of

_CONTAINERS = ("barrel", "chest")
_BOOK_SLOTS = 6

#: Items: 27 stacks of 64.
_CHESTFUL = 1728


@dataclass(frozen=True)
class Furniture(Component):
    """A piece of furniture. Its back is at z = 0, against a wall unless it is `freestanding`.

    It keeps the floor before it clear. `stock` gives the most of each item that its chests and barrels may hold, and
    `text` what its signs say.

    A `central` main piece takes the middle of an end wall and gets an aisle, along which pieces `in_rows` face it.
    """

    name: str
    stamp: Stamp
    _: KW_ONLY
    freestanding: bool = False
    #: Whether it wants the middle of an end wall, like an altar; or stands in rows before the main piece, like pews.
    central: bool = False
    in_rows: bool = False
    cloth: str = ""
    stock: Mapping[str, int] = field(default_factory=dict)
    text: tuple[str, ...] = ()

    def __post_init__(self) -> None:
        if not isinstance(self.stamp, Stamp):
            raise TypeError(f"Furniture takes a name and a Stamp, as in Stamp('anvil'), not {self.stamp!r}")
        check_stock(self.stock)
        if self.cloth:
            block(f"{self.cloth}_wool")  # raises, with the nearest name

    @property
    def type(self) -> str:  # type: ignore[override]
        return f"furniture.{self.name}"

    @property
    def parameters(self) -> Mapping[str, object]:
        return {"cloth": self.cloth}

    def holds(self, pattern: str) -> bool:
        """Whether it has a block of some name, in which `*` stands for any text."""
        return _holds(self.stamp, pattern)

    def offer(self) -> Offer:
        return Offer(needs="floor" if self.freestanding else "wallside")

    def negotiate(self, site: Site) -> Contract:
        return _contract(self.stamp)

    def realise(self, build: Build, plan: None) -> None:
        palette, words = palette_at(build.site), self.stamp.words
        stream = build.site.random("dressing")
        columns = {(x, z, word): drawn(word, stream) for (x, _, z), word in words.items()}
        states = [state_of(columns[x, z, word], palette, self.cloth) for (x, _, z), word in words.items()]
        build.put(self.stamp.cells, np.array([state.id for state in states], np.uint16))
        for pos, state in zip(words, states, strict=True):
            if state.name in _CONTAINERS and self.stock:
                build.put(pos, state, container(_some_of(self.stock, build.site.random(f"stock {pos}"))))
            elif state.name == "chiseled_bookshelf":
                slots = stream.shuffled(range(_BOOK_SLOTS))[: stream.integer(3, _BOOK_SLOTS)]
                filled = state.but(**{f"slot_{slot}_occupied": slot in slots for slot in range(_BOOK_SLOTS)})
                build.put(pos, filled, container(Item("book", slot=slot) for slot in slots))
            elif state.name.endswith("_sign"):
                build.put(pos, state, sign(*self.text))


@lru_cache(maxsize=256)
def access_to(stamp: Stamp) -> tuple[Pos, ...]:
    """The floor from which a piece is used."""
    on_floor = sorted({x for x, y, _ in stamp.words if y == 0})
    return (*stamp.aisle, *((x, 0, stamp.bounds.z1 + 1) for x in on_floor))


@lru_cache(maxsize=1024)
def _holds(stamp: Stamp, pattern: str) -> bool:
    return bool(tables.named(pattern)[stamp.states(Palette())].any())


@lru_cache(maxsize=256)
def _contract(stamp: Stamp) -> Contract:
    access = Region.of(access_to(stamp)).swept(Box(0, 0, 0, 0, 1, 0))
    return Contract(stamp.bounds, claims=(Claim("support", stamp.feet), Claim("clear", access, ("rug",))))


def check_stock(stock: object) -> None:
    """Raise unless `stock` maps the names of items to counts that a chest can hold."""
    if not isinstance(stock, Mapping):
        raise TypeError(f"stock gives the most of each item, as in {{'bread': 8}}, not {stock!r}")
    for item, most in stock.items():
        Item(str(item))  # raises, with the nearest name
        check_whole(f"the stock of {item}", most, 1, _CHESTFUL)


def _some_of(stock: Mapping[str, int], stream: Stream) -> dict[str, int]:
    """The contents of one container: two or three of the items, each in a random amount."""
    return {item: stream.integer(1, stock[item]) for item in stream.shuffled(list(stock))[: stream.integer(2, 3)]}
