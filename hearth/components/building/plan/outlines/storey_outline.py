"""`StoreyOutline`: the columns of one storey, and which of them are inside its walls."""

from functools import lru_cache
from typing import NamedTuple

import numpy as np

from hearth.components.building.forms.footprint import EDGES, Footprint, FootprintPlan
from hearth.components.building.forms.named_form import errors_reported_as, title
from hearth.components.building.plan.outlines.slant import Floats, Slant
from hearth.geometry import OPPOSITE, STEP, Box, turned
from hearth.geometry.box import columns
from hearth.geometry.keys import Mask


class Raster(NamedTuple):
    """An outline's columns. The masks are indexed `[x, z]` over `box`."""

    box: Box
    covered: Mask
    #: Those that are not wall.
    inside: Mask
    #: Whether it fills its box, and whether any of its walls runs in steps, as on a slant or a curve.
    rectangular: bool
    stepped: bool


class StoreyOutline(NamedTuple):
    """A footprint at a size and a place. It is a value, so what is measured on it is cached."""

    shape: Footprint
    #: The rectangle that it is drawn in, in the volume's own coordinates.
    rect: Box
    #: The compass directions, in those coordinates, of the footprint's right and of its front.
    right: str
    front: str
    level: int = 0
    slant: Slant | None = None
    #: A rectangle, in the volume's own coordinates, outside which it is cut off.
    clip: Box | None = None
    #: Boxes of the building's columns that are added to it, each to give a door or a hearth a straight wall.
    nooks: tuple[Box, ...] = ()

    @property
    def raster(self) -> Raster:
        return _raster(self)

    @property
    def gable_sides(self) -> list[str]:
        """The compass directions, in the volume's own coordinates, of the footprint's gables."""
        sides = dict(zip(EDGES, (OPPOSITE[self.right], self.right, OPPOSITE[self.front], self.front), strict=True))
        return [sides[edge] for edge in self.shape.gables]

    def covered(self, over: Box) -> Mask:
        """The columns of a box, indexed `[x, z]`, that it takes."""
        return _pasted(self.raster.covered, self.raster.box, over)

    def inside(self, over: Box) -> Mask:
        """Likewise, those within its walls."""
        return _pasted(self.raster.inside, self.raster.box, over)

    def own_coordinates(self, over: Box) -> tuple[Floats, Floats]:
        """The x and z of each column of a box, in the volume's own coordinates."""
        x, z = np.indices(over.size[::2], np.float64)
        x, z = x + over.x0, z + over.z0
        return self.slant.to_own(x, z) if self.slant else (x, z)

    def bounds_of(self, rect: Box) -> Box:
        """A box of the building's columns that holds a rectangle in the volume's own coordinates."""
        if self.slant is None:
            return rect
        corners = (self.slant.column_at((x, z)) for x in (rect.x0, rect.x1) for z in (rect.z0, rect.z1))
        return Box.around(Box(x, 0, z, x, 0, z) for x, z in corners).grown(1, 0, 0)

    def plan_of(self, x: Floats, z: Floats) -> FootprintPlan:
        """What the footprint is told of some points, which are given in the volume's own coordinates."""
        rect = self.rect
        east, south = x - (rect.x0 + rect.x1) / 2, z - (rect.z0 + rect.z1) / 2
        along, across = (STEP[side][0] * east + STEP[side][2] * south for side in (self.right, self.front))
        length, width = rect.size[::2] if self.right in ("east", "west") else rect.size[::-2]
        return FootprintPlan(along, across, length, width, self.level)


def lone_outline(shape: Footprint, length: int, width: int) -> StoreyOutline:
    """A footprint at some size, by itself, for measuring before a volume has a place."""
    return StoreyOutline(shape, Box(0, 0, 0, length - 1, 0, width - 1), "east", turned("east", 1))


def neighbour(mask: Mask, dx: int, dz: int) -> Mask:
    """For each column, the value of the one at an offset from it. Beyond the edges it is false."""
    width, depth = mask.shape
    moved = np.zeros_like(mask)
    moved[max(0, -dx) : max(0, width - dx), max(0, -dz) : max(0, depth - dz)] = mask[
        max(0, dx) : max(0, width + dx), max(0, dz) : max(0, depth + dz)
    ]
    return moved


def eroded(plan: Mask) -> Mask:
    """The columns whose four neighbours are all in a plan."""
    inner = np.zeros_like(plan)
    inner[1:-1, 1:-1] = plan[1:-1, 1:-1] & plan[:-2, 1:-1] & plan[2:, 1:-1] & plan[1:-1, :-2] & plan[1:-1, 2:]
    return inner


def _pasted(mask: Mask, box: Box, over: Box) -> Mask:
    result = np.zeros(over.size[::2], np.bool_)
    both = box.clipped(over.layers(0))
    if not both.empty:
        result[columns(both, over)] = mask[columns(both, box)]
    return result


@lru_cache(maxsize=2048)
def _raster(outline: StoreyOutline) -> Raster:
    box = Box.around([outline.bounds_of(outline.clip or outline.rect), *outline.nooks])
    covered = _sampled(outline, box)
    for nook in outline.nooks:
        covered[columns(nook, box)] = True
    if covered.all():
        return Raster(box, covered, eroded(covered), rectangular=True, stepped=False)
    if outline.slant and covered.any():
        x, z = np.nonzero(covered)
        tight = Box(box.x0 + int(x.min()), 0, box.z0 + int(z.min()), box.x0 + int(x.max()), 0, box.z0 + int(z.max()))
        box, covered = tight, covered[columns(tight, box)]

    # Where two straight walls meet in a recess, the column behind the angle is wall too. On a slant it is floor.
    inside = eroded(covered)
    stepped = False
    for dx, dz in ((1, 1), (1, -1), (-1, 1), (-1, -1)):
        at_an_angle = inside & ~neighbour(covered, dx, dz)
        in_a_recess = at_an_angle & neighbour(covered, 2 * dx, 0) & neighbour(covered, 0, 2 * dz)
        inside &= ~in_a_recess
        stepped |= bool((at_an_angle & ~in_a_recess).any())
    return Raster(box, covered, inside, rectangular=False, stepped=stepped)


def _sampled(outline: StoreyOutline, box: Box) -> Mask:
    """The footprint's answer for the columns of a box, within its own rectangle."""
    x, z = outline.own_coordinates(box)
    plan = outline.plan_of(x, z)
    with errors_reported_as(title(outline.shape)):
        answer = outline.shape.covers(plan)
    if not (isinstance(answer, np.ndarray) and answer.shape == x.shape and answer.dtype == np.bool_):
        raise ValueError(f"{title(outline.shape)} must give True or False for each column, in an array like plan.along")
    rect = outline.clip or outline.rect
    covered: Mask = answer & (x > rect.x0 - 0.5) & (x < rect.x1 + 0.5) & (z > rect.z0 - 0.5) & (z < rect.z1 + 0.5)
    return covered
