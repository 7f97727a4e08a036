"""When requirements are checked: invariants at each commit, obligations as scopes finish."""

from collections.abc import Callable, Iterable

from hearth.blocks import BlockSource
from hearth.kernel.protocol.faults import Fault
from hearth.kernel.protocol.outcomes import Incompatible
from hearth.kernel.protocol.rules import Check
from hearth.kernel.store.given_up import not_given_up
from hearth.kernel.store.records import Node, Rank, within
from hearth.kernel.store.requests import Request
from hearth.kernel.store.state import SceneState
from hearth.kernel.store.watches import Watch, in_order


def faults_of(state: SceneState, watch: Watch, blocks: BlockSource) -> list[Fault]:
    """Check one requirement, and leave out what a touch-up has given up."""
    return not_given_up(state, all_faults_of(state, watch, blocks))


def all_faults_of(state: SceneState, watch: Watch, blocks: BlockSource) -> list[Fault]:
    """Check one requirement. A component that others have wholly replaced has no faults."""
    if watch.rule is None:
        return []
    needed = watch.requirement
    check = Check(
        blocks=blocks,
        space=needed.space,
        marks=needed.marks,
        terms=needed.terms,
        node=watch.node,
        structure=state.structure,
    )
    faults = [Fault(needed.rule, watch.node.id, at, why) for at, why in watch.rule.findings(check)]
    return [] if faults and state.displaced(watch.node) else faults


def require_all(state: SceneState, watches: Iterable[Watch], culprit: str = "") -> None:
    """Refuse unless the requirements hold. `culprit` is the component whose work is being judged."""
    for watch in watches:
        if faults := faults_of(state, watch, state.ledger):
            against = "" if within(watch.node.id, culprit) else culprit
            raise Incompatible(Fault(each.rule, each.component, each.at, each.why, against) for each in faults)
        state.watches.trust(watch)


def after_commit(state: SceneState, node: Node, touched: list[Watch], rank: Rank) -> None:
    """Check the invariants that a write touched, and put the obligations in doubt."""
    for watch in touched:
        # While an edit spreads, later components may be half lifted; they are checked at its end.
        if watch.invariant and watch.node.rank < rank:
            require_all(state, [watch], node.id)
        else:
            state.watches.doubt(watch)


def start_invariants(state: SceneState, node: Node) -> None:
    """Check a component's invariants for the first time, and bring them into force."""
    invariants = [watch for watch in state.watches.by_node[node.id] if watch.invariant]
    require_all(state, invariants, node.id)
    for watch in invariants:
        state.watches.enforce(watch)


def recheck(state: SceneState, since: int, culprit: str = "", due: Callable[[Watch], bool] = bool) -> None:
    """Check the requirements that were put in doubt after a time on the journal's clock."""
    doubtful = state.watches.doubtful
    if doubtful:
        require_all(state, in_order(watch for watch, time in doubtful.items() if time >= since and due(watch)), culprit)


def finalise(state: SceneState, node: Node, request: Request, since: int) -> None:
    """Check a finished component's offer and obligations, and the obligations of others that it has touched."""
    if faults := broken_offer(state, node):
        raise Incompatible(faults)
    owed = in_order(state.watches.owed.get(node.id, ()))
    require_all(state, owed, node.id)
    for watch in owed:
        state.watches.enforce(watch)
    node.finished = True

    def due(watch: Watch) -> bool:
        if within(watch.node.id, node.id):
            return True
        if request.grouped or (state.edit_queue is not None and not finished_before(watch, node.id, node.rank)):
            return False
        # A composite may break another's obligation with one part and mend it with the next.
        return request.optional or within(watch.node.id, node.parent)

    recheck(state, since, node.id, due)


def finished_before(watch: Watch, component_id: str, rank: Rank) -> bool:
    return watch.scope is not None and watch.scope.rank < rank and not within(component_id, watch.scope.id)


def broken_offer(state: SceneState, node: Node) -> list[Fault]:
    """The kinds of port and the rules that a component offers and does not have."""
    offer = node.offer
    if not (offer.provides or offer.guarantees):
        return []
    kinds = {port.kind for _, port in state.graph.offered(node.id).values()}
    missing = [f"a port of kind {kind!r}" for kind in offer.provides if kind not in kinds]
    for rule in offer.guarantees:
        watches = (watch for each in state.graph.subtree(node) for watch in state.watches.by_node.get(each.id, ()))
        if not any(watch.requirement.rule == rule for watch in watches):
            missing.append(f"the rule {rule!r}")
    hint = _withdrawn_inside(state, node) if missing else ""
    return [
        Fault("contract.offer", node.id, node.frame.origin, f"offers {each} and lacks it{hint}") for each in missing
    ]


def _withdrawn_inside(state: SceneState, node: Node) -> str:
    for each in state.graph.subtree(node):
        for withdrawal in each.contract.withdrawals:
            return f": {each.parent} has withdrawn its promises, because {withdrawal.because}"
    return ""
