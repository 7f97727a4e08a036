"""Chooses the style of a settlement as a whole. A building in it takes that style unless it names its own."""

from collections.abc import Mapping
from typing import Any

from hearth.components.building.building import Building
from hearth.components.common.palette_lookup import PALETTE, STYLE
from hearth.components.settlement.plan.village_spec import LANDMARK
from hearth.kernel import Part, Site


def style_facts(site: Site, parts: Mapping[str, Part], under: str = "") -> dict[str, Any]:
    """Return the style and palette facts of a typical building, whose plot is at the path `under` plus its name.

    The building is taken as the program gave it, so that no later edit changes the settlement's style.
    """
    if not parts:
        return {}
    name = _typical(parts)
    sketch = site.sketch(f"{under}{name}/building", parts[name], edited=False)
    return STYLE.stating(sketch.fact(STYLE)) | PALETTE.stating(sketch.fact(PALETTE))


def _typical(parts: Mapping[str, Part]) -> str:
    """Return the name of a building that names no style, or else of one that asks for the commonest style.

    A tie goes to the landmark and then by name, so that the order of a program's keywords does not matter.
    """
    names = sorted(parts, key=lambda name: (name != LANDMARK, name))
    asked = {
        name: part.style or (part.palette if isinstance(part.palette, str) else None)
        for name in names
        if isinstance(part := parts[name], Building)
    }
    styles = list(asked.values())
    return max(asked, key=lambda name: (asked[name] is None, styles.count(asked[name])), default=names[0])
