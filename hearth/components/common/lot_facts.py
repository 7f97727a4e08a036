"""What a settlement or a row tells the parts of its plots about their neighbours, as a fact of its contract."""

from collections.abc import Mapping
from typing import Any, NamedTuple

from hearth.geometry import Box
from hearth.kernel import Site

#: The shade of a landmark. Those of other buildings count from 0.
SHOWIEST = -1
#: What a lot of limited depth leaves beside the open end of a row, for eaves and a chimney.
ROW_END = 3


class Frontage(NamedTuple):
    """The width of a building in a row, the sides on which it shares a wall, and the depth of its lot."""

    width: int
    party: tuple[str, ...]
    depth: int | None = None

    @classmethod
    def nth(cls, number: int, count: int, width: int, depth: int | None = None) -> "Frontage":
        return cls(width, ("west",) * (number > 0) + ("east",) * (number < count - 1), depth)


def lots_fact(site: Site, lots: Mapping[str, tuple[Box, int]], under: str | None = None) -> dict[str, Any]:
    """For each plot, by its path from the composite or from `under`: its ground, and which palette it takes."""
    return {
        "lots": {f"{under or site.id}/{name}": [*site.frame.box(box), shade] for name, (box, shade) in lots.items()}
    }


def _own(site: Site, lots: Mapping[str, Any]) -> str | None:
    path = site.id
    while path and path not in lots:
        path = path.rpartition("/")[0]
    return path or None


def shade_at(site: Site) -> int | None:
    lots = site.fact("lots") or {}
    return int(lots[own][-1]) if (own := _own(site, lots)) else None


def lots_at(site: Site, near: Box) -> tuple[Box | None, list[Box]]:
    """In a component's frame: the lot that it belongs to, if any, and the others that have columns in a box."""
    lots, back, (west, _, north, east, _, south) = site.fact("lots") or {}, site.frame.inverse(), site.frame.box(near)
    own = _own(site, lots)
    others = [
        back.box(Box(*lot[:6]))
        for name, lot in lots.items()
        if lot[0] <= east and lot[3] >= west and lot[2] <= south and lot[5] >= north and name != own
    ]
    return back.box(Box(*lots[own][:6])) if own else None, others


def frontages_fact(site: Site, frontages: Mapping[str, Frontage]) -> dict[str, Any]:
    """For each plot of a row, by name."""
    return {"frontages": {f"{site.id}/{name}": list(frontage) for name, frontage in frontages.items()}}


def frontage_at(site: Site) -> Frontage | None:
    frontages = site.fact("frontages") or {}
    if not (own := _own(site, frontages)):
        return None
    width, party, depth = frontages[own]
    return Frontage(width, tuple(party), depth)
