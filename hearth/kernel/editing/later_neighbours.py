"""What an edited component should keep out of, so that later ones can stay as they are."""

from dataclasses import replace

from hearth.geometry import Box, Region
from hearth.kernel.protocol.contract import Claim
from hearth.kernel.store.operations import Operation
from hearth.kernel.store.records import Node, lineage, within
from hearth.kernel.store.state import SceneState

#: In blocks: how far from the edited component later reserves are looked for.
_NEIGHBOURHOOD = 32

#: Reserves, each with its claimant.
Reserves = list[tuple[str, Claim]]


def spaces_to_avoid(state: SceneState, edited: Node) -> list[Reserves]:
    """The sets of space that an edited component should try to keep out of, largest first.

    One is the reserves of later components with all that those wrote around them; the other the reserves alone.
    """
    held = Region.of(*(operation.region for operation in _operations(state, edited)))
    spots = (Box(*frame.origin, *frame.origin) for frame in state.requests[edited.id].frames)
    near = Box.around([held.bounds, *spots]).grown(_NEIGHBOURHOOD)
    reserves: Reserves = []
    fringes: Reserves = []
    for claimant, claim in state.ledger.claims_near(near, (len(state.edits),)):
        node = state.graph.nodes[claimant]
        bounds = claim.space.bounds
        if claim.kind != "reserve" or node.rank <= edited.rank or within(claimant, edited.id):
            continue
        if not any(state.requests[each].optional for each in lineage(claimant)):
            shared = bounds.overlaps(held.bounds)
            reserves.append((claimant, replace(claim, space=Region.of(claim.space) - held) if shared else claim))
            beyond = (each.region for each in _operations(state, node) if not bounds.encloses(each.bounds))
            if fringe := Region.of(*beyond) - bounds - held:
                fringes.append((claimant, replace(claim, space=fringe)))
    if fringes:
        return [reserves + fringes, reserves]
    return [reserves] if reserves else []


def reserves_of_later_siblings(state: SceneState, node: Node) -> Reserves:
    """The reserves of a component's later siblings, read from their contracts since their operations may be lifted."""
    later = (sibling for sibling in state.graph.members(node.parent) if sibling.rank > node.rank)
    return [(each.id, claim) for each in later for claim in each.contract.claims if claim.kind == "reserve"]


def _operations(state: SceneState, root: Node) -> list[Operation]:
    return [operation for node in state.graph.subtree(root) for operation in state.ledger.made_by(node.id)]
