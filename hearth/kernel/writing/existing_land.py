"""The blocks of components whose contracts say `existing`: they stay as they were, and their faults are nobody's."""

import numpy as np
from numpy.typing import NDArray

from hearth.blocks import BlockVolume
from hearth.blocks.existing_terrain import SUPPORT_REACH, Breach, spread_breaches
from hearth.geometry import Box, Region
from hearth.geometry.keys import Keys, Mask, offset, unpack
from hearth.kernel.store.ledger import any_of, numbers_in
from hearth.kernel.store.operations import Operation
from hearth.kernel.store.state import SceneState
from hearth.kernel.writing.block_updates import Flaw, flaws, update_neighbours


def existing_operations(state: SceneState) -> list[Operation]:
    """The operations that laid existing blocks, oldest first."""
    operations = (operation for _, operation in sorted(state.ledger.operations.items()))
    return [operation for operation in operations if state.graph.nodes[operation.component].contract.existing]


def is_existing(state: SceneState, owners: NDArray[np.int32]) -> Mask:
    """Which cells, given by their owners' numbers, hold existing blocks."""
    nodes = state.graph.by_index
    return any_of(owners, [number for number in numbers_in(owners) if nodes[number].contract.existing])


def original_blocks(state: SceneState, box: Box, outside: int = 0) -> BlockVolume | None:
    """A box as it was before anything was built in it; None if the scene has no existing blocks."""
    operations = existing_operations(state)
    if not operations:
        return None
    states = np.zeros(box.size, np.uint16)
    for operation in operations:
        inside = box.holds(operation.region.keys)
        states[unpack(operation.region.keys[inside] - offset(*box.low))] = operation.states[inside]
    return BlockVolume(box, states, outside=outside)


def new_flaws(state: SceneState, keys: Keys) -> list[Flaw]:
    """The flaws among some cells, less those that the existing land had already."""
    present = flaws(state.ledger.read, keys)
    if not present:
        return []
    cells = Region.of(at for _, at, _ in present)
    original = original_blocks(state, cells.bounds.grown(SUPPORT_REACH))
    if original is None:
        return present
    old: set[Breach] = {(rule, at) for rule, at, _ in flaws(original.read, cells.keys)}
    old |= spread_breaches(original, old, {(rule, at) for rule, at, _ in present})
    return [(rule, at, why) for rule, at, why in present if (rule, at) not in old]


def restore_existing(state: SceneState) -> None:
    """After an edit, give existing blocks the properties that they had, unless what now stands by them changes those.

    The game saves some with properties that its own neighbour rules would not give, and lifting applies those rules.
    """
    ledger = state.ledger
    existing = existing_operations(state)
    restored = False
    for operation in existing:
        now = ledger.cells(operation.region.keys)
        drifted = (now.operation == operation.id) & (now.state != operation.states)
        if drifted.any():
            ledger.update(operation.region.keys[drifted], operation.states[drifted])
            restored = True
    if restored:
        built = ledger.operations.keys() - {operation.id for operation in existing}
        update_neighbours(ledger, Region.of(*(ledger.operations[number].region for number in sorted(built))).keys)
