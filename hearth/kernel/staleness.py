"""Whether what a component was built against is still there."""

from dataclasses import replace

import numpy as np

from hearth.blocks import UNKNOWN, State, tables
from hearth.geometry.keys import pos_of
from hearth.kernel.ports import Port
from hearth.kernel.records import Cause, Dependency, Node
from hearth.kernel.spots import backed
from hearth.kernel.state import SceneState
from hearth.kernel.view import cells_seen


def moved_contact(state: SceneState, node: Node, edited: str) -> Cause | None:
    """The first contact read whose answer has changed. `edited` is blamed where no other source can be told."""
    for dependency in node.dependencies:
        if dependency.contact:
            cause = _port(state, node, dependency) if dependency.port else _cells(state, node, dependency, edited)
            if cause:
                return cause
    return None


def _port(state: SceneState, node: Node, dependency: Dependency) -> Cause | None:
    """A port may gain anchors without disturbing anyone."""
    seen, source = dependency.seen, dependency.on[-1]
    assert isinstance(seen, Port)
    at = seen.anchors[0] if seen.anchors else None
    found = state.graph.port(dependency.port)
    if found is None:
        return Cause(node.id, f"the port {dependency.port} is gone", source, at)
    owner, port = found
    if owner.id != source or replace(port, anchors=port.anchors & seen.anchors) != seen:
        return Cause(node.id, f"the port {dependency.port} has changed", owner.id, at)
    attached = node.binding and (node.binding.host, node.binding.port) == (owner.id, port.name)
    if attached and not backed(state, owner, port, node.frame.origin, node.rank):
        return Cause(node.id, f"its anchor on {dependency.port} has lost its block", owner.id, node.frame.origin)
    return None


def _cells(state: SceneState, node: Node, dependency: Dependency, edited: str) -> Cause | None:
    assert isinstance(dependency.seen, tuple)
    keys, then = dependency.seen
    now = cells_seen(state, keys, dependency.space.bounds, node.rank)
    # A fence that has only grown an arm is the same fence.
    reshaped = tables.sensitive()[then] & (tables.block_ids()[then] == tables.block_ids()[now.state])
    changed = np.flatnonzero((then != now.state) & ~reshaped)
    if not len(changed):
        return None
    first = changed[0]
    writer = state.ledger.operations.get(int(now.operation[first]))
    fresh = writer and state.graph.nodes[writer.component].revision == len(state.edits)
    why = f"it read {_name(then[first])} where there is now {_name(now.state[first])}"
    return Cause(node.id, why, writer.component if writer and fresh else edited, pos_of(keys[first]))


def _name(state_id: int) -> str:
    return "unknown space" if state_id == UNKNOWN else State.of(state_id).name
