"""`Plot`: one building on the ground, with its footing, its lights and its path to a street."""

from collections.abc import Callable, Iterable, Sequence
from dataclasses import dataclass, replace
from itertools import islice
from typing import NamedTuple

from hearth.components.age.ages import AGE, is_inhabited
from hearth.components.amenities.night_lights import NightLights
from hearth.components.common.lot_facts import NO_DOOR, SLOPES
from hearth.components.common.palette_lookup import PALETTE
from hearth.components.common.report_facts import MEASURES, RELIEF, TALLY
from hearth.components.foundations.built_in_footings import FOOTINGS
from hearth.components.foundations.protocol import Footing
from hearth.components.people.villagers import Residents
from hearth.components.plots.building_outline import Outline
from hearth.components.plots.door_level import LONGEST_APPROACH, DoorLevel, door_levels, faces_open_water
from hearth.components.plots.lower_storey import footings_under, lower_storey
from hearth.components.plots.party_wall import PartyWall
from hearth.components.plots.plot_box import building_box, door_within, former_threshold
from hearth.components.plots.plot_survey import ground_round_door, height_at_door, nearest_street, plants_to_clear
from hearth.components.survey.clearing import Clearing
from hearth.components.ways.footpath import Footpath
from hearth.environment import CLEAR, Ground
from hearth.geometry import Box, Pos, Region
from hearth.geometry.keys import unpack
from hearth.kernel import (
    Build,
    Claim,
    Component,
    Contract,
    Exhausted,
    Fault,
    Offer,
    Part,
    Permit,
    Port,
    Refused,
    Site,
    connected,
    constrain,
)

_LEVELS_TRIED = 8
#: In blocks: the relief under a house from which its ground is reported as steep.
_STEEP_RELIEF = 4
#: A footing may be picked if it costs no more than this factor times the cheapest, plus the allowance.
_COST_FACTOR = 2.5
_COST_ALLOWANCE = 120
_YARD_HEIGHT = 3  # blocks above the door's level


class PlotPlan(NamedTuple):
    building: Part
    outline: Outline
    level: DoorLevel
    footing: Component
    #: The space that is lit.
    yard: Box
    #: The cell before the entrance, at its level.
    threshold: Pos
    #: The blocks of the trees and plants that are in the way.
    cleared: Region
    #: A ruin gets no lights and no villagers.
    inhabited: bool


@dataclass(frozen=True)
class Plot(Component):
    """Places a building with its entrance over the origin: on a footing, with lights and a path to a street.

    The building is any component with ports of the kinds `base` and `entrance`. Its level is chosen from the ground.
    Each of `footings` is called with the base, and the seed picks among those that suit the ground and do not cost
    much more than the cheapest. The path goes to `street`, or else to the nearest street. If there is none, the plot
    is unfinished until something is attached to its `entrance`.

    It ignores the y that it is given, reserves the building's bounds and 2 blocks around them, and fells the trees on
    that ground and on the straight way to the street. It looks for a street within 48 blocks among those placed before
    it. A footing may cost 2.5 times the cheapest, plus 120 blocks.

    Under `constrain(plot, within=box)` the building is drawn to fit the box, and its door leaves the origin if it must.
    """

    type = "plot.building"
    building: Part
    street: str | None = None
    footings: Sequence[Callable[[Region], Component]] = FOOTINGS
    #: Whether there is a villager for each bed.
    villagers: bool = False
    #: Whether a `Building` that would stand on a tall base gains a storey instead. Only with the default `footings`.
    lower_storey: bool = True

    def __post_init__(self) -> None:
        if not (isinstance(self.footings, Sequence) and self.footings and all(map(callable, self.footings))):
            raise TypeError(f"footings is a list of one or more classes, such as [Stilts], not {self.footings!r}")

    def offer(self) -> Offer:
        return Offer(provides=("entrance", "base"))

    def negotiate(self, site: Site) -> Contract:
        building = constrain(self.building, within=building_box(site, site.within)) if site.within else self.building
        house = site.preview("building", building)
        outline, (door_x, door_z) = self._fit_outline(site, house, Outline.of(site, house))
        ground_y = height_at_door(site, door_x, door_z)
        on_ground = door_x, ground_y, door_z
        cleared = plants_to_clear(site, outline, on_ground, self.street or nearest_street(site, ground_y))
        ground = ground_round_door(site, outline, on_ground, felling=bool(cleared))
        level, footings, tried = self._level_with_footings(site, ground, outline, (door_x, door_z), bool(cleared))
        most = _COST_FACTOR * min(cost for cost, _ in footings) + _COST_ALLOWANCE
        former = site.former("footing")
        as_before = [each for each in footings if former and each[1].type == former.type]
        cost, footing = site.random("footing").pick(as_before or [each for each in footings if each[0] <= most])
        slope_facts = SLOPES.stating({})
        if self.lower_storey and self.footings is FOOTINGS:
            lower = lower_storey(site, building, house, outline, ground=ground, level=level.y)
            at = door_x, level.y, door_z
            suitable = _priced(site, footings_under(lower.outline.base), at, bool(cleared), []) if lower else []
            if lower and suitable and site.first(2) == 0:  # if building it fails, the next attempt does without
                outline, slope_facts = lower
                cost, footing = suitable[0]

        x, _, z = unpack(outline.base.keys)
        under = x - ground.box.x0, z - ground.box.z0
        lowest = int(ground.height[under].min())
        highest = int(ground.height[under].max())
        threshold = door_x, level.y, door_z
        reserve = outline.reserve.moved(*threshold)
        reserve = reserve.layers(min(reserve.y0, lowest + 1), reserve.y1)
        reserve = reserve.clipped(site.within) if site.within else reserve
        yard = reserve.layers(reserve.y0, level.y + _YARD_HEIGHT)
        inhabited = is_inhabited(house.fact(AGE))
        is_prop = any(port.terms.get(NO_DOOR) for port in house.ports)
        tally = {
            "relief": "4 or more" if highest - lowest >= _STEEP_RELIEF else "under 4",
            "support": footing.type,
            "site": "wet" if ground.flooded[under].any() else "dry",
        }
        return Contract(
            ports=[Port.at("lot", "lot", threshold, slot=outline.reserve, capacity=0)],
            claims=[Claim("reserve", reserve)],
            obligations=[] if is_prop else [connected(port="entrance").owed_by("settlement")],
            facts=PALETTE.stating(house.fact(PALETTE))
            | slope_facts
            | RELIEF.stating(highest - lowest)
            | TALLY.stating(tally)
            | MEASURES.stating({"footings_tried": tried, "footings_possible": len(footings)}),
            permits=[Permit(CLEAR)],
            cost=cost,
            plan=PlotPlan(
                building, outline, level, footing, yard=yard, threshold=threshold, cleared=cleared, inhabited=inhabited
            ),
        )

    def realise(self, build: Build, plan: PlotPlan) -> None:
        outline, level = plan.outline, plan.level
        if plan.cleared:
            build.place("clearing", Clearing(plan.cleared))
        build.place("footing", plan.footing, plan.threshold)
        for name, cells in outline.party_walls.items():
            build.place(name, PartyWall(cells), plan.threshold)
        x, y, z = plan.threshold
        door_x, door_y, door_z = outline.door
        building = build.place("building", plan.building, (x - door_x, y - door_y, z - door_z))
        build.expose("base", f"{building}:{outline.base_port}")
        entrance = f"{building}:{outline.entrance_port}"
        if level.approach:
            entrance = f"{build.attach('approach', level.approach, entrance)}:foot"
        build.expose("entrance", entrance)
        self._connect(build, plan, entrance)
        if not plan.inhabited:
            return
        build.place("lights", NightLights(plan.yard, level.y))
        if self.villagers:
            places = None if outline.residents is None else outline.residents.moved(*plan.threshold)
            build.place("residents", Residents(outline.reserve.moved(*plan.threshold), places))

    def _fit_outline(self, site: Site, house: Contract, outline: Outline) -> tuple[Outline, tuple[int, int]]:
        """Return the building's outline on this plot, and the column before its door. Subclasses move or trim it."""
        return outline, door_within(site, site.within, house, outline) if site.within else (0, 0)

    def _connect(self, build: Build, plan: PlotPlan, entrance: str) -> None:
        """Lay the path from the entrance to a street, if there is one."""
        if street := self.street or nearest_street(build.site, plan.level.y):
            build.attach("path", Footpath(), entrance, joins={"street": street})

    def _level_with_footings(
        self, site: Site, ground: Ground, outline: Outline, door: tuple[int, int], felling: bool
    ) -> tuple[DoorLevel, list[tuple[float, Component]], int]:
        """Return the best level that any footing suits, those footings with their costs, and how many were tried."""
        faults: list[Fault] = []
        tried = 0
        levels: Iterable[DoorLevel] = door_levels(ground, outline.base)
        if former := former_threshold(site):  # a house stays at its level when one of its wings is edited
            levels = sorted(levels, key=lambda level: level.y != former[1])
        for level in islice(levels, _LEVELS_TRIED):
            footings = [make(outline.base) for make in self.footings]
            suitable = _priced(site, footings, (door[0], level.y, door[1]), felling, faults)
            tried += len(self.footings)
            if suitable:
                return level, suitable, tried
        if faults:
            raise Exhausted(faults)
        if door == (0, 0) and faces_open_water(ground):
            site.settle()  # no other form of the house would have its door anywhere else
        why = f"finds no dry ground or street within {LONGEST_APPROACH} of its door"
        raise site.refusal("plot.approach", f"{why}, straight ahead and with nothing such as a lamp in the way")


def _priced(
    site: Site, footings: Sequence[Component], at: Pos, felling: bool, faults: list[Fault]
) -> list[tuple[float, Component]]:
    """Return the footings that suit the ground, with their costs. Why the others do not is added to `faults`."""
    suitable = []
    for footing in footings:
        # The trees still stand during the preview, so the footing is told to ignore them.
        previewed = replace(footing, felling=True) if felling and isinstance(footing, Footing) else footing
        try:
            suitable.append((site.preview("footing", previewed, at).cost, footing))
        except Refused as refusal:
            faults += refusal.faults
    return suitable
