"""Passing a palette down: a composite states it as a fact, and its parts and guests look it up."""

from dataclasses import asdict
from functools import cache, lru_cache
from typing import Any

from hearth.kernel import Param, Site
from hearth.styles import STYLES, Palette
from hearth.styles.naming import checked

FLOWERS = ("poppy", "red_tulip", "cornflower", "allium", "oxeye_daisy", "orange_tulip")
STYLE_OF_PALETTE = {palette.name: style for style in STYLES.values() for palette in style.palettes}


def palette_named(site: Site, asked: Param[Palette | str | None]) -> Palette:
    """A component's own palette, as an object or by a bundled name; without one, that of its surroundings."""
    palette = site.choose("palette", asked)
    if isinstance(palette, str):
        style = STYLE_OF_PALETTE[checked("palette", palette, STYLE_OF_PALETTE)]
        return next(each for each in style.palettes if each.name == palette)
    return palette or palette_at(site)


@cache
def palette_fact(palette: Palette) -> dict[str, Any]:
    return {"palette": asdict(palette)}


def palette_at(site: Site) -> Palette:
    """The palette of the host or of the nearest ancestor that has one; otherwise the default."""
    roles = site.fact("palette") or {}
    return _palette(*((name, tuple(value) if isinstance(value, list) else value) for name, value in roles.items()))


@lru_cache(maxsize=256)
def _palette(*roles: tuple[str, Any]) -> Palette:
    return Palette(**dict(roles))
