"""The components that age a finished building or settlement. They come last, so every age has the same plan."""

from collections.abc import Iterable, Iterator, Mapping
from dataclasses import dataclass
from typing import Any

import numpy as np

from hearth.blocks import BlockVolume, StateIds, tables
from hearth.components.age import materials
from hearth.components.age.ages import AGE, NEW, PATCHED, RUINED, WORN
from hearth.components.age.collapse import collapse, floor_level
from hearth.components.age.creepers import grow_creepers
from hearth.components.age.debris import heap_rubble, overgrow
from hearth.components.age.finishing import changes_in, tidy
from hearth.components.age.grid import AgeingGrid
from hearth.components.age.grounds import run_wild
from hearth.components.age.repairs import repair
from hearth.components.age.roofs import roof_blocks
from hearth.components.age.sagging import sag
from hearth.components.age.wear import PAVING, wear_roofs, wear_walls
from hearth.components.common.part_names import PartNamer
from hearth.geometry import Box, Region
from hearth.kernel import Build, Component, Contract, Site, Withdrawal, at_least, connected
from hearth.rules import accessible, contained, no_dark_corners, route, solid
from hearth.rules.bare_blocks import findings_in
from hearth.rules.enclosure import LOWERED_CEILING

#: How deeply roofs sag at each attempt. Work that breaks a promise is drawn again, the last time with only stains.
_SAGS = (1.0, 0.7, 0.0, 0.0)
#: The kinds of component whose members are aged one by one.
_GROUPS = ("settlement", "district", "group")
#: The share of a patched settlement's houses that are only worn.
_BETTER_KEPT = 0.25
_LINKS = (connected.id, at_least.id)
_RUIN = "it is a ruin"

_Changes = tuple[Region, StateIds, Mapping[str, Region]]


def age_building(build: Build, age: str | None) -> None:
    """Age a building whose other parts are all placed."""
    if age and age != NEW:
        build.place("age", Ageing(build.id, age, alone=True))


def age_settlement(build: Build, age: str | None, buildings: Iterable[str]) -> None:
    """Age a settlement whose other parts are all placed, but for the buildings that have an age of their own."""
    if age and age != NEW:
        PartNamer(build, buildings).place("age", SettlementAgeing(build.id, age))


@dataclass(frozen=True)
class Ageing(Component):
    """Reworks the blocks of one finished component, the subject. They stay with the parts that they belonged to."""

    subject: str
    age: str
    #: Whether it withdraws a ruin's promises itself. In a settlement its parent has done so.
    alone: bool = False

    @property
    def type(self) -> str:  # type: ignore[override]
        return f"age.{self.age}"

    @property
    def parameters(self) -> Mapping[str, Any]:
        return {"subject": self.subject, "age": self.age}

    def negotiate(self, site: Site) -> Contract:
        attempt = site.first(len(_SAGS))
        parts = site.parts(self.subject)
        bounds = Box.around(box for _, box in parts.values())
        if bounds.empty:
            return Contract()
        grid = AgeingGrid(site, self.subject, parts, variant=attempt)
        if grid.own.any():
            self._rework(grid, site.random("extent").fraction(), attempt)
        changes = changes_in(grid) if grid.own.any() else None
        if changes and self.age != RUINED:
            _refuse_blocked_ways_and_dark_corners(site, grid)
        ruined_alone = self.alone and self.age == RUINED
        sagged = Region.from_mask(grid.sagged, grid.box.low)
        return Contract(
            facts=AGE.stating(self.age) | LOWERED_CEILING.stating(sagged or None),
            withdrawals=[Withdrawal(_LINKS, because=_RUIN)] if ruined_alone else [],
            plan=changes,
        )

    def _rework(self, grid: AgeingGrid, extent: float, attempt: int) -> None:
        """`extent` runs from 0 to 1, and makes one house worse than the next."""
        is_house = bool(grid.of("building").any())
        if self.age == RUINED:
            _ruin(grid, self.subject, extent, is_house)
            return
        amount = (0.95 if self.age == WORN else 1.1) + 0.35 * extent
        last_resort = attempt == len(_SAGS) - 1
        if self.age == PATCHED and is_house and not last_resort:
            sag(grid, _SAGS[attempt])
        wear_roofs(grid, amount if self.age == WORN else 0.6)  # patches need a calm ground
        wear_walls(grid, amount)
        if self.age == PATCHED and is_house and not last_resort:
            repair(grid, roof_blocks(grid))
        if is_house and not last_resort:
            grow_creepers(grid, amount)

    def realise(self, build: Build, plan: _Changes | None) -> None:
        if plan:
            build.alter(*plan)


def _refuse_blocked_ways_and_dark_corners(site: Site, grid: AgeingGrid) -> None:
    """Refuse props and creepers that block a way or darken a corner. A settlement checks that only when it is done."""
    added = (grid.before == 0) & tables.collides()[grid.states] & grid.outdoors
    if not added.any():
        return
    for rule in (accessible, no_dark_corners):
        if now := findings_in(rule, BlockVolume(grid.box, grid.states)):
            before = findings_in(rule, BlockVolume(grid.box, grid.before))
            for at, why in now:
                if (at, why) not in before:
                    raise site.refusal(rule.id, why, at)


def _ruin(grid: AgeingGrid, subject: str, severity: float, is_house: bool) -> None:
    grid.swap(np.ones(grid.box.size, np.bool_), materials.extinguished())
    wear_roofs(grid, 1.2)
    run_wild(grid, subject)
    if is_house:
        collapse(grid, severity)
    tidy(grid)
    wear_walls(grid, 1.6)
    if is_house:
        floor = floor_level(grid)
        heap_rubble(grid, floor)
        overgrow(grid, floor)
    if is_house or grid.of("wall").any():
        grow_creepers(grid, 1.7)


@dataclass(frozen=True)
class SettlementAgeing(Component):
    """Ages each plot, street, field and fitting of a finished settlement, as a child of its own."""

    subject: str
    age: str

    @property
    def type(self) -> str:  # type: ignore[override]
        return f"age.{self.age}"

    def negotiate(self, site: Site) -> Contract:
        members = dict(_members(site.overview.parts(self.subject), self.subject))
        withdrawals = []
        if self.age == RUINED:
            # The streets can still be walked, and the footings still bear.
            withdrawals = [Withdrawal((*_LINKS, route.id, solid.id, contained.id), because=_RUIN)]
            broken = sorted({"building", *members.values()} - {"plot", *PAVING})
            withdrawals += [Withdrawal(_LINKS, kind, _RUIN) for kind in broken]
        return Contract(facts=AGE.stating(self.age), withdrawals=withdrawals, plan=members)

    def realise(self, build: Build, plan: Mapping[str, str]) -> None:
        namer = PartNamer(build, ())
        for member, kind in plan.items():
            name = member.removeprefix(f"{self.subject}/").replace("/", "_")
            better_kept = self.age == PATCHED and kind == "plot" and build.site.random(name).chance(_BETTER_KEPT)
            namer.place(name, Ageing(member, WORN if better_kept else self.age))


def _members(parts: Mapping[str, tuple[str, Box]], settlement: str) -> Iterator[tuple[str, str]]:
    """The id and kind of each part of a settlement that is aged as a whole."""
    groups = {settlement}
    for component_id, (type_name, _) in parts.items():
        kind = type_name.partition(".")[0]
        if component_id.rpartition("/")[0] in groups:
            if kind in _GROUPS:
                groups.add(component_id)
            elif kind not in ("tree", "hedge", "clearing", "zone"):
                yield component_id, kind
