"""Tells indoors from outdoors, in an array of states that has air all round its blocks."""

from functools import cache, cached_property

import numpy as np
from numpy.typing import NDArray

from hearth.blocks import StateIds, tables
from hearth.components.common.masks import lowered, swollen
from hearth.components.land.saved.kinds import LEAVES, kinds_of_states
from hearth.geometry.keys import Mask

#: In steps. It stands for any distance from outside that is this long or longer.
FAR = 64


class Spaces:
    """Masks of the cells of some states, indexed `[x, y, z]`."""

    def __init__(self, states: StateIds) -> None:
        self.states = states
        #: The cells that can be part of a wall or a roof.
        self.walls: Mask = (tables.collides() & ~_passable() & (kinds_of_states() != LEAVES))[states]

    @cached_property
    def roomy(self) -> Mask:
        """The cells in which there is room for a player, with or without a floor. Doors count as shut."""
        passable = _passable()[self.states]
        return np.asarray(passable & ~lowered(~passable))

    @cached_property
    def roofed(self) -> Mask:
        cover = self.walls | tables.named("*_slab")[self.states]
        return lowered(_beyond(cover, axis=1, step=-1))

    @cached_property
    def walled(self) -> Mask:
        """The cells that have a wall somewhere to each of their four sides."""
        walls = self.walls
        return np.asarray(np.all([_beyond(walls, axis, step) for axis in (0, 2) for step in (1, -1)], axis=0))

    @cached_property
    def indoors(self) -> Mask:
        return self.walled & self.roofed & ~tables.full_cube()[self.states]

    @cached_property
    def from_outside(self) -> NDArray[np.uint8]:
        """For each cell, the steps in which a flying player gets there from a side, opening no door; at most `FAR`."""
        reached = sides_of(self.states.shape, 0) & self.roomy
        steps = np.zeros(self.states.shape, np.uint8)
        for _ in range(FAR):
            steps += ~reached
            reached = swollen(reached) & self.roomy
        return steps


def sides_of(shape: tuple[int, ...], inset: int) -> Mask:
    """The cells of an array that are at most `inset` from one of its four sides."""
    sides = np.ones(shape, np.bool_)
    sides[inset + 1 : -inset - 1, :, inset + 1 : -inset - 1] = False
    return sides


@cache
def _passable() -> Mask:
    low = tables.named("*_slab") & tables.having("type", "bottom")
    return ~tables.collides() | low | tables.named("*_carpet", "*_fence_gate", "ladder", "snow")


def _beyond(cells: Mask, axis: int, step: int) -> Mask:
    """The cells that are, or come after, one of some cells along an axis, in the direction of `step`."""
    if step > 0:
        return np.logical_or.accumulate(cells, axis=axis)
    return np.flip(np.logical_or.accumulate(np.flip(cells, axis), axis=axis), axis)
