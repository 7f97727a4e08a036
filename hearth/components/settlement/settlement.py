"""Buildings around a shared space, planned from the measured ground."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from itertools import islice
from typing import Any, Literal

from hearth.components.amenities.square_furniture import Well
from hearth.components.common.lot_facts import lots_fact
from hearth.components.common.palette_lookup import STYLE
from hearth.components.common.report_facts import NAME, TALLY
from hearth.components.plots.building_outline import Outline
from hearth.components.settlement.argument_checks import (
    check_count,
    check_places,
    check_settings,
    checked_building,
    column_on,
)
from hearth.components.settlement.assemble import VillageOrder, found
from hearth.components.settlement.common_style import style_facts
from hearth.components.settlement.measuring import hindrances, surveyed
from hearth.components.settlement.place_names import village_name
from hearth.components.settlement.plan.best_plan import Failures, villages
from hearth.components.settlement.plan.lots import lot_at
from hearth.components.settlement.plan.organisations import HAMLET, ORGANISATIONS
from hearth.components.settlement.plan.palette_variety import allotted
from hearth.components.settlement.plan.village_plan import Village, VillageWishes
from hearth.components.settlement.requirements import liveable
from hearth.components.settlement.smaller_buildings import shrunk
from hearth.components.survey.ground_maps import GroundMaps
from hearth.geometry import Box
from hearth.kernel import (
    Build,
    Component,
    Contract,
    Exhausted,
    Fault,
    Offer,
    Param,
    Part,
    Site,
    named_parts,
    spare_parts,
)
from hearth.ranges import check_column
from hearth.rules import accessible
from hearth.styles.naming import checked

_SETTINGS = ("name", "organisation", "centre", "keep_out", "road", "villagers", "fields")
#: How often the buildings are drawn and planned for, and how many of the best plans take turns in those attempts.
_ATTEMPTS = 6
_PLANS_BUILT = 3
#: In later attempts the buildings take the smaller of their forms.
_ATTEMPTS_AT_FULL_SIZE = 2
_FAILURES_SHOWN = 2
_NEEDS = {
    None: "open, gentle ground that is dry or under shallow water",
    "green": "level ground",
    "street": "a nearly level line",
    "waterfront": "a low, straight bank",
    "hillside": "an even slope of 1 in 8 to 1 in 3",
    HAMLET: "some gentle ground",
}
_WELL = Well()
_ADVICE = "three houses need about 80 x 80, and six 128 x 128"


@dataclass(frozen=True)
class Pinned:
    """A building whose entrance is to be at the column `(x, z)`, facing a way."""

    building: Part
    at: tuple[int, int]
    facing: str = "south"

    def __post_init__(self) -> None:
        check_column("Pinned(at=...)", self.at)


@dataclass(frozen=True, init=False, eq=False)
class Settlement(Component):
    """Named buildings on streets round a square: `Settlement(inn=inn, homes=repeat(house, 4))`.

    It builds on all the land that the scene knows, and asks nothing of what made it. A building named `landmark`
    gets the best place. `organisation` is green, street, waterfront, hillside or hamlet, and `road` the column
    `(x, z)` at which the road leaves; what is None follows from the land and the seed. Where the number of some
    buildings is left to the seed, cramped land gets fewer of them.
    """

    type = "settlement.village"
    buildings: Mapping[str, Any]
    name: Param[str | None]
    organisation: Param[str | None]
    centre: Part | None
    keep_out: Sequence[Box]
    road: tuple[int, int] | Literal[False] | None
    villagers: bool
    fields: bool

    def __init__(
        self,
        *,
        name: Param[str | None] = None,
        organisation: Param[str | None] = None,
        centre: Part | None = _WELL,
        keep_out: Sequence[Box] = (),
        road: tuple[int, int] | Literal[False] | None = None,
        villagers: bool = True,
        fields: bool = True,
        **buildings: Any,
    ) -> None:
        check_settings(centre, keep_out, road, villagers, fields)
        settings = (name, organisation, centre, keep_out, road, villagers, fields)
        vars(self).update(zip(_SETTINGS, settings, strict=True), buildings=buildings)

    @property
    def parameters(self) -> Mapping[str, Any]:
        return {**self.buildings, **{name: getattr(self, name) for name in _SETTINGS}}

    def offer(self) -> Offer:
        return Offer(provides=("street",), guarantees=(accessible.id,))

    def negotiate(self, site: Site) -> Contract:
        land, trees = surveyed(site, self.keep_out, _ADVICE)
        drawn: dict[str, Any] = named_parts(site, self.buildings)
        check_count(site, land, len(drawn))
        pins = {name: part for name, part in drawn.items() if isinstance(part, Pinned)}
        parts = {
            name: checked_building(name, pins[name].building if name in pins else part, _SETTINGS)
            for name, part in drawn.items()
        }
        facts = style_facts(site, parts)
        if site.attempt >= _ATTEMPTS_AT_FULL_SIZE:
            for name in (name for name in parts if name not in pins):
                parts[name] = shrunk(site, name, parts[name], self.buildings.get(name), facts)
        sketches = {name: site.sketch(f"{name}/building", part, facts) for name, part in parts.items()}
        outlines = {name: Outline.of(site, sketch) for name, sketch in sketches.items()}
        pinned = {name: lot_at(outlines[name], column_on(site, land, pin.at), pin.facing) for name, pin in pins.items()}
        road = column_on(site, land, self.road) if self.road else None
        check_places(site, land, pinned, road)
        spare = [name for name in spare_parts(self.buildings, parts) if name not in pins]
        village = self._planned(
            site, land, VillageWishes(outlines, pinned, road, self.road is False, self.fields, spare)
        )

        name = site.choose("name", self.name) or village_name(STYLE.read(facts), site.random("name"))
        x, y, z = village.amenities["centre"].origin
        return Contract(
            site.overview.known,
            obligations=liveable(site, village.network, (x + 2, y, z), village.exits),
            facts=NAME.stating(name)
            | TALLY.stating({"organisation": village.heart.organisation})
            | lots_fact(site, allotted(village, site.random("shades")))
            | facts,
            plan=VillageOrder(
                village, parts, name, self.centre, self.keep_out, self.villagers, trees, STYLE.read(facts)
            ),
        )

    def _planned(self, site: Site, land: GroundMaps, wishes: VillageWishes) -> Village:
        wanted = checked("organisation", site.choose("organisation", self.organisation), (*ORGANISATIONS, HAMLET))
        site.first(_ATTEMPTS)  # so that there are further attempts even where nothing is left to draw
        if site.attempt + 1 >= _ATTEMPTS:
            site.settle()
        # A plan can hold on paper and fail in blocks, so each attempt looks elsewhere.
        failures: Failures = []
        plans = villages(
            land, wishes, wanted, site.random(f"plan {site.attempt}" if site.attempt else "plan"), failures
        )
        if best := list(islice(plans, 1 + site.attempt % _PLANS_BUILT)):
            return best[-1]
        faults = [
            Fault(each.rule, site.id, site.frame.pos(land.pos(each.at)), f"as a {heart.organisation}, {each.why}")
            for heart, each in failures[:_FAILURES_SHOWN]
        ]
        why = f"finds no stretch of ground for a {wanted or 'village'}, which needs {_NEEDS[wanted]}; {_ADVICE}"
        middle = site.frame.pos(land.pos((land.shape[0] // 2, land.shape[1] // 2)))
        faults = faults or [Fault("settlement.land", site.id, middle, why)]
        for cause, columns in hindrances(land).items():
            if (share := 100 * int(columns.sum()) // columns.size) > 3:
                why = f"cannot use the {share}% of the land that is {cause}"
                faults.append(Fault("settlement.land", site.id, middle, why))
        raise Exhausted(faults)

    def realise(self, build: Build, plan: VillageOrder) -> None:
        found(build, plan)
        build.validate_on_existing_land()
