"""Finding the blocks of found land that a write has left unheld, such as the tip of an overhang."""

import numpy as np

from hearth.blocks import BlockVolume, State, StateIds, block, tables
from hearth.geometry import Box, Region
from hearth.kernel.store.operations import Operation
from hearth.kernel.store.state import SceneState
from hearth.kernel.writing.block_updates import SUPPORT, Flaw
from hearth.kernel.writing.existing_land import found_among
from hearth.physics import floating

FLOATING = "blocks.floating"
#: In blocks from those that were taken. Whatever reaches further is taken to be held there.
_ASIDE = 12
_ABOVE = 40


def cut_loose(state: SceneState, operation: Operation) -> list[Flaw]:
    """The found blocks that were joined to the ground until an operation, which has just been laid."""
    before = operation.displaced.cells
    emptied = (operation.states == 0) & (before.state != 0)
    if not emptied.any() or not (taken := operation.region.where(emptied & found_among(state, before.owner))):
        return []
    box = taken.bounds.grown(_ASIDE, up=_ABOVE, down=_ASIDE)
    # The land goes on past its sides.
    box = box.clipped(Box.around(space.bounds for space in state.ledger.known_before(operation.rank)))
    if box.empty:
        return []
    states, beside = state.ledger.dense(box), taken.swept(Box(-1, -1, -1, 1, 1, 1))
    if not (loose := Region.of(*(group for group in _floating_in(box, states) if group & beside))):
        return []
    states[operation.region.mask(box)] = before.state[box.holds(operation.region.keys)]
    loose -= Region.of(*_floating_in(box, states))
    loose = loose.where(found_among(state, state.ledger.owners(loose.keys)))
    names = (State.of(each).name for each in state.ledger.read(loose.keys).tolist())
    return [(FLOATING, at, f"{name} would hang in the air") for at, name in zip(loose, names, strict=True)]


def left_without_footing(state: SceneState, operation: Operation) -> list[Flaw]:
    """The found blocks of a later version whose footing an operation has changed, unless from one soil to another.

    They are held as structure void, so the game's rules cannot say whether they would stay. Most are plants.
    """
    before, after = operation.displaced.cells.state, operation.states
    bearing = tables.full_cube().take(before) & ~tables.leaves().take(before)
    changed = bearing & (before != after) & ~(tables.soil().take(before) & tables.soil().take(after))
    if not changed.any():
        return []
    above = operation.region.where(changed).moved(0, 1, 0)
    above = above.where(state.ledger.read(above.keys) == block("structure_void").id)
    above = above.where(found_among(state, state.ledger.owners(above.keys)))
    return [(SUPPORT, at, "a block of a later version would lose what it stands on") for at in above]


def _floating_in(box: Box, states: StateIds) -> list[Region]:
    return floating(BlockVolume(box.grown(1), np.pad(states, 1, constant_values=block("stone").id)))
