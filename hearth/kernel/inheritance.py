"""Land that was found, and not made: its blocks stay as they were, and its faults are nobody's."""

import numpy as np

from hearth.blocks import BlockVolume, tables
from hearth.geometry import STEP, Pos, shifted
from hearth.geometry.keys import offset, unpack
from hearth.kernel.state import SceneState

#: The fact by which a component says that its own blocks were found as they are.
FOUND = "found"
#: The id of a rule, and where it does not hold.
Broken = tuple[str, Pos | None]


def as_found(state: SceneState, blocks: BlockVolume) -> BlockVolume | None:
    """The same box with only the found blocks in it; None if there are none."""
    operations = [
        operation
        for _, operation in sorted(state.ledger.operations.items())
        if state.graph.nodes[operation.component].contract.facts.get(FOUND)
    ]
    if not operations:
        return None
    states, shift = np.zeros(blocks.box.size, np.uint16), offset(*blocks.box.low)
    for operation in operations:
        inside = blocks.box.holds(operation.region.keys)
        states[unpack(operation.region.keys[inside] - shift)] = operation.states[inside]
    return BlockVolume(blocks.box, states, outside=blocks.outside)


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


def passed_on(found: BlockVolume, old: set[Broken], present: set[Broken]) -> set[Broken]:
    """The faults of found leaves that touch an old one of the same rule.

    The game leaves wrong distances in some crowns. When a tree nearby is felled, its rule for leaves spreads them.
    """
    leaves = {(rule, at) for rule, at in present - old if at and tables.leaves()[found.state(at).id]}
    reached = old & present
    while front := {
        (rule, at) for rule, at in leaves - reached if any((rule, shifted(at, side)) in reached for side in STEP)
    }:
        reached |= front
    return reached - old
