"""`Town`: many buildings in districts round a market, planned from a survey of the land."""

from collections.abc import Mapping, Sequence
from dataclasses import KW_ONLY, dataclass, field
from functools import cache
from itertools import islice
from typing import Any

from hearth.components.age.ageing import age_settlement
from hearth.components.age.ages import check_age, chosen_age, contract_at, is_inhabited, offer_at
from hearth.components.common.palette_lookup import STYLE
from hearth.components.common.report_facts import MEASURES, NAME, TALLY
from hearth.components.plots.building_outline import Outline
from hearth.components.settlement.argument_checks import check_count, check_settings, checked_building
from hearth.components.settlement.common_style import style_facts
from hearth.components.settlement.measuring import survey_land
from hearth.components.settlement.place_names import place_name
from hearth.components.settlement.requirements import settlement_requirements
from hearth.components.survey.ground_maps import GroundMaps, SitePlanFailed
from hearth.components.town.assemble import TownAssembly, assemble_town
from hearth.components.town.plan.best_plan import town_plans
from hearth.components.town.plan.built_streets import TownStreets
from hearth.components.town.plan.town_plan import TownPlan
from hearth.components.town.plan.town_spec import CENTRE, DISTRICTS, TownSpec
from hearth.geometry import Box
from hearth.kernel import Build, Component, Contract, Exhausted, Fault, Offer, Param, Part, Site, named_parts
from hearth.rules import accessible

_KINDS = ("landmarks", "terraced", "detached", "outlying")
#: How many plans are built before the town is refused.
_PLANS_BUILT = 3
_ADVICE = "20 buildings need about 200 x 200, and 200 about 430 x 430"


@dataclass(frozen=True, eq=False)
class Town(Component):
    """Named buildings of four kinds, on streets that branch from a market. In each kind, the first are most central.

    `landmarks` stand on the squares, `terraced` houses share walls in the middle, `detached` ones stand round those,
    and `outlying` ones beyond. A terraced house must fit a lot that is `depth` deep, from its steps to its back eaves.

    `depth` is 18 to 32. Terraced houses are 9, 11 or 13 wide and follow the rules of a `Row`; the bundled `dwelling`
    and `inn` are too large. `wall` adds a wall with gates round the terraces, which stops at water and near the edge of
    the land. `name`, `keep_out`, `villagers`, `fields` and `age` are as for a `Settlement`. It plans on all the land
    that the scene knows.

    The market takes level ground near the middle, and a main street leaves each of its sides. Lanes branch off wherever
    ground is unserved, and for each 35 terraced houses a level junction becomes a square. Streets that lead to no door
    are dropped.

    Its children are streets in stretches about 40 long, bridges, walls, fields and districts, such as `centre`,
    `north_quarter` and `north_end`. A reseeded house is drawn up to 16 times until it fits its lot, or the edit is
    refused. A house that cannot be built on its first lot is listed in `scene.omissions`, and stands by itself
    elsewhere as a child of the town.
    """

    type = "settlement.town"
    _: KW_ONLY
    landmarks: Mapping[str, Any] = field(default_factory=dict)
    terraced: Mapping[str, Any] = field(default_factory=dict)
    detached: Mapping[str, Any] = field(default_factory=dict)
    outlying: Mapping[str, Any] = field(default_factory=dict)
    name: Param[str | None] = None
    wall: Param[bool] = False
    depth: Param[int] = 20
    keep_out: Sequence[Box] = ()
    villagers: bool = True
    fields: bool = True
    age: Param[str | None] = None

    def __post_init__(self) -> None:
        check_settings(keep_out=self.keep_out, villagers=self.villagers, fields=self.fields)
        check_age(self.age)
        for kind in _KINDS:
            if not isinstance(getattr(self, kind), Mapping):
                raise TypeError(f'{kind}= takes buildings by name, as in {kind}={{"home": repeat(house, 9)}}')

    def offer(self) -> Offer:
        return offer_at(self.age, Offer(provides=("street",), guarantees=(accessible.id,)))

    def negotiate(self, site: Site) -> Contract:
        land, trees = survey_land(site, self.keep_out, _ADVICE)
        (landmarks, terraced, detached, outlying), parts = self._draw_buildings(site)
        check_count(site, land, len(parts))
        depth = site.choose("depth", self.depth, lambda depth: 18 <= depth <= 32, "it is from 18 to 32")
        facts = style_facts(site, parts, under=f"{CENTRE}/")

        @cache
        def sketch(district: str, name: str) -> Contract:
            return site.sketch(f"{district}/{name}/building", parts[name], facts)

        def outline(district: str, name: str) -> Outline:
            return Outline.of(site, sketch(district, name))

        spec = TownSpec(
            landmarks=landmarks,
            terraced=terraced,
            detached=detached,
            outlying=outlying,
            outline=outline,
            depth=depth,
            wall=site.choose("wall", self.wall),
        )
        name = site.choose("name", self.name)
        age = chosen_age(site, self.age)
        site.settle()
        plan, streets = _plan(site, land, spec)
        name = name or place_name(STYLE.read(facts), site.random("name"))
        x, z = plan.market.centre
        beside_well = land.pos((x + 2, z), plan.market.y)
        contract = Contract(
            site.overview.known,
            obligations=settlement_requirements(site, streets.network, beside_well, streets.exits),
            facts=NAME.stating(name)
            | TALLY.stating({"organisation": "walled town" if plan.walls else "open town"})
            | MEASURES.stating({"bridges": streets.bridge_count, "squares": len(plan.squares)})
            | facts,
            plan=TownAssembly(
                plan=plan,
                streets=streets,
                buildings=parts,
                name=name,
                keep_out=self.keep_out,
                villagers=self.villagers and is_inhabited(age),
                fields=self.fields,
                trees=trees,
            ),
        )
        return contract_at(age, contract)

    def _draw_buildings(self, site: Site) -> tuple[list[list[str]], dict[str, Part]]:
        """Return the names of the buildings of each kind, and every building by name."""
        given = [name for kind in _KINDS for name in getattr(self, kind)]
        if twice := next((name for name in given if given.count(name) > 1), None):
            raise ValueError(f"two kinds of building in {site.id} are named {twice!r}")
        kinds = [named_parts(site, getattr(self, kind)) for kind in _KINDS]
        parts = {name: checked_building(name, part, ()) for kind in kinds for name, part in kind.items()}
        if len(parts) < sum(map(len, kinds)):
            raise ValueError(f"two buildings of {site.id} would have the same name")
        if taken := next((name for name in parts if name in DISTRICTS or name.startswith("terrace_")), None):
            raise ValueError(f"{taken!r} is a name for a town's districts or terraces; give the building another")
        if not parts:
            raise ValueError(f"{site.id} has no buildings; give some as {', '.join(_KINDS[:-1])} or {_KINDS[-1]}")
        return [list(kind) for kind in kinds], parts

    def realise(self, build: Build, plan: TownAssembly) -> None:
        assemble_town(build, plan)
        age_settlement(build, chosen_age(build.site, self.age), plan.buildings)


def _plan(site: Site, land: GroundMaps, spec: TownSpec) -> tuple[TownPlan, TownStreets]:
    """Return this attempt's plan. A plan may fail once real blocks are placed, so each attempt takes the next."""
    failures: list[SitePlanFailed] = []
    plans = town_plans(land, spec, site.random("plan"), failures)
    already_tried = site.first(_PLANS_BUILT)
    if plan := next(islice(plans, already_tried, None), None):
        return plan
    site.settle()
    if failures:
        raise Exhausted(
            [
                Fault(each.rule, site.id, site.frame.pos(land.pos(each.at)), f"{each.why}; {_ADVICE}")
                for each in failures
            ]
        )
    why = "finds no dry ground for a market, level to 1 in 5 and 30 from the edge"
    if already_tried:
        why = "has no other plan"
    raise Exhausted([Fault("settlement.land", site.id, site.frame.pos(site.overview.known.centre), why)])
