"""Checks the names given to a `Building`, and those by which its parts refer to each other, when it is constructed."""

from collections.abc import Mapping
from typing import Any

from hearth.blocks import block
from hearth.components.building.features import Balcony, Chimney, Fixture, UpperDoor
from hearth.components.building.fittings.fitting import Fitting
from hearth.components.building.fittings.kinds import FITTINGS
from hearth.components.building.forms.built_in_stairs import STAIRS
from hearth.components.building.forms.named_form import check_forms
from hearth.components.building.forms.scales import SCALES
from hearth.components.building.forms.stair_form import StairForm
from hearth.components.building.name_checks import check_names, check_spelling, names_in
from hearth.components.building.parts.doors import DOORS
from hearth.components.building.parts.windows import WINDOWS, ArchedWindow
from hearth.components.building.style_choice import check_style
from hearth.components.building.volumes import ROOM_FIELDS, Volume
from hearth.components.furniture.built_in_rooms import PURPOSES
from hearth.components.furniture.purpose import Purpose
from hearth.kernel import Domain, possible_values
from hearth.styles import STYLES, Style, style_named
from hearth.styles.reading import is_style_file


def check_program(settings: Mapping[str, Any], parts: Mapping[str, Any]) -> None:
    """Raise `ValueError` for a misspelt name. What a `depends` gives is checked only when it is drawn."""
    check_names("Building(window=...)", settings["window"], "window", WINDOWS)
    check_names("Building(door=...)", settings["door"], "door", DOORS)
    check_forms("Building(stairs=...)", settings["stairs"], StairForm, STAIRS)
    check_names("Building(scale=...)", settings["scale"], "scale", SCALES)
    for window in possible_values(settings["window"]):
        if isinstance(window, ArchedWindow):
            for colour in filter(None, names_in(window.stain)):
                block(f"{colour}_stained_glass_pane")  # raises, with the nearest name
    _check_style_and_palette(settings["style"], settings["palette"])
    options = [(name, option) for name, part in parts.items() for option in possible_values(part)]
    _check_volume_names(options)
    _check_room_names(options, settings["adjacent"])


def _check_style_and_palette(style: object, palette: object) -> None:
    styles = list(STYLES.values())
    all_known = True
    for option in filter(None, possible_values(style)):
        if isinstance(option, Style):
            styles.append(check_style(option))
        elif isinstance(option, str) and not is_style_file(option):
            style_named(option)  # raises, with the nearest name
        else:
            all_known = False  # a file is not read until the building is placed
    if all_known:
        names = dict.fromkeys(each.name for style in styles for each in style.palettes)
        check_spelling("Building(palette=...)", palette, "palette", names)


def _check_volume_names(options: list[tuple[str, object]]) -> None:
    """Check each `of` and `on`. A building with no volume gets one called `main`."""
    volumes = dict.fromkeys(name for name, part in options if isinstance(part, Volume | Domain))
    if not any(isinstance(part, Volume) for _, part in options):
        volumes["main"] = None
    for name, part in options:
        if isinstance(part, Volume):
            check_spelling(f"{name}={type(part).__name__}(of=...)", part.of, "volume", volumes)
        elif isinstance(part, Balcony | UpperDoor | Fitting | Fixture):
            check_spelling(f"{name}={type(part).__name__}(on=...)", part.on, "volume", volumes)


def _check_room_names(options: list[tuple[str, object]], adjacent: object) -> None:
    """Check `adjacent` and each chimney's `serves`, which may name the building's own purposes, and their fittings."""
    volumes = [part for _, part in options if isinstance(part, Volume)]
    rooms = list(possible_values([getattr(volume, field) for volume in volumes for field in ROOM_FIELDS]))
    for room in rooms:
        if isinstance(room, Purpose):
            check_names(f"Purpose({room.name!r}, fittings=...)", room.fittings, "kind of fitting", FITTINGS)
    if any(isinstance(each, Domain) for each in (*rooms, *(part for _, part in options))):
        return  # a `depends` may give a purpose of any name
    known = dict.fromkeys([*PURPOSES, *(room.name for room in rooms if isinstance(room, Purpose))])
    check_spelling("Building(adjacent=...)", adjacent, "room", known)
    for _, part in options:
        if isinstance(part, Chimney):
            check_spelling(part.source, part.serves, "room", known)
