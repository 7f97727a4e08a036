"""`Row`: houses side by side that share their walls."""

from collections.abc import Mapping
from dataclasses import dataclass
from typing import Any

from hearth.components.common.lot_facts import Allotment, Frontage, frontages_fact, lots_fact
from hearth.components.plots.building_outline import Outline
from hearth.components.plots.plot import Plot
from hearth.geometry import Box
from hearth.kernel import Build, Component, Contract, Param, Part, Site, named_parts, one_of

#: In columns: how far a house's ground reaches in front of the row, behind its front, and past its two ends.
_GROUND_IN_FRONT = 16
_GROUND_BEHIND = 48
_GROUND_PAST_ENDS = 16
_PALETTE_VARIANTS = 12
_FRONTAGES = one_of(9, 11, 13, weights=(2, 2, 1))


@dataclass(frozen=True)
class _AlignedPlot(Plot):
    """A plot whose origin is the left corner of its building's front wall."""

    def _fit_outline(self, site: Site, house: Contract, outline: Outline) -> tuple[Outline, tuple[int, int]]:
        return outline, door_from_corner(site, house, outline)


def door_from_corner(site: Site, house: Contract, outline: Outline) -> tuple[int, int]:
    """Return the x and z of the cell before a building's entrance, from the left corner of its front wall."""
    corner = house.port("corner")
    if not corner:
        raise site.refusal("contract.offer", "its building needs a port `corner` to stand in a row")
    x, _, z = corner.anchors[0]
    door_x, _, door_z = outline.door
    return door_x - x, door_z - z


@dataclass(frozen=True, init=False, eq=False)
class Row(Component):
    """Named buildings from west to east, each sharing a wall with the next: `Row(shop=shop, home=repeat(house, 4))`.

    Their front walls are on the line z = 0 from the origin, and each finds its own level. `frontage` is drawn for
    each house, and counts both its walls. Leave about 8 blocks before the line for steps.

    A frontage is odd and 7 or more. It sets the first volume's `length`, or with `gable_to_street` its `width`. Shared
    walls are masonry and rise through the roofs. Wings and lean-tos go behind or at a free end; a courtyard or an
    octagon is refused. A reseeded house keeps its frontage, and a removed one leaves its neighbours their walls.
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
        parts = named_parts(site, self.buildings)
        first_variant = site.random("shades").integer(0, _PALETTE_VARIANTS - 1)
        frontages, lots, plan = {}, {}, {}
        west = 0
        for number, (name, part) in enumerate(parts.items()):
            width = site.choose(f"{name}.frontage", self.frontage, lambda n: n >= 7 and n % 2 == 1, "it is odd, from 7")
            east = west + width - 1
            site.fit(Box(0, 0, 0, east, 0, 0))
            frontages[name] = Frontage.nth(number, len(parts), width)
            x0 = west - _GROUND_PAST_ENDS if number == 0 else west + 1
            x1 = east + _GROUND_PAST_ENDS if number == len(parts) - 1 else east - 1
            lots[name] = Allotment(Box(x0, 0, -_GROUND_BEHIND, x1, 0, _GROUND_IN_FRONT), first_variant + number)
            plan[name] = part, west
            west = east  # the next house shares this wall
        return Contract(facts=frontages_fact(site, frontages) | lots_fact(site, lots), plan=plan)

    def realise(self, build: Build, plan: Mapping[str, tuple[Part, int]]) -> None:
        for name, (part, west) in plan.items():
            build.place(name, _AlignedPlot(part, villagers=self.villagers), (west, 0, 0))
