"""Tells a roof form where each column lies over a storey of any shape, and gets the roof's heights from it."""

from itertools import product

import numpy as np

from hearth.components.building.forms.roof_form import Heights, RoofForm, RoofPlan
from hearth.components.building.plan.massing.placed_volume import PlacedVolume
from hearth.components.building.plan.outlines.eave_distance import from_the_eaves
from hearth.components.building.plan.outlines.rectangles import lengthened
from hearth.components.building.plan.outlines.slant import Floats
from hearth.components.building.plan.outlines.storey_outline import lone_outline
from hearth.geometry import OPPOSITE, Box
from hearth.geometry.box import columns
from hearth.geometry.keys import Mask

#: Within this many blocks of another volume, an upturned corner would poke through its roof.
_CROWDING = 3
#: In blocks: further than any roof reaches.
_ENDLESS = 64
#: In blocks: how far past its overhang a column's middle may lie, where the wall runs in steps.
_LEEWAY = 0.45


class RoofDistances:
    """The distances of the columns of `over` from the walls of one level, for a roof that stands on those walls.

    They are whole numbers over straight walls. A form takes only whole numbers, so over slanting or curved walls it is
    asked about those on either side, and its answers are mixed. With `abuts`, the roof has no end at the parent.
    """

    def __init__(
        self, volume: PlacedVolume, form: RoofForm, level: int, over: Box, *, abuts: bool, others: list[PlacedVolume]
    ) -> None:
        self._form = form
        self._volume = volume
        self._outline = outline = volume.outline(level)._replace(nooks=())
        self._x, self._z = x, z = outline.own_coordinates(over)
        across, along = self._across_and_along(abuts)
        within = outline.covered(over)
        self._across = np.where(within, across.clip(0), across)
        self._along = np.where(within, along.clip(0), along)
        footprint = outline.plan_of(x, z)
        half_span = int(self._across.max() + 0.5)
        self.plan = RoofPlan(
            across=_nearest(self._across),
            along=_nearest(self._along),
            radius=np.sqrt(footprint.along * footprint.along + footprint.across * footprint.across),
            ring=self._rings(within),
            half_span=half_span,
            crowded=_crowded(volume, volume.ceiling(level), over, others),
        )

    def heights(self) -> Heights:
        """The roof's top over each column, in half blocks above the walls."""
        total = np.zeros(self._across.shape, np.float64)
        for (across, share), (along, other_share) in product(_either_side(self._across), _either_side(self._along)):
            plan = self.plan._replace(across=across, along=along)
            heights = self._form.heights(plan)
            if not (isinstance(heights, np.ndarray) and heights.shape == across.shape and heights.dtype.kind == "i"):
                name = self._form.name
                raise TypeError(f"heights() of the roof {name!r} must give whole numbers, in an array like plan.across")
            total += heights * share * other_share
        return _nearest(total)

    def within_overhang(self) -> Mask:
        """The columns that are no further out than the eaves, or than the verge beyond a gable."""
        form = self._form
        at_the_ends = len(form.eaves) if form.hipped else form.verge
        return (self._across >= -len(form.eaves) - _LEEWAY) & (self._along >= -at_the_ends - _LEEWAY)

    def behind(self) -> Heights:
        """How far each column lies behind the wall at which the volume joins its parent."""
        return _nearest(-self._inward(self._outline.rect, OPPOSITE[self._volume.out]))

    def _inward(self, rect: Box, side: str) -> Floats:
        """How far inside one side of a rectangle each column lies."""
        if side in ("west", "east"):
            return self._x - rect.x0 if side == "west" else rect.x1 - self._x
        return self._z - rect.z0 if side == "north" else rect.z1 - self._z

    def _across_and_along(self, abuts: bool) -> tuple[Floats, Floats]:
        volume, form, outline = self._volume, self._form, self._outline
        # The form is asked for a roof that goes on past each end that has no hip or verge.
        rect = outline.rect
        if volume.out == "east" or outline.level < volume.top:
            for side in volume.party:
                rect = lengthened(rect, side, _ENDLESS)
        across = from_the_eaves(outline._replace(rect=rect), self._x, self._z, gabled=True)
        if form.one_sided:
            return self._inward(rect, volume.out), across
        along = np.full(across.shape, float(_ENDLESS))
        for side in outline.gable_sides:
            if not (abuts and side == OPPOSITE[volume.out]):
                along = np.minimum(along, self._inward(rect, side))
        if form.hipped and across.max() > along.max() and volume.parent is None:
            return along, across
        return across, along

    def _rings(self, within: Mask) -> Floats:
        outline = self._outline
        plan = outline.plan_of(self._x, self._z)
        if lone_outline(outline.shape, plan.length, plan.width)._replace(level=outline.level).raster.rectangular:
            # On an even side the middle is two columns.
            along = abs(plan.along) - (1 - plan.length % 2) / 2
            across = abs(plan.across) - (1 - plan.width % 2) / 2
            radius = np.maximum(np.maximum(along, across), np.floor((2 * (along + across) + 2) / 3))
            return np.asarray((min(plan.length, plan.width) - 1) // 2 - radius)
        rings = from_the_eaves(outline, self._x, self._z, gabled=False)
        return np.where(within, rings.clip(0), rings)


def _nearest(values: Floats) -> Heights:
    return np.floor(values + 0.5).astype(np.int64)


def _either_side(distances: Floats) -> list[tuple[Heights, Floats]]:
    """The whole numbers below and above each distance, with the share that each has in it; or one, if all are whole."""
    below = np.floor(distances)
    part = distances - below
    lower = below.astype(np.int64)
    return [(lower, 1 - part), (lower + 1, part)] if part.any() else [(lower, 1 - part)]


def _crowded(volume: PlacedVolume, plate: int, over: Box, others: list[PlacedVolume]) -> Mask:
    crowded = np.zeros(over.size[::2], np.bool_)
    for other in others:
        near = other.rect.grown(_CROWDING, 0, 0).clipped(over)
        if other is not volume and not (other.open or near.empty) and other.plate + _CROWDING >= plate:
            crowded[columns(near, over)] = True
    return crowded
