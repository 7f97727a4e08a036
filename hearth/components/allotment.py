"""What a settlement or a row tells the parts of its plots about their neighbours, as a fact of its contract."""

from collections.abc import Mapping
from typing import Any

from hearth.geometry import Box
from hearth.kernel import Site

#: The shade of a landmark. Those of other buildings count from 0.
SHOWIEST = -1


def lots_fact(site: Site, lots: Mapping[str, tuple[Box, int]]) -> dict[str, Any]:
    """For each plot that a composite will place, by name: its ground, and which of its style's palettes it takes."""
    return {"lots": {f"{site.id}/{name}": [*site.frame.box(box), shade] for name, (box, shade) in lots.items()}}


def _own(site: Site, lots: Mapping[str, Any]) -> str | None:
    path = site.id
    while path and path not in lots:
        path = path.rpartition("/")[0]
    return path or None


def shade_at(site: Site) -> int | None:
    lots = site.fact("lots") or {}
    return int(lots[own][-1]) if (own := _own(site, lots)) else None


def lots_at(site: Site) -> tuple[Box | None, list[Box]]:
    """In a component's frame: the lot that it belongs to, if any, and all the others."""
    lots, back = site.fact("lots") or {}, site.frame.inverse()
    boxes = {name: back.box(Box(*each[:6])) for name, each in lots.items()}
    return boxes.pop(_own(site, lots) or "", None), list(boxes.values())


def frontages_fact(site: Site, frontages: Mapping[str, tuple[int, tuple[str, ...]]]) -> dict[str, Any]:
    """For each plot of a row: the width of its building, and the sides on which that shares a wall."""
    return {"frontages": {f"{site.id}/{name}": [width, *sides] for name, (width, sides) in frontages.items()}}


def frontage_at(site: Site) -> tuple[int, tuple[str, ...]] | None:
    frontages = site.fact("frontages") or {}
    return (frontages[own][0], tuple(frontages[own][1:])) if (own := _own(site, frontages)) else None
