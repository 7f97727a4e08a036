"""The one building grammar: named volumes and features in, a planned and furnished house out."""

import os
from collections import Counter
from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from typing import Any

from hearth.components.building.assemble import AssemblyInput, assemble
from hearth.components.building.features import BuildingPart
from hearth.components.building.parts.doors import DOORS
from hearth.components.building.parts.windows import WINDOWS
from hearth.components.building.plan.balcony_places import BRIDGE_CLEARANCE
from hearth.components.building.plan.building_plan import BuildingPlan
from hearth.components.building.plan.planner import plan_building
from hearth.components.building.program_checks import check_program
from hearth.components.building.resolve import resolve_building
from hearth.components.building.style_choice import StyleFact, check_style, palette_for, style_for
from hearth.components.common.palette_lookup import PALETTE, STYLE
from hearth.components.common.report_facts import STRUCTURE
from hearth.geometry import Box, Region
from hearth.kernel import (
    Build,
    Claim,
    Component,
    Contract,
    Exhausted,
    Fault,
    Offer,
    Param,
    Part,
    Port,
    Site,
    between,
    connected,
    offer_of,
    one_of,
)
from hearth.kernel.protocol.refusal_wording import quoted
from hearth.rules import furnished, lit, route, sealed
from hearth.styles import Palette, Style, style_named
from hearth.styles.naming import checked

StyleName = Style | str | os.PathLike[str]

_SETTINGS = ("style", "palette", "window", "door", "stairs", "adjacent")
#: The planner draws sizes and sides from this number. The search comes to the last option only once others have failed,
#: and never uses it up, so it cannot take a few failed plans for proof that no plan exists.
_VARIANTS = one_of(0, 1, 2, between(3, 1 << 20), weights=(1, 1, 1, 1e-12))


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
    window: Part | str | None
    door: Part | str | None
    stairs: Param[str | None]
    adjacent: Sequence[Sequence[str]]

    def __init__(
        self,
        *,
        style: Param[StyleName | None] = None,
        palette: Param[Palette | str | None] = None,
        window: Part | str | None = None,
        door: Part | str | None = None,
        stairs: Param[str | None] = None,
        adjacent: Sequence[Sequence[str]] = (),
        **parts: Any,
    ) -> None:
        vars(self).update(
            parts=parts, style=style, palette=palette, window=window, door=door, stairs=stairs, adjacent=adjacent
        )
        for name in _SETTINGS:
            if isinstance(getattr(self, name), BuildingPart):
                raise TypeError(f"{name}= is a setting of a Building; give that part another name")
        check_program({name: getattr(self, name) for name in _SETTINGS}, parts)

    def but(self, **changes: Any) -> "Building":
        """The same building with some settings or parts changed or added. None takes a part away."""
        for name, value in changes.items():
            if value is None:
                checked("part", name, self.parameters)
        return Building(**{**self.parameters, **changes})

    @property
    def parameters(self) -> Mapping[str, Any]:
        return {**self.parts, **{name: getattr(self, name) for name in _SETTINGS}}

    def offer(self) -> Offer:
        return Offer(provides=("entrance", "base"), guarantees=(route.id, sealed.id, lit.id, furnished.id))

    def negotiate(self, site: Site) -> Contract:
        palette, named = site.choose("palette", self.palette), site.choose("style", self.style)
        style = self._style_named(named) if named else style_for(site, palette)
        window, door = _fitting(site, "window", self.window, WINDOWS), _fitting(site, "door", self.door, DOORS)
        spec = resolve_building(site, self.parts, style, site.choose("stairs", self.stairs), self.adjacent)
        planned = plan_building(spec, site.random(f"design {site.choose('variant', _VARIANTS)}").seed)
        if isinstance(planned, list):
            reasons = Counter((failure.rule, failure.why) for failure in planned).most_common(3)
            raise Exhausted(Fault(rule, site.id, site.frame.origin, why) for (rule, why), _ in reasons)
        if window and offer_of(window).size[0] > 1 and not any(face.wide for face in planned.faces):
            raise site.refusal("building.window", "has no bay wide enough for its window")
        entrance, bounds = planned.entrance, planned.bounds
        x, _, z = entrance.foot
        start = (x, 0 if entrance.court else 1, z - 1)
        stops = [(a, room.box.y0, b) for room in planned.rooms for a, b in room.doorsteps]
        stops += [door.frame.pos((0, 0, 1 - door.landing)) for door in planned.outer_doors]
        walked = Box.around(
            [Region.of([*stops, start]).bounds, *(room.box.layers(room.box.y0) for room in planned.rooms)]
        )
        landings = [door for door in planned.outer_doors if door.landing]
        envelope = bounds.grown(2, up=6, down=0)._replace(z1=max(bounds.z1 + 2, z - 1))
        return Contract(
            envelope.clipped(planned.shell.own),
            ports=_ports(planned, style),
            claims=[
                Claim("clear", door.frame.box(BRIDGE_CLEARANCE._replace(z1=2).moved(dz=1)), ("bridge",))
                for door in landings
            ],
            obligations=[
                route(walked.grown(0, up=2, down=1), start=start, stops=Region.of(stops)),
                *(connected(port=door.name).owed_by("settlement") for door in landings),
            ],
            facts=STYLE.stating(StyleFact(style))
            | STRUCTURE.stating(planned.structure)
            | PALETTE.stating(palette_for(site, style, palette, [volume.roof for volume in planned.shell.volumes])),
            bounds=bounds,
            plan=AssemblyInput(spec, planned, window, door),
        )

    def _style_named(self, name: StyleName) -> Style:
        """A file is read once, so that every attempt sees the same style."""
        read: dict[StyleName, Style] = vars(self).setdefault("_read", {})
        if name not in read:
            read[name] = check_style(style_named(name))
        return read[name]

    def realise(self, build: Build, plan: AssemblyInput) -> None:
        assemble(build, plan)


def _ports(planned: BuildingPlan, style: Style) -> list[Port]:
    main, slot = planned.shell.volumes[0].rect, BRIDGE_CLEARANCE.grown(1, up=6, down=1)._replace(z0=0, z1=16)
    return [
        Port.at("entrance", "entrance", planned.entrance.foot, capacity=1, terms={"style": style.name}),
        Port("base", "base", planned.base),
        Port.at("corner", "corner", (main.x0, 0, main.z1), capacity=0),
        *(Port(f"{side}_wall", "party", cells, side, capacity=0) for side, cells in planned.shell.party_walls.items()),
        *(
            Port.at(f"for_{name}", "facade", frame.origin, frame.facing, capacity=1)
            for name, (_, frame) in planned.fixtures.items()
        ),
        *(
            Port.at(door.name, "landing", door.frame.pos((0, 0, 1)), door.frame.facing, slot=slot, capacity=1)
            for door in planned.outer_doors
            if door.landing
        ),
    ]


def _fitting(site: Site, kind: str, param: Part | str | None, named: Mapping[str, Component]) -> Part | None:
    """One window or door for the whole building, by name or as a component."""
    part = site.choose(kind, param)
    part = named[checked(kind, part, named)] if isinstance(part, str) else part
    if part is not None and offer_of(part).needs != kind:
        raise TypeError(f"{kind}= takes a component that needs a {kind} port, not {quoted(part)}")
    return part
