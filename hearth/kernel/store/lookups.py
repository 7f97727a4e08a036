"""What a component can ask besides cells and single ports, in a form that can be asked again after an edit."""

from typing import Any

from hearth.geometry import Box
from hearth.kernel.protocol.contract import Claim
from hearth.kernel.protocol.ports import split_reference
from hearth.kernel.store.records import Node, Rank, lineage, within
from hearth.kernel.store.state import SceneState


def fact_holder(state: SceneState, name: str, starts: tuple[str, ...]) -> Node | None:
    """The nearest component that states a fact, from each of some components upward in turn."""
    nodes = (state.graph.nodes[each] for start in starts for each in lineage(start))
    return next((node for node in nodes if name in node.contract.facts), None)


def fact(state: SceneState, name: str, starts: tuple[str, ...]) -> Any:
    holder = fact_holder(state, name, starts)
    return holder.contract.facts[name] if holder else None


def known(state: SceneState, rank: Rank) -> Box:
    return Box.around(space.bounds for space in state.ledger.known_before(rank))


def ports(state: SceneState, kind: str, near: Box, holder: str, rank: Rank) -> list[tuple[str, str]]:
    """The owner and name of each port of a kind that reaches into a box, within a holder and before a rank."""
    matches = []
    for node_id, name in sorted(state.graph.ports.near(near)):
        node = state.graph.nodes[node_id]
        port = node.contract.port(name)
        visible = node.rank < rank and within(node_id, holder)
        if port and port.kind == kind and visible and not state.displaced_before(node, rank):
            matches.append((node_id, name))
    return matches


def exists(state: SceneState, reference: str, rank: Rank) -> bool:
    """Whether a component, or the port that the reference names, was there before a rank."""
    component_id, port = split_reference(reference)
    node = state.graph.nodes.get(component_id)
    return node is not None and node.rank < rank and (not port or state.graph.port(reference) is not None)


def claims(state: SceneState, near: Box, rank: Rank) -> list[tuple[str, Claim]]:
    """The claims that reach into a box and were in force before a rank, each with its claimant."""
    nodes = state.graph.nodes
    return [each for each in state.ledger.claims_near(near, rank) if not state.displaced_before(nodes[each[0]], rank)]


def parts(state: SceneState, holder: str, rank: Rank) -> dict[str, tuple[str, Box]]:
    """For a component and each descendant before a rank: its type, and a box round what it has written itself."""
    if holder not in state.graph.nodes:
        return {}
    result = {}
    for node in state.graph.subtree(state.graph.nodes[holder]):
        written = [each.region.bounds for each in state.ledger.made_by(node.id) if each.rank < rank]
        if node.rank < rank:
            result[node.id] = node.type, Box.around(written)
    return result


def alert_askers(state: SceneState, node: Node) -> None:
    """Schedule a review of those whose answers may change because a component has come or gone.

    Facts need no alert: a reader is generated again with its ancestors, and reviewed whenever its host is.
    """
    if state.edit_queue is None:
        return
    queries = [f"component {node.id}", *(f"ports {port.kind}" for port in node.contract.ports)]
    if any(claim.kind == "known" for claim in node.contract.claims):
        queries.append("known")
    for query in queries:
        for asker in state.graph.askers.get(query, ()):
            if (reader := state.graph.nodes[asker]).rank > node.rank or within(node.id, asker):
                state.edit_queue.add(reader)
