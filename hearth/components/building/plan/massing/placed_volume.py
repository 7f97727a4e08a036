"""One volume once it has a size and a place."""

from __future__ import annotations

from dataclasses import dataclass, field
from itertools import pairwise

import numpy as np

from hearth.components.building.forms.roof_form import RoofForm
from hearth.components.furniture.purpose import Purpose
from hearth.geometry import Box
from hearth.geometry.keys import Mask

#: From floor to floor in a cellar, and from the top floor to the wall plate in a lean-to and in an attic.
CELLAR, LOW_STOREY, KNEE = 4, 4, 2
BAY = 4

_POSTS = {5: (0, 4), 7: (0, 6), 11: (0, 3, 7, 10), 15: (0, 3, 7, 11, 14), 19: (0, 3, 7, 11, 15, 18)}


@dataclass(eq=False)
class PlacedVolume:
    """Footprints are boxes at y = 0. Levels count from the ground floor, with the cellar at -1."""

    name: str
    kind: str
    rect: Box
    #: The direction of its ridge, away from its parent; a lean-to's roof falls this way.
    out: str
    parent: PlacedVolume | None
    roof: RoofForm
    ground_floor: int
    rooms: dict[int, list[Purpose]]
    attic: bool = False
    #: From floor to floor.
    storey: int = 5
    #: Cells cut from each corner of the footprint.
    cut: int = 0
    #: The footprints that differ from the ground floor's.
    steps: dict[int, Box] = field(default_factory=dict)
    finishes: dict[int, str] = field(default_factory=dict)
    #: The levels that have a pent roof round their foot.
    skirts: range = range(0)
    #: How much higher than usual the top storey's walls are.
    lift: int = 0
    #: How much of that is for its rooms' sake, and so goes to their windows too.
    tall: int = 0
    #: The part of the footprint that is dug out, if not all of it.
    cellar: Box | None = None
    #: The sides on which it shares its wall with a neighbour.
    party: tuple[str, ...] = ()

    @property
    def open(self) -> bool:
        """Whether it is only a roof on posts."""
        return not self.rooms

    @property
    def levels(self) -> range:
        return range(min(self.rooms, default=0), self.top + 1)

    @property
    def top(self) -> int:
        return max(self.rooms, default=0)

    @property
    def storeys(self) -> int:
        return self.top + 1 - self.attic

    def move(self, dx: int, dz: int) -> None:
        self.rect = self.rect.moved(dx, 0, dz)
        self.steps = {level: rect.moved(dx, 0, dz) for level, rect in self.steps.items()}
        self.cellar = self.cellar and self.cellar.moved(dx, 0, dz)

    def floor(self, level: int) -> int:
        """The y of a level's floor blocks."""
        return self.ground_floor + level * (CELLAR if level < 0 else self.storey)

    @property
    def plate(self) -> int:
        """The y of the top course of the walls."""
        if self.attic:  # a hip has no gable for a window, so its walls must be high enough for one
            return self.floor(self.top) + (self.storey - 1 if self.roof.hipped else KNEE)
        low = (self.kind == "lean-to" and not self.roof.decked) or self.open
        return self.floor(self.top) + (LOW_STOREY if low else self.storey) + self.lift

    def ceiling(self, level: int) -> int:
        return self.plate if level == self.top else self.floor(level + 1)

    def headroom(self, level: int) -> int:
        """The height of a level's walls, between floor and ceiling or plate."""
        return self.ceiling(level) - self.floor(level) - 1

    def footprint(self, level: int) -> Box:
        return self.cellar if self.cellar and level < 0 else self.steps.get(level, self.rect)

    @property
    def extent(self) -> Box:
        return Box.around([self.rect, *self.steps.values()])

    @property
    def ridge_runs_east(self) -> bool:
        return (self.out in ("east", "west")) != self.roof.one_sided

    @property
    def span(self) -> int:
        return self.footprint(self.top).size[2 if self.ridge_runs_east else 0]

    def is_gable(self, side: str) -> bool:
        """Whether the wall on a side rises into the roof."""
        if self.roof.hipped or self.roof.decked:
            return False
        return (side in ("east", "west")) == self.ridge_runs_east

    def corner_cut(self, level: int) -> int:
        return self.cut and self.cut + max(0, self.footprint(level).size[0] - self.rect.size[0]) // 2

    def plan(self, level: int, over: Box) -> Mask:
        """The columns of a box, indexed `[x, z]`, that a level covers."""
        rect = self.footprint(level)
        x, z = np.arange(over.x0, over.x1 + 1)[:, None], np.arange(over.z0, over.z1 + 1)
        east, south = np.minimum(x - rect.x0, rect.x1 - x), np.minimum(z - rect.z0, rect.z1 - z)
        return (east >= 0) & (south >= 0) & (east + south >= self.corner_cut(level))

    def posts(self, level: int, along_x: bool) -> list[int]:
        """The x, or the z, of each post line. All storeys share those of the ground floor, apart from their ends."""
        axis, rect, cut = 0 if along_x else 2, self.footprint(level), self.corner_cut(level)
        length, low, high = self.rect.size[axis], rect.low[axis] + cut, rect.high[axis] - cut
        offsets = () if self.kind == "tower" else _POSTS.get(length, range(0, length, BAY))
        inner = [self.rect.low[axis] + offset for offset in offsets]
        return [low, *(post for post in inner if low + 3 <= post <= high - 3), high]

    def bay_middles(self, level: int, along_x: bool) -> list[int]:
        """The x, or the z, of the middle of each full bay."""
        return [(a + b) // 2 for a, b in pairwise(self.posts(level, along_x)) if b - a >= BAY]


def volumes_named(volumes: list[PlacedVolume], on: object) -> list[PlacedVolume]:
    """The volumes that a feature may be `on`: the one of that name, or for None all that have walls."""
    return [volume for volume in volumes if not volume.open and on in (None, volume.name)]
