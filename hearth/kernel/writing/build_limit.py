"""The floor and the build limit of a saved world, past which the game keeps no block."""

import numpy as np

from hearth.blocks import tables
from hearth.geometry.keys import Mask, unpack
from hearth.kernel.protocol.faults import Fault
from hearth.kernel.protocol.outcomes import Incompatible
from hearth.kernel.store.operations import Effect
from hearth.kernel.store.records import Node
from hearth.kernel.store.state import SceneState


def past_the_limits(state: SceneState, effect: Effect) -> Mask:
    """The cells of an effect that lie outside the world, or would leave a hole in its floor."""
    heights = _heights(state)
    bounds = effect.region.bounds
    if heights is None or effect.existing or heights[0] < bounds.y0 <= bounds.y1 <= heights[1]:
        return np.zeros(len(effect.region), np.bool_)
    lowest, highest = heights
    y = unpack(effect.region.keys)[1]
    outside = (effect.states != 0) & ((y < lowest) | (y > highest))
    if effect.changes:
        return np.asarray(outside)
    filled = tables.collides().take(state.ledger.read(effect.region.keys))
    holes = (y == lowest) & filled & ~tables.collides().take(effect.states)
    return np.asarray(outside | holes)


def check_limits(state: SceneState, node: Node, effect: Effect) -> None:
    """Refuse an effect whose blocks or entities the saved world could not hold."""
    if (heights := _heights(state)) is None:
        return
    lowest, highest = heights
    sunk = (entity.cell for entity in effect.entities if entity.cell[1] < lowest)
    if at := next(iter(effect.region.where(past_the_limits(state, effect))), None) or next(sunk, None):
        if at[1] > highest:
            why = f"would stand above the world's build limit, y = {highest}; choose lower ground or a lower building"
        else:
            why = f"would go through the bottom of the world, at y = {lowest}"
        raise Incompatible([Fault("world.height", node.id, at, why)])


def _heights(state: SceneState) -> tuple[int, int] | None:
    for operation in state.ledger.known_operations.values():
        if heights := state.graph.nodes[operation.component].contract.world_heights:
            return heights
    return None
