"""What an edited component should keep out of, so that later ones can stay as they are."""

from dataclasses import replace

from hearth.geometry import Box, Region
from hearth.kernel.protocol.contract import Claim
from hearth.kernel.store.operations import Operation
from hearth.kernel.store.records import Node, lineage, within
from hearth.kernel.store.state import SceneState

_NEIGHBOURHOOD = 32

Spared = list[tuple[str, Claim]]


def spaces_to_spare(state: SceneState, edited: Node) -> list[Spared]:
    """Best first: the reserves of later components with all that those wrote around them; then the reserves alone."""
    held = Region.of(*(operation.region for operation in _operations(state, edited)))
    spots = (Box(*frame.origin, *frame.origin) for frame in state.requests[edited.id].frames)
    near = Box.around([held.bounds, *spots]).grown(_NEIGHBOURHOOD)
    reserves: Spared = []
    fringes: Spared = []
    for claimant, claim in state.ledger.claims_near(near, (len(state.edits),)):
        node, bounds = state.graph.nodes[claimant], claim.space.bounds
        if claim.kind != "reserve" or node.rank <= edited.rank or within(claimant, edited.id):
            continue
        if not any(state.requests[each].optional for each in lineage(claimant)):
            shared = bounds.overlaps(held.bounds)
            reserves.append((claimant, replace(claim, space=Region.of(claim.space) - held) if shared else claim))
            beyond = (each.region for each in _operations(state, node) if not bounds.encloses(each.bounds))
            if fringe := Region.of(*beyond) - bounds - held:
                fringes.append((claimant, replace(claim, space=fringe)))
    return [reserves + fringes] * bool(fringes) + [reserves] * bool(reserves)


def reserves_of_later_siblings(state: SceneState, node: Node) -> Spared:
    """From their contracts, since an edit that is spreading may have lifted their operations."""
    later = (sibling for sibling in state.graph.members(node.parent) if sibling.rank > node.rank)
    return [(each.id, claim) for each in later for claim in each.contract.claims if claim.kind == "reserve"]


def _operations(state: SceneState, root: Node) -> list[Operation]:
    return [operation for node in state.graph.subtree(root) for operation in state.ledger.made_by(node.id)]
