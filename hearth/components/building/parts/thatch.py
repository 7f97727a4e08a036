"""Turns the hay or logs of a roof so that they run down its slope, as thatch does."""

import numpy as np

from hearth.blocks import State, StateIds, tables
from hearth.geometry import Region
from hearth.geometry.keys import KEY_STEP

#: In blocks: how far along a course its direction is measured.
_COURSE = 3


def laid_down_the_slope(cells: Region, states: StateIds) -> StateIds:
    """The states of a roof's cells, with each block that has an axis laid across the course that it is in."""
    has_axis = tables.having("axis")[states]
    if not has_axis.any():
        return states
    steps = np.arange(-_COURSE, _COURSE + 1, dtype=np.int64)
    along_x = sum(cells.holds(cells.keys + step) * 1 for step in steps * KEY_STEP["east"])
    along_z = sum(cells.holds(cells.keys + step) * 1 for step in steps * KEY_STEP["south"])
    laid = states.copy()
    for state_id in np.unique(states[has_axis]).tolist():
        state = State.of(state_id)
        turned = np.where(along_x >= along_z, state.but(axis="z").id, state.but(axis="x").id)
        np.copyto(laid, turned.astype(np.uint16), where=states == state_id)
    return laid
