"""A row of parts."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from typing import Any

from hearth.geometry import SIDES, Box, Frame, Pos, shifted
from hearth.kernel.choosing.candidates import Part, offer_of
from hearth.kernel.combinators.named_parts import named_parts
from hearth.kernel.context.build import Build
from hearth.kernel.context.site import Site
from hearth.kernel.protocol.component import Component
from hearth.kernel.protocol.contract import Contract
from hearth.kernel.protocol.domains import Domain, Param

#: In blocks: how far above and below the row a port is looked for.
_REACH = 1024


@dataclass(frozen=True)
class _Row(Component):
    type = "group.row"
    parts: Mapping[str, Any]
    along: str
    gap: Param[int]

    def negotiate(self, site: Site) -> Contract:
        gap = site.choose("gap", self.gap)
        parts = named_parts(site, self.parts)
        if any(offer_of(part).needs for part in parts.values()):
            origins = [shifted((0, 0, 0), self.along, n * (gap + 1)) for n in range(len(parts))]
            return Contract(plan=list(zip(parts, parts.values(), origins, strict=True)))
        back = Frame.at((0, 0, 0), self.along).inverse()  # in this frame the row runs along z
        plan = []
        envelopes = []
        reached = 0
        for name, part in parts.items():
            at = shifted((0, 0, 0), self.along, reached)
            at = shifted(at, self.along, reached - back.box(_envelope(site, name, part, at)).z0)
            envelopes.append(_envelope(site, name, part, at))  # again, since what it reads there may differ
            site.fit(Box.around([envelopes[0], envelopes[-1]]))
            reached = back.box(envelopes[-1]).z1 + 1 + gap
            plan.append((name, part, at))
        return Contract(Box.around(envelopes), plan=plan)

    def realise(self, build: Build, plan: list[tuple[str, Part, Pos]]) -> None:
        for name, part, at in plan:
            if kind := offer_of(part).needs:
                hosts = build.site.overview.ports(kind, Box(*at, *at).grown(0, up=_REACH, down=_REACH))
                if not hosts:
                    raise build.site.refusal("port.anchor", f"finds no port of kind {kind!r} for {name}", at)
                build.attach(name, part, list(hosts), at[::2])
            else:
                build.place(name, part, at)

    @property
    def parameters(self) -> Mapping[str, Any]:
        return {**self.parts, "along": self.along, "gap": self.gap}


def _envelope(site: Site, name: str, part: Part, at: Pos) -> Box:
    if (envelope := site.preview(name, part, at).envelope) is None:
        raise site.refusal("contract.envelope", f"{name} states no envelope, so it cannot be arranged")
    return envelope


def arrange(along: str = "east", gap: Param[int] = 1, **parts: Part | Domain[Any] | Sequence[Part]) -> Component:
    """Named parts in a row, with `gap` cells between their envelopes. `repeat` and `maybe` vary how many there are.

    If any part attaches to a port, as a tree does, the gap is between origins, and it takes the port in its column.
    """
    if along not in SIDES:
        raise ValueError(f"a row runs along one of {', '.join(SIDES)}, not {along!r}")
    return _Row(parts, along, gap)
