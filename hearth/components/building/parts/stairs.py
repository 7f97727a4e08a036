"""Builds a planned indoor stair or ladder. The kinds of stair are in `forms/built_in_stairs`."""

from collections.abc import Mapping
from dataclasses import dataclass, field
from typing import Any

from hearth.components.building.forms.checked_flight import CheckedFlight
from hearth.components.building.parts.floor import STAIRWELL
from hearth.components.common.palette_lookup import palette_at
from hearth.geometry import Region
from hearth.kernel import Build, Claim, Component, Contract, Offer, Permit, Site
from hearth.rules import route
from hearth.toolkit.stamps import state_of


@dataclass(frozen=True)
class Stairs(Component):
    """One flight. It cuts its own well in the floor above, claims its headroom, and puts fences in `rail`."""

    shape: CheckedFlight
    rail: Region = field(default_factory=Region)

    @property
    def type(self) -> str:  # type: ignore[override]
        return f"stairs.{self.shape.form}"

    @property
    def parameters(self) -> Mapping[str, Any]:
        return {"rise": self.shape.rise}

    def offer(self) -> Offer:
        return Offer(guarantees=(route.id,))

    def negotiate(self, site: Site) -> Contract:
        shape = self.shape
        return Contract(
            Region.of(shape.way, self.rail, list(shape.trim)).bounds,
            claims=[Claim("clear", Region.of(shape.headroom))],
            permits=[Permit(STAIRWELL, Region.of(shape.well))],
            invariants=[route(shape.way, start=(0, 0, 0), stops=shape.arrival)],
        )

    def realise(self, build: Build, plan: None) -> None:
        shape, palette = self.shape, palette_at(build.site)
        build.put(shape.well, "air")
        build.put(self.rail, state_of("fence", palette))
        for at, word in shape.blocks.items():
            build.put(at, state_of(word, palette))
        for at, word in shape.trim.items():
            build.adorn(at, state_of(word, palette))
