"""The property changes that follow a write."""

from functools import cache

import numpy as np
from numpy.typing import NDArray

from hearth.blocks.classes import leaves
from hearth.blocks.neighbours.connections import connecting, reconnected
from hearth.blocks.neighbours.foliage import remeasured
from hearth.blocks.neighbours.surroundings import ABOVE, BELOW, OWN
from hearth.blocks.registry import UNKNOWN, StateIds
from hearth.blocks.selection import having, named, read_only
from hearth.blocks.state import State
from hearth.blocks.volume import Read
from hearth.geometry.keys import AROUND, NO_KEYS, Keys, Mask, distinct

# The bits of `_roles`.
_CONNECTING = 1
_LEAVES = 2
_SNOW = 4
_SNOWY_GROUND = 8
_BARE_GROUND = 16

_NO_IDS: StateIds = read_only(np.empty(0, np.uint16))


def updatable() -> Mask:
    """The states that can start an update. Bare ground is left out: it is everywhere, and changes only under snow."""
    return (_roles() & ~np.uint8(_BARE_GROUND)).astype(np.bool_)


@cache
def _roles() -> NDArray[np.uint8]:
    """For each state, a bit for the kind of update that it takes part in. One look-up then tells which to run."""
    roles = np.zeros(UNKNOWN + 1, np.uint8)
    roles[connecting()] = _CONNECTING
    roles[leaves()] = _LEAVES
    roles[named("snow", "snow_block", "powder_snow")] = _SNOW
    roles[having("snowy", "true")] = _SNOWY_GROUND
    roles[having("snowy", "false")] = _BARE_GROUND
    return read_only(roles)


def neighbour_updates(read: Read, changed: Keys) -> tuple[Keys, StateIds]:
    """The sorted keys of the cells whose properties the game would change after a write, and their new states.

    This covers the arms of fences, panes, bars and walls; wall posts; gates in walls; stair corners; leaf distance; and
    `snowy`. `read` must already give the written blocks. Changes are followed outward until none is left. Among known
    cells, the result does not depend on the order of writes.
    """
    cells = changed[:, None] + AROUND
    return updates_among(read, cells, read(cells))


def updates_among(read: Read, cells: Keys, ids: StateIds) -> tuple[Keys, StateIds]:
    """Like `neighbour_updates`, for states that are already read. Each row is a changed cell and its neighbours."""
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
