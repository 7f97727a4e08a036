"""A piece of furniture: a stamp that stands on a room's floor, with its containers filled."""

from collections.abc import Mapping
from dataclasses import dataclass, field
from functools import cached_property

from hearth.blocks import container, sign
from hearth.components.palettes import palette_at
from hearth.components.stamps import Stamp, state_of
from hearth.geometry import Box, Pos, Region
from hearth.kernel import Build, Claim, Component, Contract, Offer, Site, Stream

_CONTAINERS = ("barrel", "chest")


@dataclass(frozen=True)
class Furniture(Component):
    """Its back is at z = 0, against a wall unless it stands `free`. It keeps the floor before it clear.

    `stock` gives the most of each item that its chests and barrels may hold, and `text` what its signs say.
    """

    name: str
    stamp: Stamp
    free: bool = False
    #: Whether it wants the middle of an end wall, like an altar; or stands in rows before the main piece, like pews.
    central: bool = False
    attentive: bool = False
    cloth: str = ""
    stock: Mapping[str, int] = field(default_factory=dict)
    text: tuple[str, ...] = ()

    @property
    def type(self) -> str:  # type: ignore[override]
        return f"furniture.{self.name}"

    @property
    def parameters(self) -> Mapping[str, object]:
        return {"cloth": self.cloth}

    @cached_property
    def access(self) -> list[Pos]:
        """The floor from which it is used."""
        box = self.stamp.bounds
        on_floor = [x for x, y, _ in self.stamp.words if y == 0]
        return [*self.stamp.aisle, *((x, 0, box.z1 + 1) for x in sorted(set(on_floor)))]

    def offer(self) -> Offer:
        return Offer(needs="floor" if self.free else "wallside")

    def negotiate(self, site: Site) -> Contract:
        feet = Region.of([(x, -1, z) for x, y, z in self.stamp.words if y == 0])
        access = Region.of(self.access).swept(Box(0, 0, 0, 0, 1, 0))
        return Contract(self.stamp.bounds, claims=[Claim("support", feet), Claim("clear", access, ("rug",))])

    def realise(self, build: Build, plan: None) -> None:
        palette = palette_at(build.site)
        self.stamp.put(build, palette, self.cloth)
        for pos, word in self.stamp.words.items():
            state = state_of(word, palette, self.cloth)
            if state.name in _CONTAINERS and self.stock:
                build.put(pos, state, container(_some_of(self.stock, build.site.random(f"stock {pos}"))))
            elif state.name.endswith("_sign"):
                build.put(pos, state, sign(*self.text))


def _some_of(stock: Mapping[str, int], stream: Stream) -> dict[str, int]:
    return {item: stream.integer(1, stock[item]) for item in stream.shuffled(list(stock))[: stream.integer(2, 3)]}
