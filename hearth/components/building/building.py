"""`Building`: the component that plans, builds and furnishes a house from named volumes and features."""

import os
from collections import Counter
from collections.abc import Mapping, Sequence
from dataclasses import dataclass, replace
from typing import Any

from hearth.components.age.ageing import age_building
from hearth.components.age.ages import check_age, chosen_age, contract_at, offer_at
from hearth.components.building.assemble import AssemblyInput, assemble
from hearth.components.building.forms.scales import SCALES
from hearth.components.building.forms.stair_form import StairForm
from hearth.components.building.part_types import BuildingPart
from hearth.components.building.parts.doors import DOORS
from hearth.components.building.parts.windows import WINDOWS
from hearth.components.building.plan.attempts import LevelPlan, plan_after_edit, plan_building, with_lower_storeys
from hearth.components.building.plan.building_plan import BuildingPlan
from hearth.components.building.plan.failure import BuildingPlanFailed
from hearth.components.building.plan.massing.scale import PLINTHS, ROOM_HEIGHTS
from hearth.components.building.plan.massing.size_limit import why_it_cannot_fit
from hearth.components.building.plan.massing.smaller_draws import preferring_smaller
from hearth.components.building.plan.places.balcony_places import BRIDGE_CLEARANCE, BRIDGE_START
from hearth.components.building.plan.spec import BuildingSpec
from hearth.components.building.program_checks import check_program
from hearth.components.building.resolve import resolve_building
from hearth.components.building.style_choice import check_style, palette_for, style_for
from hearth.components.building.volume_edits import DrawnParts, edited, with_dependants
from hearth.components.common.palette_lookup import PALETTE, STYLE, StyleFact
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
    Requirement,
    Site,
    between,
    connected,
    named_parts,
    offer_of,
    one_of,
    short_repr,
)
from hearth.rules import furnished, lit, route, sealed
from hearth.styles import Palette, Style, style_named
from hearth.styles.naming import checked

StyleName = Style | str | os.PathLike[str]

_SETTINGS = ("style", "palette", "window", "door", "stairs", "adjacent", "scale", "room_height", "plinth", "age")
#: Seeds the planner. The search reaches the last option only once the others have failed, and never uses it up, so it
#: cannot take a few failed plans for proof that no plan exists.
_VARIANTS = one_of(0, 1, 2, between(3, 1 << 20), weights=(1, 1, 1, 1e-12))
#: How many of the commonest reasons for failed plans a refusal gives.
_REASONS_SHOWN = 3


@dataclass(frozen=True, init=False, eq=False)
class Building(Component):
    """Named volumes of rooms, with porches, chimneys, balconies and fixtures. Its front door faces south.

    The ground is at y = -1. A setting that is None is chosen by the style and the seed.

    - `style`: a name, the path of a TOML file, or a `Style`. Without one, a named palette brings its own style.
      Otherwise the building takes that of its settlement, or one that is drawn for the whole scene and suits the land.
    - `palette`: the name of one of the style's palettes, or a `Palette`.
    - `window`: one kind for the whole building. It is casement, shuttered, wide, lattice, arched, oriel, slit, grille,
      louvre or screened-bay, or any component that needs a `window` port. A window three wide is left out of narrower
      bays, and rules out dormers.
    - `door`: the front door. It is plank, framed, glazed, arched or screen, or any component that needs a `door` port.
    - `stairs`: straight, turning, spiral, compact, ladder or a `StairForm`, for every flight indoors.
    - `adjacent`: pairs of purposes whose rooms must share a door.
    - `scale`: grand, modest or humble. The smaller two have rooms 3 high, a door at ground level, short eaves, small
      furniture and no yard from the style, and draw smaller sizes; a humble house also has a plain roof and no jetty.
      By default it follows from the sizes stated for the first volume: humble with a side of 6 or less, or up to 56
      columns; modest with a side of 8 or less, or up to 99 columns; and otherwise grand. It is also grand if low
      walls have no place for a part that the program names.
    - `room_height`: 3 to 8 blocks from a floor to the ceiling.
    - `plinth`: how far the front door is above the ground, 0 to 4. At 0 the floor's blocks are at y = -1.
    - `age`: new, worn, patched or ruined. By default it is new, or as old as its settlement. A ruin has no guarantees.
    - Any other keyword: a volume or a feature, whose component gets that name. There are at most 12 volumes; with none,
      the building is a single hall.

    The style adds dormers, flower boxes, awnings, plants, one feature and a yard where there is space, and chimneys
    unless the program names one.

    Under `constrain(building, within=box)`, open sizes, sides and optional parts are drawn to fit the box, eaves and
    steps included. If need be the scale is lowered, and then the roofs. The first volume's north-west corner stays at
    the origin if the building fits there; otherwise it is centred. The outcome is `Incompatible` only if the first
    volume's walls alone are too large. The box may also be put round the building's `Plot` or `Showcase`.
    """

    type = "building.rooms"
    parts: Mapping[str, Any]
    style: Param[StyleName | None]
    palette: Param[Palette | str | None]
    window: Part | str | None
    door: Part | str | None
    stairs: Param[str | StairForm | None]
    adjacent: Sequence[Sequence[str]]
    scale: Param[str | None]
    room_height: Param[int | None]
    plinth: Param[int | None]
    age: Param[str | None]

    def __init__(
        self,
        *,
        style: Param[StyleName | None] = None,
        palette: Param[Palette | str | None] = None,
        window: Part | str | None = None,
        door: Part | str | None = None,
        stairs: Param[str | StairForm | None] = None,
        adjacent: Sequence[Sequence[str]] = (),
        scale: Param[str | None] = None,
        room_height: Param[int | None] = None,
        plinth: Param[int | None] = None,
        age: Param[str | None] = None,
        **parts: Any,
    ) -> None:
        vars(self).update(
            parts=parts, style=style, palette=palette, window=window, door=door, stairs=stairs, adjacent=adjacent
        )
        vars(self).update(scale=scale, room_height=room_height, plinth=plinth, age=age)
        for name in _SETTINGS:
            if isinstance(getattr(self, name), BuildingPart):
                raise TypeError(f"{name}= is a setting of a Building; give that part another name")
        check_age(age)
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
        offer = Offer(provides=("entrance", "base"), guarantees=(route.id, sealed.id, lit.id, furnished.id))
        return offer_at(self.age, offer)

    def negotiate(self, site: Site) -> Contract:
        palette = site.choose("palette", self.palette)
        style_name = site.choose("style", self.style)
        style = self._style_named(style_name) if style_name else style_for(site, palette)
        window = _window_or_door(site, "window", self.window, WINDOWS)
        door = _window_or_door(site, "door", self.door, DOORS)
        wide_windows = window is not None and offer_of(window).size[0] > 1
        spec, plan = self._planned(site, style, door_is_stated=door is not None, wide_windows=wide_windows)
        if wide_windows and not any(face.wide for face in plan.faces):
            raise site.refusal("building.window", "has no bay wide enough for its window")
        bridge_doors = [each for each in plan.outer_doors if each.landing]
        roofs = [volume.roof for volume in plan.unedited.shell.volumes]  # so that an edit keeps the palette
        contract = Contract(
            _envelope(plan),
            ports=_ports(plan, style),
            claims=[Claim("clear", each.frame.box(BRIDGE_START), ("bridge",)) for each in bridge_doors],
            obligations=[
                _route_to_every_door(plan),
                *(connected(port=each.name).owed_by("settlement") for each in bridge_doors),
            ],
            facts=STYLE.stating(StyleFact(style))
            | STRUCTURE.stating(plan.structure)
            | PALETTE.stating(palette_for(site, style, palette, roofs)),
            bounds=plan.bounds,
            plan=AssemblyInput(spec, plan, window, door),
        )
        return contract_at(chosen_age(site, self.age), contract)

    def _planned(
        self, site: Site, style: Style, door_is_stated: bool, wide_windows: bool
    ) -> tuple[BuildingSpec, BuildingPlan]:
        """Plan the building as its program has it, and then again for each edit of a volume."""

        def spec_of(parts: DrawnParts) -> BuildingSpec:
            spec = resolve_building(site, parts, style, site.choose("stairs", self.stairs))
            return self._with_heights(site, spec)._replace(door_is_stated=door_is_stated, wide_windows=wide_windows)

        open_parts = preferring_smaller(self.parts, site.attempt) if site.within else self.parts
        parts = DrawnParts(named_parts(site, open_parts), self.adjacent)
        spec = spec_of(parts)
        variant = site.choose("variant", _VARIANTS)
        level = _plan_or_refuse(site, plan_building(spec._replace(slope=None), site.random(f"design {variant}").seed))
        plan = with_lower_storeys(level, spec.slope)
        for number, edit in enumerate(site.part_edits, 1):
            if any(volume.name == edit.name for volume in spec.volumes):
                changed = with_dependants(spec, edit.name)
                parts = edited(site, parts, spec, edit, number)
                spec = spec_of(parts)
                variant = 0 if edit.removed else site.choose(f"{parts.redrawn[edit.name]}.variant", _VARIANTS)
                level = _plan_or_refuse(site, plan_after_edit(spec._replace(slope=None), level, changed, variant))
                plan = replace(with_lower_storeys(level, spec.slope), earlier=plan)
        return spec._replace(style=level.attempt.spec.style), plan  # the style as its scale has changed it

    def _with_heights(self, site: Site, spec: BuildingSpec) -> BuildingSpec:
        """The spec with the scale and the heights that the program states. Refuses them if they rule out its box."""
        scale = checked("scale", site.choose("scale", self.scale), SCALES)
        spec = spec._replace(
            scale=SCALES.get(scale, spec.scale),
            scale_is_stated=scale is not None,
            # It is drawn, so that a placed building has the same value as its preview.
            failed_draws=site.choose("failed draws", site.attempt) if site.within else 0,
            room_height=_height(site, "room_height", self.room_height, ROOM_HEIGHTS),
            plinth=_height(site, "plinth", self.plinth, PLINTHS),
        )
        if why := why_it_cannot_fit(spec):
            raise site.refusal("building.within", why)
        return spec

    def _style_named(self, name: StyleName) -> Style:
        """The style with a name or path. A file is read once, so that every attempt sees the same style."""
        read: dict[StyleName, Style] = vars(self).setdefault("_read", {})
        if name not in read:
            read[name] = check_style(style_named(name))
        return read[name]

    def realise(self, build: Build, plan: AssemblyInput) -> None:
        assemble(build, plan)
        age_building(build, chosen_age(build.site, self.age))


def _height(site: Site, name: str, param: Param[int | None], allowed: range) -> int | None:
    def is_allowed(value: int | None) -> bool:
        return value is None or (type(value) is int and value in allowed)

    return site.choose(name, param, is_allowed, f"it is a whole number from {allowed[0]} to {allowed[-1]}")


def _plan_or_refuse(site: Site, plan: LevelPlan | list[BuildingPlanFailed]) -> LevelPlan:
    if isinstance(plan, list):
        reasons = Counter((failure.rule, failure.why) for failure in plan).most_common(_REASONS_SHOWN)
        raise Exhausted(Fault(rule, site.id, site.frame.origin, why) for (rule, why), _ in reasons)
    return plan


def _envelope(plan: BuildingPlan) -> Box:
    """The box in which the building may write: its bounds, with a margin for trim, plants and roof ornaments."""
    box = plan.bounds.grown(2, up=6, down=0)
    street_z = plan.entrance.foot[2]
    return box._replace(z1=max(box.z1, street_z - 1)).clipped(plan.shell.own)


def _route_to_every_door(plan: BuildingPlan) -> Requirement:
    """The check that a player can walk from the street to each door and each end of a stair."""
    x, _, z = plan.entrance.foot
    start = (x, 0 if plan.entrance.court else min(1, plan.entrance.door[1]), z - 1)
    stops = [(x, room.box.y0, z) for room in plan.rooms for x, z in room.doorsteps]
    for door in plan.outer_doors:
        # There is nothing to stand on outside a bridge's door yet.
        stops.append(door.frame.origin if door.landing else door.frame.pos((0, 0, 1)))
    floors = (room.box.layers(room.box.y0) for room in plan.rooms)
    walked = Box.around([Region.of([*stops, start]).bounds, *floors])
    return route(walked.grown(0, up=2, down=1), start=start, stops=Region.of(stops))


def _ports(plan: BuildingPlan, style: Style) -> list[Port]:
    main = plan.shell.volumes[0].rect
    terms = {"style": style.name, "climate": style.climates[0]}
    ports = [
        Port.at("entrance", "entrance", plan.entrance.foot, capacity=1, terms=terms),
        Port("base", "base", plan.base),
        Port.at("corner", "corner", (main.x0, 0, main.z1), capacity=0),
    ]
    for side, cells in plan.shell.party_walls.items():
        ports.append(Port(f"{side}_wall", "party", cells, side, capacity=0))
    for name, (_, frame) in plan.fixtures.items():
        ports.append(Port.at(f"for_{name}", "facade", frame.origin, frame.facing, capacity=1))
    slot = BRIDGE_CLEARANCE.grown(1, up=6, down=1)._replace(z0=0, z1=16)
    for door in plan.outer_doors:
        if door.landing:
            outside = door.frame.pos((0, 0, 1))
            ports.append(Port.at(door.name, "landing", outside, door.frame.facing, slot=slot, capacity=1))
    return ports


def _window_or_door(site: Site, kind: str, param: Part | str | None, named: Mapping[str, Component]) -> Part | None:
    """Draw the building's `window` or `door` setting, which is a name or a component."""
    part = site.choose(kind, param)
    part = named[checked(kind, part, named)] if isinstance(part, str) else part
    if part is not None and offer_of(part).needs != kind:
        raise TypeError(f"{kind}= takes a component that needs a {kind} port, not {short_repr(part)}")
    return part
