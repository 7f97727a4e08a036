"""`Settlement`: a village of named buildings round a square, planned from a survey of the land."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from itertools import islice
from typing import Any, Literal

from hearth.components.age.ageing import age_settlement
from hearth.components.age.ages import check_age, chosen_age, contract_at, is_inhabited, offer_at
from hearth.components.amenities.square_furniture import Well
from hearth.components.common.lot_facts import lots_fact
from hearth.components.common.palette_lookup import STYLE
from hearth.components.common.report_facts import NAME, TALLY
from hearth.components.plots.building_outline import Outline
from hearth.components.settlement.argument_checks import (
    check_count,
    check_pinned,
    check_road,
    check_settings,
    checked_building,
    checked_column,
)
from hearth.components.settlement.assemble import VillageAssembly, assemble_village
from hearth.components.settlement.common_style import style_facts
from hearth.components.settlement.measuring import survey_land, unusable_columns
from hearth.components.settlement.place_names import place_name
from hearth.components.settlement.plan.best_plan import Failures, village_plans
from hearth.components.settlement.plan.lots import lot_at
from hearth.components.settlement.plan.organisations import HAMLET, ORGANISATIONS
from hearth.components.settlement.plan.palette_variety import lots_with_variants
from hearth.components.settlement.plan.village_plan import VillagePlan
from hearth.components.settlement.plan.village_spec import VillageSpec
from hearth.components.settlement.requirements import settlement_requirements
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

_SETTINGS = ("name", "organisation", "centre", "keep_out", "road", "villagers", "fields", "age")
#: How many times the buildings are drawn and a village is planned for them.
_ATTEMPTS = 6
#: Those attempts take turns among so many of the best plans.
_PLANS_BUILT = 3
#: In later attempts the buildings take the smaller of their forms.
_ATTEMPTS_AT_FULL_SIZE = 2
_FAILURES_SHOWN = 2
#: A refusal mentions a kind of unusable ground if that covers more than this percentage of the land.
_NOTABLE_PERCENT = 3
#: The ground that each organisation needs, for refusals.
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
    """A building whose place the program fixes: its entrance is at the column `at=(x, z)` and faces `facing`.

    It takes about 25 x 25 behind its entrance, and a lane is laid to it.
    """

    building: Part
    at: tuple[int, int]
    facing: str = "south"

    def __post_init__(self) -> None:
        check_column("Pinned(at=...)", self.at)


@dataclass(frozen=True, init=False, eq=False)
class Settlement(Component):
    """Named buildings on streets round a square: `Settlement(inn=inn, homes=repeat(house, 4))`.

    It may use all the land that the scene knows, whether that was generated or read from a save. A building named
    `landmark` gets the most prominent place. `organisation` is green, street, waterfront, hillside or hamlet. `road`
    is the column `(x, z)` at which the road leaves, or False for no road. A setting that is None is chosen from the
    land and the seed. Where the number of some buildings is left to the seed, cramped land gets fewer of them.

    - `keep_out`: boxes whose columns stay as they are.
    - `name`: the text on the signpost; by default, one that suits the style.
    - `centre`: what stands in the 3 x 3 middle of the square: a `Well`, another component that needs no port, or None.
    - `villagers`: whether there is one for each bed. `fields`: whether there are fields, gardens, pens and shelters.
    - `age`: new, worn, patched or ruined, for all but the buildings that state their own. Nobody lives in a ruined one.

    Columns count in its own frame. It fells the trees within 3 blocks of its streets and lots. Streets rise by half
    steps and lie within 5 of the ground. Fields lie only where a farmer can walk. Neighbours get different palettes
    unless they name one, and the landmark gets a palette of its own.

    Where no ordinary plan holds every building, it tries these in order:

    - The houses choose their ground before any road, and get lanes of their own. They may stand on tall footings or
      over water.
    - Buildings whose number is open are left out, down to the least number. The others keep their names, so there can
      be a `home_2` and no `home_1`.
    - Unless another organisation was asked for, it makes a hamlet, whose lanes cross water up to 2 deep on causeways.
    - It plans again, up to six times in all. From the third, each building takes one of its smaller forms.

    Land with no space for a house is `Incompatible`, and if every plan fails the outcome is `Exhausted`.

    A reseeded house that no longer fits its lot moves to another, and if none of twelve holds it, its neighbours give
    way.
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
    age: Param[str | None]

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
        age: Param[str | None] = None,
        **buildings: Any,
    ) -> None:
        check_settings(centre=centre, keep_out=keep_out, road=road, villagers=villagers, fields=fields)
        check_age(age)
        settings = (name, organisation, centre, keep_out, road, villagers, fields, age)
        vars(self).update(zip(_SETTINGS, settings, strict=True), buildings=buildings)

    @property
    def parameters(self) -> Mapping[str, Any]:
        return {**self.buildings, **{name: getattr(self, name) for name in _SETTINGS}}

    def offer(self) -> Offer:
        return offer_at(self.age, Offer(provides=("street",), guarantees=(accessible.id,)))

    def negotiate(self, site: Site) -> Contract:
        land, trees = survey_land(site, self.keep_out, _ADVICE)
        drawn: dict[str, Any] = named_parts(site, self.buildings)
        check_count(site, land, len(drawn))
        pins = {name: part for name, part in drawn.items() if isinstance(part, Pinned)}
        parts = {
            name: checked_building(name, pins[name].building if name in pins else part, _SETTINGS)
            for name, part in drawn.items()
        }
        facts = style_facts(site, parts)
        if site.attempt >= _ATTEMPTS_AT_FULL_SIZE:
            for name in parts:
                if name not in pins:
                    parts[name] = shrunk(site, name, parts[name], self.buildings.get(name), facts)
        village = self._plan(site, land, self._spec(site, land, parts, pins, facts))

        style = STYLE.read(facts)
        name = site.choose("name", self.name) or place_name(style, site.random("name"))
        x, y, z = village.amenities["centre"].origin
        beside_well = x + 2, y, z
        age = chosen_age(site, self.age)
        contract = Contract(
            site.overview.known,
            obligations=settlement_requirements(site, village.network, beside_well, village.streets.exits),
            facts=NAME.stating(name)
            | TALLY.stating({"organisation": village.core.organisation})
            | lots_fact(site, lots_with_variants(village, site.random("shades")))
            | facts,
            plan=VillageAssembly(
                village=village,
                buildings=parts,
                name=name,
                centre=self.centre,
                keep_out=self.keep_out,
                villagers=self.villagers and is_inhabited(age),
                trees=trees,
                style=style,
            ),
        )
        return contract_at(age, contract)

    def realise(self, build: Build, plan: VillageAssembly) -> None:
        assemble_village(build, plan)
        build.validate_on_existing_land()
        age_settlement(build, chosen_age(build.site, self.age), plan.buildings)

    def _spec(
        self,
        site: Site,
        land: GroundMaps,
        parts: Mapping[str, Part],
        pins: Mapping[str, Pinned],
        facts: Mapping[str, Any],
    ) -> VillageSpec:
        """Sketch each building for its outline, and check the places that the program has fixed."""
        sketches = {name: site.sketch(f"{name}/building", part, facts) for name, part in parts.items()}
        outlines = {name: Outline.of(site, sketch) for name, sketch in sketches.items()}
        pinned = {
            name: lot_at(outlines[name], checked_column(site, land, pin.at), pin.facing) for name, pin in pins.items()
        }
        road = checked_column(site, land, self.road) if self.road else None
        check_pinned(site, land, pinned)
        if road:
            check_road(site, land, road)
        optional = [name for name in spare_parts(self.buildings, parts) if name not in pins]
        return VillageSpec(
            outlines, pinned, road=road, roadless=self.road is False, fields=self.fields, optional=optional
        )

    def _plan(self, site: Site, land: GroundMaps, spec: VillageSpec) -> VillagePlan:
        """Return this attempt's plan. A plan may fail once real blocks are placed, so each attempt takes another."""
        organisation = checked("organisation", site.choose("organisation", self.organisation), (*ORGANISATIONS, HAMLET))
        site.first(_ATTEMPTS)  # so that there are further attempts even where nothing is left to draw
        if site.attempt + 1 >= _ATTEMPTS:
            site.settle()
        stream = site.random(f"plan {site.attempt}" if site.attempt else "plan")
        failures: Failures = []
        plans = village_plans(land, spec, organisation, stream, failures)
        if best := list(islice(plans, 1 + site.attempt % _PLANS_BUILT)):
            return best[-1]
        raise Exhausted(_why_no_plan(site, land, organisation, failures))


def _why_no_plan(site: Site, land: GroundMaps, organisation: str | None, failures: Failures) -> list[Fault]:
    """Return faults that say why the first plans failed, and how much of the land is unusable."""
    faults = []
    for core, failure in failures[:_FAILURES_SHOWN]:
        at = site.frame.pos(land.pos(failure.at))
        faults.append(Fault(failure.rule, site.id, at, f"as a {core.organisation}, {failure.why}"))
    middle = site.frame.pos(land.pos((land.shape[0] // 2, land.shape[1] // 2)))
    if not faults:
        why = f"finds no stretch of ground for a {organisation or 'village'}, which needs {_NEEDS[organisation]}"
        faults.append(Fault("settlement.land", site.id, middle, f"{why}; {_ADVICE}"))
    for cause, columns in unusable_columns(land).items():
        percent = 100 * int(columns.sum()) // columns.size
        if percent > _NOTABLE_PERCENT:
            why = f"cannot use the {percent}% of the land that is {cause}"
            faults.append(Fault("settlement.land", site.id, middle, why))
    return faults
