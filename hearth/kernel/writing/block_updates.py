"""The game's reaction to a write: neighbours change shape, and some blocks cannot stay."""

import numpy as np

from hearth.blocks import Read, StateIds, leaking, tables, unpaired, unsupported
from hearth.blocks.existing_terrain import may_be_held_from_outside
from hearth.blocks.neighbours.fluids import fluid
from hearth.blocks.neighbours.pairs import paired
from hearth.blocks.neighbours.support import dependent
from hearth.blocks.neighbours.updates import updates_among
from hearth.geometry import Pos
from hearth.geometry.keys import AROUND, NO_KEYS, Keys, Mask, distinct
from hearth.kernel.store.ledger import Ledger, any_of, numbers_in

#: The ids of the rules that are checked at every commit.
PAIRS = "blocks.pairs"
SUPPORT = "blocks.support"
WATER = "water.contained"

#: A rule's id, a position and what is wrong there.
Flaw = tuple[str, Pos, str]


def update_neighbours(ledger: Ledger, changed: Keys) -> Keys:
    """Apply the neighbour rules around some cells. The result is the cells in which a flaw could have arisen."""
    near = changed[:, None] + AROUND
    ids = ledger.read(near)
    sensitive = tables.sensitive().take(ids)
    if not np.count_nonzero(sensitive):
        return NO_KEYS
    keys, states = updates_among(ledger.read, near, ids)
    if len(keys):
        applied = ~_kept_as_saved(ledger, keys, states)
        ledger.update(keys[applied], states[applied])
    return distinct(np.concatenate([near[sensitive], keys]))


def _kept_as_saved(ledger: Ledger, keys: Keys, states: StateIds) -> Mask:
    """Which updates to skip: those that would doom an existing block that something beyond the land may hold."""
    skipped = may_be_held_from_outside().take(states)
    if skipped.any():
        laid_by = ledger.cells(keys).operation
        effects = {number: ledger.operations[number].effect for number in numbers_in(laid_by[skipped])}
        skipped &= any_of(laid_by, [number for number, effect in effects.items() if effect and effect.existing])
    return skipped


def flaws(read: Read, keys: Keys) -> list[Flaw]:
    """The half objects, the blocks that would break or fall, and the fluid that would flow, among some cells."""
    if not len(keys):
        return []
    present = read(keys)
    checks = ((PAIRS, unpaired, paired()), (SUPPORT, unsupported, dependent()), (WATER, leaking, fluid()))
    result = []
    for rule, find, applies_to in checks:
        cells = keys[applies_to.take(present)]
        if len(cells):
            result += [(rule, at, why) for at, why in find(read, cells)]
    return result
