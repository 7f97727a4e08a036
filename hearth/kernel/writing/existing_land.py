"""Land that was found, and not made: its blocks stay as they were, and its faults are nobody's."""

import numpy as np
from numpy.typing import NDArray

from hearth.blocks import BlockVolume, tables
from hearth.geometry import STEP, Box, Pos, Region, shifted
from hearth.geometry.keys import Keys, Mask, offset, unpack
from hearth.kernel.store.ledger import any_of, numbers_in
from hearth.kernel.store.operations import Operation
from hearth.kernel.store.state import SceneState
from hearth.kernel.writing.block_updates import Flaw, flaws, update_neighbours

#: The id of a rule, and where it does not hold.
Broken = tuple[str, Pos | None]
#: In blocks: how far away something can decide whether a block stays, as a log does for leaves.
_FLAW_REACH = 8


def found_operations(state: SceneState) -> list[Operation]:
    nodes, operations = state.graph.nodes, sorted(state.ledger.operations.items())
    return [operation for _, operation in operations if nodes[operation.component].contract.existing]


def found_among(state: SceneState, owners: NDArray[np.int32]) -> Mask:
    """Which of some cells' owners are found land."""
    nodes = state.graph.by_index
    return any_of(owners, [number for number in numbers_in(owners) if nodes[number].contract.existing])


def as_found(state: SceneState, box: Box, outside: int = 0) -> BlockVolume | None:
    """A box with only the found blocks in it; None if the scene has none."""
    if not (operations := found_operations(state)):
        return None
    states, shift = np.zeros(box.size, np.uint16), offset(*box.low)
    for operation in operations:
        inside = box.holds(operation.region.keys)
        states[unpack(operation.region.keys[inside] - shift)] = operation.states[inside]
    return BlockVolume(box, states, outside=outside)


def new_flaws(state: SceneState, keys: Keys) -> list[Flaw]:
    """The flaws among some cells, less those that the land had when it was found."""
    present = flaws(state.ledger.read, keys)
    cells = Region.of(at for _, at, _ in present)
    if not present or (found := as_found(state, cells.bounds.grown(_FLAW_REACH))) is None:
        return present
    old: set[Broken] = {(rule, at) for rule, at, _ in flaws(found.read, cells.keys)}
    old |= passed_on(found, old, {(rule, at) for rule, at, _ in present})
    return [flaw for flaw in present if flaw[:2] not in old]


def restore_found(state: SceneState) -> None:
    """After an edit, give found blocks the properties that they had, unless what now stands by them changes those.

    The game leaves some with properties that its own neighbour rules would not give, and lifting applies those rules.
    """
    ledger, found, restored = state.ledger, found_operations(state), False
    for operation in found:
        now = ledger.cells(operation.region.keys)
        if (drifted := (now.operation == operation.id) & (now.state != operation.states)).any():
            ledger.update(operation.region.keys[drifted], operation.states[drifted])
            restored = True
    if restored:
        made = ledger.operations.keys() - {operation.id for operation in found}
        update_neighbours(ledger, Region.of(*(ledger.operations[number].region for number in sorted(made))).keys)


def untouched_above(found: BlockVolume, blocks: BlockVolume, at: Pos | None) -> bool:
    """Whether a column is as it was found, from the floor of a cell to the roof that it had, or else to the sky."""
    if at is None:
        return False
    column = blocks.box.layers(at[1] - 1, blocks.box.y1)._replace(x0=at[0], x1=at[0], z0=at[2], z1=at[2])
    was, now = found.dense(column).ravel(), blocks.dense(column).ravel()
    roofs = np.flatnonzero((tables.solid() & ~tables.leaves())[was[2:]]) + 2
    end = int(roofs[0]) + 1 if len(roofs) else len(was)
    return bool((was[:end] == now[:end]).all())


def on_the_surface(found: BlockVolume, at: Pos) -> Pos:
    """Where one stood in the column of a cell, as it was found."""
    column = found.box._replace(x0=at[0], x1=at[0], z0=at[2], z1=at[2])
    ground = np.flatnonzero((tables.solid() & ~tables.leaves())[found.dense(column)])
    return at[0], column.y0 + int(ground.max(initial=0)) + 1, at[2]


def passed_on(blocks: BlockVolume, old: set[Broken], present: set[Broken]) -> set[Broken]:
    """The faults of leaves that touch an old one of the same rule.

    The game leaves wrong distances in some crowns. They spread to a hedge beside them, or when a tree is felled.
    """
    leaves = {(rule, at) for rule, at in present - old if at and tables.leaves()[blocks.state(at).id]}
    reached = old & present
    while front := {
        (rule, at) for rule, at in leaves - reached if any((rule, shifted(at, side)) in reached for side in STEP)
    }:
        reached |= front
    return reached - old
