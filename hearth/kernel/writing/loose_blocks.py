"""Finding the existing blocks that a write has left without support, such as the tip of an overhang."""

import numpy as np

from hearth.blocks import BlockVolume, State, StateIds, block
from hearth.blocks.existing_terrain import footing_changes, is_of_later_version
from hearth.geometry import Box, Region
from hearth.kernel.store.operations import Operation
from hearth.kernel.store.state import SceneState
from hearth.kernel.writing.block_updates import SUPPORT, Flaw
from hearth.kernel.writing.existing_land import is_existing
from hearth.physics import floating

FLOATING = "blocks.floating"
#: In blocks: how far the search goes beside and below what was removed. Whatever reaches further counts as held.
_SEARCH_ASIDE = 12
#: In blocks: how far it goes above.
_SEARCH_ABOVE = 40


def cut_loose(state: SceneState, operation: Operation) -> list[Flaw]:
    """The existing blocks that were joined to the ground until an operation, which has just been laid."""
    before = operation.displaced.cells
    emptied = (operation.states == 0) & (before.state != 0)
    if not emptied.any():
        return []
    removed = operation.region.where(emptied & is_existing(state, before.owner))
    if not removed:
        return []
    box = removed.bounds.grown(_SEARCH_ASIDE, up=_SEARCH_ABOVE, down=_SEARCH_ASIDE)
    # The land goes on past its sides.
    box = box.clipped(Box.around(space.bounds for space in state.ledger.known_before(operation.rank)))
    if box.empty:
        return []
    states = state.ledger.dense(box)
    beside = removed.swept(Box(-1, -1, -1, 1, 1, 1))
    loose = Region.of(*(group for group in _floating_in(box, states) if group & beside))
    if not loose:
        return []
    states[operation.region.mask(box)] = before.state[box.holds(operation.region.keys)]
    loose -= Region.of(*_floating_in(box, states))
    loose = loose.where(is_existing(state, state.ledger.owners(loose.keys)))
    names = (State.of(each).name for each in state.ledger.read(loose.keys).tolist())
    return [(FLOATING, at, f"{name} would hang in the air") for at, name in zip(loose, names, strict=True)]


def left_without_footing(state: SceneState, operation: Operation) -> list[Flaw]:
    """The existing blocks of a later version whose footing an operation has changed.

    They are held as placeholders, so the game's rules cannot say whether they would stay.
    """
    changed = footing_changes(operation.displaced.cells.state, operation.states)
    if not changed.any():
        return []
    above = operation.region.where(changed).moved(0, 1, 0)
    above = above.where(is_of_later_version(state.ledger.read(above.keys)))
    above = above.where(is_existing(state, state.ledger.owners(above.keys)))
    return [(SUPPORT, at, "a block of a later version would lose what it stands on") for at in above]


def _floating_in(box: Box, states: StateIds) -> list[Region]:
    """The groups of blocks that touch no side of a box."""
    return floating(BlockVolume(box.grown(1), np.pad(states, 1, constant_values=block("stone").id)))
