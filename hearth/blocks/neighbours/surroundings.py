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
OWN, ABOVE, BELOW = 0, COLUMN["up"], COLUMN["down"]

_FEW = 32  # up to here, one read of too much costs less than a second read


def surroundings(read: Read, keys: Keys, concerned: Mask, offsets: Keys = AROUND) -> tuple[Keys, StateIds]:
    """The cells whose states are `concerned`, and for each a row of the states at `offsets`, the first being 0."""
    if len(keys) > _FEW:
        keys = keys[concerned.take(read(keys))]
        return keys, read(keys[:, None] + offsets)
    rows = read(keys[:, None] + offsets)
    chosen = concerned.take(rows[:, OWN]).nonzero()[0]
    return keys.take(chosen), rows.take(chosen, axis=0)
