"""Draws a building's parts to make its `BuildingSpec`, and refuses parts that contradict each other."""

from collections.abc import Iterator, Mapping, Sequence
from dataclasses import fields, replace
from typing import Any

from hearth.components.building.features import (
    COVERS,
    Balcony,
    Chimney,
    Courtyard,
    Fixture,
    Porch,
    UpperDoor,
)
from hearth.components.building.fittings.fitting import Fitting, fittings_of
from hearth.components.building.forms.built_in_stairs import STAIRS
from hearth.components.building.forms.named_form import form_of
from hearth.components.building.forms.stair_form import StairForm
from hearth.components.building.name_checks import check_names
from hearth.components.building.part_types import BuildingPart
from hearth.components.building.plan.massing.scale import scale_of
from hearth.components.building.plan.massing.sizing import rooms_by_level
from hearth.components.building.plan.outlines.storey_outline import lone_outline
from hearth.components.building.plan.spec import BuildingSpec, UpperDoorSpec, VolumeSpec
from hearth.components.building.resolve_volume import flag, resolve_volume
from hearth.components.building.volume_edits import DrawnParts
from hearth.components.building.volumes import SIDE_NAMES, Volume
from hearth.components.common.lot_facts import frontage_at, slope_at
from hearth.components.furniture.built_in_rooms import PURPOSES
from hearth.kernel import Component, Site, short_repr
from hearth.styles import Style
from hearth.styles.naming import checked

_MOST_VOLUMES = 12


def resolve_building(site: Site, parts: DrawnParts, style: Style, stairs: object) -> BuildingSpec:
    """Draw every open choice in the parts. Raises a refusal if what is drawn cannot be built at any size."""
    drawn, adjacent, redrawn = parts
    _check_types(drawn, adjacent)

    def of_kind(kind: type) -> list[tuple[str, Any]]:
        return [(name, part) for name, part in drawn.items() if isinstance(part, kind)]

    def only_name(kind: type) -> str | None:
        names = [name for name, _ in of_kind(kind)]
        if len(names) > 1:
            raise site.refusal("building.program", f"has more than one {kind.__name__.lower()}, and one front door")
        return names[0] if names else None

    def draw(name: str, field: str) -> Any:
        return site.choose(f"{name}.{field}", getattr(drawn[name], field))

    volumes: list[VolumeSpec] = []
    for name, part in of_kind(Volume) or [("main", Volume())]:
        volumes.append(resolve_volume(site, redrawn.get(name, name), part, volumes)._replace(name=name))
    scale = scale_of(volumes[0])
    if frontage := frontage_at(site):
        volumes[0] = _fitted_to_row(site, volumes[0], frontage.width)
    porch = only_name(Porch)
    courtyard = only_name(Courtyard)
    fittings = [(name, draw(name, "kind"), draw(name, "on")) for name, _ in of_kind(Fitting)]
    spec = BuildingSpec(
        style=style,
        volumes=tuple(volumes),
        cover=checked("form of porch", draw(porch, "form"), COVERS) if porch else None,
        porch=porch,
        courtyard=courtyard,
        stairs=None if stairs is None else form_of(stairs, StairForm, STAIRS),
        chimneys=tuple((name, draw(name, "serves")) for name, _ in of_kind(Chimney)),
        balconies=tuple(
            (name, Balcony(draw(name, "on"), bool(flag(site, f"{name}.stairs", part.stairs))))
            for name, part in of_kind(Balcony)
        ),
        fixtures=tuple((name, replace(part, on=draw(name, "on"))) for name, part in of_kind(Fixture)),
        fittings=fittings_of(fittings, volumes),
        adjacent=tuple((one, other) for one, other in adjacent),
        upper_doors=tuple((name, _upper_door(site, name, part)) for name, part in of_kind(UpperDoor)),
        party=frontage.party if frontage else (),
        depth=frontage.depth if frontage else None,
        within=site.within,
        ladders=site.substitute("ladder") is not None,
        scale=scale,
        slope=slope_at(site),
    )
    known_rooms = dict.fromkeys([*PURPOSES, *(name for _, name in _rooms_with_levels(spec))])
    for name, serves in spec.chimneys:
        check_names(drawn[name].source, serves, "room", known_rooms)
        checked("room", serves, known_rooms)
    for pair in spec.adjacent:
        for room in pair:
            checked("room", room, known_rooms)
    if conflict := next(_conflicts(spec), None):
        raise site.refusal("building.program", conflict)
    return spec


def _check_types(parts: Mapping[str, object], adjacent: Sequence[Sequence[str]]) -> None:
    for name, part in parts.items():
        if not isinstance(part, BuildingPart):
            what = f"the part {name!r} of a Building is {short_repr(part)}, not a volume, porch, chimney or the like"
            raise TypeError(what + _hint(name, part))
    if any(isinstance(pair, str) or len(pair) != 2 for pair in adjacent):
        raise TypeError(f"adjacent is a list of pairs, such as [('hall', 'kitchen')], not {adjacent!r}")


def _fitted_to_row(site: Site, main: VolumeSpec, frontage: int) -> VolumeSpec:
    """The first volume, sized to its frontage in a row. Its ridge runs along the street unless the program turns it."""
    across = main.traits.upright or main.gable_to_street
    if (asked := main.width if across else main.length) not in (None, frontage):
        raise site.refusal("building.program", f"is {asked} long, and its frontage in the row is {frontage}")
    if main.traits.upright:
        return main._replace(length=frontage, width=frontage, gable_to_street=bool(main.gable_to_street))
    return main._replace(width=frontage) if across else main._replace(length=frontage, gable_to_street=False)


def _upper_door(site: Site, name: str, door: UpperDoor) -> UpperDoorSpec:
    side, storey, on = (site.choose(f"{name}.{field}", getattr(door, field)) for field in ("side", "storey", "on"))
    return UpperDoorSpec(SIDE_NAMES[checked("side", side, SIDE_NAMES)], storey, on)


def _hint(name: str, part: object) -> str:
    """What the program probably meant by something that is not a part, to end an error message."""
    if isinstance(part, type):
        return f"; did you mean {part.__name__}()?"
    if name in ("windows", "doors", "styles"):
        return f"; did you mean {name[:-1]}=?"
    if name in (field.name for field in fields(Volume)):
        return f"; {name}= belongs in a volume, as in main=Volume({name}=...)"
    if isinstance(part, Component):
        return "; wrap it in a Fixture"
    return ""


def _rooms_with_levels(spec: BuildingSpec) -> list[tuple[int, str]]:
    return [
        (level, room.name)
        for volume in spec.volumes
        for level, rooms in rooms_by_level(volume).items()
        for room in rooms
    ]


def _conflicts(spec: BuildingSpec) -> Iterator[str]:
    """Why the parts cannot be built together. Take only the first, since each check assumes that the earlier passed."""
    if len(spec.volumes) > _MOST_VOLUMES:
        yield f"has {len(spec.volumes)} volumes, and {_MOST_VOLUMES} is the most"
    entered = [volume for volume in spec.volumes if volume.entrance] or [spec.volumes[0]]
    if len(entered) > 1:
        yield f"has one front door, and {' and '.join(volume.name for volume in entered)} each ask for it"
    yield from _feature_conflicts(spec, entered[0])
    for volume in spec.volumes:
        if volume.side in spec.party and volume.of == spec.volumes[0].name:
            yield f"{volume.name} is at a side on which the building shares a wall"
    if spec.party and (spec.courtyard or not _has_plain_ends(spec.volumes[0])):
        yield "shares a wall, which rules out a courtyard, a taper, a heading and any shape but a rectangle"
    rooms = _rooms_with_levels(spec)
    for one, other in spec.adjacent:
        if not any((level, other) in rooms for level, name in rooms if name == one):
            yield f"{one} and {other} are to share a door, and no level has both"


def _has_plain_ends(volume: VolumeSpec) -> bool:
    """Whether its ends are flat and upright, as walls shared with neighbours must be."""
    size = volume.length or volume.width or 0
    rectangular = volume.shape is None or lone_outline(volume.shape, size, size).raster.rectangular
    return rectangular and not (volume.taper or volume.heading)


def _feature_conflicts(spec: BuildingSpec, entered: VolumeSpec) -> Iterator[str]:
    """Features that need a room, volume or storey which the building lacks. `entered` has the front door."""

    def top_level(on: object) -> int:
        return max(volume.storeys + bool(volume.attic) - 1 for volume in spec.volumes if on in (None, volume.name))

    if spec.cover == "balcony" and entered.storeys < 2:
        yield f"a balcony over the door needs an upper storey, and {entered.name} has none"
    for name, serves in spec.chimneys:
        if serves and not any(room.name == serves for volume in spec.volumes for room in volume.ground):
            yield f"{name} serves a {serves}, and the ground floor has none"
    volumes = [volume.name for volume in spec.volumes]
    on_walls: list[tuple[str, Any]] = [*spec.balconies, *spec.fixtures, *spec.upper_doors]
    on_walls += [(fitting.name, fitting) for fitting in spec.fittings]
    for name, feature in on_walls:
        if feature.on is not None and feature.on not in volumes:
            yield f"{name} is on {feature.on!r}, and there is no such volume; there are {', '.join(volumes)}"
    for name, fixture in spec.fixtures:
        if fixture.where == "door" and fixture.on not in (None, entered.name):
            yield f"{name} is on {fixture.on} and by the front door, which is in {entered.name}"
    for name, balcony in spec.balconies:
        if top_level(balcony.on) < 1:
            yield f"{name} needs an upper storey, and {balcony.on or 'the building'} has none"
    for name, door in spec.upper_doors:
        top = top_level(door.on)
        if top < 1:
            yield f"{name} needs an upper storey, and {door.on or 'the building'} has none"
        if door.storey not in (None, *range(1, top + 1)):
            yield f"{name} is on storey {door.storey}, and counting the ground as 0 the upper ones are 1 to {top}"
