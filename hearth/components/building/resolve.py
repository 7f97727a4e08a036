"""Settling a building's wishes, and refusing at once those that contradict each other."""

from collections.abc import Mapping, Sequence
from dataclasses import fields, replace
from typing import Any

from hearth.components.building.features import Balcony, Chimney, Courtyard, Fixture, Porch, UpperDoor, Wish
from hearth.components.building.forms.built_in_stairs import FORMS
from hearth.components.building.plan.massing.size_limit import certain_misfit
from hearth.components.building.plan.massing.sizing import rooms_by_level
from hearth.components.building.plan.spec import COVERS, FIXTURE_PLACES, SIDE_NAMES, BuildingSpec, VolumeSpec
from hearth.components.building.resolve_volume import flag, volume_brief
from hearth.components.building.volumes import Volume
from hearth.components.common.lot_facts import frontage_at
from hearth.components.furniture.built_in_rooms import PURPOSES
from hearth.kernel import Component, Site, named_parts
from hearth.styles import Style
from hearth.styles.naming import checked

_MOST_VOLUMES = 12


def brief_for(
    site: Site, parts: Mapping[str, Any], style: Style, stairs: str | None, adjacent: Sequence[Sequence[str]]
) -> BuildingSpec:
    wishes: dict[str, Any] = named_parts(site, parts)
    for name, wish in wishes.items():
        if not isinstance(wish, Wish):
            what = f"the part {name!r} of a Building is {wish!r}, and no volume, porch, chimney or the like"
            raise TypeError(what + _hint(name, wish))
    if any(isinstance(pair, str) or len(pair) != 2 for pair in adjacent):
        raise TypeError(f"adjacent is a list of pairs, such as [('hall', 'kitchen')], not {adjacent!r}")

    def of_kind(kind: type) -> list[tuple[str, Any]]:
        return [(name, wish) for name, wish in wishes.items() if isinstance(wish, kind)]

    def settled(name: str, wish: Any, field: str) -> Any:
        return site.choose(f"{name}.{field}", getattr(wish, field))

    volumes: list[VolumeSpec] = []
    for name, wish in of_kind(Volume) or [("main", Volume())]:
        volumes.append(volume_brief(site, name, wish, volumes))
    if frontage := frontage_at(site):
        volumes[0] = _fronting(site, volumes[0], frontage.width)
    porches, courts = of_kind(Porch), of_kind(Courtyard)
    for several, what in ((porches, "porch"), (courts, "courtyard")):
        if len(several) > 1:
            raise site.refusal("building.program", f"has more than one {what}, and one front door")
    brief = BuildingSpec(
        style,
        tuple(volumes),
        checked("form of porch", settled(*porches[0], "form"), COVERS) if porches else None,
        porches[0][0] if porches else None,
        courts[0][0] if courts else None,
        checked("form of stairs", stairs, FORMS),
        tuple((name, settled(name, wish, "serves")) for name, wish in of_kind(Chimney)),
        tuple(
            (name, Balcony(settled(name, wish, "on"), bool(flag(site, f"{name}.stairs", wish.stairs))))
            for name, wish in of_kind(Balcony)
        ),
        tuple((name, replace(wish, on=settled(name, wish, "on"))) for name, wish in of_kind(Fixture)),
        tuple((one, other) for one, other in adjacent),
        tuple((name, _upper_door(site, name, wish)) for name, wish in of_kind(UpperDoor)),
        frontage.party if frontage else (),
        frontage.depth if frontage else None,
        site.within,
    )
    if conflict := _conflict(brief):
        raise site.refusal("building.program", conflict)
    if misfit := certain_misfit(brief):
        raise site.refusal("building.within", misfit)
    return brief


def _fronting(site: Site, main: VolumeSpec, frontage: int) -> VolumeSpec:
    """The first volume of a building in a row, whose ridge runs along the street unless the program turns it."""
    across = main.kind == "tower" or main.gable_to_street
    if (asked := main.width if across else main.length) not in (None, frontage):
        raise site.refusal("building.program", f"is {asked} long, and its frontage in the row is {frontage}")
    if main.kind == "tower":
        return main._replace(length=frontage, width=frontage, gable_to_street=bool(main.gable_to_street))
    return main._replace(width=frontage) if across else main._replace(length=frontage, gable_to_street=False)


def _upper_door(site: Site, name: str, wish: UpperDoor) -> UpperDoor:
    side, storey, on = (site.choose(f"{name}.{field}", getattr(wish, field)) for field in ("side", "storey", "on"))
    return UpperDoor(SIDE_NAMES[checked("side", side, SIDE_NAMES)], storey, on)


def _hint(name: str, wish: object) -> str:
    if isinstance(wish, type):
        return f"; did you mean {wish.__name__}()?"
    if name in ("windows", "doors", "styles"):
        return f"; did you mean {name[:-1]}=?"
    if name in (field.name for field in fields(Volume)):
        return f"; {name}= belongs in a volume, as in main=Volume({name}=...)"
    return "; wrap it in a Fixture" * isinstance(wish, Component)


def _conflict(brief: BuildingSpec) -> str | None:
    volumes = {volume.name: volume for volume in brief.volumes}
    if len(volumes) > _MOST_VOLUMES:
        return f"has {len(volumes)} volumes, and {_MOST_VOLUMES} is the most"
    entered = [volume for volume in brief.volumes if volume.entrance] or [brief.volumes[0]]
    if len(entered) > 1:
        return f"has one front door, and {' and '.join(volume.name for volume in entered)} each ask for it"
    if brief.cover == "balcony" and entered[0].storeys < 2:
        return f"a balcony over the door needs an upper storey, and {entered[0].name} has none"
    levels = [
        (level, room.name) for each in brief.volumes for level, rooms in rooms_by_level(each).items() for room in rooms
    ]
    for purpose in (*(serves for _, serves in brief.chimneys), *(name for pair in brief.adjacent for name in pair)):
        checked("purpose", purpose, [*PURPOSES, *(name for _, name in levels)])
    for name, serves in brief.chimneys:
        if serves and not any(room.name == serves for volume in brief.volumes for room in volume.ground):
            return f"{name} serves a {serves}, and the ground floor has none"
    hung: list[tuple[str, Balcony | Fixture | UpperDoor]] = [*brief.balconies, *brief.fixtures, *brief.upper_doors]
    for name, on in ((name, wish.on) for name, wish in hung):
        if on is not None and on not in volumes:
            return f"{name} is on {on!r}, and there is no such volume"
    for name, fixture in brief.fixtures:
        if checked("place", fixture.where, FIXTURE_PLACES) == "door" and fixture.on not in (None, entered[0].name):
            return f"{name} is on {fixture.on} and by the front door, which is in {entered[0].name}"
    for name, on in ((name, wish.on) for name, wish in brief.balconies):
        if not any(volume.storeys > 1 or volume.attic for volume in brief.volumes if on in (None, volume.name)):
            return f"{name} needs an upper storey, and {on or 'the building'} has none"
    for name, door in brief.upper_doors:
        top = max(volume.storeys + bool(volume.attic) - 1 for volume in brief.volumes if door.on in (None, volume.name))
        if top < 1:
            return f"{name} needs an upper storey, and {door.on or 'the building'} has none"
        if door.storey not in (None, *range(1, top + 1)):
            return f"{name} is on storey {door.storey}, and counting the ground as 0 the upper ones are 1 to {top}"
    for volume in brief.volumes:
        if volume.side in brief.party and volume.of == brief.volumes[0].name:
            return f"{volume.name} is at a side on which the building shares a wall"
    if brief.party and (brief.courtyard or brief.volumes[0].shape == "octagon"):
        return "shares a wall, which rules out a courtyard and cut corners"
    for one, other in brief.adjacent:
        if not any((level, other) in levels for level, name in levels if name == one):
            return f"{one} and {other} are to share a door, and no level has both"
    return None
