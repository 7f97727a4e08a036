"""Puts substitutes in the place of banned blocks: in each cell, the first that suits the blocks around it."""

import numpy as np

from hearth.blocks import tables
from hearth.blocks.neighbours.support import dependent, would_stay
from hearth.blocks.registry import UNKNOWN, StateIds
from hearth.blocks.selection import switched_on
from hearth.blocks.state import AIR, State
from hearth.blocks.swaps.bans import Bans
from hearth.blocks.volume import Read
from hearth.geometry.keys import AROUND, KEY_STEP, Keys


def substituted(bans: Bans, keys: Keys, states: StateIds, around: Read, front: str = "south") -> StateIds:
    """The states of some cells, in key order, with substitutes in those that are banned; `UNKNOWN` if there is none.

    `around` reads all other cells. A substitute with a front faces `front`, unless the banned block faced a way.
    """
    result = states.copy()
    banned = bans.mask[states]

    def read(cells: Keys) -> StateIds:
        places = keys.searchsorted(cells).clip(max=len(keys) - 1)
        return np.where(keys[places] == cells, result[places], around(cells.ravel()).reshape(cells.shape))

    open_choices = {}
    for state_id in np.unique(states[banned]).tolist():
        options = bans.options(State.of(state_id), front)
        result[banned & (states == state_id)] = options[0].id if options else UNKNOWN
        if len(options) > 1:
            open_choices[state_id] = options
    for place in np.flatnonzero(banned & np.isin(states, list(open_choices))).tolist():
        options = open_choices[int(states[place])]
        result[place] = states[place]
        held = _held_neighbours(read, keys[place])
        for option in options:
            result[place] = option.id
            if _suits(read, keys[place], option, held):
                break
        else:
            result[place] = AIR.id if AIR in options else options[0].id
    if (tables.logs()[states] & ~tables.logs()[result]).any():
        return switched_on("persistent", tables.leaves())[result]  # or the tree would lose its leaves
    return result


def _held_neighbours(read: Read, key: np.int64) -> Keys:
    """The neighbours of a cell that need support, and have it."""
    near = key + AROUND[1:]
    ids = read(near)
    needy = dependent()[ids] & ~tables.leaves()[ids]
    return near[needy][would_stay(read, near[needy], ids[needy])] if needy.any() else near[needy]


def _suits(read: Read, key: np.int64, state: State, held: Keys) -> bool:
    """Whether a block that has been set in a cell stays there, still holds its neighbours, and shuts no lid."""
    cells = np.append(held, key) if dependent()[state.id] and not tables.leaves()[state.id] else held
    if len(cells) and not would_stay(read, cells, read(cells)).all():
        return False
    column = read(key + np.array([KEY_STEP["down"], 0, KEY_STEP["up"]], np.int64))
    needs_space = tables.named("*chest", "*_bed")[column[:-1]]
    return not (needs_space & tables.full_cube()[column[1:]]).any()
