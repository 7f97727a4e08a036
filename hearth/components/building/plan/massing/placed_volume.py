"""`PlacedVolume`: a volume once it has a size, a position and a roof form."""

from __future__ import annotations

from dataclasses import dataclass, field
from itertools import pairwise
from zlib import crc32

from hearth.components.building.forms.built_in_footprints import FOOTPRINTS
from hearth.components.building.forms.footprint import Footprint
from hearth.components.building.forms.roof_form import RoofForm
from hearth.components.building.forms.volume_traits import VolumeTraits
from hearth.components.building.forms.wall_finish import WallFinish
from hearth.components.building.plan.outlines.slant import Slant
from hearth.components.building.plan.outlines.storey_outline import StoreyOutline
from hearth.components.building.plan.outlines.wall_runs import BAY, WallRun, post_offsets, straight_runs
from hearth.components.furniture.purpose import Purpose
from hearth.geometry import OPPOSITE, Box, turned
from hearth.geometry.keys import Mask
from hearth.kernel import Stream

#: In blocks, from floor to floor in a cellar.
CELLAR = 4
#: In blocks, from the floor to the top of the walls in a lean-to or porch, and in an attic.
LOW_STOREY = 4
KNEE = 2
#: The same in the attic of a humble house whose roof is high enough, or whose box is low.
LOW_KNEE = 1


@dataclass(eq=False)
class PlacedVolume:
    """Boxes are at y = 0, and include the walls. Levels count from 0 on the ground, and a cellar is -1.

    `own_rect`, `steps`, `cellar` and `out` are in the volume's own coordinates, which differ from the building's only
    if it has a `slant`. All else is in the building's.
    """

    name: str
    traits: VolumeTraits
    #: The rectangle in which its ground floor's shape is drawn.
    own_rect: Box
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
    shape: Footprint = FOOTPRINTS["rectangle"]
    mirrored: bool = False
    slant: Slant | None = None
    #: By level, what is added to its shape to give a door or a hearth a straight wall.
    nooks: dict[int, tuple[Box, ...]] = field(default_factory=dict)
    #: How many blocks each wall steps in between the ground and the top storey.
    taper: int = 0
    #: The rectangles that differ from the ground floor's.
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
    #: The end from which its top storey is cut back to leave a terrace, if any.
    terrace: str | None = None
    #: Whether it has the rooms, furniture and chimneys of a small house.
    small: bool = False
    #: How high the walls of its attic are, under a gable.
    knee: int = KNEE
    #: The source of its `stream`s.
    seed: int = 0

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
        self.own_rect = self.own_rect.moved(dx, 0, dz)
        self.slant = self.slant and self.slant.moved(dx, dz)
        self.nooks = {level: tuple(box.moved(dx, 0, dz) for box in boxes) for level, boxes in self.nooks.items()}
        self.steps = {level: rect.moved(dx, 0, dz) for level, rect in self.steps.items()}
        self.cellar = self.cellar and self.cellar.moved(dx, 0, dz)

    def add_nook(self, level: int, box: Box) -> None:
        self.nooks[level] = (*self.nooks.get(level, ()), box)

    def stream(self, purpose: str) -> Stream:
        """Random numbers for one decision about it, which no other volume or decision can change."""
        return Stream(self.seed << 32 | crc32(purpose.encode()))

    def floor(self, level: int) -> int:
        """The y of a level's floor blocks."""
        return self.ground_floor + level * (CELLAR if level < 0 else self.storey)

    @property
    def plate(self) -> int:
        """The y of the top course of the walls."""
        if self.attic and self.roof.decked:
            return self.floor(self.top) + LOW_STOREY
        if self.attic:  # a hip has no gable for a window, so its walls must be high enough for one
            return self.floor(self.top) + (self.storey - 1 if self.roof.hipped else self.knee)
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

    def own_footprint(self, level: int) -> Box:
        """The rectangle in which a level's shape is drawn."""
        return self.steps.get(level, self.own_rect)

    def outline(self, level: int) -> StoreyOutline:
        right, front = self.out, turned(self.out, 1)
        if self.mirrored and self.parent:  # its left end stays at the volume that it joins
            front = OPPOSITE[front]
        elif self.mirrored:
            right = OPPOSITE[right]
        return StoreyOutline(
            self.shape,
            self.own_footprint(level),
            right,
            front,
            level=max(0, level),
            slant=self.slant,
            clip=self.cellar if level < 0 else None,
            nooks=self.nooks.get(level, ()),
        )

    def plan(self, level: int, over: Box) -> Mask:
        """The columns of a box, indexed `[x, z]`, that a level covers."""
        return self.outline(level).covered(over)

    def footprint(self, level: int) -> Box:
        """The box around a level."""
        if self.slant or self.nooks:
            return self.outline(level).raster.box
        return self.cellar if self.cellar and level < 0 else self.own_footprint(level)

    @property
    def rect(self) -> Box:
        """The box around the ground floor."""
        return self.footprint(0)

    @property
    def extent(self) -> Box:
        """The box around all its storeys together."""
        return Box.around(map(self.footprint, (0, *self.steps, *self.nooks)))

    @property
    def rectangular(self) -> bool:
        """Whether its lowest and highest storeys fill their boxes."""
        return self.outline(0).raster.rectangular and self.outline(self.top).raster.rectangular

    @property
    def stepped(self) -> bool:
        """Whether any wall of its ground floor runs in steps, as on a slant or a curve."""
        return self.outline(0).raster.stepped

    def overlaps(self, box: Box) -> bool:
        """Whether its ground floor has a column in a box."""
        return self.rect.overlaps(box) and bool(self.plan(0, box.clipped(self.rect)).any())

    @property
    def ridge_runs_east(self) -> bool:
        return (self.out in ("east", "west")) != self.roof.one_sided

    @property
    def span(self) -> int:
        """The width of the top storey across the ridge."""
        return self.own_footprint(self.top).size[2 if self.ridge_runs_east else 0]

    def is_gable(self, side: str) -> bool:
        """Whether the wall on a side, in its own coordinates, rises into the roof."""
        if self.roof.hipped or self.roof.decked:
            return False
        if self.roof.one_sided:
            return (side in ("east", "west")) == self.ridge_runs_east
        return side in self.outline(self.top).gable_sides

    def runs(self, level: int, side: str | None = None) -> list[WallRun]:
        """The straight runs of a level's walls, or those of one side with the outermost first."""
        return [run for run in straight_runs(self.outline(level)) if side in (None, run.side)]

    def posts_in(self, run: WallRun) -> list[int]:
        """The x, or the z, of each post of a run. All storeys share those of the ground floor, apart from the ends."""
        if self.traits.upright:
            return [run.low, run.high]
        beneath = [each for each in self.runs(0, run.side) if each.low <= run.high and run.low <= each.high]
        ground = min(beneath, key=lambda each: abs(each.line - run.line), default=run)
        inner = (ground.low + offset for offset in post_offsets(ground.length))
        return [run.low, *(post for post in inner if run.low + 3 <= post <= run.high - 3), run.high]

    def posts(self, level: int, along_x: bool) -> list[int]:
        """The posts of a level's longest run along x, or along z; none if it has no such run."""
        runs = [run for run in self.runs(level) if run.along_x == along_x]
        return self.posts_in(max(runs, key=lambda run: run.length)) if runs else []

    def bay_middles(self, run: WallRun) -> list[int]:
        """The x, or the z, of the middle of each full bay of a run."""
        return [(a + b) // 2 for a, b in pairwise(self.posts_in(run)) if b - a >= BAY]


def volumes_named(volumes: list[PlacedVolume], on: object) -> list[PlacedVolume]:
    """The volumes that a feature may be `on`: the one of that name, or for None all that have walls."""
    return [volume for volume in volumes if not volume.open and on in (None, volume.name)]
