"""Builds a planned indoor stair or ladder. The kinds of stair are in `forms/built_in_stairs`."""

from collections.abc import Mapping
from dataclasses import dataclass, field
from typing import Any

from hearth.blocks import block
from hearth.components.building.forms.built_in_stairs import Flight
from hearth.components.building.parts.floor import STAIRWELL
from hearth.components.common.palette_lookup import palette_at
from hearth.geometry import OPPOSITE, Region, shifted
from hearth.kernel import Build, Claim, Component, Contract, Offer, Permit, Site
from hearth.rules import route


@dataclass(frozen=True)
class Stairs(Component):
    """One flight. It cuts its own well in the floor above, claims its headroom, and puts fences in `rail`."""

    shape: Flight
    rail: Region = field(default_factory=Region)

    @property
    def type(self) -> str:  # type: ignore[override]
        return f"stairs.{self.shape.form}"

    @property
    def parameters(self) -> Mapping[str, Any]:
        return {"rise": self.shape.arrival[1]}

    def offer(self) -> Offer:
        return Offer(guarantees=(route.id,))

    def negotiate(self, site: Site) -> Contract:
        shape = self.shape
        headroom = Region.of(shape.headroom)
        steps = Region.of([step.at for step in shape.steps])
        way = Region.of(headroom, steps, [(0, -1, 0), (1, -1, 0), shifted(shape.arrival, "down")])
        return Contract(
            Region.of(way, self.rail, shape.newel).bounds,
            claims=[Claim("clear", headroom)],
            permits=[Permit(STAIRWELL, Region.of(shape.well))],
            invariants=[route(way, start=(0, 0, 0), stops=shape.arrival)],
        )

    def realise(self, build: Build, plan: None) -> None:
        shape, palette = self.shape, palette_at(build.site)
        wood = palette.joinery
        build.put(shape.well, "air")
        build.put(shape.newel, palette.frame)
        build.put(self.rail, f"{wood}_fence")
        for at, facing in shape.steps:
            below = shifted(at, "down") if at[1] > 0 and not shape.newel else None
            if shape.form == "ladder":
                build.put(at, block("ladder", facing=str(facing)))
            elif facing:
                build.put(at, block(f"{wood}_stairs", facing=facing))
                if below:
                    build.adorn(below, block(f"{wood}_stairs", facing=OPPOSITE[facing], half="top"))
            else:
                build.put(at, f"{wood}_slab[type=top]" if shape.newel else f"{wood}_planks")
                build.adorn([(at[0], y, at[2]) for y in range(at[1])] if below else [], f"{wood}_planks")
