"""From a roof's heights to its blocks: slabs, stairs and full blocks, with a fill beneath that seals any pitch."""

from dataclasses import dataclass
from enum import IntEnum

import numpy as np
from numpy.typing import NDArray

from hearth.components.building.forms.built_in_roofs import DRUM, SKIRT
from hearth.components.building.forms.roof_form import Heights, RoofForm, RoofPlan, with_shorter_eaves
from hearth.components.building.plan.massing.placed_volume import PlacedVolume
from hearth.environment.masks import spread
from hearth.geometry import Box
from hearth.geometry.box import columns
from hearth.geometry.keys import Mask

#: Shapes. A stair adds the index in `SIDES` of the way that it faces.
NONE, FULL, SLAB, TOP_SLAB, STAIR, TOP_STAIR = 0, 1, 2, 3, 4, 8
_FAR = 1 << 20
_TRIMMED_SPAN = 9
#: Within this many blocks of another volume, an upturned corner would poke through its roof.
_CROWDING = 3
#: Further than any roof reaches.
_ENDLESS = 64


class RoofRole(IntEnum):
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


def _inward(rect: Box, over: Box) -> dict[str, Heights]:
    x, z = np.indices((over.size[0], over.size[2]), np.int64)
    x, z = x + over.x0, z + over.z0
    return {"west": x - rect.x0, "east": rect.x1 - x, "north": z - rect.z0, "south": rect.z1 - z}


def _plan(
    volume: PlacedVolume, form: RoofForm, rect: Box, over: Box, plate: int, volumes: list[PlacedVolume]
) -> RoofPlan:
    inward = _inward(rect, over)
    by_x, by_z = np.minimum(inward["west"], inward["east"]), np.minimum(inward["north"], inward["south"])
    across, along = (by_z, by_x) if volume.ridge_runs_east else (by_x, by_z)
    if form.hipped and across.max() > along.max() and volume.parent is None:
        across, along = along, across
    dx, dz = (inward["west"] - inward["east"]) / 2, (inward["north"] - inward["south"]) / 2
    radius = np.sqrt(dx * dx + dz * dz)
    crowded = np.zeros(across.shape, np.bool_)
    for other in volumes:
        near = other.rect.grown(_CROWDING, 0, 0).clipped(over)
        if other is not volume and not (other.open or near.empty) and other.plate + _CROWDING >= plate:
            crowded[columns(near, over)] = True
    if form.one_sided:
        return RoofPlan(inward[volume.out], along, radius, int(inward[volume.out].max()), crowded)
    return RoofPlan(across, along, radius, int(across.max()), crowded)


def _buried_by(volume: PlacedVolume, parent_surface: RoofSurface | None) -> int:
    """How far a roof runs back into the slope of its parent's."""
    parent = volume.parent
    if (
        parent is None
        or parent_surface is None
        or volume.kind == "tower"
        or volume.roof.one_sided
        or volume.roof.decked
    ):
        return 0
    if (
        parent.is_gable(volume.out)
        or parent.roof.decked
        or parent.roof.solid
        or parent.kind in ("link", "lean-to")
        or volume.plate > parent.plate
    ):
        return 0
    axis, rect = 0 if volume.out in ("east", "west") else 2, volume.footprint(volume.top)
    return min(abs(edge[axis] - parent.rect.centre[axis]) for edge in (rect.low, rect.high))


def _lengthened(rect: Box, side: str, by: int) -> Box:
    corner = {"south": "z0", "north": "z1", "east": "x0", "west": "x1"}[side]
    return rect._replace(**{corner: getattr(rect, corner) + (-by if corner[1] == "0" else by)})


def _run_on(rect: Box, party: tuple[str, ...]) -> Box:
    """A roof has no hip or verge at a wall that it shares."""
    return rect._replace(x0=rect.x0 - _ENDLESS * ("west" in party), x1=rect.x1 + _ENDLESS * ("east" in party))


def roof_surface(volume: PlacedVolume, parent_surface: RoofSurface | None, volumes: list[PlacedVolume]) -> RoofSurface:
    form, rect = (
        with_shorter_eaves(volume.roof)
        if (volume.skirts or volume.parent) and not (volume.kind == "tower" and 1 in volume.steps)
        else volume.roof,
        volume.footprint(volume.top),
    )
    reach = max(len(form.eaves), form.verge)
    buried = _buried_by(volume, parent_surface)
    over = Box.around([rect.grown(reach, 0, 0), _lengthened(rect, volume.out, buried)])
    # A roof that meets a higher wall, or runs into a slope, has no hip or verge at that end.
    abuts = (
        volume.parent is not None
        and volume.kind != "tower"
        and volume.parent.kind != "link"
        and (buried or volume.plate < volume.parent.plate or volume.parent.is_gable(volume.out))
    )
    open_ended = _lengthened(rect, volume.out, _ENDLESS) if abuts and not form.one_sided else rect
    open_ended = _run_on(open_ended, volume.party if volume.out == "east" or form.decked else ())
    plan = _plan(volume, form, open_ended, over, volume.plate, volumes)
    heights = form.heights(plan)
    if not (isinstance(heights, np.ndarray) and heights.shape == plan.across.shape and heights.dtype.kind == "i"):
        raise TypeError(f"heights() of the roof {form.name!r} must give whole numbers, in an array like plan.across")
    covered = (
        form.covers(plan)
        & (plan.across >= -len(form.eaves))
        & (plan.along >= -(len(form.eaves) if form.hipped else form.verge))
    )
    housed = volume.plan(volume.top, over)
    if volume.cut and not form.decked:
        covered &= spread(housed, reach)
    if form.solid and not form.decked:
        heights = np.where(housed, heights, 0)
    if abuts:
        behind = -_inward(rect, over)[{"south": "north", "north": "south", "east": "west", "west": "east"}[volume.out]]
        covered &= behind <= buried
        if buried and parent_surface and volume.parent:
            inside = volume.parent.plan(volume.parent.top, over) & (behind > 0)
            covered &= inside | (behind <= 1)
            crest = 2 * (_top_over(parent_surface, over) - volume.plate)
            heights = np.where(
                inside,
                np.minimum(
                    heights, np.maximum(crest[inside & (behind == buried)].max(initial=0), 2) + 2 * (buried - behind)
                ),
                heights,
            )
            housed = housed | inside & (plan.across >= 0)
        if form.one_sided and volume.parent and not volume.parent.is_gable(volume.out):
            heights = np.minimum(heights, max(2, 2 * (volume.parent.plate - volume.plate)))
    surface = _blocks(over, volume.plate, heights, covered, housed, round_=form.solid)
    _trim(surface, volume, form, plan)
    return surface


def skirt_surface(volume: PlacedVolume, level: int, volumes: list[PlacedVolume]) -> RoofSurface:
    """The pent roof that stands on the plate below a level. The lowest is the widest."""
    rect, form = (
        volume.footprint(level - 1),
        SKIRT if level == 1 or (volume.kind == "tower" and 1 in volume.steps) else with_shorter_eaves(SKIRT),
    )
    over = rect.grown(len(form.eaves), 0, 0)
    plan = _plan(volume, form, _run_on(rect, volume.party), over, volume.floor(level), volumes)
    nowhere = np.zeros(plan.across.shape, np.bool_)
    surface = _blocks(
        over, volume.floor(level), form.heights(plan), np.minimum(plan.across, plan.along) <= 0, nowhere, False
    )
    _trim(surface, volume, form, plan)
    surface.ridge, surface.soffit[:] = nowhere, NONE
    surface.role[np.minimum(plan.across, plan.along) > -len(form.eaves)] = RoofRole.FIELD
    return surface


def _top_over(surface: RoofSurface, over: Box) -> Heights:
    tops, both = np.zeros((over.size[0], over.size[2]), np.int64), over.clipped(surface.box)
    tops[columns(both, over)] = np.where(surface.covered, surface.top, 0)[columns(both, surface.box)]
    return tops


def _blocks(over: Box, plate: int, heights: Heights, covered: Mask, housed: Mask, round_: bool) -> RoofSurface:
    real = _around(np.where(covered, heights, _FAR), _FAR)
    # At the edge, the drop is taken from the opposite neighbour.
    opposite = np.roll(real, 2, axis=0)
    near = np.where(real == _FAR, np.where(opposite == _FAR, heights, 2 * heights - opposite), real)
    drops = heights - near
    downhill = drops.argmax(axis=0)
    steep = drops.max(axis=0) >= 2
    ridge = covered & ((drops[0] > 0) & (drops[2] > 0) | (drops[1] > 0) & (drops[3] > 0))
    odd = heights % 2 == 1
    shape = np.where(odd, SLAB, np.where(steep & ~ridge, STAIR + (downhill + 2) % 4, FULL))
    top = (heights - 1) // 2
    bottom = np.minimum(top, real.min(axis=0) // 2)
    if round_:
        bottom = np.minimum(bottom, 0)
    lone_slab = odd & (bottom == top)
    falls = (real <= heights - 2).sum(axis=0)
    lining = np.where(
        (falls == 1) & ~odd, TOP_STAIR + real.argmin(axis=0), np.where(lone_slab | (falls > 0), FULL, TOP_SLAB)
    )
    soffit = np.where(
        steep & ~ridge, TOP_STAIR + downhill, np.where(lone_slab, TOP_SLAB, np.where(ridge & steep, FULL, NONE))
    )
    role = np.zeros(shape.shape, np.int8)
    return RoofSurface(
        over,
        covered,
        top + plate + 1,
        bottom + plate + 1,
        shape.astype(np.int8),
        role,
        soffit.astype(np.int8),
        lining.astype(np.int8),
        housed & covered,
        ridge,
        np.full(shape.shape, -_FAR, np.int64),
    )


def _trim(surface: RoofSurface, volume: PlacedVolume, form: RoofForm, plan: RoofPlan) -> None:
    """One cell of trim on every verge, and on the eaves and ridge of a roof large enough not to become all trim."""
    if form.decked:
        surface.role[:], surface.soffit[:], surface.plastered[:] = RoofRole.DOME, NONE, volume.plate + DRUM
        return
    rim = surface.covered & ~(_around(surface.covered.astype(np.int64), 0) > 0).all(axis=0)
    outside = np.minimum(plan.across, plan.along) < 0 if not volume.cut else ~surface.housed
    verge = rim & (plan.along < 0) & (not (form.hipped or (volume.open and form.one_sided)))
    large = volume.span >= _TRIMMED_SPAN + 2 * (volume.parent is not None) or form.hipped
    plain_ridge = form.solid or (form.hipped and len(form.eaves) == 1)
    trimmed = verge | (rim & outside | surface.ridge & (not plain_ridge)) & large
    if form.verge > 1 and volume.parent is None:  # a band breaks a long, low slope
        trimmed |= (plan.along == plan.along.max()) & (plan.along >= _TRIMMED_SPAN // 2 + 1)
    if form.hipped and form.steep and plain_ridge and not form.solid:  # hip tiles, or it is a bare pyramid
        trimmed |= (plan.across == plan.along) | surface.ridge
    if len(form.eaves) > 1 and form.hipped:
        gable = (plan.along == 0) & (plan.across >= 0) & form.gablet & surface.housed
        trimmed |= (plan.across == plan.along) & ~(plan.crowded & (plan.along < 0)) & (
            (plan.along <= 0) | (not form.gablet)
        ) | gable
        surface.plastered[gable] = surface.top[gable] - 1
    surface.role[trimmed] = RoofRole.TRIM
    # Under a plain eave it would hide the wall plate.
    surface.soffit[~outside | ((plan.across < 0) | form.hipped) & (surface.soffit != TOP_SLAB)] = NONE
    if len(form.eaves) == 1:
        surface.soffit[(plan.across < 0) | form.hipped] = NONE
