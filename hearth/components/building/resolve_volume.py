"""Draws one volume's fields to make its `VolumeSpec`, and refuses fields that contradict each other."""

from math import ceil
from typing import Any

from hearth.components.building.forms.built_in_finishes import OUTER_FINISHES
from hearth.components.building.forms.built_in_footprints import FOOTPRINTS
from hearth.components.building.forms.built_in_roofs import ROOFS
from hearth.components.building.forms.footprint import Footprint
from hearth.components.building.forms.named_form import form_of
from hearth.components.building.forms.roof_form import RoofForm
from hearth.components.building.forms.volume_traits import VolumeTraits
from hearth.components.building.forms.wall_finish import WallFinish
from hearth.components.building.plan.massing.scale import with_small_rooms
from hearth.components.building.plan.massing.size_limit import storeys_that_fit
from hearth.components.building.plan.massing.sizing import least_area, least_width_of, rooms_by_level
from hearth.components.building.plan.spec import VolumeSpec
from hearth.components.building.volumes import HEADING, ROOM_FIELDS, SIDE_NAMES, SIZES, Volume, Wing
from hearth.components.furniture.built_in_rooms import PURPOSES
from hearth.components.furniture.purpose import Purpose
from hearth.kernel import Param, Site
from hearth.styles.naming import checked

#: How many rooms upstairs share a storey, unless the program gives `storeys`.
_USUAL_ROOMS_ON_A_LEVEL = 3
_MOST_ROOMS_ON_A_LEVEL = 6
#: The usual sizes of a volume whose class gives none, in blocks: as the first volume, and as a later one.
_MAIN_WIDTHS = (9, 11, 13)
_MAIN_LENGTHS = range(9, 27, 2)
_WING_WIDTHS = (7, 9, 11)
_WING_LENGTHS = range(7, 19, 2)
_MOST_TAPER = 6


def flag(site: Site, name: str, param: Param[bool | None]) -> bool | None:
    """Draw a field that is True, False or None."""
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
        room if isinstance(room, Purpose) else PURPOSES[checked("room", room, PURPOSES)]
        for room in listed
        if room is not None
    )


def resolve_volume(site: Site, name: str, part: Volume, earlier: list[VolumeSpec]) -> VolumeSpec:
    """Draw every open choice in a volume. `earlier` holds the building's volumes before it."""
    ground, upstairs, attic, cellar = (_rooms(site, f"{name}.{field}", getattr(part, field)) for field in ROOM_FIELDS)
    tower = part.upright
    fewest = 1 + (len(upstairs) if tower else ceil(len(upstairs) / _MOST_ROOMS_ON_A_LEVEL))
    most = part.most_storeys

    def draw(field: str) -> Any:
        return site.choose(f"{name}.{field}", getattr(part, field, None))

    def draw_number(field: str, allowed: range, because: str) -> Any:
        def is_allowed(value: object) -> bool:
            return value is None or (isinstance(value, int) and value in allowed)

        return site.choose(f"{name}.{field}", getattr(part, field), is_allowed, because)

    why = f"its rooms need {fewest} or more, and a {part.kind} has at most {most}"
    storeys = draw_number("storeys", range(fewest, most + 1), why)
    in_range = f"it must be a whole number from {SIZES[0]} to {SIZES[-1]}"
    width = draw_number("width", SIZES, in_range)
    length = draw_number("length", SIZES, in_range)
    taper = draw_number("taper", range(_MOST_TAPER + 1), f"it must be a whole number of blocks up to {_MOST_TAPER}")
    heading = draw_number("heading", range(-HEADING, HEADING + 1, HEADING), f"it must be {HEADING}, -{HEADING} or 0")
    roof = _roof_form(draw("roof"))
    walls = draw("walls")
    shape = draw("shape")
    parent = draw("of") or (earlier[0].name if earlier else None)
    if storeys is None:
        usual = _usual_storeys(tower, len(upstairs), parent, earlier)
        storeys = max(fewest, min(usual, most, storeys_that_fit(site.within, bool(attic)) if site.within else most))
    volume = VolumeSpec(
        name=name,
        seed=site.random(f"volume {name}").seed,
        traits=_traits(part, first=not earlier),
        ground=ground,
        upstairs=upstairs,
        attic=attic,
        cellar=cellar,
        storeys=storeys,
        width=width or (length if tower else None),
        length=length,
        roof=roof,
        walls=None if walls is None else form_of(walls, WallFinish, OUTER_FINISHES),
        jetty=flag(site, f"{name}.jetty", part.jetty),
        skirts=flag(site, f"{name}.skirts", part.skirts),
        gable_to_street=flag(site, f"{name}.gable_to_street", part.gable_to_street),
        of=parent,
        side=SIDE_NAMES.get(checked("side", draw("side"), SIDE_NAMES)),
        shape=None if shape is None else form_of(shape, Footprint, FOOTPRINTS),
        taper=taper,
        heading=heading or 0,
        entrance=bool(flag(site, f"{name}.entrance", part.entrance)),
    )
    if conflict := _volume_conflict(volume, most, [each.name for each in earlier]) or _shape_conflict(volume, earlier):
        raise site.refusal("building.program", f"{name} {conflict}")
    return volume


def _traits(part: Volume, first: bool) -> VolumeTraits:
    """A volume's class attributes. `Volume` and `Wing` differ only in their default rooms, so place names them."""
    kind = part.kind
    if kind in (Volume.kind, Wing.kind):
        kind = Volume.kind if first else Wing.kind
    main = first and not (part.upright or part.leaning or part.passage)
    return VolumeTraits(
        kind=kind,
        most_storeys=part.most_storeys,
        usual_widths=tuple(part.usual_widths or (_MAIN_WIDTHS if main else _WING_WIDTHS)),
        usual_lengths=tuple(part.usual_lengths or (_MAIN_LENGTHS if main else _WING_LENGTHS)),
        upright=part.upright,
        leaning=part.leaning,
        passage=part.passage,
    )


def _roof_form(roof: object) -> RoofForm | None:
    if isinstance(roof, type):
        raise TypeError(f"{roof.__name__} is a class; give an instance of it, as in {roof.__name__}('name')")
    if isinstance(roof, RoofForm):
        checked("roof", roof.wings or None, ROOFS)
        return roof
    return ROOFS.get(checked("roof", roof, ROOFS))


def _usual_storeys(tower: bool, rooms_upstairs: int, parent: str | None, earlier: list[VolumeSpec]) -> int:
    """The storeys of a volume that states none. A tower rises two above the volume that it joins, or else has three."""
    if tower:
        return 2 + next((each.storeys + bool(each.attic) for each in earlier if each.name == parent), 1)
    return 1 + ceil(rooms_upstairs / _USUAL_ROOMS_ON_A_LEVEL)


def _shape_conflict(volume: VolumeSpec, earlier: list[VolumeSpec]) -> str | None:
    """Why a volume cannot have its shape, taper or heading, as the words that follow its name; or None."""
    if volume.taper and volume.storeys < 2:
        return "tapers, and has no upper storey"
    least = least_width_of(volume)
    for size in filter(None, (volume.width, volume.length)):
        if size < least:
            return f"is {size} across, and its shape and taper need {least} or more"
    by_name = {each.name: each for each in earlier}
    joined = volume
    while volume.heading and joined.of:
        joined = by_name[joined.of]
        if joined.heading:
            return f"has a heading, and already turns with {joined.name}"
    return None


def _volume_conflict(volume: VolumeSpec, most: int, earlier: list[str]) -> str | None:
    """Why a volume cannot be built, as the words that follow its name; or None. `most` is its limit of storeys."""
    if not volume.ground:
        return "needs a room on the ground"
    if volume.storeys > most:
        storeys = "1 storey" if most == 1 else f"{most} storeys"
        return f"has more rooms upstairs than {storeys} can hold"
    if volume.of is not None and volume.of not in earlier:
        return f"joins {volume.of!r}, and no volume of that name comes before it"
    if (volume.traits.leaning or volume.traits.passage) and not earlier:
        return f"is a {volume.traits.kind}, and has no earlier volume to join"
    if (most_rooms := max(map(len, (volume.ground, volume.attic, volume.cellar)))) > _MOST_ROOMS_ON_A_LEVEL:
        return f"has {most_rooms} rooms on one level, and {_MOST_ROOMS_ON_A_LEVEL} is the most"
    if volume.gable_to_street is not None and earlier:
        return "has its ridge set by the side that it joins; gable_to_street is for the first volume"
    if volume.side and not earlier:
        return "has a side, and nothing to join"
    if volume.traits.upright and volume.length and volume.length != volume.width:
        return f"is a {volume.traits.kind}, so its length is its width"
    if volume.jetty and volume.storeys < 2:
        return "has a jetty, and no upper storey"
    if volume.skirts and volume.storeys < 2:
        return "has skirts, and no upper storey"
    if volume.attic and volume.roof and (volume.roof.decked or volume.roof.solid or volume.roof.one_sided):
        return f"has an attic, for which a {volume.roof.name} roof has no room; put those rooms upstairs"
    if volume.attic and not volume.traits.full_ridge:
        return f"is a {volume.traits.kind}, which has no attic"
    for rooms in rooms_by_level(with_small_rooms(volume)).values():
        names = ", ".join(room.name for room in rooms)
        widest = max(room.min_width for room in rooms)
        for size in filter(None, (volume.width, volume.length)):
            if size - 2 < widest:
                return f"is {size} across with its walls, and {names} cannot be less than {widest} inside"
        if volume.width and volume.length and (volume.width - 2) * (volume.length - 2) < least_area(rooms):
            return f"is {volume.width} x {volume.length}, which cannot hold {names}"
    return None
