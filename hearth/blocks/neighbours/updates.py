"""The property changes that follow a write."""

from functools import cache

import numpy as np
from numpy.typing import NDArray

from hearth.blocks.classes import leaves
from hearth.blocks.neighbours.connections import connecting, reconnected
from hearth.blocks.neighbours.foliage import remeasured
from hearth.blocks.neighbours.surroundings import ABOVE, BELOW, OWN
from hearth.blocks.registry import UNKNOWN, StateIds
from hearth.blocks.selection import having, named, sealed
from hearth.blocks.state import State
from hearth.blocks.volume import Read
from hearth.geometry.keys import AROUND, NO_KEYS, Keys, Mask, distinct

_CONNECTING, _LEAVES, _SNOW, _SNOWY_GROUND, _BARE_GROUND = 1, 2, 4, 8, 16
_NO_IDS: StateIds = sealed(np.empty(0, np.uint16))


def updatable() -> Mask:
    """What an update starts from. Bare ground, which is everywhere, changes only under snow."""
    return (_roles() & ~np.uint8(_BARE_GROUND)).astype(np.bool_)


@cache
def _roles() -> NDArray[np.uint8]:
    """A bit for each part that a state can play, so that one look-up tells which rules to run."""
    roles = np.zeros(UNKNOWN + 1, np.uint8)
    roles[connecting()] = _CONNECTING
    roles[leaves()] = _LEAVES
    roles[named("snow", "snow_block", "powder_snow")] = _SNOW
    roles[having("snowy", "true")] = _SNOWY_GROUND
    roles[having("snowy", "false")] = _BARE_GROUND
    return sealed(roles)


def neighbour_updates(read: Read, changed: Keys) -> tuple[Keys, StateIds]:
    """The cells, in order, whose properties the game would alter after a write, and their new states.

    `read` already gives the written blocks. The changes are followed outward until none is left.
    """
    cells = changed[:, None] + AROUND
    return updates_among(read, cells, read(cells))


def updates_among(read: Read, cells: Keys, ids: StateIds) -> tuple[Keys, StateIds]:
    """`neighbour_updates` for a caller that has read them already: each row is a changed cell and its neighbours."""
    roles = _roles().take(ids)
    present = int(np.bitwise_or.reduce(roles, axis=None))
    updates: dict[int, int] = {}
    if present & _CONNECTING:
        updates.update(reconnected(read, distinct(cells[roles == _CONNECTING])))
    if present & _LEAVES:
        keys, states = remeasured(read, distinct(cells[roles == _LEAVES]))
        updates.update(zip(keys.tolist(), states.tolist(), strict=True))
    if present & (_SNOW | _SNOWY_GROUND):
        for ground, cover in ((OWN, ABOVE), (BELOW, OWN)):
            stale = roles[:, ground] == np.where(roles[:, cover] == _SNOW, _BARE_GROUND, _SNOWY_GROUND)
            stale &= ids[:, cover] != UNKNOWN
            flipped = map(_with_snowy_flipped, ids[stale, ground].tolist())
            updates.update(zip(cells[stale, ground].tolist(), flipped, strict=True))
    if not updates:
        return NO_KEYS, _NO_IDS
    order = sorted(updates)
    return np.array(order, np.int64), np.array([updates[key] for key in order], np.uint16)


@cache
def _with_snowy_flipped(state_id: int) -> int:
    ground = State.of(state_id)
    return ground.but(snowy=ground["snowy"] == "false").id
