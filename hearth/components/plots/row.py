"""Houses side by side on shared walls."""

from collections.abc import Mapping
from dataclasses import dataclass
from typing import Any

from hearth.components.common.lot_facts import Allotment, Frontage, frontages_fact, lots_fact
from hearth.components.plots.building_outline import Outline
from hearth.components.plots.plot import Plot
from hearth.geometry import Box
from hearth.kernel import Build, Component, Contract, Param, Part, Site, named_parts, one_of

#: How far a house's ground reaches before and behind the building line, and past the end of the row.
_BEFORE, _BEHIND, _PAST = 16, 48, 16
_FRONTAGES = one_of(9, 11, 13, weights=(2, 2, 1))


@dataclass(frozen=True)
class _AlignedPlot(Plot):
    """Its origin is the left corner of its building's front wall."""

    def _fitted(self, site: Site, house: Contract, outline: Outline) -> tuple[Outline, tuple[int, int]]:
        return outline, door_from_corner(site, house, outline)


def door_from_corner(site: Site, house: Contract, outline: Outline) -> tuple[int, int]:
    if not (corner := house.port("corner")):
        raise site.refusal("contract.offer", "its building needs a port `corner` to stand in a row")
    (x, _, z), (door_x, _, door_z) = corner.anchors[0], outline.door
    return door_x - x, door_z - z


@dataclass(frozen=True, init=False, eq=False)
class Row(Component):
    """Named buildings from west to east, each sharing a wall with the next: `Row(shop=shop, home=repeat(house, 4))`.

    Their front walls are on the line z = 0 from the origin, and each finds its own level. `frontage` is drawn for
    each house, and counts both its walls. Leave about 8 blocks before the line for steps.
    """

    type = "group.terrace"
    buildings: Mapping[str, Any]
    frontage: Param[int]
    villagers: bool

    def __init__(self, *, frontage: Param[int] = _FRONTAGES, villagers: bool = False, **buildings: Any) -> None:
        vars(self).update(buildings=buildings, frontage=frontage, villagers=villagers)

    @property
    def parameters(self) -> Mapping[str, Any]:
        return {**self.buildings, "frontage": self.frontage, "villagers": self.villagers}

    def negotiate(self, site: Site) -> Contract:
        parts, west, shade = named_parts(site, self.buildings), 0, site.random("shades").integer(0, 11)
        frontages, lots, plan = {}, {}, {}
        for number, (name, part) in enumerate(parts.items()):
            width = site.choose(f"{name}.frontage", self.frontage, lambda n: n >= 7 and n % 2 == 1, "it is odd, from 7")
            site.fit(Box(0, 0, 0, west + width - 1, 0, 0))
            first, last, east = number == 0, number == len(parts) - 1, west + width - 1
            frontages[name] = Frontage.nth(number, len(parts), width)
            ground = Box(
                west - _PAST if first else west + 1, 0, -_BEHIND, east + _PAST if last else east - 1, 0, _BEFORE
            )
            lots[name], plan[name], west = Allotment(ground, shade + number), (part, west), east
        return Contract(facts=frontages_fact(site, frontages) | lots_fact(site, lots), plan=plan)

    def realise(self, build: Build, plan: Mapping[str, tuple[Part, int]]) -> None:
        for name, (part, west) in plan.items():
            build.place(name, _AlignedPlot(part, villagers=self.villagers), (west, 0, 0))
