"""Measures how far inside its eave walls each column of an outline lies, which is what a roof's height follows."""

from functools import lru_cache

import numpy as np

from hearth.components.building.forms.footprint import Footprint
from hearth.components.building.plan.outlines.slant import Floats
from hearth.components.building.plan.outlines.storey_outline import StoreyOutline, eroded, lone_outline
from hearth.environment.masks import spread
from hearth.geometry.keys import Mask

#: In blocks: how far beyond the walls distances are measured, which is past the widest overhang.
_MARGIN = 12


def from_the_eaves(outline: StoreyOutline, x: Floats, z: Floats, *, gabled: bool) -> Floats:
    """For points in the volume's own coordinates: 0 on an eave wall, more inside it and less outside.

    If `gabled`, the footprint's gables are not eave walls, and the distances go on unchanged beyond them.
    """
    plan = outline.plan_of(x, z)
    gables = outline.shape.gables if gabled else ()
    alone = lone_outline(outline.shape, plan.length, plan.width)._replace(level=outline.level)
    if gables == Footprint.gables and alone.raster.rectangular:
        return (plan.width - 1) / 2 - abs(plan.across)
    distances = _measured(alone, gables)
    return _between_columns(
        distances, plan.along + (plan.length - 1) / 2 + _MARGIN, plan.across + (plan.width - 1) / 2 + _MARGIN
    )


@lru_cache(maxsize=64)
def _measured(outline: StoreyOutline, gables: tuple[str, ...]) -> Floats:
    """The distance at each column of a lone outline and its margin."""
    covered = np.pad(outline.raster.covered, _MARGIN)
    if "left" in gables:
        covered[:_MARGIN] = covered[_MARGIN]
    if "right" in gables:
        covered[-_MARGIN:] = covered[-_MARGIN - 1]
    if "back" in gables:
        covered[:, :_MARGIN] = covered[:, _MARGIN, None]
    if "front" in gables:
        covered[:, -_MARGIN:] = covered[:, -_MARGIN - 1, None]
    # Square corners keep their hips and valleys sharp only if a diagonal step counts as one.
    straight_line = outline.raster.stepped
    inward = _distance_to(spread(covered) & ~covered, straight_line) - 1
    outward = _distance_to(covered & ~eroded(np.pad(covered, 1, mode="edge"))[1:-1, 1:-1], straight_line)
    return np.where(covered, inward, -outward)


def _distance_to(mask: Mask, straight_line: bool) -> Floats:
    """From each column to the nearest of a mask: in a straight line, or else in steps that may be diagonal."""
    x, z = np.indices(mask.shape, np.int64)
    nearest = np.full(mask.shape, mask.size * mask.size, np.int64)
    for east, south in np.argwhere(mask).tolist():
        dx, dz = abs(x - east), abs(z - south)
        nearest = np.minimum(nearest, dx * dx + dz * dz if straight_line else np.maximum(dx, dz))
    return np.sqrt(nearest) if straight_line else nearest.astype(np.float64)


def _between_columns(grid: Floats, x: Floats, z: Floats) -> Floats:
    """A grid's values at indices that need not be whole, each mixed from the four around it."""
    x, z = x.clip(0, grid.shape[0] - 1), z.clip(0, grid.shape[1] - 1)
    i = np.minimum(np.floor(x).astype(np.int64), grid.shape[0] - 2)
    k = np.minimum(np.floor(z).astype(np.int64), grid.shape[1] - 2)
    near = grid[i, k] + (grid[i + 1, k] - grid[i, k]) * (x - i)
    far = grid[i, k + 1] + (grid[i + 1, k + 1] - grid[i, k + 1]) * (x - i)
    return np.asarray(near + (far - near) * (z - k))
