"""Builds a wall, with ports for its windows and doors. Its finishes are in `forms/built_in_finishes`."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from itertools import pairwise
from typing import Any, NamedTuple

from hearth.components.building.forms.built_in_finishes import FINISHES
from hearth.components.building.forms.named_form import form_of
from hearth.components.building.forms.wall_finish import WallCells, WallFinish, checked_blocks
from hearth.components.building.plan.outlines.wall_runs import BAY
from hearth.components.common.palette_lookup import PALETTE, palette_at
from hearth.geometry import Box, Pos, Region
from hearth.kernel import SHARE, Build, Component, Contract, Grant, Offer, Param, Permit, Port, Site
from hearth.rules import airtight, solid
from hearth.styles import Palette


class Elevation(NamedTuple):
    """The layout of one wall: its cells, the x of its posts, and the sills and thresholds of its openings."""

    cells: Region
    posts: Sequence[int]
    #: Windows three wide and one wide, then doors likewise.
    windows: Sequence[Pos] = ()
    slits: Sequence[Pos] = ()
    entrances: Sequence[Pos] = ()
    doors: Sequence[Pos] = ()
    #: How far the top of its floor is above the ground, and whether it is an upper storey.
    altitude: int = 2
    upstairs: bool = False
    #: The height of its windows and slits; and the sills of windows in its gable, which are two high.
    window_height: int = 2
    gable: Sequence[Pos] = ()
    #: Whether it ends in a slant or a curve, and not at square corners.
    chamfered: bool = False


@dataclass(frozen=True)
class Wall(Component):
    """A wall that runs east from the origin, with its face at z = 0. A wall that meets it may share a post.

    It has a post every four blocks, and any bay may take a window or a door. `finish` is a name or a `WallFinish`.

    A component for one of its ports has its origin in the middle of the sill or threshold, in the outer face. The
    port's slot is 1 or 3 wide, 2 or more high and as deep as the wall, and its term `finish` names the wall's finish. A
    window that uses the wall beside it, as shutters do, provides a port of kind `jambs`, and is then never set in
    pairs.
    """

    length: Param[int] = 9
    height: Param[int] = 4
    thickness: Param[int] = 1
    finish: str | WallFinish = "framed"
    palette: Palette | None = None

    def __post_init__(self) -> None:
        form_of(self.finish, WallFinish, FINISHES)

    @property
    def _finish(self) -> WallFinish:
        return FINISHES[self.finish] if isinstance(self.finish, str) else self.finish

    @property
    def type(self) -> str:  # type: ignore[override]
        return f"wall.{self._finish.name}"

    @property
    def parameters(self) -> Mapping[str, Any]:
        return {"length": self.length, "height": self.height, "thickness": self.thickness, "finish": self._finish.name}

    def offer(self) -> Offer:
        return Offer(provides=("window", "door"), guarantees=(airtight.id,))

    def negotiate(self, site: Site) -> Contract:
        palette = self.palette or palette_at(site)
        facts = PALETTE.stating(palette) if self.palette else {}
        length = site.choose("length", self.length, lambda length: length >= 3, "it needs two posts and a bay")
        height = site.choose("height", self.height, lambda height: height >= 3, "a door or window needs 3")
        back = 1 - site.choose("thickness", self.thickness, lambda thickness: thickness >= 1, "it is at least 1 thick")
        body = Box(0, 0, back, length - 1, height - 1, 0)
        site.fit(body)
        lines = [*range(0, length - 2, BAY), length - 1]
        middles = [a + 2 for a, b in pairwise(lines) if b - a >= BAY]
        sills = [(x, 1, 0) for x in middles]
        thresholds = [(x, 0, 0) for x in middles]
        elevation = Elevation(Region.of(body), lines, windows=sills, entrances=thresholds)
        posts = Region.of(*(body._replace(x0=x, x1=x) for x in lines))
        return Contract(
            body,
            ports=self._ports(elevation, back, palette),
            permits=[Permit(SHARE, posts)],
            grants=[Grant(SHARE, posts)],
            invariants=[airtight(body, behind=(0, 0, back - 1)), solid(posts)],
            facts=facts,
            plan=(elevation, height, palette),
        )

    def _ports(self, elevation: Elevation, back: int, palette: Palette) -> list[Port]:
        finish = self._finish
        terms = {
            "finish": finish.name,
            "palette": palette.name,
            "masonry": finish.masonry,
            "plastered": finish.plastered,
        }
        slots = (
            ("windows", "window", elevation.windows, Box(-1, 0, back, 1, elevation.window_height - 1, 0)),
            ("slits", "window", elevation.slits, Box(0, 0, back, 0, elevation.window_height - 1, 0)),
            ("gable", "window", elevation.gable, Box(0, 0, back, 0, 1, 0)),
            ("entrances", "door", elevation.entrances, Box(-1, 0, back, 1, 2, 0)),
            ("doors", "door", elevation.doors, Box(0, 0, back, 0, 2, 0)),
        )
        return [Port.at(name, kind, at, slot=slot, inset=True, terms=terms) for name, kind, at, slot in slots if at]

    def realise(self, build: Build, plan: tuple[Elevation, int, Palette]) -> None:
        elevation, height, palette = plan
        cells = WallCells(
            elevation.cells.keys,
            posts=elevation.posts,
            height=height,
            altitude=elevation.altitude,
            upstairs=elevation.upstairs,
            chamfered=elevation.chamfered,
            palette=palette,
            seed=build.site.random("weathering").seed,
        )
        build.put(elevation.cells, checked_blocks(self._finish, cells))


@dataclass(frozen=True, kw_only=True)
class PlannedWall(Wall):
    """One wall of a building, in the cells that its plan gives it. The rooms, not the walls, check for leaks."""

    elevation: Elevation

    def offer(self) -> Offer:
        return Offer()

    def negotiate(self, site: Site) -> Contract:
        elevation, palette = self.elevation, palette_at(site)
        return Contract(
            elevation.cells.bounds,
            self._ports(elevation, 0, palette),
            plan=(elevation, self.height, palette),
        )
