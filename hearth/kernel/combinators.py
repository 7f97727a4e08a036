"""Composites that any program needs: a row, a scattering, and a function made into a component."""

from collections.abc import Callable, Iterator, Mapping, Sequence
from dataclasses import dataclass, field, replace
from itertools import product
from typing import Any

import numpy as np
from numpy.typing import NDArray

from hearth.geometry import SIDES, Box, Frame, Pos, Region, shifted
from hearth.geometry.keys import Keys, unpack
from hearth.kernel.build import Build
from hearth.kernel.candidates import Part, offer_of
from hearth.kernel.component import Component, Offer
from hearth.kernel.contract import Contract
from hearth.kernel.domains import Domain, Param
from hearth.kernel.site import Site
from hearth.kernel.structural import at_least

#: How much a place is liked, from 0 to 1, for arrays of x and of z and a seed. Any field is one.
Preference = Callable[[Keys, Keys, int], NDArray[np.float64]]

_TRIES_EACH = 8


def named_parts(site: Site, parts: Mapping[str, Any]) -> dict[str, Part]:
    """Settle named parts. One that is None is left out, and several under one name become `name_1`, `name_2`..."""
    found: dict[str, Part] = {}
    for name, param in parts.items():
        drawn = site.choose(name, param)
        several = isinstance(drawn, list | tuple)
        for number, part in enumerate(drawn if several else [drawn], 1):
            if part is not None:
                if (key := f"{name}_{number}" if several else name) in found:
                    raise ValueError(f"two parts of {site.id} would be named {key!r}")
                found[key] = part
    return found


@dataclass(frozen=True)
class _Row(Component):
    type = "group.row"
    parts: Mapping[str, Any]
    along: str
    gap: Param[int]

    def negotiate(self, site: Site) -> Contract:
        gap, back = site.choose("gap", self.gap), Frame.at((0, 0, 0), self.along).inverse()
        plan, envelopes, reached = [], [], 0
        for name, part in named_parts(site, self.parts).items():
            envelope = site.preview(name, part).envelope
            if envelope is None:
                raise site.refusal("contract.envelope", f"{name} states no envelope, so it cannot be arranged")
            ahead = back.box(envelope)
            at = shifted((0, 0, 0), self.along, reached - ahead.z0)
            reached += ahead.size[2] + gap
            plan.append((name, part, at))
            envelopes.append(envelope.moved(*at))
        return Contract(Box.around(envelopes), plan=plan)

    def realise(self, build: Build, plan: list[tuple[str, Part, Pos]]) -> None:
        for name, part, at in plan:
            build.place(name, part, at)

    @property
    def parameters(self) -> Mapping[str, Any]:
        return {**self.parts, "along": self.along, "gap": self.gap}


def arrange(along: str = "east", gap: Param[int] = 1, **parts: Part | Domain[Any] | Sequence[Part]) -> Component:
    """Named parts in a row, with `gap` cells between their envelopes. `repeat` and `maybe` vary how many there are."""
    if along not in SIDES:
        raise ValueError(f"a row runs along one of {', '.join(SIDES)}, not {along!r}")
    return _Row(parts, along, gap)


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
            raise TypeError("scatter() takes components that all attach to one kind of port")
        ports = site.overview.ports(kind, self.within)
        if self.on is not None:
            ports = {self.on: site.overview.find(self.on)} if ":" in self.on else _of(self.on, ports)
        anchors = Region.of(*(port.anchors for port in ports.values()))
        plan = count, tuple(ports), anchors & self.within if self.within else anchors
        return Contract(obligations=[at_least(count=self.minimum)], plan=plan)

    def realise(self, build: Build, plan: tuple[int, tuple[str, ...], Region]) -> None:
        count, hosts, anchors = plan
        taken, tries = _Spacing(self.spacing), 0
        for x, _, z in self._places(build.site, anchors):
            if len(taken) == count or tries == count * _TRIES_EACH:
                break
            if taken.allows(x, z):
                tries += 1
                with build.optional():
                    build.attach(f"{x}_{z}", self.part, hosts, (x, z))
                    taken.add(x, z)

    def _places(self, site: Site, anchors: Region) -> Iterator[Pos]:
        x, _, z = unpack(anchors.keys)
        liked = np.broadcast_to(self.prefer(x, z, site.random("preference").seed) if self.prefer else 1.0, len(anchors))
        luck = site.random("luck")
        return (anchors[n] for n in site.random("places").order(len(anchors)) if luck.chance(liked[n]))


def _of(component_id: str, ports: Mapping[str, Any]) -> dict[str, Any]:
    return {name: port for name, port in ports.items() if name.startswith((f"{component_id}:", f"{component_id}/"))}


class _Spacing:
    """Columns filed by squares, so that finding a near one does not visit the rest."""

    def __init__(self, least: float) -> None:
        self._least, self._side, self._count = least, int(least) + 1, 0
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
    tried, and no authority. A place that is refused is recorded as an omission, and another is tried.
    """
    if spacing < 1 or minimum < 0:
        raise ValueError(f"scatter() needs a spacing of 1 or more and a minimum of 0 or more, not {spacing}, {minimum}")
    return _Scattering(part, count, minimum, spacing, within, on, prefer)


@dataclass(frozen=True)
class _Capsule(Component):
    type: str  # type: ignore[misc]  # each capsule has a type of its own
    compose: Callable[..., None] = field(kw_only=True)
    promised: Offer = field(kw_only=True)
    contract: Contract | Callable[..., Contract] = field(kw_only=True)
    arguments: Mapping[str, Any] = field(kw_only=True)

    def offer(self) -> Offer:
        return self.promised

    def negotiate(self, site: Site) -> Contract:
        chosen = {name: site.choose(name, param) for name, param in self.arguments.items()}
        return replace(self.contract(**chosen) if callable(self.contract) else self.contract, plan=chosen)

    def realise(self, build: Build, plan: dict[str, Any]) -> None:
        self.compose(build, **plan)

    @property
    def parameters(self) -> Mapping[str, Any]:
        return self.arguments


def encapsulate(
    type: str,
    compose: Callable[..., None],
    contract: Contract | Callable[..., Contract] | None = None,
    offer: Offer | None = None,
    **parameters: Any,
) -> Component:
    """A component made of a function `compose(build, **parameters)`, which is given each parameter settled.

    `contract` may be a function of the same parameters.
    """
    return _Capsule(
        type, compose=compose, promised=offer or Offer(), contract=contract or Contract(), arguments=parameters
    )
