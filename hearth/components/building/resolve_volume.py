"""Settling one volume's wishes."""

from math import ceil
from typing import Any

from hearth.components.building.forms.built_in_roofs import ROOFS
from hearth.components.building.forms.roof_form import RoofForm
from hearth.components.building.plan.massing.sizing import least_area, rooms_by_level
from hearth.components.building.plan.spec import OUTER_FINISHES, SIDE_NAMES, TOWER_SHAPES, VolumeSpec
from hearth.components.building.volumes import Volume
from hearth.components.furniture.built_in_rooms import PURPOSES
from hearth.components.furniture.purpose import Purpose
from hearth.kernel import Param, Site
from hearth.styles.naming import checked

_ROOMS_ON_A_STOREY, _MOST_ROOMS, _LARGEST = 3, 6, 41


def flag(site: Site, name: str, param: Param[bool | None]) -> bool | None:
    value = site.choose(name, param)
    if not isinstance(value, bool | None):
        raise TypeError(f"{name} is True or False, not {value!r}")
    return value


def _rooms(site: Site, name: str, rooms: Any) -> tuple[Purpose, ...]:
    drawn = site.choose(name, rooms)
    listed = [drawn] if isinstance(drawn, str | Purpose) else drawn or ()
    if not isinstance(listed, list | tuple) or any(isinstance(room, list | tuple) for room in listed):
        raise TypeError(f"{name} is one flat list of purposes, such as ['hall', 'kitchen'], not {drawn!r}")
    return tuple(
        room if isinstance(room, Purpose) else PURPOSES[checked("purpose", room, PURPOSES)]
        for room in listed
        if room is not None
    )


def resolve_volume(site: Site, name: str, part: Volume, earlier: list[VolumeSpec]) -> VolumeSpec:
    ground, upstairs, attic, cellar = (
        _rooms(site, f"{name}.{field}", getattr(part, field)) for field in ("ground", "upstairs", "attic", "cellar")
    )
    tower = part.kind == "tower"
    fewest = 1 + (len(upstairs) if tower else ceil(len(upstairs) / _MOST_ROOMS))
    most = 6 if tower else 1 if part.kind in ("lean-to", "link") else 4

    def choose(field: str, allowed: Any = None, because: str = "") -> Any:
        return site.choose(
            f"{name}.{field}",
            getattr(part, field, None),
            allowed and (lambda value: value is None or allowed(value)),
            because,
        )

    storeys = choose(
        "storeys",
        lambda n: isinstance(n, int) and fewest <= n <= most,
        f"its rooms need {fewest} or more, and a {part.kind} has at most {most}",
    )
    odd = f"it must be odd, from 5 to {_LARGEST}"
    width = choose("width", lambda n: isinstance(n, int) and 5 <= n <= _LARGEST and n % 2, odd)
    length = choose(
        "length", lambda n: isinstance(n, int) and 5 <= n <= _LARGEST and (n % 2 or part.kind == "lean-to"), odd
    )
    roof = choose("roof")
    if isinstance(roof, type):
        raise TypeError(f"{roof.__name__} is a class; give a roof made of it, as in {roof.__name__}('name')")
    roof = roof if isinstance(roof, RoofForm) else ROOFS.get(checked("roof", roof, ROOFS))
    checked("roof", (roof and roof.wings) or None, ROOFS)
    usual = max(fewest, 3) if tower else 1 + ceil(len(upstairs) / _ROOMS_ON_A_STOREY)
    parent = choose("of") or (earlier[0].name if earlier else None)
    if tower and earlier and storeys is None:
        usual = max(fewest, next((each.storeys + bool(each.attic) for each in earlier if each.name == parent), 1) + 2)
    volume = VolumeSpec(
        name,
        ("wing" if earlier else "body") if part.kind in ("body", "wing") else part.kind,
        ground,
        upstairs,
        attic,
        cellar,
        storeys or max(fewest, min(usual, most)),
        width or (length if tower else None),
        length,
        roof,
        checked("finish", choose("walls"), OUTER_FINISHES),
        flag(site, f"{name}.jetty", part.jetty),
        flag(site, f"{name}.skirts", part.skirts),
        flag(site, f"{name}.gable_to_street", part.gable_to_street),
        parent,
        SIDE_NAMES.get(checked("side", choose("side"), SIDE_NAMES)),
        checked("shape", choose("shape"), TOWER_SHAPES),
        bool(flag(site, f"{name}.entrance", part.entrance)),
    )
    if conflict := _volume_conflict(volume, most, [each.name for each in earlier]):
        raise site.refusal("building.program", f"{name} {conflict}")
    return volume


def _volume_conflict(volume: VolumeSpec, most: int, earlier: list[str]) -> str | None:
    if not volume.ground:
        return "needs a room on the ground"
    if volume.storeys > most:
        return f"has more rooms upstairs than {most} storey{'s' * (most > 1)} can hold"
    if volume.of is not None and volume.of not in earlier:
        return f"joins {volume.of!r}, and no volume of that name comes before it"
    if volume.kind in ("lean-to", "link") and not earlier:
        return f"is a {volume.kind}, and has no earlier volume to join"
    if (most_rooms := max(map(len, (volume.ground, volume.attic, volume.cellar)))) > _MOST_ROOMS:
        return f"has {most_rooms} rooms on one level, and {_MOST_ROOMS} is the most"
    if volume.gable_to_street is not None and earlier:
        return "has its ridge set by the side that it joins; gable_to_street is for the first volume"
    if volume.side and not earlier:
        return "has a side, and nothing to join"
    if volume.kind == "tower" and volume.length and volume.length != volume.width:
        return "is a tower, so its length is its width"
    if volume.jetty and volume.storeys < 2:
        return "has a jetty, and no upper storey"
    if volume.skirts and volume.storeys < 2:
        return "has skirts, and no upper storey"
    if volume.attic and volume.roof and (volume.roof.decked or volume.roof.solid or volume.roof.one_sided):
        return f"has an attic, for which a {volume.roof.name} roof has no room"
    if volume.attic and volume.kind in ("lean-to", "link", "tower"):
        return f"is a {volume.kind}, which has no attic"
    for rooms in rooms_by_level(volume).values():
        names, widest = ", ".join(room.name for room in rooms), max(room.min_width for room in rooms)
        for size in filter(None, (volume.width, volume.length)):
            if size - 2 < widest:
                return f"is {size} across with its walls, and {names} cannot be less than {widest} inside"
        if volume.width and volume.length and (volume.width - 2) * (volume.length - 2) < least_area(rooms):
            return f"is {volume.width} x {volume.length}, which cannot hold {names}"
    return None
