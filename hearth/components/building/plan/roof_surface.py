"""Turns a roof form's heights into slabs, stairs and full blocks, and fits a wing's roof to the one that it meets.

A fill beneath the top blocks seals a roof of any pitch. `parts/roof` chooses the materials.
"""

from dataclasses import dataclass
from enum import IntEnum
from math import floor

import numpy as np
from numpy.typing import NDArray

from hearth.components.building.forms.built_in_roofs import DRUM, SKIRT
from hearth.components.building.forms.roof_form import Heights, RoofForm, RoofPlan, with_shorter_eaves
from hearth.components.building.plan.massing.placed_volume import PlacedVolume
from hearth.components.building.plan.outlines.rectangles import lengthened, middle_of_side
from hearth.components.building.plan.roof_distances import RoofDistances
from hearth.environment.masks import spread
from hearth.geometry import OPPOSITE, STEP, Box
from hearth.geometry.box import columns
from hearth.geometry.keys import Mask

# The shapes of a roof's blocks. A stair adds the index in `SIDES` of the way that it faces.
NONE = 0
FULL = 1
SLAB = 2
TOP_SLAB = 3
STAIR = 4
TOP_STAIR = 8

#: Stands for the height of a column that has no roof.
_FAR = 1 << 20
#: In blocks: the narrowest roof whose eaves and ridge get trim.
_TRIMMED_SPAN = 9
#: In blocks: how many columns across a ridge can be equally high, on a low roof.
_WIDEST_RIDGE = 3


class RoofRole(IntEnum):
    """Which material a block of a roof is made of. The field is the main covering."""

    FIELD = 0
    TRIM = 1
    LINING = 2
    DOME = 3
    PLASTER = 4


Grid = NDArray[np.int8]


@dataclass
class RoofSurface:
    """One roof over the columns of a box. Heights are the y of blocks; arrays are indexed `[x, z]`."""

    box: Box
    covered: Mask
    top: Heights
    bottom: Heights
    shape: Grid
    role: Grid
    #: What hangs under the lowest block of a column: out of doors always, and indoors as a lining.
    soffit: Grid
    lining: Grid
    #: The columns over which the volume's walls or rooms rise to meet it.
    housed: Mask
    ridge: Mask
    #: Fill at or below this height is plaster: the face of a gablet, or the drum of a dome.
    plastered: Heights


def _around(grid: Heights, fill: int) -> Heights:
    """Each column's neighbours to the north, east, south and west."""
    padded = np.full((grid.shape[0] + 2, grid.shape[1] + 2), fill, np.int64)
    padded[1:-1, 1:-1] = grid
    return np.stack([padded[1:-1, :-2], padded[2:, 1:-1], padded[1:-1, 2:], padded[:-2, 1:-1]])


def _buried_by(volume: PlacedVolume, parent_surface: RoofSurface | None) -> int:
    """How far a roof runs back into the slope of its parent's: to where that is highest."""
    parent = volume.parent
    if parent is None or parent_surface is None or volume.traits.upright or not _ends_at_its_parent(volume):
        return 0
    if volume.roof.one_sided or volume.roof.decked or parent.roof.decked or parent.roof.solid:
        return 0
    if parent.traits.passage or parent.traits.leaning or volume.plate > parent.plate or _meets_a_gable(volume):
        return 0
    dx, _, dz = STEP[volume.out]
    x, z = middle_of_side(volume.own_footprint(volume.top), OPPOSITE[volume.out])
    tops = []
    for behind in range(parent.span):
        point = x - dx * behind, z - dz * behind
        east, south = volume.slant.column_at(point) if volume.slant else (floor(point[0]), floor(point[1]))
        column = Box(east, 0, south, east, 0, south)
        tops.append(_top_over(parent_surface, column)[0, 0] if parent_surface.box.encloses(column) else 0)
    highest = np.flatnonzero(np.array(tops) == max(tops))
    return int(highest[:_WIDEST_RIDGE].mean())


def _ends_at_its_parent(volume: PlacedVolume) -> bool:
    """Whether its shape has a gable where it joins its parent, and so a roof that can run on there."""
    return volume.roof.one_sided or OPPOSITE[volume.out] in volume.outline(volume.top).gable_sides


def _meets_a_gable(volume: PlacedVolume) -> bool:
    """Whether it stands square against a gable of its parent."""
    parent = volume.parent
    return parent is not None and (volume.slant is None) == (parent.slant is None) and parent.is_gable(volume.out)


def _is_tapering_tower(volume: PlacedVolume) -> bool:
    """Whether it is a tower that steps in above the ground floor, every tier of which keeps its full overhang."""
    return volume.traits.upright and 1 in volume.steps


def _abuts(volume: PlacedVolume, buried: int) -> bool:
    """Whether a roof meets its parent's wall or runs into its slope, and so has no hip or verge at that end."""
    parent = volume.parent
    if parent is None or volume.traits.upright or parent.traits.passage or not _ends_at_its_parent(volume):
        return False
    return buried > 0 or volume.plate < parent.plate or _meets_a_gable(volume)


def roof_surface(volume: PlacedVolume, parent_surface: RoofSurface | None, volumes: list[PlacedVolume]) -> RoofSurface:
    """A volume's main roof."""
    form, parent = volume.roof, volume.parent
    if (volume.skirts or parent) and not _is_tapering_tower(volume):
        form = with_shorter_eaves(form)
    outline = volume.outline(volume.top)._replace(nooks=())
    rect = outline.rect
    reach = max(len(form.eaves), form.verge)
    buried = _buried_by(volume, parent_surface)
    abuts = _abuts(volume, buried)
    over = outline.bounds_of(Box.around([rect.grown(reach, 0, 0), lengthened(rect, OPPOSITE[volume.out], buried)]))

    distances = RoofDistances(volume, form, volume.top, over, abuts=abuts, others=volumes)
    plan = distances.plan
    heights = distances.heights()
    covered = form.covers(plan) & distances.within_overhang()
    housed = outline.covered(over)
    if form.solid and not form.decked:
        heights = np.where(housed, heights, 0)

    if parent and abuts:
        behind = distances.behind()
        in_parent = parent.plan(parent.top, over)
        covered &= (behind <= buried) | housed
        if buried and parent_surface:
            # Over the parent it is cut down, so that it ends no higher than the parent's ridge.
            inside = in_parent & (behind > 0)
            covered &= inside | (behind <= 1)
            parent_heights = 2 * (_top_over(parent_surface, over) - volume.plate)
            ridge = np.maximum(parent_heights[inside & (behind == buried)].max(initial=0), 2)
            heights = np.where(inside, np.minimum(heights, ridge + 2 * (buried - behind)), heights)
            housed = housed | inside & (plan.across >= 0)
        if form.one_sided and not _meets_a_gable(volume):  # a lean-to stays under its parent's eaves
            heights = np.minimum(heights, max(2, 2 * (parent.plate - volume.plate)))
    surface = _blocks(over, volume.plate, heights, covered, housed, filled=form.solid)
    _trim(surface, volume, form, plan)
    return surface


def skirt_surface(volume: PlacedVolume, level: int, volumes: list[PlacedVolume]) -> RoofSurface:
    """The pent roof that stands on the walls below a level. The lowest is the widest."""
    form = SKIRT if level == 1 or _is_tapering_tower(volume) else with_shorter_eaves(SKIRT)
    below = volume.outline(level - 1)
    over = below.bounds_of(below.rect.grown(len(form.eaves), 0, 0))
    distances = RoofDistances(volume, form, level - 1, over, abuts=False, others=volumes)
    plan = distances.plan
    inward = np.minimum(plan.across, plan.along)
    nowhere = np.zeros(inward.shape, np.bool_)
    covered = distances.within_overhang() & ((inward <= 0) | ~volume.plan(level, over))
    surface = _blocks(over, volume.floor(level), distances.heights(), covered, housed=nowhere, filled=False)
    _trim(surface, volume, form, plan)
    surface.ridge = nowhere
    surface.soffit[:] = NONE
    surface.role[inward > -len(form.eaves)] = RoofRole.FIELD
    return surface


def _top_over(surface: RoofSurface, over: Box) -> Heights:
    """The y of a roof's top block over each column of another box; 0 where it has none."""
    tops = np.zeros((over.size[0], over.size[2]), np.int64)
    both = over.clipped(surface.box)
    tops[columns(both, over)] = np.where(surface.covered, surface.top, 0)[columns(both, surface.box)]
    return tops


def _blocks(over: Box, plate: int, heights: Heights, covered: Mask, housed: Mask, filled: bool) -> RoofSurface:
    """Choose each column's blocks from its height and its neighbours'. A `filled` roof is solid down to the walls."""
    neighbours = _around(np.where(covered, heights, _FAR), _FAR)
    # At the edge, the slope is continued from the opposite neighbour.
    opposite = np.roll(neighbours, 2, axis=0)
    continued = np.where(opposite == _FAR, heights, 2 * heights - opposite)
    drops = heights - np.where(neighbours == _FAR, continued, neighbours)
    downhill = drops.argmax(axis=0)
    steep = drops.max(axis=0) >= 2
    ridge = covered & ((drops[0] > 0) & (drops[2] > 0) | (drops[1] > 0) & (drops[3] > 0))
    odd = heights % 2 == 1
    # A full block on a steep ridge would stand up like a beam, so it is a slab.
    light_ridge = ridge & steep & (not filled)
    shape = np.select([odd | light_ridge, steep & ~ridge], [SLAB, STAIR + (downhill + 2) % 4], FULL)

    # A column is filled down to its lowest neighbour, so that no gap opens between them.
    top = (heights - 1) // 2
    bottom = np.minimum(top, neighbours.min(axis=0) // 2)
    if filled:
        bottom = np.minimum(bottom, 0)
    lone_slab = odd & (bottom == top)
    lower_sides = (neighbours <= heights - 2).sum(axis=0)
    lining = np.select(
        [(lower_sides == 1) & ~odd, lone_slab | (lower_sides > 0)],
        [TOP_STAIR + neighbours.argmin(axis=0), FULL],
        TOP_SLAB,
    )
    soffit = np.select([steep & ~ridge, lone_slab, ridge & steep], [TOP_STAIR + downhill, TOP_SLAB, FULL], NONE)
    return RoofSurface(
        box=over,
        covered=covered,
        top=top + plate + 1,
        bottom=bottom + plate + 1,
        shape=shape.astype(np.int8),
        role=np.zeros(shape.shape, np.int8),
        soffit=soffit.astype(np.int8),
        lining=lining.astype(np.int8),
        housed=housed & covered,
        ridge=ridge,
        plastered=np.full(shape.shape, -_FAR, np.int64),
    )


def _trim(surface: RoofSurface, volume: PlacedVolume, form: RoofForm, plan: RoofPlan) -> None:
    """Mark as trim every verge, and the eaves and ridge of a roof that is too large to become all trim."""
    if form.decked:
        surface.role[:] = RoofRole.DOME
        surface.soffit[:] = NONE
        surface.plastered[:] = volume.plate + DRUM
        return
    rim = surface.covered & ~(_around(surface.covered.astype(np.int64), 0) > 0).all(axis=0)
    outside = np.minimum(plan.across, plan.along) < 0
    if volume.stepped:  # columns that touch only at their corners would look like beads
        rim = surface.covered & spread(rim) & (outside | rim)
    verge = rim & (plan.along < 0) & (not (form.hipped or (volume.open and form.one_sided)))
    large = form.hipped or volume.span >= (_TRIMMED_SPAN + 2 if volume.parent else _TRIMMED_SPAN)
    plain_ridge = form.solid or (form.hipped and len(form.eaves) == 1)
    trimmed = verge | (rim & outside | surface.ridge & (not plain_ridge)) & large
    if form.chalet_like and volume.parent is None and volume.rectangular:  # a band breaks a long, low slope
        trimmed |= (plan.along == plan.along.max()) & (plan.along >= _TRIMMED_SPAN // 2 + 1)
    if form.hipped and form.steep and plain_ridge and not form.solid:  # hip tiles, or it is a bare pyramid
        trimmed |= (plan.across == plan.along) | surface.ridge
    if len(form.eaves) > 1 and form.hipped:
        gable = (plan.along == 0) & (plan.across >= 0) & form.gablet & surface.housed
        hips = (plan.across == plan.along) & ~(plan.crowded & (plan.along < 0))
        if form.gablet:
            hips &= plan.along <= 0
        trimmed |= hips | gable
        surface.plastered[gable] = surface.top[gable] - 1
    surface.role[trimmed] = RoofRole.TRIM
    # Under a plain eave, a soffit would hide the wall plate.
    surface.soffit[~outside | ((plan.across < 0) | form.hipped) & (surface.soffit != TOP_SLAB)] = NONE
    if len(form.eaves) == 1:
        surface.soffit[(plan.across < 0) | form.hipped] = NONE
