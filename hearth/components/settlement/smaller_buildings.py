"""Holding a building to the smaller of the forms that its program allows, for land with little room."""

from collections.abc import Mapping
from contextlib import suppress
from typing import Any

from hearth.components.plots.building_outline import solid_box
from hearth.kernel import Component, Contract, Domain, Part, Refused, Site, constrain

#: How often a smaller form is looked for.
_STEPS = 3
#: In percent of the smallest footprint found. The slack leaves a reseeded building some forms to choose from.
_ALLOWED = 110
#: In blocks: a base that spans more has a cellar. In percent: what its footprint then counts for.
_SHALLOW_BASE = 2
_WITH_CELLAR = 150


def shrunk(site: Site, name: str, part: Part, given: Any, facts: Mapping[str, Any]) -> Part:
    """`part` is what was drawn from `given`. Where that is one of several buildings, the smallest takes its place."""
    path, sizes = f"{name}/building", list[tuple[int, Part]]()
    for option in getattr(given, "values", ()) if isinstance(given, Domain) else ():
        if isinstance(option, Component):
            with suppress(Refused):
                sizes.append((_footprint(site.sketch(path, option, facts)), option))
    if sizes:
        part = site.choose(f"{name} for want of room", min(sizes, key=lambda each: each[0])[1])
    smallest = _footprint(site.sketch(path, part, facts))
    with suppress(Refused):
        for _ in range(_STEPS):
            smallest = _footprint(site.sketch(path, _at_most(part, smallest - 1), facts))
    return _at_most(part, smallest * _ALLOWED // 100)


def _at_most(part: Part, columns: int) -> Part:
    because = "only its smaller forms are tried, since a larger one found no room"
    return constrain(part, where=lambda contract: _footprint(contract) <= columns, because=because)


def _footprint(contract: Contract) -> int:
    """In columns. One with a cellar counts for more, since it cannot stand near water or over a cave."""
    width, _, depth = solid_box(contract).size
    if any(port.kind == "base" and port.anchors.bounds.size[1] > _SHALLOW_BASE for port in contract.ports):
        return width * depth * _WITH_CELLAR // 100
    return width * depth
