"""Reading cells together with their neighbours."""

from collections.abc import Sequence

from hearth.blocks.registry import StateIds
from hearth.blocks.volume import Read
from hearth.geometry import STEP, Pos
from hearth.geometry.keys import AROUND, Keys, Mask

#: A position and what is wrong there.
Finding = tuple[Pos, str]

#: The state ids of a cell and its neighbours, in the order of `AROUND`.
Around = Sequence[int]

#: Where each neighbour is in an `Around`.
COLUMN = {direction: column for column, direction in enumerate(STEP, 1)}
OWN = 0
ABOVE = COLUMN["up"]
BELOW = COLUMN["down"]

_FEW = 32  # cells; up to this many, reading every cell's neighbours costs less than a second read


def surroundings(read: Read, keys: Keys, concerned: Mask, offsets: Keys = AROUND) -> tuple[Keys, StateIds]:
    """Select the cells whose states are in `concerned`, and read the states at `offsets` from each.

    Returns their keys, and a row of state ids for each. The first offset must be 0.
    """
    if len(keys) > _FEW:
        keys = keys[concerned.take(read(keys))]
        return keys, read(keys[:, None] + offsets)
    rows = read(keys[:, None] + offsets)
    chosen = concerned.take(rows[:, OWN]).nonzero()[0]
    return keys.take(chosen), rows.take(chosen, axis=0)
