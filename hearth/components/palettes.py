"""Passing a palette down: a composite states it as a fact, and its parts and guests look it up."""

from dataclasses import asdict
from functools import cache, lru_cache
from typing import Any

from hearth.kernel import Site
from hearth.styles import Palette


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
