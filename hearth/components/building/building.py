"""The one building grammar: named volumes and features in, a planned and furnished house out."""

import os
from collections import Counter
from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from typing import Any

from hearth.components.building.briefing import brief_for, check_style
from hearth.components.building.erection import Commission, erect
from hearth.components.building.plan.design import Design, design
from hearth.components.palettes import palette_fact
from hearth.geometry import Box, Region
from hearth.kernel import Build, Component, Contract, Exhausted, Fault, Offer, Param, Part, Port, Site, one_of, shared
from hearth.rules import furnished, lit, route, sealed
from hearth.styles import STYLES, Palette, Style, style_named
from hearth.styles.families import cut_from
from hearth.styles.reading import unknown

StyleName = Style | str | os.PathLike[str]

#: One draw for the whole scene, so that a village is all of a piece.
_SCENE_STYLE = shared("style", one_of(*STYLES))
_VARIANTS = one_of(0, 1, 2)


@dataclass(frozen=True, init=False, eq=False)
class Building(Component):
    """Named volumes of rooms, with porches, chimneys, balconies and fixtures. Its front door faces south.

    The ground is at y = -1. What is left as None is chosen by the style and the seed. `adjacent` lists pairs of
    purposes that must share a door. Without a style, one is drawn for the whole scene. Without a volume, it is a hall.
    """

    type = "building.rooms"
    parts: Mapping[str, Any]
    style: Param[StyleName | None]
    palette: Param[Palette | str | None]
    window: Part | None
    door: Part | None
    stairs: Param[str | None]
    adjacent: Sequence[Sequence[str]]

    def __init__(
        self,
        *,
        style: Param[StyleName | None] = None,
        palette: Param[Palette | str | None] = None,
        window: Part | None = None,
        door: Part | None = None,
        stairs: Param[str | None] = None,
        adjacent: Sequence[Sequence[str]] = (),
        **parts: Any,
    ) -> None:
        vars(self).update(
            parts=parts, style=style, palette=palette, window=window, door=door, stairs=stairs, adjacent=adjacent
        )

    def but(self, **changes: Any) -> "Building":
        """The same building with some settings or parts changed or added. None takes a part away."""
        return Building(**{**self.parameters, **changes})

    @property
    def parameters(self) -> Mapping[str, Any]:
        return {**self.parts, **{name: value for name, value in vars(self).items() if name != "parts"}}

    def offer(self) -> Offer:
        return Offer(provides=("entrance", "base"), guarantees=(route.id, sealed.id, lit.id, furnished.id))

    def negotiate(self, site: Site) -> Contract:
        wanted: Param[Any] = self.style or _SCENE_STYLE
        style = check_style(style_named(site.choose("style", wanted)))
        brief = brief_for(site, self.parts, style, site.choose("stairs", self.stairs), self.adjacent)
        planned = design(brief, site.random(f"design {site.choose('variant', _VARIANTS)}").seed)
        if isinstance(planned, list):
            reasons = Counter((failure.rule, failure.why) for failure in planned).most_common(3)
            raise Exhausted(Fault(rule, site.id, site.frame.origin, why) for (rule, why), _ in reasons)
        base, entrance, bounds = planned.base, planned.entrance, planned.bounds
        x, _, z = entrance.foot
        start = (x, 0 if entrance.court else 1, z - 1)
        stops = [(a, room.box.y0, b) for room in planned.chambers for a, b in room.portals]
        stops += [door.frame.pos((0, 0, 1)) for door in planned.outer_doors]
        walked = Box.around(
            [Region.of([*stops, start]).bounds, *(room.box.layers(room.box.y0) for room in planned.chambers)]
        )
        fixtures = [
            Port.at(name, "facade", frame.origin, frame.facing, capacity=1)
            for name, (_, frame) in planned.fixtures.items()
        ]
        return Contract(
            bounds.grown(2, up=6, down=0)._replace(z1=max(bounds.z1 + 2, z - 1)),
            ports=[Port.at("entrance", "entrance", entrance.foot, capacity=1), Port("base", "base", base), *fixtures],
            obligations=[route(walked.grown(0, up=2, down=1), start=start, stops=Region.of(stops))],
            facts={
                "style": style.name,
                "structure": planned.structure,
                **palette_fact(self._palette(site, style, planned)),
            },
            plan=Commission(brief, planned, base, self.window, self.door),
        )

    def _palette(self, site: Site, style: Style, planned: Design) -> Palette:
        named = {palette.name: palette for palette in style.palettes}
        asked = site.choose("palette", self.palette)
        if isinstance(asked, str) and asked not in named:
            raise site.refusal("building.palette", f"{style.name} has {unknown('palette', asked, named)}")
        if asked is not None:
            return named[asked] if isinstance(asked, str) else asked
        # Turf has no slabs, so it suits only a roof that rises a whole block at each step.
        plain = planned.shell.masses[0].roof.profile == (2, 4)
        suited = [palette for palette in style.palettes if plain or cut_from(palette.roof[0], "slab")]
        return site.random("palette").pick(suited or style.palettes)

    def realise(self, build: Build, plan: Commission) -> None:
        erect(build, plan)
