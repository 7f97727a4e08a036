"""Restricts a building to the smaller of the forms that its program allows, for land with little space."""

from collections.abc import Mapping
from contextlib import suppress
from typing import Any

from hearth.components.plots.building_outline import solid_box
from hearth.kernel import Component, Contract, Domain, Part, Refused, Site, constrain

#: How many times a still smaller form is looked for.
_SEARCHES = 3
#: A form is allowed up to this percentage of the smallest footprint, so that a reseeded building has some choice.
_ALLOWED_PERCENT = 110
#: In blocks: a base that is higher than this has a cellar.
_BASE_WITHOUT_CELLAR = 2
#: A footprint with a cellar counts for this percentage, since it cannot stand near water or over a cave.
_CELLAR_PERCENT = 150


def shrunk(site: Site, name: str, part: Part, given: Any, facts: Mapping[str, Any]) -> Part:
    """Return `part` restricted to its smaller forms.

    `given` is what the program gave under this name. If it is a choice of buildings, the smallest replaces `part`.
    """
    path = f"{name}/building"
    choices = getattr(given, "values", ()) if isinstance(given, Domain) else ()
    sizes: list[tuple[int, Part]] = []
    for choice in choices:
        if isinstance(choice, Component):
            with suppress(Refused):
                sizes.append((_footprint(site.sketch(path, choice, facts)), choice))
    if sizes:
        part = site.choose(f"{name} for want of room", min(sizes, key=lambda each: each[0])[1])
    smallest = _footprint(site.sketch(path, part, facts))
    with suppress(Refused):
        for _ in range(_SEARCHES):
            smallest = _footprint(site.sketch(path, _at_most(part, smallest - 1), facts))
    return _at_most(part, smallest * _ALLOWED_PERCENT // 100)


def _at_most(part: Part, columns: int) -> Part:
    because = "only its smaller forms are tried, since a larger one found no space"
    return constrain(part, where=lambda contract: _footprint(contract) <= columns, because=because)


def _footprint(contract: Contract) -> int:
    """Return the number of columns under a building, increased if it has a cellar."""
    width, _, depth = solid_box(contract).size
    if any(port.kind == "base" and port.anchors.bounds.size[1] > _BASE_WITHOUT_CELLAR for port in contract.ports):
        return width * depth * _CELLAR_PERCENT // 100
    return width * depth
