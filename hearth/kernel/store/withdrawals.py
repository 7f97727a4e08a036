"""Taking promises out of the contracts of finished components, and giving them back."""

from collections.abc import Iterator
from dataclasses import replace

from hearth.kernel.protocol.contract import ALTER, Requirement, Withdrawal
from hearth.kernel.store.records import ROOT, Node
from hearth.kernel.store.state import SceneState


def alterable_whole(state: SceneState, component_id: str) -> str:
    """The nearest component that grants `ALTER`, from this one upward; `ROOT` if there is none."""
    for node in state.graph.lineage(component_id):
        if any(grant.purpose == ALTER for grant in node.contract.grants):
            return node.id
    return ROOT


def withdrawals_from(state: SceneState, node: Node) -> list[Withdrawal]:
    """The withdrawals that apply to a component."""
    return [each for _, each in _applying_to(state, node)] if state.graph.withdrawers else []


def withdrawer_of(state: SceneState, node: Node, rule: str) -> str | None:
    """The id of a component that has taken a rule from this one; None if the rule still holds for it."""
    return next((withdrawer for withdrawer, each in _applying_to(state, node) if rule not in each.keeps), None)


def _applying_to(state: SceneState, node: Node) -> Iterator[tuple[str, Withdrawal]]:
    for withdrawer in state.graph.withdrawers.get(alterable_whole(state, node.id), ()):
        for each in state.graph.nodes[withdrawer].contract.withdrawals:
            if each.kind is None or each.kind in node.allowance.kinds:
                yield withdrawer, each


def is_withdrawn(requirement: Requirement, withdrawals: list[Withdrawal]) -> bool:
    return not requirement.demanded and any(requirement.rule not in each.keeps for each in withdrawals)


def trim_promises(state: SceneState, node: Node) -> bool:
    """Set a component's contract and offer to what it negotiated, less what is withdrawn. True if that changed them."""
    withdrawals = withdrawals_from(state, node)
    if not (withdrawals or node.negotiated):
        return False
    contract, offer = negotiated = node.negotiated or (node.contract, node.offer)
    contract = replace(
        contract,
        invariants=tuple(each for each in contract.invariants if not is_withdrawn(each, withdrawals)),
        obligations=tuple(each for each in contract.obligations if not is_withdrawn(each, withdrawals)),
    )
    kept = tuple(rule for rule in offer.guarantees if all(rule in each.keeps for each in withdrawals))
    offer = replace(offer, guarantees=kept)
    if (contract, offer) == (node.contract, node.offer):
        return False
    state.journal.assign(node, "negotiated", negotiated)
    state.journal.assign(node, "contract", contract)
    state.journal.assign(node, "offer", offer)
    return True


def refresh_promises(state: SceneState, whole: str) -> None:
    """Bring the promises inside a component up to date, after a withdrawal has come or gone."""
    watches = state.watches
    for node in state.graph.subtree(state.graph.nodes[whole]):
        if trim_promises(state, node):
            watches.discard(node)
            watches.register(state.graph.lineage(node.id))
            for watch in watches.by_node[node.id]:
                # What is owed by an unfinished component, or by the scene, stays owed.
                if watch.invariant or (watch.scope and watch.scope.finished):
                    watches.enforce(watch)
                    watches.doubt(watch)
