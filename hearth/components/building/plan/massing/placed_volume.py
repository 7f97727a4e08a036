"""`PlacedVolume`: a volume once it has a size, a position and a roof form."""

from __future__ import annotations

from dataclasses import dataclass, field
from itertools import pairwise

import numpy as np

from hearth.components.building.forms.roof_form import RoofForm
from hearth.components.building.forms.volume_traits import VolumeTraits
from hearth.components.building.forms.wall_finish import WallFinish
from hearth.components.furniture.purpose import Purpose
from hearth.geometry import Box
from hearth.geometry.keys import Mask

#: In blocks, from floor to floor in a cellar.
CELLAR = 4
#: In blocks, from the floor to the top of the walls in a lean-to or porch, and in an attic.
LOW_STOREY = 4
KNEE = 2
#: In blocks: the usual distance between two posts of a wall.
BAY = 4

#: Where the posts stand in walls of those lengths that even bays do not suit.
_POSTS = {5: (0, 4), 7: (0, 6), 11: (0, 3, 7, 10), 15: (0, 3, 7, 11, 14), 19: (0, 3, 7, 11, 15, 18)}


@dataclass(eq=False)
class PlacedVolume:
    """Footprints are boxes at y = 0, walls included. Levels count from 0 on the ground, and a cellar is -1."""

    name: str
    traits: VolumeTraits
    #: The footprint of the ground floor.
    rect: Box
    #: The direction of its ridge, away from its parent; a lean-to's roof falls this way.
    out: str
    #: The volume that it joins.
    parent: PlacedVolume | None
    roof: RoofForm
    #: The y of the ground floor's blocks.
    ground_floor: int
    #: By level.
    rooms: dict[int, list[Purpose]]
    attic: bool = False
    #: From floor to floor.
    storey: int = 5
    #: Cells cut from each corner of the footprint.
    cut: int = 0
    #: The footprints that differ from the ground floor's.
    steps: dict[int, Box] = field(default_factory=dict)
    finishes: dict[int, WallFinish] = field(default_factory=dict)
    #: The levels that have a pent roof round their foot.
    skirts: range = range(0)
    #: How much higher than usual the top storey's walls are.
    lift: int = 0
    #: How much of that comes from its rooms' `extra_height`, and so makes their windows taller too.
    tall: int = 0
    #: The part of the footprint that is dug out, if not all of it.
    cellar: Box | None = None
    #: The sides on which it shares its wall with a neighbour.
    party: tuple[str, ...] = ()
    #: Whether it has the rooms, furniture and chimneys of a small house.
    small: bool = False

    @property
    def is_main(self) -> bool:
        """Whether it is the first volume, and a range under a ridge."""
        return self.traits.full_ridge and self.parent is None

    @property
    def is_wing(self) -> bool:
        """Whether it is a range under a ridge that joins another volume."""
        return self.traits.full_ridge and self.parent is not None

    @property
    def open(self) -> bool:
        """Whether it is only a roof on posts."""
        return not self.rooms

    @property
    def levels(self) -> range:
        return range(min(self.rooms, default=0), self.top + 1)

    @property
    def top(self) -> int:
        """The highest level, which may be an attic."""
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
        if self.attic and self.roof.decked:
            return self.floor(self.top) + LOW_STOREY
        if self.attic:  # a hip has no gable for a window, so its walls must be high enough for one
            return self.floor(self.top) + (self.storey - 1 if self.roof.hipped else KNEE)
        height = self.storey
        if self.open or (self.traits.leaning and not self.roof.decked):
            height = min(LOW_STOREY, self.storey - 1)
        return self.floor(self.top) + height + self.lift

    def ceiling(self, level: int) -> int:
        """The y of the blocks that end a level: the next floor, or the plate."""
        return self.plate if level == self.top else self.floor(level + 1)

    def headroom(self, level: int) -> int:
        """The height of a level's walls, between floor and ceiling or plate."""
        return self.ceiling(level) - self.floor(level) - 1

    def footprint(self, level: int) -> Box:
        return self.cellar if self.cellar and level < 0 else self.steps.get(level, self.rect)

    @property
    def extent(self) -> Box:
        """The footprint of all its storeys together."""
        return Box.around([self.rect, *self.steps.values()])

    @property
    def ridge_runs_east(self) -> bool:
        return (self.out in ("east", "west")) != self.roof.one_sided

    @property
    def span(self) -> int:
        """The width of the top storey across the ridge."""
        return self.footprint(self.top).size[2 if self.ridge_runs_east else 0]

    def is_gable(self, side: str) -> bool:
        """Whether the wall on a side rises into the roof."""
        if self.roof.hipped or self.roof.decked:
            return False
        return (side in ("east", "west")) == self.ridge_runs_east

    def corner_cut(self, level: int) -> int:
        """The cells cut from each corner of a level: more where it steps out."""
        if not self.cut:
            return 0
        return self.cut + max(0, self.footprint(level).size[0] - self.rect.size[0]) // 2

    def plan(self, level: int, over: Box) -> Mask:
        """The columns of a box, indexed `[x, z]`, that a level covers."""
        rect = self.footprint(level)
        x = np.arange(over.x0, over.x1 + 1)[:, None]
        z = np.arange(over.z0, over.z1 + 1)
        inward_x = np.minimum(x - rect.x0, rect.x1 - x)
        inward_z = np.minimum(z - rect.z0, rect.z1 - z)
        return (inward_x >= 0) & (inward_z >= 0) & (inward_x + inward_z >= self.corner_cut(level))

    def posts(self, level: int, along_x: bool) -> list[int]:
        """The x, or the z, of each post line. All storeys share those of the ground floor, apart from their ends."""
        axis = 0 if along_x else 2
        rect, cut = self.footprint(level), self.corner_cut(level)
        length = self.rect.size[axis]
        low, high = rect.low[axis] + cut, rect.high[axis] - cut
        offsets = () if self.traits.upright else _POSTS.get(length, range(0, length, BAY))
        inner = [self.rect.low[axis] + offset for offset in offsets]
        return [low, *(post for post in inner if low + 3 <= post <= high - 3), high]

    def bay_middles(self, level: int, along_x: bool) -> list[int]:
        """The x, or the z, of the middle of each full bay."""
        return [(a + b) // 2 for a, b in pairwise(self.posts(level, along_x)) if b - a >= BAY]


def volumes_named(volumes: list[PlacedVolume], on: object) -> list[PlacedVolume]:
    """The volumes that a feature may be `on`: the one of that name, or for None all that have walls."""
    return [volume for volume in volumes if not volume.open and on in (None, volume.name)]
