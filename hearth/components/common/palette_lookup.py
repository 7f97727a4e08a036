"""Passing a style or palette down: a composite states it as a fact, and its parts and guests look it up."""

from collections.abc import Mapping
from dataclasses import asdict
from functools import cache, lru_cache
from typing import Any, Self

from hearth.kernel import Fact, Param, Site
from hearth.styles import STYLES, Palette, Style
from hearth.styles.naming import checked

#: For pots and flower beds.
FLOWERS = ("poppy", "red_tulip", "cornflower", "allium", "oxeye_daisy", "orange_tulip")
STYLE_OF_PALETTE = {palette.name: style for style in STYLES.values() for palette in style.palettes}


@cache
def _encode_palette(palette: Palette) -> dict[str, Any]:
    return asdict(palette)


def _decode_palette(roles: Mapping[str, Any]) -> Palette:
    return _palette(*((name, tuple(value) if isinstance(value, list) else value) for name, value in roles.items()))


@lru_cache(maxsize=256)
def _palette(*roles: tuple[str, Any]) -> Palette:
    return Palette(**dict(roles))


#: The name of the style of a building or settlement.
STYLE = Fact[str]("style")
#: The palette that a component's parts and guests use, unless they have their own.
PALETTE = Fact[Palette]("palette", _encode_palette, _decode_palette)


class StyleFact(str):
    """A style's name as a fact. In memory it also carries the `Style`, since a user's cannot be looked up by name."""

    style: Style

    def __new__(cls, style: Style) -> Self:
        fact = super().__new__(cls, style.name)
        fact.style = style
        return fact

    def __reduce__(self) -> tuple[type[str], tuple[str]]:
        return str, (self.style.name,)


def stated_style(fact: str | None) -> Style | None:
    """The style that a value of `STYLE` stands for; None if there is no value, or no such style."""
    return fact.style if isinstance(fact, StyleFact) else STYLES.get(fact or "")


def palette_named(site: Site, asked: Param[Palette | str | None]) -> Palette:
    """A component's own palette, as an object or by a bundled name; without one, that of its surroundings."""
    palette = site.choose("palette", asked)
    if isinstance(palette, str):
        style = STYLE_OF_PALETTE[checked("palette", palette, STYLE_OF_PALETTE)]
        return next(each for each in style.palettes if each.name == palette)
    return palette or palette_at(site)


def palette_at(site: Site) -> Palette:
    """The palette of the host or of the nearest ancestor that has one; otherwise the default."""
    return site.fact(PALETTE) or _palette()
