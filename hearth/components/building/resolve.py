"""Settling a building's wishes, and refusing at once those that contradict each other."""

from collections.abc import Mapping, Sequence
from dataclasses import fields, replace
from typing import Any

from hearth.components.building.features import Balcony, BuildingPart, Chimney, Courtyard, Fixture, Porch, UpperDoor
from hearth.components.building.forms.built_in_stairs import FORMS
from hearth.components.building.plan.massing.size_limit import why_it_cannot_fit
from hearth.components.building.plan.massing.sizing import rooms_by_level
from hearth.components.building.plan.spec import COVERS, FIXTURE_PLACES, SIDE_NAMES, BuildingSpec, VolumeSpec
from hearth.components.building.resolve_volume import flag, resolve_volume
from hearth.components.building.volumes import Volume
from hearth.components.common.lot_facts import frontage_at
from hearth.components.furniture.built_in_rooms import PURPOSES
from hearth.kernel import Component, Site, named_parts
from hearth.styles import Style
from hearth.styles.naming import checked

_MOST_VOLUMES = 12


def resolve_building(
    site: Site, parts: Mapping[str, Any], style: Style, stairs: str | None, adjacent: Sequence[Sequence[str]]
) -> BuildingSpec:
    drawn: dict[str, Any] = named_parts(site, parts)
    for name, part in drawn.items():
        if not isinstance(part, BuildingPart):
            what = f"the part {name!r} of a Building is {part!r}, and no volume, porch, chimney or the like"
            raise TypeError(what + _hint(name, part))
    if any(isinstance(pair, str) or len(pair) != 2 for pair in adjacent):
        raise TypeError(f"adjacent is a list of pairs, such as [('hall', 'kitchen')], not {adjacent!r}")

    def of_kind(kind: type) -> list[tuple[str, Any]]:
        return [(name, part) for name, part in drawn.items() if isinstance(part, kind)]

    def settled(name: str, part: Any, field: str) -> Any:
        return site.choose(f"{name}.{field}", getattr(part, field))

    volumes: list[VolumeSpec] = []
    for name, part in of_kind(Volume) or [("main", Volume())]:
        volumes.append(resolve_volume(site, name, part, volumes))
    if frontage := frontage_at(site):
        volumes[0] = _fronting(site, volumes[0], frontage.width)
    porches, courts = of_kind(Porch), of_kind(Courtyard)
    for several, what in ((porches, "porch"), (courts, "courtyard")):
        if len(several) > 1:
            raise site.refusal("building.program", f"has more than one {what}, and one front door")
    spec = BuildingSpec(
        style,
        tuple(volumes),
        checked("form of porch", settled(*porches[0], "form"), COVERS) if porches else None,
        porches[0][0] if porches else None,
        courts[0][0] if courts else None,
        checked("form of stairs", stairs, FORMS),
        tuple((name, settled(name, part, "serves")) for name, part in of_kind(Chimney)),
        tuple(
            (name, Balcony(settled(name, part, "on"), bool(flag(site, f"{name}.stairs", part.stairs))))
            for name, part in of_kind(Balcony)
        ),
        tuple((name, replace(part, on=settled(name, part, "on"))) for name, part in of_kind(Fixture)),
        tuple((one, other) for one, other in adjacent),
        tuple((name, _upper_door(site, name, part)) for name, part in of_kind(UpperDoor)),
        frontage.party if frontage else (),
        frontage.depth if frontage else None,
        site.within,
    )
    if conflict := _conflict(spec):
        raise site.refusal("building.program", conflict)
    if misfit := why_it_cannot_fit(spec):
        raise site.refusal("building.within", misfit)
    return spec


def _fronting(site: Site, main: VolumeSpec, frontage: int) -> VolumeSpec:
    """The first volume of a building in a row, whose ridge runs along the street unless the program turns it."""
    across = main.kind == "tower" or main.gable_to_street
    if (asked := main.width if across else main.length) not in (None, frontage):
        raise site.refusal("building.program", f"is {asked} long, and its frontage in the row is {frontage}")
    if main.kind == "tower":
        return main._replace(length=frontage, width=frontage, gable_to_street=bool(main.gable_to_street))
    return main._replace(width=frontage) if across else main._replace(length=frontage, gable_to_street=False)


def _upper_door(site: Site, name: str, part: UpperDoor) -> UpperDoor:
    side, storey, on = (site.choose(f"{name}.{field}", getattr(part, field)) for field in ("side", "storey", "on"))
    return UpperDoor(SIDE_NAMES[checked("side", side, SIDE_NAMES)], storey, on)


def _hint(name: str, part: object) -> str:
    if isinstance(part, type):
        return f"; did you mean {part.__name__}()?"
    if name in ("windows", "doors", "styles"):
        return f"; did you mean {name[:-1]}=?"
    if name in (field.name for field in fields(Volume)):
        return f"; {name}= belongs in a volume, as in main=Volume({name}=...)"
    return "; wrap it in a Fixture" * isinstance(part, Component)


def _conflict(spec: BuildingSpec) -> str | None:
    volumes = {volume.name: volume for volume in spec.volumes}
    if len(volumes) > _MOST_VOLUMES:
        return f"has {len(volumes)} volumes, and {_MOST_VOLUMES} is the most"
    entered = [volume for volume in spec.volumes if volume.entrance] or [spec.volumes[0]]
    if len(entered) > 1:
        return f"has one front door, and {' and '.join(volume.name for volume in entered)} each ask for it"
    if spec.cover == "balcony" and entered[0].storeys < 2:
        return f"a balcony over the door needs an upper storey, and {entered[0].name} has none"
    levels = [
        (level, room.name) for each in spec.volumes for level, rooms in rooms_by_level(each).items() for room in rooms
    ]
    for purpose in (*(serves for _, serves in spec.chimneys), *(name for pair in spec.adjacent for name in pair)):
        checked("purpose", purpose, [*PURPOSES, *(name for _, name in levels)])
    for name, serves in spec.chimneys:
        if serves and not any(room.name == serves for volume in spec.volumes for room in volume.ground):
            return f"{name} serves a {serves}, and the ground floor has none"
    hung: list[tuple[str, Balcony | Fixture | UpperDoor]] = [*spec.balconies, *spec.fixtures, *spec.upper_doors]
    for name, on in ((name, part.on) for name, part in hung):
        if on is not None and on not in volumes:
            return f"{name} is on {on!r}, and there is no such volume"
    for name, fixture in spec.fixtures:
        if checked("place", fixture.where, FIXTURE_PLACES) == "door" and fixture.on not in (None, entered[0].name):
            return f"{name} is on {fixture.on} and by the front door, which is in {entered[0].name}"
    for name, on in ((name, part.on) for name, part in spec.balconies):
        if not any(volume.storeys > 1 or volume.attic for volume in spec.volumes if on in (None, volume.name)):
            return f"{name} needs an upper storey, and {on or 'the building'} has none"
    for name, door in spec.upper_doors:
        top = max(volume.storeys + bool(volume.attic) - 1 for volume in spec.volumes if door.on in (None, volume.name))
        if top < 1:
            return f"{name} needs an upper storey, and {door.on or 'the building'} has none"
        if door.storey not in (None, *range(1, top + 1)):
            return f"{name} is on storey {door.storey}, and counting the ground as 0 the upper ones are 1 to {top}"
    for volume in spec.volumes:
        if volume.side in spec.party and volume.of == spec.volumes[0].name:
            return f"{volume.name} is at a side on which the building shares a wall"
    if spec.party and (spec.courtyard or spec.volumes[0].shape == "octagon"):
        return "shares a wall, which rules out a courtyard and cut corners"
    for one, other in spec.adjacent:
        if not any((level, other) in levels for level, name in levels if name == one):
            return f"{one} and {other} are to share a door, and no level has both"
    return None
