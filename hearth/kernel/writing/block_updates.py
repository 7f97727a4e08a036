"""The game's reaction to a write: neighbours change shape, and what cannot stay is found."""

from functools import cache, lru_cache

import numpy as np

from hearth.blocks import Read, State, StateIds, leaking, tables, unpaired, unsupported
from hearth.blocks.neighbours.fluids import fluid
from hearth.blocks.neighbours.pairs import paired
from hearth.blocks.neighbours.support import dependent
from hearth.blocks.neighbours.updates import updatable, updates_among
from hearth.geometry import Pos
from hearth.geometry.keys import AROUND, NO_KEYS, Keys, Mask, distinct
from hearth.kernel.store.ledger import Ledger, any_of, numbers_in

PAIRS, SUPPORT, WATER = "blocks.pairs", "blocks.support", "water.contained"

#: A rule's id, a position and what is wrong there.
Flaw = tuple[str, Pos, str]


_SET_BY_NEIGHBOURS = {"north", "east", "south", "west", "up", "shape", "distance", "snowy", "in_wall"}


@lru_cache(maxsize=1 << 12)
def alike(one: int, other: int) -> bool:
    """Whether two states differ at most in what their neighbours give them, as a fence that has grown an arm."""
    if one == other or tables.block_ids()[one] != tables.block_ids()[other]:
        return one == other
    a, b = State.of(one), State.of(other)
    shaped = updatable()[one] or "snowy" in a
    return bool(shaped) and all(name in _SET_BY_NEIGHBOURS for name in a.properties if a[name] != b[name])


def update_neighbours(ledger: Ledger, changed: Keys) -> Keys:
    """Apply the neighbour rules around some cells. The result is the cells in which a flaw could have arisen."""
    near = changed[:, None] + AROUND
    ids = ledger.read(near)
    sensitive = tables.sensitive().take(ids)
    if not np.count_nonzero(sensitive):
        return NO_KEYS
    keys, states = updates_among(ledger.read, near, ids)
    if len(keys):
        applied = ~_fed_from_beyond(ledger, keys, states)
        ledger.update(keys[applied], states[applied])
    return distinct(np.concatenate([near[sensitive], keys]))


def _fed_from_beyond(ledger: Ledger, keys: Keys, states: StateIds) -> Mask:
    """The found leaves that would be marked to decay. Their tree may stand beyond the land, so they are left as found.

    Those that a felling really starves are still flaws, whatever distance they state.
    """
    doomed = _decaying_leaves().take(states)
    if doomed.any():
        laid_by = ledger.cells(keys).operation
        effects = {number: ledger.operations[number].effect for number in numbers_in(laid_by[doomed])}
        doomed &= any_of(laid_by, [number for number, effect in effects.items() if effect and effect.found])
    return doomed


@cache
def _decaying_leaves() -> Mask:
    return tables.having("distance", "7") & tables.having("persistent", "false")


def flaws(read: Read, keys: Keys) -> list[Flaw]:
    """The half objects, the blocks that would break or fall, and the fluid that would flow, among some cells."""
    if not len(keys):
        return []
    present = read(keys)
    checks = ((PAIRS, unpaired, paired()), (SUPPORT, unsupported, dependent()), (WATER, leaking, fluid()))
    concerned = ((rule, find, keys[states.take(present)]) for rule, find, states in checks)
    return [(rule, at, why) for rule, find, cells in concerned if len(cells) for at, why in find(read, cells)]
