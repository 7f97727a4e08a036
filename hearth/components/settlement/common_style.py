"""The style that a settlement has as a whole, and that a building in it takes unless it names its own."""

from collections.abc import Mapping
from typing import Any

from hearth.components.building.building import Building
from hearth.kernel import Part, Site


def style_facts(site: Site, parts: Mapping[str, Part], under: str = "") -> dict[str, Any]:
    """The facts `style` and `palette` of a typical building as the program gave it, so that no edit changes them."""
    if not parts:
        return {}
    name = _typical(parts)
    facts = site.sketch(f"{under}{name}/building", parts[name], edited=False).facts
    return {key: facts[key] for key in ("style", "palette") if key in facts}


def _typical(parts: Mapping[str, Part]) -> str:
    """The first building that names no style, or else the first that asks for what most do."""
    asked = {
        name: part.style or (part.palette if isinstance(part.palette, str) else None)
        for name, part in parts.items()
        if isinstance(part, Building)
    }
    styles = list(asked.values())
    return max(asked, key=lambda name: (asked[name] is None, styles.count(asked[name])), default=next(iter(parts)))
