"""Finds where a slanting or curved wall can step out in a short straight run, for a door or a hearth."""

from collections.abc import Iterator
from itertools import product
from typing import NamedTuple

import numpy as np

from hearth.components.building.plan.outlines.storey_outline import StoreyOutline, neighbour
from hearth.components.building.plan.outlines.wall_runs import WallRun
from hearth.geometry import SIDES, STEP, Box


class Nook(NamedTuple):
    """A box that is added to an outline, and the run that its outer side becomes."""

    box: Box
    run: WallRun
    #: How many columns it adds.
    added: int


def possible_nooks(outline: StoreyOutline, side: str, length: int, near: Box | None = None) -> Iterator[Nook]:
    """Each square that would give an outline a run of some length on one side, with its back wholly in the outline.

    With `near`, only those whose run starts in that box.
    """
    over = outline.raster.box.grown(length + 1, 0, 0)
    covered = outline.covered(over)
    dx, _, dz = STEP[side]

    def count(box: Box) -> int:
        return int(covered[box.x0 - over.x0 : box.x1 + 1 - over.x0, box.z0 - over.z0 : box.z1 + 1 - over.z0].sum())

    facing_out = np.argwhere(covered & ~neighbour(covered, dx, dz)) + over.low[::2]
    for (x, z), shift in product(facing_out.tolist(), (0, 1 - length)):
        if near and not near.has((x, 0, z)):
            continue
        line, low = (z, x + shift) if dz else (x, z + shift)
        run = WallRun(side, line, low, low + length - 1)
        back = run.box.moved(dx * (1 - length), 0, dz * (1 - length))
        if count(back) == length and not count(run.box.moved(dx, 0, dz)):
            box = Box.around([run.box, back])
            yield Nook(box, run, added=box.volume - count(box))


def has_a_doorway(first: StoreyOutline, second: StoreyOutline) -> bool:
    """Whether a straight piece of one outline's wall has its floor on one side, and the other's on the other."""
    over = first.raster.box.grown(1, 0, 0)
    covered, here = first.covered(over), first.inside(over)
    wall = covered & ~here
    there = second.inside(over) & ~covered
    for dx, _, dz in map(STEP.__getitem__, SIDES):
        jambs = neighbour(wall, dz, dx) & neighbour(wall, -dz, -dx)
        if (wall & jambs & neighbour(here, -dx, -dz) & neighbour(there, dx, dz)).any():
            return True
    return False
