"""Many buildings in districts, planned from the measured ground."""

from collections.abc import Mapping, Sequence
from dataclasses import KW_ONLY, dataclass, field
from functools import cache
from itertools import islice
from typing import Any

from hearth.components.common.palette_lookup import STYLE
from hearth.components.common.report_facts import MEASURES, NAME, TALLY
from hearth.components.plots.building_outline import Outline
from hearth.components.settlement.argument_checks import check_count, check_settings, checked_building
from hearth.components.settlement.common_style import style_facts
from hearth.components.settlement.measuring import surveyed
from hearth.components.settlement.place_names import village_name
from hearth.components.settlement.requirements import liveable
from hearth.components.survey.ground_maps import GroundMaps, SitePlanFailed
from hearth.components.town.assemble import TownOrder, raise_town
from hearth.components.town.plan.best_plan import towns
from hearth.components.town.plan.built_streets import Streets
from hearth.components.town.plan.town_plan import TownPlan
from hearth.components.town.plan.wishes import CENTRE, DISTRICTS, TownWishes
from hearth.geometry import Box
from hearth.kernel import Build, Component, Contract, Exhausted, Fault, Offer, Param, Part, Site, named_parts
from hearth.rules import accessible

_KINDS = ("landmarks", "terraced", "detached", "outlying")
_PLANS_BUILT = 3
_ADVICE = "20 buildings need about 200 x 200, and 200 about 430 x 430"


@dataclass(frozen=True, eq=False)
class Town(Component):
    """Named buildings of four kinds, on streets that branch from a market. In each kind, the first are most central.

    `landmarks` stand on the squares, `terraced` houses share walls in the middle, `detached` ones stand round those,
    and `outlying` ones beyond. A terraced house must fit a lot that is `depth` deep, from its steps to its back eaves.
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

    def __post_init__(self) -> None:
        check_settings(None, self.keep_out, None, self.villagers, self.fields)
        for kind in _KINDS:
            if not isinstance(getattr(self, kind), Mapping):
                raise TypeError(f'{kind}= takes buildings by name, as in {kind}={{"home": repeat(house, 9)}}')

    def offer(self) -> Offer:
        return Offer(provides=("street",), guarantees=(accessible.id,))

    def negotiate(self, site: Site) -> Contract:
        land, trees = surveyed(site, self.keep_out, _ADVICE)
        (landmarks, terraced, detached, outlying), parts = self._drawn(site)
        check_count(site, land, len(parts))
        depth = site.choose("depth", self.depth, lambda depth: 18 <= depth <= 32, "it is from 18 to 32")
        facts = style_facts(site, parts, under=f"{CENTRE}/")

        @cache
        def sketch(district: str, name: str) -> Contract:
            return site.sketch(f"{district}/{name}/building", parts[name], facts)

        def outline(district: str, name: str) -> Outline:
            return Outline.of(site, sketch(district, name))

        wishes = TownWishes(landmarks, terraced, detached, outlying, outline, depth, site.choose("wall", self.wall))
        name = site.choose("name", self.name)
        site.settle()
        layout, streets = _planned(site, land, wishes)
        name = name or village_name(STYLE.read(facts), site.random("name"))
        market = layout.squares[0]
        start = land.pos((market.centre[0] + 2, market.centre[1]), market.y)
        return Contract(
            site.overview.known,
            obligations=liveable(site, streets.network, start, streets.exits),
            facts=NAME.stating(name)
            | TALLY.stating({"organisation": "walled town" if layout.walls else "open town"})
            | MEASURES.stating({"bridges": streets.bridges, "squares": len(layout.squares)})
            | facts,
            plan=TownOrder(layout, streets, parts, name, self.keep_out, self.villagers, self.fields, trees),
        )

    def _drawn(self, site: Site) -> tuple[list[list[str]], dict[str, Part]]:
        """The names of each kind, and the building of each name."""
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

    def realise(self, build: Build, plan: TownOrder) -> None:
        raise_town(build, plan)


def _planned(site: Site, land: GroundMaps, wishes: TownWishes) -> tuple[TownPlan, Streets]:
    """A plan that held on paper and failed in blocks is passed over at the next attempt."""
    failures: list[SitePlanFailed] = []
    plans, built = towns(land, wishes, site.random("plan"), failures), site.first(_PLANS_BUILT)
    if plan := next(islice(plans, built, None), None):
        return plan
    site.settle()
    faults = [
        Fault(each.rule, site.id, site.frame.pos(land.pos(each.at)), f"{each.why}; {_ADVICE}") for each in failures
    ]
    why = "has no other plan" if built else "finds no dry ground for a market, level to 1 in 5 and 30 from the edge"
    raise Exhausted(faults or [Fault("settlement.land", site.id, site.frame.pos(site.overview.known.centre), why)])
