"""Finding out whether anything that a component read has changed."""

from dataclasses import replace

from hearth.geometry import Region
from hearth.kernel.context.sample import Sample
from hearth.kernel.context.spots import backed, is_full, slot_taken
from hearth.kernel.protocol.ports import Port
from hearth.kernel.store.records import Cause, Dependency, Node, QueryResult, is_attachment
from hearth.kernel.store.state import SceneState


def changed_read(state: SceneState, node: Node, edited: str) -> Cause | None:
    """The first change among the reads that regenerate a component. `edited` is blamed if no other source is known."""
    for dependency in node.dependencies:
        if not dependency.contact:
            continue
        if dependency.query:
            cause = _answer(node, dependency, edited)
        elif dependency.port:
            cause = _port(state, node, dependency)
        else:
            cause = _cells(state, node, dependency, edited)
        if cause:
            return cause
    return None


def _answer(node: Node, dependency: Dependency, edited: str) -> Cause | None:
    assert isinstance(dependency.seen, QueryResult)
    now = dependency.seen.ask()
    if now is dependency.seen.value or now == dependency.seen.value:
        return None
    return Cause(node.id, f"what it read as '{dependency.query}' has changed", next(iter(dependency.on), edited))


def _port(state: SceneState, node: Node, dependency: Dependency) -> Cause | None:
    seen, source = dependency.seen, dependency.on[-1]
    assert isinstance(seen, Port)
    at = seen.anchors[0] if seen.anchors else None
    current = state.graph.port(dependency.port)
    if current is None:
        return Cause(node.id, f"the port {dependency.port} is gone", source, at)
    owner, port = current
    # A guest is shown only its own anchor, so the others may come and go.
    attached = node.binding if is_attachment(node, dependency) else None
    shown = replace(port, anchors=port.anchors & seen.anchors) if attached else port
    if owner.id != source or shown != seen:
        return Cause(node.id, f"the port {dependency.port} has changed", owner.id, at)
    if attached and not backed(state, owner, port, node.frame.origin, node.rank):
        return Cause(node.id, f"its anchor on {dependency.port} has lost its block", owner.id, node.frame.origin)
    rival = attached and port.inset and slot_taken(state, owner.id, attached.slot, node.rank)
    if rival or (is_full(state, owner.id, port, node.rank) and node.id in state.graph.guests(owner.id, port.name)):
        return Cause(node.id, f"another has taken its place on {dependency.port}", rival or owner.id, at)
    return None


def _cells(state: SceneState, node: Node, dependency: Dependency, edited: str) -> Cause | None:
    assert isinstance(dependency.seen, Sample)
    if not (change := dependency.seen.change()):
        return None
    at, why = change
    writer = state.ledger.operations.get(int(state.ledger.cells_before(Region.of(at).keys, node.rank).operation[0]))
    fresh = writer and state.graph.nodes[writer.component].revision == len(state.edits)
    return Cause(node.id, why, writer.component if writer and fresh else edited, at)
