"""Placing many of one component at random anchors of the ports that it needs."""

from bisect import bisect
from collections.abc import Callable, Iterator
from dataclasses import dataclass
from itertools import accumulate, product

import numpy as np
from numpy.typing import NDArray

from hearth.geometry import Box, Pos, Region
from hearth.geometry.keys import COORDINATE_LIMIT, NO_KEYS, Keys, pos_of, unpack
from hearth.kernel.choosing.candidates import Part, offer_of
from hearth.kernel.context.build import Build
from hearth.kernel.context.site import Site
from hearth.kernel.protocol.component import Component
from hearth.kernel.protocol.contract import Contract
from hearth.kernel.protocol.domains import Param
from hearth.kernel.protocol.faults import Fault
from hearth.kernel.protocol.link_rules import at_least
from hearth.kernel.protocol.outcomes import Exhausted
from hearth.kernel.protocol.refusal_wording import short_repr
from hearth.ranges import check_number

#: The chance that a place is tried, from 0 to 1, for arrays of x and of z and a seed. Any field is one.
Preference = Callable[[Keys, Keys, int], NDArray[np.float64]]

#: How many places are tried at most for each member.
_TRIES_EACH = 8
#: In blocks: how far above and below y = 0 anchors are used when nothing bounds the scatter.
_REACH = 1024


@dataclass(frozen=True)
class _Scattering(Component):
    type = "group.scatter"
    part: Part
    count: Param[int]
    minimum: int
    spacing: float
    within: Box | None
    on: str | None
    prefer: Preference | None

    def negotiate(self, site: Site) -> Contract:
        count = site.choose("count", self.count, lambda n: n >= self.minimum, f"the minimum is {self.minimum}")
        kind = offer_of(self.part).needs
        if kind is None:
            raise TypeError("scatter() takes components that attach, all to one kind of port, as Tree does to ground")
        if self.on and ":" in self.on:
            ports = {self.on: site.overview.find(self.on)}
        else:
            ports = site.overview.ports(kind, self.within, self.on or "")
        allowed = site.room
        bounds = self.within.clipped(allowed) if self.within and allowed else self.within or allowed
        anchors = {name: port.anchors & bounds if bounds else port.anchors for name, port in ports.items()}
        if count and not any(anchors.values()):
            why = f"finds no anchor of a port of kind {kind!r}"
            if bounds:
                why += f" in {bounds}"
            if self.on:
                why += f" on {self.on}"
            raise site.refusal("port.anchor", why)
        return Contract(obligations=[at_least(count=self.minimum)], plan=(count, anchors, bounds))

    def realise(self, build: Build, plan: tuple[int, dict[str, Region], Box | None]) -> None:
        count, anchors, bounds = plan
        low, high = (bounds.y0, bounds.y1) if bounds else (-_REACH, _REACH)
        taken = _Spacing(self.spacing)
        tries = 0
        for host, (x, _, z) in self._places(build.site, anchors):
            if len(taken) == count or tries == count * _TRIES_EACH:
                break
            if taken.allows(x, z):
                tries += 1
                with build.optional():
                    build.attach(f"{x}_{z}", self.part, host, Box(x, low, z, x, high, z))
                    taken.add(x, z)
        if len(taken) < self.minimum and tries < sum(map(len, anchors.values())):
            why = f"placed {len(taken)} of at least {self.minimum} in {tries} tries"
            raise Exhausted([Fault(at_least.id, build.id, None, why)])

    def _places(self, site: Site, anchors: dict[str, Region]) -> Iterator[tuple[str, Pos]]:
        """The anchors, each with its port, in a random order and thinned by `prefer`."""
        hosts = list(anchors)
        ends = list(accumulate(map(len, anchors.values())))
        keys = np.concatenate([NO_KEYS, *(each.keys for each in anchors.values())])
        x, _, z = unpack(keys)
        chances = np.broadcast_to(self.prefer(x, z, site.random("preference").seed) if self.prefer else 1.0, len(keys))
        if np.isnan(chances).any():
            raise ValueError("scatter(prefer=...) must give a chance from 0 to 1 for every place, not NaN")
        luck = site.random("luck")
        order = (n for n in site.random("places").order(len(keys)) if luck.chance(chances[n]))
        return ((hosts[bisect(ends, n)], pos_of(keys[n])) for n in order)


class _Spacing:
    """The columns that are taken, in a grid of squares so that near ones are found quickly."""

    def __init__(self, least: float) -> None:
        self._least = least
        self._side = int(least) + 1
        self._count = 0
        self._squares: dict[tuple[int, int], list[tuple[int, int]]] = {}

    def __len__(self) -> int:
        return self._count

    def add(self, x: int, z: int) -> None:
        self._squares.setdefault((x // self._side, z // self._side), []).append((x, z))
        self._count += 1

    def allows(self, x: int, z: int) -> bool:
        squares = [(x // self._side + dx, z // self._side + dz) for dx, dz in product((-1, 0, 1), repeat=2)]
        near = (column for square in squares for column in self._squares.get(square, ()))
        return all((x - a) * (x - a) + (z - b) * (z - b) >= self._least * self._least for a, b in near)


def scatter(
    part: Part,
    count: Param[int],
    *,
    minimum: int = 0,
    spacing: float = 1,
    within: Box | None = None,
    on: str | None = None,
    prefer: Preference | None = None,
) -> Component:
    """Up to `count` of a part, and at least `minimum`, on the ports that it needs: all, or those of `on`.

    Members are named by their columns and stand at least `spacing` apart. `prefer` gives the chance that a place is
    tried; it permits nothing. A place that is refused is recorded as an omission, and another is tried.
    """
    check_number("scatter(spacing=...)", spacing, 1, COORDINATE_LIMIT)
    check_number("scatter(minimum=...)", minimum, 0)
    if not isinstance(within, Box | None):
        raise TypeError(
            f"scatter(within=...) must be a Box, not {short_repr(within)}; prefer= takes a mask of any shape"
        )
    return _Scattering(part, count, minimum=minimum, spacing=spacing, within=within, on=on, prefer=prefer)
