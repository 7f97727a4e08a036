"""The game's reaction to a write: neighbours change shape, and what cannot stay is found."""

import numpy as np

from hearth.blocks import leaking, neighbour_updates, tables, unpaired, unsupported
from hearth.blocks.neighbours.fluids import fluid
from hearth.blocks.neighbours.pairs import paired
from hearth.blocks.neighbours.support import dependent
from hearth.geometry import Pos
from hearth.geometry.keys import AROUND, NO_KEYS, Keys, distinct
from hearth.kernel.ledger import Ledger

PAIRS, SUPPORT, WATER = "blocks.pairs", "blocks.support", "water.contained"

#: A rule's id, a position and what is wrong there.
Flaw = tuple[str, Pos, str]


def settle(ledger: Ledger, changed: Keys) -> Keys:
    """Apply the neighbour rules around some cells. The result is the cells in which a flaw could have arisen."""
    near = changed[:, None] + AROUND
    sensitive = tables.sensitive().take(ledger.read(near))
    if not np.count_nonzero(sensitive):
        return NO_KEYS
    keys, states = neighbour_updates(ledger.read, changed[sensitive.any(axis=1)])
    if len(keys):
        ledger.update(keys, states)
    return distinct(np.append(near[sensitive], keys))


def flaws(ledger: Ledger, keys: Keys) -> list[Flaw]:
    """The half objects, the blocks that would break or fall, and the fluid that would flow, among some cells."""
    if not len(keys):
        return []
    present = ledger.read(keys)
    checks = ((PAIRS, unpaired, paired()), (SUPPORT, unsupported, dependent()), (WATER, leaking, fluid()))
    concerned = ((rule, find, keys[states.take(present)]) for rule, find, states in checks)
    return [(rule, at, why) for rule, find, cells in concerned if len(cells) for at, why in find(ledger.read, cells)]
