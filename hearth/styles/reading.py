"""Reads styles from TOML files, the bundled ones and a user's alike, and finds a style by name."""

import os
import tomllib
from collections.abc import Mapping
from dataclasses import fields, replace
from pathlib import Path
from types import MappingProxyType
from typing import Any

from hearth.blocks import BlockError
from hearth.styles.naming import unknown
from hearth.styles.palette import ROLES, Palette
from hearth.styles.style import Style, StyleError

#: In bytes: the largest style file.
_LARGEST = 1 << 20
_SETTINGS = {each.name for each in fields(Style)} - {"name"}

_bundled: dict[str, Style] = {}
#: The bundled styles by name.
STYLES: Mapping[str, Style] = MappingProxyType(_bundled)


def is_style_file(style: str | os.PathLike[str]) -> bool:
    """Whether a style is given as the path of a file, and not by name."""
    return str(style).lower().endswith(".toml")


def style_named(style: Style | str | os.PathLike[str]) -> Style:
    """A bundled style by name, or the one in a .toml file."""
    if isinstance(style, Style):
        return style
    if is_style_file(style):
        return read_style(style)
    name = str(style).strip().lower().replace("_", "-").replace(" ", "-")
    if name not in STYLES:
        raise StyleError(unknown("style", style, STYLES))
    return STYLES[name]


def read_style(path: str | os.PathLike[str]) -> Style:
    """Read a style. With `like = "nordic"` it starts from a bundled one, and gives only what differs."""
    file = Path(path)
    if file.stat().st_size > _LARGEST:
        raise StyleError(f"{file}: a style file is at most {_LARGEST >> 20} MB")
    try:
        return _style(file.stem, tomllib.loads(file.read_text(encoding="utf-8-sig")))
    except UnicodeDecodeError as error:
        raise StyleError(f"{file}: is not saved as UTF-8") from error
    except (tomllib.TOMLDecodeError, StyleError) as error:
        raise StyleError(f"{file}: {error}") from error


def _style(name: str, data: dict[str, Any]) -> Style:
    if not _gives_something(data):
        raise StyleError('is empty; a style gives at least one setting, such as like = "nordic"')
    like = str(data.pop("like", ""))
    if is_style_file(like):
        raise StyleError("like names a bundled style, not a file")
    base = style_named(like) if like else Style(name)
    common = data.pop("materials", {})
    if not isinstance(common, dict):
        raise StyleError("materials is a table of roles, as in [materials]")
    for key, value in data.items():
        if key in ROLES and (key not in _SETTINGS or isinstance(value, str)):
            raise StyleError(f"{key} = {value!r} is a role of a palette; move it under [materials] or [palettes.NAME]")
    _check_keys("setting", data, Style)
    if "palettes" in data:
        palettes = data["palettes"]
        if not (isinstance(palettes, dict) and all(isinstance(each, dict) for each in palettes.values())):
            raise StyleError("each palette is a table of its own, as in [palettes.slate]")
        data["palettes"] = tuple(_palette(base.palettes[0], key, common | roles) for key, roles in palettes.items())
    elif common:
        data["palettes"] = tuple(_palette(each, each.name, common) for each in base.palettes)
    return replace(base, **{"name": name, **data})


def _gives_something(value: Any) -> bool:
    """Whether a TOML value holds anything but empty tables and empty strings."""
    return any(map(_gives_something, value.values())) if isinstance(value, dict) else value != ""


def _palette(base: Palette, name: str, roles: dict[str, Any]) -> Palette:
    try:
        for key, value in roles.items():
            # `furniture` is both: a wood in a palette, and a table of pieces in a style.
            if key in _SETTINGS and (key not in ROLES or isinstance(value, dict)):
                raise StyleError(f"{key} is a setting of the style; move it above the first [table] of the file")
        _check_keys("role", roles, Palette)
        return replace(base, **{**roles, "name": name})
    except (BlockError, StyleError) as error:
        raise StyleError(f"palette {name}: {error}") from error


def _check_keys(what: str, data: Mapping[str, Any], record: type) -> None:
    known = [each.name for each in fields(record)]
    for key in data:
        if key not in known:
            raise StyleError(unknown(what, key, known))


for _name in ("half-timbered", "nordic", "mediterranean", "east-asian", "desert", "swamp"):
    _bundled[_name] = read_style(Path(__file__).with_name(f"{_name}.toml"))
