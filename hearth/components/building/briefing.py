"""Settling a building's wishes, and refusing at once those that contradict each other."""

from collections.abc import Collection, Mapping, Sequence
from math import ceil
from typing import Any

from hearth.components.building.fixtures import FIXTURES
from hearth.components.building.flights import FORMS
from hearth.components.building.parts.doors import DOORS
from hearth.components.building.parts.ridges import RIDGE_ENDS
from hearth.components.building.parts.windows import WINDOWS
from hearth.components.building.plan.brief import (
    COVERS,
    FINISHES,
    FIXTURE_PLACES,
    SIDE_NAMES,
    TOWER_SHAPES,
    Brief,
    VolumeBrief,
)
from hearth.components.building.plan.sizing import least_area, rooms_by_level
from hearth.components.building.roofs import ROOFS, RoofForm
from hearth.components.building.volumes import Balcony, Chimney, Courtyard, Fixture, Porch, Volume
from hearth.components.building.yards import YARDS
from hearth.components.furniture.catalogue import FURNITURE
from hearth.components.furniture.purposes import PURPOSES, Purpose
from hearth.kernel import Component, Site, named_parts
from hearth.styles import Style, StyleError
from hearth.styles.reading import unknown

_ROOMS_ON_A_STOREY, _MOST_ROOMS, _MOST_VOLUMES, _LARGEST = 3, 6, 12, 41
_OWN_NAMES = ("plinth", "steps", "court", "porch", "canopy", "door", "trim", "surround", "entrance", "base")
_FEATURES = ("none", "balcony", "outside-stair", "oriel", "cupola", "banners", *FIXTURES)
_STYLE_TABLES: dict[str, Collection[str]] = {
    **dict.fromkeys(("roofs", "tower_roofs", "shed_roofs"), ROOFS),
    **dict.fromkeys(("ground_walls", "upper_walls", "tower_walls"), FINISHES),
    "windows": WINDOWS,
    "doors": DOORS,
    "covers": COVERS,
    "features": _FEATURES,
    "yards": ("none", *YARDS),
}


def check_style(style: Style) -> Style:
    """Raise `StyleError` if a style names a form that does not exist."""
    named = [(table, option, known) for table, known in _STYLE_TABLES.items() for option in getattr(style, table)]
    named += [("furniture", piece, FURNITURE) for pair in style.furniture.items() for piece in pair]
    for table, option, known in (*named, ("ridge", str(style.ridge), RIDGE_ENDS)):
        if isinstance(option, str) and option not in known:
            raise StyleError(f"style {style.name}: {table} has {unknown('option', option, known)}")
    return style


def _known(what: str, name: Any, known: Collection[str]) -> Any:
    if name is not None and (not isinstance(name, str) or name not in known):
        raise ValueError(unknown(what, name, known))
    return name


def brief_for(
    site: Site, parts: Mapping[str, Any], style: Style, stairs: str | None, adjacent: Sequence[Sequence[str]]
) -> Brief:
    wishes: dict[str, Any] = named_parts(site, parts)
    for name, wish in wishes.items():
        if not isinstance(wish, Volume | Porch | Chimney | Balcony | Courtyard | Fixture):
            hint = "; wrap it in a Fixture" if isinstance(wish, Component) else ""
            raise TypeError(
                f"the part {name!r} of a Building is {wish!r}, and no volume, porch, chimney or the like{hint}"
            )

    def of_kind(kind: type) -> list[tuple[str, Any]]:
        return [(name, wish) for name, wish in wishes.items() if isinstance(wish, kind)]

    volumes: list[VolumeBrief] = []
    for name, wish in of_kind(Volume) or [("main", Volume())]:
        volumes.append(_volume(site, name, wish, volumes))
    taken = {*_OWN_NAMES, *(room.name for each in volumes for rooms in rooms_by_level(each).values() for room in rooms)}

    def features(kind: type) -> tuple[tuple[str, Any], ...]:
        """Under the names that their components will have, which must differ from those of rooms and other parts."""
        return tuple((name + f"_{kind.__name__.lower()}" * (name in taken), wish) for name, wish in of_kind(kind))

    covers = [_known("form of porch", site.choose(f"{name}.form", wish.form), COVERS) for name, wish in of_kind(Porch)]
    brief = Brief(
        style,
        tuple(volumes),
        covers[0] if covers else None,
        bool(of_kind(Courtyard)),
        _known("form of stairs", stairs, FORMS),
        tuple((name, site.choose(f"{name}.serves", wish.serves)) for name, wish in features(Chimney)),
        features(Balcony),
        features(Fixture),
        tuple((one, other) for one, other in adjacent),
    )
    if conflict := ("has more than one porch, and one front door" if len(covers) > 1 else _conflict(brief)):
        raise site.refusal("building.program", conflict)
    return brief


def _conflict(brief: Brief) -> str | None:
    volumes = {volume.name: volume for volume in brief.volumes}
    if len(volumes) > _MOST_VOLUMES:
        return f"has {len(volumes)} volumes, and {_MOST_VOLUMES} is the most"
    entered = [volume for volume in brief.volumes if volume.entrance] or [brief.volumes[0]]
    if len(entered) > 1:
        return f"has one front door, and {' and '.join(volume.name for volume in entered)} each ask for it"
    if brief.cover == "balcony" and entered[0].storeys < 2:
        return f"a balcony over the door needs an upper storey, and {entered[0].name} has none"
    for name, serves in brief.chimneys:
        if serves and not any(room.name == serves for volume in brief.volumes for room in volume.ground):
            return f"{name} serves a {serves}, and the ground floor has none"
    hung: list[tuple[str, Balcony | Fixture]] = [*brief.balconies, *brief.fixtures]
    for name, on in ((name, wish.on) for name, wish in hung):
        if on is not None and on not in volumes:
            return f"{name} is on {on!r}, and there is no such volume"
    for _, fixture in brief.fixtures:
        _known("place", fixture.where, FIXTURE_PLACES)
    for name, on in ((name, wish.on) for name, wish in brief.balconies):
        if not any(volume.storeys > 1 or volume.attic for volume in brief.volumes if on in (None, volume.name)):
            return f"{name} needs an upper storey, and {on or 'the building'} has none"
    levels = [
        (level, room.name)
        for volume in brief.volumes
        for level, rooms in rooms_by_level(volume).items()
        for room in rooms
    ]
    for one, other in brief.adjacent:
        if not any((level, other) in levels for level, name in levels if name == one):
            return f"{one} and {other} are to share a door, and no level has both"
    return None


def _rooms(site: Site, name: str, rooms: Any) -> tuple[Purpose, ...]:
    drawn = site.choose(name, rooms)
    listed = [drawn] if isinstance(drawn, str | Purpose) else drawn or ()
    return tuple(
        room if isinstance(room, Purpose) else PURPOSES[_known("purpose", room, PURPOSES)]
        for room in listed
        if room is not None
    )


def _volume(site: Site, name: str, wish: Volume, earlier: list[VolumeBrief]) -> VolumeBrief:
    ground, upstairs, attic, cellar = (
        _rooms(site, f"{name}.{part}", getattr(wish, part)) for part in ("ground", "upstairs", "attic", "cellar")
    )
    tower = wish.kind == "tower"
    fewest = 1 + (len(upstairs) if tower else ceil(len(upstairs) / _MOST_ROOMS))
    most = 6 if tower else 1 if wish.kind in ("lean-to", "link") else 4

    def choose(part: str, allowed: Any = None, because: str = "") -> Any:
        return site.choose(
            f"{name}.{part}",
            getattr(wish, part, None),
            allowed and (lambda value: value is None or allowed(value)),
            because,
        )

    storeys = choose(
        "storeys",
        lambda n: isinstance(n, int) and fewest <= n <= most,
        f"its rooms need {fewest} or more, and a {wish.kind} has at most {most}",
    )
    odd = f"it must be odd, from 5 to {_LARGEST}"
    width = choose("width", lambda n: isinstance(n, int) and 5 <= n <= _LARGEST and n % 2, odd)
    length = choose(
        "length", lambda n: isinstance(n, int) and 5 <= n <= _LARGEST and (n % 2 or wish.kind == "lean-to"), odd
    )
    roof = choose("roof")
    roof = roof if isinstance(roof, RoofForm) else ROOFS.get(_known("roof", roof, ROOFS))
    usual = max(fewest, 3) if tower else 1 + ceil(len(upstairs) / _ROOMS_ON_A_STOREY)
    parent = wish.of or (earlier[0].name if earlier else None)
    if tower and earlier and storeys is None:
        usual = max(fewest, next((each.storeys + bool(each.attic) for each in earlier if each.name == parent), 1) + 2)
    volume = VolumeBrief(
        name,
        wish.kind if earlier or tower else "body",
        ground,
        upstairs,
        attic,
        cellar,
        storeys or max(fewest, min(usual, most)),
        width or (length if tower else None),
        length,
        roof,
        _known("finish", choose("walls"), FINISHES),
        choose("jetty"),
        parent,
        SIDE_NAMES.get(_known("side", choose("side"), SIDE_NAMES)),
        _known("shape", choose("shape"), TOWER_SHAPES),
        wish.entrance,
    )
    if conflict := _volume_conflict(volume, most, [each.name for each in earlier]):
        raise site.refusal("building.program", f"{name} {conflict}")
    return volume._replace(kind="wing") if volume.kind == "body" and earlier else volume


def _volume_conflict(volume: VolumeBrief, most: int, earlier: list[str]) -> str | None:
    if not volume.ground:
        return "needs a room on the ground"
    if volume.storeys > most:
        return f"has more rooms upstairs than {most} storey{'s' * (most > 1)} can hold"
    if volume.of is not None and volume.of not in earlier:
        return f"joins {volume.of!r}, and no volume of that name comes before it"
    if volume.side and not earlier:
        return "has a side, and nothing to join"
    if volume.kind == "tower" and volume.length and volume.length != volume.width:
        return "is a tower, so its length is its width"
    if volume.jetty and volume.storeys < 2:
        return "has a jetty, and no upper storey"
    if volume.attic and volume.roof and (volume.roof.decked or volume.roof.solid or volume.roof.one_sided):
        return f"has an attic, for which a {volume.roof.name} roof has no room"
    if volume.attic and volume.kind in ("lean-to", "link", "tower"):
        return f"is a {volume.kind}, which has no attic"
    for rooms in rooms_by_level(volume).values():
        names, widest = ", ".join(room.name for room in rooms), max(room.least for room in rooms)
        if len(rooms) > _MOST_ROOMS + 1:
            return f"has {len(rooms)} rooms on one level, and {_MOST_ROOMS} is the most"
        for size in filter(None, (volume.width, volume.length)):
            if size - 2 < widest:
                return f"is {size} across with its walls, and {names} cannot be less than {widest} inside"
        if volume.width and volume.length and (volume.width - 2) * (volume.length - 2) < least_area(rooms):
            return f"is {volume.width} x {volume.length}, which cannot hold {names}"
    return None
